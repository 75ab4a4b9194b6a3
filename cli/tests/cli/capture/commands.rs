//! The built-in capture, under every command that takes a scenario.

use predicates::str::contains;
use serde_json::Value;

use crate::support::Sandbox;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[test]
fn a_plain_run_matches_the_recording_and_ranks_a_rare_route_above_the_costliest() {
    let sandbox = Sandbox::new();
    let run = sandbox.json("run captured-shop --out o");
    for stat in ["p50", "p90", "p99"] {
        let [real, played] = ["recorded", "metrics"].map(|side| number(&run[side]["request.latency"][stat]));
        assert!((played / real - 1.0).abs() < 0.2, "{stat} was {real} and is replayed as {played}");
    }
    assert_eq!([&run["capacity"]["bottleneck"], &run["routes"][0]["label"]], ["loop", "GET /search"]);
    assert_eq!(run["capacity"]["rate"], run["metrics"]["request.capacity_rate"]["mean"]);
    let p99 = |param| {
        number(
            &run["fixes"]["changes"].as_array().unwrap().iter().find(|fix| fix["param"] == param).unwrap()["p99"]
                ["value"],
        )
    };
    assert!(p99("cost[GET /export]=0.5") < p99("cost[GET /search]=0.5"));
    let page = std::fs::read_to_string(sandbox.path("o/report.html")).unwrap();
    assert!(
        page.contains("Latency against load")
            && page.contains("double the limiter")
            && sandbox.path("o/load.svg").exists()
    );
}

#[test]
fn a_slow_request_is_explained_by_routes_and_its_parts_add_up() {
    let why = Sandbox::new().json("why captured-shop --request");
    let parts = why["parts"].as_array().unwrap();
    assert!(
        (parts.iter().map(|part| number(&part["ms"])).sum::<f64>() - number(&why["latency_ms"])).abs() < 1e-3
    );
    assert!(parts.iter().any(|part| part["label"] == "GET /export"), "{why:#}");
}

#[test]
fn a_sweep_gives_bands_and_the_capacity_and_says_where_latency_cannot_be_predicted() {
    let sandbox = Sandbox::new();
    let capacity = number(&sandbox.json("run captured-shop --no-files")["capacity"]["rate"]);
    let [low, high] = [0.5, 0.9].map(|share| (share * capacity).round());
    let sweep =
        sandbox.loopsim(&format!("sweep captured-shop --vary rate={low},{high} --out o")).assert().success();
    sweep
        .stdout(contains("request.capacity_rate"))
        .stdout(contains(" to "))
        .stderr(contains(format!("at rate={high}. There the latency is too sensitive")));
    assert!(
        std::fs::read_to_string(sandbox.path("o/sweep-request.latency.p99.svg"))
            .unwrap()
            .contains("all costs 20% lower")
    );
}

#[test]
fn find_gives_the_load_at_which_a_budget_breaks_within_the_band_of_the_costs() {
    let answer = Sandbox::new().json(
        "find captured-shop --vary rate=20..300:5 --budget 'request.latency.p90 < 100' --reps 1 --no-files",
    );
    assert!(
        number(&answer["low"]) < number(&answer["value"])
            && number(&answer["value"]) < number(&answer["high"]),
        "{answer:#}"
    );
}

#[test]
fn tune_and_compare_take_its_what_ifs() {
    let sandbox = Sandbox::new();
    let flags = "captured-shop --vary instances=1,2 --reps 2 --until 5s --no-files";
    let best = &sandbox.json(&format!("tune {flags} --maximize request.capacity_rate.mean"))["best"];
    assert_eq!(number(&best["params"]["instances"]), 2.0);
    sandbox.loopsim(&format!("compare {flags}")).assert().success().stdout(contains("request.capacity_rate"));
}

#[test]
fn a_sweep_notices_that_its_capture_has_changed() {
    let text = include_str!("../../fixtures/format-1.loopcap");
    let sandbox = Sandbox::with("a.loopcap", text);
    let sweep = || sandbox.json("sweep a.loopcap --vary cost=1,2 --force");
    assert_eq!([&sweep()["reused"], &sweep()["reused"]], [0, 2]);
    sandbox.write("a.loopcap", &text.replace("tidy", "sweep"));
    assert_eq!(sweep()["reused"], 0);
}
