//! What a task waited behind. Runs repeat exactly, so the answer comes from running the scenario again
//! and watching only the tasks in question.

mod account;
mod explainer;
mod part;
mod survey;

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

use loopsim_core::{Config, End, Failure, Finding, Outcome, TaskId, Time};
use serde::Serialize;

use crate::explain::causal::CausalGraph;
use crate::explain::recording::{Names, PieceKind, Run, Task, watch};
use crate::scenario::Scenario;
pub(crate) use account::{Reason, Share, Wait, wait_in};
pub(crate) use explainer::{Explained, Explainer};
pub use part::Part;
pub(crate) use part::mention;
use survey::Survey;

/// Of a longer critical path, only this many tasks at its beginning and at its end are explained.
const PATH_ENDS: (usize, usize) = (3, 9);
/// A run of up to this many tasks is in the causal graph as a whole.
const WHOLE_GRAPH: TaskId = 100;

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
            mention: mention(site),
            previous_frame: wait.previous_frame.map(|share| Part::new(&share, info.site, names)),
        }
    }

    /// What did most to make the task late, and a sentence that says so.
    pub(crate) fn culprit(&self) -> Option<(Part, String)> {
        let largest = self.parts.first().filter(|_| self.wait > Time::ZERO);
        // A slow frame that asks for the next one last makes it late, although it has hardly waited.
        let slow_frame = self.previous_frame.as_ref().filter(|frame| frame.time - self.wait > self.wait);
        if let Some(frame) = slow_frame {
            return Some((
                frame.clone(),
                format!("the frame before task {}, {frame}, which ran for {}", self.task, frame.time),
            ));
        }
        let (task, mention, wait) = (self.task, &self.mention, self.wait);
        let so_far = if self.ran { "" } else { " without running" };
        largest.map(|part| {
            (
                part.clone(),
                format!(
                    "{part}, for {} of the {wait} that task {task}, {mention}, waited{so_far}",
                    part.time
                ),
            )
        })
    }
}

fn in_ms<S: serde::Serializer>(time: &Time, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_f64(time.ms())
}

/// The answer of `why`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The task in question.
    #[serde(flatten)]
    pub delay: Delay,
    /// The tasks from the first cause to this one, each scheduled by the one before.
    pub critical_path: Vec<Delay>,
    /// How many tasks of a long path are left out, after its first three.
    pub path_omitted: usize,
    #[serde(skip)]
    graph: CausalGraph,
}

impl Explanation {
    /// The place in `critical_path` before which tasks are left out, if any are.
    pub fn path_gap(&self) -> Option<usize> {
        (self.path_omitted > 0).then_some(PATH_ENDS.0)
    }

    /// The causal graph in Graphviz's DOT language.
    pub fn dot(&self) -> String {
        self.graph.dot(self.delay.task)
    }
}

/// Explains the task that `query` names by id, label or source; among several, or without a query, the one
/// that waited longest. Also gives the run's outcome, as far as it had to go.
pub fn explain(
    scenario: &Scenario,
    config: &Config,
    query: Option<&str>,
) -> Result<(Explanation, Outcome), Failure> {
    let (survey, outcome) = watch(scenario, config, Survey::new(query));
    let Some(chosen) = survey.chosen else {
        return Err(outcome.error.unwrap_or_else(|| survey.nothing_found()));
    };
    let mut path: Vec<TaskId> = survey.lineage(chosen.info.id).collect();
    path.reverse();
    let (first, last) = PATH_ENDS;
    let path_omitted = path.len().saturating_sub(first + last);
    if path_omitted > 0 {
        path.drain(first..first + path_omitted);
    }
    let others = survey.ids().take_while(|_| survey.last_id() <= WHOLE_GRAPH);
    let (Explainer { explained, names, .. }, _) =
        watch(scenario, config, Explainer::new(others.chain(path.clone())));

    let mut graph = CausalGraph::new(&explained, &path, &names);
    if path_omitted > 0 {
        graph.bridge(path[first - 1], path[first], path_omitted);
    }
    let critical_path: Vec<Delay> =
        graph.critical_path(chosen.info.id).iter().map(|id| path_step(&explained[id], &names)).collect();
    let delay = critical_path
        .last()
        .filter(|_| !is_interrupted(config))
        .cloned()
        .ok_or_else(|| Failure::new("the run was interrupted"))?;
    Ok((Explanation { delay, critical_path, path_omitted, graph }, outcome))
}

fn path_step(Explained { task, wait, pieces }: &Explained, names: &Names) -> Delay {
    let delay = Delay::new(task, wait, names);
    let drains = pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Microtasks { .. }));
    let handler =
        drains.max_by_key(|drain| drain.end - drain.start).map(|drain| &names.site(drain.site).label);
    Delay { then: handler.filter(|label| **label != delay.label).cloned(), ..delay }
}

/// The task whose wait explains a finding. A timer's finding states its cause itself, and is not worth
/// the repeat of a long run.
pub(crate) fn victim(finding: &Finding) -> Option<TaskId> {
    const QUICKLY_REACHED: TaskId = 100_000;
    let states_its_cause = matches!(finding.kind, "clamped-timer" | "throttled-timer");
    finding.task.filter(|&task| !states_its_cause || task <= QUICKLY_REACHED)
}

/// The delays of `tasks`, from one repeat of the run that ends after the last of them. A run that ran away
/// or was interrupted is not repeated.
pub(crate) fn delays(
    Run { scenario, config, outcome }: Run,
    tasks: Vec<TaskId>,
) -> BTreeMap<TaskId, (Task, Delay)> {
    let is_endless_drain = outcome.end == End::Starved && outcome.microtasks >= config.limits.microtasks;
    if tasks.is_empty() || is_interrupted(config) || outcome.end == End::Limit || is_endless_drain {
        return BTreeMap::new();
    }
    let (Explainer { explained, names, .. }, _) = watch(scenario, config, Explainer::new(tasks));
    explained
        .into_iter()
        .map(|(id, one)| (id, (one.task, Delay::new(&one.task, &one.wait, &names))))
        .collect()
}

fn is_interrupted(config: &Config) -> bool {
    config.interrupt.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
}
