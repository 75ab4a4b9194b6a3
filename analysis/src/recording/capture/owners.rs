//! Decides for which request, or for which background work, each slice of a process ran, and what it waited for.
//!
//! A callback nominally belongs to the code that asked for it. But a connection pool often writes one request's
//! query from within another's callback, so a reply belongs to the request that it resumes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::forest::{Cause, Forest, Link, Place, Served, Step, Tree};
use super::timeline::{Kind, Opening, Task, Timeline, Write};

/// What goes on for longer than this after an answer is background work.
const LEFTOVER_MS: f64 = 1_000.0;
/// So is what a request that is never answered does after this long.
const PATIENCE_MS: f64 = 10_000.0;
/// How many further reads may be needed before a reply resumes anything.
const READS_AHEAD: usize = 64;
/// A socket that is written to and never answers keeps only this many writes.
const MOST_UNANSWERED: usize = 256;

/// A tree that a task visibly works for, and the slice since which it has waited.
#[derive(Clone, Copy)]
struct Resumed {
    tree: usize,
    since: usize,
}

#[derive(Default)]
struct Socket {
    unanswered: Vec<Write>,
    last_reply: Option<usize>,
}

struct Owners<'a> {
    timeline: &'a Timeline,
    forest: &'a mut Forest,
    instance: u32,
    /// Where each slice so far begins within its step.
    places: Vec<Place>,
    request_trees: Vec<usize>,
    latest_slices: FxHashMap<usize, usize>,
    /// By task, the requests that it answers, and the next read of the same reply.
    answers: FxHashMap<usize, Vec<usize>>,
    next_reads: FxHashMap<usize, usize>,
    connections: FxHashSet<i64>,
    sockets: FxHashMap<i64, Socket>,
    writes_seen: usize,
    /// The step that each tree has in the running task.
    open: FxHashMap<usize, usize>,
}

/// Adds the trees of one process.
pub(super) fn plant(timeline: &Timeline, instance: u32, forest: &mut Forest) {
    let mut answers: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
    for (index, request) in timeline.requests.iter().enumerate() {
        request
            .answer
            .iter()
            .for_each(|answer| answers.entry(timeline.slices[answer.slice].task).or_default().push(index));
    }
    let mut owners = Owners {
        timeline,
        forest,
        instance,
        answers,
        next_reads: next_reads(timeline),
        connections: timeline.requests.iter().map(|request| request.connection).collect(),
        places: Vec::new(),
        request_trees: Vec::new(),
        latest_slices: FxHashMap::default(),
        sockets: FxHashMap::default(),
        writes_seen: 0,
        open: FxHashMap::default(),
    };
    (0..timeline.tasks.len()).for_each(|task| owners.take(task));
}

fn next_reads(timeline: &Timeline) -> FxHashMap<usize, usize> {
    let (mut next, mut last, mut writes) =
        (FxHashMap::default(), FxHashMap::default(), timeline.writes.iter().peekable());
    for (index, task) in timeline.tasks.iter().enumerate() {
        while let Some(write) = writes.next_if(|write| write.slice < task.slices.start) {
            last.remove(&write.socket);
        }
        if let Kind::Read(socket) = task.kind {
            next.extend(last.insert(socket, index).map(|earlier| (earlier, index)));
        }
    }
    next
}

impl Owners<'_> {
    fn take(&mut self, index: usize) {
        let (timeline, task) = (self.timeline, &self.timeline.tasks[index]);
        let request = |slice: usize| {
            if let Opening::Request(request) = timeline.slices[slice].opening { Some(request) } else { None }
        };
        self.open.clear();
        let primary = match task.slices.clone().find_map(request) {
            Some(first) => self.begin_request(first, task),
            None => self.begin_task(index),
        };
        let mut current = primary;
        for (number, slice) in task.slices.clone().map(|number| (number, &timeline.slices[number])) {
            current = match slice.opening {
                Opening::Request(request) if request == self.request_trees.len() => {
                    self.begin_request(request, task)
                }
                Opening::Resume(Some(since)) => self
                    .step_of(Resumed { tree: self.tree_of(since), since }, task, primary)
                    .unwrap_or(current),
                _ => current,
            };
            let step = &mut self.forest.steps[current];
            self.places.push(Place { step: current, work: step.work });
            (step.work, step.blocked) = (step.work + slice.work, step.blocked + slice.blocked);
            self.latest_slices.insert(step.tree, number);
        }
        for request in self.answers.remove(&index).unwrap_or_default() {
            self.answer(request, task, primary);
        }
        for write in
            timeline.writes[self.writes_seen..].iter().take_while(|write| write.slice < task.slices.end)
        {
            let unanswered = &mut self.sockets.entry(write.socket).or_default().unanswered;
            unanswered.drain(..unanswered.len().saturating_sub(MOST_UNANSWERED));
            unanswered.push(*write);
            self.writes_seen += 1;
        }
    }

    fn tree_of(&self, slice: usize) -> usize {
        self.forest.steps[self.places[slice].step].tree
    }

    fn place(&self, slice: usize, at: f64) -> Place {
        let (begins, slice) = (self.places[slice], &self.timeline.slices[slice]);
        let share =
            if at < slice.end { ((at - slice.start) / (slice.end - slice.start)).max(0.0) } else { 1.0 };
        Place { work: begins.work + slice.work * share, ..begins }
    }

    /// When a request was answered or given up; `None` for any other tree.
    fn ends(&self, tree: usize) -> Option<f64> {
        let Cause::Request(served) = &self.forest.trees[tree].cause else { return None };
        Some(if served.answered.is_finite() { served.answered } else { served.ready.1 + PATIENCE_MS })
    }

    fn is_open(&self, tree: usize, task: &Task) -> bool {
        self.ends(tree).is_some_and(|end| end >= task.start)
    }

    fn new_tree(&mut self, cause: Cause, label: &str, task: &Task) -> usize {
        let (label, instance) = (label.to_owned(), self.instance);
        self.forest.trees.push(Tree {
            cause,
            label,
            instance,
            arrived: task.start,
            steps: Vec::new(),
            answer: None,
        });
        self.new_step(self.forest.trees.len() - 1, None, Link::Root, task.start, task)
    }

    fn new_step(&mut self, tree: usize, parent: Option<Place>, link: Link, asked: f64, task: &Task) -> usize {
        let bounds = match task.kind {
            Kind::Timer { delay, .. } if link == Link::Timer => (delay, delay),
            _ => ((task.ready.0 - asked).max(0.0), (task.ready.1 - asked).max(0.0)),
        };
        let (index, &Task { name, start, slept, .. }) = (self.forest.steps.len(), task);
        let (wait, work, blocked) = (bounds.1, 0.0, 0.0);
        self.forest.steps.push(Step {
            tree,
            parent,
            link,
            name,
            asked,
            bounds,
            wait,
            start,
            slept,
            work,
            blocked,
        });
        self.forest.trees[tree].steps.push(index);
        self.open.insert(tree, index);
        index
    }

    fn begin_request(&mut self, index: usize, task: &Task) -> usize {
        let (timeline, request) = (self.timeline, &self.timeline.requests[index]);
        // On a new connection, the request has waited to be accepted too.
        let accept = task
            .origin
            .map(|slice| timeline.slices[slice].task)
            .filter(|&first| timeline.tasks[first].kind == Kind::Accept);
        let since = accept.map(|first| &timeline.tasks[first..=timeline.slices[request.slice].task]);
        let ready = since
            .filter(|tasks| tasks[1..].iter().all(|task| task.slept == 0.0))
            .map_or(task.ready, |tasks| tasks[0].ready);
        let served = Served {
            connection: request.connection,
            ready,
            answered: request.answer.map_or(f64::INFINITY, |answer| answer.at),
            is_template: request.answer.is_some_and(|answer| answer.is_template),
            failed: request.answer.is_some_and(|answer| answer.status >= 500),
        };
        self.request_trees.push(self.forest.trees.len());
        self.new_tree(
            Cause::Request(served),
            request.answer.map_or("", |answer| &timeline.names[answer.route]),
            task,
        )
    }

    fn answer(&mut self, request: usize, task: &Task, primary: usize) {
        let (tree, Some(answer)) = (self.request_trees[request], self.timeline.requests[request].answer)
        else {
            return;
        };
        let Some(step) = self
            .latest_slices
            .get(&tree)
            .copied()
            .and_then(|since| self.step_of(Resumed { tree, since }, task, primary))
        else {
            return;
        };
        let at_the_end = Place { step, work: self.forest.steps[step].work };
        self.forest.trees[tree].answer = Some(
            Some(self.place(answer.slice, answer.at))
                .filter(|place| place.step == step)
                .unwrap_or(at_the_end),
        );
    }

    /// The open requests that a task resumes or answers, among those that waited since before `known`.
    fn resumed_by(&self, index: usize, known: usize) -> Vec<Resumed> {
        let task = &self.timeline.tasks[index];
        let resumed =
            self.timeline.slices[task.slices.clone()].iter().filter_map(|slice| match slice.opening {
                Opening::Resume(Some(since)) if since < known => {
                    Some(Resumed { tree: self.tree_of(since), since })
                }
                _ => None,
            });
        let answered = self.answers.get(&index).into_iter().flatten().filter_map(|&request| {
            let tree = *self.request_trees.get(request)?;
            Some(Resumed { tree, since: *self.latest_slices.get(&tree)? })
        });
        resumed.chain(answered).filter(|one| self.is_open(one.tree, task)).collect()
    }

    /// The step of a task that begins no request.
    fn begin_task(&mut self, index: usize) -> usize {
        let task = &self.timeline.tasks[index];
        let nominal = task.origin.map(|since| Resumed { tree: self.tree_of(since), since });
        let is_open = nominal.is_some_and(|one| self.is_open(one.tree, task));
        let is_connection = match task.kind {
            Kind::Accept => !self.connections.is_empty(),
            Kind::Read(socket) => !is_open && self.connections.contains(&socket),
            Kind::Sent => nominal.is_some_and(|one| self.forest.trees[one.tree].cause == Cause::Connection),
            _ => false,
        };
        if is_connection {
            return self.new_tree(Cause::Connection, "", task);
        }
        let reads =
            std::iter::successors(Some(index), |read| self.next_reads.get(read).copied()).take(READS_AHEAD);
        let resumed = reads
            .map(|read| self.resumed_by(read, task.slices.start))
            .find(|all| !all.is_empty())
            .unwrap_or_default();
        let stranger = resumed
            .first()
            .filter(|_| resumed.iter().all(|one| Some(one.tree) != nominal.map(|own| own.tree)));
        if let Some(step) = stranger.and_then(|&stranger| self.take_over(stranger, nominal, task)) {
            return step;
        }
        match nominal.filter(|one| self.continues(*one, task)) {
            Some(owner) => self.reply_to(owner.tree, task).unwrap_or_else(|| self.follow(owner, task)),
            None => {
                let cause = if let Kind::Timer { delay, repeats } = task.kind {
                    Cause::Timer { delay, repeats }
                } else {
                    Cause::Unknown
                };
                self.new_tree(cause, self.timeline.function(task).unwrap_or_default(), task)
            }
        }
    }

    /// Whether a task is part of the tree that asked for it, and does not begin one of its own.
    fn continues(&self, owner: Resumed, task: &Task) -> bool {
        let (tree, parent) =
            (&self.forest.trees[owner.tree], &self.forest.steps[self.places[owner.since].step]);
        match (self.ends(owner.tree), task.kind) {
            _ if tree.cause == Cause::Connection || self.timeline.slices[owner.since].task == 0 => false,
            (Some(end), _) if task.start <= end => true,
            (Some(end), Kind::Timer { repeats, .. }) => !repeats && parent.start <= end,
            (Some(end), _) => task.start <= end + LEFTOVER_MS,
            (None, Kind::Timer { repeats, .. }) => {
                !repeats
                    && parent.link == Link::Root
                    && matches!(tree.cause, Cause::Timer { repeats: true, .. })
            }
            // What comes unasked is new work.
            (None, Kind::Read(socket)) => {
                self.sockets.get(&socket).is_some_and(|own| !own.unanswered.is_empty())
                    && task.start <= task.asked + PATIENCE_MS
            }
            (None, kind) => kind != Kind::Accept && task.start <= task.asked + PATIENCE_MS,
        }
    }

    /// A step that its own tree asked for.
    fn follow(&mut self, owner: Resumed, task: &Task) -> usize {
        let is_stream = matches!(task.kind, Kind::Read(_) | Kind::Other);
        let since = if is_stream { self.latest_slices[&owner.tree] } else { owner.since };
        let asked = if since == owner.since { task.asked } else { self.timeline.slices[since].end };
        self.new_step(owner.tree, Some(self.place(since, asked)), link_of(task), asked, task)
    }

    /// The step for a reply to a write of this tree, or for more of its last reply.
    fn reply_to(&mut self, tree: usize, task: &Task) -> Option<usize> {
        let Kind::Read(number) = task.kind else { return None };
        let mut socket = self.sockets.remove(&number)?;
        let own = socket.unanswered.extract_if(.., |write| self.tree_of(write.slice) == tree).last();
        let last = socket
            .last_reply
            .map(|step| (step, &self.forest.steps[step]))
            .filter(|(_, step)| step.tree == tree);
        let step = match (own, last) {
            (Some(write), _) => Some(self.answer_write(tree, self.place(write.slice, write.at), write, task)),
            (None, Some((step, &Step { link: Link::Service { service, .. }, start, .. })))
                if socket.unanswered.is_empty() =>
            {
                let link = Link::Service { service, socket: number, more: true };
                Some(self.new_step(tree, Some(Place { step, work: 0.0 }), link, start, task))
            }
            _ => None,
        };
        self.sockets.insert(number, Socket { last_reply: step.or(socket.last_reply), ..socket });
        step
    }

    fn answer_write(&mut self, tree: usize, parent: Place, write: Write, task: &Task) -> usize {
        let service = self.forest.services.insert_full(self.timeline.names[write.service].clone()).0;
        self.new_step(
            tree,
            Some(parent),
            Link::Service { service, socket: write.socket, more: false },
            write.at,
            task,
        )
    }

    /// Gives a task to the request that it resumes, if other code can have asked for it on that request's behalf.
    fn take_over(&mut self, stranger: Resumed, nominal: Option<Resumed>, task: &Task) -> Option<usize> {
        if let Kind::Read(number) = task.kind {
            return self.reply_to(stranger.tree, task).or_else(|| {
                let unanswered = &self.sockets.get(&number)?.unanswered;
                let write = *unanswered
                    .last()
                    .filter(|last| last.slice >= stranger.since && unanswered[0].slice == last.slice)?;
                let parent = self.wake_at(stranger, write.slice, write.at, task);
                let step = self.answer_write(stranger.tree, parent, write, task);
                self.sockets.insert(number, Socket { unanswered: Vec::new(), last_reply: Some(step) });
                Some(step)
            });
        }
        let asker = nominal.filter(|one| self.ends(one.tree).is_some() && one.since > stranger.since)?;
        let is_completion = self.forest.steps[self.places[asker.since].step].link != Link::Root;
        (is_completion && !matches!(link_of(task), Link::Immediate | Link::Other)).then(|| {
            let parent = self.wake_at(stranger, asker.since, task.asked, task);
            self.new_step(stranger.tree, Some(parent), link_of(task), task.asked, task)
        })
    }

    /// An empty step for the moment at which other code began to work for a waiting tree.
    fn wake_at(&mut self, waiter: Resumed, slice: usize, at: f64, task: &Task) -> Place {
        let step = self.wake(waiter, self.place(slice, at), task);
        let woken = &mut self.forest.steps[step];
        let waited = (at - woken.asked).max(0.0);
        (woken.bounds, woken.wait, woken.start) = ((waited, waited), waited, at);
        Place { step, work: 0.0 }
    }

    fn wake(&mut self, waiter: Resumed, by: Place, task: &Task) -> usize {
        let (since, link) =
            (self.timeline.slices[waiter.since].end, Link::Woken { by: by.step, after_work: by.work });
        self.new_step(waiter.tree, Some(self.place(waiter.since, since)), link, since, task)
    }

    /// The step in this task of a tree that it resumes. Only an open request gets a new one.
    fn step_of(&mut self, resumed: Resumed, task: &Task, primary: usize) -> Option<usize> {
        if self.open.contains_key(&resumed.tree) || !self.is_open(resumed.tree, task) {
            return self.open.get(&resumed.tree).copied();
        }
        let by = Place { step: primary, work: self.forest.steps[primary].work };
        Some(self.reply_to(resumed.tree, task).unwrap_or_else(|| self.wake(resumed, by, task)))
    }
}

fn link_of(task: &Task) -> Link {
    match task.kind {
        Kind::Timer { .. } => Link::Timer,
        Kind::Immediate => Link::Immediate,
        Kind::PoolCompute | Kind::Addon => Link::PoolCompute,
        Kind::PoolWait => Link::PoolWait,
        _ => Link::Other,
    }
}
