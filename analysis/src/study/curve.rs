//! One metric over time, as a mean over replications.

use std::collections::BTreeMap;

use loopsim_core::Time;

use crate::study::course::Course;
use crate::study::mark::Mark;
use crate::study::statistics::{Estimate, Tally};

/// From when to when, in ms.
type Period = (f64, f64);

#[derive(Debug)]
pub(crate) struct Curve {
    pub point: usize,
    pub reps: u32,
    /// The middle of each window that has samples, in ms and in rising order, with the mean there.
    pub values: Vec<(f64, Estimate)>,
    /// When the page was hidden in every run.
    pub hidden: Vec<Period>,
}

impl Curve {
    /// Each time with its mark. The last tells how many runs `starved`.
    pub fn marks(&self, starved: u32) -> impl Iterator<Item = (f64, Mark)> {
        self.values.iter().zip(1..).map(move |((time, mean), count)| {
            (*time, Mark::of(Some(*mean), self.reps, if count == self.values.len() { starved } else { 0 }))
        })
    }

    /// When the page was hidden in all of `curves`.
    pub fn hidden_in_all<'a>(curves: impl Iterator<Item = &'a Curve>) -> Vec<Period> {
        let periods = curves.filter(|curve| !curve.values.is_empty()).map(|curve| curve.hidden.clone());
        periods.reduce(|all, own| shared(&all, &own)).unwrap_or_default()
    }
}

/// A curve to which runs are still being added.
pub(crate) struct Growing {
    reps: u32,
    start_ms: f64,
    window_ms: f64,
    windows: BTreeMap<usize, Tally>,
    hidden: Option<Vec<Period>>,
}

impl Growing {
    /// `window_ms` is that of the run with the widest windows.
    pub fn new(window_ms: f64) -> Growing {
        Growing { reps: 0, start_ms: 0.0, window_ms, windows: BTreeMap::new(), hidden: None }
    }

    pub fn add(&mut self, course: &Course) {
        self.reps += 1;
        for (window, mean) in course.means(self.window_ms) {
            self.windows.entry(window).or_default().add_reading(mean);
            self.start_ms = course.start_ms;
        }
        if !course.windows.is_empty() {
            self.hidden = Some(shared(self.hidden.as_ref().unwrap_or(&course.hidden), &course.hidden));
        }
    }

    pub fn finish(self, point: usize) -> Curve {
        let middle =
            |window: usize| Time::from_ms(self.start_ms + (window as f64 + 0.5) * self.window_ms).ms();
        let values =
            self.windows.iter().filter_map(|(window, tally)| Some((middle(*window), tally.estimate()?)));
        Curve { point, reps: self.reps, values: values.collect(), hidden: self.hidden.unwrap_or_default() }
    }
}

fn shared(ours: &[Period], theirs: &[Period]) -> Vec<Period> {
    let overlaps = ours.iter().flat_map(|a| theirs.iter().map(|b| (a.0.max(b.0), a.1.min(b.1))));
    overlaps.filter(|(from, to)| from < to).collect()
}
