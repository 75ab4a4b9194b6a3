//! `series.csv`: the metrics of `--series` over time, as means over each point's replications.

use std::collections::BTreeMap;

use loopsim_core::Failure;
use serde::Deserialize;

use super::columns::own_name;
use super::journal::{Journal, RunId};
use super::manifest::Manifest;
use super::schedule::Schedule;
use crate::folder::Folder;
use crate::scenario::table::Line;
use crate::study::course::Course;
use crate::study::curve::{Curve, Growing};
use crate::study::statistics::{Estimate, INTERVAL_ENDS};

pub(super) const SERIES: &str = "series.csv";
/// No chart can show more points, and memory must not grow with the sweep.
const POINTS_KEPT: usize = 300;

/// The part of a stored run that is needed here.
#[derive(Deserialize)]
struct Stored {
    #[serde(default)]
    series: BTreeMap<String, Course>,
}

/// Writes the table, and gives for each metric the curves of the first points.
pub(super) fn write(
    folder: &Folder,
    manifest: &Manifest,
    schedule: &Schedule,
    journal: &Journal,
) -> Result<Vec<Vec<Curve>>, Failure> {
    if manifest.series.is_empty() {
        return Ok(Vec::new());
    }
    let courses = |run: RunId, mut stored: Stored| {
        let courses = manifest.series.iter().map(|metric| stored.series.remove(metric).unwrap_or_default());
        (run.point as usize, courses.collect::<Vec<Course>>())
    };
    // A point's runs may end at different times. They are all brought to the windows of the longest.
    let mut widest = vec![vec![0.0_f64; manifest.points.len()]; manifest.series.len()];
    journal.read(schedule.runs(), 0, courses, |batch| {
        for (point, courses) in batch {
            widest
                .iter_mut()
                .zip(courses)
                .for_each(|(widest, own)| widest[point] = widest[point].max(own.window_ms));
        }
        Ok(())
    })?;

    let mut table = folder.create(SERIES)?;
    table.put(&header(manifest))?;
    let mut kept: Vec<Vec<Curve>> = manifest.series.iter().map(|_| Vec::new()).collect();
    let mut close = |(point, curves): (usize, Vec<Growing>)| {
        for ((metric, kept), curve) in manifest.series.iter().zip(&mut kept).zip(curves) {
            let curve = curve.finish(point);
            table.put(&rows(manifest, metric, &curve))?;
            kept.extend((kept.len() < POINTS_KEPT).then_some(curve));
        }
        Ok(())
    };
    let mut open: Option<(usize, Vec<Growing>)> = None;
    journal.read(schedule.runs(), 0, courses, |batch| {
        for (point, courses) in batch {
            open.take_if(|(at, _)| *at != point).map_or(Ok(()), &mut close)?;
            let begin = |widest: &Vec<f64>| Growing::new(widest[point]);
            let (_, curves) = open.get_or_insert_with(|| (point, widest.iter().map(begin).collect()));
            curves.iter_mut().zip(&courses).for_each(|(curve, course)| curve.add(course));
        }
        Ok(())
    })?;
    open.map_or(Ok(()), close)?;
    table.finish().map(|()| kept)
}

/// What the charts of `curves` cannot show.
pub(super) fn notes(manifest: &Manifest, curves: &[Vec<Curve>]) -> Vec<String> {
    let is_flat = |curves: &[Curve]| curves.iter().map(|curve| curve.values.len()).max() == Some(1);
    let flat = manifest.series.iter().zip(curves).filter(|(_, curves)| is_flat(curves));
    let flat =
        flat.map(|(metric, _)| format!("`{metric}` has samples at only one time, so its series has no line"));
    let is_cut = !curves.is_empty() && manifest.points.len() > POINTS_KEPT;
    let cut = is_cut.then(|| {
        format!("the charts over time leave out all but the first {POINTS_KEPT} points; {SERIES} has them")
    });
    flat.chain(cut).collect()
}

fn header(manifest: &Manifest) -> Vec<u8> {
    let own = |name| own_name(manifest, name);
    Line::default()
        .texts(&manifest.columns)
        .texts(["metric", "time_ms", "mean"].map(own))
        .texts(INTERVAL_ENDS.map(|end| own("mean") + end))
        .texts(["runs", "reps", "lower_bound", "hidden"].map(own))
        .end()
}

fn rows(manifest: &Manifest, metric: &str, curve: &Curve) -> Vec<u8> {
    let row = |(time, mean): &(f64, Estimate)| {
        Line::default()
            .texts(&manifest.points[curve.point])
            .texts([metric])
            .numbers([Some(*time)].into_iter().chain(Estimate::cells(Some(*mean))))
            .numbers([mean.runs, curve.reps].map(|count| Some(count.into())))
            .texts(
                [mean.lower_bound, curve.hidden.iter().any(|(from, to)| (from..to).contains(&time))]
                    .map(|flag| flag.to_string()),
            )
            .end()
    };
    curve.values.iter().flat_map(row).collect()
}
