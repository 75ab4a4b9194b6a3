//! What a sweep gives back, beside its files.

use std::collections::BTreeSet;

use serde::Serialize;

use super::columns::Counts;
use super::extremes::Extremes;
use super::manifest::Manifest;
use super::tables::{Digest, PointResult, SUMMARY};
use crate::study::causes::{Cause, Problem};
use crate::study::headline;
use crate::study::measure::{Measure, near_capacity_warning};
use crate::study::page::{Block, POINTS_LISTED};
use crate::study::statistics::Estimate;
use crate::text::counted;

/// How many measures are shown beside the leading ones, when the user names none.
const MEASURES_SHOWN: usize = 3;
const POINTS_PRINTED: usize = 1_000;

/// The counts and main figures of a sweep.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// The rows of `runs.csv`.
    pub runs: u64,
    /// Those that were in the folder already.
    pub reused: u64,
    /// Those that ended in an error, hit a limit or failed a check.
    pub failed: u64,
    /// Those that starved.
    pub starved: u64,
    /// Those that broke a budget.
    pub over_budget: u64,
    /// False if the sweep was interrupted.
    pub complete: bool,
    /// What the user should know before trusting the figures.
    pub notes: Vec<String>,
    /// The first runs that had an error, starved or broke a budget.
    pub problems: Vec<Problem>,
    /// All such runs, grouped.
    pub causes: Vec<Cause>,
    /// For each of the main figures that differs between points, where it is lowest and highest.
    pub extremes: Vec<Extremes>,
    /// Whether `--metric` or `--series` named one that no run has.
    #[serde(skip)]
    pub lacks_metric: bool,
    /// For people: a header, and the main figures of the first points.
    #[serde(skip)]
    pub(super) table: Vec<Vec<String>>,
    #[serde(skip)]
    pub(super) measures: Vec<Measure>,
    #[serde(skip)]
    pub(super) points: Vec<PointResult>,
}

impl Results {
    pub(super) fn new(manifest: &Manifest, digest: Digest) -> Results {
        let Digest { measures, points, problems, causes, notes, flattered, lacks_metric } = digest;
        let total =
            |count: fn(&Counts) -> u32| points.iter().map(|at| u64::from(count(&at.counts))).sum::<u64>();
        let uncaught = total(|at| at.uncaught);
        let mut results = Results {
            runs: total(|at| at.runs),
            failed: total(|at| at.failed),
            starved: total(|at| at.starved),
            over_budget: total(|at| at.over_budget),
            causes: causes.finish(),
            notes,
            lacks_metric,
            problems,
            measures,
            points,
            ..Results::default()
        };
        if manifest.chosen().is_empty() {
            results.keep_measures_that_move();
        }
        results.note_doubts(uncaught);
        let near = results.points.iter().filter(|at| at.counts.near_capacity > 0).map(|at| at.point);
        results.notes.extend(near_capacity_warning(&manifest.describe_some(near)));
        let shown = flattered.iter().filter(|(measure, _)| results.measures.contains(measure));
        let warnings: BTreeSet<String> = shown
            .map(|(measure, points)| {
                measure.waiting_work_warning(&manifest.describe_some(points.iter().copied()))
            })
            .collect();
        results.notes.extend(warnings);
        if manifest.shard.is_none() {
            let has_ends = |(index, _): &(usize, _)| {
                let means = || results.figures(*index).map(|(_, mean)| (mean.mean, mean.lower_bound));
                means().zip(means().skip(1)).any(|(a, b)| a != b)
            };
            results.extremes = results
                .measures
                .iter()
                .enumerate()
                .filter(has_ends)
                .map(|(index, measure)| Extremes::new(manifest, &results.points, measure, index))
                .collect();
        }
        results.table = results.tabulate(manifest);
        results
    }

    fn note_doubts(&mut self, uncaught: u64) {
        if self.starved > 0 {
            self.notes
                .push(format!("{} starved: their waits are lower bounds", counted(self.starved, "run")));
        }
        if uncaught > 0 {
            self.notes.push(format!(
                "{} went on after an uncaught error, as a page does",
                counted(uncaught, "run")
            ));
        }
        if self.points.iter().flat_map(|at| at.estimates.iter().flatten()).any(|mean| mean.lower_bound) {
            self.notes.push(
                "≥ marks a lower bound: some work never ran, so the true figure may be far higher".into(),
            );
        }
        if self.points.iter().flat_map(|at| at.estimates.iter().flatten()).any(|mean| mean.band.is_some()) {
            self.notes.push(format!("the figures in brackets are with {}", loopsim_replay::BAND_WORDS));
        }
        for (index, measure) in self.measures.iter().enumerate() {
            let partial = self.figures(index).filter(|(at, mean)| mean.runs < at.counts.runs).count() as u64;
            if partial > 0 {
                self.notes.push(format!(
                    "at {}, only some runs have `{}`, and the mean is over those",
                    counted(partial, "point"),
                    measure.metric
                ));
            }
        }
    }

    /// The points that have the measure at `index`, each with its mean.
    fn figures(&self, index: usize) -> impl Iterator<Item = (&PointResult, Estimate)> {
        self.points.iter().filter_map(move |at| Some((at, at.estimates[index]?)))
    }

    /// A measure that is the same at every point says nothing about the grid.
    fn moves(&self, index: usize) -> bool {
        let mean = |point: &PointResult| point.estimates[index].map(|mean| (mean.mean, mean.lower_bound));
        self.points.windows(2).any(|pair| mean(&pair[0]) != mean(&pair[1]))
    }

    fn keep_measures_that_move(&mut self) {
        let moving: Vec<usize> = (0..self.measures.len())
            .filter(|index| self.moves(*index) || self.measures[*index].metric == loopsim_replay::CAPACITY)
            .collect();
        let mut kept = if moving.is_empty() { (0..self.measures.len()).collect() } else { moving };
        let mut others = 0..;
        kept.retain(|index| {
            headline::is_leading(&self.measures[*index]) || others.next() < Some(MEASURES_SHOWN)
        });
        self.measures = kept.iter().map(|index| self.measures[*index].clone()).collect();
        for point in &mut self.points {
            point.estimates = kept.iter().map(|index| point.estimates[*index]).collect();
        }
    }

    /// The counts in words.
    pub fn headline(&self) -> String {
        let mut text =
            format!("{} at {}", counted(self.runs, "run"), counted(self.points.len() as u64, "point"));
        for (count, what) in
            [(self.failed, "failed"), (self.starved, "starved"), (self.over_budget, "over budget")]
        {
            if count > 0 {
                text += &format!(", {count} {what}");
            }
        }
        text
    }

    /// For a terminal: the points, the extremes, and what needs attention.
    pub fn blocks(&self) -> Vec<Block> {
        let rows = self.table.iter().take(POINTS_PRINTED + 1).cloned().collect();
        let mut blocks = vec![Block::Table { rows, figures: 0 }];
        if self.points.len() > POINTS_PRINTED {
            blocks.push(Block::Text(format!(
                "and {} more points in {SUMMARY}",
                self.points.len() - POINTS_PRINTED
            )));
        }
        blocks.extend(self.extremes.iter().map(|extremes| Block::Text(extremes.sentence())));
        blocks.extend(Block::troubles(&self.causes, &self.notes));
        blocks
    }

    fn tabulate(&self, manifest: &Manifest) -> Vec<Vec<String>> {
        type Count = fn(&Counts) -> u32;
        let counts: [(&str, Count); 5] = [
            ("reps", |at| at.runs),
            ("failed", |at| at.failed),
            ("starved", |at| at.starved),
            ("over budget", |at| at.over_budget),
            ("near capacity", |at| at.near_capacity),
        ];
        let counts: Vec<_> = counts
            .into_iter()
            .filter(|(_, count)| self.points.iter().any(|at| count(&at.counts) > 0))
            .collect();
        let header =
            manifest.columns.iter().cloned().chain(counts.iter().map(|(name, _)| (*name).to_owned()));
        let row = |at: &PointResult| {
            let figures =
                at.estimates.iter().map(|mean| mean.map_or("-".into(), |mean| mean.among(at.counts.runs)));
            let counts = counts.iter().map(|(_, count)| count(&at.counts).to_string());
            manifest.points[at.point].iter().cloned().chain(counts).chain(figures).collect()
        };
        let header = header.chain(self.measures.iter().map(Measure::to_string)).collect();
        std::iter::once(header).chain(self.points.iter().take(POINTS_LISTED).map(row)).collect()
    }
}
