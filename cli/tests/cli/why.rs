//! `why`, and the culprits of findings.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::support::Sandbox;

const SEARCH: &str = r#"on("click", named("on_click", || {
    fetch("/results").then(named("draw", || { work(30); invalidate(#{ layout: 4 }); }));
}));
route("/results", #{ latency: 40 });
input("click", 100);
set_timeout(named("hog", busy(80)), 120);
"#;

/// Each part as "kind label:line ms".
fn parts(script: &str, flags: &str) -> Vec<String> {
    let answer = Sandbox::with("s.rhai", script).json(&format!("why s.rhai --ideal {flags}"));
    answer["parts"].as_array().unwrap().iter().map(describe).collect()
}

fn describe(part: &Value) -> String {
    let text = |field: &str| part[field].as_str().unwrap();
    format!("{} {}:{} {}", text("kind"), text("label"), part["line"], part["ms"])
}

#[test]
fn tasks_in_the_way_are_grouped_by_label_and_line() {
    let script = r#"for i in 0..3 { post_message(named("chunk", busy(10))); }
        post_message(named("other", busy(5)));
        post_message(named("victim", busy(1)));"#;
    assert_eq!(parts(script, "--task victim"), ["task chunk:1 30.0", "task other:2 5.0"]);
}

#[test]
fn a_microtask_chain_is_told_apart_from_the_task_that_began_it() {
    let script = r#"set_timeout(named("victim", busy(1)), 10);
        set_timeout(named("begin", || { work(8);
            for i in 0..4 { queue_microtask(named("link", busy(5))); } }), 5);"#;
    assert_eq!(parts(script, ""), ["microtasks link:3 20.0", "task begin:2 3.0"]);
}

#[test]
fn until_a_timer_is_ready_its_wait_belongs_to_the_clamp() {
    let script = r#"let depth = 0;
        let nest = || { depth += 1;
            if depth < 9 { set_timeout(named("nest", nest), 0); } else { set_timeout(named("victim", || 0), 0); work(10); } };
        nest();"#;
    assert_eq!(parts(script, "--task victim"), ["task nest:3 6.0", "clamp the timer clamp:3 4.0"]);
}

#[test]
fn only_a_task_that_came_later_counts_as_passing_over() {
    let script = r#"post_task(named("earlier", busy(3)), #{ priority: "user-blocking" });
        post_task(named("victim", busy(1)), #{ priority: "background" });
        post_task(named("later", busy(7)), #{ priority: "user-blocking" });"#;
    assert_eq!(parts(script, "--task victim"), ["priority later:3 7.0", "task earlier:1 3.0"]);
}

#[test]
fn a_wait_for_the_pool_names_what_occupied_it() {
    let script = "pool_job(50, named(\"hash\", || 0));\npool_job(1, named(\"victim\", || 0));";
    assert_eq!(parts(script, "--host node -p host.pool_size=1"), ["pool hash:1 50.0"]);
}

#[test]
fn a_task_that_never_ran_is_explained_up_to_the_end() {
    let script = r#"let again = || { work(1); queue_microtask(named("step", again)); };
        set_timeout(again, 100);
        set_timeout(busy(1), 110);"#;
    let answer = Sandbox::with("s.rhai", script).json("why s.rhai --ideal --until 1s");
    assert_eq!((&answer["ran"], &answer["wait_ms"]), (&Value::from(false), &Value::from(890.0)));
    assert_eq!(answer["parts"][0]["label"], "step");
}

#[test]
fn a_wait_behind_more_tasks_than_are_held_back_is_exact() {
    let script = r#"post_task(named("victim", || 0), #{ priority: "background" });
        for i in 0..2 { set_interval(named("flood", busy(4)), 4); }
        work(4);"#;
    let sandbox = Sandbox::with("s.rhai", script);
    let answer = sandbox.json("why s.rhai --ideal --until 280s --task victim");
    let flood = answer["parts"].as_array().unwrap().iter().filter(|part| part["label"] == "flood");
    assert_eq!(flood.map(|part| part["ms"].as_f64().unwrap()).sum::<f64>(), 279_996.0);
}

#[test]
fn the_parts_add_up_in_every_built_in_scenario() {
    let sandbox = Sandbox::new();
    for scenario in loopsim_analysis::scenario::BUILT_IN {
        let answer = sandbox.json(&format!("why {} --until 400", scenario.name));
        for step in [&answer].into_iter().chain(answer["critical_path"].as_array().unwrap()) {
            let parts = step["parts"].as_array().unwrap();
            let sum: f64 = parts.iter().map(|part| part["ms"].as_f64().unwrap()).sum();
            assert!((sum - step["wait_ms"].as_f64().unwrap()).abs() < 1e-9, "{}: {step:#}", scenario.name);
            let is_sound = |part: &Value| part["ms"].as_f64().unwrap() > 0.0 || part["kind"] == "rounding";
            assert!(parts.iter().all(is_sound), "{}: {step:#}", scenario.name);
        }
    }
}

#[test]
fn the_critical_path_leads_from_the_click_to_its_frame() {
    let sandbox = Sandbox::with("s.rhai", SEARCH);
    let path = contains("Critical path: on_click → ").and(contains(" → draw → frame"));
    sandbox.loopsim("why s.rhai --task rendering").assert().success().stdout(path);
    assert_eq!(sandbox.json("why s.rhai --task draw")["parts"][0]["label"], "hog");
}

#[test]
fn a_long_path_keeps_its_first_cause() {
    let sandbox = Sandbox::with("s.rhai", "let again = || set_timeout(again, 10);\nagain();");
    let answer = sandbox.json("why s.rhai --task 50");
    let ids: Vec<_> = answer["critical_path"].as_array().unwrap().iter().map(|step| &step["task"]).collect();
    assert_eq!(ids, [1, 2, 3, 42, 43, 44, 45, 46, 47, 48, 49, 50]);
    assert_eq!(answer["path_omitted"], 38);
}

#[test]
fn the_graph_crosses_threads_and_labels_stay_text() {
    let sandbox = Sandbox::with("s.rhai", &SEARCH.replace("hog", r#"a\"] x [\\N &lt;"#));
    let dot = sandbox.printed_by("why s.rhai --task rendering --dot");
    for expected in ["connection 1", "completed", "resolved or queued", "held up", r#"a\"] x [\\N &amp;lt;"#]
    {
        assert!(dot.contains(expected), "{expected} in {dot}");
    }
    sandbox.loopsim("why s.rhai --task rendering --dot g.dot").assert().stdout(contains("waited"));
    assert_eq!(sandbox.text_of("g.dot"), dot);
}

#[test]
fn an_unknown_task_is_bad_input() {
    let sandbox = Sandbox::with("s.rhai", SEARCH);
    sandbox.loopsim("why s.rhai --task hgo").assert().code(2).stderr(contains("nearest labels are `hog`"));
    sandbox.loopsim("why s.rhai --task 999").assert().code(2).stderr(contains("no task 999"));
}

#[test]
fn a_findings_culprit_is_the_largest_part_of_why_with_or_without_files() {
    let sandbox = Sandbox::new();
    for flags in ["--no-files", "", "--max-report-tasks 0 --max-trace-tasks 0"] {
        for finding in sandbox.json(&format!("run frame-jank {flags}"))["findings"].as_array().unwrap() {
            assert_eq!(finding["culprit"]["label"], "refresh_data");
            assert_eq!(
                finding["culprit"],
                sandbox.json(&format!("why frame-jank --task {}", finding["task"]))["parts"][0]
            );
        }
    }
    sandbox.loopsim("run frame-jank --no-files").assert().stderr(contains("main culprit: `refresh_data`"));
}

#[test]
fn frames_dropped_by_a_slow_frame_are_put_down_to_it() {
    for (body, culprit) in [("work(40);", "animate"), ("invalidate(#{ layout: 40 });", "layout")] {
        let script = format!(
            "let draw = || {{ {body} request_animation_frame(named(\"animate\", draw)); }};\nrequest_animation_frame(named(\"animate\", draw));"
        );
        let run = Sandbox::with("s.rhai", &script).json("run s.rhai --until 300 --no-files");
        let dropped =
            run["findings"].as_array().unwrap().iter().find(|finding| finding["kind"] == "dropped-frames");
        assert_eq!(dropped.unwrap()["culprit"]["label"], culprit);
    }
}

#[test]
fn javascript_is_explained_by_its_function_names_and_lines() {
    let script = "setTimeout(function victim() {}, 10);
        setTimeout(function begin() {
            Promise.resolve().then(function handler() { sim.work(30); });
        }, 5);";
    for host in ["chromium", "node", "html"] {
        let answer = Sandbox::with("s.js", script).json(&format!("why s.js --ideal --host {host}"));
        assert_eq!((&answer["label"], &answer["line"]), (&Value::from("victim"), &Value::from(1)), "{host}");
        assert_eq!(describe(&answer["parts"][0]), "microtasks handler:3 25.0", "{host}");
    }
}
