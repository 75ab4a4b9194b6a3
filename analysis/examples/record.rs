//! Records what a real runtime does with test cases, in `CASE.json` beside each.
//!
//!     cargo run --example record -- node|chromium RUNS CASE...
//!
//! `NODE` or `CHROMIUM` names the runtime, if not the one on PATH. A case that calls `sim.record`
//! is recorded for its metrics, once per entry of its `// points:` header, and any other for its output.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::{Path, PathBuf};

use loopsim_analysis::real::verify::Spread;
use loopsim_analysis::real::{Job, Kind, RealRun, Runtime};
use loopsim_analysis::scenario::{Scenario, Setup};
use loopsim_core::{Limits, Time};
use serde_json::{Map, Value, json};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// How long a page is left running, unless its case says more.
const PAGE_TIME_MS: f64 = 300.0;

fn main() -> Fallible<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (kind, runs, cases) = match arguments.as_slice() {
        [host, runs, cases @ ..] if host == "node" => (Kind::Node, runs.parse()?, cases),
        [host, runs, cases @ ..] if host == "chromium" => (Kind::Chromium, runs.parse()?, cases),
        _ => return Err("usage: record node|chromium RUNS CASE...".into()),
    };
    let program = std::env::var_os(kind.name().to_uppercase()).map(PathBuf::from);
    let mut runtime = Runtime::start(kind, program.as_deref())?;
    for case in cases {
        let scenario = Scenario::load(case, &Limits::default())?;
        if scenario.hosts().contains(&arguments[0]) {
            let recording = record(&mut runtime, &scenario, runs)?;
            store(&Path::new(case).with_extension("json"), runtime.host(), recording)?;
        }
    }
    Ok(())
}

fn record(runtime: &mut Runtime, scenario: &Scenario, runs: usize) -> Fallible<Value> {
    let header = |key: &str| scenario.source().lines().find_map(|line| line.strip_prefix(key));
    let mut recording = json!({ "version": runtime.version(), "runs": runs });
    let mut points = Vec::new();
    for params in serde_json::from_str::<Vec<Map<String, Value>>>(header("// points:").unwrap_or("[{}]"))? {
        let typed = params.iter().map(|(name, value)| {
            let name = if name == "pool_size" { format!("host.{name}") } else { name.clone() };
            (name, value.as_str().map_or_else(|| value.to_string(), str::to_owned))
        });
        let setup = Setup { host: Some(runtime.host().into()), params: typed.collect(), ..Setup::default() };
        let config = setup.config(scenario)?;
        let expected = if header("// until:").is_some() { config.until } else { Time::from_ms(PAGE_TIME_MS) };
        let job = Job { scenario, config: &config, expected, times_callbacks: false };
        let results = (0..runs).map(|_| runtime.run(job)).collect::<Result<Vec<_>, _>>()?;
        if scenario.source().contains("sim.record") {
            points.push(json!({ "params": params, "metrics": metrics(&results) }));
            recording["points"] = json!(points);
        } else {
            recording["outputs"] = outputs(&results);
        }
    }
    Ok(recording)
}

fn metrics(results: &[RealRun]) -> Map<String, Value> {
    let names: BTreeSet<&String> = results.iter().flat_map(|run| run.samples.keys()).collect();
    let quartiles = |name: &String| {
        let spread = Spread::measured(results, name)?;
        let [median, low, high] = [spread.median, spread.low, spread.high].map(|ms| (ms * 1e3).round() / 1e3);
        Some((name.clone(), json!({ "median": median, "low": low, "high": high })))
    };
    names.into_iter().filter_map(quartiles).collect()
}

fn outputs(results: &[RealRun]) -> Value {
    let mut counts = BTreeMap::new();
    results.iter().for_each(|run| *counts.entry(&run.output).or_insert(0) += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| -count);
    counts
        .into_iter()
        .map(|(output, count)| json!({ "lines": output.lines, "exit": output.exit, "count": count }))
        .collect()
}

/// One line per host.
fn store(file: &Path, host: &str, recording: Value) -> Fallible<()> {
    let mut hosts: BTreeMap<String, Value> =
        if file.exists() { serde_json::from_slice(&std::fs::read(file)?)? } else { BTreeMap::new() };
    hosts.insert(host.to_owned(), recording);
    let lines: Vec<String> =
        hosts.iter().map(|(host, recording)| format!("  \"{host}\": {recording}")).collect();
    Ok(std::fs::write(file, format!("{{\n{}\n}}\n", lines.join(",\n")))?)
}
