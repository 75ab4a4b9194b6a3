//! `trace.json`, in the Trace Event format that Perfetto and DevTools open.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use loopsim_core::{Outcome, SiteId, Source, TaskId, ThreadId, Time};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::json;

use super::number::{push_integer, push_micros, push_ms};
use crate::explain::entry::{Entry, Piece, PieceKind, Task};
use crate::explain::history::{Activity, Head, History, Mark, Track};

/// A thread of the trace.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Thread {
    Loop(ThreadId),
    Display,
    Timers,
    Pool(u32),
    Connection(u32),
}

impl Thread {
    /// The run's `loops` come first; pool threads and connections take turns, as neither's count is known.
    fn id(self, loops: u32) -> u32 {
        match self {
            Thread::Loop(id) => id + 1,
            Thread::Display => loops + 1,
            Thread::Timers => loops + 2,
            Thread::Pool(index) => loops + 3 + 2 * index,
            Thread::Connection(index) => loops + 4 + 2 * index,
        }
    }

    fn of(piece: &Piece) -> Thread {
        match piece.kind {
            PieceKind::Pool(index) => Thread::Pool(index),
            PieceKind::Connection(index) => Thread::Connection(index),
            _ => Thread::Loop(piece.thread().unwrap_or(0)),
        }
    }
}

struct Trace<'a, W> {
    file: W,
    text: Vec<u8>,
    history: &'a History,
    /// Each site's label as a JSON string.
    labels: Vec<String>,
    threads: BTreeSet<Thread>,
    /// The last id of an arrow. One that leaves a task has the id of the task that it leads to.
    flows: u64,
}

/// Writes the run's `head` in full and, past it, the `notable` tasks and each loop's load.
pub(super) fn write(
    file: impl Write,
    (history, head, notable): (&History, Head, &[Task]),
    (name, outcome): (&str, &Outcome),
    thinned: Option<&str>,
) -> io::Result<()> {
    let labels = history.names.sites.iter().map(|site| event_name(&site.label)).collect();
    let mut trace = Trace { file, text: Vec::new(), history, labels, threads: BTreeSet::new(), flows: 0 };
    let about = json!({ "scenario": name, "host": outcome.host, "seed": outcome.seed, "thinned": thinned });
    let process = json!({ "ph": "M", "pid": 1, "tid": 1, "name": "process_name", "args": { "name": format!("{name} on {}", outcome.host) } });
    write!(trace.text, "{{\"displayTimeUnit\":\"ms\",\"otherData\":{about},\"traceEvents\":[\n{process}")?;
    trace.slices(head)?;
    // DevTools begins its view at the first time that is not zero, and would cut off the script's own task.
    trace.instant(Thread::Loop(0), r#""start""#, "loopsim", Time::from_nanos(1))?;
    trace.marks(head)?;
    trace.depths(head)?;
    if let Some((cut, thinned)) = head.cut.zip(thinned) {
        trace.instant(Thread::Loop(0), &quoted(thinned), "loopsim", cut)?;
        notable.iter().filter(|task| task.ran && task.end > cut).try_for_each(|task| trace.task(task))?;
        trace.load(outcome.time)?;
    }
    trace.thread_names()?;
    trace.text.extend_from_slice(b"\n]}\n");
    trace.file.write_all(&trace.text)
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A script's text as the name of an event. DevTools gives meaning to the names of Chromium's own events, and
/// refuses the whole file if one lacks its usual arguments. A space at the end sets a look-alike apart.
fn event_name(text: &str) -> String {
    const OTHERS: [&str; 7] = [
        "domLoading",
        "firstContentfulPaint",
        "firstPaint",
        "navigationStart",
        "process_name",
        "thread_name",
        "viewport",
    ];
    let looks_alike = text.starts_with(|letter: char| letter.is_ascii_uppercase())
        || text.starts_with("v8")
        || text.contains("::")
        || OTHERS.contains(&text);
    if looks_alike && !text.contains(' ') { quoted(&format!("{text} ")) } else { quoted(text) }
}

impl<W: Write> Trace<'_, W> {
    /// Viewers nest slices that begin together in the order of the file, so a task precedes its pieces.
    fn slices(&mut self, head: Head) -> io::Result<()> {
        let ids: FxHashSet<TaskId> = head.tasks().map(|task| task.info.id).collect();
        let mut pieces: FxHashMap<TaskId, Vec<&Piece>> = FxHashMap::default();
        for entry in head.entries {
            match entry {
                Entry::Piece(piece) if ids.contains(&piece.task) => {
                    pieces.entry(piece.task).or_default().push(piece)
                }
                _ => {}
            }
        }
        let has_arrow = |task: &Task| {
            task.info.cause.is_some_and(|cause| ids.contains(&cause))
                && (task.ran || pieces.contains_key(&task.info.id))
        };
        let mut effects: FxHashMap<Option<TaskId>, Vec<TaskId>> = FxHashMap::default();
        for task in head.tasks().filter(|task| has_arrow(task)) {
            effects.entry(task.info.cause).or_default().push(task.info.id);
        }
        self.flows = ids.iter().copied().max().unwrap_or(0);
        for entry in head.entries {
            match entry {
                Entry::Piece(piece) if ids.contains(&piece.task) => {}
                Entry::Piece(piece) => self.piece(piece)?,
                Entry::Task(task) => {
                    self.task(task)?;
                    // Perfetto hangs an arrow on whatever its thread opened last, be it only a mark. So arrows
                    // leave as their cause begins.
                    for effect in effects.get(&Some(task.info.id)).into_iter().flatten() {
                        self.arrow_end("s", *effect, Thread::Loop(task.info.thread), task.start)?;
                    }
                    let pieces = pieces.get(&task.info.id).map_or(&[][..], Vec::as_slice);
                    self.arrows_to(task, pieces, has_arrow(task))?;
                }
            }
        }
        Ok(())
    }

    fn task(&mut self, task: &Task) -> io::Result<()> {
        let info = &task.info;
        if !task.ran {
            let name = quoted(&format!("never ran: {}", self.history.names.site(info.site).label));
            return self.instant(Thread::Loop(info.thread), &name, info.source.name(), task.start);
        }
        if matches!(info.source, Source::Timer | Source::NestedTimer) {
            self.begin("I", Thread::Timers, info.source.name(), info.ready)?;
            self.label(info.site);
            self.push(r#","s":"t"}"#);
        }
        self.begin("X", Thread::Loop(info.thread), info.source.name(), task.start)?;
        self.label(info.site);
        self.duration(task.duration(), info.id, info.site);
        self.push(r#","priority":""#);
        self.push(info.priority.name());
        self.push(r#"","wait_ms":"#);
        push_ms(&mut self.text, task.wait());
        self.push("}}");
        Ok(())
    }

    fn piece(&mut self, piece: &Piece) -> io::Result<()> {
        let category = match piece.kind {
            PieceKind::Microtasks { .. } => "microtasks",
            PieceKind::Stage(_) => "stage",
            PieceKind::Pool(_) => "pool",
            PieceKind::Connection(_) => "network",
        };
        self.begin("X", Thread::of(piece), category, piece.start)?;
        match piece.kind {
            PieceKind::Microtasks { .. } => self.push(r#""microtasks""#),
            PieceKind::Stage(stage) => self.push(&quoted(stage.name())),
            _ => self.label(piece.site),
        }
        self.duration(piece.end - piece.start, piece.task, piece.site);
        if let PieceKind::Microtasks { count, .. } = piece.kind {
            write!(self.text, r#","count":{count},"mostly":{}"#, self.labels[piece.site.index()])?;
        }
        self.push("}}");
        Ok(())
    }

    /// Writes a task's pieces, and leads the arrow from its cause through its jobs on other threads to it.
    fn arrows_to(&mut self, task: &Task, pieces: &[&Piece], has_left_cause: bool) -> io::Result<()> {
        let mut arrow = has_left_cause.then_some(task.info.id);
        for job in pieces.iter().filter(|piece| piece.thread().is_none()) {
            self.piece(job)?;
            arrow.take().map_or(Ok(()), |id| self.arrow_end("f", id, Thread::of(job), job.start))?;
            if task.ran {
                self.flows += 1;
                // An arrow belongs to the slice around it, so it must leave before the slice's last instant.
                let last = (job.end.min(task.start) - Time::from_nanos(1)).max(job.start);
                self.arrow_end("s", *arrow.insert(self.flows), Thread::of(job), last)?;
            }
        }
        arrow.map_or(Ok(()), |id| self.arrow_end("f", id, Thread::Loop(task.info.thread), task.start))?;
        pieces.iter().filter(|piece| piece.thread().is_some()).try_for_each(|piece| self.piece(piece))
    }

    fn arrow_end(&mut self, phase: &str, id: u64, thread: Thread, time: Time) -> io::Result<()> {
        self.begin(phase, thread, "cause", time)?;
        self.push(r#""scheduled","id":"#);
        push_integer(&mut self.text, id);
        self.push(if phase == "f" { r#","bp":"e"}"# } else { "}" });
        Ok(())
    }

    fn marks(&mut self, head: Head) -> io::Result<()> {
        let mut marks = self.history.marks.iter().filter(|(time, _)| head.cut.is_none_or(|cut| *time <= cut));
        marks.try_for_each(|(time, mark)| match mark {
            Mark::Tick { missed: false } => self.instant(Thread::Display, r#""tick""#, "display", *time),
            Mark::Tick { missed: true } => {
                self.instant(Thread::Display, r#""missed tick""#, "display", *time)
            }
            Mark::Print { thread, line } => {
                self.instant(Thread::Loop(*thread), &event_name(line), "print", *time)
            }
        })
    }

    /// A counter for the depth of each queue.
    fn depths(&mut self, head: Head) -> io::Result<()> {
        let mut queues: BTreeMap<(ThreadId, Source), Vec<(Time, i64)>> = BTreeMap::new();
        for Task { info, start, ran, .. } in head.tasks().filter(|task| task.info.ready <= task.start) {
            let changes = queues.entry((info.thread, info.source)).or_default();
            changes.extend([(info.ready, 1), (*start, -i64::from(*ran))]);
        }
        for ((thread, source), mut changes) in queues {
            changes.sort();
            let name = quoted(&format!("{} queue: {}", self.history.names.thread(thread), source.name()));
            let mut depth = 0;
            for (index, together) in changes.chunk_by(|a, b| a.0 == b.0).enumerate() {
                let change: i64 = together.iter().map(|(_, change)| change).sum();
                depth += change;
                if change != 0 || index == 0 {
                    self.counter(&name, together[0].0, "tasks", depth)?;
                }
            }
        }
        Ok(())
    }

    fn load(&mut self, end: Time) -> io::Result<()> {
        let load = &self.history.load;
        for track in load.tracks() {
            let Track::Loop(thread, Activity::Running) = track else { continue };
            let name = quoted(&format!("{} busy", self.history.names.thread(thread)));
            let colours = load.means(track, 1, end);
            for slice in 0..colours.first().map_or(0, |(_, means)| means.len()) {
                let share: f64 = colours.iter().map(|(_, means)| means[slice]).sum();
                let time = Time::from_nanos(load.slice().nanos() * slice as i64);
                self.counter(&name, time, "percent", (share * 100.0).round() as i64)?;
            }
        }
        Ok(())
    }

    fn thread_names(&mut self) -> io::Result<()> {
        for thread in std::mem::take(&mut self.threads) {
            let name = match thread {
                Thread::Loop(id) => self.history.names.thread(id).to_owned(),
                Thread::Display => "display".into(),
                Thread::Timers => "timers".into(),
                Thread::Pool(index) => format!("pool {}", index + 1),
                Thread::Connection(index) => format!("connection {}", index + 1),
            };
            self.begin("M", thread, "__metadata", Time::ZERO)?;
            write!(self.text, r#""thread_name","args":{{"name":{}}}}}"#, quoted(&name))?;
        }
        Ok(())
    }

    fn counter(&mut self, name: &str, time: Time, unit: &str, value: i64) -> io::Result<()> {
        self.begin("C", Thread::Loop(0), "counter", time)?;
        [name, r#","args":{""#, unit, r#"":"#].into_iter().for_each(|text| self.push(text));
        push_integer(&mut self.text, value);
        self.push("}}");
        Ok(())
    }

    fn instant(&mut self, thread: Thread, name: &str, category: &str, time: Time) -> io::Result<()> {
        self.begin("I", thread, category, time)?;
        write!(self.text, r#"{name},"s":"t"}}"#)
    }

    /// Opens an event, up to where its name goes.
    fn begin(&mut self, phase: &str, thread: Thread, category: &str, time: Time) -> io::Result<()> {
        if self.text.len() > 1 << 18 {
            self.file.write_all(&self.text)?;
            self.text.clear();
        }
        self.threads.insert(thread);
        [",\n{\"ph\":\"", phase, r#"","cat":""#, category, r#"","pid":1,"tid":"#]
            .into_iter()
            .for_each(|text| self.push(text));
        push_integer(&mut self.text, thread.id(self.history.names.threads.len() as u32));
        self.push(r#","ts":"#);
        push_micros(&mut self.text, time);
        self.push(r#","name":"#);
        Ok(())
    }

    /// Adds a slice's duration, and opens its arguments.
    fn duration(&mut self, duration: Time, task: TaskId, site: SiteId) {
        self.push(r#","dur":"#);
        push_micros(&mut self.text, duration);
        self.push(r#","args":{"task":"#);
        push_integer(&mut self.text, task);
        if let Some(line) = self.history.names.site(site).line {
            self.push(r#","line":"#);
            push_integer(&mut self.text, line);
        }
    }

    fn label(&mut self, site: SiteId) {
        self.text.extend_from_slice(self.labels[site.index()].as_bytes());
    }

    fn push(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
    }
}
