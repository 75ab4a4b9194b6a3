//! The charts of a comparison. A case has one colour in all of them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rayon::prelude::*;

use super::comparison::Comparison;
use super::runs::Runs;
use super::sides::Side;
use crate::charts::{Axis, Chart, Series, Spacing};
use crate::scenario::settings::seed_of_rep;
use crate::study::batch::Batch;
use crate::study::budget::Budget;
use crate::study::course::{Course, Sampler};
use crate::study::curve::{Curve, Growing};
use crate::study::figures::{OverTime, budget_name, conditions, is_of_samples};
use crate::study::mark::{Mark, PERCENTILES, replications, samples_for};
use crate::study::measure::{Measure, Measured};
use crate::study::statistics::Estimate;
use crate::study::units::Units;

const DRIFT: &str = "timer.drift";
/// Drift over time takes further runs: at most so many of each side, for so many timers.
const MOST_REPS_AGAIN: u32 = 10;
const MOST_TIMERS: usize = 12;

pub(super) struct Charts<'a> {
    comparison: &'a Comparison,
    sides: &'a [Side<'a>],
    budgets: &'a [Budget],
    units: Units,
}

impl<'a> Charts<'a> {
    pub fn new(comparison: &'a Comparison, sides: &'a [Side<'a>], budgets: &'a [Budget]) -> Charts<'a> {
        let units = Units(sides.iter().flat_map(|side| Units::given_by(side.scenario).0).collect());
        Charts { comparison, sides, budgets, units }
    }

    /// The chart that says most about `measure`.
    pub fn of(&self, measure: &Measure, batch: &Batch) -> Chart {
        let metric = measure.metric.as_str();
        let has_samples = is_of_samples(measure, metric) && self.has_samples(metric, 10.0);
        let (chart, reps) = match metric.split('[').next() {
            // Drift is a growing sum, whose distribution mostly shows the horizon.
            Some(DRIFT) if has_samples => {
                (self.drift(metric, batch), self.comparison.reps.min(MOST_REPS_AGAIN))
            }
            _ if has_samples => (self.tail(metric), self.comparison.reps),
            _ => (self.by_case(measure), self.comparison.reps),
        };
        let (first, sides) = (&self.sides[0], self.sides.iter());
        let differs =
            |name: &str| sides.clone().any(|side| side.settings.get(name) != first.settings.get(name));
        let is_one = sides.clone().all(|side| side.scenario.argument() == first.scenario.argument());
        let subject = if is_one { first.scenario.name() } else { "Each scenario" };
        chart
            .with_subtitle(conditions(subject, &first.settings.clone().without(differs), &self.units))
            .with_subtitle(replications([reps].into_iter(), true))
    }

    /// Whether the runs of some side have at least `count` samples of `metric`.
    fn has_samples(&self, metric: &str, count: f64) -> bool {
        self.comparison.sides.iter().any(|runs| mark(runs, metric, "count").value >= Some(count))
    }

    fn by_case(&self, measure: &Measure) -> Chart {
        let (name, cases) = (measure.to_string(), &self.comparison.sides);
        let case = |(index, runs): (usize, &Runs)| {
            let point = mark(runs, &measure.metric, measure.stat_name()).at(index as f64);
            Series::of(&runs.label, vec![point])
        };
        let x = Axis::categories("", cases.iter().map(|runs| runs.label.clone()).collect());
        let series = cases.iter().enumerate().map(case).collect();
        let chart = Chart::scatter(&name, x, Axis::auto(self.units.label(&name)), series);
        self.with_budgets(chart, |budget| budget.measure == *measure)
    }

    fn tail(&self, metric: &str) -> Chart {
        let is_known = |(percent, _): &(f64, &str)| self.has_samples(metric, samples_for(*percent, metric));
        let line = |runs: &Runs| {
            let points = PERCENTILES.into_iter().filter(is_known);
            Series::of(
                &runs.label,
                points.map(|(percent, stat)| mark(runs, metric, stat).at(percent)).collect(),
            )
        };
        let (x, y) = (Axis::spaced("percentile", Spacing::Tail), Axis::auto(self.units.label(metric)));
        let chart =
            Chart::lines(format!("Tail of {metric}"), x, y, self.comparison.sides.iter().map(line).collect());
        self.with_budgets(chart, |budget| is_of_samples(&budget.measure, metric))
    }

    /// A panel for each timer that has a label.
    fn drift(&self, metric: &str, batch: &Batch) -> Chart {
        let labelled = self.comparison.metrics().into_iter();
        let labelled =
            labelled.filter(|name| name.strip_prefix(metric).is_some_and(|rest| rest.starts_with('[')));
        let mut timers: Vec<String> = labelled.map(str::to_owned).collect();
        let left_out = (timers.len() > MOST_TIMERS).then(|| format!("The first {MOST_TIMERS} timers"));
        timers.truncate(MOST_TIMERS);
        let count = |runs: &Runs, metric: &str| mark(runs, metric, "count").value.unwrap_or_default();
        let has_others =
            |runs: &Runs| count(runs, metric) > 0.5 + timers.iter().map(|own| count(runs, own)).sum::<f64>();
        timers.extend(self.comparison.sides.iter().any(has_others).then(|| metric.to_owned()));

        let reps = self.comparison.reps.min(MOST_REPS_AGAIN);
        let curves: Vec<Vec<Curve>> =
            self.sides.iter().map(|side| follow(side, &timers, reps, batch)).collect();
        let axes =
            OverTime::of(metric, &self.units, curves.iter().flatten().flat_map(|curve| curve.marks(0)));
        let panel = |(index, timer): (usize, &String)| {
            let of_timer = curves.iter().map(|curves| &curves[index]);
            let line = |(runs, curve): (&Runs, &Curve)| {
                let starved = runs.records.iter().take(reps as usize).filter(|run| run.starved()).count();
                axes.line(runs.label.clone(), curve.marks(starved as u32))
            };
            let title = match &timer[DRIFT.len()..] {
                "" => "the mean of all timers",
                label => &label[1..label.len() - 1],
            };
            let lines = self.comparison.sides.iter().zip(of_timer.clone()).map(line).collect();
            axes.panel(title.to_owned(), lines, &Curve::hidden_in_all(of_timer))
        };
        let chart = Chart::panels(
            format!("{metric} over time"),
            vec![timers.iter().enumerate().map(panel).collect()],
        );
        axes.with_budgets(chart, metric, self.budgets, &self.units)
            .with_subtitle(left_out.unwrap_or_default())
    }

    fn with_budgets(&self, chart: Chart, is_drawn: impl Fn(&&Budget) -> bool) -> Chart {
        let budgets = self.budgets.iter().filter(is_drawn);
        budgets
            .fold(chart, |chart, budget| chart.with_limit(budget.bound(), budget_name(budget, &self.units)))
    }
}

fn mark(runs: &Runs, metric: &str, stat: &str) -> Mark {
    let (measure, records) = (Measure::new(metric, stat).ok(), &runs.records);
    let mean = Estimate::of_readings(records.iter().filter_map(|run| run.reading(measure.as_ref()?)));
    Mark::of(mean, records.len() as u32, records.iter().filter(|run| run.starved()).count() as u32)
}

/// Runs `side` again, and gives the curve of each of `metrics`.
fn follow(side: &Side, metrics: &[String], reps: u32, batch: &Batch) -> Vec<Curve> {
    let run = |rep: u32| {
        let mut config = side.config.clone();
        (config.seed, config.interrupt) = (seed_of_rep(config.seed, rep), Some(batch.interrupt.clone()));
        let sampler = Rc::new(RefCell::new(Sampler::new(metrics, &config)));
        let outcome = side.scenario.run_observed(&config, sampler.clone());
        sampler.borrow_mut().finish(&outcome)
    };
    let runs: Vec<BTreeMap<String, Course>> = (1..=reps).into_par_iter().map(run).collect();
    let curve = |metric: &String| {
        let courses = runs.iter().map(|run| &run[metric]);
        let widest = courses.clone().fold(0.0, |widest, course| course.window_ms.max(widest));
        let widened = |factor: f64| {
            let mut curve = Growing::new(widest * factor);
            courses.clone().for_each(|course| curve.add(course));
            curve.finish(0)
        };
        // In windows that are shorter than the timer's period, each mean would be over other runs, and jump.
        let is_steady = |curve: &Curve| {
            curve.values.iter().filter(|(_, mean)| mean.runs < reps).count() * 4 <= curve.values.len()
        };
        [1.0, 2.0, 4.0, 8.0].into_iter().map(widened).find(is_steady).unwrap_or_else(|| widened(1.0))
    };
    metrics.iter().map(curve).collect()
}
