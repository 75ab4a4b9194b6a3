//! Under `--ideal`, the engine must agree with queueing theory.

use crate::support::run_text;

fn assert_near(found: f64, wanted: f64, tolerance: f64) {
    assert!((found / wanted - 1.0).abs() < tolerance, "found {found}, but theory says {wanted}");
}

/// Pollaczek and Khinchine: with Poisson arrivals and a fixed cost, the mean wait is ρ·cost / 2(1 − ρ).
#[test]
fn the_main_thread_is_an_m_d_1_queue() {
    for (host, source) in [("chromium", "networking"), ("node", "io"), ("html", "networking")] {
        let (cost, load) = (2.0, 0.7);
        let script = format!("// until: 400s\narrivals({}, busy({cost}));", 1000.0 * load / cost);
        let metrics = run_text("md1.rhai", &script, host, &[]).metrics;
        assert_near(metrics[&format!("task.delay.{source}")].mean, load * cost / (2.0 * (1.0 - load)), 0.04);
        assert_near(metrics["loop.utilization_ratio"].mean, load, 0.01);
    }
}

#[test]
fn the_pool_follows_erlang_c() {
    let (threads, mean, offered) = (4, 10.0, 2.8f64);
    let blocked =
        (1..=threads).fold(1.0, |blocked, n| offered * blocked / (f64::from(n) + offered * blocked));
    let must_wait = blocked / (1.0 - offered / f64::from(threads) * (1.0 - blocked));
    let script = format!(
        "// until: 1600s\narrivals({}, || {{ pool_job(exponential({mean}), busy(0)); }});",
        1000.0 * offered / mean
    );
    assert_near(
        run_text("mmc.rhai", &script, "node", &[]).metrics["pool.wait"].mean,
        must_wait * mean / (f64::from(threads) - offered),
        0.05,
    );
}

#[test]
fn more_threads_than_cores_buy_nothing() {
    let finish = |size, cores| {
        run_text(
            "a.rhai",
            "for n in 0..8 { pool_job(100); }",
            "node",
            &[("host.pool_size", size), ("host.cores", cores)],
        )
        .time
        .ms()
    };
    assert_eq!(
        [finish("2", "2"), finish("8", "2"), finish("8", "4"), finish("8", "0")],
        [400.0, 400.0, 200.0, 100.0]
    );
}

#[test]
fn name_lookups_take_at_most_half_of_the_pool() {
    let script = "for n in 0..4 { dns_lookup(|| record(\"lookup\", now())); }\npool_job(1, || record(\"job\", now()));";
    let metrics = run_text("a.rhai", script, "node", &[("host.lookup_ms", "100")]).metrics;
    assert_near(metrics["lookup"].max, 200.0, 1e-5);
    assert_near(metrics["job"].max, 1.0, 1e-3);
}

#[test]
fn bodies_share_the_bandwidth() {
    let script = "route(\"/a\", #{ latency: 10, bytes: 1_000_000 });\nawait promise_all([fetch(\"/a\"), fetch(\"/a\")]);";
    assert_near(
        run_text("a.rhai", script, "chromium", &[("host.bandwidth_mbps", "8")]).time.ms(),
        2010.0,
        1e-6,
    );
}

#[test]
fn two_points_of_a_sweep_see_the_same_requests_with_the_same_costs() {
    let rhai = "// until: 300\narrivals(100, async |n| { await pool_job(30); print(`${n} ${random()}`); });";
    let js = "// until: 300\nsim.arrivals(100, async (n) => { await sim.poolJob(30); await null; console.log(n, Math.random()); });";
    for (name, script) in [("a.rhai", rhai), ("a.js", js)] {
        let [few, many] =
            ["1", "8"].map(|size| run_text(name, script, "node", &[("host.pool_size", size)]).lines);
        assert!(few.len() > 5 && many.len() > 2 * few.len() && many.starts_with(&few), "{few:?}\n{many:?}");
    }
}
