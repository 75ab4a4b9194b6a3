//! What each loop ran, cut into slices that each know what made them run and which request they serve.

use loopsim_core::{Event, Lane, RequestId, SiteId, TaskId, TaskInfo, ThreadId, Time};
use rustc_hash::FxHashMap;

/// A place in [`Log::slices`].
pub(super) type SliceId = usize;

/// One microtask, or a task's own code between its drains.
#[derive(Clone, Copy)]
pub(super) struct Slice {
    pub(super) thread: ThreadId,
    pub(super) task: TaskId,
    /// Unknown for a task's own code, which goes by the task's name.
    pub(super) site: SiteId,
    pub(super) request: Option<RequestId>,
    pub(super) start: Time,
    /// [`Time::NEVER`] while it runs.
    pub(super) end: Time,
    pub(super) origin: Origin,
    /// How many events had been told when it began.
    events_before: u64,
}

/// What made a slice run.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// It begins this task.
    Task(TaskId),
    /// That slice queued it, or is the code that it continues.
    Follows(Option<SliceId>),
    /// A limiter granted this ticket.
    Limiter(u64),
}

#[derive(Clone, Copy)]
pub(super) struct LoggedTask {
    pub(super) info: TaskInfo,
    pub(super) asked_by: Option<SliceId>,
    pub(super) request: Option<RequestId>,
    /// When it got its pool thread or its connection.
    pub(super) served_from: Option<Time>,
    pub(super) is_pending: bool,
    pub(super) start: Time,
    pub(super) end: Time,
    last_slice: Option<SliceId>,
}

/// One wait for a limiter.
#[derive(Clone, Copy)]
pub(super) struct Ticket {
    pub(super) thread: ThreadId,
    pub(super) site: SiteId,
    pub(super) asked_by: Option<SliceId>,
    pub(super) asked: Time,
    pub(super) granted: Option<Time>,
}

#[derive(Default)]
struct Thread {
    slices: Vec<SliceId>,
    /// The running task's latest slice of its own code.
    body: Option<SliceId>,
}

#[derive(Default)]
pub(super) struct Log {
    /// In the order in which they began.
    pub(super) slices: Vec<Slice>,
    pub(super) tasks: FxHashMap<TaskId, LoggedTask>,
    pub(super) tickets: FxHashMap<u64, Ticket>,
    /// The pool's jobs in the order in which they ended: start, end and site.
    pub(super) jobs: Vec<(Time, Time, SiteId)>,
    /// The stretches of work that have a site of their own, in the order in which they ended.
    pub(super) works: Vec<(ThreadId, Time, Time, SiteId)>,
    /// When each request ended; [`Time::NEVER`] while it is open.
    ends: FxHashMap<RequestId, Time>,
    threads: Vec<Thread>,
    events: u64,
    /// Tickets by the count of events at their grant, which the microtask that they wake was queued after.
    grants: FxHashMap<u64, u64>,
    /// That count for the microtask that has just begun.
    queued_after: Option<u64>,
    /// A task, a ticket or the end of a request may refer to the slices before this one.
    referred_to: SliceId,
}

impl Log {
    pub(super) fn observe(&mut self, now: Time, event: &Event) {
        self.events += 1;
        if matches!(event, Event::Scheduled(_) | Event::LimiterQueued { .. } | Event::RequestEnded { .. }) {
            self.referred_to = self.slices.len();
        }
        match *event {
            Event::Scheduled(info) => {
                let asked_by = info.cause.and_then(|cause| self.tasks.get(&cause)?.last_slice);
                let request = asked_by.and_then(|slice| self.slices[slice].request);
                let task = self.task(info);
                (task.asked_by, task.request) = (asked_by, request);
            }
            Event::Updated(info) | Event::Abandoned(info) => _ = self.task(info),
            Event::Cancelled(info) => self.task(info).is_pending = false,
            Event::RequestArrived { request, task } => {
                self.tasks.entry(task).and_modify(|task| task.request = Some(request));
                self.ends.insert(request, Time::NEVER);
            }
            Event::RequestEnded { request, .. } => _ = self.ends.insert(request, now),
            Event::Started(info) => {
                let task = self.task(info);
                (task.is_pending, task.start) = (false, now);
                let request = task.request;
                let body = self.open(now, info.thread, info.id, Origin::Task(info.id), request);
                (self.thread(info.thread).body, self.queued_after) = (Some(body), None);
            }
            Event::Ended { task, .. } => {
                self.task(task).end = now;
                self.close(now, task.thread);
                self.thread(task.thread).body = None;
            }
            Event::MicrotaskStarted { thread, queued_after, .. } => {
                self.open_microtask(now, thread, queued_after)
            }
            Event::MicrotaskEnded { thread, site } => {
                self.latest(thread).into_iter().for_each(|slice| self.slices[slice].site = site);
                self.join_chain(thread);
            }
            Event::Drained { thread, task, .. } => match self.thread(thread).body {
                Some(body) => {
                    let rest =
                        self.open(now, thread, task, Origin::Follows(Some(body)), self.slices[body].request);
                    self.thread(thread).body = Some(rest);
                }
                None => self.close(now, thread),
            },
            Event::Worked { thread, site, started } => self.works.push((thread, started, now, site)),
            Event::Serving { thread, request } => self.serve(thread, request),
            Event::Span { lane: lane @ (Lane::Pool(_) | Lane::Connection(_)), started, site, task } => {
                self.tasks.entry(task).and_modify(|task| task.served_from = Some(started));
                self.jobs.extend(matches!(lane, Lane::Pool(_)).then_some((started, now, site)));
            }
            Event::LimiterQueued { thread, ticket, site } => {
                let asked_by = self.latest(thread);
                self.tickets.insert(ticket, Ticket { thread, site, asked_by, asked: now, granted: None });
            }
            Event::LimiterGranted { ticket } => {
                self.tickets.entry(ticket).and_modify(|ticket| ticket.granted = Some(now));
                self.grants.insert(self.events, ticket);
            }
            _ => {}
        }
    }

    fn task(&mut self, info: &TaskInfo) -> &mut LoggedTask {
        let task = self.tasks.entry(info.id).or_insert(LoggedTask {
            info: *info,
            asked_by: None,
            request: None,
            served_from: None,
            is_pending: true,
            start: Time::NEVER,
            end: Time::NEVER,
            last_slice: None,
        });
        task.info = *info;
        task
    }

    fn thread(&mut self, id: ThreadId) -> &mut Thread {
        self.threads.resize_with(self.threads.len().max(id as usize + 1), Thread::default);
        &mut self.threads[id as usize]
    }

    /// The slices of a thread, in order.
    pub(super) fn on(&self, thread: ThreadId) -> &[SliceId] {
        self.threads.get(thread as usize).map_or(&[], |thread| &thread.slices)
    }

    /// The slices of the task that `slice` is part of.
    pub(super) fn same_task(&self, slice: SliceId) -> impl Iterator<Item = SliceId> {
        let Slice { thread, task, .. } = self.slices[slice];
        let (earlier, later) =
            self.on(thread).split_at(self.on(thread).partition_point(|&other| other < slice));
        let belongs = move |other: &&SliceId| self.slices[**other].task == task;
        earlier.iter().rev().take_while(belongs).chain(later.iter().take_while(belongs)).copied()
    }

    pub(super) fn is_open(&self, request: RequestId, time: Time) -> bool {
        self.ends.get(&request).is_some_and(|end| *end >= time)
    }

    /// How many requests it knows of.
    pub(super) fn requests(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn latest(&self, thread: ThreadId) -> Option<SliceId> {
        self.on(thread).last().copied()
    }

    fn open(
        &mut self,
        now: Time,
        thread: ThreadId,
        task: TaskId,
        origin: Origin,
        request: Option<RequestId>,
    ) -> SliceId {
        self.close(now, thread);
        let (id, site, events_before) = (self.slices.len(), SiteId::UNKNOWN, self.events - 1);
        self.slices.push(Slice {
            thread,
            task,
            site,
            request,
            start: now,
            end: Time::NEVER,
            origin,
            events_before,
        });
        self.thread(thread).slices.push(id);
        self.tasks.entry(task).and_modify(|task| task.last_slice = Some(id));
        id
    }

    fn close(&mut self, now: Time, thread: ThreadId) {
        if let Some(slice) = self.latest(thread) {
            self.slices[slice].end = self.slices[slice].end.min(now);
        }
    }

    fn open_microtask(&mut self, now: Time, thread: ThreadId, queued_after: u64) {
        let earlier = self.on(thread);
        let begun = earlier.partition_point(|&slice| self.slices[slice].events_before < queued_after);
        let parent = earlier[..begun].last().copied();
        // A worker starts with no request, but works for the one that started it.
        let request = parent.filter(|_| thread != 0).and_then(|parent| self.slices[parent].request);
        let task = self.thread(thread).body.map_or(0, |body| self.slices[body].task);
        self.open(now, thread, task, Origin::Follows(parent), request);
        self.queued_after = Some(queued_after);
    }

    /// Makes one slice of two like microtasks of which the first queued the second, so that a chain of
    /// millions takes no room.
    fn join_chain(&mut self, thread: ThreadId) {
        let &[.., first, second] = self.on(thread) else { return };
        let (earlier, later) = (self.slices[first], self.slices[second]);
        let is_link = matches!(later.origin, Origin::Follows(Some(parent)) if parent == first)
            && self.threads[thread as usize].body != Some(first)
            && (earlier.task, earlier.site, earlier.request) == (later.task, later.site, later.request);
        if is_link && second + 1 == self.slices.len() && second >= self.referred_to {
            self.slices.pop();
            self.thread(thread).slices.pop();
            self.slices[first].end = Time::NEVER;
            self.tasks.entry(later.task).and_modify(|task| task.last_slice = Some(first));
        }
    }

    fn serve(&mut self, thread: ThreadId, request: RequestId) {
        let Some(slice) = self.latest(thread) else { return };
        self.slices[slice].request = Some(request);
        if let Origin::Task(task) = self.slices[slice].origin {
            self.tasks.entry(task).and_modify(|task| task.request = Some(request));
        }
        let Some(count) = self.queued_after.take() else { return };
        let waiter = |ticket: &&u64| self.slices[self.tickets.get(ticket)?.asked_by?].request;
        if let Some(&ticket) = self.grants.get(&count).filter(|ticket| waiter(ticket) == Some(request)) {
            self.grants.remove(&count);
            self.slices[slice].origin = Origin::Limiter(ticket);
        }
    }

    /// The code that a slice ran.
    pub(super) fn site(&self, slice: &Slice) -> SiteId {
        let of_task = self.tasks.get(&slice.task).map(|task| task.info.site);
        of_task.filter(|_| slice.site == SiteId::UNKNOWN).unwrap_or(slice.site)
    }

    /// Forgets all but what is running.
    pub(super) fn forget_the_past(&mut self) {
        let mut past = std::mem::take(self);
        past.ends.retain(|_, end| *end == Time::NEVER);
        (self.events, self.queued_after, self.ends) = (past.events, past.queued_after, past.ends);
        for thread in &past.threads {
            let running = thread.slices.last().filter(|&&slice| past.slices[slice].end == Time::NEVER);
            for &old in thread.body.iter().filter(|body| Some(*body) != running).chain(running) {
                let (slice, id) = (past.slices[old], self.slices.len());
                self.slices.push(Slice { origin: Origin::Follows(None), ..slice });
                let kept = self.thread(slice.thread);
                kept.slices.push(id);
                kept.body = kept.body.or(thread.body.and(Some(id)));
                let task = past.tasks.get(&slice.task);
                self.tasks.extend(
                    task.map(|task| {
                        (slice.task, LoggedTask { asked_by: None, last_slice: Some(id), ..*task })
                    }),
                );
            }
        }
    }
}
