//! `runs.csv` and `summary.csv`, streamed from the journal.

use std::collections::BTreeSet;

use loopsim_core::{Failure, Summary, unknown};
use rayon::prelude::*;

use super::journal::{Journal, MetricNames, Record, RunId};
use super::manifest::Manifest;
use super::schedule::Schedule;
use super::{PointResult, Problem, headline};
use crate::folder::Folder;
use crate::scenario::settings::{SEED, seed_of_rep};
use crate::scenario::table::Line;
use crate::study::budget::Measure;
use crate::study::statistics::{Estimate, Tally};

pub(super) const RUNS: &str = "runs.csv";
pub(super) const SUMMARY: &str = "summary.csv";
/// The endings of the columns of `summary.csv` that hold an interval's ends.
pub(crate) const INTERVAL_ENDS: [&str; 2] = [".ci_low", ".ci_high"];
/// About what a metric takes in a run's row and its point's, even where the run lacks it.
const BYTES_PER_METRIC: usize = 512;
const PROBLEMS_KEPT: usize = 100;
const MEASURES_KEPT: usize = 6;

/// What is kept in memory of the tables.
#[derive(Default)]
pub(super) struct Digest {
    pub measures: Vec<Measure>,
    pub points: Vec<PointResult>,
    pub problems: Vec<Problem>,
    pub notes: Vec<String>,
    pub lacks_metric: bool,
}

/// Writes both tables from those of the schedule's runs that are done.
pub(super) fn write(
    folder: &Folder,
    manifest: &Manifest,
    schedule: &Schedule,
    journal: &Journal,
) -> Result<Digest, Failure> {
    let metrics = metric_names(manifest, schedule, journal)?;
    let mut digest = Digest::new(manifest, &metrics);
    let layout = Layout::new(manifest, &metrics, &digest.measures);
    let (mut runs, mut summary) = (folder.create(RUNS)?, folder.create(SUMMARY)?);
    runs.put(&layout.runs_header())?;
    summary.put(&layout.summary_header())?;

    let mut open: Vec<PointTally> = Vec::new();
    let mut rows = 0;
    let mut close = |points: Vec<PointTally>, digest: &mut Digest| {
        let lines: Vec<_> = points.into_par_iter().map(|point| layout.summary_row(point)).collect();
        lines.into_iter().try_for_each(|(line, result)| {
            digest.points.push(result);
            summary.put(&line)
        })
    };
    journal.read(
        schedule.runs(),
        metrics.len() * BYTES_PER_METRIC,
        |run, record| layout.run_row(run, &record),
        |batch| {
            for row in batch {
                rows += 1;
                runs.put(&row.line)?;
                if let Some(cause) = row.problem.clone().filter(|_| digest.problems.len() < PROBLEMS_KEPT) {
                    digest.problems.push(Problem::new(manifest, rows, row.run, cause));
                }
                match open.last_mut().filter(|tally| tally.result.point == row.run.point as usize) {
                    Some(tally) => tally.add(&row),
                    None => open.push(PointTally::new(&row)),
                }
            }
            // The last point may go on in the next batch.
            close(open.drain(..open.len().saturating_sub(1)).collect(), &mut digest)
        },
    )?;
    close(open, &mut digest)?;
    runs.finish().and_then(|()| summary.finish()).map(|()| digest)
}

impl Digest {
    fn new(manifest: &Manifest, metrics: &[String]) -> Digest {
        let names: Vec<&str> = metrics.iter().map(String::as_str).collect();
        let (mut measures, absent): (Vec<_>, Vec<_>) =
            headline::chosen(manifest).into_iter().partition(|measure| metrics.contains(&measure.metric));
        if measures.is_empty() {
            measures = headline::usual(&names).into_iter().take(MEASURES_KEPT).collect();
        }
        let absent = absent.iter().filter(|_| !names.is_empty());
        let notes = absent.map(|measure| unknown("metric", &measure.metric, names.iter().copied())).collect();
        // A shard may have missed a rare metric.
        let lacks_metric = manifest.shard.is_none()
            && !names.is_empty()
            && manifest.metrics.iter().any(|measure| !metrics.contains(&measure.metric));
        Digest { measures, notes, lacks_metric, ..Digest::default() }
    }
}

fn metric_names(manifest: &Manifest, schedule: &Schedule, journal: &Journal) -> Result<Vec<String>, Failure> {
    let most = manifest.settings.limits().labels;
    let mut names = BTreeSet::new();
    journal.read(
        schedule.runs(),
        0,
        |_, record: MetricNames| record.metrics.into_keys().collect::<Vec<_>>(),
        |mut batch| {
            batch.dedup();
            names.extend(batch.into_iter().flatten());
            if names.len() as u64 > most {
                let cause = format!("the runs have more than {most} distinct metrics between them");
                return Err(Failure::input(format!("{cause}; raise the limit with --max-labels")));
            }
            Ok(())
        },
    )?;
    Ok(names.into_iter().collect())
}

/// The columns of both tables.
struct Layout<'a> {
    manifest: &'a Manifest,
    metrics: &'a [String],
    /// Where the digest's measures are among the statistics.
    kept: Vec<usize>,
}

struct RunRow {
    run: RunId,
    line: Vec<u8>,
    stats: Vec<Option<f64>>,
    failed: bool,
    starved: bool,
    uncaught: bool,
    over_budget: bool,
    problem: Option<String>,
}

impl<'a> Layout<'a> {
    fn new(manifest: &'a Manifest, metrics: &'a [String], measures: &[Measure]) -> Layout<'a> {
        let place = |measure: &Measure| {
            Some(metrics.binary_search(&measure.metric).ok()? * Summary::STATS.len() + measure.stat)
        };
        Layout { manifest, metrics, kept: measures.iter().filter_map(place).collect() }
    }

    fn stat_names(&self) -> impl Iterator<Item = String> {
        self.metrics
            .iter()
            .flat_map(|metric| Summary::STATS.iter().map(move |stat| format!("{metric}.{stat}")))
    }

    fn runs_header(&self) -> Vec<u8> {
        let parameters = self.manifest.columns.iter().map(String::as_str).filter(|column| *column != SEED);
        Line::default().texts(parameters).texts(["rep", SEED, "end", "error"]).texts(self.stat_names()).end()
    }

    fn summary_header(&self) -> Vec<u8> {
        let [low, high] = INTERVAL_ENDS;
        let stats =
            self.stat_names().flat_map(|name| ["", low, high].map(|ending| format!("{name}{ending}")));
        Line::default().texts(&self.manifest.columns).texts(["reps", "failed"]).texts(stats).end()
    }

    fn run_row(&self, run: RunId, record: &Record) -> RunRow {
        let point = run.point as usize;
        let stats_of = |metric| {
            let stored = record.metrics.get(metric);
            (0..Summary::STATS.len()).map(move |stat| *stored?.get(stat)?)
        };
        let stats: Vec<Option<f64>> = self.metrics.iter().flat_map(stats_of).collect();
        let parameters =
            self.manifest.cells(point).filter(|(column, _)| *column != SEED).map(|(_, value)| value);
        let (rep, seed) =
            (run.rep.to_string(), seed_of_rep(self.manifest.seed_at(point), run.rep).to_string());
        let error = if record.failed() { &record.error } else { &record.uncaught };
        let line = Line::default().texts(parameters).texts([&rep, &seed, &record.end, error]);
        let breach = self.manifest.budgets.iter().find_map(|budget| budget.breach_by(record));
        RunRow {
            run,
            line: line.numbers(stats.iter().copied()).end(),
            stats,
            failed: record.failed(),
            starved: record.starved(),
            uncaught: !record.failed() && !error.is_empty(),
            over_budget: breach.is_some(),
            problem: [record.error.clone(), breach.unwrap_or_default(), error.clone()]
                .into_iter()
                .find(|cause| !cause.is_empty()),
        }
    }

    fn summary_row(&self, PointTally { mut result, stats }: PointTally) -> (Vec<u8>, PointResult) {
        let numbers = stats.iter().map(Tally::estimate).flat_map(Estimate::cells);
        let counts = [result.runs, result.failed].map(|count| Some(count.into()));
        let line =
            Line::default().texts(&self.manifest.points[result.point]).numbers(counts).numbers(numbers);
        result.estimates = self.kept.iter().map(|place| stats[*place].estimate()).collect();
        (line.end(), result)
    }
}

struct PointTally {
    result: PointResult,
    stats: Vec<Tally>,
}

impl PointTally {
    fn new(first: &RunRow) -> PointTally {
        let result = PointResult { point: first.run.point as usize, ..PointResult::default() };
        let mut tally = PointTally { result, stats: vec![Tally::default(); first.stats.len()] };
        tally.add(first);
        tally
    }

    fn add(&mut self, row: &RunRow) {
        self.result.runs += 1;
        self.result.failed += u32::from(row.failed);
        self.result.uncaught += u32::from(row.uncaught);
        self.result.starved += u32::from(row.starved);
        self.result.over_budget += u32::from(row.over_budget);
        for (tally, value) in self.stats.iter_mut().zip(&row.stats) {
            value.iter().for_each(|value| tally.add(*value));
        }
    }
}
