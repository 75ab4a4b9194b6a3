//! A sweep's charts and `report.html`.

use loopsim_core::Failure;
use minijinja::context;
use rayon::prelude::*;

use super::factors::Factors;
use super::manifest::Manifest;
use super::results::Results;
use super::series::SERIES;
use super::tables::{PointResult, RUNS, SUMMARY};
use super::{charts, effects, extremes, series_chart};
use crate::charts::Chart;
use crate::folder::{Folder, REPORT};
use crate::scenario::settings::SEED_STRIDE;
use crate::study::curve::Curve;
use crate::study::figures::save_chart;
use crate::study::mark::Mark;
use crate::study::output::Output;
use crate::study::page::{Block, Page, Section, render};

/// `curves` are by metric of `--series`.
pub(super) fn write(
    folder: &Folder,
    output: &Output,
    manifest: &Manifest,
    results: &Results,
    curves: &[Vec<Curve>],
) -> Result<(), Failure> {
    let mut sections = vec![
        Section::new("Best and worst points", extremes::blocks(&results.extremes)),
        Section::new("What needs attention", Block::troubles(&results.causes, &results.notes)),
    ];
    let factors = Factors::of(manifest);
    let has_values = |curves: &[Curve]| curves.iter().any(|curve| !curve.values.is_empty());
    for (metric, curves) in manifest.series.iter().zip(curves).filter(|(_, curves)| has_values(curves)) {
        let chart = save_chart(
            folder,
            output,
            "series-",
            metric,
            series_chart::draw(manifest, &factors, metric, curves, &results.points),
        )?;
        sections.push(Section::new(format!("{metric} over time"), vec![chart]));
    }
    let measures = (0..results.measures.len())
        .into_par_iter()
        .map(|index| section(folder, output, manifest, &factors, results, index));
    sections.extend(measures.collect::<Result<Vec<_>, _>>()?);
    sections.push(Section::new("Replay a run", vec![replay_box(manifest, results)?]));
    sections.push(Section::new("Points", points(manifest, results)));
    let files: &[&str] = if curves.is_empty() { &[RUNS, SUMMARY] } else { &[RUNS, SUMMARY, SERIES] };
    let (title, facts) =
        (format!("Sweep of {}", manifest.scenario.name), results.headline() + manifest.conditions().as_str());
    Page { title, facts, files, sections }.save(folder, REPORT)
}

/// Saves the charts of the measure at `index`, and gives its part of the page.
fn section(
    folder: &Folder,
    output: &Output,
    manifest: &Manifest,
    factors: &Factors,
    results: &Results,
    index: usize,
) -> Result<Section, Failure> {
    let measure = &results.measures[index];
    let marks = marks(manifest, results, index);
    let charts = charts::draw(manifest, factors, measure, &marks).into_iter();
    let saved = charts.map(|(subject, chart)| save_chart(folder, output, "sweep-", &subject, chart));
    let mut blocks = saved.collect::<Result<Vec<_>, _>>()?;
    blocks.extend(effects::ranked(factors, &marks).blocks());
    Ok(Section::new(factors.units.label(&measure.to_string()), blocks))
}

/// The value of the measure at `index` at each point.
fn marks(manifest: &Manifest, results: &Results, index: usize) -> Vec<Mark> {
    let mut marks = vec![Mark::default(); manifest.points.len()];
    for at in &results.points {
        marks[at.point] = Mark::of(at.estimates[index], at.counts.runs, at.counts.starved);
    }
    marks
}

/// The charts of all measures, each with a name for its file.
pub(super) fn all_charts(manifest: &Manifest, results: &Results) -> Vec<(String, Chart)> {
    let factors = Factors::of(manifest);
    let draw = |(index, measure)| charts::draw(manifest, &factors, measure, &marks(manifest, results, index));
    results.measures.iter().enumerate().flat_map(draw).collect()
}

fn points(manifest: &Manifest, results: &Results) -> Vec<Block> {
    let listed = results.points.iter().take(results.table.len() - 1);
    let commands: Vec<_> = listed.map(|at| manifest.replay(at.point, at.troubled_rep.unwrap_or(1))).collect();
    let mut method =
        "Means with 95% intervals. Each command repeats the point's first run that needs attention, \
                      or else its first run."
            .to_owned();
    if commands.len() < results.points.len() {
        let (shown, all) = (commands.len(), results.points.len());
        method +=
            format!(" These are the first {shown} of {all} points, and {SUMMARY} has them all.").as_str();
    }
    let figures = manifest.columns.len();
    vec![Block::Text(method), Block::Points { rows: results.table.clone(), figures, commands }]
}

/// A box that gives the command of any row of `runs.csv`.
fn replay_box(manifest: &Manifest, results: &Results) -> Result<Block, Failure> {
    // As JSON that cannot end its `<script>` element.
    let entry = |result: &PointResult| {
        let (seed, flags) = (manifest.seed_at(result.point), manifest.own_flags(result.point));
        serde_json::json!([result.counts.runs, seed.to_string(), flags]).to_string().replace('<', "\\u003c")
    };
    let values = context! {
        script => include_str!("replay.js"),
        runs => results.runs,
        replays => format!("[{}]", results.points.par_iter().map(entry).collect::<Vec<_>>().join(",\n")),
        command => manifest.shared_command(),
        seed_stride => SEED_STRIDE,
    };
    render(include_str!("replay.html"), values).map(Block::Html)
}
