//! What studies leave alone in a folder, and how they end when interrupted.

use super::Study;

const SWEEP: &str = "loopsim sweep product.rhai --vary a=1..3";

#[test]
fn a_sweep_and_a_comparison_remove_their_own_stale_charts_and_nobody_elses() {
    let study = Study::new().with("o/sweep-mine.svg", "mine").with("o/compare-mine.png", "mine");
    study.exits(0, &format!("{SWEEP} --metric y.mean --metric y.max --out o; echo mine > o/sweep-y.max.svg"));
    study.exits(0, &format!("{SWEEP} --metric y.min --seed 2 --force --out o"));
    study.exits(0, "loopsim compare product.rhai --vary a=1,2 --out o");
    assert!(!study.path("o/sweep-y.mean.svg").exists() && study.path("o/sweep-y.min.svg").exists());
    for file in ["o/sweep-mine.svg", "o/compare-mine.png", "o/sweep-y.max.svg"] {
        assert_eq!(study.read(file).trim(), "mine");
    }
}

#[test]
fn a_comparison_leaves_a_sweeps_page_alone() {
    let study = Study::new();
    study.exits(0, &format!("{SWEEP} --out o"));
    let page = study.read("o/report.html");
    assert!(
        study.exits(0, "loopsim compare product.rhai --vary a=1,2 --out o").stderr.contains("o/compare.html")
    );
    assert_eq!(study.read("o/report.html"), page);
    assert!(study.read("o/compare.html").contains("a=1 against a=2"));
}

#[test]
fn a_page_that_cannot_be_written_leaves_all_the_old_files() {
    let study = Study::new();
    study.exits(0, "loopsim compare product.rhai --vary a=1,2 --out o");
    let before = study.files("o");
    study.refuses(
        "mkdir o/report.html.part; loopsim compare product.rhai --vary a=1,3 --out o",
        "cannot write",
    );
    assert!(study.files("o") == before);
}

#[test]
fn a_full_disk_leaves_a_sweeps_old_tables_and_page_together() {
    let study = Study::new();
    study.exits(0, &format!("{SWEEP} --out o"));
    let derived = || {
        let mut files = study.files("o");
        files.retain(|name, _| !["manifest.json", "journal.jsonl"].contains(&name.as_str()));
        files
    };
    let before = derived();
    // The journal and the tables fit, and the page does not.
    let blocks = before["report.html"].len() / 1024 - 1;
    study.refuses(
        &format!("trap '' XFSZ; ulimit -f {blocks}; {SWEEP} --reps 2 --out o"),
        "cannot write o/report.html",
    );
    assert!(derived() == before);
    assert_eq!(study.json(0, &format!("{SWEEP} --reps 2 --out o"))["reused"], 6);
}

#[test]
fn a_command_from_a_sweeps_page_leaves_that_page_alone() {
    let study = Study::new();
    let results = study.json(1, "loopsim sweep product.rhai --vary a=1,2 --budget 'y.max < 3'");
    let before = study.files("out/product");
    study.exits(0, results["problems"][0]["replay"].as_str().unwrap());
    let after = study.files("out/product");
    assert!(after.contains_key("run.html"));
    assert!(before.iter().all(|(name, bytes)| name.starts_with('.') || after[name] == *bytes));
}

#[test]
#[cfg(target_os = "linux")]
fn every_command_that_is_interrupted_exits_with_130() {
    let study = Study::new()
        .with("s.rhai", "// hosts: node\n// until: 10000h\nset_interval(|| work(param(\"a\", 0.1)), 1);");
    for command in [
        "run s.rhai --no-files",
        "explore s.rhai",
        "find s.rhai --vary a=0..1",
        "compare s.rhai --vary a=0,1 --no-files",
        "sweep s.rhai --no-files",
        "tune s.rhai --vary a=0,1 --minimize task.delay.max --no-files",
    ] {
        // A second thread shows that the handler is there. A signal before the run has begun must count as well.
        let line = format!(
            "loopsim {command} --budget 'task.delay.max < 1e9' & \
             until [ $(ls /proc/$!/task | wc -l) != 1 ]; do sleep 0.01; done; sleep 0.2; kill -INT $!; wait $!"
        );
        assert!(!study.exits(130, &line).stdout.contains("--max-runs"));
    }
}

#[test]
fn a_grid_that_is_named_like_a_table_is_not_replaced() {
    let grid = "a\n1\n2\n";
    let study = Study::new().with("tune.csv", grid).with("series.csv", grid);
    study.refuses(
        "loopsim tune product.rhai tune.csv --minimize y.mean --out .",
        "tune.csv of unknown origin",
    );
    study.refuses("loopsim sweep product.rhai series.csv --series y --out .", "series.csv of unknown origin");
    assert_eq!([study.read("tune.csv"), study.read("series.csv")], [grid; 2]);
}
