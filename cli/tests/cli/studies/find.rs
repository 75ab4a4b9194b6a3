use serde_json::Value;

use super::Study;

fn find(study: &Study, flags: &str) -> Value {
    study.json(0, &format!("loopsim find {flags}"))
}

#[test]
fn the_smallest_value_that_breaks_the_budget_is_found() {
    let study = Study::new();
    let answer = find(&study, "product.rhai --vary a=20..1000 --where 'y.max > 75'");
    let value = answer["value"].as_f64().unwrap();
    assert!(37.5 < value && value < 37.51, "{value}");
    assert_eq!((&answer["name"], &answer["crossing"]), (&"a".into(), &true.into()));
    assert_eq!(find(&study, "product.rhai --vary b=0..1000:1 --budget 'y.max < 75'")["value"], 75.0);
}

#[test]
fn under_noise_the_answer_has_an_interval_that_narrows_with_replications() {
    let study = Study::new();
    let width = |reps: u32| {
        let answer = find(
            &study,
            &format!("product.rhai -p noise=5 --vary b=0..100 --where 'y.mean > 50' --reps {reps}"),
        );
        let [low, value, high] = ["low", "value", "high"].map(|field| answer[field].as_f64().unwrap());
        assert!(low < value && value < high && low < 50.0 && 50.0 < high, "{answer}");
        high - low
    };
    assert!(width(100) < width(8) / 2.0);
}

#[test]
fn a_range_without_a_crossing_is_said_to_have_none() {
    let study = Study::new();
    let never = find(&study, "product.rhai --vary a=1..5 --where 'y.max > 75'");
    assert_eq!((&never["value"], &never["crossing"]), (&Value::Null, &false.into()));
    let always = find(&study, "product.rhai --vary a=50..60 --where 'y.max > 75'");
    assert_eq!((always["value"].as_f64(), &always["crossing"]), (Some(50.0), &false.into()));
    assert!(
        study
            .exits(0, "loopsim find product.rhai --vary a=1..5 --where 'y.max > 75'")
            .stdout
            .contains("No crossing")
    );
}

#[test]
fn a_setting_that_takes_whole_numbers_is_searched_in_whole_numbers() {
    let study = Study::new().with("s.rhai", "// hosts: node\nfor i in 0..7 { pool_job(10, || ()); }");
    assert_eq!(find(&study, "s.rhai --vary host.pool_size=1..100 --where 'pool.wait.max < 5'")["value"], 7.0);
}

#[test]
fn a_run_that_starves_breaks_the_budget() {
    let script = r#"fn spin() { queue_microtask(spin); } record("y", 1); if param("a", 0) >= 4 { spin(); }"#;
    let study = Study::new().with("s.rhai", script);
    let answer = find(&study, "s.rhai --vary a=0..9:1 --where 'y.max > 5' --max-microtasks 100");
    assert_eq!(answer["value"], 4.0);
    assert!(answer["message"].as_str().unwrap().contains("starved"));
}

#[test]
fn a_mistake_is_an_error_and_not_an_answer() {
    let study = Study::new();
    study.refuses(
        "loopsim find product.rhai --vary a=1..5 --where 'timer.latenes.max > 1'",
        "`timer.lateness`",
    );
    study.refuses("loopsim find product.rhai --vary a=1,5 --where 'y.max > 1'", "LO..HI");
    assert!(
        study
            .exits(1, "loopsim find product.rhai --vary a=13..20 --where 'y.max > 30'")
            .stderr
            .contains("unlucky")
    );
}

#[test]
fn a_parameter_that_must_be_whole_is_searched_in_whole_steps() {
    let answer = find(&Study::new(), "fetch-waterfall --vary requests=1..20 --where 'network.wait.max > 30'");
    assert_eq!(answer["value"], 7.0);
}

#[test]
fn of_several_budgets_the_one_that_breaks_first_is_named() {
    let study = Study::new();
    let budgets = "--budget 'y.max < 75' --budget 'task.duration.max < 20' --ideal";
    let answer = find(&study, &format!("product.rhai --vary a=14..100:1 {budgets}"));
    assert_eq!((&answer["value"], &answer["condition"]), (&20.0.into(), &"task.duration.max >= 20".into()));
    let message = answer["message"].as_str().unwrap();
    assert!(
        message.contains("`y.max < 75` still holds") && message.contains("max < 20` breaks"),
        "{message}"
    );
    study.refuses(
        &format!("loopsim find product.rhai --vary a=14..100 {budgets} --budget 'yy.max < 1'"),
        "`yy`",
    );
}

#[test]
fn a_geometric_range_is_searched_in_its_steps() {
    assert_eq!(find(&Study::new(), "product.rhai --vary a=1..1024:x2 --where 'y.max > 75'")["value"], 64.0);
}

#[test]
fn a_run_that_starves_does_not_show_that_a_figure_is_low() {
    let script = r#"fn spin() { queue_microtask(spin); } let a = param("a", 0);
        record("y", if a < 2 { 0 } else { 10 - a }); if a < 2 { spin(); }"#;
    let study = Study::new().with("s.rhai", script);
    assert_eq!(find(&study, "s.rhai --vary a=0..9:1 --where 'y.max < 5' --max-microtasks 100")["value"], 6.0);
}

#[test]
fn a_run_without_the_metric_does_not_show_that_it_is_low() {
    let study = Study::new().with("s.rhai", r#"let a = param("a", 0); if a >= 3 { record("job", 10 - a); }"#);
    let answer = find(&study, "s.rhai --vary a=0..9:1 --where 'job.mean < 5'");
    assert_eq!(answer["value"], 6.0);
    assert!(answer["notes"].to_string().contains("lacks the metric"));
    assert_eq!(find(&study, "s.rhai --vary a=0..9:1 --budget 'job.mean < 5'")["value"], 0.0);
}

#[test]
fn the_run_that_starved_at_the_answer_has_its_command() {
    let script =
        r#"fn spin() { queue_microtask(spin); } record("y", 1); if random() < param("a", 0.0) { spin(); }"#;
    let study = Study::new().with("s.rhai", script);
    let answer = find(&study, "s.rhai --vary a=0..1 --budget 'y.max < 5' --max-microtasks 100");
    let replay = answer["replay"].as_str().unwrap();
    assert!(
        answer["message"].as_str().unwrap().contains(replay) && !replay.contains("--seed 1 "),
        "{replay}"
    );
    assert_eq!(study.json(0, &format!("{replay} --no-files"))["end"], "starved");
}
