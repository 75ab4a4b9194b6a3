//! The metrics that starvation cannot hide from, against closed forms.

use loopsim_core::{Outcome, Summary, Time};

use crate::support::{run_text, run_with};

const HOSTS: [&str; 3] = ["node", "chromium", "html"];

fn rhai(script: &str, host: &str) -> Outcome {
    run_text("a.rhai", script, host, &[])
}

fn after_warmup(script: &str, host: &str, ms: f64) -> Outcome {
    run_with("a.rhai", script, host, |config| config.warmup = Time::from_ms(ms))
}

fn bounds(summary: &Summary) -> Vec<&'static str> {
    Summary::STATS.iter().copied().filter(|stat| summary.is_lower_bound(stat)).collect()
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, tolerance: f64) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}

const BLOCKED_HALF: &str = "// until: 10s
    set_interval(named(\"tick\", || ()), 10);
    set_timeout(named(\"block\", busy(5000)), 2005);";

#[test]
fn one_block_of_half_the_run_gives_the_lag_of_its_triangle() {
    for host in HOSTS {
        let metrics = rhai(BLOCKED_HALF, host).metrics;
        for lag in [metrics["loop.lag"], metrics["loop.lag[block]"]] {
            assert_eq!([lag.mean, lag.p50, lag.p90, lag.p99, lag.max], [1250.0, 0.0, 4000.0, 4900.0, 5000.0]);
            assert_eq!(bounds(&lag), [""; 0]);
        }
    }
}

#[test]
fn the_lag_counts_microtasks_and_idle_time_beyond_the_exact_samples() {
    // Busy for 4 of every 10 ms: the mean is 4² / 2 / 10, and a tenth of the time more than 3 ms are left.
    let script = "// until: 200s\nset_interval(|| { work(1); queue_microtask(busy(3)); }, 10);";
    let lag = rhai(script, "chromium").metrics["loop.lag"];
    assert_near(lag.mean, 0.8, 0.008);
    assert_near(lag.p90, 3.0, 0.03);
    assert_eq!((lag.p50, lag.max, bounds(&lag)), (0.0, 4.0, vec![]));
}

#[test]
fn only_the_part_of_a_block_after_the_warmup_is_lag() {
    let metrics = after_warmup(BLOCKED_HALF, "chromium", 6005.0).metrics;
    assert_eq!((metrics["loop.lag"].max, metrics["task.duration"].max), (1000.0, 5000.0));
    assert_near(metrics["loop.lag"].mean, 500_000.0 / 3995.0, 1e-3);
    assert_eq!(metrics["timer.beat_delay"].max, 995.0);
}

#[test]
fn every_beat_that_a_block_swallowed_has_its_delay() {
    let chain = BLOCKED_HALF.replace(
        "set_interval(named(\"tick\", || ()), 10);",
        "fn tick() { set_timeout(tick, 10); } set_timeout(tick, 10);",
    );
    for (script, host) in HOSTS.into_iter().flat_map(|host| [(BLOCKED_HALF, host), (&chain, host)]) {
        let metrics = rhai(script, host).metrics;
        let delay = metrics["timer.beat_delay[tick]"];
        assert_near(delay.count as f64, 1000.0, 1.0);
        assert_near(delay.mean, 1250.0, 2.0);
        assert_near(delay.p90, 4000.0, 10.0);
        assert_eq!((delay.max, metrics["timer.skipped_count[tick]"].max), (4995.0, 499.0), "{host}");
        assert_near(metrics["timer.drift_rate[tick]"].mean, 500.0, 1.0);
    }
}

#[test]
fn a_chain_gains_its_cost_in_drift_and_skips_nothing() {
    let script = "// until: 10s\nfn link() { work(2); set_timeout(link, 98); }\nset_timeout(link, 98);";
    for host in HOSTS {
        let metrics = rhai(script, host).metrics;
        let totals = [metrics["timer.drift_rate"], metrics["timer.skipped_count"]];
        assert_eq!(totals.map(|total| (total.count, total.mean)), [(1, 20.0), (1, 0.0)], "{host}");
        assert_eq!((metrics["timer.beat_delay"].max, metrics["timer.drift"].last), (2.0, 198.0));
    }
}

const CORRECTED: &str = "// until: 5s
    let n = 1;
    let tick = || { beat(\"corrected\", 100); n += 1; set_timeout(tick, max(0.0, n * 100.0 - now())); };
    set_timeout(tick, 100);";

#[test]
fn drift_counts_from_when_the_first_beat_was_due_and_a_late_beat_is_not_skipped() {
    for host in HOSTS {
        let metrics = rhai(&format!("{CORRECTED} work(550);"), host).metrics;
        let (drift, delay) = (metrics["timer.drift"], metrics["timer.beat_delay"]);
        assert_eq!((drift.max, delay.max, metrics["timer.skipped_count"].max), (450.0, 450.0, 0.0));
        assert_near(delay.count as f64, 50.0, 1.0);
        assert_near(drift.p50, 0.0, 1.0);
    }
    let interval = rhai("// until: 1s\nset_interval(|| (), 100); work(150);", "node").metrics["timer.drift"];
    assert_eq!((interval.min, interval.max), (50.0, 50.0));
}

#[test]
fn trouble_in_the_warmup_leaves_no_drift() {
    let interval =
        "// until: 5s\nset_interval(|| (), 10); let spin = || request_animation_frame(spin); spin();";
    for script in [interval, CORRECTED] {
        let outcome = after_warmup(&format!("{script} set_timeout(busy(800), 105);"), "chromium", 2000.0);
        let drift = outcome.metrics["timer.drift"];
        assert!(drift.min > -1.0 && drift.max < 1.0, "{drift:?}");
        assert_eq!(outcome.metrics["timer.skipped_count"].max, 0.0);
    }
}

#[test]
fn a_block_that_outlasts_the_run_makes_lower_bounds() {
    let own =
        format!("{} set_timeout(busy(9000), 5005);", CORRECTED.replace("5s", "10s").replace("100", "10"));
    let in_its_own_callback =
        "// until: 10s\nfn tick() { if now() > 4995 { work(9000) } set_timeout(tick, 10); } tick();";
    for script in [&BLOCKED_HALF.replace("(5000)), 2005", "(9000)), 5005"), &own, in_its_own_callback] {
        for host in HOSTS {
            let metrics = rhai(script, host).metrics;
            for name in ["loop.lag", "timer.beat_delay"] {
                assert_near(metrics[name].p90, 4000.0, 15.0);
                assert!(["mean", "p90", "p99", "max"].iter().all(|stat| metrics[name].is_lower_bound(stat)));
            }
            assert_near(metrics["timer.skipped_count"].mean, 499.0, 1.0);
            assert!(metrics["timer.skipped_count"].is_lower_bound("mean"), "{host}");
        }
    }
}

#[test]
fn a_task_and_a_beat_in_flight_at_the_horizon_mark_nothing() {
    let script = "// until: 10022\nset_interval(|| (), 10); set_interval(busy(25), 100);";
    for host in HOSTS {
        for (name, summary) in rhai(script, host).metrics {
            assert_eq!(bounds(&summary), [""; 0], "{name} on {host}");
        }
    }
}

#[test]
fn a_very_long_block_costs_no_sample_a_beat() {
    let script = "// until: 20000h\nlet id = set_interval(|| (), 1); work(3.6e10); set_timeout(|| clear_interval(id), 1);";
    let delay = rhai(script, "node").metrics["timer.beat_delay"];
    assert_near(delay.count as f64, 3.6e10, 2.0);
    assert_near(delay.p90 / 3.6e10, 0.9, 0.005);
}

#[test]
fn independent_timeouts_are_no_series() {
    let requests = "// until: 2s\narrivals(50, async || { for step in 0..3 { await sleep(10); } });";
    let once_each = "fn timed_out() {} for n in 1..9 { set_timeout(|| set_timeout(timed_out, 10), n * 10); }";
    for script in [requests, once_each] {
        let metrics = rhai(script, "node").metrics;
        assert!(metrics.contains_key("timer.lateness") && !metrics.contains_key("timer.drift"), "{script}");
    }
}

#[test]
fn each_of_many_short_series_gives_one_total() {
    let script = "for n in 0..500 {
        let id = set_interval(|| (), 10);
        await sleep(25 + n % 3);
        clear_interval(id);
    }";
    let skipped = rhai(script, "node").metrics["timer.skipped_count"];
    assert_eq!((skipped.count, skipped.max), (500, 0.0));
}

#[test]
fn an_interval_that_counts_its_own_beats_is_one_series() {
    let script = "// until: 1050\nset_interval(named(\"tick\", || beat(\"tick\", 100)), 100);";
    assert_eq!(rhai(script, "node").metrics["timer.drift[tick]"].count, 10);
}
