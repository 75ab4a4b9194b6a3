//! `runs.csv` and `summary.csv`, streamed from the journal.

use std::collections::{BTreeMap, BTreeSet};

use loopsim_core::{Failure, Summary, unknown};
use rayon::prelude::*;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::columns::{Columns, Counts};
use super::journal::{Journal, RunId};
use super::manifest::Manifest;
use super::schedule::Schedule;
use crate::folder::Folder;
use crate::study::causes::{Causes, Problem, Trouble};
use crate::study::headline;
use crate::study::measure::{Measure, Reading};
use crate::study::output::Output;
use crate::study::record::Record;
use crate::study::statistics::{Estimate, Tally};

pub(crate) const RUNS: &str = "runs.csv";
pub(crate) const SUMMARY: &str = "summary.csv";
pub(crate) const TUNE: &str = "tune.csv";
const RARE: &str = "rare-metrics.csv";
/// A metric is rare if fewer than one run in so many has it.
const RARE_ONE_IN: u64 = 20;
/// About what a metric takes in a run's row and its point's, even where the run lacks it.
const BYTES_PER_METRIC: usize = 1024;
const PROBLEMS_KEPT: usize = 100;
const MEASURES_KEPT: usize = 8;

/// What is kept in memory of the tables.
#[derive(Default)]
pub(crate) struct Digest {
    pub measures: Vec<Measure>,
    pub points: Vec<PointResult>,
    pub problems: Vec<Problem>,
    pub causes: Causes,
    pub notes: Vec<String>,
    /// For each measure, the points at which it misses work that was still waiting.
    pub flattered: BTreeMap<Measure, BTreeSet<usize>>,
    pub lacks_metric: bool,
}

#[derive(Debug, Default)]
pub(crate) struct PointResult {
    pub point: usize,
    pub counts: Counts,
    /// The first replication that needs attention, if any does.
    pub troubled_rep: Option<u32>,
    /// One for each measure.
    pub estimates: Vec<Option<Estimate>>,
}

/// What is made of one record, on any thread.
struct Row {
    run: RunId,
    line: Vec<u8>,
    rare_lines: Vec<u8>,
    readings: Vec<Option<Reading>>,
    counts: Counts,
    trouble: Option<Trouble>,
    warnings: Vec<String>,
    flattered: Vec<Measure>,
}

/// Writes the tables from those of the schedule's runs that are done.
pub(crate) fn write(
    folder: &Folder,
    output: &Output,
    manifest: &Manifest,
    schedule: &Schedule,
    journal: &Journal,
) -> Result<Digest, Failure> {
    let (metrics, rare_count) = metric_names(manifest, schedule, journal, output.max_rare_metrics)?;
    let mut digest = Digest::new(manifest, &metrics, rare_count);
    let columns = Columns { manifest, metrics: &metrics };
    let (mut runs, mut summary) = (folder.create(RUNS)?, folder.create(SUMMARY)?);
    let mut rare = (rare_count > 0).then(|| folder.create(RARE)).transpose()?;
    runs.put(&columns.runs_header())?;
    summary.put(&columns.summary_header())?;
    rare.iter_mut().try_for_each(|rare| rare.put(&columns.rare_header()))?;

    let place = |measure: &Measure| {
        Some(metrics.binary_search(&measure.metric).ok()? * Summary::STATS.len() + measure.stat)
    };
    let estimate = |measure: &Measure, tallies: &[Tally]| tallies[place(measure)?].estimate();
    let with_band = |measure: &Measure, tallies: &[Tally]| {
        Some(
            estimate(measure, tallies)?
                .within(measure.band().map(|ends| ends.map(|end| estimate(&end, tallies)))),
        )
    };
    let measures = digest.measures.clone();
    let mut close = |points: Vec<(PointResult, Vec<Tally>)>, digest: &mut Digest| {
        let lines: Vec<_> =
            points.par_iter().map(|(at, tallies)| columns.summary(at.point, at.counts, tallies)).collect();
        digest.points.extend(points.into_iter().map(|(result, tallies)| PointResult {
            estimates: measures.iter().map(|measure| with_band(measure, &tallies)).collect(),
            ..result
        }));
        lines.iter().try_for_each(|line| summary.put(line))
    };
    let (mut open, mut number, mut warnings) = (Vec::new(), 0, BTreeSet::new());
    let take = |batch: Vec<Row>| {
        for row in batch {
            number += 1;
            runs.put(&row.line)?;
            rare.iter_mut().try_for_each(|rare| rare.put(&row.rare_lines))?;
            digest.note_trouble(manifest, number, &row);
            // The runs that confirm a search's winner are not among those that chose it.
            if !manifest.tuned || row.run.rep <= manifest.reps {
                tally(&mut open, &row);
            }
            warnings.extend(row.warnings);
            for measure in row.flattered {
                digest.flattered.entry(measure).or_default().insert(row.run.point as usize);
            }
        }
        // The last point may go on in the next batch.
        close(open.drain(..open.len().saturating_sub(1)).collect(), &mut digest)
    };
    let row = |run, record| Row::new(&columns, &measures, run, &record, rare_count > 0);
    journal.read(schedule.runs(), metrics.len() * BYTES_PER_METRIC, row, take)?;
    close(open, &mut digest)?;
    digest.notes.extend(warnings);
    [runs, summary].into_iter().chain(rare).try_for_each(|draft| draft.finish()).map(|()| digest)
}

impl Row {
    fn new(columns: &Columns, measures: &[Measure], run: RunId, record: &Record, has_rare: bool) -> Row {
        let Columns { manifest, metrics } = columns;
        let readings: Vec<_> = metrics.iter().flat_map(|metric| record.readings(metric)).collect();
        let counts = Counts {
            runs: 1,
            failed: record.failed().into(),
            starved: record.starved().into(),
            near_capacity: record.is_near_capacity().into(),
            uncaught: (!record.failed() && !record.uncaught.is_empty()).into(),
            over_budget: manifest.budgets.iter().any(|budget| budget.breach_by(record).is_some()).into(),
        };
        let warnings = manifest.budgets.iter().filter_map(|budget| budget.warning(record));
        let objectives = manifest.metrics.iter().filter(|_| manifest.tuned);
        let blind_spot = |measure: &Measure| {
            let better = measure.counting_skipped_ticks(record)?;
            Some(format!(
                "ticks were skipped, and the objective `{measure}` does not count them; `{better}` does"
            ))
        };
        Row {
            run,
            line: columns.run(run, record, &readings),
            rare_lines: if has_rare { columns.rare(run, record) } else { Vec::new() },
            readings,
            counts,
            // A search expects most points to break a budget.
            trouble: Trouble::of(record, if manifest.tuned { &[] } else { &manifest.budgets }),
            warnings: warnings.chain(objectives.filter_map(blind_spot)).collect(),
            flattered: measures.iter().filter(|own| own.misses_waiting_work(record)).cloned().collect(),
        }
    }
}

/// Adds `row` to the last of the `open` points, or begins the next.
fn tally(open: &mut Vec<(PointResult, Vec<Tally>)>, row: &Row) {
    let point = row.run.point as usize;
    if open.last().is_none_or(|(result, _)| result.point != point) {
        open.push((
            PointResult { point, ..PointResult::default() },
            vec![Tally::default(); row.readings.len()],
        ));
    }
    let (PointResult { counts, troubled_rep, .. }, tallies) = open.last_mut().expect("one was just begun");
    counts.runs += row.counts.runs;
    counts.failed += row.counts.failed;
    counts.starved += row.counts.starved;
    counts.uncaught += row.counts.uncaught;
    counts.near_capacity += row.counts.near_capacity;
    counts.over_budget += row.counts.over_budget;
    *troubled_rep = troubled_rep.or(row.trouble.as_ref().map(|_| row.run.rep));
    for (tally, reading) in tallies.iter_mut().zip(&row.readings) {
        reading.iter().for_each(|reading| tally.add_reading(*reading));
    }
}

impl Digest {
    fn new(manifest: &Manifest, metrics: &[String], rare_count: usize) -> Digest {
        let names: Vec<&str> = metrics.iter().map(String::as_str).collect();
        let (mut measures, absent): (Vec<_>, Vec<_>) =
            manifest.chosen().into_iter().partition(|measure| metrics.contains(&measure.metric));
        if measures.is_empty() {
            measures = headline::usual(&names);
            let mut others = 0..;
            measures.retain(|measure| headline::is_leading(measure) || others.next() < Some(MEASURES_KEPT));
        }
        let absent_series = manifest.series.iter().filter(|metric| !metrics.contains(metric));
        let absent: BTreeSet<&String> =
            absent.iter().map(|measure| &measure.metric).chain(absent_series).collect();
        let absent = absent.into_iter().filter(|_| !names.is_empty());
        let mut notes: Vec<String> =
            absent.map(|name| unknown("metric", name, names.iter().copied())).collect();
        if rare_count > 0 {
            notes.push(format!(
                "{rare_count} metrics that few runs have are in {RARE}, a row each, and not in the other tables; \
                 raise --max-rare-metrics to give them columns"
            ));
        }
        if manifest.format_version < 2 {
            notes.push(
                "this sweep was stored in format 1, so the columns of newer statistics are empty".into(),
            );
        }
        // A shard may have missed a rare metric.
        let mut asked_for = manifest.metrics.iter().map(|measure| &measure.metric).chain(&manifest.series);
        let lacks_metric = manifest.shard.is_none()
            && !names.is_empty()
            && asked_for.any(|metric| !metrics.contains(metric));
        Digest { measures, notes, lacks_metric, ..Digest::default() }
    }

    fn note_trouble(&mut self, manifest: &Manifest, number: u64, row: &Row) {
        let (Some(trouble), point, rep) = (&row.trouble, row.run.point as usize, row.run.rep) else { return };
        let problem = || Problem {
            row: Some(number),
            point: manifest.describe(point),
            rep,
            cause: trouble.text.clone(),
            replay: manifest.replay(point, rep),
        };
        self.causes.add(trouble, point, problem);
        if self.problems.len() < PROBLEMS_KEPT {
            self.problems.push(problem());
        }
    }
}

/// The metrics that get columns, and how many do not. If each point had labels of its own, columns for them all
/// would make the tables grow with the square of the sweep.
fn metric_names(
    manifest: &Manifest,
    schedule: &Schedule,
    journal: &Journal,
    most_rare: usize,
) -> Result<(Vec<String>, usize), Failure> {
    /// Far cheaper to read than the figures.
    #[derive(Deserialize)]
    struct Names {
        metrics: BTreeMap<String, IgnoredAny>,
    }
    let (mut counts, mut runs) = (BTreeMap::<String, u64>::new(), 0);
    let count = |batch: Vec<Vec<String>>| {
        for same in batch.chunk_by(|a, b| a == b) {
            runs += same.len() as u64;
            same[0].iter().for_each(|name| *counts.entry(name.clone()).or_default() += same.len() as u64);
        }
        Ok(())
    };
    journal.read(schedule.runs(), 0, |_, names: Names| names.metrics.into_keys().collect(), count)?;
    let chosen = manifest.chosen();
    let is_rare = |(name, count): &(&String, &u64)| {
        *count * RARE_ONE_IN < runs
            && !chosen.iter().any(|measure| measure.metric == **name)
            && !manifest.series.contains(name)
    };
    let rare = Some(counts.iter().filter(is_rare).count()).filter(|rare| *rare > most_rare);
    let kept = counts.iter().filter(|metric| rare.is_none() || !is_rare(metric));
    Ok((kept.map(|(name, _)| name.clone()).collect(), rare.unwrap_or(0)))
}
