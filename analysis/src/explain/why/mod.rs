//! What a task waited behind. Runs repeat exactly, so the answer comes from running the scenario again
//! and watching only the tasks in question.

mod causal;
mod survey;

use loopsim_core::{Config, Failure, Outcome, TaskId};
use serde::Serialize;

use crate::explain::entry::{Names, PieceKind};
use crate::explain::wait::{Delay, Explained, Explainer};
use crate::explain::watch::{is_interrupted, watch};
use crate::scenario::Scenario;
use causal::CausalGraph;
use survey::Survey;

/// Of a longer critical path, only this many tasks at its beginning and at its end are explained.
const PATH_ENDS: (usize, usize) = (3, 9);
/// A run of up to this many tasks is in the causal graph as a whole.
const WHOLE_GRAPH: TaskId = 100;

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
    let (survey, outcome) = watch(scenario, config, Survey::new(query, config.warmup));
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

fn path_step(Explained { task, wait, pieces, .. }: &Explained, names: &Names) -> Delay {
    let mut delay = Delay::new(task, wait, names);
    let drains = pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Microtasks { .. }));
    let handler =
        drains.max_by_key(|drain| drain.end - drain.start).map(|drain| &names.site(drain.site).label);
    delay.then = handler.filter(|label| **label != delay.label).cloned();
    delay
}
