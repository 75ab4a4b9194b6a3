//! Load from outside: requests that keep coming however busy the loop is.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use slab::Slab;

use crate::chance::{Family, Stream};
use crate::kernel::{Arrival, Body, Origin, World};
use crate::ledger::Metric;
use crate::{
    Abrupt, Argument, ArrivalRow, Callback, Context, Distribution, End, Event, EventLoop, Failure, Fate,
};
use crate::{Flow, Request, RequestId, SiteId, ThreadId, Time};

/// Gives the rows of the arrivals file at a path.
pub type ArrivalReader = Rc<dyn Fn(&str) -> Result<Arc<[ArrivalRow]>, Failure>>;

/// The requests that ended after the warm-up.
#[derive(Clone, Copy, Default)]
struct Ended {
    all: u64,
    failed: u64,
}

#[derive(Default)]
pub(crate) struct Arrivals {
    pub reader: Option<ArrivalReader>,
    sources: u64,
    arrived: RequestId,
    open: Slab<Rc<Arrival>>,
    by_handler: BTreeMap<SiteId, Ended>,
}

impl Arrivals {
    pub(super) fn wind_up(self, world: &World) {
        for (_, open) in &self.open {
            // In a run that finishes, an open request waits for what will never come.
            if world.end.get() != Some(End::Error) {
                world.censor(Metric::RequestLatency, open.handler, open.arrived);
            }
            tell_end(world, open, 0, Fate::Unfinished);
        }
        if world.now() >= world.config.warmup {
            self.sample_totals(world);
        }
    }

    /// The figure for all requests is the sum of those of the labels, so each is a metric of its own.
    fn sample_totals(&self, world: &World) {
        let mut by_suffix: BTreeMap<String, Ended> = BTreeMap::new();
        for (handler, ended) in &self.by_handler {
            let site = &world.sites.borrow()[*handler];
            for suffix in site.named.then(|| format!("[{}]", site.label)).into_iter().chain([String::new()]) {
                let sum = by_suffix.entry(suffix).or_default();
                (sum.all, sum.failed) = (sum.all + ended.all, sum.failed + ended.failed);
            }
        }
        let elapsed = world.now() - world.config.warmup;
        for (suffix, Ended { all, failed }) in by_suffix {
            let rate = if elapsed > Time::ZERO { all as f64 * 1000.0 / elapsed.ms() } else { 0.0 };
            world.record(&format!("request.throughput_rate{suffix}"), rate);
            world.record(&format!("request.failed_count{suffix}"), failed as f64);
        }
    }
}

fn tell_end(world: &World, arrival: &Arrival, thread: ThreadId, fate: Fate) {
    let Arrival { id: request, handler, arrived, .. } = *arrival;
    world.emit(Event::RequestEnded { request, thread, handler, arrived, fate });
}

enum Schedule {
    Poisson { gap: Distribution, stream: Stream },
    Listed { rows: Arc<[ArrivalRow]>, from: Time },
    Given(Box<dyn Iterator<Item = Time>>),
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
            Schedule::Given(times) => times.next().map(|at| at.max(world.now())),
        };
        match next {
            Some(at) => drop(world.at(at, move |world| self.arrive(world))),
            None => self.event_loop.keep_alive(false),
        }
    }

    fn arrive(mut self: Box<Self>, world: &World) {
        let (event_loop, handler) = (&self.event_loop, self.handler.clone());
        let site = handler.site;
        let stream = Stream::new(world.config.seed, Family::Arrival, self.source, self.index);
        let (arrival, ticket) = {
            let arrivals = &mut *world.actors().arrivals.borrow_mut();
            let arrival = Arrival::new(arrivals.arrived, site, world.now(), stream);
            arrivals.arrived += 1;
            (arrival.clone(), arrivals.open.insert(arrival))
        };
        let id = arrival.id;
        let rows = if let Schedule::Listed { rows, .. } = &self.schedule { Some(rows.clone()) } else { None };
        let request = Request { index: self.index, rows, ticket };
        let mut task = event_loop.draft(
            event_loop.0.host.network_source(),
            site,
            Body::steps(move |event_loop| event_loop.serve(&handler, request)),
        );
        task.context = Context { arrival: Some(arrival), ..Context::default() };
        task.info.cause = None;
        if let Ok(key) = event_loop.schedule(task) {
            world.emit(Event::RequestArrived { request: id, task: key.id() });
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

    /// The same, at these rising times.
    #[doc(hidden)]
    pub fn arrivals_at(&self, times: impl Iterator<Item = Time> + 'static, handler: Callback) -> Flow {
        self.generate(Schedule::Given(Box::new(times)), handler)
    }

    fn generate(&self, schedule: Schedule, handler: Callback) -> Flow {
        self.check_running()?;
        let world = self.world();
        let source = world.actors().arrivals.borrow().sources;
        if source >= world.config.limits.pending && !matches!(schedule, Schedule::Given(_)) {
            return Err(self.exceed(crate::Limit::Pending, handler.site));
        }
        world.actors().arrivals.borrow_mut().sources += 1;
        world.actors().arrivals.borrow_mut().by_handler.entry(handler.site).or_default();
        self.keep_alive(true);
        Box::new(Generator { event_loop: self.clone(), handler, schedule, source, index: 0 })
            .wait_for_next(world);
        Ok(())
    }

    fn serve(&self, handler: &Callback, request: Request) -> Flow {
        let arrival = self.world().actors().arrivals.borrow().open[request.ticket].clone();
        let completion = self.enter(handler, Argument::Request(request.clone()));
        if !arrival.deferred.get() {
            self.finish_request(&request, matches!(completion, Err(Abrupt::Threw(_))));
            self.goes_on_after(arrival, self.0.host.network_source());
        }
        self.finish_call(completion)
    }

    /// The handler has returned a promise: the request lasts until `finish_request`.
    #[doc(hidden)]
    pub fn defer_request(&self, request: &Request) {
        self.world().actors().arrivals.borrow().open[request.ticket].deferred.set(true);
    }

    #[doc(hidden)]
    pub fn finish_request(&self, request: &Request, failed: bool) {
        let (world, arrivals) = (self.world(), &mut *self.world().actors().arrivals.borrow_mut());
        if self.check_running().is_ok()
            && let Some(open) = arrivals.open.try_remove(request.ticket)
        {
            open.ended.set(Some(self.now()));
            world.sample(Metric::RequestLatency, open.handler, self.now() - open.arrived);
            tell_end(world, &open, self.thread(), if failed { Fate::Failed } else { Fate::Served });
            if self.now() >= world.config.warmup {
                let ended = arrivals.by_handler.entry(open.handler).or_default();
                (ended.all, ended.failed) = (ended.all + 1, ended.failed + u64::from(failed));
            }
        }
    }
}
