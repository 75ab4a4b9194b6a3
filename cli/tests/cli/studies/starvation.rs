//! Starvation and missing figures show in every study.

use super::{Study, number};

/// With `chunk` at 0 the loop starves early on, so the responses that it did give look fast.
const STARVES: &str = r#"// hosts: node
// until: 1000
fn spin() { work(0.5); queue_microtask(spin); }
let chunk = param("chunk", 5.0);
set_interval(|| record("response", 1 + chunk), 20);
if chunk == 0.0 || random() < param("chance", 0.0) { set_timeout(spin, 100); }"#;

/// Above a `cost` of 0, a flood of tasks keeps the interval from ever running, and the run ends at its horizon.
const NEVER_RUNS: &str = r#"// hosts: chromium
// until: 500
let cost = param("cost", 4.0);
set_interval(busy(0.1), 10);
let flood = || { work(cost); post_task(flood, #{priority: "user-blocking"}); };
if cost > 0.0 { flood(); }"#;

#[test]
fn a_starved_point_is_marked_and_is_never_the_lowest() {
    let study = Study::new().with("s.rhai", STARVES);
    let sweep = "loopsim sweep s.rhai --vary chunk=0,2,5 --reps 2 --metric response.mean --out o";
    let printed = study.exits(0, sweep).stdout;
    assert!(printed.contains("≥ 1 ± 0") && printed.contains("lowest at chunk=2"), "{printed}");
    assert_eq!(study.column("o/summary.csv", "starved"), ["2", "0", "0"]);
    assert_eq!(study.column("o/summary.csv", "response.mean"), ["1", "3", "6"]);
    let marks = study.column("o/summary.csv", "response.lower_bounds");
    assert!(marks[0].starts_with("mean ") && marks[1].is_empty(), "{marks:?}");
    assert!(study.column("o/runs.csv", "findings")[0].contains("microtask-starvation"));

    let compared =
        study.exits(0, "loopsim compare s.rhai --vary chunk=5,0 --metric response.mean --out c").stdout;
    assert!(
        compared.contains("≥ 1") && compared.contains("cannot tell") && !compared.contains("-83%"),
        "{compared}"
    );
    let row = study.rows("c/compare.csv").into_iter().find(|row| row["metric"] == "response.mean").unwrap();
    assert_eq!((number(&row, "b"), row["lower_bounds"].as_str()), (1.0, "b change"));
}

#[test]
fn each_starved_run_is_listed_with_a_command_that_starves() {
    let study = Study::new().with("s.rhai", STARVES);
    let results = study.json(0, "loopsim sweep s.rhai -p chance=0.3 --reps 12 --out o");
    let problems = results["problems"].as_array().unwrap();
    assert!((1..12).contains(&problems.len()) && results["starved"] == problems.len());
    for problem in problems {
        assert_eq!(
            study.json(0, &format!("{} --no-files", problem["replay"].as_str().unwrap()))["end"],
            "starved"
        );
    }
}

#[test]
fn work_that_never_ran_makes_a_lower_bound_that_keeps_no_ceiling() {
    let study = Study::new().with("s.rhai", NEVER_RUNS);
    let budget = "--budget 'timer.lateness.max < 1000'";
    let ran = study.exits(1, &format!("loopsim sweep s.rhai --vary cost=0,4 {budget} --out o"));
    assert!(
        ran.stdout.contains("≥ 4") && ran.stderr.contains("a lower bound"),
        "{}{}",
        ran.stdout,
        ran.stderr
    );
    assert_eq!(study.column("o/summary.csv", "over_budget"), ["0", "1"]);
    assert_eq!(study.json(0, &format!("loopsim find s.rhai --vary cost=0..4:1 {budget}"))["value"], 1.0);
    let tuning = study.json(0, "loopsim tune s.rhai --vary cost=0,4 --maximize timer.lateness.max");
    assert_eq!(tuning["best"]["params"]["cost"], 0);
    let compared =
        study.exits(0, "loopsim compare s.rhai --vary cost=0,4 --metric timer.lateness.max").stdout;
    assert!(compared.contains("≥ +4") && compared.contains("higher"), "{compared}");
}

#[test]
fn a_mean_over_only_some_runs_says_over_how_many() {
    let script =
        r#"let late = random() < param("late", 0.0); if !late { record("job", 2 - param("late", 0.0)); }"#;
    let study = Study::new().with("s.rhai", script);
    let printed =
        study.exits(0, "loopsim sweep s.rhai --vary late=0,0.5 --reps 20 --metric job.mean --out o").stdout;
    let had = study.column("o/runs.csv", "job.mean")[20..].iter().filter(|cell| !cell.is_empty()).count();
    assert_eq!(study.column("o/summary.csv", "job.runs"), ["20".to_owned(), had.to_string()]);
    assert!(
        printed.contains(&format!("({had} of 20 runs)")) && printed.contains("lowest at late=0:"),
        "{printed}"
    );
}

#[test]
fn failures_are_grouped_by_cause_and_every_point_is_printed() {
    let script = r#"// hosts: node
        let a = param("a", 0); record("y", a);
        if a < 150 { throw `too small: ${a}`; }
        if a == 199 { throw "the odd one"; }"#;
    let study = Study::new().with("s.rhai", script);
    let ran = study.exits(1, "loopsim sweep s.rhai --vary a=0..199 --no-files");
    assert!(
        ran.stderr.contains("150 runs at 150 points") && ran.stderr.contains("the odd one"),
        "{}",
        ran.stderr
    );
    assert!(ran.stdout.lines().count() > 200 && ran.stdout.contains("highest at a=198"));
}

/// A 10 ms interval that is blocked for `block` ms of 2 s.
const BLOCKED: &str = r#"// until: 2s
let block = param("block", 0.0);
set_interval(named("beat", busy(0.1)), 10);
set_timeout(|| { work(block); record("job", block); }, 200);"#;

#[test]
fn the_metrics_that_count_a_block_lead_the_tables() {
    let study = Study::new().with("s.rhai", BLOCKED);
    let swept = study.exits(0, "loopsim sweep s.rhai --vary block=0,1000").stdout;
    let header: Vec<_> = swept.split_whitespace().take(5).collect();
    assert_eq!(header, ["block", "reps", "loop.lag.p99", "timer.beat_delay.p99", "job.mean"]);
    let compared = study.exits(0, "loopsim compare s.rhai --vary block=0,1000 --reps 2").stdout;
    let places = ["loop.lag.p99", "timer.beat_delay.p99", "job.mean", "task.delay"]
        .map(|name| compared.find(name).unwrap());
    assert!(places.is_sorted(), "{compared}");
}

#[test]
fn every_study_warns_of_a_quantile_that_misses_skipped_ticks() {
    let study = Study::new().with("s.rhai", BLOCKED);
    for command in [
        "sweep s.rhai --budget 'timer.lateness[beat].p90 < 5'",
        "find s.rhai --budget 'timer.lateness[beat].p90 < 5'",
        "compare s.rhai --budget 'timer.lateness[beat].p90 < 5'",
        "tune s.rhai --budget 'timer.lateness[beat].p90 < 5' --maximize job.mean",
        "tune s.rhai --minimize 'timer.lateness[beat].p90'",
    ] {
        let warns = |blocks: &str| {
            let ran = study
                .exits(0, &format!("loopsim {command} --vary block={blocks} --reps 2 --ideal --no-files"));
            ran.stderr.contains("`timer.beat_delay[beat].p90` does")
        };
        assert!(warns("0..1000:1000") && !warns("0..1:1"), "{command}");
    }
}

#[test]
fn the_best_point_of_a_figure_that_should_be_high_has_not_starved() {
    let script = STARVES.replace("1 + chunk", "10 - chunk");
    let study = Study::new().with("s.rhai", &script);
    let results =
        study.json(1, "loopsim sweep s.rhai --vary chunk=0,2,5 --budget 'response.mean > 1' --no-files");
    let extremes = &results["extremes"][0];
    assert_eq!((&extremes["best"], &extremes["highest"]["point"]), (&"highest".into(), &"chunk=2".into()));
}

#[test]
fn a_recorded_metric_that_misses_a_backlog_gets_a_warning_and_work_in_flight_gets_none() {
    // One request at a time takes 10 ms, so from 100 a second on they pile up.
    let script = r#"// until: 2s
        let lock = semaphore(1);
        arrivals(param("rate", 20), async || {
            await lock.acquire();
            let start = now();
            await sleep(10);
            record("held", now() - start);
            lock.release();
        });"#;
    let study = Study::new().with("s.rhai", script);
    for (command, place) in [
        ("run s.rhai -p rate=RATE --budget 'held.max < 50'", ":"),
        ("sweep s.rhai --vary rate=10,RATE --reps 5 --metric held.max", " at rate=300:"),
        ("compare s.rhai --vary rate=10,RATE", " at rate=300:"),
        ("tune s.rhai --vary rate=10,RATE --maximize held.count", " at rate=300:"),
        ("find s.rhai --vary rate=10..RATE:10 --budget 'held.max < 50'", " at some values of rate:"),
    ] {
        let [healthy, drowning] = ["40", "300"]
            .map(|rate| study.exits(0, &format!("loopsim {} --no-files", command.replace("RATE", rate))));
        assert!(drowning.stderr.contains(&format!("`held` may look better than it is{place}")), "{command}");
        assert!(!healthy.stderr.contains("look better") && !healthy.stdout.contains('≥'), "{command}");
    }
}

#[test]
fn a_figure_that_is_equal_wherever_it_exists_has_no_best_point() {
    let results = Study::new().json(1, "loopsim sweep product.rhai --vary a=1,13,14 -p b=0 --metric y.mean");
    assert_eq!(results["extremes"], serde_json::json!([]));
}
