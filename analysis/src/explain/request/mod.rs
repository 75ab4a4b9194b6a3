//! Why a request was slow. A first run finds the request. A repeat logs what each loop ran while it was open,
//! and the critical path is then followed backwards through that log.

mod latency;
mod log;
mod path;
mod slowest;
mod tracer;
mod turns;

use loopsim_core::{Config, Failure, Outcome};

use super::watch::{is_interrupted, watch};
use crate::scenario::Scenario;
pub use latency::{Latency, Part};
pub(crate) use slowest::{Request, Slowest};
pub(crate) use tracer::Tracer;

/// Explains the request that `query` names by its number, or else the slowest with that label or of all.
/// Simulates twice, and also gives the run's outcome.
pub fn explain(
    scenario: &Scenario,
    config: &Config,
    query: Option<&str>,
) -> Result<(Latency, Outcome), Failure> {
    let (slowest, outcome) = watch(scenario, config, Slowest::new(1, config.warmup, query));
    let interrupted = || Failure::new("the run was interrupted");
    if let Some(error) = outcome.error.as_ref().filter(|error| error.bad_input || error.unrepeatable) {
        return Err(error.clone());
    }
    let Some(request) = slowest.requests.first() else {
        let error = outcome.error.or(is_interrupted(config).then(interrupted));
        return Err(error.unwrap_or_else(|| slowest.nothing_found()));
    };
    let (tracer, _) = watch(scenario, config, Tracer::new([request.id], usize::MAX));
    let latency = tracer.finish().pop().filter(|_| !is_interrupted(config));
    Ok((latency.ok_or_else(interrupted)?, outcome))
}
