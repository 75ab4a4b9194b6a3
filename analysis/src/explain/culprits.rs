//! The main culprit of each finding: what held up the task that the finding names.

use std::collections::BTreeMap;

use loopsim_core::{Finding, Outcome, TaskId};
use serde_json::{Value, json};

use super::entry::{Entry, Task};
use super::forecast::Forecast;
use super::wait::{Delay, Explained, Explainer, Part};
use super::watch::{Run, is_interrupted, watch};

pub(crate) type Delays = BTreeMap<TaskId, Delayed>;

pub(crate) struct Delayed {
    pub(crate) task: Task,
    pub(crate) delay: Delay,
    /// The task and the main ones in its way, with their pieces.
    pub(crate) involved: Vec<Entry>,
}

/// One for each finding of a run.
#[derive(Clone)]
pub struct Culprits(Vec<Option<(Part, String)>>);

impl Culprits {
    /// For a run that nothing watched. Simulates it again, as far as the last task that a finding names.
    pub fn by_repeating(run: Run) -> Culprits {
        let victims = run.outcome.findings.iter().filter_map(victim).collect();
        Culprits::among(run.outcome, &delays_by_repeating(run, victims))
    }

    pub(crate) fn among(outcome: &Outcome, delays: &Delays) -> Culprits {
        let culprit = |finding: &Finding| {
            delays.get(&victim(finding)?)?.delay.culprit(|part| belongs_to(finding.kind, part.kind))
        };
        Culprits(outcome.findings.iter().map(culprit).collect())
    }

    /// The document of `run --json` and `summary.json`: the outcome, with these culprits, and a recording's forecast.
    pub fn document(&self, run: Run, forecast: Option<&Forecast>) -> Value {
        let mut document = json!({ "scenario": run.scenario.name() });
        if let (Some(fields), Value::Object(outcome)) = (document.as_object_mut(), json!(run.outcome)) {
            fields.extend(outcome);
            fields.extend(json!(forecast).as_object().cloned().unwrap_or_default());
        }
        document["interrupted"] = json!(run.was_interrupted());
        for (index, culprit) in self.0.iter().enumerate() {
            document["findings"][index]["culprit"] = json!(culprit.as_ref().map(|(part, _)| part));
        }
        document
    }

    /// The task that did most of what the culprit of finding number `index` did.
    pub(crate) fn task(&self, index: usize) -> Option<TaskId> {
        self.0.get(index)?.as_ref()?.0.longest
    }

    /// The culprit of finding number `index`, in words.
    pub fn words(&self, index: usize) -> Option<&str> {
        self.0.get(index)?.as_ref().map(|(_, words)| words.as_str())
    }
}

/// Whether a kind of part can be the culprit of a kind of finding. A victim may have waited longer for
/// something else, as a timer of a hidden page does for throttling.
fn belongs_to(finding: &str, part: &str) -> bool {
    match finding {
        "long-task" | "microtask-starvation" | "priority-starvation" => {
            matches!(part, "task" | "microtasks" | "priority" | "rendering")
        }
        "dropped-frames" => part != "throttle",
        "clamped-timer" => part == "clamp",
        "throttled-timer" => part == "throttle",
        "pool-saturation" => part == "pool",
        "connection-queue" => part == "connection",
        _ => true,
    }
}

/// The task whose wait explains a finding. A timer's finding states its cause itself, and is not worth
/// the repeat of a long run.
pub(crate) fn victim(finding: &Finding) -> Option<TaskId> {
    const QUICKLY_REACHED: TaskId = 100_000;
    let states_its_cause = matches!(finding.kind, "clamped-timer" | "throttled-timer");
    finding.task.filter(|&task| !states_its_cause || task <= QUICKLY_REACHED)
}

/// The delays of `tasks`, from one repeat of the run that ends after the last of them.
pub(crate) fn delays_by_repeating(run: Run, tasks: Vec<TaskId>) -> Delays {
    if tasks.is_empty() || !run.can_be_repeated() {
        return Delays::new();
    }
    let (Explainer { explained, names, .. }, _) = watch(run.scenario, run.config, Explainer::new(tasks));
    let delayed = |(id, Explained { task, wait, involved, .. })| {
        (id, Delayed { task, delay: Delay::new(&task, &wait, &names), involved })
    };
    // A repeat that was cut short has seen only a part of each wait.
    explained.into_iter().filter(|_| !is_interrupted(run.config)).map(delayed).collect()
}
