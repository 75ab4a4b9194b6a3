//! Runs and sweeps, as the page asks for them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use loopsim_core::{Failure, Outcome};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::controls;
use super::experiment::Experiment;
use super::library::Library;
use super::replies::Replies;
use super::shelf::Shelf;
use crate::explain::details::Details;
use crate::explain::forecast::Forecast;
use crate::explain::output::{Drawing, Watched};
use crate::explain::report::{self, Invocation, Pin, Report};
use crate::explain::{Run, explore, metrics};
use crate::scenario::settings::{Settings, column_name, quoted};
use crate::scenario::{Scenario, Setup};
use crate::study::batch::{Batch, Progress};
use crate::study::budget::Budget;
use crate::study::headline;
use crate::study::measure::Measure;
use crate::study::output::Output;
use crate::study::sweep::{Design, Sweep};
use crate::study::units::Units;

/// How many figures stand above the views.
const HEADLINES: usize = 4;
/// Low enough for the timeline to be seen below a chart.
const CHART_SIZE: (f64, f64) = (840.0, 350.0);
/// After a longer run, the views do not wait for the repeat that its waterfalls need.
const QUICK: Duration = Duration::from_millis(30);
/// That and a forecast would take the cores from the browser, so they start once a slider has come to rest.
const AT_REST: Duration = Duration::from_millis(300);
/// A larger sweep belongs on the command line, which keeps its results.
const MOST_RUNS: u32 = 10_000;

/// What the workbench starts with.
pub struct Options {
    /// A file, or a built-in scenario.
    pub scenario: String,
    /// The first values of the controls, and the limits of every run.
    pub setup: Setup,
    /// They are held against every run.
    pub budgets: Vec<Budget>,
    /// How many tasks the timeline holds one by one.
    pub max_report_tasks: usize,
}

pub(super) struct Bench {
    options: Options,
    pub library: Library,
    pub shelf: Shelf,
}

/// A sweep of one control.
#[derive(Deserialize)]
pub(super) struct Variation {
    experiment: Experiment,
    name: String,
    /// As `--vary` takes them.
    values: String,
    reps: u32,
}

impl Bench {
    /// Refuses what the page could not put right. A script's own faults are for the editor to show.
    pub fn new(options: Options) -> Result<Bench, Failure> {
        let Options { scenario, setup, .. } = &options;
        let library = Library::new(scenario, &setup.limits)?;
        let is_script = || library.project.read(scenario).is_ok_and(|text| text.is_some());
        match library.load(scenario, None) {
            Ok(_) if setup.host.is_none() && setup.params.is_empty() => {}
            Ok(scenario) => _ = setup.config(&scenario)?,
            Err(_) if is_script() => {}
            Err(failure) => return Err(Scenario::load(scenario, &setup.limits).err().unwrap_or(failure)),
        }
        Ok(Bench { options, library, shelf: Shelf::default() })
    }

    /// In bytes. JSON may take twice the room of a script's text.
    pub fn largest_request(&self) -> usize {
        let kb = self.options.setup.limits.source_kb.saturating_mul(2).saturating_add(1024);
        usize::try_from(kb.saturating_mul(1024)).unwrap_or(usize::MAX)
    }

    /// What a new page begins with.
    pub fn start(&self) -> Value {
        let (project, experiment) =
            (&self.library.project, Experiment::of(&self.options.scenario, &self.options.setup));
        // A name from here is told apart from one elsewhere by the working directory.
        let place =
            crate::folder::hash(std::env::current_dir().unwrap_or_default().as_os_str().as_encoded_bytes());
        json!({ "experiment": experiment, "folder": project.folder.join("").to_string_lossy(), "place": place })
    }

    fn prepare(&self, experiment: &Experiment, replies: &Replies) -> Result<(Scenario, Setup), Failure> {
        let plain = Setup {
            interrupt: Some(replies.cancelled.clone()),
            ..experiment.plain_setup(&self.options.setup)?
        };
        Ok((self.library.load(&experiment.scenario, experiment.text.as_deref())?, plain))
    }

    /// Sends the controls, which even a run that never ends must have, and then the views. Those may come again,
    /// as what is slow to make is added.
    pub fn run(&self, experiment: Experiment, replies: &Replies) -> Result<(), Failure> {
        let (started, (scenario, plain)) = (SystemTime::now(), self.prepare(&experiment, replies)?);
        replies.send("controls", controls::of(&scenario, &plain, self.options.setup.host.as_deref())?);
        let setup = experiment.setup(&plain, &scenario)?;
        let (config, drawing) =
            (setup.config(&scenario)?, Drawing { conditions: setup.conditions(), ..Drawing::default() });
        let (mut watched, mut outcome) =
            Watched::run(&scenario, &config, &drawing, self.options.max_report_tasks);
        let files = scenario.files_read().into_iter().map(|(_, path)| path.to_string_lossy().into_owned());
        replies.send(
            "imports",
            self.library.project.stamps(files.filter(|file| !file.contains("node_modules")), Some(started)),
        );
        outcome.error.take_if(|error| error.bad_input).map_or(Ok(()), Err)?;
        if replies.is_cancelled() {
            return Ok(());
        }
        outcome.findings.extend(explore::race(Run {
            scenario: &scenario,
            config: &config,
            outcome: &outcome,
        }));

        let run = Run { scenario: &scenario, config: &config, outcome: &outcome };
        let (mut details, pinned) =
            (watched.repeat_for_details(run), experiment.pinned.and_then(|id| self.shelf.pinned(id)));
        let same_run =
            format!("{}{}", quoted(scenario.argument()), Settings::new(&scenario, &setup)?.flags());
        let command = format!("loopsim run {same_run}{}", self.budget_flags());
        let budgets: Vec<_> = self.options.budgets.iter().map(|budget| budget.judge(&outcome)).collect();
        let pinned = pinned.as_ref().and_then(|kept| kept.pin.as_ref());
        let show = |details: &Details, forecast: Option<Forecast>, is_whole| {
            let invocation = Invocation {
                same_run: &same_run,
                command: &command,
                budgets: &budgets,
                forecast: forecast.as_ref(),
            };
            if !replies.is_cancelled() {
                self.show(
                    Report { pinned, ..watched.report(run, details, invocation) },
                    &setup,
                    is_whole,
                    replies,
                );
            }
        };
        let is_recorded = scenario.recorded().is_some();
        if is_recorded || watched.has_requests() && started.elapsed().is_ok_and(|taken| taken > QUICK) {
            show(&details, None, false);
            std::thread::sleep(AT_REST);
        }
        watched.follow_requests(run, &mut details);
        show(&details, Forecast::by_replaying(run, false), !is_recorded);
        if is_recorded && !replies.is_cancelled() {
            show(&details, Forecast::by_replaying(run, true), true);
        }
        Ok(())
    }

    fn show(&self, report: Report, setup: &Setup, is_whole: bool, replies: &Replies) {
        #[derive(Serialize)]
        struct Shown<T> {
            id: u64,
            html: String,
            data: T,
            #[serde(flatten)]
            rest: Value,
        }
        let (run @ Run { scenario, outcome, .. }, mut views) =
            (report.run, report::views(&report, Some(CHART_SIZE)));
        let rest = json!({
            "facts": report::facts(run),
            "conditions": ([&[outcome.host.clone(), format!("seed {}", outcome.seed)], &setup.conditions()[..]].concat()),
            "notes": setup.notes(scenario),
            "params": outcome.params,
            "headlines": headlines(scenario, outcome, report.pinned),
            "failures": outcome.error.iter().chain(&outcome.failed_checks).collect::<Vec<_>>(),
            "findings": outcome.findings,
            "command": report.invocation.command,
            "isLesson": metrics::is_about_order(outcome),
            "isWhole": is_whole,
            "isOverlaid": report.pinned.is_some(),
        });
        let pin = views.pin(report);
        let figures = views.figures.into_iter().map(|(stem, chart)| (stem.to_owned(), chart));
        let id = self.shelf.keep(figures.collect(), Some(pin));
        replies.send("views", Shown { id, html: views.html, data: views.data, rest });
    }

    /// Sends how many runs are done as it goes, and then the charts and the table.
    pub fn sweep(
        &self,
        Variation { experiment, name, values, reps }: Variation,
        replies: &Replies,
    ) -> Result<(), Failure> {
        let (scenario, plain) = self.prepare(&experiment, replies)?;
        let mut setup = experiment.setup(&plain, &scenario)?;
        // Any other column could be `host`, whose values may name files.
        if !name.starts_with("host.") && scenario.parameters().iter().all(|parameter| parameter.name != name)
        {
            return Err(Failure::input(format!("`{name}` is neither a parameter nor a host setting")));
        }
        setup.params.retain(|(other, _)| *other != name);
        let vary = format!("{}={values}", column_name(&name));
        let design = Design {
            vary: vec![vary.parse().map_err(Failure::input)?],
            reps,
            budgets: self.options.budgets.clone(),
            max_runs: u32::MAX,
            ..Design::default()
        };
        let (flags, budgets) = (Settings::new(&scenario, &setup)?.flags(), self.budget_flags());
        let command = format!(
            "loopsim sweep {}{flags} --vary {} --reps {reps}{budgets}",
            quoted(scenario.argument()),
            quoted(&vary)
        );
        if design.vary[0].count().saturating_mul(reps.max(1).into()) > MOST_RUNS.into() {
            return Err(Failure::input(format!(
                "the page does at most {MOST_RUNS} runs. For more, use {command}"
            )));
        }
        let sweep = Sweep::plan(&scenario, &setup, design)?;
        let scratch = tempfile::tempdir()
            .map_err(|cause| Failure::input(format!("cannot make a folder for the sweep: {cause}")))?;
        let progress = Counter { replies, planned: AtomicU64::new(0), done: AtomicU64::new(0) };
        let output = Output { folder: scratch.path().to_owned(), max_rare_metrics: 100, ..Output::default() };
        let results =
            sweep.run(&output, &Batch { interrupt: replies.cancelled.clone(), progress: &progress })?;
        if !replies.is_cancelled() {
            let figures = sweep.charts(&results);
            let charts: Vec<_> = figures
                .iter()
                .map(|(name, chart)| json!([name, chart.html_of_size(Some(CHART_SIZE))]))
                .collect();
            let (id, facts, blocks) = (self.shelf.keep(figures, None), results.headline(), results.blocks());
            replies.send(
                "sweep",
                json!({ "id": id, "charts": charts, "facts": facts, "blocks": blocks, "command": command }),
            );
        }
        Ok(())
    }

    fn budget_flags(&self) -> String {
        self.options
            .budgets
            .iter()
            .map(|budget| format!(" --budget {}", quoted(&budget.to_string())))
            .collect()
    }
}

/// The figures that say most, each with the pinned run's.
fn headlines(scenario: &Scenario, outcome: &Outcome, pinned: Option<&Pin>) -> Vec<Value> {
    let (units, names) =
        (Units::given_by(scenario), outcome.metrics.keys().map(String::as_str).collect::<Vec<_>>());
    let headline = |measure: &Measure| {
        let (name, stat) = (measure.to_string(), measure.stat_name());
        let [value, pinned] = [Some(&outcome.metrics), pinned.map(|pin| &pin.metrics)].map(|metrics| {
            let summary = metrics?.get(&measure.metric)?;
            let value = summary.stat(stat).filter(|value| value.fract() != 0.0).map_or(f64::MAX, f64::abs);
            let digits = [100.0, 10.0].iter().filter(|most| value < **most).count();
            Some(metrics::figure(summary, stat, digits))
        });
        json!({ "name": name, "unit": units.of(&name), "value": value, "pinned": pinned })
    };
    headline::usual(&names).iter().take(HEADLINES).map(headline).collect()
}

struct Counter<'a> {
    replies: &'a Replies,
    planned: AtomicU64,
    done: AtomicU64,
}

impl Progress for Counter<'_> {
    fn planned(&self, runs: u64) {
        self.planned.fetch_add(runs, Relaxed);
    }

    fn ran(&self) {
        self.replies.send("progress", [self.done.fetch_add(1, Relaxed) + 1, self.planned.load(Relaxed)]);
    }
}
