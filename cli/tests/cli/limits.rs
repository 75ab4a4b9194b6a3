//! Runaways get the name of their limit, and scripts that only look like one finish.

use predicates::str::contains;
use serde_json::json;

use crate::support::{Sandbox, assert_refused};

#[test]
fn each_runaway_ends_with_the_name_of_its_limit() {
    let cases = [
        ("--max-operations", "100000", "loop {}", "for (;;) try { for (;;); } catch {}"),
        ("--max-recursion", "100", "fn f() { f() } f();", "(function f() { f(); })();"),
        (
            "--max-heap-mb",
            "16",
            "let s = \"x\"; loop { s += s; }",
            "for (const all = []; ;) try { all.push(new Array(1000).fill(0)); } catch {}",
        ),
        ("--max-pending", "1000", "loop { set_timeout(|| 1, 5); }", "for (;;) setTimeout(() => {}, 5);"),
        ("--max-output-mb", "1", "loop { print(\"line\"); }", "for (;;) console.log('line');"),
        (
            "--max-labels",
            "50",
            "for n in 0..99 { record(`m${n}`, 1); }",
            "for (let n = 0; ; n++) sim.label(`l${n}`);",
        ),
        (
            "--max-instant-tasks",
            "1000 --ideal",
            "fn f() { post_message(f); } f();",
            "(onmessage = () => postMessage(0))();",
        ),
        ("--max-workers", "4", "loop { worker(|| 1); }", "for (;;) new Worker('data:,');"),
    ];
    for (flag, most, rhai, js) in cases {
        assert_refused("a.rhai", &format!("\n{rhai}"), &format!("{flag} {most}"), 1, &["a.rhai:2", flag]);
        assert_refused("a.js", &format!("\n{js}"), &format!("{flag} {most}"), 1, &["a.js:2", flag]);
    }
    assert_refused(
        "a.rhai",
        "async fn f() { await f() } f();",
        "--max-suspended 50",
        1,
        &["a.rhai:1", "--max-suspended"],
    );
    assert_refused("a.rhai", &"(".repeat(100_000), "", 2, &["a.rhai:1", "--max-nesting"]);
    assert_refused("a.js", &"[".repeat(1_000_000), "", 2, &["a.js:1", "--max-nesting"]);
    assert_refused("a.js", &" ".repeat(2000), "--max-source-kb 1", 2, &["--max-source-kb"]);
}

#[test]
fn an_endless_chain_is_a_result_and_no_error() {
    let sandbox =
        Sandbox::with("a.js", "set = setTimeout(() => {}, 0);\n(async () => { for (;;) await null; })();");
    sandbox
        .loopsim("run a.js --no-files --max-microtasks 10000")
        .assert()
        .success()
        .stderr(contains("--max-microtasks"));
    let run = sandbox.json("run a.js --no-files --max-microtasks 10000");
    assert_eq!((&run["end"], &run["findings"][0]["line"]), (&"starved".into(), &2.into()));
}

#[test]
fn an_endless_chain_that_runs_out_of_something_else_has_starved_too() {
    let cases = [
        ("a.js", "const f = () => Promise.resolve().then(f); f();", "--max-heap-mb 64"),
        ("a.rhai", "let f = || resolved().then(f); f();", "--max-heap-mb 32"),
        ("a.js", "(function f() { console.log('x'); queueMicrotask(f); })();", "--max-output-mb 4"),
        ("a.js", "(async () => { for (;;) await null; })();", "--max-operations 10000"),
    ];
    for (name, script, limit) in cases {
        let run = Sandbox::with(name, script).json(&format!("run {name} --no-files {limit}"));
        let flag = limit.split(' ').next().unwrap();
        assert_eq!(run["end"], "starved", "{script}");
        assert!(run["findings"][0]["message"].as_str().unwrap().contains(flag), "{script}");
    }
}

#[test]
fn first_using_a_global_at_the_end_of_the_stack_throws_a_range_error() {
    let script = "let first;
        (function f() { try { f(); } catch { try { EventTarget; } catch (error) { first ??= error; throw error; } } })();
        console.log(first instanceof RangeError);";
    assert_eq!(Sandbox::with("a.js", script).json("run a.js --no-files")["lines"], json!(["true"]));
}

#[test]
fn built_in_functions_are_the_engines_own() {
    let script =
        "let reads = 0; [].indexOf.call({ get length() { return ++reads; } }, 1); console.log(reads);";
    assert_eq!(Sandbox::with("a.js", script).json("run a.js --no-files")["lines"], json!(["1"]));
}

/// This holds the spacing of QuickJS's interrupts: two branches a turn, five to an operation.
#[test]
fn a_turn_of_a_javascript_loop_is_two_fifths_of_an_operation() {
    let sandbox = Sandbox::with("a.js", "for (let n = 0; n < 1e6; n++);");
    for (most, end) in [(390_000, "limit"), (410_000, "finished")] {
        assert_eq!(sandbox.json(&format!("run a.js --no-files --max-operations {most}"))["end"], end);
    }
}

/// No machine gets through these, and none has enough operations to pass their limit.
const STUCK_JS: &str = "[].indexOf.call({ length: 2 ** 53 - 1 }, 1); for (;;);";
const NO_COUNT: &str = "--max-operations 1000000000000000 --max-callback-seconds 1";

#[test]
fn a_callback_that_stands_still_is_ended_by_its_processor_time() {
    let in_worker = "new (require('worker_threads').Worker)('for (;;);', { eval: true });";
    let chain = "(async () => { for (const all = Array(5e6).fill(0); ; await 0) all.indexOf(1); })();";
    for (name, script) in [("a.js", in_worker), ("a.js", chain), ("a.rhai", "loop {}")] {
        let run = Sandbox::with(name, script).json(&format!("run {name} --host node --no-files {NO_COUNT}"));
        let message = run["error"]["message"].as_str().unwrap();
        assert!(
            message.contains("--max-callback-seconds") && message.contains("may not repeat"),
            "{message}"
        );
        assert_eq!(run["end"], "limit");
    }
}

#[test]
fn a_run_stuck_in_a_built_in_function_costs_a_sweep_one_row() {
    let script =
        format!("const x = sim.param('x', 1);\nsetTimeout(() => {{ if (x === 1) {{ {STUCK_JS} }} }}, 5);");
    let sandbox = Sandbox::with("a.js", &script);
    sandbox.loopsim(&format!("sweep a.js --vary x=1..3 --jobs 1 --out s {NO_COUNT}")).assert().code(1);
    let rows = std::fs::read_to_string(sandbox.path("s/runs.csv")).unwrap();
    assert_eq!((rows.matches(",limit,").count(), rows.matches(",finished,").count()), (1, 2), "{rows}");
    assert!(rows.contains("a.js:2"), "{rows}");
}

#[cfg(target_os = "linux")]
fn under_a_cap(kib: u64, script: &str) -> serde_json::Value {
    let sandbox = Sandbox::with("a.rhai", script);
    let output = std::process::Command::new("sh")
        .args(["-c", &format!("ulimit -v {kib}; exec \"$0\" run a.rhai --host node --no-files --json")])
        .arg(env!("CARGO_BIN_EXE_loopsim"))
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[test]
#[cfg(target_os = "linux")]
fn a_cap_on_address_space_allows_many_async_functions_and_is_named_when_it_does_not() {
    let script = |count| format!("for n in 0..{count} {{ spawn_async(|| {{ await sleep(10); }}); }}");
    assert_eq!(under_a_cap(4_000_000, &script(3000))["end"], "finished");
    let refused = under_a_cap(4_000_000, &script(19_000));
    assert!(refused["error"]["message"].as_str().unwrap().contains("the system refused"), "{refused}");
    let deep = "fn down(n) { if n > 0 { down(n - 1) } }
        for n in 0..5 { spawn_async(|| { await sleep(10); down(900); }); }";
    assert!(under_a_cap(4_000_000, deep)["error"]["message"].as_str().unwrap().contains("ulimit -v"));
}
