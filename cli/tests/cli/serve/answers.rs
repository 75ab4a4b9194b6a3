//! What the server gives the page.

use std::fs;

use serde_json::{Value, json};

use super::server::Server;
use crate::support::Sandbox;

/// Runs a command that the page offers to copy, with its files in `copied`.
fn run_copied(sandbox: &Sandbox, shown: &Value) {
    let arguments = shown["command"].as_str().unwrap().strip_prefix("loopsim ").unwrap();
    sandbox.loopsim(&format!("{arguments} --out copied")).assert().success();
}

#[test]
fn the_views_and_figures_are_those_that_its_command_writes() {
    let sandbox = Sandbox::new();
    let server = Server::start(
        &sandbox,
        "timer-drift --host node -p load=30 --until 2s --seed 4 --budget 'loop.lag.p99 < 900'",
    );
    let mut experiment = server.post("/start", json!(null)).json()["experiment"].clone();
    // The second belongs to another host, and the third to a line that was deleted.
    for (name, value) in
        [("host.cpu_slowdown", "2"), ("host.refresh_hz", "30"), ("gone", "1"), ("--ideal", "true")]
    {
        experiment["values"][name] = json!(value);
    }
    let shown = server.post("/run", experiment).message("views");
    assert_eq!(
        shown["params"],
        json!({ "cost": 1, "host.cpu_slowdown": 2, "load": 30, "period": 50, "task": 15 })
    );
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 0);

    run_copied(&sandbox, &shown);
    let written = |name: &str| fs::read_to_string(sandbox.path("copied").join(name)).unwrap();
    let views = shown["html"].as_str().unwrap().split_once("<section id=\"charts\">").unwrap().0;
    assert!(views.contains("budget kept") && written("report.html").contains(views));
    for name in ["drift", "timeline", "latency"] {
        let query = format!("of={}&name={name}", shown["id"]);
        assert!(server.get("/figure.svg", &query).body == written(&format!("{name}.svg")), "{name}");
    }
    assert!(server.get("/figure.png", &format!("of={}&name=drift", shown["id"])).body.contains("PNG"));
}

#[test]
fn every_built_in_scenario_opens_with_a_control_for_each_parameter() {
    let sandbox = Sandbox::with("mine.rhai", "print(1);");
    sandbox.write("eslint.config.js", "export default [];");
    let server = Server::start(&sandbox, "");
    let (gallery, listed) = (server.post("/gallery", json!(null)).json(), sandbox.json("list"));
    let names =
        |all: &Value| all.as_array().unwrap().iter().map(|one| one["name"].clone()).collect::<Vec<_>>();
    assert_eq!(
        (names(&gallery["builtIn"]), names(&gallery["own"])),
        (names(&listed), vec![json!("mine.rhai")])
    );
    for scenario in listed.as_array().unwrap() {
        let text = server.post("/open", scenario["name"].clone()).json()["text"].clone();
        // A bad value ends it before the run, and must leave the controls to put it right with.
        let answer = server
            .post("/run", json!({ "scenario": scenario["name"], "text": text, "values": { "--seed": "x" } }));
        assert_eq!(names(&answer.message("controls")["parameters"]), names(&scenario["params"]));
        assert_eq!(
            answer.message("failure")["failure"]["message"],
            "--seed: `x` is not a whole number from 0 up"
        );
    }
}

#[test]
fn a_pinned_run_lies_under_later_ones_however_many_there_are() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let run = |load: u32, pinned: &Value| {
        let values = json!({ "load": load.to_string(), "--until": "1s" });
        server
            .post("/run", json!({ "scenario": "timer-drift", "values": values, "pinned": pinned }))
            .message("views")
    };
    let first = run(0, &json!(null));
    let last = (20..40).map(|load| run(load, &first["id"])).collect::<Vec<_>>().pop().unwrap();
    assert_eq!(last["headlines"][0]["pinned"], first["headlines"][0]["value"]);
    assert_ne!(last["headlines"][0]["value"], first["headlines"][0]["value"]);
    assert!(
        server
            .get("/figure.svg", &format!("of={}&name=drift", last["id"]))
            .body
            .contains("timeout chain, pinned")
    );
    let bars =
        |lane: &Value| lane["bars"].as_array().unwrap().iter().map(|bar| bar[1].clone()).collect::<Vec<_>>();
    assert_eq!(bars(&last["data"]["lanes"][1]), bars(&first["data"]["lanes"][0]));
}

#[test]
fn a_sweep_draws_what_its_command_draws() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let experiment =
        json!({ "scenario": "server-load", "values": { "rate": "70", "cpu": "3", "--until": "1s" } });
    let shown = server
        .post(
            "/sweep",
            json!({ "experiment": experiment, "name": "rate", "values": "50..150:50", "reps": 2 }),
        )
        .message("sweep");
    assert_eq!(shown["facts"], "6 runs at 3 points");
    run_copied(&sandbox, &shown);
    let figure = server.get("/figure.svg", &format!("of={}&name=request.latency.p99", shown["id"])).body;
    assert!(figure == fs::read_to_string(sandbox.path("copied/sweep-request.latency.p99.svg")).unwrap());
}

#[test]
fn a_recording_has_its_what_ifs_as_controls() {
    let sandbox = Sandbox::with("shop.loopcap", "");
    fs::copy(
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1.loopcap"),
        sandbox.path("shop.loopcap"),
    )
    .unwrap();
    let server = Server::start(&sandbox, "shop.loopcap");
    assert_eq!(server.post("/open", json!("shop.loopcap")).json()["text"], json!(null));
    let answer = server.post("/run", json!({ "scenario": "shop.loopcap", "values": { "cost": "2" } }));
    let (controls, shown) = (answer.message("controls"), answer.message("views"));
    assert!(
        controls["parameters"]
            .as_array()
            .unwrap()
            .iter()
            .any(|one| one["name"] == "cost" && one["slider"] == json!([0.0, 8.0, 0.05]))
    );
    assert!(!controls["hosts"].to_string().contains("chromium"));
    assert_eq!(shown["params"]["cost"], 2);
    assert!(shown["html"].as_str().unwrap().contains("What each change would give"));
}

#[test]
fn a_script_with_a_fault_opens_and_the_fault_has_its_line() {
    let sandbox = Sandbox::with("a.js", "// hosts: node\n\nlet x = ;\n");
    let server = Server::start(&sandbox, "a.js");
    let failure = server.post("/run", json!({ "scenario": "a.js" })).message("failure")["failure"].clone();
    assert_eq!((&failure["file"], &failure["line"]), (&json!("a.js"), &json!(3)));
}

#[test]
#[cfg(target_os = "linux")]
fn a_runaway_holds_up_nothing_and_ends_when_nobody_waits_for_it() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "--max-operations 1000000000000000 --max-callback-seconds 100000");
    let pause = || std::thread::sleep(std::time::Duration::from_millis(250));
    let is_idle = || {
        let before = server.ticks();
        (0..4).for_each(|_| pause());
        server.ticks() == before
    };
    // The last is first tried on Chromium, to see whether it needs Node.
    for (scenario, text) in
        [("a.js", "for (;;) {}"), ("a.rhai", "loop {}"), ("a.js", "for (;;) {}\nprocess.nextTick(() => {});")]
    {
        let (body, before) = (json!({ "scenario": scenario, "text": text }).to_string(), server.ticks());
        let runaway = server.send(&format!("POST /run?token={}", server.token), &[&server.host()], &body);
        assert!((0..1000).any(|_| (pause(), server.ticks() > before + 20).1), "{text} never started");
        server.post("/run", json!({ "scenario": "promise-order" })).message("views");
        drop(runaway);
        assert!((0..120).any(|_| is_idle()), "{text} runs on");
    }
}
