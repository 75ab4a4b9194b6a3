//! The chart of one metric of `--series`: a line or a panel for each point.

use super::factors::Factors;
use super::manifest::Manifest;
use super::tables::PointResult;
use crate::charts::Chart;
use crate::study::curve::Curve;
use crate::study::factor::{Factor, MOST_LINES, caption, groups, names};
use crate::study::figures::OverTime;
use crate::study::mark::replications;

pub(super) fn draw(
    manifest: &Manifest,
    factors: &Factors,
    metric: &str,
    curves: &[Curve],
    results: &[PointResult],
) -> Chart {
    let (mut split, units) = (factors.split(&[], MOST_LINES), &factors.units);
    let mut points: Vec<usize> = curves.iter().map(|curve| curve.point).collect();
    // Points differ in their windows of time, so what finds no room is left out and not averaged.
    let rest = (!split.pooled.is_empty()).then(|| Factor::joined(&split.pooled, units));
    let mut left_out = String::new();
    if let Some(rest) = &rest {
        let values = groups(&[rest], &points);
        if split.lines.is_empty() {
            left_out = format!("Only the first {MOST_LINES} values of {} are drawn", names(&split.pooled));
            points = values.into_iter().take(MOST_LINES).flatten().collect();
            split.lines.push(rest);
        } else {
            left_out = format!("Only {} is drawn", caption(&split.pooled, values[0][0], units, false));
            points.clone_from(&values[0]);
        }
    }

    let curve_at = |point: usize| curves.iter().find(|curve| curve.point == point);
    let marks = |point: usize| {
        let starved = results.iter().find(|at| at.point == point).map_or(0, |at| at.counts.starved);
        curve_at(point).into_iter().flat_map(move |curve| curve.marks(starved))
    };
    let axes = OverTime::of(metric, units, points.iter().flat_map(|point| marks(*point)));
    let panels = split.each_panel(&points, |title, points| {
        let lines = split.each_line(points).map(|(name, points)| axes.line(name, marks(points[0])));
        axes.panel(
            title,
            lines.collect(),
            &Curve::hidden_in_all(points.iter().filter_map(|point| curve_at(*point))),
        )
    });
    let chart = Chart::panels(split.title(&format!("{metric} over time"), None), panels);
    axes.with_budgets(chart, metric, &manifest.budgets, units)
        .with_subtitle(manifest.subtitle())
        .with_subtitle(replications(curves.iter().map(|curve| curve.reps), true))
        .with_subtitle(left_out)
}
