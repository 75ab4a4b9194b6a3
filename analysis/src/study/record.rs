//! What a study keeps of one run. It is also a line of a sweep's journal.

use std::collections::BTreeMap;
use std::path::Path;

use loopsim_core::{End, Failure, Finding, Outcome, Summary};
use serde::{Deserialize, Serialize};

use crate::scenario::Scenario;
use crate::study::course::Course;
use crate::study::measure::{Measure, Measured, Reading};
use crate::text::one_line;

/// An error may quote a huge value, and a spreadsheet's cell is limited.
const ERROR_LETTERS: usize = 1_000;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    /// In a journal, the point's key, in hexadecimal.
    pub point: String,
    pub rep: u32,
    pub end: String,
    /// Why the run failed, if it did.
    pub error: String,
    /// The errors that a browser only reports.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub uncaught: String,
    /// Whether the machine ended the run, and not the scenario.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unrepeatable: bool,
    /// If a limit cut the run short, the flags of the limits that it had.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cut_under: Option<String>,
    /// The kinds of its findings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<String>,
    /// In the order of [`Summary::STATS`]. Format 1 has only the first eight.
    metrics: BTreeMap<String, Vec<Option<f64>>>,
    /// For each metric that has any, the statistics that are only lower bounds.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    lower_bounds: BTreeMap<String, Vec<String>>,
    /// For each metric of `--series`, its course over time.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub series: BTreeMap<String, Course>,
}

impl Record {
    pub fn new(outcome: &Outcome, scenario: &Scenario) -> Record {
        let is_uncaught =
            |finding: &&Finding| matches!(finding.kind, "uncaught-error" | "unhandled-rejection");
        let uncaught = outcome.findings.iter().filter(is_uncaught).map(|finding| {
            let failure = Failure::new(&finding.message);
            finding.file.iter().fold(failure, |failure, file| failure.at(file, finding.line))
        });
        let mut findings: Vec<String> = Vec::new();
        for finding in &outcome.findings {
            if !findings.iter().any(|kind| kind == finding.kind) {
                findings.push(finding.kind.to_owned());
            }
        }
        // The figures of a run that broke off would bias the means, and a runaway's names would swell every row.
        let metrics = || outcome.metrics.iter().filter(|_| outcome.error.is_none());
        let marked = |summary: &Summary| -> Vec<String> {
            Summary::STATS
                .iter()
                .filter(|stat| summary.is_lower_bound(stat))
                .map(|stat| (*stat).to_owned())
                .collect()
        };
        let stats = |summary: &Summary| Summary::STATS.iter().map(|stat| summary.stat(stat)).collect();
        Record {
            end: outcome.end.name().to_owned(),
            error: in_one_cell(outcome.error.iter().chain(&outcome.failed_checks).cloned(), scenario),
            uncaught: in_one_cell(uncaught, scenario),
            unrepeatable: outcome.error.as_ref().is_some_and(|error| error.unrepeatable),
            findings,
            metrics: metrics().map(|(name, summary)| (name.clone(), stats(summary))).collect(),
            lower_bounds: metrics()
                .map(|(name, summary)| (name, marked(summary)))
                .filter(|(_, stats)| !stats.is_empty())
                .map(|(name, stats)| (name.clone(), stats))
                .collect(),
            ..Record::default()
        }
    }

    /// Whether this run confirms `stored`. A later release may word an error differently, and add metrics.
    pub fn agrees_with(&self, stored: &Record) -> bool {
        self.end == stored.end
            && stored.metrics.iter().all(|(name, stats)| self.metrics.get(name) == Some(stats))
    }

    pub fn failed(&self) -> bool {
        !self.error.is_empty()
    }

    pub fn is_near_capacity(&self) -> bool {
        self.findings.iter().any(|kind| kind == loopsim_replay::NEAR_CAPACITY)
    }

    pub fn starved(&self) -> bool {
        self.end == End::Starved.name()
    }

    /// Each of [`Summary::STATS`] for `metric`.
    pub fn readings(&self, metric: &str) -> impl Iterator<Item = Option<Reading>> {
        let stored = self.metrics.get(metric).map(|stats| (stats, self.lower_bounds.get(metric)));
        (0..Summary::STATS.len())
            .map(move |stat| stored.and_then(|(stats, marked)| self.read(stats, marked, stat)))
    }

    fn read(&self, stats: &[Option<f64>], marked: Option<&Vec<String>>, stat: usize) -> Option<Reading> {
        let value = (*stats.get(stat)?)?;
        let lower_bound = match stats {
            // Format 1 did not store the marks, but shows the plain cases.
            [Some(count), Some(censored), _, _, _, _, _, _] => {
                stat >= 2 && (self.starved() || censored * 10.0 > *count)
            }
            _ => marked.is_some_and(|marked| marked.iter().any(|marked| marked == Summary::STATS[stat])),
        };
        Some(Reading { value, lower_bound })
    }
}

/// Whether higher limits might give another outcome. A limit that ends a run as starved names its flag too.
pub(crate) fn was_cut(outcome: &Outcome) -> bool {
    let findings = outcome.findings.iter().map(|finding| &finding.message);
    let mut messages = findings.chain(outcome.error.iter().map(|error| &error.message));
    outcome.end == End::Limit || messages.any(|message| message.contains("--max-"))
}

/// Files are named from the scenario's folder, so that shards agree wherever each machine keeps it.
fn in_one_cell(failures: impl Iterator<Item = Failure>, scenario: &Scenario) -> String {
    let folder = Path::new(scenario.file()).parent().unwrap_or(Path::new(""));
    let texts = failures.map(|mut failure| {
        let file = failure.file.as_ref().and_then(|file| Path::new(file).strip_prefix(folder).ok());
        failure.file = file.map(|file| file.display().to_string()).or(failure.file);
        failure.to_string()
    });
    one_line(&texts.collect::<Vec<_>>().join("; "), ERROR_LETTERS)
}

impl Measured for Record {
    fn end(&self) -> &str {
        &self.end
    }

    fn reading(&self, measure: &Measure) -> Option<Reading> {
        let Measure { metric, .. } = measure;
        self.read(self.metrics.get(metric)?, self.lower_bounds.get(metric), measure.stat)
    }

    fn metrics(&self) -> Vec<&str> {
        self.metrics.keys().map(String::as_str).collect()
    }
}
