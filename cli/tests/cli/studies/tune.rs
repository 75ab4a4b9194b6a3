use serde_json::{Value, json};

use super::{Study, number};

/// A job in chunks: larger ones finish sooner, and hold up the loop for longer.
const JOB: &str = r#"// hosts: node
    let chunk = param("chunk", 1.0);
    let extra = param("extra", 0);
    let noise = param("noise", 0.0);
    record("time", 100.0 / chunk + extra + normal(0, 1) * noise * (1 + extra));
    record("hold", chunk + normal(0, 1) * noise);"#;
const TUNE: &str = "loopsim tune job.rhai --vary chunk=1..64:x2 --minimize time.mean";

fn job() -> Study {
    Study::new().with("job.rhai", JOB)
}

fn chunks(points: &Value) -> Vec<u64> {
    points.as_array().unwrap().iter().map(|point| point["params"]["chunk"].as_u64().unwrap()).collect()
}

#[test]
fn the_best_point_is_a_full_sweeps_in_fewer_runs_and_is_confirmed_on_fresh_seeds() {
    let study = job();
    let points = "job.rhai --vary chunk=1..64:x2 --vary extra=0,5,50 -p noise=0.1 --reps 10";
    let tuning =
        study.json(0, &format!("loopsim tune {points} --minimize time.mean --budget 'hold.max < 25'"));
    let best = &tuning["best"];
    assert_eq!(best["params"], json!({ "chunk": 16, "extra": 0 }));
    study.exits(0, &format!("loopsim sweep {points}"));
    assert_eq!(best["value"], number(&study.rows("out/job/summary.csv")[12], "time.mean"));
    assert!(tuning["runs"].as_u64().unwrap() < 105, "{}", tuning["runs"]);

    let runs = study.rows("out/job/tune/runs.csv");
    let fresh = runs.iter().filter(|row| number(row, "rep") > 10.0).map(|row| number(row, "time.mean"));
    assert!((fresh.sum::<f64>() / 10.0 - best["confirmation"]["value"].as_f64().unwrap()).abs() < 1e-9);
    assert_eq!((&tuning["runs"], &best["confirmation"]["holds"]), (&runs.len().into(), &true.into()));
    assert_eq!(best["value"], number(&study.rows("out/job/tune/summary.csv")[12], "time.mean"));
    assert_eq!(study.rows("out/job/tune/tune.csv")[0]["verdict"], "best");
}

#[test]
fn a_figure_can_be_maximised_above_a_floor() {
    let line = "loopsim tune job.rhai --vary chunk=1..64:x2 --maximize hold.mean --budget 'time.mean > 20' --no-files";
    assert_eq!(job().json(0, line)["best"]["value"], 4.0);
}

#[test]
fn with_no_point_within_the_budgets_there_is_no_best() {
    let tuning = job().json(1, &format!("{TUNE} --budget 'hold.max < 10' --budget 'time.mean < 10'"));
    assert_eq!(tuning["best"], Value::Null);
}

#[test]
fn two_objectives_give_the_front_and_its_chart() {
    let study = job();
    let tuning = study
        .json(0, &format!("{TUNE} --vary extra=0,1 --minimize hold.mean --budget 'hold.max < 10' --out o"));
    assert_eq!(chunks(&tuning["front"]), [8, 4, 2, 1]);
    assert!(tuning["front"].as_array().unwrap().iter().all(|point| point["params"]["extra"] == 0));
    assert!(study.read("o/tune-front.svg").contains("chunk=8"));
}

#[test]
fn runners_up_within_noise_are_named() {
    let script = r#"let chunk = param("chunk", 1); let draws = [normal(0, 1), normal(0, 1), normal(0, 1)];
        record("time", 100 + draws[chunk] + if chunk == 2 { 20 } else { 0 });"#;
    let study = Study::new().with("s.rhai", script);
    let tuning = study.json(0, "loopsim tune s.rhai --vary chunk=0..2 --minimize time.mean");
    let mut named = [chunks(&tuning["front"]), chunks(&tuning["runners_up"])].concat();
    named.sort();
    assert_eq!((named, chunks(&tuning["front"]).len()), (vec![0, 1], 1));
}

#[test]
fn a_winner_that_fails_on_fresh_seeds_is_said_to() {
    let study = Study::new().with("s.rhai", r#"param("chunk", 1); record("y", random());"#);
    study.exits(0, "loopsim sweep s.rhai --reps 2 --out draws");
    let [first, second] = [0, 1].map(|rep| number(&study.rows("draws/runs.csv")[rep], "y.mean"));
    let budget = format!("y.mean {} {}", if first < second { '<' } else { '>' }, first.midpoint(second));
    let tuning = study.json(
        0,
        &format!("loopsim tune s.rhai --vary chunk=1 --reps 1 --minimize y.mean --budget '{budget}'"),
    );
    assert_eq!(tuning["best"]["confirmation"]["holds"], false);
    assert!(tuning["notes"].to_string().contains("not confirmed"));
}

#[test]
fn a_search_resumes_and_reuses_its_runs_for_another_budget() {
    let study = job();
    let tune = |flags: &str| study.json(0, &format!("{TUNE} -p noise=0.5 --budget 'hold.max < 25' {flags}"));
    tune("--out whole --jobs 1");
    study.exits(0, "mkdir o; cp whole/manifest.json o; head -9 whole/journal.jsonl > o/journal.jsonl");
    assert_eq!(tune("--out o --jobs 3")["reused"], 9);
    study.assert_same_files("o", "whole");
    let stricter = tune("--out o --budget 'hold.max < 12'");
    assert!(stricter["best"]["params"]["chunk"] == 8 && stricter["reused"].as_u64().unwrap() >= 7);
    study.refuses("loopsim sweep job.rhai --vary chunk=1..64:x2 -p noise=0.5 --out o", "`loopsim tune`");
}

#[test]
fn a_point_that_throws_or_starves_never_wins() {
    let script = r#"// hosts: node
        fn spin() { queue_microtask(spin); } let chunk = param("chunk", 1); record("time", chunk);
        if chunk == 1 { throw "oops"; } if chunk == 2 { spin(); }"#;
    let study = Study::new().with("job.rhai", script);
    let tuning = study.json(0, &format!("{TUNE} --max-microtasks 100"));
    assert_eq!((chunks(&tuning["front"]), tuning["causes"].as_array().unwrap().len()), (vec![4], 2));
}

#[test]
fn a_mistake_is_an_error_and_not_an_answer() {
    let study = job();
    study.refuses(&format!("{TUNE} --budget 'hodl.max < 1'"), "`hold`");
    study.refuses("loopsim tune job.rhai --vary chunk=1,2", "--minimize");
    study.refuses("loopsim tune job.rhai --minimize time.mean", "--vary");
}

#[test]
fn a_range_that_has_one_value_for_lack_of_a_step_is_refused() {
    Study::new().refuses("loopsim tune product.rhai --vary a=0.1..0.9 --minimize y.mean", "0.1..0.9:0.1");
}

#[test]
fn a_run_that_never_recorded_the_objective_is_not_taken_for_a_misspelling() {
    let study = Study::new().with("s.rhai", r#"let a = param("a", 0); if a > 0 { record("job", a); }"#);
    study.exits(0, "loopsim tune s.rhai --vary a=0,1 --minimize job.mean --out o");
    assert_eq!(study.column("o/tune.csv", "verdict"), ["best", "the run has no metric `job`"]);
}
