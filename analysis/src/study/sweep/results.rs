//! What a sweep gives back, beside its files.

use serde::Serialize;

use super::journal::RunId;
use super::manifest::Manifest;
use super::tables::Digest;
use crate::study::budget::Measure;
use crate::study::statistics::Estimate;
use crate::text::counted;

/// How many measures are shown when the user names none.
const MEASURES_SHOWN: usize = 3;
const POINTS_LISTED: usize = 1_000;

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
    /// Those that broke a budget.
    pub over_budget: u64,
    /// False if the sweep was interrupted.
    pub complete: bool,
    /// What the user should know before trusting the figures.
    pub notes: Vec<String>,
    /// The first runs that had an error or broke a budget.
    pub problems: Vec<Problem>,
    /// Whether `--metric` named one that no run has.
    #[serde(skip)]
    pub lacks_metric: bool,
    /// For people: a header, and the main figures of the first points.
    #[serde(skip)]
    pub table: Vec<Vec<String>>,
    #[serde(skip)]
    pub(super) measures: Vec<Measure>,
    #[serde(skip)]
    pub(super) points: Vec<PointResult>,
}

/// A run that had an error or broke a budget.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Its row in `runs.csv`, from 1 below the header.
    pub row: u64,
    /// Its point, as `name=value, ...`.
    pub point: String,
    /// What went wrong.
    pub cause: String,
    /// The command that repeats it.
    pub replay: String,
}

#[derive(Debug, Default)]
pub(super) struct PointResult {
    pub point: usize,
    pub runs: u32,
    pub failed: u32,
    pub starved: u32,
    pub uncaught: u32,
    pub over_budget: u32,
    /// One for each measure.
    pub estimates: Vec<Option<Estimate>>,
}

impl Problem {
    pub(super) fn new(manifest: &Manifest, row: u64, run: RunId, cause: String) -> Problem {
        let point = run.point as usize;
        Problem { row, point: manifest.describe(point), cause, replay: manifest.replay(point, run.rep) }
    }
}

impl Results {
    pub(super) fn new(
        manifest: &Manifest,
        Digest { measures, points, problems, notes, lacks_metric }: Digest,
    ) -> Results {
        let total =
            |count: fn(&PointResult) -> u32| points.iter().map(|point| u64::from(count(point))).sum::<u64>();
        let (starved, uncaught) = (total(|point| point.starved), total(|point| point.uncaught));
        let mut results = Results {
            runs: total(|point| point.runs),
            failed: total(|point| point.failed),
            over_budget: total(|point| point.over_budget),
            notes,
            lacks_metric,
            problems,
            measures,
            points,
            ..Results::default()
        };
        if starved > 0 {
            results.notes.push(format!("{} starved: their waits are lower bounds", counted(starved, "run")));
        }
        if uncaught > 0 {
            results.notes.push(format!(
                "{} went on after an uncaught error, as a page does",
                counted(uncaught, "run")
            ));
        }
        if super::headline::chosen(manifest).is_empty() {
            results.keep_measures_that_move();
        }
        results.table = results.tabulate(manifest);
        results
    }

    /// A measure that is the same at every point says nothing about the grid.
    fn keep_measures_that_move(&mut self) {
        let mean = |point: &PointResult, index: usize| point.estimates[index].map(|estimate| estimate.mean);
        let moves = |index: &usize| {
            self.points.windows(2).any(|pair| mean(&pair[0], *index) != mean(&pair[1], *index))
        };
        let moving: Vec<usize> = (0..self.measures.len()).filter(moves).collect();
        let mut kept = if moving.is_empty() { (0..self.measures.len()).collect() } else { moving };
        kept.truncate(MEASURES_SHOWN);
        self.measures = kept.iter().map(|index| self.measures[*index].clone()).collect();
        for point in &mut self.points {
            point.estimates = kept.iter().map(|index| point.estimates[*index]).collect();
        }
    }

    /// The counts in words.
    pub fn headline(&self) -> String {
        let mut text =
            format!("{} at {}", counted(self.runs, "run"), counted(self.points.len() as u64, "point"));
        for (count, what) in [(self.failed, "failed"), (self.over_budget, "over budget")] {
            if count > 0 {
                text += &format!(", {count} {what}");
            }
        }
        text
    }

    fn tabulate(&self, manifest: &Manifest) -> Vec<Vec<String>> {
        type Count = fn(&PointResult) -> u32;
        let counts: [(&str, Count); 4] = [
            ("reps", |at| at.runs),
            ("failed", |at| at.failed),
            ("starved", |at| at.starved),
            ("over budget", |at| at.over_budget),
        ];
        let counts: Vec<_> =
            counts.into_iter().filter(|(_, count)| self.points.iter().any(|at| count(at) > 0)).collect();
        let header =
            manifest.columns.iter().cloned().chain(counts.iter().map(|(name, _)| (*name).to_owned()));
        let row = |at: &PointResult| {
            let figures = at
                .estimates
                .iter()
                .map(|estimate| estimate.map_or("-".into(), |estimate| estimate.to_string()));
            let counts = counts.iter().map(|(_, count)| count(at).to_string());
            manifest.points[at.point].iter().cloned().chain(counts).chain(figures).collect()
        };
        let header = header.chain(self.measures.iter().map(Measure::to_string)).collect();
        std::iter::once(header).chain(self.points.iter().take(POINTS_LISTED).map(row)).collect()
    }
}
