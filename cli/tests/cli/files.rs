//! The files that `run` writes.

use std::collections::BTreeMap;
use std::fs;

use predicates::str::contains;
use serde_json::Value;

use crate::support::Sandbox;

const ALL: [&str; 9] = [
    "drift.svg",
    "latency.svg",
    "report.html",
    "samples.csv",
    "summary.json",
    "tail.svg",
    "tasks.csv",
    "timeline.svg",
    "trace.json",
];

fn all_but(absent: &[&str]) -> Vec<String> {
    ALL.into_iter().filter(|name| !absent.contains(name)).map(String::from).collect()
}

fn listing(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let names = fs::read_dir(sandbox.path(folder))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.filter(|name| !name.starts_with('.')).collect();
    names.sort();
    names
}

fn table(sandbox: &Sandbox, name: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_path(sandbox.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
}

fn events(sandbox: &Sandbox, name: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(&sandbox.text_of(name)).unwrap()["traceEvents"].as_array().unwrap().clone()
}

#[test]
fn a_run_writes_the_same_bytes_into_any_folder() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("run timer-drift --until 1s");
    sandbox.loopsim("run timer-drift --out elsewhere --until 1s").assert().success();
    assert_eq!(listing(&sandbox, "out/timer-drift"), ALL);
    for name in ALL {
        assert!(
            sandbox.text_of(&format!("out/timer-drift/{name}"))
                == sandbox.text_of(&format!("elsewhere/{name}")),
            "{name}"
        );
    }
    assert_eq!(serde_json::from_str::<Value>(&sandbox.text_of("elsewhere/summary.json")).unwrap(), summary);
    assert!(
        sandbox.text_of("elsewhere/report.html").contains("<pre>loopsim run timer-drift --until 1s</pre>")
    );
    for label in ["interval", "timeout chain", "self-correcting", "drift (ms)"] {
        assert!(sandbox.text_of("elsewhere/drift.svg").contains(&format!(">{label}<")), "{label}");
    }
}

#[test]
fn the_tables_agree_with_the_summary() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("run microtask-starvation --out o");
    let (tasks, samples) = (table(&sandbox, "o/tasks.csv"), table(&sandbox, "o/samples.csv"));
    assert_eq!(summary["tasks"], tasks.len());
    let number = |text: &String| text.parse::<f64>().unwrap();
    assert_eq!(
        summary["metrics"]["task.duration"]["max"],
        tasks.iter().map(|row| number(&row["duration_ms"])).fold(0.0, f64::max)
    );
    for metric in ["timer.lateness", "task.delay", "frame.interval"] {
        let rows: Vec<_> = samples.iter().filter(|row| row["metric"] == metric).collect();
        let expected = &summary["metrics"][metric];
        assert_eq!(expected["count"], rows.len());
        assert_eq!(expected["censored"], rows.iter().filter(|row| row["censored"] == "1").count());
        assert_eq!(expected["max"], rows.iter().map(|row| number(&row["value"])).fold(0.0, f64::max));
    }
}

#[test]
fn png_replaces_svg_and_no_files_writes_none() {
    let sandbox = Sandbox::new();
    sandbox.loopsim("run timer-drift --until 300 --no-files").assert().success();
    assert!(listing(&sandbox, ".").is_empty());
    sandbox.loopsim("run timer-drift --until 300 --png --out o").assert().success();
    assert_eq!(listing(&sandbox, "o"), ALL.map(|name| name.replace(".svg", ".png")));
    assert!(fs::read(sandbox.path("o/drift.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn an_earlier_drift_chart_goes_when_no_timer_repeats() {
    let sandbox = Sandbox::new();
    sandbox.loopsim("run timer-drift --until 300 --out o").assert().success();
    sandbox.loopsim("run promise-order --out o").assert().success();
    assert_eq!(listing(&sandbox, "o"), all_but(&["drift.svg", "tail.svg"]));
}

#[test]
fn bad_input_spoils_no_earlier_result() {
    let sandbox = Sandbox::with("s.rhai", "set_interval(busy(1), 10);");
    sandbox.loopsim("run s.rhai --until 100").assert().success();
    let before = sandbox.text_of("out/s/tasks.csv");
    sandbox.write("s.rhai", "set_timeout(|| work(-1), 5);");
    sandbox.loopsim("run s.rhai").assert().code(2);
    assert_eq!(
        (listing(&sandbox, "out/s"), sandbox.text_of("out/s/tasks.csv")),
        (all_but(&["tail.svg"]), before)
    );
}

#[test]
fn a_folder_that_cannot_be_written_ends_cleanly() {
    let sandbox = Sandbox::with("taken", "");
    sandbox
        .loopsim("run promise-order --out taken/o")
        .assert()
        .code(2)
        .stderr(contains("cannot write taken/o"));
    sandbox.write("o/trace.json/in-the-way", "");
    let run = sandbox.loopsim("run promise-order --out o").assert().code(2);
    run.stdout(contains("script ends")).stderr(contains("cannot write o/trace.json"));
}

#[test]
fn a_run_spares_a_users_files_and_a_sweeps_page() {
    let sandbox = Sandbox::with("o/timeline.png", "mine");
    sandbox.loopsim("sweep timer-drift --until 100 --out o").assert().success();
    let page = sandbox.text_of("o/report.html");
    sandbox.loopsim("run timer-drift --until 100 --out o").assert().success().stderr(contains("run.html"));
    assert_eq!((sandbox.text_of("o/report.html"), sandbox.text_of("o/timeline.png")), (page, "mine".into()));
}

#[test]
fn a_folder_that_another_command_holds_is_refused_before_the_run() {
    let sandbox = Sandbox::with("o/.lock", "");
    let lock = fs::File::open(sandbox.path("o/.lock")).unwrap();
    lock.lock().unwrap();
    sandbox
        .loopsim("run promise-order --out o")
        .assert()
        .code(2)
        .stdout("")
        .stderr(contains("is writing to o"));
    assert!(listing(&sandbox, "o").is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_leaves_the_earlier_run_whole() {
    let sandbox = Sandbox::new();
    let contents = || {
        listing(&sandbox, "o").iter().map(|name| sandbox.text_of(&format!("o/{name}"))).collect::<Vec<_>>()
    };
    sandbox.loopsim("run promise-order --out o").assert().success();
    let before = contents();
    for blocks in [1, 50, 100, 200] {
        let line =
            format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" run timer-drift --until 1s --out o");
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_loopsim")]).current_dir(sandbox.path(""));
        shell.assert().code(2).stderr(contains("cannot write o/"));
        assert!(contents() == before, "{blocks}");
    }
}

#[test]
fn a_table_ends_with_a_whole_row_at_its_limit_and_the_run_names_the_flag() {
    let sandbox = Sandbox::with("s.js", "(function again() { setImmediate(again); })();");
    let run = || sandbox.loopsim("run s.js --host node --until 200 --max-table-mb 1 --out o");
    for flags in [&[][..], &["--json"]] {
        let notes = run().args(flags).assert().success().stderr(contains("tasks.csv is cut short"));
        notes.stderr(contains("--max-table-mb (now 1)"));
    }
    let size = fs::metadata(sandbox.path("o/tasks.csv")).unwrap().len();
    assert!((1_048_000..=1 << 20).contains(&size) && table(&sandbox, "o/tasks.csv").len() > 1000);
}

#[test]
fn the_charts_shade_the_time_for_which_a_page_was_hidden() {
    let sandbox = Sandbox::new();
    sandbox.loopsim("run background-tab --until 20s --out o").assert().success();
    for name in ["o/timeline.svg", "o/drift.svg"] {
        assert!(sandbox.text_of(name).contains("page hidden"), "{name}");
    }
}

#[test]
fn a_scripts_text_stays_text() {
    let label = "=1+1,\"</script><img src=x>\n<!--";
    let script = format!(
        "// <img src=y>\nset_interval(named({label:?}, || {{ work(60); print({label:?}); record({label:?}, 1); }}), 10);"
    );
    let sandbox = Sandbox::with("s.rhai", &script);
    sandbox.loopsim("run s.rhai --until 300 --out o").assert().success();
    assert_eq!(table(&sandbox, "o/tasks.csv")[1]["label"], format!("'{label}"));
    assert!(table(&sandbox, "o/samples.csv").iter().any(|row| row["metric"] == format!("'{label}")));
    assert!(events(&sandbox, "o/trace.json").iter().any(|event| event["name"] == label));
    for name in ["o/report.html", "o/drift.svg", "o/timeline.svg"] {
        let text = sandbox.text_of(name);
        assert!(text.contains("&lt;img") && !text.contains("<img") && !text.contains("<!--"), "{name}");
    }
}

#[test]
fn a_nul_in_a_label_leaves_the_tables_readable() {
    let sandbox = Sandbox::with("s.js", "setTimeout(sim.named('a\\0b', () => sim.record('c\\0', 1)), 1);");
    sandbox.loopsim("run s.js --out o").assert().success();
    sandbox.loopsim("sweep s.js --vary seed=1,2 --out s").assert().success();
    assert_eq!(table(&sandbox, "o/tasks.csv")[1]["label"], "a\u{2400}b");
    sandbox.loopsim("plot o/samples.csv --x time_ms --y value --by metric --out o.svg").assert().success();
    sandbox.loopsim("plot s/runs.csv --x seed --y task.delay.max --out s.svg").assert().success();
}

/// A slice's thread, and its start and end in nanoseconds.
fn extent(event: &Value) -> (u64, i64, i64) {
    let nanos = |field: &str| (event[field].as_f64().unwrap_or(0.0) * 1000.0).round() as i64;
    (event["tid"].as_u64().unwrap(), nanos("ts"), nanos("ts") + nanos("dur"))
}

#[test]
fn a_traces_slices_nest_and_its_arrows_touch_slices_on_named_threads() {
    let sandbox = Sandbox::new();
    for scenario in ["frame-jank", "server-load", "fetch-waterfall", "offload-to-worker"] {
        sandbox.loopsim(&format!("run {scenario} --until 400 --out o")).assert().success();
        let events = events(&sandbox, "o/trace.json");
        let of = |phase: &str| events.iter().filter(|event| event["ph"] == phase).collect::<Vec<_>>();
        let slices: Vec<_> = of("X").into_iter().map(extent).collect();
        for (index, &(thread, start, end)) in slices.iter().enumerate() {
            let crosses = |&(other, from, to): &(u64, i64, i64)| {
                other == thread && from < end && to > start && (from < start || to > end)
            };
            assert!(!slices[index + 1..].iter().any(crosses), "{scenario}: {start}");
            assert!(of("M").iter().any(|name| name["name"] == "thread_name" && name["tid"] == thread));
        }
        assert!(!of("s").is_empty() && of("s").len() == of("f").len() && !of("C").is_empty());
        for (thread, time, _) in of("s").into_iter().chain(of("f")).map(extent) {
            assert!(
                slices.iter().any(|&(other, from, to)| other == thread && (from..=to).contains(&time)),
                "{scenario}: {time}"
            );
        }
    }
}

#[test]
fn past_their_limits_trace_and_report_say_so_and_keep_the_worst_task() {
    let sandbox = Sandbox::with(
        "s.rhai",
        "set_interval(busy(0.1), 5);\nset_timeout(named(\"late hog\", busy(40)), 30000);",
    );
    let run = sandbox
        .loopsim("run s.rhai --until 40s --out o --max-trace-tasks 100 --max-report-tasks 50")
        .assert();
    run.success()
        .stderr(contains("--max-trace-tasks (now 100)"))
        .stderr(contains("--max-report-tasks (now 50)"));
    let events = events(&sandbox, "o/trace.json");
    assert!((100..110).contains(&events.iter().filter(|event| event["ph"] == "X").count()));
    assert!(events.iter().any(|event| event["name"] == "late hog" && event["ph"] == "X"));
    let report = sandbox.text_of("o/report.html");
    assert!(report.contains("The report is thinned") && report.contains("`late hog` (line 2)"));
    assert!(table(&sandbox, "o/tasks.csv").len() > 7900);
    assert!(sandbox.text_of("o/timeline.svg").len() < 100_000);
}
