//! The chart of one metric of `--series`: a line or a panel for each point.

use super::factors::Factors;
use super::manifest::Manifest;
use super::series::Curve;
use crate::charts::{Axis, Chart, Series, time_unit};
use crate::study::factor::{Factor, MOST_LINES, caption, groups, names};
use crate::study::mark::{Mark, replications};

pub(super) fn draw(manifest: &Manifest, factors: &Factors, metric: &str, curves: &[Curve]) -> Chart {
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

    let end = curves.iter().filter_map(|curve| curve.values.last()).fold(0.0, |end, (time, _)| time.max(end));
    let (unit, ms) = time_unit(end);
    let line = |(name, points): (String, Vec<usize>)| {
        let curve = curves.iter().find(|curve| curve.point == points[0])?;
        let marks =
            curve.values.iter().map(|(time, mean)| Mark::of(Some(*mean), curve.reps, 0).at(time / ms));
        Some(Series::of(name, marks.collect()).with_gaps())
    };
    let panels = split.each_panel(&points, |title, points| {
        let (x, y) = (Axis::new(format!("time ({unit})")), Axis::auto(units.label(metric)));
        Chart::lines(title, x, y, split.each_line(points).filter_map(line).collect())
    });
    Chart::panels(split.title(&format!("{metric} over time"), None), panels)
        .with_subtitle(manifest.subtitle())
        .with_subtitle(replications(curves.iter().map(|curve| curve.reps), true))
        .with_subtitle(left_out)
}
