//! Records a trace in real Chromium, and opens an exported one in its DevTools.

use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;

use super::made::near;
use crate::support::Sandbox;

fn chromium(sandbox: &Sandbox, job: &str, file: &str) -> Value {
    let mut node = Command::new("node");
    node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/traces/chromium.mjs"))
        .arg(job)
        .arg(sandbox.path(file));
    serde_json::from_slice(&node.timeout(Duration::from_secs(300)).assert().success().get_output().stdout)
        .unwrap()
}

/// The figures are held against the page's own observer and the trace itself, so the machine's speed does not matter.
#[test]
#[ignore = "needs Node and Chromium"]
fn a_fresh_trace_is_read_as_the_page_saw_it_and_replays() {
    let sandbox = Sandbox::new();
    let observed = chromium(&sandbox, "record", "t.json").as_f64().unwrap();
    let run = sandbox.json("run t.json --no-files");
    // The observer rounds to 8 ms.
    assert!(
        near(&run["recorded"]["interaction.inp"]["max"], observed, 8.0),
        "{observed}: {}",
        run["recorded"]
    );
    assert_eq!(run["recorded"]["interaction.latency"]["count"], 2);
    let processing = run["recorded"]["interaction.processing"]["max"].as_f64().unwrap();
    assert!(
        processing >= 300.0
            && near(&run["metrics"]["interaction.processing"]["max"], processing, 0.05 * processing),
        "{}",
        run["recorded"]
    );
    let split = sandbox.json("run t.json --no-files -p split[crunch]=10");
    assert!(
        split["metrics"]["interaction.processing"]["max"].as_f64().unwrap() < processing - 200.0,
        "{}",
        split["metrics"]
    );
}

#[test]
#[ignore = "needs Node and Chromium"]
fn devtools_opens_the_changed_run_with_its_interactions_and_functions() {
    let sandbox = Sandbox::new();
    let run = sandbox.json("run traced-dashboard -p cost=3 --out o");
    let shown = chromium(&sandbox, "open", "o/trace.json");
    assert_eq!(shown["interactions"], 10);
    assert!(
        near(&shown["longest"], run["metrics"]["interaction.inp"]["max"].as_f64().unwrap(), 0.1),
        "{shown}"
    );
    assert!(shown["functions"].as_array().unwrap().contains(&"rankAll".into()), "{shown}");
}
