//! The chart of one metric of `--series`.

use super::manifest::Manifest;
use super::series::Curve;
use crate::charts::{Axis, Chart, Point, Series};
use crate::study::measure::unit_of;

pub(super) fn draw(manifest: &Manifest, metric: &str, curves: &[Curve]) -> Chart {
    let line = |curve: &Curve| {
        let points = curve.values.iter().map(|(time, mean)| {
            Point::new(*time, mean.mean)
                .interval(mean.interval())
                .lower_bound(mean.lower_bound)
                .over(mean.runs, curve.reps)
        });
        Series::of(manifest.describe(curve.point), points.collect()).with_gaps()
    };
    let lines = curves.iter().map(line).collect();
    Chart::lines(
        format!("{metric} over time"),
        Axis::new("time (ms)"),
        Axis::new(format!("{metric}{}", unit_of(metric))),
        lines,
    )
}
