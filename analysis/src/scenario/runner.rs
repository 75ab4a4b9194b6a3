//! Compiles and runs scenarios. Each calling thread has a watched thread for that, with a stack of the
//! size that the limits need.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use loopsim_core::{
    Config, End, EventLoop, Failure, Limit, Limits, Liveness, Outcome, Parameter, Simulation,
};

use super::language::Language;
use super::loan::Loan;
use super::source::{Content, Source};
use super::watchdog::{Lost, Watch, WatchedThread};

enum Compiled {
    Rhai(loopsim_rhai::Script),
    JavaScript(loopsim_js::Script),
    Recording(loopsim_replay::Program),
}

/// The scenarios that a thread has compiled, the latest first.
#[derive(Default)]
struct Cache(Vec<(Arc<Source>, Limits, Compiled)>);

/// `compare` goes back and forth between two.
const KEPT: usize = 2;

thread_local! {
    static THREAD: Cell<Option<WatchedThread<Cache>>> = const { Cell::new(None) };
}

impl Cache {
    fn compiled(&mut self, source: &Arc<Source>, limits: &Limits) -> Result<&Compiled, Failure> {
        let index = self.0.iter().position(|known| Arc::ptr_eq(&known.0, source) && known.1 == *limits);
        if index.is_none() {
            self.0.insert(0, (source.clone(), limits.clone(), compile(source, limits)?));
            self.0.truncate(KEPT);
        }
        Ok(&self.0[index.unwrap_or(0)].2)
    }
}

fn compile(source: &Source, limits: &Limits) -> Result<Compiled, Failure> {
    let Source { file, text, folder, .. } = source;
    let compiled = match &source.content {
        Content::Recording(recorded, _) => Ok(Compiled::Recording(recorded.program.clone())),
        Content::Script(Language::Rhai) => {
            loopsim_rhai::Script::compile(file, text, limits).map(Compiled::Rhai)
        }
        Content::Script(Language::JavaScript) => {
            loopsim_js::Script::compile(file, text, folder.clone(), limits).map(Compiled::JavaScript)
        }
    };
    compiled.map_err(|mut failure| {
        failure.bad_input = !failure.unrepeatable;
        failure
    })
}

fn on_watched_thread<T: Send + 'static>(
    limits: &Limits,
    watch: &Watch,
    job: impl FnOnce(&mut Cache) -> T + Send + 'static,
) -> Result<T, Lost> {
    let stack_bytes = EventLoop::stack_bytes(limits);
    let refused = |error| {
        Lost::Failed(Failure::from_machine(format!(
            "the system refused a thread with {} MiB of stack: {error}. Allow more address space, or lower --{} or --jobs",
            stack_bytes >> 20,
            Limit::Recursion.flag()
        )))
    };
    let kept = THREAD.take().filter(|thread| thread.stack_bytes == stack_bytes);
    let thread = kept.map_or_else(|| WatchedThread::start(stack_bytes), Ok).map_err(refused)?;
    thread.run(watch, job).inspect(|_| THREAD.set(Some(thread)))
}

pub(super) fn parameters(source: &Arc<Source>, limits: &Limits) -> Result<Vec<Parameter>, Failure> {
    let watch = Watch { liveness: &Liveness::default(), allowed: Duration::MAX, interrupt: None };
    let (source, own_limits) = (source.clone(), limits.clone());
    let job = move |cache: &mut Cache| match cache.compiled(&source, &own_limits)? {
        Compiled::Rhai(script) => Ok(script.parameters().to_vec()),
        Compiled::JavaScript(script) => Ok(script.parameters().to_vec()),
        Compiled::Recording(recording) => Ok(recording.parameters()),
    };
    on_watched_thread(limits, &watch, job).unwrap_or_else(|lost| match lost {
        Lost::Failed(failure) => Err(failure),
        Lost::Stuck | Lost::Interrupted => unreachable!("this job has no limit and no interrupt"),
    })
}

pub(super) fn run(source: &Arc<Source>, config: &Config, observer: Option<Loan>) -> Outcome {
    let (liveness, own_source, mut own_config) =
        (Arc::new(Liveness::default()), source.clone(), config.clone());
    own_config.liveness = Some(liveness.clone());
    let job = move |cache: &mut Cache| {
        let (compiled, folder) = (cache.compiled(&own_source, &own_config.limits), own_source.folder.clone());
        let mut simulation = Simulation::new(own_config.clone())
            .reading_arrivals_with(Rc::new(move |name| folder.arrivals(name)));
        if let Some(observer) = observer {
            simulation = simulation.observed_by(Rc::new(RefCell::new(observer)));
        }
        match compiled {
            Ok(Compiled::Rhai(script)) => script.run(simulation),
            Ok(Compiled::JavaScript(script)) => script.run(simulation),
            Ok(Compiled::Recording(recording)) => recording.predict(&own_config, simulation),
            Err(failure) => simulation.run(|_| Err(failure)),
        }
    };
    let allowed = Duration::from_secs(config.limits.callback_seconds);
    let watch = Watch { liveness: &liveness, allowed, interrupt: config.interrupt.as_deref() };
    on_watched_thread(&config.limits, &watch, job)
        .unwrap_or_else(|lost| outcome_of_lost_run(lost, &source.file, config, &liveness))
}

/// Its output and its metrics are lost with its thread.
fn outcome_of_lost_run(lost: Lost, file: &str, config: &Config, liveness: &Liveness) -> Outcome {
    let (end, failure) = match lost {
        Lost::Stuck => (End::Limit, Limit::CallbackSeconds.failure(&config.limits)),
        Lost::Interrupted => (End::Stopped, Failure::new("")),
        Lost::Failed(failure) => (End::Error, failure),
    };
    let failure = match liveness.site().filter(|site| !site.file.is_empty()) {
        Some(site) => failure.at(&site.file, site.line),
        None => failure.at(file, None),
    };
    let mut outcome = Simulation::new(config.clone()).run(|_| Err(failure));
    (outcome.end, outcome.time) = (end, liveness.clock());
    outcome.error.take_if(|_| end == End::Stopped);
    outcome.metrics.clear();
    outcome
}
