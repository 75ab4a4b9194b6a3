use super::{Study, counts, number};

#[test]
fn rows_come_in_grid_order_and_a_replication_has_one_seed_at_every_point() {
    let study = Study::new().with("grid.csv", "a\n5\n3\n");
    let results = study.json(0, "loopsim sweep product.rhai grid.csv --vary b=1..2 --reps 2 --seed 7");
    assert_eq!(counts(&results), [8, 0, 0]);
    let runs = "out/product/runs.csv";
    assert!(study.read(runs).starts_with("a,b,rep,seed,end,error,"));
    assert_eq!(study.column(runs, "y.mean"), ["5", "5", "10", "10", "3", "3", "6", "6"]);
    assert_eq!(study.column(runs, "seed"), ["7", "1000007"].repeat(4));
}

#[test]
fn no_file_depends_on_the_number_of_threads() {
    let study = Study::new();
    for jobs in [1, 5] {
        study.exits(0, &format!("loopsim sweep product.rhai --vary a=1..9 --vary b=1,2 -p noise=1 --reps 9 --jobs {jobs} --out {jobs}"));
    }
    study.assert_same_files("1", "5");
}

#[test]
fn the_summary_has_students_interval_over_the_replications() {
    let study = Study::new();
    study.exits(0, "loopsim sweep product.rhai -p noise=1 --reps 5 --out o");
    let values: Vec<f64> = study.rows("o/runs.csv").iter().map(|row| number(row, "y.mean")).collect();
    let mean = values.iter().sum::<f64>() / 5.0;
    let margin =
        2.776_445_105 * (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / 20.0).sqrt();
    let summary = &study.rows("o/summary.csv")[0];
    assert!(margin > 0.1);
    for (column, expected) in
        [("y.mean", mean), ("y.mean.ci_low", mean - margin), ("y.mean.ci_high", mean + margin)]
    {
        assert!((number(summary, column) - expected).abs() < 1e-8, "{column}");
    }
}

#[test]
fn a_point_that_spans_many_batches_of_the_journal_is_one_row() {
    let study = Study::new();
    study.exits(0, "loopsim sweep product.rhai --vary a=1,2 --reps 4000 --out o");
    assert_eq!(study.column("o/summary.csv", "reps"), ["4000", "4000"]);
    assert_eq!(study.column("o/summary.csv", "y.mean"), ["2", "4"]);
}

#[test]
fn a_run_that_throws_is_a_row_and_the_rest_go_on() {
    let study = Study::new();
    let results = study.json(1, "loopsim sweep product.rhai --vary a=12..14 --out o");
    assert_eq!(counts(&results), [3, 0, 1]);
    assert_eq!(study.column("o/runs.csv", "end"), ["finished", "error", "finished"]);
    assert_eq!(study.column("o/runs.csv", "y.mean"), ["24", "", "28"]);
    let error = &study.column("o/runs.csv", "error")[1];
    assert!(error.contains("product.rhai:6") && error.contains("unlucky"), "{error}");
    assert!(study.exits(1, results["problems"][0]["replay"].as_str().unwrap()).stderr.contains("unlucky"));
}

#[test]
fn an_error_that_a_browser_survives_is_shown_and_fails_nothing() {
    let study = Study::new().with("s.rhai", r#"set_timeout(|| { throw "oops"; }, 1);"#);
    assert!(study.exits(0, "loopsim sweep s.rhai --host chromium --out o").stderr.contains("uncaught"));
    assert!(study.column("o/runs.csv", "error")[0].contains("oops"));
}

#[test]
fn a_runaway_costs_one_row_and_adds_no_columns() {
    let script = r#"let kind = param("kind", "none"); record("y", 1);
        if kind == "loop" { loop {} }
        if kind == "names" { for i in 0..1000 { record(`m${i}`, 1); } }"#;
    let study = Study::new().with("s.rhai", script);
    study.exits(1, "loopsim sweep s.rhai --vary kind=loop,names,none --max-operations 100000 --max-labels 100 --jobs 1 --out o");
    assert_eq!(study.column("o/runs.csv", "end"), ["limit", "limit", "finished"]);
    assert!(study.column("o/runs.csv", "error")[0].contains("--max-operations"));
    assert!(!study.read("o/runs.csv").contains("m1.mean"));
}

#[test]
fn a_sweep_past_the_size_limit_is_refused_at_once() {
    let study = Study::new();
    study.refuses("loopsim sweep product.rhai --vary a=0..1e18 --vary b=0..1e18", "--max-runs");
    study
        .refuses("loopsim sweep product.rhai --vary a=1..3 --reps 2 --max-runs 5", "3 points of 2 runs each");
    assert!(!study.path("out").exists());
    study.exits(0, "loopsim sweep product.rhai --vary a=1..3 --reps 2 --max-runs 6");
}

#[test]
fn a_broken_budget_fails_the_sweep_and_names_the_point() {
    let study = Study::new();
    study.exits(0, "loopsim sweep product.rhai --vary a=1..3 --budget 'y.max <= 6'");
    let ran = study.exits(1, "loopsim sweep product.rhai --vary a=1..3 --budget 'y.max < 6'");
    assert!(ran.stderr.contains("a=3") && !ran.stderr.contains("a=2"), "{}", ran.stderr);
    assert!(
        study
            .exits(1, "loopsim sweep product.rhai --vary a=1..3 --budget 'z.max < 6'")
            .stderr
            .contains("no metric `z`")
    );
}

#[test]
fn warmup_drops_the_early_samples() {
    let study = Study::new().with("s.rhai", r#"record("y", 100); set_timeout(|| record("y", 1), 50);"#);
    study.exits(0, "loopsim sweep s.rhai --warmup 20ms --out o");
    assert_eq!(study.column("o/runs.csv", "y.max"), ["1"]);
}

#[test]
fn precision_replicates_each_point_until_its_interval_is_tight() {
    let study = Study::new();
    study.exits(
        0,
        "loopsim sweep product.rhai -p a=10 --vary noise=0,2 --precision 2% --metric y.mean --out o",
    );
    let [calm, noisy] = &study.rows("o/summary.csv")[..] else { panic!() };
    assert_eq!(calm["reps"], "5");
    // The textbook count is (1.96 * 2 / 0.4)^2, or 96.
    assert!((50.0..200.0).contains(&number(noisy, "reps")));
    assert!(number(noisy, "y.mean.ci_high") <= number(noisy, "y.mean") * 1.02);

    let ran = study.exits(0, "loopsim sweep product.rhai -p noise=2 --precision 1% --max-reps 12 --out p");
    assert!(ran.stderr.contains("--max-reps"));
    assert_eq!(study.column("p/summary.csv", "reps"), ["12"]);
}

#[test]
fn the_report_picks_charts_and_ranks_the_parameters() {
    let study = Study::new();
    study.exits(0, "loopsim sweep product.rhai --vary b=10,11 --vary a=1..4 --metric y.mean --out o");
    assert!(study.read("o/sweep-y.mean.svg").contains("b=11"));
    assert!(study.path("o/sweep-y.mean-heatmap.svg").exists());
    let report = study.read("o/report.html");
    assert!(report.find(">a</td>").unwrap() < report.find(">b</td>").unwrap());

    study.exits(
        0,
        "loopsim sweep product.rhai --vary host=node,chromium --vary a=1..4 --metric y.mean --out p",
    );
    assert!(study.read("p/sweep-y.mean.svg").contains("chromium"));
    assert!(!study.path("p/sweep-y.mean-heatmap.svg").exists());
}

#[test]
fn text_stays_text_in_tables_pages_and_commands() {
    let grid = "label,word\n=1+1,</script><img src=x>\n@a,\"$(touch made); \"\"it's\"\"\"\n";
    let study = Study::new()
        .with("s.rhai", r#"let word = param("word", ""); record("=m", word.len); check(false, word);"#)
        .with("g.csv", grid);
    let results = study.json(1, "loopsim sweep s.rhai g.csv --out o");
    assert_eq!(study.column("o/summary.csv", "label"), ["'=1+1", "'@a"]);
    assert_eq!(study.column("o/runs.csv", "'=m.count"), ["1", "1"]);
    assert!(!study.read("o/report.html").contains("<img"));
    let replayed = study.json(1, results["problems"][1]["replay"].as_str().unwrap());
    assert_eq!(replayed["params"]["word"], "$(touch made); \"it's\"");
    assert!(!study.path("made").exists());
}

#[test]
fn a_closed_pipe_and_an_unwritable_folder_end_cleanly() {
    let study = Study::new();
    let ran = study.exits(
        0,
        "mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; loopsim sweep product.rhai --vary a=1..3 --out o >&4",
    );
    assert!(!ran.stderr.contains("panicked"));
    assert_eq!(study.rows("o/runs.csv").len(), 3);
    study.refuses("loopsim sweep product.rhai --out product.rhai/o", "cannot write product.rhai/o");
}

#[test]
fn no_files_leaves_none() {
    let study = Study::new();
    assert!(study.exits(0, "loopsim sweep product.rhai --vary a=21 --no-files").stdout.contains("42"));
    assert!(!study.path("out").exists());
}

#[test]
#[ignore = "needs pandas and Rscript"]
fn the_tables_load_in_pandas_and_r_with_default_options() {
    let study = Study::new().with("g.csv", "label;a\n\"é, \"\"x\"\"\";2,5\n#2 it's;13\n");
    study.exits(1, "loopsim sweep product.rhai g.csv --reps 2 --out o");
    for (file, rows, sum) in [("o/runs.csv", 4, 10), ("o/summary.csv", 2, 5)] {
        let pandas = format!(
            "import pandas; t = pandas.read_csv('{file}'); print(len(t), int(t['y.mean'].sum()), t.a.max())"
        );
        assert_eq!(
            study.exits(0, &format!("python3 -c \"{pandas}\"")).stdout,
            format!("{rows} {sum} 13.0\n")
        );
        let r = format!("t <- read.csv(\"{file}\"); cat(nrow(t), sum(t$y.mean, na.rm = TRUE), max(t$a))");
        assert_eq!(study.exits(0, &format!("Rscript -e '{r}'")).stdout, format!("{rows} {sum} 13"));
    }
}

#[test]
fn an_unknown_metric_is_bad_input_and_loses_no_run() {
    let study = Study::new();
    let refused = study.exits(2, "loopsim sweep product.rhai --reps 3 --metric yy.mean --out o");
    assert!(refused.stderr.contains("`y`"));
    assert_eq!(study.json(0, "loopsim sweep product.rhai --reps 3 --metric y.mean --out o")["reused"], 3);
}
