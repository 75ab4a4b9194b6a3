//! `sweep --series`.

use super::{Row, Study, counts, number};

/// Every ms it records the time times `slope`, plus an offset that is drawn once a run.
const RAMP: &str = r#"// hosts: node
// until: 2s
let slope = param("slope", 1.0);
let offset = normal(0, 1) * param("noise", 0.0);
record("offset", offset);
set_interval(|| record("y", offset + slope * now()), 1);
let stop_at = param("stop_at", 0.0);
if stop_at > 0.0 { set_timeout(|| stop(), stop_at * (1.0 + random() * param("spread", 0.0))); }"#;
const SWEEP: &str = "loopsim sweep s.rhai --ideal --vary slope=1,3 -p noise=5 --series y";

fn ramp() -> Study {
    Study::new().with("s.rhai", RAMP)
}

fn curve(study: &Study, metric: &str) -> Vec<(f64, f64)> {
    let rows = study.rows("o/series.csv").into_iter().filter(|row| row["metric"] == metric);
    rows.map(|row| (number(&row, "time_ms"), number(&row, "mean"))).collect()
}

#[test]
fn a_series_has_the_mean_and_its_interval_over_replications_at_a_hundred_times() {
    let study = ramp();
    study.exits(0, &format!("{SWEEP} --reps 4 --out o"));
    assert!(study.read("o/series.csv").starts_with("slope,metric,time_ms,mean,mean.ci_low,mean.ci_high,"));
    let (rows, summary) = (study.rows("o/series.csv"), &study.rows("o/summary.csv")[0]);
    let offset = number(summary, "offset.mean");
    let margin = number(summary, "offset.mean.ci_high") - offset;
    assert!(rows.len() == 200 && margin > 1.0);
    for (index, row) in rows.iter().enumerate() {
        let (slope, time) = (number(row, "slope"), number(row, "time_ms"));
        assert_eq!(time, 10.0 + 20.0 * (index % 100) as f64);
        assert!((number(row, "mean") - offset - slope * time).abs() <= 0.51 * slope, "{row:?}");
        assert!((number(row, "mean.ci_high") - number(row, "mean") - margin).abs() < 1e-3, "{row:?}");
    }
    assert!(study.read("o/series-y.svg").contains("slope=3"));
}

#[test]
fn runs_that_end_long_before_the_horizon_still_have_about_a_hundred_times() {
    let study = ramp();
    study.exits(
        0,
        "loopsim sweep s.rhai --until 1h --warmup 100 -p stop_at=400 -p spread=4 --reps 6 --series y --out o",
    );
    let rows = study.rows("o/series.csv");
    assert!((70..=140).contains(&rows.len()), "{}", rows.len());
    let is_on_the_ramp = |row: &Row| (number(row, "mean") - number(row, "time_ms")).abs() < 15.0;
    assert!(rows.iter().all(is_on_the_ramp) && number(&rows[0], "time_ms") > 100.0);
    assert_eq!([&rows[0], &rows[rows.len() - 1]].map(|row| number(row, "runs")), [6.0, 1.0]);
}

#[test]
fn a_series_resumes_shards_and_merges_to_the_same_bytes() {
    let study = ramp();
    study.exits(0, &format!("{SWEEP} --reps 3 --out whole; {SWEEP} --reps 2 --jobs 1 --out resumed"));
    assert_eq!(counts(&study.json(0, &format!("{SWEEP} --reps 3 --out resumed"))), [6, 4, 0]);
    study.assert_same_files("whole", "resumed");
    study.exits(0, &format!("for i in 1 2; do {SWEEP} --reps 3 --shard $i/2 --out s$i; done"));
    study.exits(0, "rm s.rhai; loopsim merge s1 s2 --out merged");
    study.assert_same_files("whole", "merged");
}

#[test]
fn runs_that_were_stored_without_the_series_are_done_again() {
    let study = ramp();
    let plain = SWEEP.replace(" --series y", " --out o");
    study.exits(0, &plain);
    assert_eq!(counts(&study.json(0, &format!("{SWEEP} --out o"))), [2, 0, 0]);
    assert_eq!(study.rows("o/series.csv").len(), 200);
    assert_eq!(counts(&study.json(0, &plain)), [2, 2, 0]);
    assert!(!study.path("o/series.csv").exists());
}

#[test]
fn a_run_a_hundred_times_as_long_stores_no_more() {
    let study = ramp();
    study.exits(0, "for t in 1 100; do loopsim sweep s.rhai --until ${t}00ms --series y --out $t; done");
    let [short, long] = ["1", "100"].map(|folder| study.read(&format!("{folder}/journal.jsonl")).len());
    assert!(long < 2 * short, "{short} {long}");
}

#[test]
fn the_loops_lag_and_load_follow_a_block() {
    let study = Study::new().with("s.rhai", "set_timeout(|| work(5000), 2000); set_timeout(|| 0, 20000);");
    study.exits(
        0,
        "loopsim sweep s.rhai --ideal --until 10s --series loop.utilization_ratio --series loop.lag --out o",
    );
    let lag = curve(&study, "loop.lag");
    assert_eq!(lag.len(), 100);
    for (time, lag) in lag {
        assert_eq!(lag, if (2000.0..7000.0).contains(&time) { 7000.0 - time } else { 0.0 }, "{time}");
    }
    let load = curve(&study, "loop.utilization_ratio");
    assert_eq!(load.len(), 100);
    for (time, share) in load {
        assert_eq!(share, f64::from((2000.0..7000.0).contains(&time)), "{time}");
    }
}

#[test]
fn throughput_over_time_averages_to_the_runs_own() {
    let study = Study::new().with("s.rhai", r#"arrivals(200, named("get", || work(1)));"#);
    let metric = "request.throughput_rate[get]";
    study.exits(
        0,
        &format!("loopsim sweep s.rhai --until 5s --warmup 1s --reps 3 --series '{metric}' --out o"),
    );
    let mean = curve(&study, metric).iter().map(|(_, rate)| rate).sum::<f64>() / 100.0;
    let whole = number(&study.rows("o/summary.csv")[0], &format!("{metric}.mean"));
    assert!((mean - whole).abs() < 1e-3 && (mean - 200.0).abs() < 20.0, "{mean} {whole}");
}

#[test]
fn a_labelled_metric_has_only_its_own_samples_and_a_gap_stays_a_gap() {
    let script = r#"set_interval(named("a", busy(1)), 10); set_timeout(named("b", busy(300)), 500);"#;
    let study = Study::new().with("s.rhai", script);
    study.exits(0, "loopsim sweep s.rhai --ideal --until 995 --series 'task.duration[a]' --out o");
    let curve = curve(&study, "task.duration[a]");
    assert!(
        curve.len() > 60 && curve.iter().all(|(time, mean)| *mean == 1.0 && !(520.0..790.0).contains(time))
    );
}

#[test]
fn a_wait_that_never_ended_is_a_lower_bound() {
    let script = r#"set_interval(busy(0.1), 10);
        let flood = || { work(4); post_task(flood, #{priority: "user-blocking"}); }; set_timeout(flood, 500);"#;
    let study = Study::new().with("s.rhai", script);
    study.exits(0, "loopsim sweep s.rhai --host chromium --until 1s --series timer.lateness --out o");
    let rows = study.rows("o/series.csv");
    let (last, others) = rows.split_last().unwrap();
    assert!(last["lower_bound"] == "true" && number(last, "mean") > 450.0, "{last:?}");
    assert!(others.iter().all(|row| row["lower_bound"] == "false"));
}

#[test]
fn a_metric_that_has_no_series_is_named() {
    let study = ramp();
    study.refuses("loopsim sweep s.rhai --series timer.drift.max", "write --series 'timer.drift'");
    study.refuses("loopsim sweep s.rhai --series timer.drfit", "`timer.drift`");
    assert!(study.exits(0, "loopsim sweep s.rhai --series offset").stderr.contains("only one time"));
}
