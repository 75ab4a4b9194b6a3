//! The replications of one side.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use loopsim_core::{Config, Failure, Finding, Outcome};
use serde::Serialize;

use super::sides::Side;
use crate::scenario::settings::{HOST, seed_of_rep};
use crate::study::batch::Batch;
use crate::study::budget::Budget;
use crate::study::causes::{Cause, Causes, Problem, Trouble};
use crate::study::record::Record;

/// How the runs of one side went.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Runs {
    /// The side's label.
    pub label: String,
    /// Its scenario, as it was named.
    pub scenario: String,
    /// Its host.
    pub host: String,
    /// Its horizon.
    pub until_ms: f64,
    /// The command that repeats its first replication.
    pub replay: String,
    /// What that printed.
    pub lines: Vec<String>,
    /// What was found in it.
    pub findings: Vec<Finding>,
    /// How many runs ended in each way.
    pub ends: BTreeMap<String, u32>,
    /// The first error or failed check, and the first breach of each budget.
    pub problems: Vec<String>,
    /// The runs that had an error, starved or broke a budget, grouped.
    pub causes: Vec<Cause>,
    #[serde(skip)]
    pub(super) records: Vec<Record>,
    /// A hash of what each replication printed.
    #[serde(skip)]
    pub(super) outputs: Vec<u64>,
    /// The same for standard error.
    #[serde(skip)]
    pub(super) error_outputs: Vec<u64>,
}

impl Runs {
    /// `None` if the batch was interrupted.
    pub(super) fn of(
        side: &Side,
        reps: u32,
        budgets: &[Budget],
        batch: &Batch,
    ) -> Result<Option<Runs>, Failure> {
        let digest = |outcome: Outcome| {
            let hash = |lines| BuildHasherDefault::<DefaultHasher>::default().hash_one(lines);
            let output = (hash(&outcome.lines), hash(&outcome.error_lines));
            let record = Record::new(&outcome, side.scenario);
            let failure = outcome.error.or(outcome.failed_checks.into_iter().next());
            let first = (outcome.seed == side.config.seed).then_some((outcome.lines, outcome.findings));
            (record, output, failure, first)
        };
        let Some(runs) = batch.replicate(side.scenario, &printing(side, 1), reps, digest)? else {
            return Ok(None);
        };
        let (records, (outputs, error_outputs), failures, firsts): (Vec<_>, _, Vec<_>, Vec<_>) =
            runs.into_iter().collect();
        if let Some(error) = failures.iter().flatten().find(|error| error.bad_input) {
            return Err(error.clone());
        }
        let (lines, findings) = firsts.into_iter().flatten().next().unwrap_or_default();
        let (mut ends, mut causes) = (BTreeMap::new(), Causes::default());
        for (record, rep) in records.iter().zip(1..) {
            *ends.entry(record.end.clone()).or_default() += 1;
            if let Some(trouble) = Trouble::of(record, budgets) {
                let (point, cause) = (side.label.clone(), trouble.text.clone());
                causes.add(&trouble, 0, || Problem {
                    row: None,
                    point,
                    rep,
                    cause,
                    replay: side.replay(rep),
                });
            }
        }
        let breaches =
            budgets.iter().filter_map(|budget| records.iter().find_map(|run| budget.breach_by(run)));
        Ok(Some(Runs {
            label: side.label.clone(),
            scenario: side.scenario.argument().to_owned(),
            host: side.settings.get(HOST).unwrap_or_default().to_owned(),
            until_ms: side.config.until.ms(),
            replay: side.replay(1),
            problems: failures.iter().flatten().take(1).map(Failure::to_string).chain(breaches).collect(),
            causes: causes.finish(),
            lines,
            findings,
            ends,
            records,
            outputs,
            error_outputs,
        }))
    }

    /// What replication `rep` printed. Only the first one's lines are kept, so any other is run again.
    pub(super) fn lines_of(&self, side: &Side, rep: u32, batch: &Batch) -> Result<Vec<String>, Failure> {
        if rep == 1 {
            return Ok(self.lines.clone());
        }
        let again = batch.replicate(side.scenario, &printing(side, rep), 1, |outcome| outcome.lines)?;
        Ok(again.into_iter().flatten().next().unwrap_or_default())
    }
}

fn printing(side: &Side, rep: u32) -> Config {
    let mut config = side.config.clone();
    (config.detail, config.seed) = (true, seed_of_rep(config.seed, rep));
    config
}
