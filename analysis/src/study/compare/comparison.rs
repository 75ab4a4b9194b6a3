//! Running the sides, and setting each against the first.

use std::collections::BTreeSet;

use loopsim_core::{Failure, Summary, unknown};
use serde::Serialize;

use super::change::Change;
use super::order::{Difference, OtherOutput};
use super::runs::Runs;
use super::sides::Side;
use crate::study::batch::Batch;
use crate::study::budget::Budget;
use crate::study::headline;
use crate::study::measure::{Measure, Measured};
use crate::text::counted;

/// How the other sides differ from the first.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The runs of each side.
    pub reps: u32,
    /// The sides.
    pub sides: Vec<Runs>,
    /// Where outputs first part, in the first replication in which they do.
    pub first_difference: Option<Difference>,
    /// Each side whose output ever differs from the first side's.
    pub other_outputs: Vec<OtherOutput>,
    /// Every statistic of every metric, for each side after the first.
    pub changes: Vec<Change>,
    /// What the user should know before trusting the figures.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(super) chosen: Vec<Measure>,
}

/// Runs all sides with the same seeds; `None` if the batch was interrupted.
///
/// `metrics` are those to show, if not the usual ones.
pub fn compare(
    sides: &[Side],
    reps: u32,
    metrics: &[Measure],
    budgets: &[Budget],
    batch: &Batch,
) -> Result<Option<Comparison>, Failure> {
    let runs: Result<Option<Vec<Runs>>, _> =
        sides.iter().map(|side| Runs::of(side, reps, budgets, batch)).collect();
    let Some(runs) = runs? else { return Ok(None) };
    let records = || runs.iter().flat_map(|side| &side.records);
    let names: BTreeSet<&str> = records().flat_map(Measured::metrics).collect();
    // Where every run failed, the errors say more.
    if let Some(absent) =
        metrics.iter().find(|measure| !names.is_empty() && !names.contains(&*measure.metric))
    {
        return Err(Failure::input(unknown("metric", &absent.metric, names)));
    }
    let mut changes = Vec::new();
    for (name, stat) in names.iter().flat_map(|name| (0..Summary::STATS.len()).map(move |stat| (*name, stat)))
    {
        let measure = Measure { metric: name.to_owned(), stat };
        let change = |side: usize| Change::new(measure.clone(), side, &runs[0].records, &runs[side].records);
        changes.extend((1..runs.len()).map(change));
    }
    let mut other_outputs = Vec::new();
    for side in 1..runs.len() {
        let pairs = runs[0].outputs.iter().zip(&runs[side].outputs).zip(1..);
        let differing: Vec<u32> = pairs.filter(|((a, b), _)| a != b).map(|(_, rep)| rep).collect();
        let Some(&first_rep) = differing.first() else { continue };
        let [a, b] = [0, side].map(|side| runs[side].lines_of(&sides[side], first_rep, batch));
        other_outputs.push(OtherOutput {
            side,
            reps: differing.len() as u32,
            first_rep,
            difference: Difference::between(&a?, &b?),
            replays: [0, side].map(|side| sides[side].replay(first_rep)),
        });
    }
    let mut notes: BTreeSet<String> =
        records().flat_map(|record| budgets.iter().filter_map(|budget| budget.warning(record))).collect();
    let shown = if metrics.is_empty() { &headline::usual(&Vec::from_iter(names)) } else { metrics };
    for side in &runs {
        let measures = shown.iter().chain(budgets.iter().map(|budget| &budget.measure));
        let flattered = measures.filter(|own| side.records.iter().any(|run| own.misses_waiting_work(run)));
        notes.extend(flattered.map(|measure| measure.waiting_work_warning(&side.label)));
        let differing = runs[0].error_outputs.iter().zip(&side.error_outputs).filter(|(a, b)| a != b).count();
        notes.extend((differing > 0).then(|| {
            format!(
                "{} and {} print different text to standard error in {differing} of {}",
                runs[0].label,
                side.label,
                counted(reps.into(), "replication")
            )
        }));
    }
    let comparison = Comparison {
        reps,
        first_difference: other_outputs.iter().find_map(|output| output.difference.clone()),
        notes: unlike(sides).into_iter().chain(notes).collect(),
        sides: runs,
        other_outputs,
        changes,
        chosen: metrics.to_vec(),
    };
    Ok((!batch.is_interrupted()).then_some(comparison))
}

/// Scenarios bring their own hosts and horizons, which may explain more than their code does.
fn unlike(sides: &[Side]) -> Option<String> {
    let (first, others) = sides.split_first()?;
    let others = || others.iter().filter(|side| side.scenario.argument() != first.scenario.argument());
    let host = others().any(|side| side.config.profile.name() != first.config.profile.name());
    let until = others().any(|side| side.config.until != first.config.until);
    let (what, flags) = match (host, until) {
        (true, true) => ("hosts and horizons", "--host and --until"),
        (true, false) => ("hosts", "--host"),
        (false, true) => ("horizons", "--until"),
        (false, false) => return None,
    };
    Some(format!("the scenarios ran with different {what}; give {flags} to make them alike"))
}

impl Comparison {
    /// Whether a run failed or broke a budget.
    pub fn failed(&self) -> bool {
        self.sides.iter().any(|side| !side.problems.is_empty())
    }

    /// The changes of `measure`, one for each side after the first.
    pub(super) fn changes_of(&self, measure: &Measure) -> &[Change] {
        let from = self.changes.partition_point(|change| change.metric < *measure);
        &self.changes[from..self.changes.partition_point(|change| change.metric <= *measure)]
    }

    pub(super) fn metrics(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.changes.iter().map(|change| change.metric.metric.as_str()).collect();
        names.dedup();
        names
    }
}
