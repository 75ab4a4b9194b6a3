//! Which findings a run gives, in which order, and whom they blame.

use serde_json::Value;

use crate::requests::server;
use crate::support::Sandbox;

fn findings(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    sandbox.json(&format!("run {arguments} --no-files"))["findings"].as_array().unwrap().clone()
}

fn kinds(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    findings(sandbox, arguments).iter().map(|finding| finding["kind"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_first_finding_is_the_bottleneck() {
    for (flags, bottleneck) in [
        ("-p connections=1", "limiter-saturation"),
        ("-p hash=30", "pool-saturation"),
        ("-p cpu=7", "loop-saturation"),
    ] {
        assert_eq!(
            kinds(&Sandbox::new(), &format!("server-load --until 4s {flags}"))[0],
            bottleneck,
            "{flags}"
        );
    }
    let first = &findings(&Sandbox::new(), "server-load --until 4s -p connections=1")[0];
    assert_eq!(first["line"], 13);
}

#[test]
fn a_findings_delay_is_the_sum_of_its_waits() {
    let script = "for n in 0..4 { pool_job(30); }\nset_timeout(busy(60), 500);";
    let all = findings(&Sandbox::with("s.rhai", script), "s.rhai --host node --ideal -p host.pool_size=1");
    let delays: Vec<_> = all.iter().map(|one| (one["kind"].as_str(), one["delay_ms"].as_f64())).collect();
    assert_eq!(delays, [(Some("pool-saturation"), Some(180.0)), (Some("long-task"), Some(60.0))]);
}

#[test]
fn a_negligible_wait_is_no_finding() {
    let flags = "s.rhai --host node --ideal -p host.pool_size=1";
    let brief = "pool_job(0.01); pool_job(1);
        let one = semaphore(1); acquire(one); acquire(one); work(0.01); release(one);";
    let rare = "pool_job(3); pool_job(1);\nfor n in 1..500 { set_timeout(|| pool_job(1), n * 10); }";
    for script in [brief, rare] {
        assert_eq!(kinds(&Sandbox::with("s.rhai", script), flags), [""; 0], "{script}");
    }
}

#[test]
fn the_warm_up_excuses_delays_but_no_mistake() {
    let script = "let spin = || request_animation_frame(spin);\nspin();
        set_timeout(|| work(800), 100);\nset_timeout(|| { throw \"broken\"; }, 50);";
    let sandbox = Sandbox::with("s.rhai", script);
    assert_eq!(kinds(&sandbox, "s.rhai --until 3s"), ["long-task", "dropped-frames", "uncaught-error"]);
    assert_eq!(kinds(&sandbox, "s.rhai --until 3s --warmup 2s"), ["uncaught-error"]);
    assert!(sandbox.json("why s.rhai --until 3s --warmup 2s")["wait_ms"].as_f64().unwrap() < 20.0);
}

#[test]
fn a_run_that_a_limit_starved_names_the_flag_even_after_a_longer_drain_and_within_the_warm_up() {
    let script = "let left = 10;
        const step = () => { sim.work(left > 0 ? 20 : 0); if (--left !== 0) queueMicrotask(step); else setTimeout(step); };
        step();";
    let first = &findings(&Sandbox::with("s.js", script), "s.js --max-microtasks 500 --warmup 1s")[0];
    assert!(first["message"].as_str().unwrap().contains("--max-microtasks"), "{first}");
}

#[test]
fn a_handler_that_returns_before_its_work_is_done_is_reported() {
    let is_reported = |handler: &str| {
        let script = format!(
            "const sleep = (ms) => new Promise((done) => setTimeout(done, ms));\nlet batch;\n\
             sim.arrivalsFrom('at.csv', {handler});"
        );
        kinds(&server("s.js", &script, &[100, 105, 110]), "s.js --host node")
            .contains(&"early-return".to_owned())
    };
    for handler in [
        "() => require('crypto').pbkdf2('a', 'b', 100000, 32, 'sha256', () => {})",
        "() => { sleep(20).then(() => sim.work(1)); }",
        "() => { queueMicrotask(() => sim.work(5)); }",
        "async () => { sim.poolJob(30); await sleep(1); }",
    ] {
        assert!(is_reported(handler), "{handler}");
    }
    for handler in [
        "() => sim.work(3)",
        "async () => { await sim.poolJob(30); }",
        "() => Promise.race([sim.poolJob(5), sleep(1000)])",
        "() => new Promise((done) => new (require('worker_threads').Worker)(
            'require(`worker_threads`).parentPort.postMessage(0)', { eval: true }).once('message', done))",
        "() => (batch ??= sleep(20).then(() => sim.work(4)))",
    ] {
        assert!(!is_reported(handler), "{handler}");
    }
}

#[test]
fn a_long_task_is_blamed_on_the_function_that_spent_the_time() {
    let script = "function cheap() { let sum = 0; for (let k = 0; k < 50000; k++) sum += k; return sum; }
        function descend(depth) { if (depth) descend(depth - 1); else { cheap(); sim.work(200); } }
        Promise.resolve().then(function flush() { descend(30); });";
    let first = &findings(&Sandbox::with("s.js", script), "s.js")[0];
    assert!(first["message"].as_str().unwrap().starts_with("`flush` held the thread"), "{first}");
}

#[test]
fn a_hidden_page_is_the_culprit_only_of_what_it_held_back() {
    let script = "set_visible(false);
        set_timeout(named(\"hog\", busy(80)), 10);
        set_interval(named(\"poll\", busy(1)), 0);";
    let all = findings(&Sandbox::with("s.rhai", script), "s.rhai --until 12s");
    assert_eq!(
        (&all[0]["kind"], &all[0]["culprit"]["kind"]),
        (&"throttled-timer".into(), &"throttle".into())
    );
    let others: Vec<_> = all.iter().filter(|finding| finding["kind"] != "throttled-timer").collect();
    assert!(
        others.len() >= 2 && others.iter().all(|one| one["culprit"]["kind"] != "throttle"),
        "{others:#?}"
    );
}

#[test]
fn a_frame_that_waits_for_a_hidden_page_names_the_throttling() {
    let sandbox = Sandbox::new();
    let answer = sandbox.json("why background-tab -p hidden_for=3000 --until 10s --task animate");
    let (first, parts) = (&answer["parts"][0], answer["parts"].as_array().unwrap());
    assert!(
        first["kind"] == "throttle" && (first["ms"].as_f64().unwrap() - 3000.0).abs() < 10.0,
        "{answer:#}"
    );
    let sum: f64 = parts.iter().map(|part| part["ms"].as_f64().unwrap()).sum();
    assert!((sum - answer["wait_ms"].as_f64().unwrap()).abs() < 1e-6);
}

#[test]
fn a_wait_that_the_end_cut_short_is_a_lower_bound() {
    let script = "pool_job(5000); pool_job(1);";
    let first =
        &findings(&Sandbox::with("s.rhai", script), "s.rhai --host node --until 1s -p host.pool_size=1")[0];
    assert!(first["message"].as_str().unwrap().contains("the longest ≥ "), "{first}");
}
