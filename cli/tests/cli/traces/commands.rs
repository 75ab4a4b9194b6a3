//! What the commands make of a trace.

use predicates::str::contains;

use super::made::{near, one_click};
use crate::support::Sandbox;

#[test]
fn the_built_in_trace_replays_within_five_percent_of_what_it_recorded() {
    let run = Sandbox::new().json("run traced-dashboard --no-files");
    // Worked out from the trace by bench/trace/figures.mjs.
    for (metric, stat, real) in [
        ("interaction.inp", "max", 98.6),
        ("interaction.latency", "mean", 43.3),
        ("loop.blocking_time", "max", 237.0),
    ] {
        assert!(near(&run["recorded"][metric][stat], real, 0.1), "{metric}: {}", run["recorded"][metric]);
        assert!(
            near(&run["metrics"][metric][stat], real, 0.05 * real),
            "{metric}: {}",
            run["metrics"][metric]
        );
    }
    assert_eq!(run["warnings"], serde_json::json!([]));
}

#[test]
fn why_splits_an_interaction_into_parts_that_add_up() {
    let sandbox = Sandbox::new();
    let why = sandbox.json("why traced-dashboard");
    let parts = why["parts"].as_array().unwrap();
    assert!(near(&why["latency_ms"], parts.iter().map(|part| part["ms"].as_f64().unwrap()).sum(), 0.02));
    assert_eq!(
        (&why["interaction"], &parts[0]["kind"], &parts[0]["label"]),
        (&5.into(), &"delay".into(), &"rankAll".into())
    );
    sandbox
        .loopsim("why traced-dashboard --interaction 9")
        .assert()
        .success()
        .stdout(contains("processing    rankAll plain.js:37"));
    sandbox.loopsim("why traced-dashboard --interaction 11").assert().code(2).stderr(contains("1 to 10"));
    sandbox.loopsim("why timer-drift --interaction 1").assert().code(2).stderr(contains("Chrome trace"));
    assert!(sandbox.json("why traced-dashboard --task refresh")["task"].is_number());
}

#[test]
fn the_page_ranks_each_fix_on_this_machine_and_on_a_slower_one() {
    let sandbox = one_click().saved();
    let run = sandbox.json("run t.json --ideal --out o");
    let fixes = run["fixes"]["changes"].as_array().unwrap();
    let halved = fixes.iter().position(|fix| fix["param"] == "cost[rank]=0.5").unwrap();
    assert!(
        near(&fixes[halved]["here"]["value"], 58.0, 0.2)
            && near(&fixes[halved]["four_times_slower"]["value"], 220.0, 0.5)
    );
    assert!(
        near(&fixes[halved]["here"]["low"], 47.2, 0.2) && near(&fixes[halved]["here"]["high"], 68.8, 0.2)
    );
    for better in ["split[rank]=10", "offload[rank]=true"] {
        assert!(fixes[..halved].iter().any(|fix| fix["param"] == better), "{better}");
    }
    // 4 + 104 × 1.88 is 200.
    assert!(near(&run["slowdown"]["value"], 1.88, 0.04), "{}", run["slowdown"]);
    let page = std::fs::read_to_string(sandbox.path("o/report.html")).unwrap();
    assert!(page.contains("split rank every 10 ms") && page.contains("INP on slower machines"));
}

#[test]
fn the_changed_run_is_exported_as_a_chrome_trace_of_that_run() {
    let sandbox = Sandbox::new();
    let changed = sandbox.json("run traced-dashboard -p cost=2 -p cost[rankAll]=0.75 --out o");
    let again = sandbox.json("list o/trace.json");
    for metric in ["interaction.inp", "interaction.processing", "loop.blocking_time"] {
        assert!(
            near(
                &again["recorded"][metric]["max"],
                changed["metrics"][metric]["max"].as_f64().unwrap(),
                0.05
            ),
            "{metric}"
        );
    }
    assert_eq!(again["params"]["cost[rankAll]"], 1);
}

#[test]
fn a_sweep_finds_the_splits_that_keep_the_budget() {
    let sandbox = one_click().saved();
    let flags = "--vary cost=4 --vary 'split[rank]=64..256:x2' --budget 'interaction.inp.max < 200' --out o";
    sandbox.loopsim(&format!("sweep t.json {flags}")).assert().code(1);
    let mut table = csv::Reader::from_path(sandbox.path("o/summary.csv")).unwrap();
    let column = table.headers().unwrap().iter().position(|name| name == "over_budget").unwrap();
    let over: Vec<_> =
        table.records().map(|row| !matches!(&row.unwrap()[column], "0" | "false" | "")).collect();
    assert_eq!(over, [false, false, true]);
}
