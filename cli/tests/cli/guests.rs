//! What the two languages make of a script: its host, its blame, and models that must stay linear.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::Sandbox;

fn run(name: &str, script: &str, flags: &str) -> Value {
    Sandbox::with(name, script).json(&format!("run {name} --no-files {flags}"))
}

fn finding<'a>(run: &'a Value, kind: &str) -> Option<&'a Value> {
    run["findings"].as_array().unwrap().iter().find(|finding| finding["kind"] == kind)
}

#[test]
fn a_snippet_runs_on_node_only_if_chromium_lacks_what_it_uses() {
    let cases = [
        ("process.nextTick(() => {});", "node24"),
        ("setTimeout(async () => setImmediate(() => {}), 500);", "node24"),
        ("import fs from 'node:fs';", "node24"),
        ("globalThis.process.nextTick(() => {});", "node24"),
        ("(async () => { await 0; setImmediate(() => {}); })().catch(console.error);", "node24"),
        ("try { process.nextTick(() => {}); } catch (error) { console.error(error); }", "node24"),
        ("setTimeout(() => {}, 5).unref();", "node24"),
        ("setTimeout(() => {}, 5).unref?.();", "chromium"),
        ("try { process.version; } catch (error) { console.log(error.message); }", "chromium"),
        ("console.log(globalThis.process?.version); null.a;", "chromium"),
        ("// process.nextTick(f), require('fs')\nconsole.log('setImmediate');", "chromium"),
        ("if (typeof process !== 'undefined') process.nextTick(() => {});", "chromium"),
        ("try { require('fs'); } catch {}", "chromium"),
        ("function process() {} process();", "chromium"),
    ];
    for (script, host) in cases {
        assert_eq!(run("a.js", script, "")["host"], host, "{script}");
    }
    let sandbox = Sandbox::with("a.js", cases[0].0);
    for command in ["run", "steps", "explore", "sweep --reps 2"] {
        sandbox.loopsim(&format!("{command} a.js")).assert().success().stderr(contains("runs on node"));
    }
    sandbox.loopsim("run a.js --host chromium --no-files").assert().code(2);
}

#[test]
fn a_cjs_file_runs_on_node_and_says_so() {
    let sandbox = Sandbox::with("a.cjs", "setTimeout(() => {}, 1);");
    sandbox.loopsim("run a.cjs --no-files").assert().success().stderr(contains("a on node24"));
    sandbox.loopsim("run a.cjs --no-files --host chromium").assert().stderr(contains("note:").not());
}

#[test]
fn an_empty_cell_has_the_default_that_a_run_has() {
    let cases = [
        ("a.js", "// sim.param('n', 3)\nsim.record('y', sim.param('n', 2));"),
        ("a.js", "/* sim.param('n', 3) */ sim.record('y', sim.param('n', 2));"),
        ("a.js", "sim.record('y', sim.param('n', 'a' + 'b').length);"),
        ("a.js", "sim.record('y', sim.param('n', `${10}`).length);"),
        ("a.js", "sim.record('y', sim.param('n', 'a\\t').length);"),
        ("a.rhai", r#"record("y", if false { param("n", 3) } else { param("n", 2) });"#),
    ];
    for (name, script) in cases {
        let sandbox = Sandbox::with(name, script);
        sandbox.write("grid.csv", "label,n\nusual,\n");
        sandbox
            .loopsim(&format!("sweep {name} grid.csv --no-files --budget 'y.max <= 2' --budget 'y.max >= 2'"))
            .assert()
            .success();
    }
    let commented = Sandbox::with("a.js", "// sim.param('n', 3)");
    commented.loopsim("run a.js --no-files -p n=1").assert().code(2).stderr(contains("unknown parameter"));
}

#[test]
fn a_browser_ignores_package_json() {
    let sandbox = Sandbox::with("main.js", "import { a } from './dep.mjs'; console.log(a);");
    sandbox.write("dep.mjs", "export const a = 1;");
    sandbox.write("package.json", r#"{"type": "commonjs"}"#);
    assert_eq!(sandbox.json("run main.js --host chromium --no-files")["lines"], json!(["1"]));
    sandbox.loopsim("run main.js --host node --no-files").assert().code(2).stderr(contains("SyntaxError"));
}

#[test]
fn rhai_takes_a_shebang() {
    let run = run("a.rhai", "#!/usr/bin/env loopsim\n// hosts: node\nprint(host_name());", "");
    assert_eq!(run["lines"], json!(["node24"]));
}

#[test]
fn a_lone_surrogate_prints_as_one_replacement_character() {
    assert_eq!(run("a.js", r"console.log('a\ud800b')", "")["lines"], json!(["a\u{fffd}b"]));
}

#[test]
fn megabytes_of_json_for_free_are_uncosted_work() {
    let js = "const rows = Array(2e4).fill({ id: 1, name: 'x'.repeat(60) }), text = JSON.stringify(rows); sim.work(1);";
    let rhai = r#"let s = ""; s.pad(60, 'x'); let rows = []; rows.pad(20000, #{id: 1, name: s});
        let all = #{rows: rows}; let text = all.to_json(); work(1);"#
        .replace('\n', "");
    let cases = [
        ("a.js", format!("{js}\nsetTimeout(() => {{ JSON.parse(text); }}, 5);"), true),
        ("a.js", format!("{js}\nsetTimeout(() => {{ JSON.stringify(rows); }}, 5);"), true),
        ("a.js", format!("{js}\nsetTimeout(() => rows.forEach((row) => JSON.stringify(row)), 5);"), true),
        (
            "a.js",
            format!("{js}\nsetTimeout(async () => {{ await 0; console.log(JSON.parse(text).length); }}, 5);"),
            true,
        ),
        ("a.js", format!("{js}\nsetTimeout(() => {{ JSON.parse(text); sim.work(9); }}, 5);"), false),
        (
            "a.js",
            format!("{js}\nsetTimeout(() => {{ for (let n = 0; n < 5000; n++) [{{ n }}, `${{n}}a`]; }}, 5);"),
            false,
        ),
        ("a.rhai", format!("{rhai}\nset_timeout(|| parse_json(text), 5);"), true),
        ("a.rhai", format!("{rhai}\nset_timeout(|| all.to_json(), 5);"), true),
    ];
    for (name, script, is_found) in cases {
        let run = run(name, &script, "--host node");
        let line = finding(&run, "uncosted-work").map(|finding| &finding["line"]);
        assert_eq!((&run["end"], line), (&json!("finished"), is_found.then_some(&json!(2))), "{script}");
    }
}

#[test]
fn what_the_host_hands_over_is_no_uncosted_work() {
    for encoding in ["null", "'utf8'"] {
        let script = format!(
            "sim.file('a', {{ size: 2e7 }}); require('fs').readFile('a', {encoding}, (_, data) => console.log(String(data).length));"
        );
        let run = run("a.js", &script, "--host node");
        assert_eq!((&run["lines"], &run["findings"]), (&json!(["20000000"]), &json!([])), "{encoding}");
    }
}

#[test]
fn a_finding_blames_the_callback_at_the_line_of_its_longest_work() {
    let script = "const cpu = (ms) => sim.work(ms);
        function descend(depth) { if (depth) descend(depth - 1); else for (let n = 0; n < 5e4; n++); }
        Promise.resolve().then(function flush() {
          descend(30);
          cpu(1);
          cpu(200);
          cpu(2);
        });";
    let run = run("a.js", script, "");
    let finding = finding(&run, "long-task").unwrap();
    assert!(finding["message"].as_str().unwrap().starts_with("`flush`"), "{finding}");
    assert_eq!(finding["line"], 6);
}

#[test]
fn a_long_task_is_blamed_on_the_part_of_it_that_spent_most() {
    let js = "function cheap() { sim.work(30); }\nfunction heavy() { for (let n = 0; n < 45; n++) sim.work(1); }\n";
    let rhai = "fn cheap() { work(30); }\nfn heavy() { work(45); }\n";
    let cases = [
        "requestAnimationFrame(cheap); requestAnimationFrame(heavy);",
        "for (const f of [cheap, heavy]) document.body.addEventListener('click', f); sim.input('click', 5);",
        "new (require('events'))().on('a', cheap).once('a', heavy).emit('a');",
        "setTimeout(() => { cheap(); queueMicrotask(heavy); });",
        "Promise.resolve().then(cheap).then(heavy).then(() => sim.work(40));",
        "setTimeout(sim.named('heavy', () => { sim.work(300); queueMicrotask(() => sim.work(60)); }));",
        "addEventListener('a', function other() { sim.label('heavy'); sim.work(60); }); dispatchEvent(new Event('a'));",
    ]
    .map(|script| ("a.js", format!("{js}{script}")));
    let in_rhai = [
        "request_animation_frame(cheap); request_animation_frame(heavy);",
        r#"on("click", cheap); on("click", heavy); input("click", 5);"#,
    ]
    .map(|script| ("a.rhai", format!("{rhai}{script}")));
    for (name, script) in cases.into_iter().chain(in_rhai) {
        let run = run(name, &script, "");
        let message = finding(&run, "long-task").unwrap()["message"].as_str().unwrap();
        assert!(message.starts_with("`heavy`"), "{script}: {message}");
    }
}

#[test]
fn what_the_host_charges_does_not_excuse_uncosted_work() {
    let file =
        "sim.file('a', { content: JSON.stringify(Array(4e4).fill({ name: 'x'.repeat(60) })) }); sim.work(1);
        const read = () => require('fs').readFileSync('a', 'utf8');";
    let cases = [
        ("setTimeout(function heavy() { JSON.parse(read()); });", true),
        ("setTimeout(function heavy() { console.log(1); for (let n = 0; n < 1e7; n++); });", true),
        ("setTimeout(() => queueMicrotask(function heavy() { JSON.parse(read()); }));", true),
        ("setTimeout(read);", false),
        ("setTimeout(() => { for (const end = Date.now() + 500; Date.now() < end; ); });", false),
    ];
    for (script, is_found) in cases {
        let run = run("a.js", &format!("{file}{script}"), "--host node");
        let blamed = finding(&run, "uncosted-work")
            .map(|found| found["message"].as_str().unwrap().starts_with("`heavy`"));
        assert_eq!(blamed, is_found.then_some(true), "{script}");
    }
}

#[test]
fn a_rhai_async_function_keeps_its_name_after_an_await() {
    let run = run("a.rhai", "async fn slow() {\n await sleep(5);\n work(200); }\nslow();", "");
    assert!(finding(&run, "long-task").unwrap()["message"].as_str().unwrap().starts_with("`slow`"), "{run}");
}

/// The outputs are those of real Node.
#[test]
fn buffers_and_urls_heed_all_their_arguments() {
    let script = "const [a, b] = [Buffer.from('abc'), Buffer.from('def')];
        console.log(`${Buffer.concat([a, b], 4)} ${Buffer.concat([a], 5).length} ${Buffer.alloc(5, 'ab')}`);
        console.log(`${Buffer.from(Uint8Array.of(97, 98, 99).buffer, 1, 1)} ${b.fill('6162', 1, 'hex')}`);
        console.log(new URL('data:text/plain,hi').href);";
    assert_eq!(
        run("a.js", script, "--host node")["lines"],
        json!(["abcd 5 ababa", "b dab", "data:text/plain,hi"])
    );
}

#[test]
fn an_anonymous_promise_job_is_known_by_its_first_line() {
    let run = run("a.js", "Promise.resolve()\n  .then(() => {\n    let a;\n    sim.work(99);\n  });", "");
    let finding = finding(&run, "long-task").unwrap();
    assert!(finding["message"].as_str().unwrap().starts_with("the callback at line 2"), "{finding}");
    assert_eq!(finding["line"], 4);
}

/// Each would need some hundred million operations if a step went through the whole list.
#[test]
fn a_long_list_is_walked_and_emptied_in_linear_time() {
    let loops = [
        "while (ul.firstChild) ul.removeChild(ul.firstChild);",
        "for (const all = ul.children; all.length; ) all[0].remove();",
        "for (let n = 0; n < ul.childNodes.length; n++) ul.childNodes[n].nextSibling; ul.textContent = '';",
        "while (ul.childElementCount) ul.querySelector('li').remove();",
    ];
    for emptying in loops {
        let script = format!(
            "const ul = document.body.appendChild(document.createElement('ul'));
             for (let n = 0; n < 5000; n++) ul.insertBefore(document.createElement('li'), ul.lastChild);
             {emptying} console.log(ul.childNodes.length);"
        );
        assert_eq!(run("a.js", &script, "--max-operations 1000000")["lines"], json!(["0"]), "{emptying}");
    }
}

#[test]
fn appending_to_a_file_leaves_its_copies_alone() {
    let script = "const fs = require('fs'), read = (name) => fs.readFileSync(name, 'utf8');
        for (const text of 'abc') fs.appendFileSync('a', text);
        fs.copyFileSync('a', 'b'); fs.appendFileSync('a', 'd'); fs.appendFileSync('b', 'e');
        fs.writeFileSync('c', 'old'); fs.unlinkSync('c'); fs.appendFileSync('c', 'new');
        sim.file('d', { size: 2 }); fs.appendFileSync('d', '!');
        console.log(read('a'), read('b'), read('c'), read('d'));";
    assert_eq!(run("a.js", script, "--host node")["lines"], json!(["abcd abce new xx!"]));
}

#[test]
fn following_requests_through_promises_leaves_their_constructor_a_plain_value() {
    let script = "sim.arrivals(100, async () => {
        const own = Object.getOwnPropertyDescriptor(Promise.prototype, 'constructor');
        const all = Object.getOwnPropertyDescriptors(Promise.prototype);
        console.log(own.value === Promise, own.writable, 'get' in own, all.constructor.value === Promise);
        sim.stop();
    });";
    assert_eq!(run("a.js", script, "--host node")["lines"], json!(["true true false true"]));
}

/// The worker gives way to its parent from the stack of an inner async function, and goes on there.
#[test]
fn a_rhai_worker_can_work_inside_nested_async_functions() {
    let script = "async fn inner(n) { work(10); await sleep(5); work(10); n + 1 }
        async fn outer(n) { let m = await inner(n); work(10); await inner(m) }
        let workers = [worker(async || await outer(1)), worker(async || await outer(10))];
        for n in 0..8 { await inner(0); }
        print(await workers[0]); print(await workers[1]);";
    assert_eq!(run("a.rhai", script, "--host node")["lines"], json!(["3", "12"]));
}
