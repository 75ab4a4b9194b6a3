//! Runs the model and the real runtime, and compares them.

use std::path::Path;

use loopsim_core::{Config, End, Failure, Outcome, Time};

use super::metrics::{self, Metric};
use super::order::Order;
use super::verification::Verification;
use crate::real::job::Job;
use crate::real::kind::Kind;
use crate::real::report::{Ending, RealRun};
use crate::real::runtime::Runtime;
use crate::scenario::{Language, Scenario, Setup, load_profile};

const USUAL_RUNS: u64 = 5;
/// Unless told how many, it makes only as many real runs as fit in this time.
const USUAL_TIME_MS: f64 = 30_000.0;
/// How long a real run goes on after the model's has starved.
const AFTER_STARVING: Time = Time::from_nanos(1_000_000_000);

#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    /// The real runtime, if not the one on PATH.
    pub program: Option<&'a Path>,
    pub runs: Option<u64>,
    /// The largest error of a metric that still agrees, as a share.
    pub tolerance: f64,
}

/// A scenario with its runtime started and its host chosen.
pub struct Trial<'a> {
    scenario: &'a Scenario,
    runtime: Runtime,
    pub config: Config,
    options: Options<'a>,
    notes: Vec<String>,
}

impl<'a> Trial<'a> {
    pub fn prepare(
        scenario: &'a Scenario,
        setup: &Setup,
        options: Options<'a>,
    ) -> Result<Trial<'a>, Failure> {
        if scenario.language() != Some(Language::JavaScript) {
            let message =
                "only JavaScript runs on a real runtime; `loopsim new test.js` writes a scenario in it";
            return Err(Failure::input(message).at(scenario.file(), None));
        }
        if scenario.argument() != scenario.file() {
            let message = format!(
                "a real runtime needs a file; `loopsim new {} --from {}` writes one",
                scenario.file(),
                scenario.name()
            );
            return Err(Failure::input(message));
        }
        let names_node =
            |program: &Path| program.file_name().is_some_and(|name| name.to_string_lossy().contains("node"));
        let host = match (&setup.host, options.program) {
            (Some(host), _) => host,
            (None, Some(program)) if !names_node(program) && scenario.hosts().len() > 1 => "chromium",
            (None, Some(program)) if names_node(program) => "node",
            _ => setup.host_for(scenario),
        };
        let mut config = setup.config_on(load_profile(host)?, scenario)?;
        if Kind::of(&config.profile) != Kind::Node && needs_compiling(scenario) {
            return Err(needs_bundling(scenario, "a real browser runs only JavaScript"));
        }
        let runtime = Runtime::start(Kind::of(&config.profile), options.program)?;
        let mut notes = Vec::new();
        if host.trim().eq_ignore_ascii_case("node") {
            let (profile, changes) = runtime.profile()?;
            let note =
                |change| format!("this Node is linked with an unusual libuv, so the model has {change}");
            notes.extend(changes.iter().map(note));
            config = setup.config_on(profile, scenario)?;
        }
        if config.profile.base() != runtime.host() {
            notes.push(format!(
                "the model is {}, but the real runtime is {}",
                config.profile.base(),
                runtime.version()
            ));
        }
        let settings = setup.params.iter().map(|(name, _)| name).filter(|name| name.starts_with("host."));
        notes.extend(
            settings
                .filter(|name| *name != "host.pool_size")
                .map(|name| format!("{name} changes only the model")),
        );
        Ok(Trial { scenario, runtime, config, options, notes })
    }

    /// Runs the model, then the real thing; `on_run` is told which of how many real runs starts.
    pub fn run(mut self, mut on_run: impl FnMut(u64, u64)) -> Result<Verification, Failure> {
        let predictions = metrics::Predictions::make(self.scenario, &self.config)?;
        let outcomes = &predictions.outcomes;
        let uses_packages = self.scenario.files_read().iter().any(|(name, _)| name.contains("node_modules/"));
        if uses_packages && Kind::of(&self.config.profile) != Kind::Node {
            return Err(needs_bundling(self.scenario, "a real browser cannot import a package by its name"));
        }
        let longest = outcomes.iter().map(|outcome| outcome.time).max().unwrap_or_default();
        let is_silent =
            outcomes.iter().all(|outcome| outcome.lines.is_empty() && !metrics::records_any(outcome));
        let mut config = self.config.clone();
        if outcomes.iter().all(|outcome| outcome.end == End::Starved) {
            config.until = config.until.min(longest + AFTER_STARVING);
        }
        let runs = self.options.runs.unwrap_or(((USUAL_TIME_MS / longest.ms()) as u64).clamp(1, USUAL_RUNS));
        let expected = Time::from_ms(longest.ms() * 1.1 + 100.0);
        let real = (0..runs).map(|run| {
            on_run(run, runs);
            config.seed = self.config.seed.wrapping_add(run);
            self.runtime.run(Job {
                scenario: self.scenario,
                config: &config,
                expected,
                times_callbacks: is_silent,
            })
        });
        let real: Vec<RealRun> = real.collect::<Result<_, _>>()?;

        if needs_compiling(self.scenario) && real.iter().all(RealRun::could_not_parse) {
            return Err(needs_bundling(
                self.scenario,
                &format!("{} cannot run this file", self.runtime.version()),
            ));
        }

        let order = Order::compare(self.scenario, &self.config, outcomes, &real);
        let metrics = predictions.compare(&real, self.options.tolerance);
        self.explain(&order, &metrics, outcomes, &real);
        let mut failed_checks: Vec<String> = real.into_iter().flat_map(|run| run.failed_checks).collect();
        failed_checks.sort();
        failed_checks.dedup();
        Ok(Verification {
            scenario: self.scenario.name().to_owned(),
            host: self.config.profile.name().to_owned(),
            runtime: self.runtime.version().to_owned(),
            runs,
            agrees: order.agrees
                && metrics.iter().all(|metric| metric.agrees)
                && failed_checks.is_empty()
                    == outcomes.iter().all(|outcome| outcome.failed_checks.is_empty()),
            order,
            tolerance_ratio: self.options.tolerance,
            metrics,
            failed_checks,
            notes: self.notes,
        })
    }

    /// Adds the likely causes of a disagreement, and what was not compared.
    fn explain(&mut self, order: &Order, metrics: &[Metric], outcomes: &[Outcome], real: &[RealRun]) {
        let mut note = |applies: bool, text: &str| self.notes.extend(applies.then(|| text.to_owned()));
        let crash = real
            .iter()
            .find(|run| run.output.exit != 0 && !run.complaint.is_empty())
            .filter(|_| !order.agrees);
        if let Some(run) = crash {
            note(true, &format!("the real run wrote to standard error:\n{}", run.complaint));
        }
        if let Some(error) = outcomes[0].error.as_ref().filter(|_| !order.agrees) {
            note(true, &format!("the model's run failed: {error}"));
        }
        note(
            order.differs_only_in_numbers(),
            "the lines differ only in numbers; if those are times, report them with sim.record, which allows for noise",
        );
        note(
            real.iter().any(|run| run.ending == Ending::Killed),
            "a real run was still blocked at the horizon and was killed, so its metrics are lost",
        );
        note(
            metrics.is_empty()
                && order.real.iter().chain(&order.model).all(|seen| seen.output.lines.is_empty()),
            "the script prints nothing and records nothing, so only its exit code was compared",
        );
        let timing_differs = metrics.iter().any(|metric| !metric.agrees);
        let uncosted = outcomes[0].findings.iter().any(|finding| finding.kind == "uncosted-work");
        note(
            uncosted && (timing_differs || !order.agrees),
            "plain computing takes no time in the model; declare it with sim.work",
        );
        note(
            timing_differs,
            "a busy machine adds delay, and `loopsim calibrate` fits the model to a different one",
        );
    }
}

/// As TypeScript and JSX do.
fn needs_compiling(scenario: &Scenario) -> bool {
    !scenario.file().to_lowercase().ends_with("js")
}

fn needs_bundling(scenario: &Scenario, cause: &str) -> Failure {
    Failure::input(format!("{cause}; bundle this file, as with esbuild, and verify that"))
        .at(scenario.file(), None)
}
