//! `steps`.

use predicates::str::contains;
use serde_json::Value;

use crate::support::Sandbox;

const QUIZ: &str = r#"set_timeout(named("timeout", || print("t")), 0);
queue_microtask(named("job", || print("m")));
next_tick(named("soon", || print("n")));
print("s");
"#;

/// Each step as "phase | event | stack | queues".
fn rows(answer: &Value) -> Vec<String> {
    let words = |list: &Value| {
        list.as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(",")
    };
    let row = |step: &Value| {
        let queue = |queue: &Value| format!("{}={}", queue["name"].as_str().unwrap(), words(&queue["first"]));
        let queues: Vec<_> = step["queues"].as_array().unwrap().iter().map(queue).collect();
        let [phase, event] = ["phase", "event"].map(|field| step[field].as_str().unwrap());
        format!("{phase} | {event} | {} | {}", words(&step["stack"]), queues.join(" "))
    };
    answer["steps"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn each_start_enqueue_and_print_has_a_row_with_the_state_after_it() {
    let answer = Sandbox::with("s.rhai", QUIZ).json("steps s.rhai --host node --ideal");
    let expected = [
        "main | start script | script | ",
        "main | schedule timer: timeout | script | pending=timeout",
        "main | enqueue microtask: job | script | microtask=job pending=timeout",
        "main | enqueue tick: soon | script | microtask=job tick=soon pending=timeout",
        "main | print | script | microtask=job tick=soon pending=timeout",
        "main | start tick: soon | soon | microtask=job pending=timeout",
        "main | print | soon | microtask=job pending=timeout",
        "main | start microtask: job | job | pending=timeout",
        "main | print | job | pending=timeout",
        "poll | enqueue timer: timeout |  | timer=timeout",
        "timers | start timer: timeout | timeout | ",
        "timers | print | timeout | ",
    ];
    assert_eq!(rows(&answer), expected);
}

#[test]
fn a_window_is_a_slice_of_the_whole_table() {
    let sandbox = Sandbox::new();
    for scenario in ["frame-jank", "microtask-starvation -p cost=3", "server-load"] {
        let whole = sandbox.json(&format!("steps {scenario} --until 300 --max-steps 5000"));
        let in_window = |step: &&Value| (120.0..=260.0).contains(&step["time_ms"].as_f64().unwrap());
        let expected: Vec<_> = whole["steps"].as_array().unwrap().iter().filter(in_window).cloned().collect();
        assert!(expected.len() > 10);
        let window = sandbox.json(&format!("steps {scenario} --until 300 --from 120 --to 260"));
        assert_eq!(rows(&window), rows(&serde_json::json!({ "steps": expected })), "{scenario}");
    }
}

#[test]
fn an_endless_chain_is_cut_and_says_how_to_go_on() {
    let sandbox = Sandbox::with("s.rhai", "let again = || queue_microtask(again);\nagain();");
    sandbox.loopsim("steps s.rhai --max-steps 20").assert().success().stderr(contains("first 20 steps"));
}

#[test]
fn the_table_fits_the_width() {
    for (flags, width) in [("", 80), ("--width 60", 60), ("--width 200", 200)] {
        let table = Sandbox::new().printed_by(&format!("steps microtask-starvation --max-steps 60 {flags}"));
        assert!(table.lines().all(|line| line.chars().count() <= width), "{table}");
        assert!(table.contains("heartbeat"));
    }
}

#[test]
fn markdown_keeps_printed_text_inside_its_cell() {
    let table =
        Sandbox::with("s.rhai", r#"print("a|<b>"); print("c");"#).printed_by("steps s.rhai --markdown");
    assert!(table.lines().nth(1).unwrap().starts_with("|--"));
    assert!(table.trim_end().ends_with(r"| a\|\<b\>, c |"), "{table}");
}

#[test]
fn a_script_that_throws_shows_its_steps_and_fails() {
    let sandbox = Sandbox::with("s.rhai", "print(\"before\");\nthrow \"oh\";");
    sandbox
        .loopsim("steps s.rhai --host node")
        .assert()
        .code(1)
        .stdout(contains("before"))
        .stderr(contains("s.rhai:2"));
}

#[test]
fn a_javascript_promise_job_is_queued_where_the_script_queued_it() {
    let script =
        "console.log('a');\nPromise.resolve().then(function job() { console.log('c'); });\nconsole.log('b');";
    let expected = [
        "task | start script | script | ",
        "task | print | script | ",
        "task | enqueue microtask: job | script | microtask=job",
        "task | print | script | microtask=job",
        "microtasks | start microtask: job | job | ",
        "microtasks | print | job | ",
    ];
    assert_eq!(rows(&Sandbox::with("s.js", script).json("steps s.js")), expected);
}

#[test]
fn a_tick_queued_just_before_a_microtask_is_listed_before_it() {
    let script = "process.nextTick(function soon() {});\nqueueMicrotask(function job() {});";
    let rows = rows(&Sandbox::with("s.js", script).json("steps s.js --host node"));
    assert!(rows[1].contains("enqueue tick: soon") && rows[2].contains("enqueue microtask: job"), "{rows:?}");
}

/// Each print as "text line stack".
fn prints(name: &str, script: &str, flags: &str) -> Vec<String> {
    let answer = Sandbox::with(name, script).json(&format!("steps {name} {flags}"));
    let print = |step: &Value| {
        let stack: Vec<_> = step["stack"].as_array()?.iter().filter_map(Value::as_str).collect();
        Some(format!("{} {} {}", step["printed"].as_str()?, step["line"], stack.join(",")))
    };
    answer["steps"].as_array().unwrap().iter().filter_map(print).collect()
}

/// The first step whose event starts so.
fn step<'a>(answer: &'a Value, event: &str) -> &'a Value {
    let mut steps = answer["steps"].as_array().unwrap().iter();
    steps.find(|step| step["event"].as_str().unwrap().starts_with(event)).unwrap_or_else(|| panic!("{event}"))
}

const NESTED_JS: &str = "function inner(text) {
  console.log(text);
}
const outer = (text) => { inner(text); };
async function later() {
  outer('a');
  await null;
  outer('c');
}
setTimeout(() => {
  [1].forEach(() => outer('d'));
}, 5);
later();
console.log('b');";

const NESTED_RHAI: &str = r#"fn inner(text) {
  print(text);
}
fn outer(text) { inner(text); }
async fn later() {
  outer("a");
  await ();
  outer("c");
}
set_timeout(|| {
  [1].map(|n| outer("d"));
}, 5);
later();
print("b");"#;

#[test]
fn a_print_has_its_own_line_and_the_functions_that_led_to_it() {
    let expected = [
        "a 2 script,later,outer,inner",
        "b 14 script",
        "c 2 later,outer,inner",
        "d 2 line 10,line 11,outer,inner",
    ];
    for host in ["--host node", "--host chromium"] {
        for (name, script) in [("a.js", NESTED_JS), ("a.mjs", NESTED_JS), ("a.rhai", NESTED_RHAI)] {
            assert_eq!(prints(name, script, host), expected, "{name} {host}");
        }
    }
}

#[test]
fn queueing_and_starting_mark_the_line_that_runs() {
    let js = "function handler() {\n  sim.work(1);\n}\nfunction setUp() {\n  setTimeout(handler, 5);\n  \
        Promise.resolve()\n    .then(handler);\n  process.nextTick(handler);\n}\n\
        function block() {\n  sim.work(20);\n}\nsetUp();\nblock();";
    let rhai = js.replace("function", "fn").replace("sim.", "").replace("setTimeout", "set_timeout");
    let rhai = rhai.replace("Promise.resolve()", "resolved(1)").replace("process.nextTick", "next_tick");
    let expected = [
        ("schedule timer", 5, "script,setUp"),
        ("enqueue microtask", 7, "script,setUp"),
        ("enqueue tick", 8, "script,setUp"),
        ("enqueue timer", 11, "script,block"),
        ("start tick", 1, "handler"),
        ("start microtask", 1, "handler"),
        ("start timer", 1, "handler"),
    ];
    for (name, script) in [("a.js", js), ("a.rhai", &rhai)] {
        let answer = Sandbox::with(name, script).json(&format!("steps {name} --host node"));
        for (event, line, stack) in expected {
            let (step, stack) = (step(&answer, event), stack.split(',').collect::<Vec<_>>());
            assert_eq!((&step["line"], &step["stack"]), (&line.into(), &stack.into()), "{name}: {event}");
        }
    }
}

#[test]
fn a_function_leaves_the_stack_however_it_ends() {
    let rhai = "fn fails() { throw 1; }\nlet early = |n| { if n > 0 { return 1; } 2 };\n\
        try { fails(); } catch {}\nearly(1);\nlet show = || print(\"a\");\nshow();";
    assert_eq!(prints("a.rhai", rhai, ""), ["a 5 script,show"]);
}

#[test]
fn a_deep_stack_keeps_its_top() {
    let js = "function down(n) { if (n) down(n - 1); else console.log('a'); }\ndown(200);";
    let rhai = "fn down(n) { if n > 0 { down(n - 1); } else { print(\"a\"); } }\ndown(200);";
    for (name, script) in [("a.js", js), ("a.rhai", rhai)] {
        assert!(prints(name, script, "")[0].starts_with("a 1 script,…,down,down"), "{name}");
        assert!(Sandbox::with(name, script).printed_by(&format!("steps {name}")).contains("down ×"));
    }
}

#[test]
fn the_stack_is_empty_between_the_listeners_of_a_real_click() {
    let script = "document.body.addEventListener('click', function first() {
          queueMicrotask(function job() { console.log('a'); });
        });
        document.body.addEventListener('click', function second() { console.log('b'); });
        sim.input('click', 5);";
    assert_eq!(prints("a.js", script, ""), ["a 2 job", "b 4 second"]);
}

#[test]
fn each_step_has_its_reason() {
    let script = "setTimeout(function late() {}, 0);\nsetImmediate(function next() {});\n\
        queueMicrotask(function job() {});\nprocess.nextTick(function soon() {});\nconsole.log('a');";
    let sandbox = Sandbox::with("a.js", script);
    let answer = sandbox.json("steps a.js");
    let expected = [
        ("schedule timer", "minimum"),
        ("print", "3 ms"),
        ("start tick", "ticks run before microtasks"),
        ("start microtask", "microtasks run before the next task"),
        ("start timer", "timers phase"),
        ("start immediate", "check phase"),
    ];
    for (event, words) in expected {
        assert!(step(&answer, event)["reason"].as_str().unwrap().contains(words), "{event}");
    }
    let steps = answer["steps"].as_array().unwrap().len();
    assert_eq!(sandbox.printed_by("steps a.js").matches('↳').count(), steps);
    assert!(sandbox.printed_by("steps a.js --markdown").contains("| microtasks run before the next task"));

    sandbox
        .write("b.js", "setTimeout(() => {});\nscheduler.postTask(() => {}, { priority: 'user-blocking' });");
    assert!(
        step(&sandbox.json("steps b.js"), "start posted")["reason"].as_str().unwrap().contains("priority")
    );
}

#[test]
fn a_listener_for_errors_has_its_stack_and_line() {
    let rest = "setTimeout(() => { throw 1; });\nsetTimeout(() => { Promise.reject(2); });\nsetTimeout(function last() { console.log('c'); }, 9);";
    let hosts = [
        ("process.on", "uncaughtException", "unhandledRejection"),
        ("addEventListener", "error", "unhandledrejection"),
    ];
    for (on, thrown, rejected) in hosts {
        let script = format!(
            "{on}('{thrown}', () =>\nconsole.log('a'));\n{on}('{rejected}', function lost() {{ console.log('b'); }});\n{rest}"
        );
        assert_eq!(prints("a.js", &script, ""), ["a 2 line 1", "b 3 lost", "c 6 last"], "{on}");
    }
}

#[test]
fn a_busy_wait_does_not_use_up_the_stacks() {
    let script =
        "for (let n = 0; n < 5000; n++) sim.work(0.001);\n(function last() { console.log('a'); })();";
    assert_eq!(prints("a.js", script, "--max-steps 3"), ["a 2 script,last"]);
}

const USE_THE_PLAYER: &str = r##"
    const place = () => page.$eval('#step-next', (button) => JSON.stringify([button.offsetLeft, button.offsetTop]));
    const [first, prints] = [await place(), []];
    for (let step = 1; step < 12; step++) {
      await page.click('#step-next');
      assert.equal(await place(), first);
      assert.notEqual(await text('#step-reason'), '.');
      if ((await text('#step-event')) !== 'print') continue;
      prints.push([await text('#step-source [aria-current]'), await text('#stack')].join('|').trim());
    }
    await page.click('#step-back');
    await page.click('#step-back');
    await page.click('#step-play');
    await page.click('#step-back');
    assert.equal(await text('#step-play'), 'Play');
    assert.equal(await overflow(), 0);
    return prints;
"##;

#[test]
#[ignore = "needs chromium"]
fn the_player_marks_the_running_line_and_its_buttons_stand_still() {
    let sandbox = Sandbox::with("a.js", NESTED_JS);
    sandbox.loopsim("run a.js --out o").assert().success();
    for setup in ["", "phone"] {
        let prints = crate::browser::drive(&sandbox.path("o/report.html"), setup, USE_THE_PLAYER);
        assert_eq!(prints[0], "console.log(text);|inner\nouter\nlater\nscript");
        assert_eq!(prints[1], "console.log('b');|script");
    }
}
