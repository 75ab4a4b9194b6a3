//! A callback that follows a sleep runs with cold caches, so costs fall as the load rises. This fits by how much.

use std::collections::BTreeMap;

use loopsim_replay::coldness;

use super::forest::{Forest, Link};
use crate::recording::figures::mean;

const LEAST_SAMPLES: usize = 30;
/// A cold callback costs at most so much more, as a share.
const MOST_GAIN: f64 = 1.5;

/// For each step of `trees`, the share by which a long sleep raises the cost of those like it.
pub(super) fn gains(forest: &Forest, trees: &[usize]) -> Vec<f64> {
    let mut alike: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for tree in trees.iter().map(|&tree| &forest.trees[tree]) {
        for (&index, step) in tree.steps.iter().map(|index| (index, &forest.steps[*index])) {
            let sort = match step.link {
                Link::Root => 0,
                Link::Service { more: false, .. } => 1,
                Link::Service { .. } => 2,
                Link::Timer => 3,
                Link::PoolCompute | Link::PoolWait => 4,
                Link::Immediate | Link::Woken { .. } | Link::Other => continue,
            };
            let answers = tree.answer.is_some_and(|place| place.step == index);
            alike.entry((&tree.label, sort, answers)).or_default().push(index);
        }
    }
    let mut gains = vec![0.0; forest.steps.len()];
    for steps in alike.into_values().filter(|steps| steps.len() >= LEAST_SAMPLES) {
        let gain = fit(steps
            .iter()
            .map(|&step| (coldness(forest.steps[step].slept), forest.steps[step].work))
            .collect());
        steps.into_iter().for_each(|step| gains[step] = gain);
    }
    gains
}

/// The slope of a least-squares line over its intercept. The slope is cut by its standard error, so that noise
/// gives none, and the dearest twentieth of the costs is capped, since pauses of the collector fall anywhere.
fn fit(mut points: Vec<(f64, f64)>) -> f64 {
    points.sort_by(|a, b| a.1.total_cmp(&b.1));
    let cap = points[points.len() * 19 / 20].1;
    points.iter_mut().for_each(|point| point.1 = point.1.min(cap));
    let (x, y) = (mean(points.iter().map(|point| point.0)), mean(points.iter().map(|point| point.1)));
    let spread = mean(points.iter().map(|point| (point.0 - x) * (point.0 - x)));
    // Without warm samples beside cold ones there is nothing to fit.
    if spread < 0.01 || y <= 0.0 {
        return 0.0;
    }
    let slope = mean(points.iter().map(|point| (point.0 - x) * (point.1 - y))) / spread;
    let noise = mean(points.iter().map(|point| point.1 - y - slope * (point.0 - x)).map(|rest| rest * rest));
    let slope = (slope - (noise / spread / points.len() as f64).sqrt()).max(0.0);
    (slope / (y - slope * x).max(1e-9)).min(MOST_GAIN)
}
