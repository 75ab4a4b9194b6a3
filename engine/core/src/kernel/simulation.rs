//! One run, from its configuration to its outcome.

use std::cell::RefCell;
use std::rc::Rc;

use super::{EventLoop, World};
use crate::ledger::Metric;
use crate::{ArrivalReader, Config, End, Event, Failure, Observer, Outcome, Program, SiteId, Source, Time};

/// A run that is being set up.
pub struct Simulation {
    config: Config,
    observer: Option<Rc<RefCell<dyn Observer>>>,
    arrival_reader: Option<ArrivalReader>,
}

impl Simulation {
    /// A run that nobody watches, and that pays only for statistics.
    pub fn new(config: Config) -> Simulation {
        Simulation { config, observer: None, arrival_reader: None }
    }

    /// Has `observer` told of all that happens.
    pub fn observed_by(self, observer: Rc<RefCell<dyn Observer>>) -> Simulation {
        Simulation { observer: Some(observer), ..self }
    }

    /// Says how `arrivals_from` gets its rows; the engine itself reads no file.
    #[doc(hidden)]
    pub fn reading_arrivals_with(self, reader: ArrivalReader) -> Simulation {
        Simulation { arrival_reader: Some(reader), ..self }
    }

    /// Runs the program that `load` makes for the main thread.
    pub fn run(self, load: impl FnOnce(&EventLoop) -> Result<Program, Failure>) -> Outcome {
        let world = Rc::new(World::new(self.config, self.observer));
        world.threads.arrivals.borrow_mut().reader = self.arrival_reader;
        let main = EventLoop::new(world.clone(), 0, None);
        match load(&main) {
            Ok(program) => drop(main.run("main", program)),
            Err(failure) => drop(main.fail(failure)),
        }
        world.halt(End::Finished);
        let exit = main.exit_code();
        world.stop_workers();
        main.wind_up();
        main.sample_totals();
        world.threads.wind_up(&world);
        world.clear_agenda();
        main.release();
        outcome(&world, exit)
    }
}

fn outcome(world: &World, exit: i32) -> Outcome {
    let (config, sites, ledger) = (&world.config, world.sites.borrow(), world.ledger.take());
    let mut params = ledger.params;
    params.extend(config.params.clone().into_iter().chain(config.profile.changes()));
    Outcome {
        host: config.profile.name().to_owned(),
        seed: config.seed,
        params,
        end: world.end.get().unwrap_or(End::Finished),
        exit: if ledger.error.is_some() && exit == 0 { 1 } else { exit },
        time: world.now(),
        tasks: world.tasks_started.get(),
        microtasks: world.microtasks_run.get(),
        lines: ledger.stdout.into_lines(),
        error_lines: ledger.stderr.into_lines(),
        metrics: ledger.metrics.summaries(&sites, world.end.get() == Some(End::Starved)),
        findings: ledger.findings.in_words(&sites),
        error: ledger.error,
        failed_checks: ledger.failed_checks,
    }
}

impl World {
    /// Whether work was left undone. A process that exits has dropped its tasks and starved none.
    pub fn was_cut_short(&self) -> bool {
        !matches!(self.end.get(), None | Some(End::Finished | End::Error))
    }
}

impl EventLoop {
    /// Closes this loop's books: what was due and never ran counts with its wait so far.
    pub(crate) fn wind_up(&self) {
        let world = self.world();
        let _ = self.end_task();
        if !self.is_node() {
            self.wind_up_browser();
        }
        let tasks = &mut *self.0.tasks.borrow_mut();
        let mut left: Vec<_> = tasks.iter().map(|(key, _)| key).collect();
        left.sort_unstable();
        for key in left {
            let info = &tasks.claimed(key).info.clone();
            world.tell(Event::Abandoned(info));
            if world.was_cut_short() && info.ready < self.now() && info.source != Source::Script {
                world.take_sample(
                    Metric::TaskDelay,
                    Some(info.source),
                    info.site,
                    (self.now() - info.ready).ms(),
                    true,
                );
            }
            if let Some((_, timer)) =
                tasks.timer(key).filter(|_| world.was_cut_short() && info.due < self.now())
            {
                world.censor(Metric::TimerLateness, info.site, info.due);
                self.censor_beat(timer.beat, info.site);
            }
        }
    }

    fn sample_totals(&self) {
        let (world, state) = (self.world(), &self.0);
        let total = |metric, value| world.take_sample(metric, None, SiteId::UNKNOWN, value, false);
        let elapsed = self.now() - world.config.warmup;
        let busy = elapsed - (state.idle_time.get() - state.idle_in_warmup.get());
        total(Metric::Utilization, if elapsed > Time::ZERO { busy.ms() / elapsed.ms() } else { 0.0 });
        total(Metric::BlockingTime, state.running.blocking_time.get().ms());
    }
}
