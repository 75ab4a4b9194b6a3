//! What a run's page leads with: whether the run and its budgets held, and what caused most delay.

use loopsim_core::{End, Finding, SiteId, TaskId, Time};
use serde_json::{Value, json};

use super::contents::Report;
use super::data::Data;
use crate::explain::entry::Entry;
use crate::explain::watch::Run;
use crate::text::one_line;

pub(super) fn of(report: &Report, data: &Data) -> Value {
    let (run @ Run { outcome, .. }, budgets) = (report.run, report.invocation.budgets);
    let starved = outcome.end == End::Starved;
    let mut findings: Vec<_> =
        outcome.findings.iter().enumerate().map(|(index, one)| finding(report, data, index, one)).collect();
    let has_bottleneck = outcome.findings.first().is_some_and(|first| starved || first.delay > Time::ZERO);
    let bottleneck = has_bottleneck.then(|| findings.remove(0));
    let has_failed = outcome.failed() || budgets.iter().any(|budget| budget.breach.is_some());
    let slowest = report.details.requests.first().map(|request| {
        let mostly = request.by_kind().first().map(|(kind, time)| format!(", of which {time} was `{kind}`"));
        let mark = if request.finished { "" } else { "≥ " };
        format!("The slowest request took {mark}{}{}.", request.latency, mostly.unwrap_or_default())
    });
    json!({
        "slowest": slowest,
        "interrupted": run.was_interrupted(),
        "starved": starved,
        "end": outcome.time.to_string(),
        "failures": outcome.error.iter().chain(&outcome.failed_checks).map(ToString::to_string).collect::<Vec<_>>(),
        "budgets": budgets,
        "bottleneck": bottleneck,
        "findings": findings,
        "is_clear": !(has_failed || run.was_interrupted() || outcome.exit != 0),
    })
}

fn finding(report: &Report, data: &Data, index: usize, finding: &Finding) -> Value {
    let (scenario, culprits) = (report.run.scenario, &report.details.culprits);
    let line = finding.line.filter(|_| finding.file.as_deref() == Some(scenario.listing().0));
    let code = finding.file.as_ref().zip(finding.line).and_then(|(file, line)| scenario.line_of(file, line));
    let other_file = finding.file.as_deref().filter(|file| *file != scenario.file());
    let culprit = longest_run(report, finding).or(culprits.task(index));
    json!({
        "title": finding.kind.replace('-', " "),
        "message": finding.message,
        "culprit": culprits.words(index),
        "culprit_task": culprit.filter(|task| data.holds(*task)),
        "task": finding.task.filter(|task| data.holds(*task)),
        "line": line,
        "place": finding.line.map(|line| other_file.map_or(format!("line {line}"), |file| format!("{file}:{line}"))),
        "code": code.map(|code| one_line(code.trim(), 200)),
    })
}

/// For a finding about code that held the loop, the longest task in which that code ran.
fn longest_run(report: &Report, finding: &Finding) -> Option<TaskId> {
    let is_named = |site: SiteId| {
        let site = report.history.names.site(site);
        site.line == finding.line && Some(&site.file) == finding.file.as_ref()
    };
    let length = |entry: &Entry| match *entry {
        Entry::Task(task) => (task.info.thread == 0 && is_named(task.info.site)).then(|| task.duration()),
        Entry::Piece(piece) => {
            (piece.thread().is_some() && is_named(piece.site)).then(|| piece.end - piece.start)
        }
    };
    let entries = report.details.notable.values().flat_map(|delayed| &delayed.involved);
    let longest = entries.filter_map(|entry| Some((length(entry)?, entry.task()))).max();
    longest.filter(|_| matches!(finding.kind, "long-task" | "microtask-starvation")).map(|(_, task)| task)
}
