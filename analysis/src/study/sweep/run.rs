//! Planning a sweep, and doing the runs that its folder lacks.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Mutex;

use loopsim_core::{Config, Failure};

use super::design::Design;
use super::finish::finish;
use super::grid;
use super::journal::{Journal, RunId};
use super::manifest::{self, Identity, Manifest, Precision};
use super::report;
use super::results::Results;
use super::schedule::{LEAST_REPS_FOR_PRECISION, Schedule};
use super::store::Store;
use crate::charts::Chart;
use crate::scenario::settings::{Configs, HOST, Settings, seed_of_rep};
use crate::scenario::{Scenario, Setup};
use crate::study::batch::Batch;
use crate::study::course::Sampler;
use crate::study::measure::{Measure, is_built_in};
use crate::study::output::Output;
use crate::study::record::{Record, was_cut};
use crate::study::units::Units;
use crate::text::counted;

/// A sweep whose every point has been checked.
pub struct Sweep<'a> {
    configs: Configs<'a>,
    pub(crate) manifest: Manifest,
}

impl<'a> Sweep<'a> {
    /// Reads the grid and checks the design. Nothing is run or written yet.
    pub fn plan(scenario: &'a Scenario, setup: &Setup, design: Design) -> Result<Sweep<'a>, Failure> {
        let (configs, settings) = (Configs::new(scenario), Settings::new(scenario, setup)?);
        let grid = grid::table(scenario, setup, &design)?;
        let Design { vary, reps, precision, max_reps, metrics, series, budgets, shard, max_runs, .. } =
            design;
        let reps = precision.map_or(reps, |_| reps.max(LEAST_REPS_FOR_PRECISION.min(max_reps))).max(1);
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
                hash: scenario.content_hash(),
            },
            settings,
            host_files: BTreeMap::new(),
            reps,
            precision: precision.map(|share| Precision { share, max_reps }),
            metrics,
            series: plain_metrics(series)?,
            budgets,
            units: Units::given_by(scenario).0,
            tuned: false,
            shard,
            columns,
            points,
            files_read: BTreeMap::new(),
        };
        manifest.host_files = host_files(&configs, &manifest)?;
        Ok(Sweep { configs, manifest })
    }

    /// Does the runs that the output folder lacks, then writes its tables, charts and report.
    pub fn run(&self, output: &Output, batch: &Batch) -> Result<Results, Failure> {
        let mut store = self.open(output)?;
        let mut schedule = Schedule::new(&self.manifest);
        while !batch.is_interrupted()
            && let missing = schedule.missing(&store.journal)?
            && !missing.is_empty()
        {
            self.simulate(&missing, &mut store, batch)?;
        }
        finish(store, &self.manifest, schedule, output)
    }

    /// The charts of its report.
    pub(crate) fn charts(&self, results: &Results) -> Vec<(String, Chart)> {
        report::all_charts(&self.manifest, results)
    }

    pub(crate) fn open(&self, output: &Output) -> Result<Store, Failure> {
        let doubt = |stored: &Manifest, journal: &Journal| self.doubt(stored, journal);
        Store::open(output, &self.manifest, Journal::for_resuming, &doubt)
    }

    /// Does `runs`, and stores each as it ends.
    pub(crate) fn simulate(&self, runs: &[RunId], store: &mut Store, batch: &Batch) -> Result<(), Failure> {
        let store = Mutex::new(store);
        let job = |index: usize| {
            let RunId { point, rep } = runs[index];
            (point as usize, seed_of_rep(self.manifest.seed_at(point as usize), rep))
        };
        let config = |point| self.configs.of(&self.manifest.settings_at(point));
        let keep = |index: usize, record: Record| {
            let files = self.configs.scenario.file_hashes();
            store.lock().expect("storing does not panic").keep(&self.manifest, runs[index], record, files)
        };
        batch.run(runs.len(), job, config, |config| self.record(config), keep)
    }

    fn record(&self, config: &Config) -> Record {
        let (scenario, series) = (self.configs.scenario, &self.manifest.series);
        let sampler = Rc::new(RefCell::new(Sampler::new(series, config)));
        let outcome = if series.is_empty() {
            scenario.run(config)
        } else {
            scenario.run_observed(config, sampler.clone())
        };
        let mut record = Record::new(&outcome, scenario);
        record.cut_under = was_cut(&outcome).then(|| self.manifest.limit_flags());
        record.series = sampler.borrow_mut().finish(&outcome);
        record
    }

    /// Why the runs in a folder whose manifest fits may still be out of date.
    fn doubt(&self, stored: &Manifest, journal: &Journal) -> Result<Option<String>, Failure> {
        let edited = |(name, hash): &(&String, &String)| self.configs.scenario.hash_now(name) != **hash;
        if let Some((name, _)) = stored.files_read.iter().find(edited) {
            return Ok(Some(manifest::edited(name)));
        }
        // No hash covers the model itself, or all that can keep a file from being read.
        let release = &stored.loopsim_version;
        if *release != self.manifest.loopsim_version && !self.repeats(journal, journal.runs().next())? {
            return Ok(Some(format!("results of loopsim {release}, which this release does not repeat")));
        }
        Ok((!self.repeats(journal, journal.an_error)?).then(|| "errors that no longer occur".to_owned()))
    }

    /// Whether `run` comes out as it is stored.
    fn repeats(&self, journal: &Journal, run: Option<RunId>) -> Result<bool, Failure> {
        let Some((run, line)) = journal.lines(run.into_iter()).next().transpose()? else { return Ok(true) };
        let mut config = self.configs.of(&self.manifest.settings_at(run.point as usize))?;
        config.seed = seed_of_rep(config.seed, run.rep);
        let again = self.record(&config);
        Ok(serde_json::from_slice(&line).is_ok_and(|stored| again.unrepeatable || again.agrees_with(&stored)))
    }
}

/// Each of the metrics of `--series` once. A slip that shows only after the runs would cost them all.
fn plain_metrics(series: Vec<String>) -> Result<Vec<String>, Failure> {
    let names: indexmap::IndexSet<String> = series.iter().map(|name| name.trim().to_owned()).collect();
    match names.iter().flat_map(|name| name.parse::<Measure>()).find(|measure| is_built_in(&measure.metric)) {
        Some(Measure { metric, .. }) => Err(Failure::input(format!(
            "--series takes a metric without a statistic, and gives its mean over time; write --series '{metric}'"
        ))),
        None => Ok(names.into_iter().collect()),
    }
}

fn host_files(configs: &Configs, manifest: &Manifest) -> Result<BTreeMap<String, String>, Failure> {
    let varied = (0..manifest.points.len())
        .filter_map(|point| manifest.cells(point).find(|(column, _)| *column == HOST));
    let hosts: BTreeSet<&str> = varied.map(|(_, host)| host).chain(manifest.settings.get(HOST)).collect();
    let hashed = |host: &str| configs.host(host).map(|(_, hash)| Some((host.to_owned(), hash?))).transpose();
    hosts.into_iter().filter_map(hashed).collect()
}
