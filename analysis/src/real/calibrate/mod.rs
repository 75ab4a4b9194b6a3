//! Fits a host's settings to this machine.
//!
//! A probe is a scenario whose metrics are named after settings. It runs on the real runtime, and
//! then on the model, where each of those settings is adjusted until its metric comes out the same.

mod fit;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use loopsim_core::{Config, Failure, Limits, Setting};
use serde::Serialize;

use crate::real::job::Job;
use crate::real::kind::Kind;
use crate::real::report::{Output, RealRun};
use crate::real::runtime::Runtime;
use crate::real::verify::Spread;
use crate::scenario::Scenario;

/// No new round of probes starts if it would end later than this.
const TIME_ALLOWED: Duration = Duration::from_secs(42);
const MOST_ROUNDS: usize = 9;
/// Runs that differ by more than this share suggest a busy machine.
const NOISY: f64 = 0.5;

struct Probe {
    file: &'static str,
    source: &'static str,
    /// Whether its metrics are the settings' values themselves, so that the model is not needed.
    is_direct: bool,
}

macro_rules! probe {
    ($file:literal, direct: $is_direct:literal) => {
        Probe {
            file: $file,
            source: concat!(include_str!("probes/shared.js"), include_str!(concat!("probes/", $file))),
            is_direct: $is_direct,
        }
    };
}

/// In the order of fitting: later probes build on the settings of earlier ones.
const NODE_PROBES: &[Probe] = &[
    probe!("node-loop.cjs", direct: false),
    probe!("node-io.cjs", direct: false),
    probe!("node-worker.cjs", direct: false),
    probe!("node-speed.cjs", direct: true),
];
const CHROMIUM_PROBES: &[Probe] = &[
    probe!("chromium-loop.js", direct: false),
    probe!("chromium-io.js", direct: false),
    probe!("chromium-worker.js", direct: false),
];
/// The workers' scripts, by name.
const HELPERS: [(&str, &str); 2] = [
    ("node-echo.cjs", include_str!("probes/node-echo.cjs")),
    ("chromium-echo.js", include_str!("probes/chromium-echo.js")),
];

/// One setting, before and after.
#[derive(Debug, Serialize)]
pub struct Fitted {
    pub name: &'static str,
    pub unit: &'static str,
    pub default: f64,
    pub value: f64,
    /// The distance between the quartiles of its probe's real runs, as a share of their median.
    pub spread_ratio: f64,
}

#[derive(Debug, Serialize)]
pub struct Calibration {
    /// The built-in host that the profile extends.
    pub extends: &'static str,
    pub runtime: String,
    pub rounds: usize,
    /// Whether the runs differed so much that the machine was probably busy.
    pub noisy: bool,
    pub settings: Vec<Fitted>,
    /// The text of the profile's file.
    #[serde(skip)]
    pub toml: String,
}

/// Measures `program`, or the runtime on PATH, for about 45 s. `on_probe` is told each probe's name and the share done.
pub fn calibrate(
    kind: Kind,
    program: Option<&Path>,
    interrupt: Arc<AtomicBool>,
    mut on_probe: impl FnMut(&str, f64),
) -> Result<Calibration, Failure> {
    let began = Instant::now();
    let mut runtime = Runtime::start(kind, program)?;
    let mut config = Config::new(runtime.profile()?.0);
    config.interrupt = Some(interrupt);
    let probes = if kind == Kind::Node { NODE_PROBES } else { CHROMIUM_PROBES };
    let folder =
        tempfile::tempdir().map_err(|error| Failure::input(format!("no temporary folder: {error}")))?;
    let scenarios = unpack(probes, folder.path())?;

    let mut runs: Vec<Vec<RealRun>> = vec![Vec::new(); probes.len()];
    let mut round_time = Duration::ZERO;
    while runs[0].is_empty() || (runs[0].len() < MOST_ROUNDS && began.elapsed() + round_time < TIME_ALLOWED) {
        let round_began = Instant::now();
        for ((probe, scenario), runs) in probes.iter().zip(&scenarios).zip(&mut runs) {
            let done =
                began.elapsed().div_duration_f64(TIME_ALLOWED).max(runs.len() as f64 / MOST_ROUNDS as f64);
            on_probe(scenario.name(), done);
            runs.push(measure(&mut runtime, probe, scenario, &config)?);
        }
        round_time = round_began.elapsed();
    }
    let (version, extends) = (runtime.version().to_owned(), runtime.host());
    drop(runtime);

    let mut settings = Vec::new();
    for ((probe, scenario), runs) in probes.iter().zip(&scenarios).zip(&runs) {
        settings.extend(fit_probe(probe, scenario, runs, &mut config)?);
    }
    let spreads: Vec<f64> = settings.iter().map(|setting| setting.spread_ratio).collect();
    Ok(Calibration {
        toml: config.profile.to_toml(&format!("{version}, calibrated on {}", std::env::consts::OS)),
        noisy: crate::real::verify::median(&spreads).is_some_and(|spread| spread > NOISY),
        rounds: runs[0].len(),
        runtime: version,
        extends,
        settings,
    })
}

fn unpack(probes: &[Probe], folder: &Path) -> Result<Vec<Scenario>, Failure> {
    for (file, source) in probes.iter().map(|probe| (probe.file, probe.source)).chain(HELPERS) {
        std::fs::write(folder.join(file), source)
            .map_err(|error| Failure::input(format!("cannot write {file}: {error}")))?;
    }
    probes
        .iter()
        .map(|probe| Scenario::load(&folder.join(probe.file).to_string_lossy(), &Limits::default()))
        .collect()
}

/// Each probe prints `done` and stops, so the driver leaves it alone until then.
fn measure(
    runtime: &mut Runtime,
    probe: &Probe,
    scenario: &Scenario,
    config: &Config,
) -> Result<RealRun, Failure> {
    let run = runtime.run(Job { scenario, config, expected: config.until, times_callbacks: false })?;
    let Output { lines, exit } = &run.output;
    if *exit == 0 && lines.last().is_some_and(|line| line == "done") {
        return Ok(run);
    }
    Err(Failure::new(format!(
        "the probe {} did not finish on {}\n{}",
        probe.file,
        runtime.version(),
        run.complaint
    )))
}

fn fit_probe(
    probe: &Probe,
    scenario: &Scenario,
    runs: &[RealRun],
    config: &mut Config,
) -> Result<Vec<Fitted>, Failure> {
    let (mut fitted, mut knobs) = (Vec::new(), Vec::new());
    for Setting { name, unit, value, .. } in config.profile.settings() {
        let Some((spread, default)) = Spread::measured(runs, name).zip(value.as_number()) else { continue };
        let spread_ratio = (spread.high - spread.low) / spread.median.abs().max(f64::EPSILON);
        knobs.push(fit::Knob {
            name,
            value: if probe.is_direct { spread.median } else { default },
            target: spread.median,
        });
        fitted.push(Fitted { name, unit, default, value: default, spread_ratio });
    }
    if !probe.is_direct {
        fit::solve(scenario, config, &mut knobs)?;
    }
    for (setting, knob) in fitted.iter_mut().zip(knobs) {
        setting.value = fit::rounded(knob.value);
        config.profile.set(setting.name, &setting.value.to_string())?;
    }
    Ok(fitted)
}

#[cfg(test)]
mod tests {
    use loopsim_core::Profile;

    use super::*;

    /// Here the "machine" is the model with each setting a third higher, so the right answer is known.
    #[test]
    fn the_probes_recover_the_settings_of_a_known_machine() {
        for (host, probes) in [("node", NODE_PROBES), ("chromium", CHROMIUM_PROBES)] {
            let folder = tempfile::tempdir().unwrap();
            let scenarios = unpack(probes, folder.path()).unwrap();
            for (probe, scenario) in probes.iter().zip(&scenarios).filter(|(probe, _)| !probe.is_direct) {
                let mut config = Config::new(Profile::named(host).unwrap());
                let (mut machine, metrics) = (config.clone(), scenario.run(&config).metrics);
                for setting in
                    config.profile.settings().iter().filter(|setting| metrics.contains_key(setting.name))
                {
                    let higher = setting.value.as_number().unwrap() * 4.0 / 3.0;
                    machine.profile.set(setting.name, &higher.to_string()).unwrap();
                }
                let runs = (1..=3).map(|seed| {
                    machine.seed = seed;
                    let mut run = RealRun::default();
                    let metrics = scenario.run(&machine).metrics;
                    run.samples =
                        metrics.into_iter().map(|(name, summary)| (name, vec![summary.p50])).collect();
                    run
                });
                let fitted = fit_probe(probe, scenario, &runs.collect::<Vec<_>>(), &mut config).unwrap();
                assert!(fitted.len() >= 4, "{}: {fitted:?}", probe.file);
                for Fitted { name, default, value, .. } in fitted {
                    let wanted = default * 4.0 / 3.0;
                    assert!((value - wanted).abs() <= 0.1 * wanted, "{host} {name}: {value}, not {wanted}");
                }
            }
        }
    }
}
