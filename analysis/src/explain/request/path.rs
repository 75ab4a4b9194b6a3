//! Follows a request's critical path from its end back to its arrival. Each step ends where the one after it
//! begins, so together they cover its latency exactly.

use loopsim_core::{Hold, SiteId, Source, TaskId, ThreadId, Time};
use rustc_hash::FxHashMap;

use super::log::{Log, LoggedTask, Origin, SliceId};
use super::slowest::Request;
use super::turns::{resumed_at, turn};

/// What a stretch of the path went to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cause {
    Work,
    WorkerStart,
    /// Other code had the loop.
    Behind,
    /// Code of another request, which this one depended on.
    Awaited,
    /// The loop ran nothing: it was dispatching, or waking.
    Dispatch,
    PoolQueue,
    PoolWork,
    Limiter,
    /// A queue that the script keeps itself.
    Turn,
    /// Nothing of the request's own was under way when the run ended.
    Promise,
    Timer,
    /// A hidden page kept a timer back.
    Throttle,
    Frame,
    ConnectionQueue,
    Network,
    /// An input, or another request, that had yet to come.
    Outside,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) cause: Cause,
    pub(super) site: SiteId,
    /// What occupied the pool most, for its queue; else the code that asked for the wait, if that is known.
    pub(super) other_site: SiteId,
    /// Whether the code or the wait was another request's.
    pub(super) of_others: bool,
    pub(super) task: Option<TaskId>,
    pub(super) start: Time,
    pub(super) end: Time,
}

/// The steps from the last to the first. `last` is the slice in which the request ended, if it did.
pub(super) fn critical_path(log: &Log, request: Request, last: Option<SliceId>) -> Vec<Step> {
    let mut walk = Walk { log, request, steps: Vec::new(), reached: request.ended, floor: request.arrived };
    let mut next = last.or_else(|| walk.leave_the_end());
    let (mut dormant_since, mut chain, mut first_steps) = (None, Vec::new(), Vec::new());
    while let Some(id) = next {
        chain.push(id);
        first_steps.push(walk.steps.len());
        let slice = &log.slices[id];
        let parent = walk.parent(slice.origin);
        let stays = parent.is_some_and(|parent| walk.is_own(parent));
        // Where other code wakes the request, as through a shared promise, the path follows that code's
        // causes, but only back to when the request last ran.
        if walk.is_own(id) {
            walk.floor = request.arrived;
        }
        walk.ran(id, true);
        if stays {
            walk.floor = request.arrived;
        } else if walk.is_own(id) || Some(id) == last {
            dormant_since = walk.own_before(id);
            walk.floor = dormant_since.map_or(request.arrived, |own| log.slices[own].end).min(walk.reached);
        }
        walk.waited(slice.thread, slice.origin);
        next = parent.filter(|_| stays || walk.reached > walk.floor).or_else(|| {
            walk.push(Cause::Outside, walk.floor, log.site(slice), false, None);
            dormant_since.take()
        });
    }
    first_steps.push(walk.steps.len());
    walk.name_the_turns(&chain, &first_steps);
    walk.steps
}

fn is_timer(source: Source) -> bool {
    matches!(source, Source::Timer | Source::NestedTimer)
}

struct Walk<'a> {
    log: &'a Log,
    request: Request,
    steps: Vec<Step>,
    /// The path is known from this time on.
    reached: Time,
    /// No step may begin before this time.
    floor: Time,
}

impl Walk<'_> {
    fn push(&mut self, cause: Cause, from: Time, site: SiteId, of_others: bool, task: Option<TaskId>) {
        let start = from.max(self.floor);
        if start < self.reached {
            self.steps.push(Step {
                cause,
                site,
                other_site: SiteId::UNKNOWN,
                of_others,
                task,
                start,
                end: self.reached,
            });
            self.reached = start;
        }
    }

    fn is_own(&self, slice: SliceId) -> bool {
        self.log.slices[slice].request == Some(self.request.id)
    }

    fn own_before(&self, slice: SliceId) -> Option<SliceId> {
        (0..slice).rfind(|&earlier| self.is_own(earlier))
    }

    fn parent(&self, origin: Origin) -> Option<SliceId> {
        match origin {
            Origin::Task(id) => self.log.tasks[&id].asked_by,
            Origin::Follows(parent) => parent,
            Origin::Limiter(ticket) => self.log.tickets[&ticket].asked_by,
        }
    }

    /// Code that serves no request is work only if the request depends on it.
    fn ran(&mut self, id: SliceId, depends_on_it: bool) {
        let slice = &self.log.slices[id];
        let of_others = slice.request.is_some() && !self.is_own(id);
        let cause = match (depends_on_it || self.is_own(id), of_others) {
            (true, false) => Cause::Work,
            (true, true) => Cause::Awaited,
            (false, _) => Cause::Behind,
        };
        let (site, task, works) = (self.log.site(slice), Some(slice.task), &self.log.works);
        let ended = &works[..works.partition_point(|&(_, _, end, _)| end <= slice.end)];
        let within = ended.iter().rev().take_while(|&&(_, _, end, _)| end > slice.start);
        for &(_, start, end, place) in within.filter(|work| work.0 == slice.thread) {
            self.push(cause, end, site, of_others, task);
            self.push(cause, start, place, of_others, task);
        }
        self.push(cause, slice.start, site, of_others, task);
    }

    /// Covers the time before a slice, back to when it was asked for.
    fn waited(&mut self, thread: ThreadId, origin: Origin) {
        match origin {
            Origin::Follows(parent) => {
                let queued = parent.map_or(self.floor, |parent| self.log.slices[parent].end);
                self.queued(thread, queued, queued);
            }
            Origin::Limiter(ticket) => {
                let ticket = &self.log.tickets[&ticket];
                self.queued(thread, ticket.granted.unwrap_or(self.reached), ticket.asked);
                let of_others = !ticket.asked_by.is_some_and(|slice| self.is_own(slice));
                self.push(Cause::Limiter, ticket.asked, ticket.site, of_others, None);
            }
            Origin::Task(id) => {
                let task = &self.log.tasks[&id];
                let known = self.steps.len();
                self.queued(thread, task.info.ready.max(task.info.scheduled), task.info.scheduled);
                // A loop that sleeps past a timer's time, as Node's does to a whole ms, is still waiting for it.
                if is_timer(task.info.source) && self.steps.len() > known {
                    let slept = self.steps.pop_if(|step| step.cause == Cause::Dispatch);
                    self.reached = slept.map_or(self.reached, |step| step.end);
                }
                self.under_way(task);
            }
        }
    }

    /// Covers the time from `ready` with what the thread ran. If that was the request's own code, which began
    /// earlier, then all of it since `asked` is on the path, and hides that much of the wait beside it.
    fn queued(&mut self, thread: ThreadId, ready: Time, asked: Time) {
        let (log, floor) = (self.log, self.floor);
        let ready = ready.max(floor);
        let begun = log.on(thread).partition_point(|&id| log.slices[id].start < self.reached);
        for &id in log.on(thread)[..begun].iter().rev().take_while(|&&id| log.slices[id].end > ready) {
            self.push(Cause::Dispatch, log.slices[id].end, SiteId::UNKNOWN, false, None);
            self.floor = if self.is_own(id) { asked.max(floor) } else { ready };
            self.ran(id, false);
            self.floor = floor;
        }
        self.push(Cause::Dispatch, ready, SiteId::UNKNOWN, false, None);
    }

    /// Covers the time from when a task was asked for until it was ready.
    fn under_way(&mut self, task: &LoggedTask) {
        let (info, id) = (task.info, Some(task.info.id));
        let of_others = task.request.is_some_and(|request| request != self.request.id);
        let has_answer = info.ready != Time::NEVER;
        let served = task.served_from.or(has_answer.then(|| info.scheduled + (info.ready - info.due)));
        let (service, queue) = match (info.hold, info.source) {
            (Hold::Pool, _) => (Cause::PoolWork, Some(Cause::PoolQueue)),
            (Hold::Connection | Hold::CacheLock, _) => (Cause::Network, Some(Cause::ConnectionQueue)),
            (_, Source::Io | Source::Networking | Source::Database | Source::RenderBlocking) => {
                (Cause::Network, None)
            }
            (_, Source::Rendering) => (Cause::Frame, None),
            (_, Source::Input) => (Cause::Outside, None),
            (_, Source::Message | Source::Script) => (Cause::Dispatch, None),
            _ => (Cause::Timer, None),
        };
        let known = self.steps.len();
        if info.hold == Hold::Throttle {
            self.push(Cause::Throttle, info.due, info.site, of_others, id);
        }
        let from = if queue.is_some() { served.unwrap_or(self.reached) } else { info.scheduled };
        self.push(service, from, info.site, of_others, id);
        queue.into_iter().for_each(|queue| self.push(queue, info.scheduled, info.site, of_others, id));
        // A worker's script is scheduled only once its thread has started.
        let asked = task.asked_by.map_or(self.reached, |slice| self.log.slices[slice].end);
        let gap = if info.source == Source::Script { Cause::WorkerStart } else { service };
        self.push(gap, asked, info.site, of_others, id);

        let asker = task.asked_by.filter(|&slice| self.is_own(slice));
        let asker = asker.map_or(SiteId::UNKNOWN, |slice| self.log.site(&self.log.slices[slice]));
        for place in known..self.steps.len() {
            let is_queue = self.steps[place].cause == Cause::PoolQueue;
            self.steps[place].other_site =
                if is_queue { self.occupant(info.scheduled, served) } else { asker };
        }
    }

    /// Where other code woke the request because its turn had come, makes one step of all that went before.
    /// The steps that slice `chain[n]` gave begin at `first_steps[n]`.
    fn name_the_turns(&mut self, chain: &[SliceId], first_steps: &[usize]) {
        let (log, request) = (self.log, self.request);
        let is_own = |slice: &SliceId| log.slices[*slice].request == Some(request.id);
        let mut end = chain.len();
        for others in chain.chunk_by(|a, b| is_own(a) == is_own(b)).rev() {
            let (start, last_step) = (end - others.len(), first_steps[end]);
            end = start;
            let afterwards = &chain[..start];
            let Some(turn) =
                (!is_own(&others[0])).then(|| turn(log, request.id, others, afterwards)).flatten()
            else {
                continue;
            };
            let granted = first_steps[start + turn.given_by];
            for step in self.steps[first_steps[start]..granted].iter_mut().filter(|_| turn.leads_to_own_job) {
                step.of_others &= step.cause == Cause::Behind;
                step.cause = if step.cause == Cause::Awaited { Cause::Work } else { step.cause };
            }
            if let waited @ [first, ..] = &self.steps[granted..last_step] {
                let (site, start) = (
                    resumed_at(log, request.id, afterwards).unwrap_or(request.site),
                    waited[waited.len() - 1].start,
                );
                let step = Step {
                    cause: Cause::Turn,
                    site,
                    other_site: SiteId::UNKNOWN,
                    of_others: false,
                    start,
                    ..*first
                };
                self.steps.splice(granted..last_step, [step]);
            }
        }
    }

    /// The jobs that took most of the pool's time, among those that ended while another waited.
    fn occupant(&self, from: Time, to: Option<Time>) -> SiteId {
        let jobs = &self.log.jobs;
        let later = &jobs[jobs.partition_point(|&(_, end, _)| end <= from)..];
        let mut times: FxHashMap<SiteId, Time> = FxHashMap::default();
        for &(start, end, site) in later.iter().take_while(|(_, end, _)| *end <= to.unwrap_or(Time::NEVER)) {
            *times.entry(site).or_default() += end - start.max(from);
        }
        times.into_iter().max_by_key(|&(site, time)| (time, site)).map_or(SiteId::UNKNOWN, |(site, _)| site)
    }

    /// Covers what an unfinished request was waiting for, and gives the slice that asked for it. Of several
    /// waits it takes the latest, and a timer last, since that is often just a timeout.
    fn leave_the_end(&mut self) -> Option<SliceId> {
        let log = self.log;
        let last = self.own_before(log.slices.len());
        if last.is_some_and(|last| log.slices[last].end >= self.reached) {
            return last;
        }
        let tasks =
            log.tasks.values().filter(|task| task.is_pending && task.request == Some(self.request.id));
        let tasks = tasks.map(|LoggedTask { info, .. }| {
            ((!is_timer(info.source), info.scheduled, 0, info.id), info.thread, Origin::Task(info.id))
        });
        let tickets = log.tickets.iter().filter(|(_, ticket)| {
            ticket.granted.is_none() && ticket.asked_by.is_some_and(|slice| self.is_own(slice))
        });
        let tickets =
            tickets.map(|(&id, ticket)| ((true, ticket.asked, 1, id), ticket.thread, Origin::Limiter(id)));
        let latest = tasks.chain(tickets).max_by_key(|&(rank, ..)| rank);
        let Some((_, thread, origin)) = latest else {
            let (since, site) = last.map_or((self.floor, self.request.site), |last| {
                (log.slices[last].end, log.site(&log.slices[last]))
            });
            self.push(Cause::Promise, since, site, false, None);
            return last;
        };
        self.waited(thread, origin);
        self.parent(origin)
    }
}
