//! The forms that a trace comes in, and files that are none.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use loopsim_analysis::scenario::Scenario;
use predicates::prelude::*;
use predicates::str::contains;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::made::{Made, SCRIPT, column, near, one_click};
use crate::support::{Sandbox, assert_refused};

fn zipped(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn run_bytes(name: &str, bytes: &[u8]) -> Value {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path(name), bytes).unwrap();
    sandbox.json(&format!("run '{name}' --no-files"))
}

fn warnings(run: &Value) -> Vec<&str> {
    run["warnings"].as_array().unwrap().iter().map(|warning| warning["kind"].as_str().unwrap()).collect()
}

#[test]
fn every_form_of_a_trace_gives_the_same_replay() {
    let document = one_click().document();
    let (text, events) = (document.to_string(), &document["traceEvents"]);
    let clean = run_bytes("t.json", text.as_bytes());
    assert_eq!(warnings(&clean), [""; 0]);
    let reversed: Vec<_> = events.as_array().unwrap().iter().rev().collect();
    let screenshot = json!({ "ph": "O", "name": "Screenshot", "args": { "snapshot": "A".repeat(3 << 20) } });
    let forms = [
        ("t.json.gz", zipped(&text)),
        ("T.JSON", zipped(&events.to_string())),
        ("t.json", format!("\u{feff}{document:#}\r\n").into_bytes()),
        ("t.json", format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        (
            "t.json",
            json!({ "metadata": { "cpuThrottling": 1 }, "traceEvents": reversed, "other": 12 })
                .to_string()
                .into_bytes(),
        ),
        ("t.json", text.replacen('[', &format!("[{screenshot},"), 1).into_bytes()),
    ];
    for (nth, (name, bytes)) in forms.iter().enumerate() {
        let run = run_bytes(name, bytes);
        assert_eq!(
            (&run["metrics"], &run["warnings"]),
            (&clean["metrics"], &clean["warnings"]),
            "form {nth}"
        );
    }
}

#[test]
fn a_trace_that_is_cut_short_or_damaged_gives_what_it_has_with_a_warning() {
    let text = format!("{:#}", one_click().document());
    let (at, packed) = (text.find("ProfileChunk").unwrap(), zipped(&text));
    let line = format!("damaged at line {}", text[..at].lines().count());
    let damaged = format!("{}\"?{}", &text[..at], &text[at..]);
    for (bytes, words) in [
        (&text.as_bytes()[..at], "cut short"),
        (&packed[..packed.len() - 60], "cut short"),
        (damaged.as_bytes(), &line),
    ] {
        let run = run_bytes("t.json", bytes);
        assert!(near(&run["recorded"]["interaction.inp"]["max"], 108.0, 0.01));
        assert!(run["warnings"][0]["message"].as_str().unwrap().contains(words), "{}", run["warnings"]);
        assert!(!warnings(&run).contains(&"no-samples"));
    }
}

#[test]
fn a_replay_that_lacks_work_keeps_no_budget() {
    let text = one_click().document().to_string();
    let sandbox = Sandbox::with("cut.json", &text[..text.find("ProfileChunk").unwrap()]);
    sandbox.write("whole.json", &text);
    let run = |arguments| {
        sandbox
            .loopsim(&format!("run {arguments} --no-files --budget 'loop.blocking_time.max < 1e6'"))
            .assert()
    };
    run("whole.json").success();
    run("cut.json").code(1).stderr(contains("lower bound").and(contains("cannot show that the INP is good")));
    run("whole.json -p cost=50 --until 1s").code(1).stderr(contains("lower bound"));
}

#[test]
fn without_samples_the_functions_that_the_browser_called_are_known() {
    let run = run_bytes("t.json", json!(one_click().events).to_string().as_bytes());
    assert_eq!((warnings(&run), &run["functions"][0]["label"]), (vec!["no-samples"], &"onClick".into()));
}

#[test]
fn a_file_that_is_no_trace_or_lacks_a_category_gets_its_cause_and_the_cure() {
    let without = |name: &str| {
        json!(one_click().events.iter().filter(|event| event["name"] != name).collect::<Vec<_>>()).to_string()
    };
    let cases = [
        ("t.json", String::new(), "it is empty"),
        ("t.json", "\n<html>".to_owned(), "not JSON at line 2"),
        ("t.json", r#"{"name":"my-package"}"#.to_owned(), "JSON without trace events"),
        ("t.cpuprofile", r#"{"nodes":[],"samples":[]}"#.to_owned(), "a CPU profile"),
        ("t.json", r#"{"lighthouseVersion":"12"}"#.to_owned(), "--save-assets"),
        ("trace.zip", "PK\u{3}\u{4}".to_owned(), "browser.startTracing"),
        ("t.json", without("RunTask"), "`disabled-by-default-devtools.timeline`"),
        ("t.json", without("").replace("devtools.timeline", "toplevel"), "`devtools.timeline`"),
    ];
    cases.iter().for_each(|(name, text, cause)| assert_refused(name, text, "", 2, &[cause, "Save trace"]));
    let large = one_click().document().to_string();
    assert_refused(
        "t.json",
        &large.replacen('[', &format!("[{}", " ".repeat(2_000_000)), 1),
        "--max-trace-mb 1",
        2,
        &["--max-trace-mb"],
    );
    assert_refused("t.json", &large, "--host node", 2, &["cannot be replayed on node"]);
    assert_refused("t.json", &large, "-p split_with=immediate", 2, &["yield, timeout or message"]);
}

#[test]
fn cost_counts_from_the_machine_without_its_throttling() {
    let mut made = one_click();
    made.metadata = json!({ "cpuThrottling": 4, "networkThrottling": "Slow 4G" });
    let inp = |flags| made.run(flags)["metrics"]["interaction.inp"]["max"].clone();
    assert!(
        near(&inp(""), 108.0, 0.1)
            && near(&inp("-p cost=4"), 108.0, 0.1)
            && near(&inp("-p cost=1"), 30.0, 0.1)
    );
    let run = made.run("");
    assert_eq!(warnings(&run), ["throttled", "network-throttled"]);
    // 4 + 26 × 7.5 is 200.
    assert!(near(&run["slowdown"]["value"], 7.5, 0.6), "{}", run["slowdown"]);
    assert!(near(&run["metrics"]["interaction.inp_low"]["max"], 87.2, 0.1));
}

#[test]
fn the_page_is_followed_through_a_navigation_and_a_flag_picks_another() {
    let mut made = one_click();
    // A busier frame of another site, and the page that the tab goes on to.
    for (process, frame) in [(8, json!({ "frame": "B", "parent": "A" })), (9, json!({ "frame": "A" }))] {
        let mut frame = frame;
        (frame["processId"], frame["url"], made.process) =
            (process.into(), format!("https://site{process}.example/").into(), process);
        made.name_thread()
            .mark("FrameCommittedInBrowser", 700.0, frame)
            .task(710.0, 100.0 * f64::from(process));
    }
    let run = made.run("");
    assert_eq!((&run["process"], warnings(&run)), (&7.into(), vec!["several-pages"]));
    let message = run["warnings"][0]["message"].as_str().unwrap();
    assert!(
        message.contains("--process") && message.contains("9 (site9.example") && !message.contains("site8"),
        "{message}"
    );
    assert_eq!(made.run("--process 8")["recorded"]["loop.blocking_time"]["max"], 750.0);
    made.saved().loopsim("list t.json --process 3").assert().code(2).stderr(contains("7 (shop.example/cart"));
    let sandbox = made.saved();
    sandbox.loopsim("sweep t.json --process 9 --vary cost=1,2 --out o").assert().success();
    sandbox.loopsim("sweep t.json --process 8 --vary cost=1,2 --out o").assert().code(2);
}

/// Base64 VLQ.
fn vlq(number: usize) -> String {
    let digits = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let rest = std::iter::successors(Some(number << 1), |rest| Some(rest >> 5).filter(|rest| *rest > 0));
    rest.map(|rest| char::from(digits[rest & 31 | if rest > 31 { 32 } else { 0 }])).collect()
}

#[test]
fn a_source_map_gives_names_and_nothing_private_reaches_any_output() {
    let mut made = Made::page(600.0);
    made.click(5, &["<b>=on[1]", "Gf"], 100.0, 100.0);
    let headers = json!({ "requestId": "1", "headers": [{ "name": "Cookie", "value": "SECRET" }] });
    made.mark("ResourceSendRequest", 150.0, json!({ "requestId": "1", "url": SCRIPT }))
        .task(300.0, 2.0)
        .mark("ResourceReceiveResponse", 300.0, headers);
    made.task(400.0, 9.0).slice(
        "EvaluateScript",
        400.0,
        9.0,
        json!({ "url": "data:text/javascript,SECRET()" }),
    );
    made.mark("ScriptCatchup", 1.0, json!({ "sourceText": "SECRET()" }));
    // `function Gf(`: the name, on line 12 of the source, and then its parameters.
    let mappings = format!("{}A{}AA,EAAI", vlq(column("Gf") - 2), vlq(11));
    let map = json!({ "version": 3, "sources": ["../src/rank.ts?SECRET"], "sourcesContent": ["SECRET"], "names": ["rankAll"], "mappings": mappings });
    for map in [json!({ "sections": [{ "offset": { "line": 0, "column": 0 }, "map": map }] }), map] {
        made.metadata =
            json!({ "sourceMaps": [{ "url": SCRIPT, "sourceMapUrl": SCRIPT, "sourceMap": map }] });
        let named = made.run("")["functions"]
            .as_array()
            .unwrap()
            .iter()
            .find(|one| one["label"] == "rankAll")
            .cloned()
            .unwrap();
        assert_eq!((&named["file"], &named["line"]), (&"rank.ts".into(), &12.into()));
    }
    let sandbox = made.saved();
    for command in [
        "run t.json --out o/run",
        "why t.json",
        "list t.json --json",
        "sweep t.json --vary cost=1,2 --out o/sweep",
    ] {
        sandbox
            .loopsim(command)
            .assert()
            .success()
            .stdout(contains("SECRET").not())
            .stderr(contains("SECRET").not());
    }
    for file in ["o/run", "o/sweep"].iter().flat_map(|folder| sandbox.path(folder).read_dir().unwrap()) {
        let text = String::from_utf8_lossy(&std::fs::read(file.as_ref().unwrap().path()).unwrap_or_default())
            .into_owned();
        let is_page =
            file.as_ref().unwrap().path().extension().is_some_and(|kind| kind == "html" || kind == "svg");
        assert!(!(text.contains("SECRET") || is_page && text.contains("<b>_on")), "{file:?}");
    }
}

fn odd_value() -> impl Strategy<Value = Value> {
    prop_oneof![
        prop::sample::select(vec![
            json!(null),
            json!("x"),
            json!([]),
            json!(-1),
            json!(0),
            json!(1e300),
            json!(-1e300),
            json!(u64::MAX)
        ]),
        (0.0..500.0).prop_map(Value::from),
        (1e9..1.0007e9).prop_map(Value::from),
    ]
}

fn leaves(value: &Value, path: String, all: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, field)| leaves(field, format!("{path}/{name}"), all))
        }
        Value::Array(items) => items
            .iter()
            .take(90)
            .enumerate()
            .for_each(|(nth, item)| leaves(item, format!("{path}/{nth}"), all)),
        _ => all.push(path),
    }
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Config::default() })]

    #[test]
    fn odd_values_anywhere_give_a_replay_or_an_error(changes in prop::collection::vec((any::<prop::sample::Index>(), odd_value()), 1..12)) {
        let mut made = one_click();
        made.events.retain(|event| event["name"] != "BeginFrame" || event["ts"].as_f64() < Some(1.00004e9));
        made.set_timer(1, 150.0, 100.0, true).timer(1, "poll", 250.0, 5.0).timer(1, "poll", 350.0, 5.0).click(6, &["onClick"], 400.0, 20.0);
        let (mut document, mut paths) = (made.document(), Vec::new());
        leaves(&document, String::new(), &mut paths);
        changes.into_iter().for_each(|(index, value)| *document.pointer_mut(index.get::<String>(&paths)).unwrap() = value);
        let sandbox = Sandbox::with("t.json", &document.to_string());
        // Loading replays it too.
        if let Err(failure) = Scenario::load(sandbox.path("t.json").to_str().unwrap(), &Default::default()) {
            prop_assert!(failure.bad_input && failure.file.is_some(), "{failure}");
        }
    }
}
