//! Replays of recordings made by hand, against queueing theory.

use std::sync::Arc;

use loopsim_core::{Config, Outcome, Profile, Simulation, Time, Value};
use loopsim_replay::Action::{Answer, Release, Start, Work};
use loopsim_replay::{
    Action, Arrival, Bottleneck, Limiter, Recording, Role, Step, Subject, Tree, Wait, capacity, predict,
};

fn subject(label: &str, role: Role, steps: &[&[Action]]) -> Subject {
    let step = |actions: &&[Action]| Step {
        actions: actions.to_vec(),
        cold_gain: 0.0,
        precedes_answer: !actions.contains(&Answer),
    };
    let tree = Tree { arrival: Arrival::default(), steps: steps.iter().map(step).collect(), failed: false };
    Subject { label: label.to_owned(), role, trees: vec![tree] }
}

fn computing(label: &str, ms: f64) -> Subject {
    subject(label, Role::Route, &[&[Work(ms), Answer]])
}

fn recording(subjects: Vec<Subject>) -> Recording {
    Recording { span: 1000.0, subjects, instances: 1, ..Recording::default() }
}

/// A query of 20 ms, through a pool of four connections.
fn gateway() -> Recording {
    let query = Start { step: 2, after: Wait::Service { service: 0, ms: 20.0 } };
    let route = subject(
        "a",
        Role::Route,
        &[&[Start { step: 1, after: Wait::Permit(0) }], &[query], &[Release(0), Answer]],
    );
    Recording {
        services: vec!["db".into()],
        limiters: vec![Limiter { label: "db".into(), size: 4 }],
        ..recording(vec![route])
    }
}

/// Requests of 1 ms beside a timer that takes 100 ms of every 500.
fn with_timer() -> Recording {
    let role = Role::Timer { period: 500.0, is_interval: true, series: 1 };
    recording(vec![computing("a", 1.0), subject("job", role, &[&[Work(100.0)]])])
}

fn config(params: &str) -> Config {
    let mut config = Config::new(Profile::named("node").unwrap());
    (config.ideal, config.until, config.detail) = (true, Time::from_ms(200_000.0), false);
    for (name, value) in ["host.cores=16"]
        .into_iter()
        .chain(params.split_whitespace())
        .map(|pair| pair.split_once('=').unwrap())
    {
        match name.strip_prefix("host.") {
            Some(setting) => config.profile.set(setting, value).unwrap(),
            None => _ = config.params.insert(name.to_owned(), Value::guess(value)),
        }
    }
    config
}

fn replay(recording: Recording, params: &str) -> Outcome {
    predict(&Arc::new(recording), &config(params), Simulation::new(config(params)))
}

#[track_caller]
fn assert_near(value: f64, expected: f64) {
    assert!((value / expected - 1.0).abs() < 0.04, "{value} is not {expected}");
}

#[track_caller]
fn assert_capacity(recording: Recording, params: &str, rate: f64, bottleneck: Bottleneck) {
    let most = capacity(&Arc::new(recording), &config(params)).unwrap();
    assert_near(most.rate, rate);
    assert_eq!(most.bottleneck, bottleneck);
}

/// Pollaczek and Khinchine's mean latency for a fixed cost.
fn md1(rate: f64, ms: f64) -> f64 {
    let load = rate * ms / 1000.0;
    ms + ms * load / (2.0 * (1.0 - load))
}

#[test]
fn a_fixed_cost_queues_as_md1_and_its_band_as_costs_a_fifth_off() {
    let metrics = replay(recording(vec![computing("a", 5.0)]), "rate=100").metrics;
    for (metric, ms) in
        [("request.latency[a]", 5.0), ("request.latency_low", 4.0), ("request.latency_high", 6.0)]
    {
        assert_near(metrics[metric].mean, md1(100.0, ms));
    }
    for (end, ms) in [("", 5.0), ("_low", 6.0), ("_high", 4.0)] {
        assert_near(metrics[&format!("request.capacity_rate{end}")].mean, 1000.0 / ms);
    }
}

#[test]
fn two_instances_are_two_queues_with_half_the_traffic() {
    let metrics = replay(recording(vec![computing("a", 5.0)]), "rate=200 instances=2").metrics;
    assert_near(metrics["request.latency"].mean, md1(100.0, 5.0));
    assert_near(metrics["request.throughput_rate"].mean, 200.0);
}

#[test]
fn waiting_clients_obey_littles_law() {
    let metrics = replay(recording(vec![computing("a", 5.0)]), "clients=10").metrics;
    assert_near(metrics["request.throughput_rate"].mean, 200.0);
    assert_near(metrics["request.latency"].mean, 50.0);
}

#[test]
fn the_capacity_of_a_loop_follows_the_costs_the_mix_and_the_cores() {
    let two = || recording(vec![computing("a", 2.0), computing("b", 8.0)]);
    for (params, rate) in [
        ("", 200.0),
        ("cost=2", 100.0),
        ("cost[b]=0.25", 500.0),
        ("share[a]=5", 333.3),
        ("instances=3", 600.0),
    ] {
        assert_capacity(two(), params, rate, Bottleneck::Loop);
    }
    assert_capacity(two(), "instances=4 host.cores=2", 400.0, Bottleneck::Cores);
}

#[test]
fn a_limiter_gives_its_size_over_the_time_that_a_permit_is_held() {
    for (params, rate) in
        [("", 200.0), ("limit[db]=10", 500.0), ("wait[db]=2", 100.0), ("instances=2", 400.0)]
    {
        assert_capacity(gateway(), params, rate, Bottleneck::Limiter(0));
    }
    assert_near(replay(gateway(), "rate=25 limit[db]=1").metrics["request.latency"].mean, md1(25.0, 20.0));
}

#[test]
fn pool_work_is_bounded_by_the_threads_or_the_cores() {
    let hashing = || {
        recording(vec![subject(
            "a",
            Role::Route,
            &[&[Start { step: 1, after: Wait::PoolCompute(10.0) }], &[Answer]],
        )])
    };
    assert_capacity(hashing(), "", 400.0, Bottleneck::Pool);
    assert_capacity(hashing(), "host.pool_size=8", 800.0, Bottleneck::Pool);
    assert_capacity(hashing(), "host.cores=2", 200.0, Bottleneck::Cores);
}

#[test]
fn a_timer_takes_its_share_of_the_capacity() {
    for (params, rate) in [("", 800.0), ("period[job]=1000", 900.0), ("offload[job]=true", 1000.0)] {
        assert_capacity(with_timer(), params, rate, Bottleneck::Loop);
    }
}

#[test]
fn a_request_waits_for_the_rest_of_a_job_or_only_of_its_piece() {
    let wait = |params: &str| {
        replay(with_timer(), &format!("rate=100 cost[a]=0 {params}")).metrics["request.latency"].mean
    };
    // A fifth of the requests meet the job, and wait for half of it.
    assert_near(wait(""), 10.0);
    assert_near(wait("split[job]=10"), 1.0);
    assert!(wait("offload[job]=true") < 0.01);
}

#[test]
fn past_three_quarters_of_the_capacity_a_finding_says_so() {
    let warns = |params| {
        replay(recording(vec![computing("a", 5.0)]), params)
            .findings
            .iter()
            .any(|one| one.kind == "near-capacity")
    };
    assert!(!warns("rate=140") && warns("rate=160") && warns("rate=210"));
}

#[test]
fn a_what_if_that_means_nothing_is_refused_by_name() {
    for (params, words) in [
        ("rate=5 clients=2", "either `rate` or `clients`"),
        ("limit[db]=0", "`limit[db]` must be 1 or more"),
        ("instances=1.5", "whole number"),
        ("share[a]=0", "no request"),
        ("split_with=yield", "immediate, timeout or message"),
    ] {
        let error = replay(gateway(), params).error.unwrap();
        assert!(error.bad_input && error.message.contains(words), "{error}");
    }
}
