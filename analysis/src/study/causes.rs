//! The runs that need attention, grouped by what went wrong.

use indexmap::IndexMap;
use serde::Serialize;

use crate::study::budget::Budget;
use crate::study::record::Record;
use crate::text::counted;

const CAUSES_KEPT: usize = 100;
const EXAMPLES_KEPT: usize = 100;

/// A run that had an error, starved or broke a budget.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Its row in `runs.csv`, from 1 below the header. A comparison has no such file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<u64>,
    /// Its point, as `name=value, ...`.
    pub point: String,
    /// Its replication, from 1.
    pub rep: u32,
    /// What went wrong.
    pub cause: String,
    /// The command that repeats it.
    pub replay: String,
}

/// The runs in which the same thing went wrong.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Cause {
    /// What went wrong in the first of them. The others may differ in their numbers.
    pub cause: String,
    /// How many they are.
    pub runs: u64,
    /// At how many points.
    pub points: u64,
    /// The first of them.
    pub examples: Vec<Problem>,
    #[serde(skip)]
    last_point: Option<usize>,
}

/// The gravest thing that went wrong in a run.
#[derive(Clone)]
pub(crate) struct Trouble {
    pub text: String,
    /// Equal for runs with the same cause.
    kind: String,
}

impl Trouble {
    pub fn of(record: &Record, budgets: &[Budget]) -> Option<Trouble> {
        let breach = || {
            let (budget, text) =
                budgets.iter().find_map(|budget| Some((budget, budget.breach_by(record)?)))?;
            Some(Trouble { text, kind: format!("{budget} {}", record.starved()) })
        };
        let starved = record.starved().then_some("the run starved, so its waits are lower bounds");
        Trouble::error(&record.error)
            .or_else(breach)
            .or_else(|| Trouble::error(starved.unwrap_or(&record.uncaught)))
    }

    /// Errors at one place are alike if they differ only in their numbers.
    fn error(text: &str) -> Option<Trouble> {
        let (place, message) = text.split_once(": ").unwrap_or(("", text));
        let words = message.chars().filter(|letter| !letter.is_ascii_digit() && !".-".contains(*letter));
        (!text.is_empty())
            .then(|| Trouble { text: text.to_owned(), kind: place.chars().chain(words).collect() })
    }
}

/// Gathers troubles, which must come point by point, in bounded memory.
#[derive(Default)]
pub(crate) struct Causes(IndexMap<String, Cause>);

impl Causes {
    pub fn add(&mut self, trouble: &Trouble, point: usize, problem: impl FnOnce() -> Problem) {
        let has_room = self.0.len() < CAUSES_KEPT || self.0.contains_key(&trouble.kind);
        let (kind, text) = if has_room { (&*trouble.kind, &*trouble.text) } else { ("", "other causes") };
        let new = || Cause { cause: text.to_owned(), runs: 0, points: 0, examples: vec![], last_point: None };
        let cause = self.0.entry(kind.to_owned()).or_insert_with(new);
        cause.runs += 1;
        cause.points += u64::from(cause.last_point.replace(point) != Some(point));
        if cause.examples.len() < EXAMPLES_KEPT {
            cause.examples.push(problem());
        }
    }

    pub fn finish(self) -> Vec<Cause> {
        self.0.into_values().collect()
    }
}

impl Cause {
    /// The cause and how often it came, in words.
    pub fn headline(&self) -> String {
        let points = if self.points > 1 { format!(" at {} points", self.points) } else { String::new() };
        let varies = self.examples.iter().any(|example| example.cause != self.cause);
        format!(
            "{}{points}{}: {}",
            counted(self.runs, "run"),
            if varies { ", the first" } else { "" },
            self.cause
        )
    }
}

impl Problem {
    /// Which run it is, in words.
    pub fn place(&self) -> String {
        let run = self.row.map_or(format!("replication {}", self.rep), |row| format!("row {row}"));
        if self.point.is_empty() { run } else { format!("{run} ({})", self.point) }
    }
}
