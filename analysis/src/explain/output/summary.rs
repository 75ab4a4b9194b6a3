//! `summary.json`, which is also what `run --json` prints.

use std::collections::BTreeMap;

use loopsim_core::{Finding, Outcome, TaskId};
use serde_json::{Value, json};

use super::Run;
use crate::explain::recording::Task;
use crate::explain::why::{self, Delay, Part};

/// What is added to a run's outcome: the main culprit of each finding that names a task.
#[derive(Clone)]
pub struct Summary {
    culprits: Vec<Option<(Part, String)>>,
}

impl Summary {
    /// For a run that nothing watched: it is repeated as far as the last task that a finding names.
    pub fn new(run: Run) -> Summary {
        let victims = run.outcome.findings.iter().filter_map(why::victim).collect();
        Summary::from_delays(run.outcome, &why::delays(run, victims))
    }

    pub(super) fn from_delays(outcome: &Outcome, delays: &BTreeMap<TaskId, (Task, Delay)>) -> Summary {
        let culprit = |finding: &Finding| delays.get(&why::victim(finding)?)?.1.culprit();
        Summary { culprits: outcome.findings.iter().map(culprit).collect() }
    }

    /// The JSON document.
    pub fn document(&self, run: Run) -> Value {
        let mut document = json!({ "scenario": run.scenario.name() });
        if let (Some(fields), Value::Object(outcome)) = (document.as_object_mut(), json!(run.outcome)) {
            fields.extend(outcome);
        }
        for (index, culprit) in self.culprits.iter().enumerate() {
            document["findings"][index]["culprit"] = json!(culprit.as_ref().map(|(part, _)| part));
        }
        document
    }

    /// In words, what most held up the task that finding number `index` names.
    pub fn culprit(&self, index: usize) -> Option<&str> {
        self.culprits.get(index)?.as_ref().map(|(_, words)| words.as_str())
    }
}
