//! The hold workload with Rust as the guest, and on a bare binary heap for comparison.
//!
//!     cargo run --release --example hold -- node|chromium|heap FIRINGS

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::error::Error;

use loopsim_core::{Callback, Config, EventLoop, Flow, Profile, Program, Simulation, SiteId, Time};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const TIMERS: u64 = 1000;
const MEAN_DELAY_MS: f64 = 50.5;

thread_local! {
    static FIRE: Callback = Callback::new(SiteId::UNKNOWN, |event_loop, _| Ok(arm(event_loop)?));
}

/// Sets a timer that does the same again.
fn arm(event_loop: &EventLoop) -> Flow {
    let delay_ms = f64::from(1 + (event_loop.random() * 100.0) as u32);
    event_loop.set_timeout(FIRE.with(Callback::clone), delay_ms).map(drop)
}

fn on_engine(host: &str, firings: u64) -> Result<u64, Box<dyn Error>> {
    let mut config = Config::new(Profile::named(host)?);
    config.until = Time::from_ms(firings as f64 / TIMERS as f64 * MEAN_DELAY_MS);
    let main =
        Callback::new(SiteId::UNKNOWN, |event_loop, _| Ok((0..TIMERS).try_for_each(|_| arm(event_loop))?));
    Ok(Simulation::new(config).run(|_| Ok(Program::new(main))).tasks)
}

fn on_bare_heap(firings: u64) -> u64 {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut delay_ms = || 1 + random.next_u64() % 100;
    let mut heap: BinaryHeap<_> = (0..TIMERS).map(|order| Reverse((delay_ms(), order))).collect();
    for order in TIMERS..TIMERS + firings {
        let now = heap.pop().map_or(0, |Reverse((due, _))| due);
        heap.push(Reverse((now + delay_ms(), order)));
    }
    std::hint::black_box(heap);
    firings
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, host, firings] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: hold node|chromium|heap FIRINGS".into());
    };
    let tasks =
        if host == "heap" { on_bare_heap(firings.parse()?) } else { on_engine(host, firings.parse()?)? };
    println!("{{\"tasks\": {tasks}}}");
    Ok(())
}
