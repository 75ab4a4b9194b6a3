//! Load from outside: requests that keep coming however busy the loop is.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use slab::Slab;

use crate::chance::{Family, Stream};
use crate::kernel::{Body, Origin, World};
use crate::ledger::Metric;
use crate::{
    Argument, ArrivalRow, Callback, Context, Distribution, EventLoop, Failure, Flow, Request, SiteId, Time,
};

/// Gives the rows of the arrivals file at a path.
pub type ArrivalReader = Rc<dyn Fn(&str) -> Result<Arc<[ArrivalRow]>, Failure>>;

struct Open {
    arrived: Time,
    site: SiteId,
    /// Whether the handler returned a promise, which the guest is watching.
    deferred: bool,
}

#[derive(Default)]
pub(crate) struct Arrivals {
    pub reader: Option<ArrivalReader>,
    sources: u64,
    open: Slab<Open>,
}

impl Arrivals {
    pub(super) fn wind_up(self, world: &World) {
        if world.was_cut_short() {
            self.open
                .iter()
                .for_each(|(_, open)| world.censor(Metric::RequestLatency, open.site, open.arrived));
        }
    }
}

enum Schedule {
    Poisson { gap: Distribution, stream: Stream },
    Listed { rows: Arc<[ArrivalRow]>, from: Time },
}

struct Generator {
    event_loop: EventLoop,
    handler: Callback,
    schedule: Schedule,
    source: u64,
    index: u64,
}

impl Generator {
    fn wait_for_next(mut self: Box<Self>, world: &World) {
        let next = match &mut self.schedule {
            Schedule::Poisson { gap, stream } => Some(world.now() + Time::from_ms(gap.sample(stream))),
            Schedule::Listed { rows, from } => rows.get(self.index as usize).map(|row| *from + row.at),
        };
        match next {
            Some(at) => drop(world.at(at, move |world| self.arrive(world))),
            None => self.event_loop.keep_alive(false),
        }
    }

    fn arrive(mut self: Box<Self>, world: &World) {
        let (event_loop, handler) = (&self.event_loop, self.handler.clone());
        let site = handler.site;
        let ticket = world.actors().arrivals.borrow_mut().open.insert(Open {
            arrived: world.now(),
            site,
            deferred: false,
        });
        let rows = if let Schedule::Listed { rows, .. } = &self.schedule { Some(rows.clone()) } else { None };
        let request = Request { index: self.index, rows, ticket };
        let mut task = event_loop.draft(
            event_loop.0.host.network_source(),
            site,
            Body::steps(move |event_loop| event_loop.serve(&handler, request)),
        );
        let stream = Stream::new(world.config.seed, Family::Arrival, self.source, self.index);
        task.context = Context { stream: Some(Rc::new(RefCell::new(stream))), scheduling: None };
        task.info.cause = None;
        if let Ok(key) = event_loop.schedule(task) {
            event_loop.accept(key, Origin::Outside);
            self.index += 1;
            self.wait_for_next(world);
        }
    }
}

impl EventLoop {
    /// Calls `handler` for each arrival of a Poisson process with this rate, as a network task.
    pub fn arrivals(&self, per_second: f64, handler: Callback) -> Flow {
        if !(0.0..f64::INFINITY).contains(&per_second) {
            let failure =
                Failure::input(format!("arrivals needs a finite rate of zero or more, not {per_second}"));
            return Err(self.fail(self.world().place(failure, handler.site)));
        }
        let source = self.world().actors().arrivals.borrow().sources;
        let stream = Stream::new(self.config().seed, Family::ArrivalTimes, source, 0);
        let gap = Distribution::exponential((1000.0 / per_second).min(f64::MAX));
        self.generate(Schedule::Poisson { gap, stream }, handler)
    }

    /// The same, at the times listed in a file.
    #[doc(hidden)]
    pub fn arrivals_from(&self, path: &str, handler: Callback) -> Flow {
        let reader = self.world().actors().arrivals.borrow().reader.clone();
        let rows =
            reader.map_or_else(|| Err(Failure::input("this simulation reads no files")), |read| read(path));
        let placed = |failure: Failure| {
            if failure.file.is_some() { failure } else { self.world().place(failure, handler.site) }
        };
        let rows = rows.map_err(|failure| self.fail(placed(failure)))?;
        self.generate(Schedule::Listed { rows, from: self.now() }, handler)
    }

    fn generate(&self, schedule: Schedule, handler: Callback) -> Flow {
        self.check_running()?;
        let world = self.world();
        let source = world.actors().arrivals.borrow().sources;
        if source >= world.config.limits.pending {
            return Err(self.exceed(crate::Limit::Pending, handler.site));
        }
        world.actors().arrivals.borrow_mut().sources += 1;
        self.keep_alive(true);
        Box::new(Generator { event_loop: self.clone(), handler, schedule, source, index: 0 })
            .wait_for_next(world);
        Ok(())
    }

    fn serve(&self, handler: &Callback, request: Request) -> Flow {
        let completion = self.enter(handler, Argument::Request(request.clone()));
        if !self.world().actors().arrivals.borrow().open[request.ticket].deferred {
            self.finish_request(&request);
        }
        self.finish_call(completion)
    }

    /// The handler has returned a promise: the request lasts until `finish_request`.
    #[doc(hidden)]
    pub fn defer_request(&self, request: &Request) {
        self.world().actors().arrivals.borrow_mut().open[request.ticket].deferred = true;
    }

    #[doc(hidden)]
    pub fn finish_request(&self, request: &Request) {
        if self.check_running().is_ok()
            && let Some(open) = self.world().actors().arrivals.borrow_mut().open.try_remove(request.ticket)
        {
            self.world().sample(Metric::RequestLatency, open.site, self.now() - open.arrived);
        }
    }
}
