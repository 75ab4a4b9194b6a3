//! One process's events as tasks: what each cost, and when it may have become ready. Times are in ms.

use std::ops::Range;

use loopsim_replay::WAKE_MS;

use super::file::Log;
use crate::recording::figures::median;

/// The fields of each kind of event, from 1, after its kind and its time.
const FIELDS: [usize; 6] = [10, 1, 2, 4, 2, 0];
/// A month in µs, which is longer than any timer of Node. A larger number is damage.
const LARGEST_FIELD: u64 = 31 * 86_400_000_000;
/// A shorter time that the loop spent off its core and not asleep is noise.
const LEAST_BLOCK_MS: f64 = 1.0;
/// What the recorder may have computed in a stretch in which it also waited for a core.
const USUAL_OWN_MS: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Timer {
        delay: f64,
        repeats: bool,
    },
    Immediate,
    Accept,
    /// Something came in on this socket or port.
    Read(i64),
    /// A write or a shutdown has ended.
    Sent,
    PoolCompute,
    PoolWait,
    /// The pool work of a native addon, which may compute or wait.
    Addon,
    Other,
}

impl Kind {
    fn of(name: &str, detail: i64) -> Kind {
        const WAITING: [&str; 4] = ["FSREQ", "FILEHANDLECLOSEREQ", "GETADDRINFO", "GETNAMEINFO"];
        match name.split(' ').next().unwrap_or(name) {
            "Timeout" => Kind::Timer { delay: (detail as f64).abs().max(1.0), repeats: detail < 0 },
            "Immediate" => Kind::Immediate,
            "TCPSERVERWRAP" | "PIPESERVERWRAP" | "TCP" if detail == 0 => Kind::Accept,
            "WRITEWRAP" | "SHUTDOWNWRAP" => Kind::Sent,
            _ if detail > 0 => Kind::Read(detail),
            name if WAITING.iter().any(|start| name.starts_with(start)) => Kind::PoolWait,
            name if name == "ZLIB" || (name.ends_with("REQUEST") && !name.starts_with("HTTP")) => {
                Kind::PoolCompute
            }
            name if name != "other" && name.contains(char::is_lowercase) => Kind::Addon,
            _ => Kind::Other,
        }
    }

    pub fn uses_pool(self) -> bool {
        matches!(self, Kind::PoolCompute | Kind::PoolWait | Kind::Addon)
    }
}

pub(super) struct Task {
    pub kind: Kind,
    pub name: usize,
    pub start: f64,
    pub end: f64,
    /// The slice that asked for it, and when.
    pub origin: Option<usize>,
    pub asked: f64,
    pub slept: f64,
    /// It became ready between these two times.
    pub ready: (f64, f64),
    /// What other threads computed until the next task.
    pub others: f64,
    pub slices: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opening {
    Task,
    /// Code goes on that has waited since this slice.
    Resume(Option<usize>),
    Request(usize),
}

/// A stretch of a task that ran for one request, or for none.
pub(super) struct Slice {
    pub opening: Opening,
    pub task: usize,
    pub start: f64,
    pub end: f64,
    pub work: f64,
    pub blocked: f64,
}

pub(super) struct Request {
    pub slice: usize,
    pub connection: i64,
    pub port: i64,
    pub answer: Option<Answer>,
}

#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub at: f64,
    pub slice: usize,
    pub route: usize,
    pub is_template: bool,
    pub status: i64,
}

#[derive(Clone, Copy)]
pub(super) struct Write {
    pub at: f64,
    pub slice: usize,
    pub socket: i64,
    pub service: usize,
}

#[derive(Default)]
pub(super) struct Timeline {
    pub names: Vec<String>,
    /// The first stands for all that came before the first callback, and costs nothing.
    pub tasks: Vec<Task>,
    pub slices: Vec<Slice>,
    pub requests: Vec<Request>,
    pub writes: Vec<Write>,
    /// The recorder's own time, which has been taken out of the costs.
    pub overhead: f64,
    /// How long the loop was ready to run and had no core.
    pub without_core: f64,
    pub is_damaged: bool,
    /// When the poll before this one returned, and this one if it has had an event.
    polls: (f64, Option<f64>),
}

fn ms(micros: i64) -> f64 {
    micros as f64 / 1000.0
}

impl Timeline {
    /// `epoch` is the time, in ms since 1970, that becomes 0.
    pub fn new(log: Log, epoch: f64) -> Timeline {
        let (hook_ms, mut now) = (median(log.hook_ns).max(0.0) / 1e6, log.header.started_ms - epoch);
        let mut timeline = Timeline { names: log.names, polls: (now, None), ..Timeline::default() };
        timeline.begin(Kind::Other, 0, now, None, now, 0.0);
        let mut rest = &log.events[..];
        while let [kind, gap, after @ ..] = rest {
            let fields =
                usize::try_from(*kind).ok().and_then(|kind| after.get(..*FIELDS.get(kind.checked_sub(1)?)?));
            let is_plausible = |field: &i64| field.unsigned_abs() < LARGEST_FIELD;
            let Some(fields) = fields.filter(|fields| fields.iter().chain([gap]).all(is_plausible)) else {
                break;
            };
            now += ms(*gap).max(0.0);
            if timeline.take(*kind, now, fields, hook_ms).is_none() {
                break;
            }
            rest = &after[fields.len()..];
        }
        timeline.is_damaged = !rest.is_empty();
        // No clock was read after the last task. Only the end of a poll comes right after it.
        let last =
            timeline.tasks.last().filter(|task| matches!(task.kind, Kind::Read(_)) || task.kind.uses_pool());
        let begun = timeline.slices.last().map_or(now, |slice| slice.start);
        let (start, end) = last.map_or((begun, begun), |task| (task.start, now));
        timeline.close_task(end, end - start, 0.0, 0.0);
        timeline
    }

    /// `None` if the event refers to something that is not there.
    fn take(&mut self, kind: i64, now: f64, fields: &[i64], hook_ms: f64) -> Option<()> {
        let (count, names) = (self.slices.len(), self.names.len());
        let slice = |ago: i64| {
            count.checked_sub(usize::try_from(ago).ok()?).filter(|slice| (1..count).contains(slice))
        };
        let name = |number: i64| usize::try_from(number).ok().filter(|number| *number < names);
        match (kind, fields) {
            (1, &[number, origin, asked, detail, idle, cpu, queued, others, hooks, own]) => {
                let [asked, idle, cpu, queued, own] =
                    [asked, idle, cpu, queued, own].map(|micros| ms(micros).max(0.0));
                let (number, before) = (name(number)?, self.tasks.last_mut()?);
                let (end, overhead) =
                    ((now - idle).max(before.start), (own - queued).max(own.min(USUAL_OWN_MS)));
                let (overhead, blocked) =
                    (overhead + hooks.max(0) as f64 * hook_ms, end - before.start - cpu - queued);
                before.others = ms(others);
                self.overhead += overhead.min(cpu);
                self.without_core += queued;
                self.close_task(
                    end,
                    (cpu - overhead).max(cpu / 10.0),
                    blocked - (own - overhead).max(0.0),
                    own,
                );
                self.begin(
                    Kind::of(&self.names[number], detail),
                    number,
                    now,
                    slice(origin),
                    now - asked,
                    idle,
                );
            }
            (2, &[origin]) => self.open(Opening::Resume(slice(origin)), now),
            (3, &[connection, port]) => {
                self.open(Opening::Request(self.requests.len()), now);
                self.requests.push(Request { slice: count, connection, port, answer: None });
            }
            (4, &[request, route, is_template, status]) => {
                let Opening::Request(request) = self.slices[slice(request)?].opening else { return None };
                let answer = Answer {
                    at: now,
                    slice: count - 1,
                    route: name(route)?,
                    is_template: is_template != 0,
                    status,
                };
                self.requests[request].answer.get_or_insert(answer);
            }
            (5, &[socket, service]) => {
                self.writes.push(Write { at: now, slice: count - 1, socket, service: name(service)? })
            }
            _ => self.polls = (self.polls.1.unwrap_or(now), None),
        }
        Some(())
    }

    fn begin(&mut self, kind: Kind, name: usize, start: f64, origin: Option<usize>, asked: f64, slept: f64) {
        if slept > 0.0 {
            self.polls = (start - WAKE_MS, None);
        }
        let ready = match kind {
            Kind::Timer { .. } | Kind::Immediate => (start, start),
            _ if slept > 0.0 => (self.polls.0, self.polls.0),
            // The pool's results are collected later than the poll returns.
            _ if kind.uses_pool() => (self.polls.0, start),
            _ => (self.polls.0, self.polls.1.unwrap_or(start)),
        };
        if !matches!(kind, Kind::Timer { .. } | Kind::Immediate) {
            self.polls.1.get_or_insert(start);
        }
        let slices = self.slices.len()..self.slices.len();
        self.tasks.push(Task {
            kind,
            name,
            start,
            end: start,
            origin,
            asked,
            slept,
            ready,
            others: 0.0,
            slices,
        });
        self.open(Opening::Task, start);
    }

    fn open(&mut self, opening: Opening, start: f64) {
        let task = self.tasks.len() - 1;
        self.slices.push(Slice { opening, task, start, end: start, work: 0.0, blocked: 0.0 });
        self.tasks[task].slices.end = self.slices.len();
    }

    /// Shares the task's costs among its slices by their lengths. The recorder had the first `own` ms.
    fn close_task(&mut self, end: f64, work: f64, blocked: f64, own: f64) {
        let is_first = self.tasks.len() == 1;
        let Some(task) = self.tasks.last_mut() else { return };
        let (slices, mut until) = (&mut self.slices[task.slices.clone()], end);
        task.end = end;
        for slice in slices.iter_mut().rev() {
            (slice.end, until) = (until.max(slice.start), slice.start);
        }
        slices[0].start = (slices[0].start + own).min(slices[0].end);
        let length = |slice: &Slice| slice.end - slice.start + 1e-6;
        let all: f64 = slices.iter().map(length).sum();
        let blocked = if blocked >= LEAST_BLOCK_MS { blocked } else { 0.0 };
        for slice in slices.iter_mut().filter(|_| !is_first) {
            (slice.work, slice.blocked) = (work * length(slice) / all, blocked * length(slice) / all);
        }
    }

    /// The name of a timer's or an immediate's callback, if it has one.
    pub fn function(&self, task: &Task) -> Option<&str> {
        let name = self.names.get(task.name)?.split_once(' ')?.1.trim_start_matches("bound ");
        Some(name)
            .filter(|name| !name.is_empty() && matches!(task.kind, Kind::Timer { .. } | Kind::Immediate))
    }
}
