//! Starts the processes of a replay, and on each its requests, timers and chores.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use loopsim_core::{Argument, Callback, EventLoop, Flow, Program, Request, SiteId, Time};

use super::play::Instance;
use super::recording::{Clients, Recording, Role};
use super::what_if::{Load, WhatIf};

/// Its multiples cover 0 to 1 as evenly as any sequence can.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_894_9;

/// Empties the limiters when the run drops its program.
#[derive(Default)]
struct Started(RefCell<Vec<Rc<Instance>>>);

impl Drop for Started {
    fn drop(&mut self) {
        self.0.take().iter().for_each(|instance| instance.clear());
    }
}

impl loopsim_core::Guest for Started {}

pub(crate) fn program(recording: &Arc<Recording>, what_if: WhatIf) -> Program {
    process(recording.clone(), Rc::new(what_if), 0)
}

/// The first process is the main thread, and starts the others.
fn process(recording: Arc<Recording>, what_if: Rc<WhatIf>, number: u32) -> Program {
    let started = Rc::new(Started::default());
    let kept = Rc::downgrade(&started);
    let main = Callback::new(SiteId::UNKNOWN, move |event_loop, _| {
        for other in (1..what_if.instances).filter(|_| number == 0) {
            let (recording, what_if) = (recording.clone(), what_if.clone());
            event_loop.spawn_worker(
                "instance",
                Callback::new(SiteId::UNKNOWN, |_, _| Ok(())),
                move |inside, _| {
                    inside.become_process();
                    Ok(process(recording, what_if, other))
                },
            )?;
        }
        let instance = Instance::new(event_loop, recording.clone(), what_if.clone())?;
        kept.upgrade().iter().for_each(|started| started.0.borrow_mut().push(instance.clone()));
        Ok(start(event_loop, &instance, number)?)
    });
    Program::in_language(main, started, false)
}

fn start(event_loop: &EventLoop, instance: &Rc<Instance>, number: u32) -> Flow {
    let what_if = &instance.what_if;
    for (index, subject) in instance.recording.subjects.iter().enumerate() {
        match (subject.role, what_if.load) {
            (Role::Route, Load::Recorded) => send_as_recorded(event_loop, instance, index, number)?,
            (Role::Route, Load::Rate(rate)) => {
                let (own, count) = (instance.clone(), subject.trees.len());
                let handler = handler(instance, index, move |event_loop, request| {
                    own.play(event_loop, (index, pick(event_loop.random(), count)), Some(request), None)
                });
                event_loop
                    .arrivals(rate * what_if.subjects[index].share / f64::from(what_if.instances), handler)?;
            }
            (Role::Route, _) => {}
            (Role::Timer { series, .. }, _) => {
                (0..series)
                    .try_for_each(|nth| start_timer(event_loop, instance, index, nth + series * number))?;
            }
            (Role::Chore, _) => await_chore(event_loop, instance.clone(), index, 0)?,
        }
    }
    let clients = match what_if.load {
        Load::Clients(clients) => clients,
        Load::Saturation(count) => Clients { count, pause: 0.0 },
        Load::Recorded | Load::Rate(_) => return Ok(()),
    };
    let crowd = Rc::new(Crowd::new(instance, clients.pause, number));
    (number..clients.count).step_by(what_if.instances as usize).try_for_each(|_| crowd.send(event_loop))
}

fn pick(fraction: f64, count: usize) -> usize {
    ((fraction * count as f64) as usize).min(count - 1)
}

/// Uniform in [0, 1), from the key alone, so that every point of a sweep draws the same (SplitMix64).
fn fraction(key: [u64; 3]) -> f64 {
    let mix = |state: u64, word: u64| {
        let mixed = (state ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    };
    (key.into_iter().fold(0, mix) >> 11) as f64 / (1u64 << 53) as f64
}

fn handler(
    instance: &Instance,
    route: usize,
    serve: impl Fn(&EventLoop, Request) -> Flow + 'static,
) -> Callback {
    Callback::new(instance.sites[route], move |event_loop, argument| match argument {
        Argument::Request(request) => Ok(serve(event_loop, request)?),
        _ => Ok(()),
    })
}

/// The recording starts again when it has run out.
fn send_as_recorded(event_loop: &EventLoop, instance: &Rc<Instance>, route: usize, number: u32) -> Flow {
    let (recording, instances) = (instance.recording.clone(), instance.what_if.instances);
    let trees = &recording.subjects[route].trees;
    let is_own = |&tree: &usize| match instances == recording.instances {
        true => trees[tree].arrival.instance % instances == number,
        false => {
            pick(fraction([event_loop.config().seed, route as u64, tree as u64]), instances as usize)
                == number as usize
        }
    };
    let own: Rc<[usize]> = (0..trees.len()).filter(is_own).collect();
    let (played, player) = (own.clone(), instance.clone());
    let times = (0..).take_while(move |_| !played.is_empty());
    let played = own.clone();
    let times =
        times.map(move |nth: usize| time_of(&recording, route, own[nth % own.len()], nth / own.len()));
    let handler = handler(instance, route, move |event_loop, request| {
        player.play(event_loop, (route, played[request.index as usize % played.len()]), Some(request), None)
    });
    event_loop.arrivals_at(times, handler)
}

fn time_of(recording: &Recording, subject: usize, tree: usize, lap: usize) -> Time {
    Time::from_ms(recording.subjects[subject].trees[tree].arrival.at + lap as f64 * recording.span)
}

fn await_chore(event_loop: &EventLoop, instance: Rc<Instance>, chore: usize, nth: usize) -> Flow {
    let count = instance.recording.subjects[chore].trees.len();
    let wait = time_of(&instance.recording, chore, nth % count, nth / count) - event_loop.now();
    let callback = Callback::new(instance.sites[chore], move |event_loop, _| {
        await_chore(event_loop, instance.clone(), chore, nth + 1)?;
        Ok(instance.play(event_loop, (chore, nth % count), None, None)?)
    });
    event_loop.await_outside(wait.max(Time::ZERO), callback)
}

/// The first series begins when the recorded one did. The others are spread over the period.
fn start_timer(event_loop: &EventLoop, instance: &Rc<Instance>, timer: usize, nth: u32) -> Flow {
    let (subject, period) = (&instance.recording.subjects[timer], instance.what_if.subjects[timer].period);
    let delay = (subject.trees[0].arrival.at + period * (f64::from(nth) * GOLDEN_RATIO)) % period;
    let is_interval = matches!(subject.role, Role::Timer { is_interval: true, .. });
    let ticker =
        Rc::new(Ticker { instance: instance.clone(), timer, period, is_interval, ticks: Cell::new(0) });
    let first = Callback::new(instance.sites[timer], move |event_loop, _| {
        if is_interval {
            event_loop.set_interval(ticker.callback(), period)?;
        }
        Ok(ticker.tick(event_loop)?)
    });
    event_loop.await_outside(Time::from_ms(delay), first)
}

struct Ticker {
    instance: Rc<Instance>,
    timer: usize,
    period: f64,
    is_interval: bool,
    ticks: Cell<usize>,
}

impl Ticker {
    fn callback(self: &Rc<Self>) -> Callback {
        let ticker = self.clone();
        Callback::new(self.instance.sites[self.timer], move |event_loop, _| Ok(ticker.tick(event_loop)?))
    }

    fn tick(self: &Rc<Self>, event_loop: &EventLoop) -> Flow {
        let tree = self.ticks.replace(self.ticks.get() + 1)
            % self.instance.recording.subjects[self.timer].trees.len();
        let (next, period) = (self.callback(), self.period);
        let set_again = move |event_loop: &EventLoop| event_loop.set_timeout(next, period).map(drop);
        let then = (!self.is_interval).then(|| Box::new(set_again) as _);
        self.instance.play(event_loop, (self.timer, tree), None, then)
    }
}

/// The clients of one process. Each sends its next request when it has its answer.
struct Crowd {
    instance: Rc<Instance>,
    pause: f64,
    number: u32,
    sent: Cell<u64>,
    /// Every recorded request, with the share of the mix up to and including it.
    mix: Vec<(f64, usize, usize)>,
}

impl Crowd {
    fn new(instance: &Rc<Instance>, pause: f64, number: u32) -> Crowd {
        let (mut mix, mut sum) = (Vec::new(), 0.0);
        for (route, subject) in instance.recording.routes() {
            let work = |tree: usize| subject.trees[tree].steps.iter().map(|step| step.work()).sum::<f64>();
            // In order of cost, so that evenly spread draws have the mean cost.
            let mut trees: Vec<_> = (0..subject.trees.len()).map(|tree| (work(tree), tree)).collect();
            trees.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, tree) in trees.into_iter().filter(|_| instance.what_if.subjects[route].share > 0.0) {
                sum += instance.what_if.subjects[route].share / subject.trees.len() as f64;
                mix.push((sum, route, tree));
            }
        }
        Crowd { instance: instance.clone(), pause, number, sent: Cell::new(0), mix }
    }

    fn send(self: &Rc<Self>, event_loop: &EventLoop) -> Flow {
        let nth = self.sent.replace(self.sent.get() + 1);
        let draw = match self.instance.what_if.load {
            Load::Saturation(_) => (nth as f64 * GOLDEN_RATIO).fract(),
            _ => fraction([event_loop.config().seed, self.number.into(), nth]),
        };
        let (_, route, tree) =
            self.mix[self.mix.partition_point(|(sum, ..)| *sum <= draw).min(self.mix.len() - 1)];
        let crowd = self.clone();
        let handler = handler(&self.instance, route, move |event_loop, request| {
            let next = crowd.clone();
            let send_next = Box::new(move |event_loop: &EventLoop| next.send(event_loop));
            crowd.instance.play(event_loop, (route, tree), Some(request), Some(send_next))
        });
        event_loop.arrivals_at(std::iter::once(event_loop.now() + Time::from_ms(self.pause)), handler)
    }
}
