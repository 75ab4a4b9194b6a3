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

/// Each loop ends, and its calls and branches alone are far below the limit.
#[test]
fn going_through_large_values_counts_as_operations() {
    let setup =
        "const a = Array(1e4).fill(0), t = new Int32Array(1e4), s = 'a'.repeat(1e4), j = JSON.stringify(a);";
    let calls = "a.includes(1) a.indexOf(1) a.push(a.shift()) a.fill(0) a.reverse() a.splice(0,1,0) t.set(t) \
                 t.sort() s.indexOf('b') JSON.parse(j) [...a.slice(0,900)] Array(2**32-1).join('')";
    for call in calls.split(' ') {
        let script = format!("{setup}\nfor (let n = 0; n < 2000; n++) {call};");
        assert_refused("a.js", &script, "--max-operations 200000", 1, &["a.js:2", "--max-operations"]);
    }
    for call in ["a.push(a.shift())", "a.insert(0, 1)", "a.remove(1)", "a.reverse()", "let b = a"] {
        let script = format!("let a = []; a.pad(10000, 0);\nfor n in 0..2000 {{ {call}; }}");
        assert_refused("a.rhai", &script, "--max-operations 200000", 1, &["a.rhai:2", "--max-operations"]);
    }
}

#[test]
fn a_loop_that_makes_objects_counts_more_than_one_that_adds() {
    for (body, end) in [("sum += n", "finished"), ("sum = [n]", "limit")] {
        let script = format!("for (let n = 0, sum = 0; n < 3e6; n++) {body};");
        let run = Sandbox::with("a.js", &script).json("run a.js --no-files --max-operations 3000000");
        assert_eq!(run["end"], end, "{body}");
    }
}

#[test]
fn cheap_work_on_large_values_is_no_runaway() {
    let cases = [
        (
            "a.js",
            "const a = Array(1e4).fill(0); for (let n = 0; n < 1e4; n++) a.slice(n, n + 2), a.includes(0);",
        ),
        ("a.js", "const s = 'line\\n'.repeat(1e4); for (let at = 0; (at = s.indexOf('\\n', at) + 1); );"),
        ("a.js", "for (let n = 0; n < 50; n++) sim.work(1), new ArrayBuffer(1e6);"),
        // What earlier callbacks allocated is not charged to the last.
        (
            "a.js",
            "let n = 0; (function f() { new ArrayBuffer(++n < 5000 ? 8e3 : 1e5); if (n < 5000) setTimeout(f); })();",
        ),
        ("a.rhai", "let s = \"\"; s.pad(300000, 'a'); for n in 0..5000 { s += \"b\"; }"),
    ];
    for (name, script) in cases {
        let run = Sandbox::with(name, script).json(&format!("run {name} --no-files --max-operations 200000"));
        assert_eq!(run["end"], "finished", "{script}");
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
fn a_large_file_is_no_uncosted_work() {
    let script =
        "sim.file('a', { size: 2e7 }); require('fs').readFile('a', (_, data) => console.log(data.length));";
    let run = Sandbox::with("a.js", script).json("run a.js --host node --no-files");
    assert_eq!((&run["lines"], &run["findings"]), (&json!(["20000000"]), &json!([])));
}

#[test]
fn functions_that_are_charged_behave_as_before() {
    let js =
        "const reads = [], watched = new Proxy([1], { get: (array, key) => (reads.push(key), array[key]) });
        [].includes.call(watched, 2);
        console.log([].splice.name, [].splice.length, Object.keys(Array.prototype).length, reads.join());
        console.log([1, 2, 3].splice(1).join(), [3, 4].indexOf(4, -1), JSON.stringify(undefined));
        try { [].fill.call(null); } catch (error) { console.log(error.name); }";
    assert_eq!(
        Sandbox::with("a.js", js).json("run a.js --no-files")["lines"],
        json!(["splice 2 0 length,0", "2,3 1 undefined", "TypeError"])
    );
    let rhai = "let a = [1, 2, 3]; a.insert(-1, 4); a.insert(-9, 5); a.insert(9, 6); a.reverse();
        print([a.shift(), a.remove(-1), a.remove(-9), a.remove(4), [].shift(), a]);";
    assert_eq!(
        Sandbox::with("a.rhai", rhai).json("run a.rhai --no-files")["lines"],
        json!(["[6, 5, (), (), (), [3, 4, 2, 1]]"])
    );
}
