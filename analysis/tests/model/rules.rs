//! Rules and metrics that no recording shows, as ideal runs.

use loopsim_core::{End, Outcome};

use crate::support::run_text;

fn rhai(script: &str, host: &str) -> Outcome {
    run_text("a.rhai", script, host, &[])
}

fn kinds(outcome: &Outcome) -> Vec<(&str, Option<u32>)> {
    outcome.findings.iter().map(|finding| (finding.kind, finding.line)).collect()
}

#[test]
fn the_microtask_policy_says_when_the_queue_drains() {
    let script = "next_tick(|| print(\"tick\")); queue_microtask(|| print(\"microtask\"));
        set_timeout(|| { print(\"timer\"); checkpoint(); print(\"after\"); }, 1);";
    let order = |policy| run_text("a.rhai", script, "node", &[("host.microtasks", policy)]).lines.join(" ");
    assert_eq!(order("scoped"), "tick microtask timer after");
    assert_eq!(order("auto"), "microtask tick timer after");
    assert_eq!(order("explicit"), "tick timer microtask after");
}

#[test]
fn a_sources_priority_is_a_setting() {
    let script = "for source in [\"dom\", \"idle\", \"networking\", \"render_blocking\"] { queue_task(source, || print(source)); }";
    assert_eq!(rhai(script, "chromium").lines, ["render_blocking", "dom", "networking", "idle"]);
    let raised = run_text("a.rhai", script, "chromium", &[("host.priority.networking", "high")]);
    assert_eq!(raised.lines, ["render_blocking", "networking", "dom", "idle"]);
}

#[test]
fn a_clamped_zero_timer_is_four_milliseconds_late() {
    for host in ["chromium", "html"] {
        let outcome = rhai("fn nest(n) { if n < 8 { set_timeout(|| nest(n + 1), 0); } }\nnest(0);", host);
        let lateness = outcome.metrics["timer.lateness"];
        assert_eq!((lateness.count, lateness.mean, lateness.max), (8, 1.0, 4.0));
        assert_eq!(kinds(&outcome), [("clamped-timer", Some(1))]);
    }
}

#[test]
fn a_dropped_tick_adds_a_period_of_drift_and_a_chain_adds_its_cost() {
    let script = "// until: 1000
        set_interval(named(\"interval\", || ()), 100);
        set_timeout(busy(250), 110);";
    assert_eq!(rhai(script, "chromium").metrics["timer.drift[interval]"].p50, 100.0);
    let chain = rhai(
        "// until: 1000\nfn link() { work(2); set_timeout(link, 98); }\nset_timeout(link, 98);",
        "chromium",
    );
    assert_eq!(
        (chain.metrics["timer.drift[link]"].count, chain.metrics["timer.drift[link]"].max),
        (10, 18.0)
    );
}

#[test]
fn frames_that_overrun_do_not_starve_a_background_task() {
    let script = "// until: 200
        fn animate() { request_animation_frame(animate); work(22); }
        request_animation_frame(|| { animate(); post_task(|| print(now().to_int()), #{priority: \"background\"}); });";
    let outcome = run_text("a.rhai", script, "chromium", &[("host.late_frame_hop_ms", "0.01")]);
    assert_eq!(outcome.lines, ["38"]);
}

#[test]
fn a_beat_that_never_came_is_censored() {
    for host in ["node", "chromium"] {
        let outcome = rhai("// until: 1000\nset_interval(|| (), 10); set_timeout(busy(2000), 105);", host);
        let drift = outcome.metrics["timer.drift"];
        assert_eq!((drift.censored, drift.max), (1, 890.0), "{host}");
    }
}

#[test]
fn a_task_at_the_horizon_may_read_the_clock_but_not_wait_on_it() {
    let outcome = rhai(
        "// until: 100\nset_timeout(|| { print(now()); while now() < 101 {} print(\"late\"); }, 100);",
        "chromium",
    );
    assert_eq!((outcome.end, outcome.lines), (End::Horizon, vec!["100.0".to_owned()]));
}

#[test]
fn a_long_task_is_blamed_on_the_function_that_a_timer_resumed() {
    let script = "const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
        async function parse() { await sleep(10); sim.work(80); }
        parse();";
    let outcome = run_text("a.js", script, "chromium", &[]);
    assert_eq!(kinds(&outcome), [("long-task", Some(2))]);
    assert!(outcome.findings[0].message.contains("`parse`"));
}

#[test]
fn work_that_never_ran_is_censored_and_the_chain_is_named_in_both_languages() {
    let scripts = [
        (
            "a.rhai",
            "// until: 500\nset_timeout(|| (), 100);\nfn spin() { work(1); queue_microtask(spin); }\nspin();",
        ),
        (
            "a.js",
            "// until: 500\nsetTimeout(() => {}, 100);\nfunction spin() { sim.work(1); Promise.resolve().then(spin); }\nspin();",
        ),
    ];
    for ((name, script), host) in
        scripts.into_iter().flat_map(|script| [(script, "node"), (script, "chromium")])
    {
        let outcome = run_text(name, script, host, &[]);
        let lateness = outcome.metrics["timer.lateness"];
        assert_eq!((outcome.end, lateness.censored, lateness.max), (End::Starved, 1, 400.0));
        assert_eq!(kinds(&outcome)[0], ("microtask-starvation", Some(3)));
        assert!(
            outcome.findings[0].message.contains("`spin`")
                && outcome.findings[0].message.contains("timers waited 400 ms")
        );
    }
}

#[test]
fn input_is_answered_by_the_frame_that_it_asks_for_with_each_stages_cost() {
    let script = "on(\"click\", || { work(1); invalidate(#{ style: 1, layout: 2, paint: 3 }); });\ninput(\"click\", 5);\nwork(8);";
    let outcome = run_text("a.rhai", script, "chromium", &[("host.refresh_hz", "50")]);
    assert_eq!((outcome.metrics["input.delay"].max, outcome.metrics["input.to_frame"].max), (3.0, 21.0));
}

#[test]
fn a_slow_cpu_stretches_work_and_drops_frames() {
    let script = "// until: 1000\nfn animate() { request_animation_frame(animate); work(10); }\nrequest_animation_frame(animate);";
    let dropped = |slowdown| {
        run_text("a.rhai", script, "chromium", &[("host.cpu_slowdown", slowdown)]).metrics["frame.dropped_count"].max
    };
    assert_eq!(dropped("1"), 0.0);
    assert!((42.0..=45.0).contains(&dropped("6")), "{}", dropped("6"));
}

#[test]
fn a_long_frame_drops_as_many_ticks_whether_or_not_another_follows() {
    let dropped = |next| {
        let script = format!("request_animation_frame(|| {{ {next} work(510); }});");
        run_text("a.rhai", &script, "chromium", &[("host.refresh_hz", "50")]).metrics["frame.dropped_count"]
            .max
    };
    assert_eq!([dropped(""), dropped("request_animation_frame(|| ());")], [24.0; 2]);
}

#[test]
fn computing_without_work_and_an_unhandled_rejection_are_findings() {
    let outcome = rhai(
        "set_timeout(|| { let sum = 0; for n in 0..100000 { sum += n; } }, 1);\nrejected(\"lost\");",
        "chromium",
    );
    assert_eq!(kinds(&outcome), [("unhandled-rejection", Some(2)), ("uncosted-work", Some(1))]);
    let outcome = run_text(
        "a.js",
        "setTimeout(() => { for (let n = 0; n < 1e6; n++); }, 1);\nPromise.reject('lost');",
        "chromium",
        &[],
    );
    assert_eq!(kinds(&outcome), [("unhandled-rejection", Some(2)), ("uncosted-work", Some(1))]);
}

#[test]
fn a_worker_runs_during_its_parents_work_and_keeps_its_own_variables() {
    let script = "let count = 0;
        let doubler = worker(|port| { count += 1; on_message(port, |n| { work(30); port.post(n * 2); }); });
        doubler.on_message(|n| { print(`${n} at ${now().to_int()}, count ${count}`); if n == 4 { doubler.terminate(); } });
        doubler.post(1);
        doubler.post(2);
        work(50);
        print(await worker(|| { await sleep(100); \"done\" }));";
    for host in ["node", "chromium"] {
        let outcome = rhai(script, host);
        assert_eq!(
            (outcome.end, outcome.lines),
            (End::Finished, ["2 at 50, count 0", "4 at 60, count 0", "done"].map(String::from).to_vec())
        );
    }
}

#[test]
fn a_hidden_page_has_no_frames_and_wakes_once_a_second_then_once_a_minute() {
    let script = "// until: 200s
        set_visible(false);
        request_animation_frame(|| print(\"frame\"));
        set_interval(|| if now() < 3500 || now() > 58500 { print(now().to_int()) }, 100);";
    assert_eq!(
        rhai(script, "chromium").lines,
        ["1000", "2000", "3000", "59000", "60000", "120000", "180000"]
    );
}

#[test]
fn a_hidden_pages_timers_get_one_percent_of_the_time() {
    let script = "// until: 1000s\nset_visible(false);\nset_interval(busy(200), 100);";
    let share = run_text("a.rhai", script, "chromium", &[("host.intensive_after_ms", "1h")]).metrics["loop.utilization_ratio"].max;
    assert!((0.01..0.014).contains(&share), "{share}");
}
