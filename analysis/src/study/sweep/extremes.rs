//! The points at which a measure is lowest and highest.

use serde::Serialize;

use super::manifest::Manifest;
use super::tables::PointResult;
use crate::study::measure::{Measure, is_built_in};
use crate::study::page::Block;
use crate::study::statistics::Estimate;
use crate::study::units::Units;
use crate::text::counted;

/// The points at both ends of a measure. The better end is among the points with a full figure: one that every run
/// has, that is no lower bound, and that comes from no run which failed or starved.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Extremes {
    /// The measure.
    pub metric: Measure,
    /// Where it is lowest.
    pub lowest: Option<Ranked>,
    /// Where it is highest.
    pub highest: Option<Ranked>,
    /// `lowest` or `highest`, if it is known which is better.
    pub best: Option<&'static str>,
    /// How many points have no full figure.
    pub passed_over: usize,
    /// The first of them, for people.
    #[serde(skip)]
    doubtful: String,
    #[serde(skip)]
    label: String,
}

/// A point and its figure.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Ranked {
    /// The point, as `name=value, ...`.
    pub point: String,
    /// The mean over its replications.
    pub value: Estimate,
    /// The same for people.
    #[serde(skip)]
    text: String,
}

const LOWEST: &str = "lowest";
const HIGHEST: &str = "highest";

impl Extremes {
    /// `index` is the place of `measure` among each point's estimates.
    pub(super) fn new(
        manifest: &Manifest,
        points: &[PointResult],
        measure: &Measure,
        index: usize,
    ) -> Extremes {
        type Figure<'a> = (&'a PointResult, Estimate);
        let figures = || points.iter().filter_map(|at| Some((at, at.estimates[index]?)));
        let is_full = |(PointResult { counts, .. }, mean): &Figure| {
            !mean.lower_bound && mean.runs == counts.runs && counts.starved + counts.failed == 0
        };
        let best = better_end(manifest, measure);
        let end = |end: &str, sign: f64| {
            let eligible = figures().filter(|figure| end != best.unwrap_or(LOWEST) || is_full(figure));
            let (at, value) = eligible.min_by(|a, b| (sign * a.1.mean).total_cmp(&(sign * b.1.mean)))?;
            let over_budget = if at.counts.over_budget > 0 { ", over budget" } else { "" };
            Some(Ranked {
                point: manifest.describe(at.point),
                value,
                text: value.among(at.counts.runs) + over_budget,
            })
        };
        let doubtful =
            || points.iter().filter(|at| !at.estimates[index].is_some_and(|mean| is_full(&(at, mean))));
        Extremes {
            metric: measure.clone(),
            lowest: end(LOWEST, 1.0),
            highest: end(HIGHEST, -1.0),
            best,
            passed_over: doubtful().count(),
            doubtful: manifest.describe_some(doubtful().map(|at| at.point)),
            label: Units(manifest.units.clone()).label(&measure.to_string()),
        }
    }

    fn ends(&self) -> [(&'static str, Option<&Ranked>); 2] {
        [(LOWEST, self.lowest.as_ref()), (HIGHEST, self.highest.as_ref())]
    }

    fn row(&self) -> Vec<String> {
        let cell = |(name, end): (&str, Option<&Ranked>)| {
            let rank = self.best.map_or("", |best| if best == name { ", the best" } else { ", the worst" });
            end.map_or("-".into(), |end| format!("{} at {}{rank}", end.text, end.point))
        };
        [self.label.clone()].into_iter().chain(self.ends().map(cell)).chain([self.doubtful.clone()]).collect()
    }

    /// Both ends in words.
    pub fn sentence(&self) -> String {
        let words = |(name, end): (&str, &Ranked)| match self.passed_over as u64 {
            count @ 1.. if name == self.best.unwrap_or(LOWEST) => {
                format!(
                    "{name} at {}: {} (apart from {} without a full figure)",
                    end.point,
                    end.text,
                    counted(count, "point")
                )
            }
            _ => format!("{name} at {}: {}", end.point, end.text),
        };
        let ends = self.ends().into_iter().filter_map(|(name, end)| Some(words((name, end?))));
        format!("{} is {}", self.metric, ends.collect::<Vec<_>>().join("; "))
    }
}

/// A budget tells which way is better. Without one, only the host's own metrics do.
fn better_end(manifest: &Manifest, measure: &Measure) -> Option<&'static str> {
    match manifest.budgets.iter().find(|budget| budget.measure.metric == measure.metric) {
        Some(budget) => Some(if budget.is_ceiling() { LOWEST } else { HIGHEST }),
        None if !is_built_in(&measure.metric) || measure.stat_name() == "count" => None,
        None if measure.metric.starts_with("request.throughput_rate") => Some(HIGHEST),
        None => Some(LOWEST),
    }
}

/// A table of `all`, for a page.
pub(super) fn blocks(all: &[Extremes]) -> Vec<Block> {
    let Some(passed_over) = all.iter().map(|extremes| extremes.passed_over).max() else { return Vec::new() };
    let header = ["metric", LOWEST, HIGHEST, "no full figure"].map(String::from).to_vec();
    let mut rows: Vec<_> = [header].into_iter().chain(all.iter().map(Extremes::row)).collect();
    if passed_over == 0 {
        rows.iter_mut().for_each(|row| row.truncate(3));
    }
    let caveat = "A point has no full figure if one of its runs failed or starved, lacks the metric, or has only a \
                  lower bound (≥). Such a point cannot be the best, and may really be the worst.";
    let caveat = (passed_over > 0).then(|| Block::Text(caveat.into()));
    [Block::Table { rows, figures: 4 }].into_iter().chain(caveat).collect()
}
