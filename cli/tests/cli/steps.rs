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
