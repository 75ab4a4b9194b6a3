//! The settings that every loop has. Each host gives the values that are its own.

use crate::Time;
use crate::profile::{ASSUMED, Count, MEASURED, Policy, Positive, settings};

settings! {
    Rule microtasks: Policy = "microtasks" "" "when microtasks run: scoped, auto or explicit"
        ("scoped", "V8's MicrotasksPolicy");
    Rule cpu_slowdown: Positive = "cpu_slowdown" "factor" "multiplies all computing: work, dispatch, rendering, pool jobs"
        ("1", "the machine that was measured");
    Rule cores: Count<0> = "cores" "count" "cores that the loop, workers and pool share; 0 is one for each thread"
        ("0", ASSUMED);
    Rule long_task: Time = "long_task_ms" "ms" "a task longer than this is long, and a wait this long is starvation"
        ("50", "Long Tasks API");
    Rule clock_read: Time = "clock_read_ms" "ms" "the first clock read of a callback; the nth costs n times this"
        ("0.00005", MEASURED);
    Rule clock_read_max: Time = "clock_read_max_ms" "ms" "the most that one clock read costs"
        ("0.01", "chosen so that a busy-wait ends quickly");

    Overhead task: Time = "task_ms" "ms" "dispatching a task after a short one";
    Overhead task_cold: Time = "task_cold_ms" "ms" "what dispatch costs more after a long task, with cold caches";
    Overhead call_cold: Time = "call_cold_ms" "ms" "setting a timer or going to sleep after long work, with cold caches";
    Overhead microtask: Time = "microtask_ms" "ms" "running one microtask or tick"
        ("0.0002", MEASURED);
    Overhead wake: Time = "wake_ms" "ms" "waking from the shortest sleep, timer slack included";
    Overhead wake_cold: Time = "wake_cold_ms" "ms" "what waking costs more after a long sleep";
    Rule cold_after: Time = "cold_after_ms" "ms" "how long a task or a sleep must last to make a thread fully cold";
    Overhead jitter: f64 = "jitter_ratio" "share" "wake-ups and the display's hop vary uniformly by this much either way"
        ("0.12", MEASURED);
    Overhead hop_jitter: f64 = "hop_jitter_ratio" "share" "the same for input, network, pool and worker hops"
        ("0.3", MEASURED);
}

impl Settings {
    /// How cold a thread is after working or sleeping for `time`, from 0 to 1: steep at first, then level.
    pub fn coldness(&self, time: Time) -> f64 {
        if time >= self.cold_after {
            return 1.0;
        }
        let warmth = 1.0 - time.nanos() as f64 / self.cold_after.nanos() as f64;
        1.0 - warmth * warmth
    }
}
