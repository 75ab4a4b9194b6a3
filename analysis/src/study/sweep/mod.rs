//! Sweeps: one run per point and replication, kept on disk as it ends.

mod charts;
mod effects;
pub(crate) mod grid;
pub(crate) mod headline;
mod journal;
mod manifest;
mod merge;
mod report;
mod results;
mod schedule;
mod shard;
mod slurm;
mod store;
mod tables;
pub(crate) mod vary;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use loopsim_core::Failure;

use journal::{Journal, Record, RunId};
use manifest::{Identity, Manifest, Precision};
pub use merge::merge;
use results::PointResult;
pub use results::{Problem, Results};
use schedule::Schedule;
pub use shard::Shard;
pub use slurm::{Slurm, Submitted};
use store::Store;
pub(crate) use tables::INTERVAL_ENDS;
pub use vary::Vary;

use crate::scenario::settings::{Configs, HOST, Settings, seed_of_rep};
use crate::scenario::{Scenario, Setup};
use crate::study::batch::Batch;
use crate::study::budget::{Budget, Measure};
pub use crate::study::output::Output;
use crate::text::counted;

/// What to run, beside the scenario and the settings that hold at every point.
#[derive(Clone, Debug)]
pub struct Design {
    /// A CSV file with a column per parameter and a row per point.
    pub grid: Option<PathBuf>,
    /// Each multiplies the points.
    pub vary: Vec<Vary>,
    /// The runs at each point or, with a precision, the fewest.
    pub reps: u32,
    /// Replicate until half the first metric's interval is within this share of its mean.
    pub precision: Option<f64>,
    /// Where the search for that precision gives up.
    pub max_reps: u32,
    /// What to print and chart.
    pub metrics: Vec<Measure>,
    /// What every run must keep to.
    pub budgets: Vec<Budget>,
    /// The part to run, if not all.
    pub shard: Option<Shard>,
    /// The most that points times replications may be.
    pub max_runs: u32,
}

/// A sweep whose every point has been checked.
pub struct Sweep<'a> {
    configs: Configs<'a>,
    manifest: Manifest,
}

impl<'a> Sweep<'a> {
    /// Reads the grid and checks the design. Nothing is run or written yet.
    pub fn plan(scenario: &'a Scenario, setup: &Setup, design: Design) -> Result<Sweep<'a>, Failure> {
        let (configs, settings) = (Configs::new(scenario), Settings::new(scenario, setup)?);
        let grid = grid::table(scenario, setup, &design)?;
        let Design { grid: _, vary, reps, precision, max_reps, metrics, budgets, shard, max_runs } = design;
        let reps =
            precision.map_or(reps, |_| reps.max(schedule::LEAST_REPS_FOR_PRECISION.min(max_reps))).max(1);
        let points = grid::count(grid.as_ref(), &vary);
        if points.saturating_mul(reps.into()) > max_runs.into() {
            let size = format!("{} of {} each", counted(points, "point"), counted(reps.into(), "run"));
            return Err(Failure::input(format!(
                "{size} are more than {max_runs} runs; raise the limit with --max-runs"
            )));
        }
        let grid::Points { columns, values: points } =
            grid::points(&configs, &settings, grid.as_ref(), &vary)?;
        let mut manifest = Manifest {
            format_version: manifest::FORMAT_VERSION,
            loopsim_version: env!("CARGO_PKG_VERSION").to_owned(),
            scenario: Identity {
                name: scenario.name().to_owned(),
                path: scenario.argument().to_owned(),
                hash: manifest::hash(scenario.source().as_bytes()),
            },
            settings,
            host_files: BTreeMap::new(),
            reps,
            precision: precision.map(|share| Precision { share, max_reps }),
            metrics,
            budgets,
            shard,
            columns,
            points,
            files_read: BTreeMap::new(),
        };
        manifest.host_files = host_files(&manifest)?;
        Ok(Sweep { configs, manifest })
    }

    /// Does the runs that the output folder lacks, then writes its tables, charts and report.
    pub fn run(&self, output: &Output, batch: &Batch) -> Result<Results, Failure> {
        let (mut store, mut journal) = self.open(output)?;
        let mut schedule = Schedule::new(&self.manifest);
        let stored_before = journal.runs().count();
        while !batch.is_interrupted()
            && let missing = schedule.missing(&journal)?
            && !missing.is_empty()
        {
            self.simulate(&missing, &mut store, &mut journal, batch)?;
        }
        let fresh = (journal.runs().count() - stored_before) as u64;
        let results = finish(&store, &self.manifest, schedule, journal, output)?;
        Ok(Results { reused: results.runs - fresh, ..results })
    }

    fn open(&self, output: &Output) -> Result<(Store, Journal), Failure> {
        Store::open(&output.folder, &self.manifest, output.force, &|stored, journal| {
            self.doubt(stored, journal)
        })
    }

    fn simulate(
        &self,
        runs: &[RunId],
        store: &mut Store,
        journal: &mut Journal,
        batch: &Batch,
    ) -> Result<(), Failure> {
        let (scenario, keys) = (self.configs.scenario, journal.keys.clone());
        let disk = Mutex::new((store, journal));
        let job = |index: usize| {
            let RunId { point, rep } = runs[index];
            (point as usize, seed_of_rep(self.manifest.seed_at(point as usize), rep))
        };
        let config = |point| self.configs.of(&self.manifest.settings_at(point));
        batch.run(scenario, runs.len(), job, config, |index, outcome| {
            let run = runs[index];
            let (line, files) = (
                Record::new(keys[run.point as usize], run.rep, outcome, self.folder()).line(),
                scenario.files_read(),
            );
            let (store, journal) = &mut *disk.lock().expect("appending does not panic");
            store.note_files(&self.manifest, files)?;
            journal.append(run, &line)
        })
    }

    fn folder(&self) -> &Path {
        Path::new(self.configs.scenario.file()).parent().unwrap_or(Path::new(""))
    }

    /// Why the runs in a folder whose manifest fits may still be out of date.
    fn doubt(&self, stored: &Manifest, journal: &Journal) -> Result<Option<String>, Failure> {
        let edited = |(name, hash): &(&String, &String)| {
            manifest::hash_file(&self.folder().join(name)).as_ref() != Ok(hash)
        };
        if let Some((name, _)) = stored.files_read.iter().find(edited) {
            return Ok(Some(manifest::edited(name)));
        }
        // No hash covers the model itself, or a file whose absence was the error.
        let release = &stored.loopsim_version;
        if *release != self.manifest.loopsim_version && !self.repeats(journal, journal.runs().next())? {
            return Ok(Some(format!("results of loopsim {release}, which this release does not repeat")));
        }
        Ok((!self.repeats(journal, journal.an_error)?).then(|| "errors that no longer occur".to_owned()))
    }

    /// Whether `run` comes out as it is stored.
    fn repeats(&self, journal: &Journal, run: Option<RunId>) -> Result<bool, Failure> {
        let Some((run, line)) = journal.lines(run.into_iter()).next().transpose()? else { return Ok(true) };
        let point = run.point as usize;
        let mut config = self.configs.of(&self.manifest.settings_at(point))?;
        config.seed = seed_of_rep(config.seed, run.rep);
        let again =
            Record::new(journal.keys[point], run.rep, self.configs.scenario.run(&config), self.folder());
        Ok(serde_json::from_slice(&line).is_ok_and(|stored| again.agrees_with(&stored)))
    }
}

fn host_files(manifest: &Manifest) -> Result<BTreeMap<String, String>, Failure> {
    let varied = (0..manifest.points.len())
        .filter_map(|point| manifest.cells(point).find(|(column, _)| *column == HOST));
    let hosts: BTreeSet<&str> = varied.map(|(_, host)| host).chain(manifest.settings.get(HOST)).collect();
    let files = hosts.into_iter().filter(|host| loopsim_core::Profile::named(host).is_err());
    files.map(|file| Ok((file.to_owned(), manifest::hash_file(Path::new(file))?))).collect()
}

/// Makes every file that follows from the journal.
fn finish(
    store: &Store,
    manifest: &Manifest,
    mut schedule: Schedule,
    journal: Journal,
    output: &Output,
) -> Result<Results, Failure> {
    let complete = schedule.missing(&journal)?.is_empty();
    let digest = tables::write(&store.folder, manifest, &schedule, &journal)?;
    journal.sort()?;
    let mut results = Results { complete, ..Results::new(manifest, digest) };
    results.notes.extend(schedule.shortfall());
    if !complete {
        results.notes.push("the sweep was interrupted; the same command resumes it".into());
    }
    // A shard has only some runs of a point, so its charts would mislead.
    if manifest.shard.is_none() {
        report::write(&store.folder, output.png, manifest, &results)?;
    }
    store.folder.commit().map(|_| results)
}
