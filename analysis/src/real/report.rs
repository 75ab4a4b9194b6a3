//! What a real run gives back.

use std::collections::BTreeMap;

use loopsim_core::Outcome;
use serde::Serialize;
use serde_json::Value;

/// What a run printed, and its exit code.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Output {
    pub lines: Vec<String>,
    pub exit: i32,
}

impl Output {
    pub fn of(outcome: &Outcome) -> Output {
        Output { lines: outcome.lines.clone(), exit: outcome.exit }
    }
}

/// How a real run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    /// The process exited, the page fell quiet, or the script called `sim.stop`.
    #[default]
    Finished,
    /// It was still going at the horizon.
    Horizon,
    /// Its loop was blocked at the horizon, so it was killed and its samples are lost.
    Killed,
}

#[derive(Clone, Debug, Default)]
pub struct RealRun {
    pub output: Output,
    pub ending: Ending,
    pub samples: BTreeMap<String, Vec<f64>>,
    pub failed_checks: Vec<String>,
    /// The start of what Node wrote to standard error.
    pub complaint: String,
    /// The script used something that exists only in the model.
    pub(super) refusal: Option<String>,
}

impl RealRun {
    /// As when Node is given TypeScript or JSX that it does not know.
    pub(super) fn could_not_parse(&self) -> bool {
        let has_cause =
            ["SyntaxError", "ERR_UNKNOWN_FILE_EXTENSION"].iter().any(|cause| self.complaint.contains(cause));
        has_cause && self.output.exit != 0 && self.output.lines.is_empty()
    }

    /// Takes one entry of the prelude's report: its kind, a text and, for a sample, a number.
    pub(super) fn take(&mut self, entry: &Value) {
        let text = entry[1].as_str().unwrap_or_default();
        match entry[0].as_str().unwrap_or_default() {
            "sample" => self.samples.entry(text.to_owned()).or_default().extend(entry[2].as_f64()),
            "print" => self.output.lines.extend(text.split('\n').map(str::to_owned)),
            "check" if !self.failed_checks.iter().any(|known| known == text) => {
                self.failed_checks.push(text.to_owned());
            }
            "refused" => drop(self.refusal.get_or_insert_with(|| text.to_owned())),
            "end" if text == "horizon" => self.ending = Ending::Horizon,
            _ => {}
        }
    }
}
