//! What `run` leads with, in the terminal and on its page.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::Sandbox;

/// A 10 ms interval that is blocked for 5 s of 10.
const BLOCKED: &str =
    "set_interval(named(\"beat\", || record(\"own\", 1)), 10);\nset_timeout(busy(5000), 2000);";

fn summary(sandbox: &Sandbox, arguments: &str) -> String {
    String::from_utf8(sandbox.loopsim(&format!("run {arguments} --out o")).output().unwrap().stderr).unwrap()
}

/// The words of one section of the page.
fn section(sandbox: &Sandbox, id: &str) -> String {
    let page = sandbox.text_of("o/report.html");
    let html =
        page.split_once(&format!("<section id=\"{id}\">")).unwrap().1.split("</section>").next().unwrap();
    let text: String =
        html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace("&lt;", "<")
}

#[test]
fn the_tables_lead_with_what_starvation_cannot_hide_from() {
    let sandbox = Sandbox::with("s.rhai", BLOCKED);
    let printed = summary(&sandbox, "s.rhai --until 10s");
    let rows = printed.lines().skip_while(|line| !line.contains("metric (ms)")).skip(1);
    let names: Vec<_> = rows.take(3).filter_map(|row| row.split_whitespace().next()).collect();
    assert_eq!(names, ["loop.lag", "timer.beat_delay", "own"]);
    assert!(section(&sandbox, "metrics").contains("censored loop.lag"));
    assert!(!printed.contains('≥'), "{printed}");
}

#[test]
fn many_labels_push_no_whole_metric_out_of_the_table() {
    let sandbox =
        Sandbox::with("s.rhai", "for n in 1..50 { set_interval(named(`beat${n}`, busy(0.1)), 10 + n); }");
    let printed = summary(&sandbox, "s.rhai --until 1s");
    assert!(
        ["timer.lateness ", "task.duration ", "more, which --json"].iter().all(|name| printed.contains(name))
    );
}

#[test]
fn a_quiz_gets_no_table_unless_it_records_something() {
    for (script, has_table) in [("print(1);", false), ("print(1); record(\"own\", 2);", true)] {
        let printed = summary(&Sandbox::with("s.rhai", script), "s.rhai");
        assert_eq!((printed.contains("metric (ms)"), printed.contains("left out")), (has_table, !has_table));
    }
}

#[test]
fn a_lower_bound_is_marked_and_work_in_flight_is_not() {
    let sandbox = Sandbox::new();
    for (flags, is_marked) in [("-p connections=1", true), ("", false)] {
        let printed = summary(&sandbox, &format!("server-load --until 3s {flags}"));
        let row = printed.lines().find(|line| line.starts_with(" request.latency ")).unwrap();
        assert_eq!((row.contains('≥'), printed.contains("≥ marks")), (is_marked, is_marked), "{printed}");
        assert_eq!(section(&sandbox, "metrics").contains("request.latency≥"), is_marked);
    }
}

#[test]
fn a_task_that_the_horizon_cut_is_still_running_and_no_zero_has_a_sign() {
    let sandbox = Sandbox::with("a.js", "sim.record('y', -0.001); setTimeout(() => {}, 1); sim.work(200);");
    let printed = summary(&sandbox, "a.js --until 100");
    let row = |name: &str| printed.lines().find(|line| line.trim_start().starts_with(name)).unwrap();
    assert!(row("task.duration").ends_with("1 still running"), "{printed}");
    assert!(row("timer.lateness").ends_with("1 still waiting"), "{printed}");
    assert!(row("y ").ends_with(" 0.00"), "{printed}");
}

#[test]
fn a_broken_budget_comes_first_and_nothing_is_green_beside_it() {
    let sandbox = Sandbox::new();
    summary(&sandbox, "server-load --until 1s -p rate=20 --budget 'request.latency.max < 5'");
    let verdict = section(&sandbox, "verdict");
    assert!(verdict.starts_with("Verdict budget broken The budget request.latency.max < 5"), "{verdict}");
    assert!(!sandbox.text_of("o/report.html").contains("finding clear"));
}

#[test]
fn the_bottleneck_follows_the_budgets() {
    let sandbox = Sandbox::new();
    summary(&sandbox, "server-load --until 3s -p connections=1 --budget 'loop.lag.max < 100'");
    let verdict = section(&sandbox, "verdict");
    let (budgets, rest) = verdict.split_once("bottleneck: limiter saturation").unwrap();
    assert!(
        budgets.contains("budget kept loop.lag.max < 100: it is ") && rest.contains("line 13"),
        "{verdict}"
    );
}

#[test]
fn a_budget_that_skipped_ticks_slip_past_names_the_better_metric() {
    let sandbox = Sandbox::with("s.rhai", BLOCKED);
    let run =
        |budget| sandbox.loopsim(&format!("run s.rhai --until 10s --out o --budget '{budget} < 2'")).assert();
    run("timer.lateness[beat].p99").success().stderr(contains("`timer.beat_delay[beat].p99` does"));
    assert!(section(&sandbox, "verdict").contains("timer.beat_delay[beat].p99 does"));
    run("timer.beat_delay[beat].p99").code(1).stderr(contains("warning").not());
}

#[test]
fn a_quizs_page_has_the_player_before_the_timeline() {
    for (scenario, is_quiz) in [("promise-order", true), ("frame-jank", false)] {
        let sandbox = Sandbox::new();
        summary(&sandbox, scenario);
        let page = sandbox.text_of("o/report.html");
        let place = |id| page.find(&format!("<section id=\"{id}\">")).unwrap();
        assert_eq!(place("player") < place("timeline"), is_quiz);
    }
}

#[test]
fn the_page_holds_the_whole_output() {
    let script = "for (let n = 0; n < 3000; n++) console.log(`line ${n}`);\nconsole.error('trouble');";
    let sandbox = Sandbox::with("s.js", script);
    summary(&sandbox, "s.js --host node");
    assert!(section(&sandbox, "output").ends_with("line 2998 line 2999 Standard error trouble"));
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_run_keeps_no_budget() {
    let sandbox = Sandbox::with("s.rhai", "// hosts: node\n// until: 10000h\nset_interval(busy(0.1), 1);");
    let line = "\"$0\" run s.rhai --budget 'timer.lateness.max < 100' --max-table-mb 1 --out o & \
                until [ -s o/tasks.csv.part ]; do sleep 0.01; done; kill -INT $!; wait $!";
    let mut shell = assert_cmd::Command::new("bash");
    shell.args(["-c", line, env!("CARGO_BIN_EXE_loopsim")]).current_dir(sandbox.path(""));
    shell.assert().code(130).stderr(contains("was interrupted"));
    assert!(section(&sandbox, "verdict").contains("budget not judged"));
    assert!(sandbox.text_of("o/summary.json").contains("\"interrupted\": true"));
}
