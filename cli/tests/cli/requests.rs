//! `why --request`, and the metrics of requests and semaphores.

use std::collections::BTreeMap;

use predicates::str::contains;
use serde_json::Value;

use crate::support::Sandbox;

/// A folder with `script`, and with `at.csv`, which has a request at each of `times`.
pub fn server(name: &str, script: &str, times: &[u32]) -> Sandbox {
    let sandbox = Sandbox::with(name, script);
    let rows: String = times.iter().enumerate().map(|(n, time)| format!("{time},{n}\n")).collect();
    sandbox.write("at.csv", &format!("time_ms,n\n{rows}"));
    sandbox
}

/// The time of each kind, after checking that the parts add up.
pub fn kinds(answer: &Value) -> String {
    let mut kinds: BTreeMap<&str, f64> = BTreeMap::new();
    for part in answer["parts"].as_array().unwrap() {
        assert!(part["ms"].as_f64().unwrap() > 0.0, "{answer:#}");
        *kinds.entry(part["kind"].as_str().unwrap()).or_default() += part["ms"].as_f64().unwrap();
    }
    assert!(
        (kinds.values().sum::<f64>() - answer["latency_ms"].as_f64().unwrap()).abs() < 1e-6,
        "{answer:#}"
    );
    let shown = kinds.iter().filter(|(_, ms)| **ms > 0.05);
    shown.map(|(kind, ms)| format!("{kind} {ms:.0}")).collect::<Vec<_>>().join(", ")
}

/// Explains a request to the JavaScript `handler`, on an ideal Node with a pool of one.
fn why_js(setup: &str, handler: &str, times: &[u32], flags: &str) -> Value {
    let script = format!(
        "const sleep = (ms) => new Promise((done) => setTimeout(done, ms));\n{setup}\n\
         sim.arrivalsFrom('at.csv', async function handle({{ n }}) {{ {handler} }});"
    );
    server("s.js", &script, times).json(&format!("why s.js --host node --ideal -p host.pool_size=1 {flags}"))
}

const STAGES_RHAI: &str = r#"let db = semaphore(1, "db");
route("/stock", #{ latency: 7 });
arrivals_from("at.csv", named("handle", async |row| {
    work(2);
    await pool_job(10);
    await acquire(db);
    await sleep(30);
    release(db);
    await fetch("/stock");
    work(3);
}));"#;
const STAGES_JS: &str = "const db = sim.semaphore(1, 'db');
sim.route('/stock', { latency: 7 });
sim.arrivalsFrom('at.csv', async function handle() {
    sim.work(2);
    await sim.poolJob(10);
    await db.acquire();
    await new Promise((done) => setTimeout(done, 30));
    db.release();
    await fetch('/stock');
    sim.work(3);
});";

#[test]
fn the_second_of_two_requests_waits_for_the_first_at_each_stage() {
    for (name, script) in [("s.rhai", STAGES_RHAI), ("s.js", STAGES_JS)] {
        let sandbox = server(name, script, &[100, 101]);
        let why =
            |flags| sandbox.json(&format!("why {name} --host node --ideal -p host.pool_size=1 {flags}"));
        assert_eq!(kinds(&why("--request 0")), "network 7, pool_work 10, timer 30, work 5", "{name}");
        let slowest = why("--request");
        assert_eq!(
            kinds(&slowest),
            "limiter 20, loop 1, network 7, pool_queue 8, pool_work 10, timer 30, work 5",
            "{name}"
        );
        assert_eq!((&slowest["request"], &slowest["finished"]), (&1.into(), &true.into()));
        let limiter =
            slowest["parts"].as_array().unwrap().iter().find(|part| part["kind"] == "limiter").unwrap();
        assert_eq!((&limiter["label"], &limiter["line"]), (&"db".into(), &6.into()), "{name}");
    }
}

#[test]
fn an_unfinished_request_is_explained_up_to_the_end_wherever_it_waits() {
    for (until, expected) in [
        (103, "loop 1, work 1"),
        (110, "loop 1, pool_queue 6, work 2"),
        (117, "loop 1, pool_queue 8, pool_work 5, work 2"),
        (130, "limiter 8, loop 1, pool_queue 8, pool_work 10, work 2"),
        (160, "limiter 20, loop 1, pool_queue 8, pool_work 10, timer 18, work 2"),
        (175, "limiter 20, loop 1, network 3, pool_queue 8, pool_work 10, timer 30, work 2"),
    ] {
        for (name, script) in [("s.rhai", STAGES_RHAI), ("s.js", STAGES_JS)] {
            let flags = format!("--host node --ideal -p host.pool_size=1 --until {until} --request 1");
            let answer = server(name, script, &[100, 101]).json(&format!("why {name} {flags}"));
            assert_eq!((kinds(&answer).as_str(), &answer["finished"]), (expected, &false.into()), "{name}");
        }
    }
}

#[test]
fn of_parallel_waits_only_the_one_that_decides_is_on_the_path() {
    let both = "[sim.poolJob(10), sleep(25)]";
    for (handler, expected) in [
        (format!("await Promise.all({both})"), "timer 25"),
        (format!("await Promise.race({both})"), "pool_work 10"),
        ("const job = sim.poolJob(10); sim.work(4); await job;".into(), "pool_work 10"),
        ("const job = sim.poolJob(10); sim.work(14); await job;".into(), "work 14"),
        ("const job = sim.poolJob(30); await sleep(5); sim.work(3); await job;".into(), "pool_work 30"),
        ("try { await sleep(6).then(() => { throw 1; }); } catch { sim.work(2); }".into(), "timer 6, work 2"),
    ] {
        assert_eq!(kinds(&why_js("", &handler, &[100], "--request")), expected, "{handler}");
    }
}

#[test]
fn a_wait_for_the_loop_names_whom_it_was_behind_and_work_names_no_helper() {
    let setup = "function cpu(ms) { sim.work(ms); }\nsetTimeout(function report() { cpu(50); }, 105);";
    let answer = why_js(setup, "await sleep(10); cpu(12);", &[100], "--request");
    assert_eq!(kinds(&answer), "loop 45, timer 10, work 12");
    assert_eq!([&answer["parts"][0]["label"], &answer["parts"][1]["label"]], ["report", "handle"]);
}

#[test]
fn the_path_follows_a_shared_promise_and_a_worker() {
    let shared = why_js("let rows;", "await (rows ??= sim.poolJob(40));", &[100, 110], "--request 1");
    assert_eq!(kinds(&shared), "pool_work 30");

    let script = "const { Worker, isMainThread, parentPort } = require('worker_threads');
        if (isMainThread) {
            const worker = new Worker(__filename), waiting = [];
            worker.on('message', () => waiting.shift()());
            sim.arrivalsFrom('at.csv', () => new Promise((done) => { waiting.push(done); worker.postMessage(0); }));
        } else parentPort.on('message', function resize() { sim.work(20); parentPort.postMessage(0); });";
    let answer =
        server("s.js", script, &[100, 105]).json("why s.js --host node --ideal --until 1s --request");
    assert_eq!(
        (kinds(&answer).as_str(), &answer["parts"][0]["label"]),
        ("loop 15, work 20", &"resize".into())
    );
}

#[test]
fn a_queue_that_the_script_keeps_itself_is_a_limiter() {
    let pool = "let free = 1; const waiters = [];
        async function get() { if (free) free--; else await new Promise((go) => waiters.push(go)); }
        function put() { if (waiters.length) waiters.shift()(); else free++; }";
    let p_limit = "let active = 0; const queue = [];
        const limit = (job) => new Promise((done) => {
            const run = () => { active++; job().then(done).finally(() => { active--; queue.shift()?.(); }); };
            if (active) queue.push(run); else run();
        });";
    let consumer = "const jobs = []; let wake;
        (async () => { for (;;) { if (!jobs.length) await new Promise((go) => (wake = go)); await sleep(20); jobs.shift()(); } })();";
    for (setup, handler) in [
        (pool, "await get();\nawait sleep(20);\nput(); sim.work(0.001);"),
        (p_limit, "await limit(() => sleep(20));\nsim.work(0.001);"),
        (consumer, "await new Promise((done) => { jobs.push(done); wake(); });\nsim.work(0.001);"),
        (
            "let tail = Promise.resolve();",
            "await (tail = tail.then(async () => {\nawait sleep(20);\nsim.work(0.001); }));",
        ),
    ] {
        for (request, expected) in
            ["timer 20", "limiter 19, timer 20", "limiter 38, timer 20"].iter().enumerate()
        {
            let answer = why_js(setup, handler, &[100, 101, 102], &format!("--request {request}"));
            assert_eq!(kinds(&answer), *expected, "{handler}");
        }
    }
}

#[test]
fn a_result_that_requests_share_is_no_limiter() {
    let load = "let cached; async function load() { for (const page of [1, 2]) { await sleep(20); sim.work(0.001); } }";
    let batch = "let waiting = [];
        const ask = () => new Promise((done) => waiting.push(done) === 1 && setTimeout(async () => {
            await sleep(35); waiting.splice(0).forEach((answer) => answer());
        }, 5));";
    for (setup, handler) in [
        (load, "await (cached ??= load());\nawait sleep(10);"),
        (load, "await (cached ??= sleep(40));\nawait sleep(10);"),
        (load, "if (!cached) return void (cached = sleep(40));\nawait cached;\nawait sleep(10);"),
        (batch, "await ask();\nawait sleep(10);"),
    ] {
        assert_eq!(kinds(&why_js(setup, handler, &[100, 101, 102], "--request 2")), "timer 48", "{handler}");
    }
}

#[test]
fn waits_through_one_helper_are_told_apart_by_their_callers() {
    let script = "const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
        sim.arrivalsFrom('at.csv', async function handle() {
            await sleep(30);
            await sleep(5);
        });";
    let printed = server("s.js", script, &[100]).printed_by("why s.js --host node --ideal --request");
    assert!(
        printed.contains("5.000  14.3%  timer  the timer on line 1, from `handle` (line 4)"),
        "{printed}"
    );
}

#[test]
fn an_idle_loop_that_oversleeps_a_timer_is_no_wait_for_the_loop() {
    let script = "sim.arrivalsFrom('at.csv', async () => {
        for (let n = 0; n < 50; n++) await new Promise((done) => setTimeout(done, 5));
    });";
    let answer = server("s.js", script, &[100]).json("why s.js --host node --request");
    assert!(
        answer["parts"][0]["ms"].as_f64() > answer["latency_ms"].as_f64().map(|ms| ms - 1.0),
        "{answer:#}"
    );
}

#[test]
fn the_answer_says_when_cores_or_an_early_return_change_its_meaning() {
    let why = |handler: &str| {
        let sandbox = server("s.js", &format!("sim.arrivalsFrom('at.csv', {handler});"), &[100, 100]);
        sandbox.printed_by("why s.js --host node --ideal -p host.cores=1 --request")
    };
    let shared = why("() => sim.poolJob(10)");
    assert!(shared.contains("pool_work 20") && shared.contains("waiting for a core"), "{shared}");
    assert!(why("() => { sim.poolJob(10); }").contains("returned while work"));
}

#[test]
fn a_request_behind_an_endless_drain_names_it() {
    let setup = "setTimeout(function spin() { sim.work(0.01); queueMicrotask(spin); }, 105);";
    let answer = why_js(setup, "await sleep(10);", &[100], "--until 400 --request");
    assert_eq!(
        (kinds(&answer).as_str(), &answer["parts"][0]["label"]),
        ("loop 290, timer 10", &"spin".into())
    );
}

#[test]
fn the_slowest_request_is_the_maximum_of_the_metric_and_any_requests_parts_add_up() {
    let sandbox = Sandbox::new();
    for flags in ["", "-p connections=1", "-p rate=300", "-p cpu=7 --warmup 1s"] {
        let why = |id: &str| sandbox.json(&format!("why server-load --until 2s {flags} --request {id}"));
        let run = sandbox.json(&format!("run server-load --until 2s {flags} --no-files"));
        assert_eq!(why("")["latency_ms"], run["metrics"]["request.latency"]["max"], "{flags}");
        ["", "0", "77", "250"].iter().for_each(|id| drop(kinds(&why(id))));
    }
}

#[test]
fn a_request_that_does_not_exist_is_bad_input() {
    let sandbox = server("s.rhai", STAGES_RHAI, &[100, 101]);
    let refused = |flags: &str| sandbox.loopsim(&format!("why {flags}")).assert().code(2);
    refused("s.rhai --host node --request 2").stderr(contains("from 0 to 1"));
    refused("s.rhai --host node --request handel").stderr(contains("`handle`"));
    refused("frame-jank --request").stderr(contains("no request arrived"));
    assert!(sandbox.printed_by("why s.rhai --host node --until 120 --request").contains("took ≥ 20"));
    assert!(sandbox.printed_by("why s.rhai --host node").contains("Add --request"));
}

#[test]
fn a_semaphores_waits_are_a_metric_under_its_name() {
    for (name, script) in [("s.rhai", STAGES_RHAI), ("s.js", STAGES_JS)] {
        let flags = "--host node --ideal --no-files -p host.pool_size=1";
        let run = server(name, script, &[100, 101]).json(&format!("run {name} {flags}"));
        let waits = &run["metrics"]["semaphore.wait[db]"];
        assert_eq!([&waits["count"], &waits["min"], &waits["max"]], [2.0, 0.0, 20.0], "{name}");
    }
}

#[test]
fn a_permit_that_is_never_given_back_leaves_lower_bounds() {
    let script = "const one = sim.semaphore(1);\nsim.arrivalsFrom('at.csv', () => one.acquire());\nsetTimeout(() => {}, 500);";
    let run = server("s.js", script, &[100, 200]).json("run s.js --host node --ideal --no-files");
    for metric in ["request.latency", "semaphore.wait"] {
        let summary = &run["metrics"][metric];
        assert!(summary["max"] == 300.0 && summary["lower_bounds"].to_string().contains("max"), "{summary}");
    }
}

#[test]
fn throughput_and_failures_count_what_ended_after_the_warm_up() {
    let script = "globalThis.process?.on('uncaughtException', () => {});
        sim.arrivalsFrom('at.csv', function plain({ n }) { if (n % 2) throw new Error('no'); });
        sim.arrivalsFrom('at.csv', async function later({ n }) { await 0; if (n === 3) throw new Error('no'); });
        setTimeout(() => {}, 5000);";
    let sandbox = server("s.js", script, &[100, 200, 600, 700, 800]);
    for host in ["node", "chromium"] {
        let run = sandbox.json(&format!("run s.js --host {host} --until 1s --warmup 500 --no-files"));
        let figures = ["throughput_rate", "failed_count", "failed_count[plain]", "throughput_rate[later]"]
            .map(|name| run["metrics"][format!("request.{name}")]["mean"].as_f64().unwrap());
        assert_eq!(figures, [12.0, 2.0, 1.0, 6.0], "{host}");
    }
    sandbox.write("s.js", "sim.arrivalsFrom('at.csv', async () => { throw new Error('fatal'); });");
    sandbox.loopsim("run s.js --host node --no-files").assert().code(1).stderr(contains("fatal"));
}
