//! What `find` looks for, and what the replications at one value say about it.

use loopsim_core::Failure;
use serde::Serialize;

use crate::study::budget::Budget;
use crate::study::measure::{Measured, NO_METRIC};
use crate::study::record::Record;
use crate::study::statistics::Estimate;

/// Conditions on means over the replications, of which one is to hold.
#[derive(Clone, Debug)]
pub struct Target {
    pub(super) conditions: Vec<Budget>,
    /// Whether it is a low figure that is sought, which a lower bound or a run without the figure cannot show.
    pub(super) seeks_low: bool,
}

impl Target {
    /// The place where `condition` holds, or else where any of `budgets` breaks.
    pub fn new(condition: Option<Budget>, budgets: &[Budget]) -> Result<Target, Failure> {
        match (condition, budgets) {
            (Some(condition), []) => {
                Ok(Target { seeks_low: condition.is_ceiling(), conditions: vec![condition] })
            }
            (None, [_, ..]) => {
                Ok(Target { conditions: budgets.iter().map(Budget::negated).collect(), seeks_low: false })
            }
            _ => Err(Failure::input("say what to look for, with either --where or one or more --budget")),
        }
    }
}

/// The replications at one value.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Probe {
    /// The parameter's value.
    pub value: f64,
    /// The first condition's metric, over the runs that have it.
    pub estimate: Option<Estimate>,
    /// Why some run cannot show that a budget is kept. The budget then counts as broken.
    pub broken: Option<String>,
    /// The same for every condition.
    pub figures: Vec<Figure>,
    #[serde(skip)]
    pub(super) is_near_capacity: bool,
}

/// One condition's metric at one value.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// The condition.
    pub condition: Budget,
    /// Its metric, over the runs that have it.
    pub estimate: Option<Estimate>,
    /// Why some run cannot show that the condition fails.
    pub broken: Option<String>,
    /// The first such run, from 1.
    #[serde(skip)]
    pub(super) broken_rep: Option<u32>,
    /// Whether the figure is too unsure to meet a condition that asks for a low one.
    #[serde(skip)]
    pub(super) passed_over: bool,
    #[serde(skip)]
    all_broken: bool,
    #[serde(skip)]
    reps: u32,
}

/// How much of a probe's interval must meet the condition.
#[derive(Clone, Copy)]
pub(super) enum Certainty {
    Possibly,
    OnAverage,
    Surely,
}

impl Probe {
    pub(super) fn new(value: f64, target: &Target, runs: &[Record]) -> Probe {
        let figures: Vec<Figure> = target
            .conditions
            .iter()
            .map(|condition| Figure::new(condition, target.seeks_low, runs))
            .collect();
        let broken = figures.iter().find_map(|figure| figure.broken.clone());
        Probe {
            value,
            estimate: figures[0].estimate,
            broken,
            figures,
            is_near_capacity: runs.iter().any(Record::is_near_capacity),
        }
    }

    /// The first of its figures that meets its condition.
    pub(super) fn meeting(&self, certainty: Certainty) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.meets(certainty))
    }
}

impl Figure {
    fn new(condition: &Budget, seeks_low: bool, runs: &[Record]) -> Figure {
        let mean = |measure: &_| Estimate::of_readings(runs.iter().filter_map(|run| run.reading(measure)));
        let ends = condition.measure.band().map(|ends| ends.each_ref().map(mean));
        let estimate = mean(&condition.measure).map(|mean| mean.within(ends));
        let cause = |run: &Record| match condition.measure.read(run) {
            Ok(reading) if reading.lower_bound && !condition.is_ceiling() => {
                estimate.map(|mean| format!("it is {mean}, a lower bound, because some work never ran"))
            }
            read => read.err(),
        };
        let causes: Vec<(String, u32)> =
            runs.iter().zip(1..).filter_map(|(run, rep)| Some((cause(run)?, rep))).collect();
        // A run without samples has no figure, but it does have a count.
        let is_count = condition.measure.stat_name() == "count";
        let is_unsure = estimate.is_some_and(|mean| mean.lower_bound)
            || causes.iter().any(|(cause, _)| !(is_count && cause.starts_with(NO_METRIC)));
        let all_broken = causes.len() == runs.len();
        let (broken, broken_rep) = causes.into_iter().next().unzip();
        Figure {
            condition: condition.clone(),
            estimate,
            passed_over: seeks_low && is_unsure,
            all_broken,
            broken,
            broken_rep,
            reps: runs.len() as u32,
        }
    }

    pub(super) fn meets(&self, certainty: Certainty) -> bool {
        let Some(estimate) = self.estimate.filter(|_| !self.passed_over) else { return !self.passed_over };
        let (low, high) = estimate.range().unwrap_or((estimate.mean, estimate.mean));
        let [low, mean, high] = [low, estimate.mean, high].map(|value| self.condition.allows(value));
        match certainty {
            Certainty::Possibly => self.broken.is_some() || low || high,
            Certainty::OnAverage => self.broken.is_some() || mean,
            Certainty::Surely => self.all_broken || (low && high),
        }
    }

    /// Why there is no figure, if that is because no run has the metric.
    pub(super) fn absence(&self) -> Option<&str> {
        self.broken.as_deref().filter(|cause| self.estimate.is_none() && cause.contains(NO_METRIC))
    }

    /// The figure in words.
    pub(super) fn state(&self) -> String {
        let mean = self.estimate.map(|estimate| format!("it is {}", estimate.among(self.reps)));
        self.broken.clone().or(mean).unwrap_or_default()
    }
}
