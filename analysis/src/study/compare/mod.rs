//! Two scenarios, hosts or parameter values, side by side.

mod files;
mod samples;
mod sides;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use loopsim_core::{Failure, Finding, Outcome, Summary};
use serde::Serialize;

use crate::study::batch::Batch;
use crate::study::budget::{Budget, Measure, Measured};
use crate::study::statistics::{Estimate, rounded};
use crate::study::sweep::headline;
use crate::text::{counted, one_line};
use samples::Samples;
pub use sides::{Contrast, Side};

/// How many lines of output are shown before the first difference, and from it on.
const CONTEXT: (usize, usize) = (2, 6);

/// How the second side differs from the first.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The runs of each side.
    pub reps: u32,
    /// The sides.
    pub sides: [Runs; 2],
    /// Where the outputs of the first replication part, if they do.
    pub first_difference: Option<Difference>,
    /// Every statistic of every metric.
    pub changes: Vec<Change>,
    #[serde(skip)]
    chosen: Vec<Measure>,
}

/// How the runs of one side went.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Runs {
    /// The side's label.
    pub label: String,
    /// The command that repeats its first replication.
    pub replay: String,
    /// What that printed.
    pub lines: Vec<String>,
    /// What was found in it.
    pub findings: Vec<Finding>,
    /// How many runs ended in each way.
    pub ends: BTreeMap<&'static str, u32>,
    /// The first error or failed check, and the first breach of each budget.
    pub problems: Vec<String>,
    #[serde(skip)]
    samples: Samples,
    #[serde(skip)]
    outcomes: Vec<Outcome>,
}

/// The first line at which two outputs differ.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// Its number, from 1.
    pub line: usize,
    /// The first side's line, unless its output has ended.
    pub a: Option<String>,
    /// The second side's.
    pub b: Option<String>,
}

/// One statistic on both sides.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// Which.
    pub metric: Measure,
    /// On the first side.
    pub a: Option<Estimate>,
    /// On the second.
    pub b: Option<Estimate>,
    /// The second minus the first, over pairs of runs with one seed.
    pub change: Option<Estimate>,
}

/// Runs both sides with the same seeds; `None` if the batch was interrupted.
///
/// `metrics` are those to show, if not the usual ones.
pub fn compare(
    sides: &[Side; 2],
    reps: u32,
    metrics: &[Measure],
    budgets: &[Budget],
    batch: &Batch,
) -> Result<Option<Comparison>, Failure> {
    let Some(a) = Runs::of(&sides[0], reps, budgets, batch)? else { return Ok(None) };
    let Some(b) = Runs::of(&sides[1], reps, budgets, batch)? else { return Ok(None) };
    let names: BTreeSet<&str> =
        [&a, &b].into_iter().flat_map(|side| &side.outcomes).flat_map(Measured::metrics).collect();
    if let Some(absent) = metrics.iter().find(|measure| !names.contains(measure.metric.as_str())) {
        return Err(Failure::input(loopsim_core::unknown("metric", &absent.metric, names)));
    }
    let measures = names
        .iter()
        .flat_map(|name| (0..Summary::STATS.len()).map(|stat| Measure { metric: (*name).to_owned(), stat }));
    let changes = measures.map(|measure| Change::new(measure, &a.outcomes, &b.outcomes)).collect();
    let differs = |index: &usize| a.lines.get(*index) != b.lines.get(*index);
    let first_difference = (0..a.lines.len().max(b.lines.len())).find(differs).map(|index| Difference {
        line: index + 1,
        a: a.lines.get(index).cloned(),
        b: b.lines.get(index).cloned(),
    });
    Ok(Some(Comparison { reps, sides: [a, b], first_difference, changes, chosen: metrics.to_vec() }))
}

impl Runs {
    fn of(side: &Side, reps: u32, budgets: &[Budget], batch: &Batch) -> Result<Option<Runs>, Failure> {
        let Some(outcomes) = batch.replicate(side.scenario, &side.config, reps, |outcome| outcome)? else {
            return Ok(None);
        };
        if let Some(error) = outcomes.iter().flat_map(|outcome| &outcome.error).find(|error| error.bad_input)
        {
            return Err(error.clone());
        }
        let mut config = side.config.clone();
        (config.detail, config.interrupt) = (true, Some(batch.interrupt.clone()));
        let samples = Rc::<RefCell<Samples>>::default();
        let Outcome { lines, findings, .. } = side.scenario.run_observed(&config, samples.clone());

        let mut ends = BTreeMap::new();
        outcomes.iter().for_each(|outcome| *ends.entry(outcome.end.name()).or_default() += 1);
        let failure =
            outcomes.iter().flat_map(|outcome| outcome.error.iter().chain(&outcome.failed_checks)).next();
        let breaches =
            budgets.iter().filter_map(|budget| outcomes.iter().find_map(|outcome| budget.breach(outcome)));
        let problems = failure.map(Failure::to_string).into_iter().chain(breaches).collect();
        let replay = side.settings.command(side.scenario.argument());
        let runs = Runs {
            label: side.label.clone(),
            replay,
            lines,
            findings,
            ends,
            problems,
            samples: samples.take(),
            outcomes,
        };
        Ok((!batch.is_interrupted()).then_some(runs))
    }

    /// How the runs ended and the kinds of finding, in words.
    pub fn ending(&self) -> String {
        let ends: Vec<String> = self.ends.iter().map(|(end, count)| format!("{count} {end}")).collect();
        let mut kinds: Vec<&str> = self.findings.iter().map(|finding| finding.kind).collect();
        kinds.dedup();
        format!(
            "ends: {}; findings: {}",
            ends.join(", "),
            if kinds.is_empty() { "none".into() } else { kinds.join(", ") }
        )
    }
}

impl Change {
    fn new(metric: Measure, a: &[Outcome], b: &[Outcome]) -> Change {
        // A run that broke off has figures for only part of the time.
        let value = |outcome: &Outcome| outcome.value(&metric).filter(|_| outcome.error.is_none());
        let change = Estimate::of(a.iter().zip(b).filter_map(|(a, b)| Some(value(b)? - value(a)?)));
        let [a, b] = [a, b].map(|side| Estimate::of(side.iter().filter_map(value)));
        Change { metric, a, b, change }
    }

    fn is_none(&self) -> bool {
        self.change
            .is_some_and(|change| change.mean == 0.0 && change.margin.is_none_or(|margin| margin == 0.0))
    }

    fn verdict(&self) -> &'static str {
        match self.change.map(|change| change.interval()) {
            _ if self.is_none() => "same",
            None => "one side only",
            Some(None) => "one run only",
            Some(Some((low, _))) if low > 0.0 => "higher",
            Some(Some((_, high))) if high < 0.0 => "lower",
            Some(Some(_)) => "within noise",
        }
    }

    fn row(&self) -> Vec<String> {
        let mean = |side: Option<Estimate>| side.map_or("-".into(), |side| rounded(side.mean, 4).to_string());
        let change = self
            .change
            .map_or("-".into(), |change| format!("{}{change}", if change.mean > 0.0 { "+" } else { "" }));
        let share = self
            .change
            .zip(self.a)
            .map(|(change, a)| 100.0 * change.mean / a.mean.abs())
            .filter(|share| share.is_finite());
        let share = share.map_or(String::new(), |share| format!("{:+}%", rounded(share, 2)));
        vec![self.metric.to_string(), mean(self.a), mean(self.b), change, share, self.verdict().to_owned()]
    }
}

impl Comparison {
    /// Whether a run failed or broke a budget.
    pub fn failed(&self) -> bool {
        self.sides.iter().any(|side| !side.problems.is_empty())
    }

    /// What the outputs have in common, in a sentence.
    pub fn order(&self) -> String {
        match (&self.first_difference, self.sides[0].lines.len()) {
            (Some(difference), _) => format!("The output first differs at line {}:", difference.line),
            (None, 0) => "Neither side prints anything.".into(),
            (None, count) => {
                format!("The output is the same ({}).", counted(count as u64, "line"))
            }
        }
    }

    /// For people: a header and the lines around the first difference; nothing if there is none.
    pub fn order_table(&self) -> Vec<Vec<String>> {
        let Some(Difference { line, .. }) = self.first_difference else { return Vec::new() };
        let [a, b] = &self.sides;
        let last = (line - 1 + CONTEXT.1).min(a.lines.len().max(b.lines.len()));
        let row = |index: usize| {
            let text = |side: &Runs| {
                side.lines.get(index).map_or("(no more output)".into(), |line| one_line(line, 200))
            };
            vec![format!("{}{}", if index + 1 == line { "> " } else { "" }, index + 1), text(a), text(b)]
        };
        let header = vec!["line".into(), a.label.clone(), b.label.clone()];
        std::iter::once(header).chain(((line - 1).saturating_sub(CONTEXT.0)..last).map(row)).collect()
    }

    /// For people: a header, and the chosen statistics or else each mean and p99 that changed; nothing if none did.
    pub fn change_table(&self) -> Vec<Vec<String>> {
        let ([a, b], shown) = (&self.sides, self.shown());
        let header =
            ["metric", &a.label, &b.label, "change ± 95%", "relative", "verdict"].map(str::to_owned).to_vec();
        shown.first().map(|_| header).into_iter().chain(shown.iter().map(|change| change.row())).collect()
    }

    fn shown(&self) -> Vec<&Change> {
        if !self.chosen.is_empty() {
            return self.chosen.iter().filter_map(|measure| self.change(measure)).collect();
        }
        let same_figures = |a: &Change, b: &Change| (a.a, a.b) == (b.a, b.b);
        let says_something = |change: &&Change| {
            let Measure { metric, stat } = &change.metric;
            // A named callback's figures may be all of its metric's, and one sample is its own p99.
            let repeats = |other: Measure| {
                other != change.metric && self.change(&other).is_some_and(|other| same_figures(other, change))
            };
            let whole =
                Measure { metric: metric.split('[').next().unwrap_or_default().to_owned(), stat: *stat };
            let is_detail =
                metric.starts_with("task.delay.") || (metric.starts_with("task.") && metric.contains('['));
            matches!(Summary::STATS[*stat], "mean" | "p99")
                && !(is_detail
                    || change.is_none()
                    || repeats(whole)
                    || Measure::new(metric, "mean").is_ok_and(repeats))
        };
        self.changes.iter().filter(says_something).collect()
    }

    fn change(&self, measure: &Measure) -> Option<&Change> {
        self.changes
            .binary_search_by(|change| change.metric.cmp(measure))
            .ok()
            .map(|index| &self.changes[index])
    }

    /// The metrics that are worth a chart.
    fn charted(&self) -> Vec<String> {
        let mut names: Vec<&str> = self.changes.iter().map(|change| change.metric.metric.as_str()).collect();
        names.dedup();
        let measures = if self.chosen.is_empty() { headline::usual(&names) } else { self.chosen.clone() };
        let mut metrics: Vec<String> = measures.into_iter().map(|measure| measure.metric).collect();
        metrics.dedup();
        metrics
    }
}
