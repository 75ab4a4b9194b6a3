//! One run, from its configuration to its outcome.

use std::cell::RefCell;
use std::rc::Rc;

use crate::actors::Actors;
use crate::kernel::World;
use crate::{ArrivalReader, Config, End, EventLoop, Failure, Observer, Outcome, Program, hosts};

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
        let (host, actors) = (hosts::for_run(&self.config), Actors::new(&self.config, self.arrival_reader));
        let world = Rc::new(World::new(self.config, self.observer, Box::new(actors)));
        let main = EventLoop::new(world.clone(), host, 0, None);
        match load(&main) {
            Ok(program) => drop(main.run("main", program)),
            Err(failure) => drop(main.fail(failure)),
        }
        world.halt(End::Finished);
        let exit = main.0.exit_code.get().unwrap_or(0);
        world.stop_workers();
        main.wind_up();
        main.sample_totals();
        world.actors().wind_up(&world);
        world.wind_up_cores();
        world.clear_agenda();
        main.release();
        outcome(&world, exit)
    }
}

fn outcome(world: &World, exit: i32) -> Outcome {
    let (config, sites, ledger) = (&world.config, world.sites.borrow(), world.ledger.take());
    let mut params = ledger.params;
    params.extend(config.params.clone().into_iter().chain(config.profile.changes()));
    let metrics =
        ledger.metrics.summaries(&sites, world.now() - config.warmup, world.end.get() == Some(End::Starved));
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
        findings: ledger.findings.in_words(&sites, &metrics),
        metrics,
        error: ledger.error,
        failed_checks: ledger.failed_checks,
    }
}
