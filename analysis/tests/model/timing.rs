//! Holds the model's medians against recordings of real runtimes.

use std::fs;
use std::path::{Path, PathBuf};

use loopsim_analysis::charts::{Axis, Chart, Series};
use loopsim_analysis::real::verify::{SEEDS, Spread, error_ratio};
use loopsim_analysis::scenario::{Scenario, Setup};
use loopsim_core::Outcome;
use serde_json::{Map, Value};

use crate::support::{load, truth};

/// The cores of the machine that made the recordings.
const CORES: &str = "2";

struct Prediction {
    case: String,
    what: String,
    predicted: f64,
    measured: f64,
    error: f64,
    /// The distance between the real runs' quartiles, by the measure of the error.
    spread: f64,
}

fn simulate(scenario: &Scenario, host: &str, params: &Map<String, Value>) -> Vec<Outcome> {
    let typed = params.iter().map(|(name, value)| {
        let name = if name == "pool_size" { format!("host.{name}") } else { name.clone() };
        (name, value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    });
    let cores = host.starts_with("node").then(|| ("host.cores".to_owned(), CORES.to_owned()));
    let setup = Setup { host: Some(host.into()), params: typed.chain(cores).collect(), ..Setup::default() };
    let mut config = setup.config(scenario).unwrap();
    let run = |seed| {
        config.seed = seed;
        let outcome = scenario.run(&config);
        assert_eq!(outcome.error, None);
        outcome
    };
    (1..=SEEDS).map(run).collect()
}

fn predict_case(file: &Path) -> Vec<Prediction> {
    let scenario = load(file);
    let recordings: Map<String, Value> =
        serde_json::from_slice(&fs::read(file.with_extension("json")).unwrap()).unwrap();
    let mut predictions = Vec::new();
    for (host, recording) in &recordings {
        for point in recording["points"].as_array().unwrap() {
            let outcomes = simulate(&scenario, host, point["params"].as_object().unwrap());
            for (metric, real) in point["metrics"].as_object().unwrap() {
                let what = format!("{} {host} {} {metric}", scenario.name(), point["params"]);
                let [low, measured, high] = ["low", "median", "high"].map(|key| real[key].as_f64().unwrap());
                let predicted =
                    Spread::predicted(&outcomes, metric).unwrap_or_else(|| panic!("no {what}")).median;
                let (error, spread) = (error_ratio(predicted, measured), (high - low) / measured.max(1.0));
                predictions.push(Prediction {
                    case: scenario.name().into(),
                    what,
                    predicted,
                    measured,
                    error,
                    spread,
                });
            }
        }
    }
    predictions
}

fn predict(set: &str) -> Vec<Prediction> {
    let entries = fs::read_dir(truth(set)).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<PathBuf> =
        entries.filter(|path| path.extension().is_some_and(|extension| extension == "js")).collect();
    files.sort();
    files.iter().flat_map(|file| predict_case(file)).collect()
}

/// In percent, by nearest rank.
fn quantile(predictions: &[Prediction], of: fn(&Prediction) -> f64, share: f64) -> f64 {
    let mut values: Vec<f64> = predictions.iter().map(of).collect();
    values.sort_by(f64::total_cmp);
    100.0 * values[(share * values.len() as f64).ceil() as usize - 1]
}

fn assert_errors(set: &str, most_median: f64, most_p90: f64) {
    let predictions = predict(set);
    for Prediction { what, predicted, measured, error, .. } in &predictions {
        eprintln!("{:6.2}% {predicted:9.3} for {measured:9.3}  {what}", 100.0 * error);
    }
    let [median, p90] = [0.5, 0.9].map(|share| quantile(&predictions, |prediction| prediction.error, share));
    eprintln!("{set}: median {median:.2}%, 90th percentile {p90:.2}%");
    assert!(median <= most_median && p90 <= most_p90);
}

#[test]
fn the_reference_cases_are_predicted_within_1_and_4_percent() {
    assert_errors("timing", 1.0, 4.0);
}

#[test]
fn further_cases_are_predicted_within_one_and_a_half_and_5_percent() {
    assert_errors("timing-further", 1.5, 5.0);
}

#[test]
fn workers_and_hidden_pages_are_predicted_roughly() {
    assert_errors("timing-workers", 3.0, 15.0);
}

fn row(name: &str, predictions: &[Prediction]) -> String {
    let [median, p90, worst] =
        [0.5, 0.9, 1.0].map(|share| quantile(predictions, |prediction| prediction.error, share));
    let spread = quantile(predictions, |prediction| prediction.spread, 0.5);
    format!("| {name} | {} | {median:.1}% | {p90:.1}% | {worst:.1}% | {spread:.1}% |\n", predictions.len())
}

/// With `WRITE_DOCS=1`, it rewrites the tables and the chart instead.
#[test]
#[ignore = "repeats the runs of the other tests"]
fn the_docs_give_the_figures_of_every_case() {
    const MARK: &str = "<!-- written by the accuracy test -->\n";
    const HEAD: &str =
        "Figures | Median error | 90th percentile | Worst | Real spread |\n|---|--:|--:|--:|--:|--:|\n";
    let sets = ["timing", "timing-further", "timing-workers"].map(|set| (set, predict(set)));
    let (mut summary, mut cases) = (format!("\n| Set | {HEAD}"), format!("\n| Case | {HEAD}"));
    for (set, predictions) in &sets {
        summary.push_str(&row(&format!("`{set}`"), predictions));
        for case in predictions.chunk_by(|a, b| a.case == b.case) {
            cases.push_str(&row(&format!("`{set}/{}`", case[0].case), case));
        }
    }
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/accuracy.md");
    let old = fs::read_to_string(&page).unwrap();
    let parts: Vec<&str> = old.split(MARK).collect();
    assert_eq!(parts.len(), 5, "the page must have two pairs of marks");
    let new = [parts[0], &format!("{summary}\n"), parts[2], &format!("{cases}\n"), parts[4]].join(MARK);
    if std::env::var_os("WRITE_DOCS").is_none() {
        return assert_eq!(old.lines().zip(new.lines()).find(|(old, new)| old != new), None);
    }
    fs::write(&page, new).unwrap();
    let series = sets
        .iter()
        .map(|(set, all)| Series::new(*set, all.iter().map(|one| (one.measured, one.predicted)).collect()));
    let (x, y) = (Axis::log("measured (ms)"), Axis::log("predicted (ms)"));
    let chart = Chart::scatter("Predicted against measured", x, y, series.collect()).with_diagonal();
    std::fs::write(page.with_extension("svg"), chart.svg()).unwrap();
}
