//! Loading scenarios and recorded cases.

use std::path::{Path, PathBuf};

use loopsim_analysis::scenario::{Scenario, Setup};
use loopsim_core::{Config, Limits, Outcome};
use serde_json::Value;

/// What a run printed, and its exit code.
pub type Output = (Vec<String>, i32);

/// A program, and the outputs that one real host gave.
pub struct Recording {
    pub path: PathBuf,
    pub host: String,
    pub outputs: Vec<Output>,
}

pub fn truth(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/truth").join(folder)
}

pub fn load(path: &Path) -> Scenario {
    Scenario::load(path.to_str().unwrap(), &Limits::default()).unwrap()
}

/// Every order case, once for each host that it was recorded on.
pub fn order_recordings() -> Vec<Recording> {
    let mut paths: Vec<_> = truth("order").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| {
        path.extension().is_some_and(|extension| extension != "json") && path.with_extension("json").exists()
    });
    paths.sort();
    let of_case = |path: PathBuf| {
        let hosts: Value =
            serde_json::from_str(&std::fs::read_to_string(path.with_extension("json")).unwrap()).unwrap();
        let output = |one: &Value| {
            (serde_json::from_value(one["lines"].clone()).unwrap(), one["exit"].as_i64().unwrap() as i32)
        };
        let recording = |(host, record): (&String, &Value)| Recording {
            path: path.clone(),
            host: host.clone(),
            outputs: record["outputs"].as_array().unwrap().iter().map(output).collect(),
        };
        hosts.as_object().unwrap().iter().map(recording).collect::<Vec<_>>()
    };
    paths.into_iter().flat_map(of_case).collect()
}

impl Recording {
    /// As the case was recorded: on its host, with the pool size of its `points` header.
    pub fn config(&self, scenario: &Scenario) -> Config {
        let source = std::fs::read_to_string(&self.path).unwrap();
        let points = source.lines().find_map(|line| line.strip_prefix("// points: ")).unwrap_or("[{}]");
        let size = serde_json::from_str::<Value>(points).unwrap()[0]["pool_size"].as_u64();
        let params = size.map(|size| ("host.pool_size".to_owned(), size.to_string())).into_iter().collect();
        Setup { host: Some(self.host.clone()), params, ..Setup::default() }.config(scenario).unwrap()
    }

    pub fn name(&self) -> String {
        format!("{} on {}", self.path.file_stem().unwrap().display(), self.host)
    }
}

/// An ideal run of a script that is saved as `name`.
pub fn run_text(name: &str, script: &str, host: &str, params: &[(&str, &str)]) -> Outcome {
    let params = params.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    run_set_up(name, script, Setup { host: Some(host.to_owned()), params, ..Setup::default() }, |_| ())
}

/// The same, as `adjust` leaves its configuration.
pub fn run_with(name: &str, script: &str, host: &str, adjust: impl FnOnce(&mut Config)) -> Outcome {
    run_set_up(name, script, Setup { host: Some(host.to_owned()), ..Setup::default() }, adjust)
}

fn run_set_up(name: &str, script: &str, setup: Setup, adjust: impl FnOnce(&mut Config)) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), script).unwrap();
    let scenario = load(&folder.path().join(name));
    let mut config = Setup { ideal: true, ..setup }.config(&scenario).unwrap();
    adjust(&mut config);
    scenario.run(&config)
}
