//! The views of a run, and `report.html`, which has them in one file that works offline. Their markup, scripts and
//! styles are in `page/`.

mod contents;
mod data;
mod verdict;
mod waterfall;

use loopsim_core::{Summary, Time};
use minijinja::{Environment, value::Serde};
use serde_json::{Value, json};

use crate::charts::{Chart, PAGE_HEAD, css_colours};
use crate::explain::details::MAX_STEPS;
use crate::explain::metrics;
use crate::explain::watch::Run;
use crate::text::counted;
pub use contents::{Invocation, Judged};
pub(crate) use contents::{Pin, Report};

/// The styles that every report shares, in light and dark.
pub const STYLESHEET: &str = include_str!("page/base.css");
/// What the views of a run need besides.
pub(crate) const VIEW_STYLES: &str = concat!(include_str!("page/run.css"), include_str!("page/player.css"));

/// The scripts of the views. Each comes after those it imports.
pub(crate) const MODULES: [&str; 10] = [
    include_str!("page/dom.js"),
    include_str!("page/address.js"),
    include_str!("page/theme.js"),
    include_str!("page/paint.js"),
    include_str!("page/gestures.js"),
    include_str!("page/why.js"),
    include_str!("page/timeline.js"),
    include_str!("page/requests.js"),
    include_str!("page/player.js"),
    include_str!("page/views.js"),
];
const MAX_METRICS: usize = 300;
/// How many bytes of each output stream the page shows.
const MAX_OUTPUT: usize = 2 << 20;
const STATISTICS: [&str; 11] =
    ["p50", "p99", "max", "mean", "count", "min", "p90", "p95", "p999", "last", "censored"];

/// A run as a page shows it.
pub(crate) struct Views {
    /// The sections.
    pub html: String,
    /// What their scripts read.
    pub data: data::Data,
    /// The charts by their files' stems, the timeline among them.
    pub figures: Vec<(&'static str, Chart)>,
}

impl Views {
    /// What a later run needs to be shown over this one, which is `report`'s.
    pub(crate) fn pin(&mut self, report: Report) -> Pin {
        let (metrics, lane) = (report.run.outcome.metrics.clone(), self.data.main_lane.take());
        Pin { charts: report.charts, metrics, lane }
    }
}

pub(crate) fn page(report: &Report) -> String {
    let (Run { scenario, outcome, .. }, Views { html, data, .. }) = (report.run, views(report, None));
    let context = json!({
        "scenario": scenario.name(),
        "description": scenario.description(),
        "host": outcome.host,
        "facts": facts(report.run),
        "views": html,
        "styles": STYLESHEET.to_owned() + VIEW_STYLES,
        "chart_head": PAGE_HEAD,
        "script": as_one_script(&[&MODULES[..], &[include_str!("page/main.js")]].concat()),
        "data": data.json(),
    });
    render(include_str!("page/frame.html"), context)
}

/// `chart_size` is in pixels.
pub(crate) fn views(report: &Report, chart_size: Option<(f64, f64)>) -> Views {
    let (outcome, steps, figures) = (report.run.outcome, &report.details.steps, report.figures());
    let data = data::Data::new(report, steps);
    let legend =
        data.legend.iter().map(|(colour, name)| json!({ "colour": css_colours(*colour).0, "name": name }));
    // The first chart is the timeline, which the page draws itself.
    let drawn = figures
        .iter()
        .skip(1)
        .map(|(stem, chart)| json!({ "stem": stem, "html": chart.html_of_size(chart_size) }));
    let mut charts: Vec<_> = drawn.collect();
    let forecast = report.invocation.forecast.map(|forecast| {
        let chart = charts.pop_if(|_| forecast.has_chart());
        json!({ "answer": forecast.answer(), "warnings": forecast.warnings, "chart": chart, "tables": forecast.tables(usize::MAX) })
    });
    let metric = |(name, summary)| {
        let pinned = report.pinned.and_then(|pin| pin.metrics.get(name)).filter(|pinned| *pinned != summary);
        json!({ "name": name, "cells": cells(summary), "pinned": pinned.map(cells) })
    };
    let context = json!({
        "verdict": verdict::of(report, &data),
        "requests": !report.details.requests.is_empty(),
        "is_lesson": metrics::is_about_order(outcome),
        "output": output(&outcome.lines),
        "errors": output(&outcome.error_lines),
        "is_ever_hidden": report.history.hidden.iter().next().is_some(),
        "thinned": report.thinned,
        "legend": legend.collect::<Vec<_>>(),
        "steps_shown": steps.truncated.then_some(MAX_STEPS),
        "charts": charts,
        "forecast": forecast,
        "statistics": STATISTICS,
        "metrics": metrics::in_order(outcome).into_iter().take(MAX_METRICS).map(metric).collect::<Vec<_>>(),
        "metrics_omitted": outcome.metrics.len().saturating_sub(MAX_METRICS),
        "command": report.invocation.command,
    });
    Views { html: render(include_str!("page/report.html"), context), data, figures }
}

fn render(template: &str, context: Value) -> String {
    // The name's extension turns on escaping.
    Environment::new()
        .render_named_str("report.html", template, Serde(context))
        .expect("the report's templates are valid")
}

/// The modules as one, since a page without a server can import nothing.
pub(crate) fn as_one_script(modules: &[&str]) -> String {
    let lines = modules.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

pub(crate) fn facts(Run { config, outcome, .. }: Run) -> Vec<String> {
    let run = [
        outcome.host.clone(),
        format!("seed {}", outcome.seed),
        format!("end: {}, at {}", outcome.end.name(), outcome.time),
        counted(outcome.tasks, "task"),
        counted(outcome.microtasks, "microtask"),
    ];
    let exit = (outcome.exit != 0).then(|| format!("exit code {}", outcome.exit));
    let warmup = (config.warmup > Time::ZERO).then(|| format!("warm-up {}", config.warmup));
    let params = outcome.params.iter().map(|(name, value)| format!("{name} = {value}"));
    run.into_iter().chain(exit).chain(warmup).chain(params).collect()
}

fn output(lines: &[String]) -> Value {
    let (mut text, mut shown) = (String::new(), 0);
    for line in lines {
        if text.len() + line.len() > MAX_OUTPUT {
            break;
        }
        text.extend([line, "\n"]);
        shown += 1;
    }
    json!({ "text": text, "omitted": lines.len() - shown })
}

fn cells(summary: &Summary) -> [String; STATISTICS.len()] {
    STATISTICS.map(|stat| metrics::figure(summary, stat, 3))
}
