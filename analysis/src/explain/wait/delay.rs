//! A task's wait, in names and words.

use loopsim_core::{TaskId, Time};
use serde::Serialize;

use super::account::Wait;
use super::part::{Part, in_ms};
use crate::explain::entry::{Names, Task};

/// A task, and the reasons for its wait.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Delay {
    /// Its id.
    pub task: TaskId,
    /// Its callback's name.
    pub label: String,
    /// The file of `line`.
    pub file: Option<String>,
    /// The line that scheduled it.
    pub line: Option<u32>,
    /// Its queue.
    pub source: &'static str,
    /// Its priority when it started.
    pub priority: &'static str,
    /// The name of its loop.
    pub thread: String,
    /// When it was asked for.
    #[serde(rename = "scheduled_ms", serialize_with = "in_ms")]
    pub scheduled: Time,
    /// When it would have started with nothing in its way.
    #[serde(rename = "due_ms", serialize_with = "in_ms")]
    pub due: Time,
    /// From `due` to its start, or to the end of the run if it never started.
    #[serde(rename = "wait_ms", serialize_with = "in_ms")]
    pub wait: Time,
    /// How long it ran, with its microtasks.
    #[serde(rename = "duration_ms", serialize_with = "in_ms")]
    pub duration: Time,
    /// Whether it started before the run ended.
    pub ran: bool,
    /// On a critical path: the handler that took most of its microtasks' time, if that is another callback.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub then: Option<String>,
    /// Largest first; they add up to `wait`.
    pub parts: Vec<Part>,
    /// The callback as a sentence names it.
    #[serde(skip)]
    pub mention: String,
    #[serde(skip)]
    previous_frame: Option<Part>,
}

impl Delay {
    pub(crate) fn new(task: &Task, wait: &Wait, names: &Names) -> Delay {
        let (info, site) = (task.info, names.site(task.info.site));
        Delay {
            task: info.id,
            label: site.label.clone(),
            file: site.line.map(|_| site.file.clone()),
            line: site.line,
            source: info.source.name(),
            priority: info.priority.name(),
            thread: names.thread(info.thread).to_owned(),
            scheduled: info.scheduled,
            due: info.due,
            wait: task.wait(),
            duration: task.duration(),
            ran: task.ran,
            then: None,
            parts: wait.shares.iter().map(|share| Part::new(share, info.site, names)).collect(),
            mention: names.mention(site),
            previous_frame: wait.previous_frame.map(|share| Part::new(&share, info.site, names)),
        }
    }

    /// The largest of the parts that `matters` picks, and a sentence that says so.
    pub(crate) fn culprit(&self, matters: impl Fn(&Part) -> bool) -> Option<(Part, String)> {
        let Delay { task, mention, wait, due, .. } = self;
        // A slow frame that asks for the next one last makes it late, although it has hardly waited.
        if let Some(frame) = self.previous_frame.as_ref().filter(|frame| frame.time - *wait > *wait) {
            let words = format!("the frame before task {task}, {frame}, which ran for {}", frame.time);
            return Some((frame.clone(), words));
        }
        let part = self.parts.iter().find(|part| part.time > Time::ZERO && matters(part))?;
        let until = if self.ran { "it started" } else { "the run ended" };
        let words = format!(
            "{part}, which held up task {task}, {mention}, for {}. In all, that task waited {wait}, from when it \
             was due at {due} until {until}",
            part.time
        );
        Some((part.clone(), words))
    }
}
