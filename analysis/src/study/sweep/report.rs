//! A sweep's charts and `report.html`.

use loopsim_core::Failure;
use minijinja::value::Serde;
use minijinja::{Value, context};
use rayon::prelude::*;

use super::charts;
use super::effects::{self, Effect, Factor};
use super::manifest::Manifest;
use super::results::Results;
use super::tables::PointResult;
use crate::explain::report::STYLESHEET;
use crate::folder::{Folder, REPORT};
use crate::scenario::settings::SEED_STRIDE;
use crate::study::figures::{save_chart, save_page};
use crate::study::statistics::{Estimate, rounded};

const CHART_PREFIX: &str = "sweep-";

pub(super) fn write(
    folder: &Folder,
    png: bool,
    manifest: &Manifest,
    results: &Results,
) -> Result<(), Failure> {
    let factors = effects::factors(manifest);
    let measures = (0..results.measures.len())
        .into_par_iter()
        .map(|index| section(folder, png, manifest, &factors, results, index));
    let listed = results.points.iter().zip(&results.table[1..]).map(|(point, cells)| {
        let replay = manifest.replay(point.point, point.troubled_rep.unwrap_or(1));
        context! { cells => cells.clone(), replay }
    });
    let page = context! {
        stylesheet => STYLESHEET,
        script => include_str!("report.js"),
        name => manifest.scenario.name.clone(),
        headline => results.headline(),
        notes => results.notes.clone(),
        problems => Serde(&results.problems),
        measures => measures.collect::<Result<Vec<_>, _>>()?,
        runs => results.runs,
        header => results.table[0].clone(),
        points => listed.collect::<Vec<_>>(),
        point_count => results.points.len(),
        replays => replays(manifest, results),
        command => manifest.shared_command(),
        seed_stride => SEED_STRIDE,
    };
    save_page(folder, REPORT, include_str!("report.html"), page)
}

/// Saves the charts of the measure at `index`, and gives its part of the page.
fn section(
    folder: &Folder,
    png: bool,
    manifest: &Manifest,
    factors: &[Factor],
    results: &Results,
    index: usize,
) -> Result<Value, Failure> {
    let measure = &results.measures[index];
    let values: Vec<(usize, Estimate)> =
        results.points.iter().filter_map(|point| Some((point.point, point.estimates[index]?))).collect();
    let charts = charts::draw(manifest, factors, measure, &values);
    let saved = charts.iter().map(|(subject, chart)| save_chart(folder, png, CHART_PREFIX, subject, chart));
    let figures = saved.collect::<Result<Vec<_>, _>>()?;
    let means: Vec<(usize, f64)> = values.iter().map(|(point, estimate)| (*point, estimate.mean)).collect();
    let row = |Effect { factor, share, lowest, highest }: Effect| {
        context! {
            factor,
            percent => (share * 100.0).round() as u32,
            lowest => rounded(lowest.1, 4).to_string(),
            lowest_at => lowest.0,
            highest => rounded(highest.1, 4).to_string(),
            highest_at => highest.0,
        }
    };
    let effects: Vec<Value> = effects::ranked(factors, &means).into_iter().map(row).collect();
    Ok(context! { name => measure.with_unit(), effects, charts => figures })
}

/// The data of `report.js`, as JSON that cannot end its `<script>` element.
fn replays(manifest: &Manifest, results: &Results) -> String {
    let entry = |result: &PointResult| {
        let (seed, flags) = (manifest.seed_at(result.point), manifest.own_flags(result.point));
        serde_json::json!([result.counts.runs, seed.to_string(), flags]).to_string().replace('<', "\\u003c")
    };
    format!("[{}]", results.points.par_iter().map(entry).collect::<Vec<_>>().join(",\n"))
}
