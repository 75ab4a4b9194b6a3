//! `report.html`: one file that works offline. The page, its script and its styles are in `page/`.

mod contents;
mod data;

use loopsim_core::{Finding, Outcome, Summary};
use minijinja::{Environment, value::Serde};
use serde_json::{Value, json};

use crate::charts::css_colours;
use crate::explain::details::MAX_STEPS;
use crate::explain::watch::Run;
use crate::text::{counted, one_line};
pub(crate) use contents::Report;
pub use contents::{Invocation, Judged};

/// The styles that every report shares, in light and dark. A chart's SVG goes inline in a `<figure>`.
pub const STYLESHEET: &str = include_str!("page/base.css");

/// Each module comes after those it imports.
const MODULES: [&str; 6] = [
    include_str!("page/dom.js"),
    include_str!("page/paint.js"),
    include_str!("page/why.js"),
    include_str!("page/timeline.js"),
    include_str!("page/player.js"),
    include_str!("page/main.js"),
];
const MAX_METRICS: usize = 300;

pub(crate) fn page(report: &Report) -> String {
    let Run { scenario, outcome, .. } = report.run;
    let steps = &report.details.steps;
    let data = data::Data::new(report, steps);
    let legend =
        data.legend.iter().map(|(colour, name)| json!({ "colour": css_colours(*colour).0, "name": name }));
    // The first chart is the timeline, which the page draws itself.
    let charts =
        report.charts.iter().skip(1).map(|chart| json!({ "title": chart.title(), "svg": chart.svg() }));
    let context = json!({
        "scenario": scenario.name(),
        "description": scenario.description(),
        "host": outcome.host,
        "facts": facts(outcome),
        "failures": outcome.error.iter().chain(&outcome.failed_checks).map(ToString::to_string).collect::<Vec<_>>(),
        "findings": outcome.findings.iter().enumerate().map(|(index, one)| finding(report, index, one)).collect::<Vec<_>>(),
        "thinned": report.thinned,
        "legend": legend.collect::<Vec<_>>(),
        "steps_shown": steps.truncated.then_some(MAX_STEPS),
        "charts": charts.collect::<Vec<_>>(),
        "statistics": Summary::STATS,
        "metrics": outcome.metrics.iter().take(MAX_METRICS).map(metric).collect::<Vec<_>>(),
        "metrics_omitted": outcome.metrics.len().saturating_sub(MAX_METRICS),
        "command": report.invocation.command,
        "styles": STYLESHEET.to_owned() + include_str!("page/run.css"),
        "script": script(),
        "data": data.json(),
    });
    // The name's extension turns on escaping.
    Environment::new()
        .render_named_str("report.html", include_str!("page/report.html"), Serde(context))
        .expect("the report's template is valid")
}

/// The modules as one, since a page without a server can import nothing.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

fn facts(outcome: &Outcome) -> Vec<String> {
    let run = [
        outcome.host.clone(),
        format!("seed {}", outcome.seed),
        format!("end: {}, at {}", outcome.end.name(), outcome.time),
        counted(outcome.tasks, "task"),
        counted(outcome.microtasks, "microtask"),
    ];
    run.into_iter().chain(outcome.params.iter().map(|(name, value)| format!("{name} = {value}"))).collect()
}

fn finding(report: &Report, index: usize, finding: &Finding) -> Value {
    let scenario = report.run.scenario;
    let line = finding.line.filter(|_| finding.file.as_deref() == Some(scenario.file()));
    let code = line.and_then(|line| scenario.source().lines().nth(line.checked_sub(1)? as usize));
    json!({
        "title": finding.kind.replace('-', " "),
        "message": finding.message,
        "culprit": report.details.culprits.words(index),
        "task": finding.task.filter(|task| report.details.notable.contains_key(task)),
        "line": line,
        "code": code.map(|code| one_line(code.trim(), 200)),
    })
}

fn metric((name, summary): (&String, &Summary)) -> Value {
    let cell = |stat: &&str| match (*stat, summary.stat(stat).unwrap_or_default()) {
        ("count" | "censored", count) => count.to_string(),
        (_, value) => format!("{value:.3}"),
    };
    json!({ "name": name, "cells": Summary::STATS.iter().map(cell).collect::<Vec<_>>() })
}
