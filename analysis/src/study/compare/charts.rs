//! The charts of a comparison.

use std::cell::RefCell;
use std::rc::Rc;

use super::samples::Samples;
use super::sides::Side;
use crate::charts::{Axis, Chart, Series};
use crate::study::batch::Batch;
use crate::study::measure::unit_of;

const MOST_CHARTS: usize = 5;

/// Charts of the first of `metrics` that have more to show than a number, each with a name for its file.
/// It runs each side's first replication again, to see its samples.
pub(super) fn draw(sides: &[Side], metrics: &[String], batch: &Batch) -> Vec<(String, Chart)> {
    let observe = |side: &Side| {
        let (mut config, samples) = (side.config.clone(), Rc::<RefCell<Samples>>::default());
        config.interrupt = Some(batch.interrupt.clone());
        side.scenario.run_observed(&config, samples.clone());
        samples.take()
    };
    let samples: Vec<Samples> = sides.iter().map(observe).collect();
    let chart = |metric: &String| {
        let samples: Vec<_> = sides
            .iter()
            .zip(&samples)
            .map(|(side, samples)| (side.label.clone(), samples.of(metric)))
            .collect();
        let spread =
            samples.iter().any(|(_, counts)| counts.iter().map(|(_, count)| count).sum::<f64>() > 1.0);
        let axis = Axis::new(format!("{metric}{}", unit_of(metric)));
        let chart = || {
            Chart::cdf(
                metric,
                axis,
                samples.into_iter().map(|(label, counts)| Series::new(label, counts)).collect(),
            )
            .with_subtitle("every sample of the first replication")
        };
        spread.then(|| (metric.clone(), chart()))
    };
    // Drift is a growing sum, whose distribution mostly shows the horizon.
    metrics
        .iter()
        .filter(|metric| !metric.starts_with("timer.drift"))
        .filter_map(chart)
        .take(MOST_CHARTS)
        .collect()
}
