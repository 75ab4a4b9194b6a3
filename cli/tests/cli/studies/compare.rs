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
fn there_must_be_two_or_more_sides_of_one_kind() {
    let study = Study::new();
    for flags in ["", "--vary a=1", "--vary a=0..1e15", "--vary a=1,2 --host node --host html"] {
        study.refuses(&format!("loopsim compare product.rhai {flags}"), "two");
    }
}

#[test]
fn each_further_case_is_set_against_the_first() {
    let study = Study::new();
    let comparison = study.json(0, "loopsim compare product.rhai --vary a=1..4:x2 --out o");
    let changes =
        comparison["changes"].as_array().unwrap().iter().filter(|change| change["metric"] == "y.mean");
    let changes: Vec<_> = changes.map(|change| json!([change["side"], change["change"]["mean"]])).collect();
    assert_eq!(changes, [json!([1, 2.0]), json!([2, 6.0])]);
    let rows = study.rows("o/compare.csv").into_iter().filter(|row| row["metric"] == "y.mean");
    assert_eq!(rows.map(|row| row["case"].clone()).collect::<Vec<_>>(), ["a=2", "a=4"]);
    let hosts =
        study.json(0, "loopsim compare product.rhai --host node --host html --host chromium --no-files");
    assert_eq!(hosts["sides"][2]["host"], "chromium");
    study.refuses("loopsim compare product.rhai --vary a=1..3 --reps 5 --max-reps 4", "--max-reps");
}

#[test]
fn an_output_that_differs_only_in_a_later_replication_is_found_and_shown_where_it_differs() {
    let script = r#"const rare = Math.random() < sim.param("p", 0.0);
        console.log("the same ".repeat(50) + (rare ? "odd one" : "usual one"));"#;
    let study = Study::new().with("s.js", script);
    let line = "loopsim compare s.js --vary p=0,0.1 --reps 40 --no-files";
    let comparison = study.json(0, line);
    let other = &comparison["other_outputs"][0];
    assert!(other["first_rep"].as_u64().unwrap() > 1 && other["reps"].as_u64().unwrap() < 15, "{other}");
    assert!(comparison["first_difference"]["b"].as_str().unwrap().ends_with("odd one"));
    assert!(study.exits(0, other["replays"][1].as_str().unwrap()).stdout.contains("odd one"));
    let printed = study.exits(0, line).stdout;
    assert!(printed.contains(&format!("differs in {} of 40 replications", other["reps"])), "{printed}");
    assert!(printed.contains("odd one") && printed.contains("usual one"), "{printed}");
}

#[test]
fn means_and_change_come_from_the_same_pairs_and_a_failed_run_has_its_own_command() {
    let script = r#"// hosts: node
        let x = random(); record("y", x); if x > param("most", 1.0) { throw "rare"; }"#;
    let study = Study::new().with("s.rhai", script);
    let comparison = study.json(1, "loopsim compare s.rhai --vary most=1,0.8 --reps 30 --out o");
    let y = change(&comparison, "y.mean");
    assert!(y["a"] == y["b"] && y["a"]["runs"].as_u64().unwrap() < 30, "{y}");
    for example in comparison["sides"][1]["causes"][0]["examples"].as_array().unwrap() {
        assert!(study.exits(1, example["replay"].as_str().unwrap()).stderr.contains("rare"));
    }
    let page = study.read("o/report.html");
    assert!(page.find("rare").unwrap() < page.find("<h2>Output").unwrap());
}

#[test]
fn scenarios_on_unlike_hosts_get_a_warning() {
    let study = Study::new().with("page.rhai", "// hosts: chromium\nwork(1);");
    assert!(study.exits(0, "loopsim compare product.rhai page.rhai").stderr.contains("different hosts"));
    assert!(
        !study.exits(0, "loopsim compare product.rhai page.rhai --host node").stderr.contains("different")
    );
}

#[test]
fn a_difference_on_standard_error_is_noted() {
    let study = Study::new().with("s.js", "console.error(sim.param('a', 1) > 2 ? 'late' : 'in time');");
    let line = "loopsim compare s.js --host node --vary a=1,2,3 --reps 2 --no-files";
    let notes = study.json(0, line)["notes"].clone();
    let note = "a=1 and a=3 print different text to standard error in 2 of 2 replications";
    assert_eq!(notes, serde_json::json!([note]));
}
