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

impl World {
    /// The request with this number within its source arrives now.
    pub(super) fn open_request(&self, handler: SiteId, source: u64, index: u64) -> Rc<Arrival> {
        let stream = Stream::new(self.config.seed, Family::Arrival, source, index);
        let arrivals = &mut *self.actors().arrivals.borrow_mut();
        let arrival = Arrival::new(arrivals.arrived, arrivals.open.vacant_key(), handler, self.now(), stream);
        arrivals.arrived += 1;
        arrivals.open.insert(arrival.clone());
        arrival
    }

    pub(super) fn end_request(&self, ticket: usize, thread: ThreadId, failed: bool) {
        let arrivals = &mut *self.actors().arrivals.borrow_mut();
        let Some(open) = arrivals.open.try_remove(ticket) else { return };
        open.ended.set(Some(self.now()));
        self.sample(Metric::RequestLatency, open.handler, self.now() - open.arrived);
        tell_end(self, &open, thread, if failed { Fate::Failed } else { Fate::Served });
        if self.now() >= self.config.warmup {
            let ended = arrivals.by_handler.entry(open.handler).or_default();
            (ended.all, ended.failed) = (ended.all + 1, ended.failed + u64::from(failed));
        }
    }

    /// A request that found no server has failed, and has no latency that could flatter the others'.
    pub(super) fn refuse_request(&self, handler: SiteId) {
        if self.now() >= self.config.warmup {
            self.actors().arrivals.borrow_mut().by_handler.entry(handler).or_default().failed += 1;
        }
    }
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
        let arrival = world.open_request(site, self.source, self.index);
        let (id, ticket) = (arrival.id, arrival.ticket);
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
        let source = self.new_source([handler.site], !matches!(schedule, Schedule::Given(_)))?;
        self.keep_alive(true);
        Box::new(Generator { event_loop: self.clone(), handler, schedule, source, index: 0 })
            .wait_for_next(self.world());
        Ok(())
    }

    /// Numbers a source of requests with these labels.
    pub(super) fn new_source(&self, labels: impl IntoIterator<Item = SiteId>, is_limited: bool) -> Flow<u64> {
        self.check_running()?;
        let (arrivals, limit) = (&self.world().actors().arrivals, self.config().limits.pending);
        let source = arrivals.borrow().sources;
        for label in labels {
            if is_limited && source >= limit {
                return Err(self.exceed(crate::Limit::Pending, label));
            }
            arrivals.borrow_mut().by_handler.entry(label).or_default();
        }
        arrivals.borrow_mut().sources += 1;
        Ok(source)
    }

    /// The request that the running code serves, for `resume_request`.
    #[doc(hidden)]
    pub fn served_request(&self) -> Option<(usize, RequestId)> {
        self.0.context.borrow().arrival.as_ref().map(|arrival| (arrival.ticket, arrival.id))
    }

    /// What `start` schedules serves that request, if it is still open, and no other.
    #[doc(hidden)]
    pub fn resume_request<T>(&self, request: Option<(usize, RequestId)>, start: impl FnOnce() -> T) -> T {
        let open = request.and_then(|(ticket, id)| {
            self.world().actors().arrivals.borrow().open.get(ticket).filter(|open| open.id == id).cloned()
        });
        let outer = std::mem::replace(&mut self.0.context.borrow_mut().arrival, open);
        let result = start();
        self.0.context.borrow_mut().arrival = outer;
        result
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
        if self.check_running().is_ok() {
            self.world().end_request(request.ticket, self.thread(), failed);
        }
    }
}
