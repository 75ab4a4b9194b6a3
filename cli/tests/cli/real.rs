//! `verify` and `calibrate`. The tests that need a real runtime are ignored unless asked for.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::Sandbox;

const QUIZ: &str = "setTimeout(() => console.log('timer'), 0);
    Promise.resolve().then(() => console.log('promise'));
    console.log('script', [1, 'a'], { b: null });";

fn verify(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.json(&format!("verify {arguments} --runs 2"))
}

fn assert_agrees(document: &Value) {
    assert_eq!(document["agrees"], true, "{document:#}");
}

#[test]
fn the_help_warns_that_verify_executes_the_script() {
    for flag in ["-h", "--help"] {
        Sandbox::new()
            .loopsim(&format!("verify {flag}"))
            .assert()
            .success()
            .stdout(contains("really executes"));
    }
}

#[test]
fn a_missing_runtime_gets_advice_on_installing_it() {
    let sandbox = Sandbox::with("quiz.js", QUIZ);
    for (command, advice) in [
        ("verify quiz.js --host node", "install nodejs"),
        ("verify quiz.js --host chromium", "install chromium"),
        ("verify quiz.js --host node --bin ./absent", "install nodejs"),
        ("calibrate --host node --out my.toml", "install nodejs"),
    ] {
        sandbox.loopsim(command).env("PATH", "").assert().code(2).stderr(contains(advice));
    }
    assert!(!sandbox.path("my.toml").exists());
}

#[test]
#[cfg(unix)]
fn a_program_that_is_not_the_runtime_is_refused() {
    let sandbox = Sandbox::with("quiz.js", QUIZ);
    sandbox
        .loopsim("verify quiz.js --host node --bin true")
        .assert()
        .code(2)
        .stderr(contains("does not answer as Node"));
    sandbox.loopsim("verify quiz.js --bin true").assert().code(2).stderr(contains("not Chromium"));
}

#[test]
fn only_javascript_can_be_verified() {
    Sandbox::new().loopsim("verify timer-drift").assert().code(2).stderr(contains("only JavaScript"));
}

#[test]
fn calibrate_refuses_a_name_that_host_would_not_read() {
    Sandbox::new().loopsim("calibrate --host node --out my.txt").assert().code(2).stderr(contains(".toml"));
}

#[test]
#[ignore = "needs Node and Chromium"]
fn a_quiz_agrees_on_both_runtimes_and_leaves_a_chart() {
    for host in ["node", "chromium"] {
        let sandbox = Sandbox::with("quiz.js", QUIZ);
        let document = verify(&sandbox, &format!("quiz.js --host {host}"));
        assert_agrees(&document);
        assert_eq!(
            document["order"]["real"][0]["lines"],
            json!(["script [ 1, 'a' ] { b: null }", "promise", "timer"])
        );
        assert!(sandbox.path("out/quiz/verify.svg").exists());
    }
}

#[test]
#[ignore = "needs Node"]
fn a_wrong_order_exits_with_1_and_is_marked() {
    let sandbox = Sandbox::with(
        "a.js",
        "Promise.resolve().then(() => console.log('promise')); process.nextTick(console.log, 'tick');",
    );
    sandbox.loopsim("verify a.js --host node --runs 1").assert().success();
    sandbox
        .loopsim("verify a.js --host node --runs 1 -p host.microtasks=auto")
        .assert()
        .code(1)
        .stdout(contains("differs"));
}

#[test]
#[ignore = "needs Node"]
fn a_wrong_metric_exits_with_1() {
    let sandbox = Sandbox::with(
        "a.js",
        "const start = sim.now(); sim.work(sim.param('cost', 1)); sim.record('took', sim.now() - start);",
    );
    let document = verify(&sandbox, "a.js --host node -p cost=200");
    assert_agrees(&document);
    assert!(document["metrics"][0]["real"]["median"].as_f64().unwrap() >= 200.0);
    sandbox.loopsim("verify a.js --host node --runs 1 -p cost=200 -p host.cpu_slowdown=2").assert().code(1);
}

#[test]
#[ignore = "needs Node"]
fn a_race_agrees_whichever_way_it_goes() {
    let sandbox =
        Sandbox::with("a.js", "setTimeout(console.log, 0, 'timer'); setImmediate(console.log, 'immediate');");
    assert_agrees(&sandbox.json("verify a.js --host node --runs 10"));
}

#[test]
#[ignore = "needs Node"]
fn the_pool_size_reaches_the_real_node() {
    let source =
        "sim.poolJob(150, () => console.log('job')); require('fs').stat('.', () => console.log('stat'));";
    let sandbox = Sandbox::with("a.js", source);
    for (size, lines) in [(1, ["job", "stat"]), (2, ["stat", "job"])] {
        let document = verify(&sandbox, &format!("a.js --host node -p host.pool_size={size}"));
        assert_agrees(&document);
        assert_eq!(document["order"]["real"][0]["lines"], json!(lines));
    }
}

#[test]
#[ignore = "needs Node and Chromium"]
fn a_script_that_never_ends_is_stopped() {
    let sandbox = Sandbox::with("ticks.js", "let n = 0; setInterval(() => console.log(++n), 200);");
    sandbox.write(
        "starves.js",
        "console.log('a'); setTimeout(console.log, 0, 'b'); (function spin() { queueMicrotask(spin); })();",
    );
    for host in ["node", "chromium"] {
        for (file, lines) in [("ticks.js", json!(["1", "2", "3"])), ("starves.js", json!(["a"]))] {
            let document =
                verify(&sandbox, &format!("{file} --host {host} --until 700 --max-microtasks 100000"));
            assert_agrees(&document);
            assert_eq!(document["order"]["real"][0]["lines"], lines);
        }
    }
}

#[test]
#[ignore = "needs Node and Chromium"]
fn the_sim_global_works_as_in_the_model() {
    let sandbox = Sandbox::with("load.csv", "at,path\n10,/a\n30,/b\n");
    sandbox.write("lib/gate.mjs", "export const gate = sim.semaphore(1);");
    sandbox.write(
        "main.mjs",
        "import { gate } from './lib/gate.mjs';
        sim.print(sim.uniformInt(1, 1000), sim.choose(['a', 'b', 'c']), sim.lognormal(9, 1).toFixed(6), Math.random());
        sim.route('/a', { latency: () => 150, body: 'slow', status: 201 });
        sim.arrivalsFrom('load.csv', sim.named('request', async ({ path }) => {
          await sim.acquire(gate);
          const response = await fetch(path);
          console.log(path, response.status, await response.text());
          sim.release(gate);
          if (path === '/b') sim.stop();
        }));
        setTimeout(console.log, 5000, 'never');",
    );
    for host in ["node", "chromium"] {
        let document = verify(&sandbox, &format!("main.mjs --host {host} --tolerance 500"));
        assert_agrees(&document);
        assert_eq!(document["order"]["real"][0]["lines"][2], "/b 200 {}");
        assert_eq!(document["metrics"][0]["name"], "request.latency");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_page_gets_input_and_its_workers_get_sim() {
    let sandbox =
        Sandbox::with("plain.js", "'use strict';\nconsole.log('plain', sim.param('n', 1)); postMessage(0);");
    sandbox.write("shared.js", "export const n = sim.param('n', 1);");
    sandbox
        .write("module.js", "import { n } from './shared.js'; sim.record('n', n); console.log('module', n);");
    sandbox.write(
        "page.js",
        "sim.input('click', 10);
        addEventListener('click', () => {
          console.log('click', sim.param('n', 1));
          new Worker('plain.js').onmessage = () => new Worker('module.js', { type: 'module' });
        });
        setTimeout(() => {}, 600);",
    );
    let document = verify(&sandbox, "page.js -p n=7");
    assert_agrees(&document);
    assert_eq!(document["order"]["real"][0]["lines"], json!(["click 7", "plain 7", "module 7"]));
    assert_eq!(document["metrics"][0]["real"]["median"], 7.0);
}

#[test]
#[ignore = "needs Node"]
fn what_has_no_real_form_is_an_error_that_names_it() {
    let sandbox = Sandbox::with("a.js", "try { sim.checkpoint(); } catch {}");
    sandbox
        .loopsim("verify a.js --host node")
        .assert()
        .code(2)
        .stderr(contains("sim.checkpoint has no real form"));
}

#[test]
#[ignore = "needs Node and Chromium"]
fn calibrate_writes_a_profile_that_host_reads() {
    for host in ["node", "chromium"] {
        let sandbox = Sandbox::new();
        let document = sandbox.json(&format!("calibrate --host {host} --out my.toml"));
        let profile = std::fs::read_to_string(sandbox.path("my.toml")).unwrap();
        let wake = document["settings"]
            .as_array()
            .unwrap()
            .iter()
            .find(|setting| setting["name"] == "wake_cold_ms")
            .unwrap();
        assert!(profile.starts_with("format = 1\n"));
        assert!(
            profile.contains(&format!("wake_cold_ms = {} ", wake["value"].as_f64().unwrap())),
            "{profile}"
        );
        assert_eq!(sandbox.json("run timer-drift --host my.toml --no-files")["host"], "my.toml");
    }
}

/// A shell script that stands in for a real runtime.
#[cfg(unix)]
fn install(sandbox: &Sandbox, name: &str, script: &str) {
    use std::os::unix::fs::PermissionsExt;
    sandbox.write(name, &format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(sandbox.path(name), PermissionsExt::from_mode(0o755)).unwrap();
}

#[test]
#[cfg(unix)]
fn chromium_is_kept_away_from_the_keyring() {
    let sandbox = Sandbox::with("quiz.js", QUIZ);
    install(&sandbox, "browser", "echo \"$@\" > flags");
    sandbox.loopsim("verify quiz.js --bin ./browser").assert().code(2);
    assert!(sandbox.text_of("flags").contains("--use-mock-keychain --password-store=basic"));
}

#[test]
#[cfg(unix)]
fn the_model_follows_the_libuv_that_a_node_is_linked_with() {
    let sandbox = Sandbox::with(
        "s.js",
        "setTimeout(() => process.nextTick(() => {
            setImmediate(() => console.log('immediate'));
            setTimeout(() => console.log('timeout'), 1);
            sim.work(5);
            setTimeout(() => {}, 60);
        }), 1);",
    );
    for (libuv, first) in [("1.46.0", "timeout"), ("1.52.1", "immediate")] {
        install(&sandbox, "node", &format!("echo 'v20.20.2, libuv {libuv}'"));
        let document = verify(&sandbox, "s.js --host node --bin ./node --ideal");
        assert_eq!(document["order"]["model"][0]["lines"][0], first, "{libuv}");
    }
}

#[test]
#[ignore = "needs Node and Chromium"]
fn a_script_that_the_real_runtime_cannot_load_is_no_disagreement() {
    let sandbox = Sandbox::with("a.mjs", "import one from 'one'; console.log(one);");
    sandbox.write("node_modules/one/index.js", "export default 1;");
    sandbox.write("a.ts", "enum Size { Small }\nconsole.log(Size.Small);");
    for command in ["verify a.mjs --host chromium", "verify a.ts --host node --runs 1"] {
        sandbox.loopsim(command).assert().code(2).stderr(contains("bundle this file"));
    }
}
