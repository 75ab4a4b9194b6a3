//! What a driver is asked to do, and what all drivers need for it.

use loopsim_core::{Config, Failure, Time};

use crate::scenario::Scenario;

/// One real run.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub scenario: &'a Scenario,
    /// Gives the parameters, the seed, the warm-up, the horizon and the size of Node's pool.
    pub config: &'a Config,
    /// A page never exits, so it is left running for this long, and then for as long as it reports more.
    pub expected: Time,
    /// Whether to wrap timers and frames, to take their built-in metrics.
    pub times_callbacks: bool,
}

pub(super) fn trouble(what: &str, cause: impl std::fmt::Display) -> Failure {
    Failure::input(format!("{what}: {cause}"))
}

pub(super) fn duration(time: Time) -> std::time::Duration {
    std::time::Duration::from_nanos(time.nanos().max(0) as u64)
}

pub(super) fn check_interrupt(config: &Config) -> Result<(), Failure> {
    let interrupted =
        config.interrupt.as_ref().is_some_and(|flag| flag.load(std::sync::atomic::Ordering::Relaxed));
    if interrupted { Err(Failure::new("interrupted")) } else { Ok(()) }
}
