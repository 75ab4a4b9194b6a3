//! `host.cores`, against processor sharing.

use loopsim_core::Outcome;

use crate::support::run_text;

fn on_cores(script: &str, host: &str, cores: &str) -> Outcome {
    run_text("a.rhai", script, host, &[("host.cores", cores)])
}

#[test]
fn the_loop_a_worker_and_the_pool_share_the_cores() {
    let script = "pool_job(100); let done = worker(|| work(100)); work(100); await done;";
    let took = ["1", "2", "3", "0"].map(|cores| on_cores(script, "node", cores).time.ms().round());
    assert_eq!(took, [300.0, 150.0, 100.0, 100.0]);
    let page = "let done = worker(|| work(30)); work(100); print(now().round()); await done;";
    assert_eq!(on_cores(page, "chromium", "1").lines, ["130.0"]);
}

#[test]
fn waiting_for_a_name_server_takes_no_core_and_a_terminated_worker_frees_its_own() {
    assert_eq!(on_cores("dns_lookup(|| ()); work(100);", "node", "1").time.ms(), 100.0);
    let script =
        "let busy = worker(|port| work(1000)); work(10); busy.terminate(); work(100); print(now().round());";
    assert_eq!(on_cores(script, "node", "1").lines, ["120.0"]);
}

#[test]
fn a_service_that_needs_more_than_its_core_drowns_and_says_why() {
    let script = "// until: 60s\narrivals(100, async || { work(4); await pool_job(8); });";
    let (one, two) = (on_cores(script, "node", "1"), on_cores(script, "node", "2"));
    let served = one.metrics["request.throughput_rate"].mean;
    assert!(served < 1000.0 / 12.0 && one.metrics["request.latency"].is_lower_bound("p99"), "{served}");
    assert_eq!(one.findings[0].kind, "core-saturation");
    assert!(two.metrics["request.latency"].p99 < 100.0);
    assert!(on_cores(script, "node", "5").findings.iter().all(|finding| finding.kind != "core-saturation"));
}

#[test]
fn a_service_drowns_where_real_node_did_under_taskset_and_as_fast() {
    let recorded: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../truth/cores/service.json")).unwrap();
    for real in recorded {
        let [rate, cores, cost] = ["rate", "cores", "rounds_ms"].map(|name| real[name].to_string());
        let params = [("rate", &*rate), ("host.cores", &cores), ("host.pbkdf2_1000_rounds_ms", &cost)];
        let printed = run_text("a.cjs", include_str!("../truth/cores/service.cjs"), "node20", &params).lines;
        let [real, predicted] =
            [real, serde_json::from_str(&printed[0]).unwrap()].map(|run| run["p50"].as_f64().unwrap());
        assert!(
            if real > 500.0 { (predicted / real - 1.0).abs() < 0.1 } else { predicted < 50.0 },
            "{predicted} for {real}"
        );
    }
}
