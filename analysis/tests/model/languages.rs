//! What each guest language does apart from scheduling.

use crate::support::run_text;

fn lines(name: &str, script: &str, host: &str) -> Vec<String> {
    let outcome = run_text(name, script, host, &[]);
    assert_eq!(outcome.error, None, "{script}");
    outcome.lines
}

#[test]
fn rhai_forgives_the_habits_of_javascript() {
    let cases = [
        ("resolved(1).then(|| print(\"none\")).then(|a, b| print(b == ()));", "none true"),
        ("let state = #{ n: 1, p: resolved(2) }; state.p.then(|v| { state.n += v; print(state.n); });", "3"),
        ("let p = resolved(1); p.then(|| print(p));", "Promise { <fulfilled> }"),
        ("let down = |n| if n > 0 { down.call(n - 1) } else { \"landed\" }; print(down(3));", "landed"),
        ("for n in 0..2 { set_timeout(|| print(n), 1); }", "0 1"),
        ("resolved().then(|| { sleep(50); }).then(|| print(now() < 1));", "true"),
        (
            "print(await resolved(1) + await resolved(#{ x: 2 }).then(|m| m.x)); print((await resolved([7]))[0]);",
            "3 7",
        ),
        ("let x = 1; set_timeout(|| x = 10, 1); x = x + await sleep(5).then(|| 1); print(x);", "2"),
        ("const N = 4; fn show() { print(global::N); } set_timeout(show, 1);", "4"),
        ("print([1, 2].map(async |n| n).len()); let go = sqrt(4); print(go);", "2 2.0"),
        (
            "/* a /* nested */ `comment` */ print(#\"a \"raw\" |x| string\"#); print('|');",
            "a \"raw\" |x| string |",
        ),
        (
            "let gate = semaphore(1); for n in 0..2 { spawn_async(|| { await gate.acquire(); await sleep(5); print(now().to_int()); release(gate); }); }",
            "5 10",
        ),
        (
            "let list = [1, 2]; list.for_each(|n| print(list.len())); list.for_each(|| this += 1); print(list.map(|n| n + list[0]));",
            "2 2 [4, 5]",
        ),
        ("let stat = |x| x + 1; print(stat(1)); let now = now(); print(now() >= now);", "2 true"),
        ("let s = #{ q: [] }; s.q.push(|| s.q.len()); print(s.q[0].call()); print(s.q[0]());", "1 1"),
        (
            "let jobs = []; let count = || jobs.len(); jobs.push(count); jobs.push(#{ id: jobs.len(), run: || jobs[0]() }); print(jobs[1].id + jobs[1].run.call());",
            "3",
        ),
        ("observe_mutations(|| print(\"seen\")); mutate(); mutate();", "seen"),
    ];
    for (script, printed) in cases {
        assert_eq!(lines("a.rhai", script, "chromium").join(" "), printed, "{script}");
    }
}

#[test]
fn rhai_warns_where_it_silently_differs() {
    let outcome = run_text(
        "a.rhai",
        "let frame = 1000 / 60;\nfn add(list) { list.push(1); }\nfn kept(list) { list.push(1); list }\nlet hz = param(\"hz\", 60); let exact = 1000.0 / hz;\nlet period = 1000 / hz;",
        "chromium",
        &[],
    );
    let traps: Vec<_> = outcome.findings.iter().map(|finding| (finding.kind, finding.line)).collect();
    assert_eq!(traps, [("script-trap", Some(1)), ("script-trap", Some(2)), ("script-trap", Some(5))]);
}

#[test]
fn time_and_chance_are_virtual_in_javascript() {
    let script = "const start = Date.now(); while (Date.now() - start < 5000);
        console.log(Math.round(performance.now()), new Date().toISOString(), new Date(2020, 0, 1, 12).getTime(), process.hrtime()[0]);
        performance.mark('a'); sim.work(7); console.log(Math.round(performance.measure('m', 'a').duration));";
    assert_eq!(lines("a.js", script, "node"), ["5000 2025-01-01T00:00:05.000Z 1577880000000 5", "7"]);
}

#[test]
fn any_path_can_be_read_and_sim_file_says_more() {
    let script = "import fs from 'node:fs'; import { readFile, writeFile } from 'node:fs/promises';
        sim.file('slow.json', { content: '{\"a\":1}', latency: 40 });
        console.log(fs.readFileSync('/etc/passwd', 'utf8').slice(0, 3), JSON.parse(await readFile('./slow.json')), Math.round(sim.now()));
        await writeFile('new.txt', 'hi'); fs.readFile('new.txt', console.log);";
    assert_eq!(lines("a.mjs", script, "node"), ["xxx { a: 1 } 40", "null <Buffer 68 69>"]);
}

#[test]
fn perf_hooks_see_a_blocked_loop() {
    let script = "const { monitorEventLoopDelay, performance } = require('perf_hooks');
        const delay = monitorEventLoopDelay({ resolution: 10 }); delay.enable();
        setTimeout(() => sim.work(45), 25);
        setTimeout(() => console.log(delay.min / 1e6, delay.max / 1e6, performance.eventLoopUtilization().utilization.toFixed(2)), 100);";
    assert_eq!(lines("a.js", script, "node"), ["10 50 0.45"]);
}

#[test]
fn a_yield_inherits_its_priority_across_a_promise_made_elsewhere() {
    let script = "const gate = new Promise((open) => setTimeout(open, 5));
        scheduler.postTask(async () => { await gate; setTimeout(() => console.log('timer')); await scheduler.yield(); console.log('background'); }, { priority: 'background' });";
    assert_eq!(lines("a.js", script, "chromium"), ["timer", "background"]);
}

#[test]
fn a_yield_inherits_its_priority_across_an_await_of_what_is_no_promise() {
    for awaited in ["null", "{ then: (done) => setTimeout(done, 5) }"] {
        let script = format!(
            "scheduler.postTask(async () => {{ await {awaited}; setTimeout(() => console.log('timer')); await scheduler.yield(); console.log('background'); }}, {{ priority: 'background' }});"
        );
        assert_eq!(lines("a.js", &script, "chromium"), ["timer", "background"], "{awaited}");
    }
}

#[test]
fn a_browser_worker_gets_copies_and_reports_its_errors() {
    let script = "const source = 'onmessage = ({ data }) => { postMessage([data.get(1), new RangeError(\"r\")]); throw new Error(\"w\"); }';
        const worker = new Worker(URL.createObjectURL(new Blob([source])));
        worker.onmessage = ({ data }) => console.log(data[0], data[1] instanceof RangeError);
        worker.onerror = (event) => console.log(event.message);
        worker.postMessage(new Map([[1, { a: 2 }]]));";
    assert_eq!(lines("a.js", script, "chromium"), ["{ a: 2 } true", "Uncaught Error: w"]);
}

#[test]
fn node_warns_of_delays_that_it_replaces() {
    let script = "process.on('warning', (warning) => console.log(warning.name));
        for (const delay of [undefined, 0, 0.5, -3, -4, 'soon', 2 ** 31, Infinity]) setTimeout(() => {}, delay);";
    let overflow = "TimeoutOverflowWarning";
    assert_eq!(lines("a.js", script, "node22"), [overflow, overflow]);
    assert_eq!(
        lines("a.js", script, "node24"),
        ["TimeoutNegativeWarning", "TimeoutNaNWarning", overflow, overflow]
    );
}

#[test]
fn javascript_prints_what_node_prints() {
    let cases = [
        (
            "const once = setTimeout(() => console.log(once._destroyed, once._repeat), 1), again = setInterval(() => {}, 2).unref();
            process.on('exit', () => console.log(once._destroyed, again._destroyed, again._repeat, process._exiting));",
            "false null true false 2 true",
        ),
        (
            "const { setTimeout: sleep } = require('timers/promises');
            for (const given of [['5'], [5, 0, 1], [5, 0, { signal: {} }], [5, 0, { ref: 1 }]]) sleep(...given).catch((error) => console.log(/ERR_INVALID_ARG_TYPE.*\"(.*)\"/.exec(error)[1]));",
            "delay options options.signal options.ref",
        ),
        (
            "const Emitter = require('events'), emitter = new Emitter({ captureRejections: true });
            emitter.on('job', async () => { throw 'failed'; }).on('error', console.log).on(Emitter.errorMonitor, () => console.log('seen'));
            emitter.emit('job'); process.nextTick(console.log, Emitter.listenerCount(emitter, 'job'));",
            "1 seen failed",
        ),
        (
            "Promise.any([Promise.reject(1), Promise.reject(2)]).catch((error) => console.log(error.message, error.errors));
            Promise.any([Promise.reject(1), 'won']).then(console.log);",
            "All promises were rejected [ 1, 2 ] won",
        ),
        ("console.log((-1234567.8916).toLocaleString(), (100).toLocaleString());", "-1,234,567.892 100"),
        ("const { types } = require('util'), f = async () => {}; console.log(types.isPromise(f()), types.isPromise(1), types.isAsyncFunction(f));", "true false true"),
    ];
    for (script, printed) in cases {
        assert_eq!(lines("a.js", script, "node24").join(" "), printed, "{script}");
    }
}
