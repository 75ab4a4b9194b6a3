use serde_json::{Value, json};

use super::{Study, number};

fn change<'a>(comparison: &'a Value, metric: &str) -> &'a Value {
    comparison["changes"].as_array().unwrap().iter().find(|change| change["metric"] == metric).unwrap()
}

#[test]
fn shared_seeds_take_the_noise_out_of_a_change() {
    let study = Study::new();
    let comparison = study.json(0, "loopsim compare product.rhai --vary a=1,2 -p noise=50 --out o");
    let y = change(&comparison, "y.mean");
    assert!(y["a"]["margin"].as_f64().unwrap() > 10.0);
    assert!(
        (y["change"]["mean"].as_f64().unwrap() - 2.0).abs() < 1e-9
            && y["change"]["margin"].as_f64().unwrap() < 1e-9
    );
    let row = study.rows("o/compare.csv").into_iter().find(|row| row["metric"] == "y.mean").unwrap();
    assert_eq!(y["b"]["mean"], number(&row, "b"));
}

#[test]
fn a_change_within_its_interval_is_called_noise() {
    let study = Study::new();
    let verdict = |vary| {
        study
            .exits(0, &format!("loopsim compare product.rhai --vary {vary} --metric y.mean --reps 20"))
            .stdout
    };
    assert!(verdict("noise=1,2").contains("within noise"));
    assert!(verdict("a=2,1").contains("lower"));
}

#[test]
fn two_hosts_part_at_the_first_line_that_differs() {
    let script = r#"print("start"); set_timeout(|| print("one"), 1); set_timeout(|| print("zero"), 0);"#;
    let study = Study::new().with("s.rhai", script);
    let comparison = study.json(0, "loopsim compare s.rhai --host node --host chromium --ideal");
    assert_eq!(comparison["first_difference"], json!({ "line": 2, "a": "one", "b": "zero" }));
    assert_eq!(
        study.json(0, "loopsim compare s.rhai --host node20 --host node22")["first_difference"],
        Value::Null
    );
}

#[test]
fn two_files_get_overlaid_charts_and_their_own_parameters() {
    let study = Study::new()
        .with("old.rhai", r#"print("<b>"); let cost = param("cost", 1); set_interval(|| work(cost), 10);"#)
        .with("new.rhai", r#"set_interval(|| work(1), 10); record("z", 1);"#);
    let comparison = study.json(0, "loopsim compare old.rhai new.rhai -p cost=15 --until 500 --out o");
    assert_eq!(comparison["first_difference"], json!({ "line": 1, "a": "<b>", "b": null }));
    assert!(change(&comparison, "timer.lateness.p99")["change"]["mean"].as_f64().unwrap() < -4.0);
    assert_eq!(change(&comparison, "z.mean")["a"], Value::Null);
    let chart = study.read("o/compare-timer.lateness.svg");
    assert!(chart.contains("old.rhai") && chart.contains("new.rhai"));
    assert!(!study.read("o/report.html").contains("<b>"));
    study.refuses("loopsim compare old.rhai new.rhai -p cots=15", "did you mean `cost`?");
}

#[test]
fn a_side_that_fails_or_breaks_a_budget_exits_with_1() {
    let study = Study::new();
    assert!(study.exits(1, "loopsim compare product.rhai --vary a=1,13").stderr.contains("unlucky"));
    assert!(
        study
            .exits(1, "loopsim compare product.rhai --vary a=1,5 --budget 'y.max < 5'")
            .stderr
            .contains("a=5")
    );
}

#[test]
fn there_must_be_exactly_two_sides() {
    let study = Study::new();
    for flags in [
        "",
        "--vary a=1,2,3",
        "--vary a=0..1e15",
        "--host node --host html --host chromium",
        "--vary a=1,2 --host node --host html",
    ] {
        study.refuses(&format!("loopsim compare product.rhai {flags}"), "two");
    }
}
