//! Limits and sizes in a sweep.

use super::{Study, counts};

/// `n` is how long a loop and a drain of microtasks are.
const LONG: &str = r#"// hosts: node
    fn chain(left) { if left > 0 { queue_microtask(|| chain(left - 1)); } }
    let n = param("n", 1); record("y", n);
    if n == 13 { throw "unlucky"; }
    if param("drain", false) { chain(n); } else { for i in 0..n {} }"#;

#[test]
fn raising_a_limit_does_again_only_the_runs_that_it_cut() {
    for (flags, limit, end) in
        [("", "--max-operations", "limit"), ("-p drain=true", "--max-microtasks", "starved")]
    {
        let study = Study::new().with("s.rhai", LONG);
        let sweep = format!("loopsim sweep s.rhai --vary n=1,13,50000 {flags} {limit}");
        study.exits(1, &format!("{sweep} 20000 --out o"));
        assert_eq!(study.column("o/runs.csv", "end"), ["finished", "error", end]);
        assert_eq!(study.json(1, &format!("{sweep} 20000 --out o"))["reused"], 3);
        assert_eq!(counts(&study.json(1, &format!("{sweep} 9000000 --out o"))), [3, 2, 1]);
        study.exits(1, &format!("{sweep} 9000000 --out fresh"));
        study.assert_same_files("o", "fresh");
    }
}

#[test]
fn no_limit_makes_another_sweep() {
    let study = Study::new();
    study.exits(0, "loopsim sweep product.rhai --out o");
    for limit in loopsim_core::Limit::ALL {
        let raised = limit.of(&loopsim_core::Limits::default()) + 1;
        let results =
            study.json(0, &format!("loopsim sweep product.rhai --out o --{} {raised}", limit.flag()));
        assert_eq!(counts(&results), [1, 1, 0], "{limit:?}");
    }
}

#[test]
fn shards_merge_when_only_the_one_that_was_cut_has_had_its_limit_raised() {
    let study = Study::new().with("s.rhai", LONG);
    let sweep = "loopsim sweep s.rhai --vary n=1,50000 --max-operations";
    study.exits(1, &format!("{sweep} 20000 --shard 1/2 --out 1; {sweep} 20000 --shard 2/2 --out 2"));
    study.exits(0, &format!("{sweep} 30000 --shard 1/2 --out other"));
    study.refuses("loopsim merge other 2 --out o", "with --max-operations 30000");
    study.exits(0, &format!("{sweep} 9000000 --shard 2/2 --out 2 && {sweep} 9000000 --out whole"));
    study.exits(0, "loopsim merge 1 2 --out o");
    study.assert_same_files("o", "whole");
}

const OWN_LABELS: &str = r#"record(`size ${param("x", 1)}`, 7); record("y", 1);"#;

#[test]
fn the_limit_on_labels_is_for_one_run_and_strands_no_sweep() {
    let study = Study::new().with("s.rhai", OWN_LABELS);
    study.exits(0, "loopsim sweep s.rhai --vary x=1..60 --max-labels 50 --out o");
    assert_eq!(study.rows("o/runs.csv")[59]["size 60.mean"], "7");
}

#[test]
fn labels_of_each_points_own_do_not_make_the_files_grow_with_the_square() {
    let study = Study::new().with("s.rhai", OWN_LABELS);
    let bytes = |points: u32| {
        let ran = study.exits(0, &format!("loopsim sweep s.rhai --vary x=1..{points} --out {points}"));
        assert!(ran.stderr.contains("--max-rare-metrics"));
        study.files(&points.to_string()).values().map(Vec::len).sum::<usize>()
    };
    assert!(bytes(600) < 5 * bytes(150));
    let row = &study.rows("150/rare-metrics.csv")[149];
    assert_eq!([&row["x"], &row["metric"], &row["mean"]], ["150", "size 150", "7"]);
    assert_eq!(study.column("150/summary.csv", "y.mean"), ["1"; 150]);

    let wide = study.json(0, "loopsim sweep s.rhai --vary x=1..150 --max-rare-metrics 150 --out 150");
    assert_eq!(counts(&wide), [150, 150, 0]);
    assert_eq!(study.rows("150/runs.csv")[149]["size 150.mean"], "7");
    assert!(!study.path("150/rare-metrics.csv").exists());
}

#[test]
fn a_manifest_with_absurd_numbers_is_refused_at_once() {
    for (edit, cause) in [
        (r#"s/"reps": 1/"reps": 4000000000/"#, "with 7999999998 of its runs to go"),
        (r#"s/"reps": 1/"reps": 0/"#, "out of range"),
        (r#"s/"shard": null/"shard": {"index": 3, "of": 0}/"#, "out of range"),
    ] {
        let edited =
            format!("loopsim sweep product.rhai --vary a=1,2 --out o; sed -i '{edit}' o/manifest.json");
        Study::new().refuses(&format!("{edited}; loopsim merge o --out p"), cause);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn under_a_cap_on_address_space_no_run_fails_for_the_number_of_jobs() {
    let (study, sweep) = (Study::new(), "loopsim sweep server-load --until 1s --vary rate=300,400 --reps 16");
    study.exits(0, &format!("{sweep} --out free; ulimit -v 4000000; {sweep} --jobs 32 --out capped"));
    study.assert_same_files("free", "capped");
}
