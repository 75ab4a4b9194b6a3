//! The engine's events, reduced to things that took time.

use loopsim_core::{Event, Lane, Site, SiteId, Sites, Stage, TaskId, TaskInfo, ThreadId, Time};

/// Something that has ended. The pieces of a task come before the task itself.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Entry {
    Task(Task),
    Piece(Piece),
}

/// A task that ran, or that was due when the run ended. The latter starts and ends with the run's end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Task {
    pub(crate) info: TaskInfo,
    pub(crate) start: Time,
    pub(crate) end: Time,
    pub(crate) ran: bool,
}

impl Task {
    pub(crate) fn wait(&self) -> Time {
        self.start - self.info.due
    }

    pub(crate) fn duration(&self) -> Time {
        self.end - self.start
    }
}

/// A stretch of time within a task, or on another thread for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    pub(crate) kind: PieceKind,
    pub(crate) task: TaskId,
    pub(crate) site: SiteId,
    pub(crate) start: Time,
    pub(crate) end: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PieceKind {
    Microtasks { thread: ThreadId, count: u64 },
    Stage(Stage),
    Pool(u32),
    Connection(u32),
}

impl Piece {
    /// The loop that it kept busy, if any.
    pub(crate) fn thread(&self) -> Option<ThreadId> {
        match self.kind {
            PieceKind::Microtasks { thread, .. } => Some(thread),
            PieceKind::Stage(_) => Some(0),
            PieceKind::Pool(_) | PieceKind::Connection(_) => None,
        }
    }
}

impl Entry {
    #[inline]
    pub(crate) fn of(now: Time, event: &Event) -> Option<Entry> {
        let piece = |kind, task, site, start| Some(Entry::Piece(Piece { kind, task, site, start, end: now }));
        match *event {
            Event::Ended { task, started } => {
                Some(Entry::Task(Task { info: *task, start: started, end: now, ran: true }))
            }
            Event::Abandoned(task) if task.due <= now => {
                Some(Entry::Task(Task { info: *task, start: now, end: now, ran: false }))
            }
            Event::Drained { thread, task, started, count, site } => {
                piece(PieceKind::Microtasks { thread, count }, task, site, started)
            }
            Event::Span { lane, started, site, task } => match lane {
                Lane::Pool(index) => piece(PieceKind::Pool(index), task, site, started),
                Lane::Connection(index) => piece(PieceKind::Connection(index), task, site, started),
                Lane::Stage(stage) => piece(PieceKind::Stage(stage), task, site, started),
                _ => None,
            },
            _ => None,
        }
    }

    /// The task that it is, or that it belongs to.
    pub(crate) fn task(&self) -> TaskId {
        match self {
            Entry::Task(task) => task.info.id,
            Entry::Piece(piece) => piece.task,
        }
    }

    pub(crate) fn as_task(&self) -> Option<&Task> {
        match self {
            Entry::Task(task) => Some(task),
            Entry::Piece(_) => None,
        }
    }
}

/// Names and printed lines are copied into many bars and steps, so what is kept of each is bounded.
pub(crate) const MAX_CHARS: usize = 200;

/// The names behind a run's ids, kept for after the run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    pub(crate) sites: Vec<Site>,
    pub(crate) threads: Vec<String>,
}

impl Names {
    #[inline]
    pub(crate) fn learn(&mut self, event: &Event, sites: &Sites) {
        if self.sites.len() < sites.iter().len() {
            self.sites.extend(sites.iter().skip(self.sites.len()).cloned().map(shortened));
        }
        if let Event::ThreadStarted { thread, name } = *event {
            let index = thread as usize;
            self.threads.resize(self.threads.len().max(index + 1), String::new());
            self.threads[index] = name.chars().take(MAX_CHARS).collect();
        }
    }

    pub(crate) fn site(&self, id: SiteId) -> &Site {
        &self.sites[id.index()]
    }

    /// A callback as a sentence names it. A line has its file, unless that is the scenario's own.
    pub(crate) fn mention(&self, site: &Site) -> String {
        let (label, script) =
            (&site.label, self.sites.iter().find(|site| !site.named && site.label == "script"));
        let file = if script.is_some_and(|script| script.file != site.file) {
            format!(" of {}", site.file)
        } else {
            String::new()
        };
        let own_line = label.strip_prefix("line ").and_then(|line| line.parse().ok()).filter(|_| !site.named);
        match (own_line, site.line) {
            (Some(own), Some(line)) if line != own => {
                format!("the callback at {label} (from line {line}{file})")
            }
            (Some::<u32>(_), Some(_)) => format!("the callback at {label}{file}"),
            (Some(_), None) => format!("the callback at {label}"),
            (None, Some(line)) => format!("`{label}` (line {line}{file})"),
            (None, None) => format!("`{label}`"),
        }
    }

    pub(crate) fn thread(&self, id: ThreadId) -> &str {
        self.threads.get(id as usize).map_or("worker", String::as_str)
    }
}

fn shortened(mut site: Site) -> Site {
    site.label = site.label.chars().take(MAX_CHARS).collect();
    site
}
