//! Node's smaller modules: what a probe sees, what is refused, and what is made up.

use serde_json::{Value, json};

use crate::support::Sandbox;

/// What real Node has, as `scripts/node-names.cjs` found it.
const NAMES: &str = include_str!("../../../engine/js/src/apis/names/node.js");

fn run(script: &str, flags: &str) -> Value {
    Sandbox::with("a.cjs", script).json(&format!("run a.cjs --no-files {flags}"))
}

fn stand_ins(run: &Value) -> usize {
    run["findings"].as_array().unwrap().iter().filter(|finding| finding["kind"] == "stand-in").count()
}

#[test]
fn a_probe_sees_what_that_version_of_node_has() {
    for host in ["node18", "node20", "node22", "node24"] {
        let sandbox = Sandbox::with("a.cjs", include_str!("node_api/probes.cjs"));
        sandbox.write("names.cjs", NAMES);
        let run = sandbox.json(&format!("run a.cjs --no-files --host {host}"));
        assert_eq!(run["lines"], json!(["looked at over 3,000: true"]), "{host}");
    }
}

#[test]
fn what_is_not_modelled_is_refused_by_name() {
    let cases = [
        ("require('child_process').spawn('ls')", "child_process.spawn"),
        ("new (require('vm').Script)('1')", "vm.Script"),
        ("require('node:test')('a', () => {})", "node:test"),
        ("process.binding('fs')", "process.binding"),
        ("process.stdin.on('data', () => {})", "process.stdin.on"),
        ("process.kill(process.pid + 1)", "another process"),
        ("process.on('worker', () => {})", "worker"),
        ("crypto.subtle.digest('SHA-256', Buffer.alloc(1))", "crypto.subtle.digest"),
        ("require('crypto').createHash('sha3-256')", "sha3-256"),
        ("require('crypto').createHash('sha256', { outputLength: 8 })", "outputLength"),
        ("require('async_hooks').createHook({ init() {} }).enable()", "createHook"),
        (
            "require('diagnostics_channel').subscribe('undici:request:create', () => {})",
            "undici:request:create",
        ),
        ("require('zlib').deflateSync('a', { dictionary: Buffer.alloc(1) })", "dictionary"),
        ("require('net').createServer({ blockList: {} })", "blockList"),
        ("require('fs').watch('.')", "fs.watch"),
        ("require('perf_hooks').createHistogram({ figures: 1 })", "figures"),
        ("require('url').pathToFileURL('C:/a', { windows: true })", "windows"),
        ("new (require('worker_threads').Worker)('', { eval: true, stdout: true })", "stdout"),
        ("new (require('worker_threads').Worker)('', { eval: true, resourceLimits: {} })", "resourceLimits"),
    ];
    for (call, name) in cases {
        let run = run(
            &format!("try {{ {call}; }} catch (error) {{ console.log(error.code, error.message); }}"),
            "--host node",
        );
        let said = run["lines"][0].as_str().unwrap_or_default();
        assert!(said.starts_with("ERR_NOT_MODELLED") && said.contains(name), "{call}: {said}");
    }
}

#[test]
fn only_a_made_up_value_leaves_a_finding() {
    let cases = [
        ("process.memoryUsage()", "", 1),
        ("require('os').hostname()", "", 1),
        ("require('os').availableParallelism()", "", 1),
        ("sim.check(navigator.hardwareConcurrency === 3)", "-p host.cores=3", 0),
        ("require('crypto').scryptSync('a', 'b', 8)", "", 1),
        ("require('crypto').createHash('md5').update(require('os').platform()).digest()", "", 0),
    ];
    for (script, flags, count) in cases {
        assert_eq!(stand_ins(&run(script, &format!("--host node {flags}"))), count, "{script}");
    }
}

#[test]
fn keys_past_the_allowance_are_stand_ins_and_earlier_ones_stay_real() {
    let script =
        "const key = (salt) => require('crypto').pbkdf2Sync('password', salt, 2, 20, 'sha1').toString('hex');
        console.log(key('salt'), key('other') === key('other'), key('salt'));";
    // RFC 6070's second vector.
    let lines = json!([format!("{0} true {0}", "ea6c014dc72d6f8ccd1ed92ace1d41f0d8de8957")]);
    for (rounds, count) in [(2, 1), (4, 0)] {
        let run = run(script, &format!("--host node -p host.real_pbkdf2_rounds={rounds}"));
        assert_eq!((&run["lines"], stand_ins(&run)), (&lines, count));
    }
}

#[test]
fn a_hash_takes_time_by_its_size() {
    let script = "require('crypto').createHash('sha256').update(Buffer.alloc(5e6)).digest();";
    assert_eq!(run(script, "--host node --ideal -p host.sha256_mb_ms=2")["time_ms"], 10.0);
}

#[test]
fn a_signal_with_no_listener_ends_the_process_at_once() {
    let run = run(
        "process.on('exit', () => console.log('exit')); process.kill(process.pid); console.log('on');",
        "--host node",
    );
    assert_eq!((&run["exit"], &run["lines"]), (&json!(143), &json!([])));
}

#[test]
fn a_worker_inherits_the_environment_but_no_store() {
    let script = "const storage = new (require('async_hooks').AsyncLocalStorage)();
        process.env.A = 1;
        const source = `const inner = new (require('async_hooks').AsyncLocalStorage)();
            inner.run(0, () => require('worker_threads').parentPort.postMessage(process.env.A + process.argv[2]));`;
        const start = () => new (require('worker_threads').Worker)(source, { eval: true, argv: [2] });
        storage.run('maker', start).on('message', (text) => console.log(text, storage.getStore()));";
    assert_eq!(run(script, "--host node")["lines"], json!(["12 maker"]));
}
