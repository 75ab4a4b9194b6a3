//! What a run gives back.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::{Summary, TaskId, Time, Value};

/// The result of one run.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The host's name.
    pub host: String,
    /// The seed.
    pub seed: u64,
    /// Parameters that were given or read, and host settings that were changed.
    pub params: BTreeMap<String, Value>,
    /// Why the run ended.
    pub end: End,
    /// The simulated process's exit code.
    pub exit: i32,
    /// The clock at the end.
    #[serde(rename = "time_ms", serialize_with = "in_ms")]
    pub time: Time,
    /// How many tasks started, the script's own included.
    pub tasks: u64,
    /// How many microtasks and ticks ran.
    pub microtasks: u64,
    /// What the script printed to standard output.
    pub lines: Vec<String>,
    /// What the script printed to Node's standard error.
    pub error_lines: Vec<String>,
    /// Statistics by metric name.
    pub metrics: BTreeMap<String, Summary>,
    /// What deserves attention, in order of the delay that it caused.
    pub findings: Vec<Finding>,
    /// Why the run ended as [`End::Error`] or [`End::Limit`].
    pub error: Option<Failure>,
    /// The first failure of each `check`.
    pub failed_checks: Vec<Failure>,
}

impl Outcome {
    /// Whether the script threw fatally, hit a limit or failed a check.
    pub fn failed(&self) -> bool {
        self.error.is_some() || !self.failed_checks.is_empty()
    }
}

fn in_ms<S: serde::Serializer>(time: &Time, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_f64(time.ms())
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum End {
    /// Nothing was left to do, or the process exited.
    Finished,
    /// The script called `stop()`, or the user interrupted.
    Stopped,
    /// The clock reached the horizon.
    Horizon,
    /// One drain of microtasks or ticks did not end.
    Starved,
    /// The script passed one of its [`Limits`](crate::Limits).
    Limit,
    /// The script threw fatally or misused an API.
    Error,
}

impl End {
    /// The word used in JSON and tables.
    pub fn name(self) -> &'static str {
        match self {
            End::Finished => "finished",
            End::Stopped => "stopped",
            End::Horizon => "horizon",
            End::Starved => "starved",
            End::Limit => "limit",
            End::Error => "error",
        }
    }
}

impl Finding {
    /// How the message starts for an error that a page's main script did not catch.
    #[doc(hidden)]
    pub const STOPPED_THE_SCRIPT: &str = "uncaught, so the rest of the main script never ran";
}

/// Something in a run that deserves attention.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Such as `microtask-starvation` or `long-task`.
    pub kind: &'static str,
    /// What happened, in plain words.
    pub message: String,
    /// The file of `line`.
    pub file: Option<String>,
    /// The script line that did it.
    pub line: Option<u32>,
    /// The task that suffered most.
    pub task: Option<TaskId>,
    /// The sum of the waits that it caused; zero for a finding that is not about time.
    #[serde(rename = "delay_ms", serialize_with = "in_ms")]
    pub delay: Time,
}

impl Finding {
    /// One that takes several runs to make.
    #[doc(hidden)]
    pub fn new(kind: &'static str, message: String, file: Option<String>, line: Option<u32>) -> Finding {
        Finding { kind, message, file, line, task: None, delay: Time::ZERO }
    }
}

/// An error and its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The cause.
    pub message: String,
    /// The file, where known.
    pub file: Option<String>,
    /// The line, from 1, where known.
    pub line: Option<u32>,
    /// Whether the input is at fault (exit status 2) and not something that happened in the run (1).
    #[serde(skip)]
    pub bad_input: bool,
    /// Whether it came from the real machine, so that the same run may end otherwise another time.
    #[serde(skip)]
    pub unrepeatable: bool,
}

impl Failure {
    /// Something went wrong in the run.
    pub fn new(message: impl Into<String>) -> Failure {
        Failure { message: message.into(), file: None, line: None, bad_input: false, unrepeatable: false }
    }

    /// The real machine ended the run, as by refusing memory.
    pub fn from_machine(message: impl Into<String>) -> Failure {
        Failure { unrepeatable: true, ..Failure::new(message) }
    }

    /// The input cannot be simulated as it is.
    pub fn input(message: impl Into<String>) -> Failure {
        Failure { bad_input: true, ..Failure::new(message) }
    }

    /// The same failure, at a place.
    pub fn at(self, file: &str, line: Option<u32>) -> Failure {
        Failure { file: Some(file.to_owned()), line, ..self }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(out, "{file}:{line}: {}", self.message),
            (Some(file), None) => write!(out, "{file}: {}", self.message),
            (None, _) => out.write_str(&self.message),
        }
    }
}

impl std::error::Error for Failure {}
