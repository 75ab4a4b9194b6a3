//! The points at which a measure is lowest and highest.

use serde::Serialize;

use super::manifest::Manifest;
use super::tables::PointResult;
use crate::study::measure::{Measure, is_built_in};
use crate::study::page::Block;
use crate::study::statistics::Estimate;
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
        Extremes {
            metric: measure.clone(),
            lowest: end(LOWEST, 1.0),
            highest: end(HIGHEST, -1.0),
            best,
            passed_over: points.len() - figures().filter(is_full).count(),
        }
    }

    /// Each end that there is, with its name, the better first.
    fn ends(&self) -> impl Iterator<Item = (&'static str, &Ranked)> {
        let mut ends = [(LOWEST, &self.lowest), (HIGHEST, &self.highest)];
        ends.rotate_left(usize::from(self.best == Some(HIGHEST)));
        ends.into_iter().filter_map(|(name, end)| Some((name, end.as_ref()?)))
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
        format!("{} is {}", self.metric, self.ends().map(words).collect::<Vec<_>>().join("; "))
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
    let mut rows = vec![["metric", "end", "point", "mean"].map(String::from).to_vec()];
    for extremes in all {
        for (name, Ranked { point, text, .. }) in extremes.ends() {
            let rank = extremes.best.map(|best| if best == name { "best" } else { "worst" });
            let end = rank.map_or(name.to_owned(), |rank| format!("{rank} ({name})"));
            rows.push(vec![extremes.metric.with_unit(), end, point.clone(), text.clone()]);
        }
    }
    let Some(passed_over) = all.iter().map(|extremes| extremes.passed_over).max() else { return Vec::new() };
    let caveat = "A point cannot be the best if one of its runs failed or starved, lacks the metric, or has only a \
                  lower bound (≥). Such a point may really be the worst.";
    [Block::Table { rows, figures: 3 }]
        .into_iter()
        .chain((passed_over > 0).then(|| Block::Text(caveat.into())))
        .collect()
}
