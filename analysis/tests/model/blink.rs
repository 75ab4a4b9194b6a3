//! Rules of Chromium's scheduler and network stack. The scripts in `truth/rules` have a real browser's answers.

use std::collections::BTreeSet;

use loopsim_analysis::explain::explore::{Bounds, explore};
use loopsim_analysis::scenario::Setup;
use loopsim_core::{End, Outcome};

use crate::support::{load, run_text, truth};

fn recorded(name: &str, params: &[(&str, &str)]) -> Outcome {
    let scenario = load(&truth("rules").join(format!("browser-{name}.js")));
    let params = params.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    scenario.run(&Setup { params, ..Setup::default() }.config(&scenario).unwrap())
}

fn rhai(script: &str) -> Outcome {
    run_text("a.rhai", script, "chromium", &[])
}

fn kinds(outcome: &Outcome) -> Vec<&str> {
    outcome.findings.iter().map(|finding| finding.kind).collect()
}

const LOCKED: &[(&str, &str)] = &[("host.cache_lock", "true")];

#[test]
fn gets_of_one_url_take_turns_under_the_cache_lock_and_else_leave_a_finding() {
    let (on, off) = (recorded("fetch-same-url-waits", LOCKED), recorded("fetch-same-url-waits", &[]));
    assert_eq!((&*on.lines[0], kinds(&on)), ("1 2 3 4", vec!["cache-lock"]));
    assert_eq!((&*off.lines[0], kinds(&off)), ("1 1 1 1", vec!["cache-lock"]));
    assert!(off.findings[0].message.contains("host.cache_lock=true"));
}

fn rounds(host: &str, latency: u32, requests: &str) -> Outcome {
    let script = format!(
        "// until: 100s
        sim.route('/api', {{ latency: {latency} }});
        const round = (request) => request.then(() => Math.floor(performance.now() / {latency}), () => 'no');
        Promise.all([0, 1, 2].map((n) => round({requests}))).then((all) => console.log(all.join(' ')));"
    );
    run_text("a.js", &script, host, LOCKED)
}

#[test]
fn only_a_plain_get_in_chromium_takes_the_cache_lock() {
    for locks in ["fetch('/api#' + n)", "fetch('/api', { cache: 'no-cache', method: 'get' })"] {
        assert_eq!(rounds("chromium", 500, locks).lines, ["1 2 3"], "{locks}");
    }
    let options = [
        "method: 'POST'",
        "cache: 'no-store'",
        "cache: 'reload'",
        "headers: { 'Cache-Control': 'no-cache' }",
    ];
    let passes = options.map(|option| ("chromium", format!("fetch('/api', {{ {option} }})")));
    let others = [("chromium", "fetch('/api?' + n)"), ("node", "fetch('/api')"), ("html", "fetch('/api')")];
    for (host, request) in passes.into_iter().chain(others.map(|(host, request)| (host, request.to_owned())))
    {
        let outcome = rounds(host, 500, &request);
        assert_eq!((&*outcome.lines[0], kinds(&outcome)), ("1 1 1", vec![]), "{request} on {host}");
    }
}

#[test]
fn the_cache_lock_passes_on_after_an_abort_and_is_waited_for_twenty_seconds_at_most() {
    for (aborted, wanted) in [(0, "no 1 2"), (1, "1 no 2")] {
        let request =
            format!("fetch('/api', {{ signal: n === {aborted} ? AbortSignal.timeout(100) : undefined }})");
        assert_eq!(rounds("chromium", 500, &request).lines, [wanted]);
    }
    assert_eq!(rounds("chromium", 30_000, "fetch('/api')").lines, ["1 1 1"]);
    assert_eq!(rounds("chromium", 30_000, "fetch('/api')").time.ms().round(), 50_000.0);
}

#[test]
fn each_origin_has_six_connections() {
    assert_eq!(recorded("fetch-six-per-origin", &[]).lines, [["1"; 12].join(" ")]);
    let one_origin = rhai("route(\"/a\", #{latency: 500}); for n in 0..7 { fetch(`http://one/a?${n}`); }");
    assert_eq!(one_origin.metrics["network.wait"].max, 500.0);
}

#[test]
fn a_hidden_page_loses_its_idle_periods_and_their_timeouts_are_throttled() {
    assert_eq!(recorded("hidden-idle-stops", &[]).lines, ["end"]);
    assert_eq!(
        recorded("hidden-idle-timeout-throttled", &[]).lines,
        ["timed out: true after over 500 ms: true"]
    );
    let shown_again = "// until: 20s
        set_visible(false); request_idle_callback(|| print(\"early\")); await sleep(11000);
        request_idle_callback(|| print(now().to_int())); await sleep(3500); set_visible(true);";
    assert_eq!(rhai(shown_again).lines, ["early", "15000"]);
}

#[test]
fn a_hidden_pages_wake_up_lasts_three_milliseconds_and_comes_only_for_a_task() {
    assert_eq!(recorded("hidden-wake-lasts-3ms", &[]).lines, ["same wake-up"]);
    let chain =
        "set_visible(false); await sleep(500); for n in 0..2 { await sleep(2); print(now().to_int()); }";
    assert_eq!(rhai(chain).lines, ["1002", "2000"]);
    assert_eq!(rhai("set_visible(false); await sleep(1001); print(now().to_int());").lines, ["2000"]);
}

#[test]
fn no_idle_period_under_a_millisecond_starts_between_frames() {
    assert_eq!(recorded("idle-period-under-1ms", &[]).lines, ["idle callbacks ran: false"]);
    assert_eq!(
        recorded("idle-period-under-1ms", &[("host.idle_min_ms", "0.1")]).lines,
        ["idle callbacks ran: true"]
    );
}

const RENDER_BLOCKING: &str = "// until: 2100
    fn load() { work(10); queue_task(\"render_blocking\", load); }
    queue_task(\"render_blocking\", load);";

#[test]
fn frames_get_through_after_half_a_second_of_render_blocking_tasks() {
    let script = format!(
        "{RENDER_BLOCKING} fn draw() {{ print(now().to_int()); request_animation_frame(draw); }} draw();"
    );
    assert_eq!(rhai(&script).lines, ["0", "500", "1000", "1500", "2000"]);
}

#[test]
fn render_blocking_tasks_are_normal_while_the_page_is_hidden() {
    let message = "post_message(|| print(now().to_int()));";
    assert_eq!(rhai(&format!("{RENDER_BLOCKING} {message}")).lines, [""; 0]);
    assert_eq!(rhai(&format!("{RENDER_BLOCKING} set_visible(false); {message}")).lines, ["10"]);
}

#[test]
fn a_page_gets_its_first_second_of_hidden_budget_once() {
    // Each round spends 900 ms. Only the first fits in the budget, so the last timer waits for 1% to repay the rest.
    let script = "// until: 200s
        for round in 0..2 {
            set_visible(false);
            await sleep(10500);
            work(900);
            let began = now();
            await sleep(10);
            print((now() - began) / 1000 > 30);
            set_visible(true);
        }";
    assert_eq!(rhai(script).lines, ["false", "true"]);
}

#[test]
fn the_standard_lets_a_timer_join_the_line_during_a_task() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.js");
    let script =
        "setTimeout(() => console.log('a'), 5); sim.work(20); setTimeout(() => console.log('b'), 0);";
    std::fs::write(&path, script).unwrap();
    let scenario = load(&path);
    for (host, wanted) in [("html", &["a b", "b a"][..]), ("chromium", &["b a"])] {
        let config = Setup { host: Some(host.into()), ..Setup::default() }.config(&scenario).unwrap();
        let found =
            explore(&scenario, &config, Bounds { runs: 100, steps: 10_000, seeds: 0 }, &|_| Vec::new())
                .unwrap();
        let orders: BTreeSet<_> = found.outcomes.iter().map(|outcome| outcome.lines.join(" ")).collect();
        assert_eq!(Vec::from_iter(orders), wanted, "{host}");
    }
}

#[test]
fn input_at_a_rate_keeps_coming_while_the_page_is_blocked() {
    let scripts = [
        (
            "a.rhai",
            "// until: 100s\non(\"click\", || ()); inputs(\"click\", 20); set_timeout(busy(50000), 10000);",
        ),
        (
            "a.js",
            "// until: 100s\naddEventListener('click', () => {}); sim.inputs('click', 20); setTimeout(sim.busy(5e4), 1e4);",
        ),
    ];
    for (name, script) in scripts {
        // Poisson arrivals see time averages, so the delay is distributed as the lag.
        let metrics = run_text(name, script, "chromium", &[]).metrics;
        let (delay, lag) = (metrics["input.delay"], metrics["loop.lag"]);
        assert!(
            (1850..2150).contains(&delay.count) && (delay.mean / lag.mean - 1.0).abs() < 0.1,
            "{delay:?}"
        );
    }
    assert_eq!(rhai("inputs(\"click\", 1e12);").end, End::Limit);
    assert!(rhai("inputs(\"click\", -1);").error.unwrap().message.contains("rate"));
}
