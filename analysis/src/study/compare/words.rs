//! A comparison for people.

use std::collections::BTreeSet;

use loopsim_core::Time;

use super::change::Change;
use super::comparison::Comparison;
use super::runs::Runs;
use crate::study::headline;
use crate::study::measure::Measure;
use crate::study::page::{Block, Section};
use crate::text::counted;

impl Comparison {
    /// What is compared, in a line.
    pub fn title(&self) -> String {
        let (first, others) = (&self.sides[0], self.sides[1..].iter().map(|side| side.label.as_str()));
        let scenario =
            if first.label == first.scenario { String::new() } else { format!("{}: ", first.scenario) };
        format!("{scenario}{} against {}", first.label, others.collect::<Vec<_>>().join(", "))
    }

    /// All that a terminal and the page show.
    pub fn sections(&self) -> Vec<Section> {
        let causes = self.sides.iter().flat_map(|side| &side.causes);
        let header = ["case", "host", "horizon", "ends", "findings"].map(String::from).to_vec();
        let rows = [header].into_iter().chain(self.sides.iter().map(side_row)).collect();
        vec![
            Section::new("What needs attention", Block::troubles(causes, &self.notes)),
            Section::new("Output", self.output()),
            Section::new("Metrics", self.figures()),
            Section::new("Runs", vec![Block::Table { rows, figures: 5 }]),
        ]
    }

    fn output(&self) -> Vec<Block> {
        let (first, reps) = (&self.sides[0], counted(self.reps.into(), "replication"));
        if self.other_outputs.is_empty() {
            let is_silent = first.lines.is_empty() && first.outputs.windows(2).all(|pair| pair[0] == pair[1]);
            let lines = counted(first.lines.len() as u64, "line");
            return vec![Block::Text(match is_silent {
                true => "No case prints anything to standard output.".into(),
                false => format!("The output is the same in each of {reps} ({lines} in the first)."),
            })];
        }
        let mut blocks = Vec::new();
        for other in &self.other_outputs {
            let (labels, rep) = ([&first.label, &self.sides[other.side].label], other.first_rep);
            let of = if self.sides.len() > 2 { format!(" of {}", labels[1]) } else { String::new() };
            blocks.push(Block::Text(format!("The output{of} differs in {} of {reps}.", other.reps)));
            if let Some(difference) = &other.difference {
                blocks.push(Block::Text(format!(
                    "In replication {rep}, it first differs at line {}:",
                    difference.line
                )));
                let header = vec!["line".to_owned(), labels[0].clone(), labels[1].clone()];
                blocks.push(Block::Table {
                    rows: [vec![header], difference.context.clone()].concat(),
                    figures: 3,
                });
            }
            let runs = labels.map(|label| format!("replication {rep} ({label})"));
            blocks.push(Block::commands(runs.into_iter().zip(other.replays.clone())));
        }
        blocks
    }

    fn figures(&self) -> Vec<Block> {
        let shown: Vec<&Change> = self.shown().iter().flat_map(|measure| self.changes_of(measure)).collect();
        if shown.is_empty() {
            return vec![Block::Text("No mean or p99 changed.".into())];
        }
        // Two cases are two columns. With more, each has a row of its own.
        let (first, is_pair) = (self.sides[0].label.as_str(), self.sides.len() == 2);
        let names =
            if is_pair { vec![first, &self.sides[1].label] } else { vec!["case", first, "this case"] };
        let header = ["metric"].into_iter().chain(names).chain(["change ± 95%", "relative", "verdict"]);
        let row = |change: &&Change| {
            let case = (!is_pair).then(|| self.sides[change.side].label.clone());
            [change.metric.with_unit()].into_iter().chain(case).chain(change.cells(self.reps)).collect()
        };
        let rows = [header.map(str::to_owned).collect()].into_iter().chain(shown.iter().map(row)).collect();
        let mut method = format!(
            "Means over {} on the same seeds. A change is a case minus {first}.",
            counted(self.reps.into(), "replication")
        );
        if shown.iter().any(|change| change.has_lower_bound()) {
            method += " ≥ marks a figure that may be far higher, because some work never ran.";
        }
        vec![Block::Text(method), Block::Table { rows, figures: if is_pair { 1 } else { 2 } }]
    }

    /// The chosen statistics, or else each mean and p99 that changed, the most telling metrics first.
    fn shown(&self) -> Vec<Measure> {
        if !self.chosen.is_empty() {
            return self.chosen.clone();
        }
        let figures = |measure: &Measure| -> Vec<_> {
            self.changes_of(measure).iter().map(|change| (change.a, change.b)).collect()
        };
        let says_something = |measure: &Measure| {
            let Measure { metric, stat } = measure;
            // A named callback's figures may be all of its metric's, and one sample is its own p99.
            let repeats = |other: Measure| other != *measure && figures(&other) == figures(measure);
            let whole =
                Measure { metric: metric.split('[').next().unwrap_or_default().to_owned(), stat: *stat };
            let is_detail =
                metric.starts_with("task.delay.") || (metric.starts_with("task.") && metric.contains('['));
            !(is_detail
                || self.changes_of(measure).iter().all(Change::is_same)
                || repeats(whole)
                || Measure::new(metric, "mean").is_ok_and(repeats))
        };
        let mut metrics = self.metrics();
        let usual = headline::usual(&metrics);
        metrics.sort_by_key(|metric| {
            usual.iter().position(|usual| usual.metric == *metric).unwrap_or(usize::MAX)
        });
        let measures =
            metrics.into_iter().flat_map(|metric| ["mean", "p99"].map(|stat| Measure::new(metric, stat)));
        measures.flatten().filter(says_something).collect()
    }
}

fn side_row(side: &Runs) -> Vec<String> {
    let ends: Vec<String> = side.ends.iter().map(|(end, count)| format!("{count} {end}")).collect();
    let kinds: BTreeSet<&str> =
        side.records.iter().flat_map(|run| &run.findings).map(String::as_str).collect();
    let findings = if kinds.is_empty() { "none".into() } else { Vec::from_iter(kinds).join(", ") };
    vec![
        side.label.clone(),
        side.host.clone(),
        Time::from_ms(side.until_ms).to_string(),
        ends.join(", "),
        findings,
    ]
}
