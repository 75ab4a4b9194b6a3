use std::process::{Child, Stdio};
use std::time::Duration;
use std::{fs, thread};

use super::{Study, counts};

const SLOW: &str = r#"// hosts: node
    set_interval(|| work(random()), 1); record("y", param("a", 1) + random());"#;
const SLOW_SWEEP: &str = "loopsim sweep slow.rhai --vary a=1..4 --reps 10 --until 4s";

/// Starts `line`, and returns when its first runs are in `o`. It gets one thread, or many cores would finish it at once.
fn under_way(study: &Study, line: &str) -> Child {
    let mut child = study
        .command(&format!("exec {line} --jobs 1 --out o"))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while !fs::read_to_string(study.path("o/journal.jsonl")).is_ok_and(|journal| journal.lines().count() >= 2)
    {
        assert!(child.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(1));
    }
    child
}

fn assert_resumes(study: &Study) {
    let [runs, reused, _] = counts(&study.json(0, &format!("{SLOW_SWEEP} --out o")));
    assert!(0 < reused && reused < runs, "{reused} of {runs}");
    study.exits(0, &format!("{SLOW_SWEEP} --out undisturbed"));
    study.assert_same_files("o", "undisturbed");
}

#[test]
fn after_kill_9_the_same_command_ends_with_the_same_bytes() {
    let study = Study::new().with("slow.rhai", SLOW);
    let mut child = under_way(&study, SLOW_SWEEP);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_resumes(&study);
}

#[test]
fn ctrl_c_writes_the_tables_so_far_and_the_same_command_resumes() {
    let study = Study::new().with("slow.rhai", SLOW);
    let mut child = under_way(&study, SLOW_SWEEP);
    study.exits(0, &format!("kill -INT {}", child.id()));
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let ends = study.column("o/runs.csv", "end");
    assert!(!ends.is_empty() && ends.iter().all(|end| end == "horizon"));
    assert_resumes(&study);
}

#[test]
fn after_a_write_fails_midway_the_same_command_resumes() {
    let study = Study::new().with("slow.rhai", SLOW);
    // A limit on file size fails a write as a full disk does, in the middle of a line.
    study
        .refuses(&format!("trap '' XFSZ; ulimit -f 8; {SLOW_SWEEP} --out o"), "cannot write o/journal.jsonl");
    assert_resumes(&study);
}

#[test]
fn a_damaged_line_of_the_journal_is_run_again() {
    let study = Study::new();
    let sweep = "loopsim sweep product.rhai --vary a=1..5";
    study.exits(0, &format!("{sweep} --out whole && cp -r whole o && sed -i '2s/rep/\\x00/' o/journal.jsonl && truncate -s -9 o/journal.jsonl"));
    assert_eq!(counts(&study.json(0, &format!("{sweep} --out o"))), [5, 3, 0]);
    study.assert_same_files("o", "whole");
}

#[test]
fn more_replications_or_points_run_only_what_is_new() {
    let study = Study::new();
    let sweep =
        |flags: &str| counts(&study.json(0, &format!("loopsim sweep product.rhai -p noise=1 {flags}")));
    assert_eq!(sweep("--vary a=2,4 --reps 2 --out o"), [4, 0, 0]);
    assert_eq!(sweep("--vary a=2,4 --reps 3 --out o"), [6, 4, 0]);
    assert_eq!(sweep("--vary a=2,4 --reps 1 --out o"), [2, 2, 0]);
    assert_eq!(sweep("--vary a=1..4 --reps 3 --out o"), [12, 6, 0]);
    sweep("--vary a=1..4 --reps 3 --out fresh");
    study.assert_same_files("o", "fresh");
}

#[test]
fn other_results_are_left_alone_without_force() {
    let study = Study::new().with("other.rhai", r#"record("z", param("a", 0));"#);
    study.exits(0, "loopsim sweep product.rhai --vary a=1,2 --out o && cp -r o before");
    for (line, cause) in [
        ("loopsim sweep other.rhai --vary a=1,2", "another scenario, `product`"),
        ("loopsim sweep product.rhai --vary a=1,3", "other points"),
        ("loopsim sweep product.rhai --vary a=1,2 --seed 2", "`seed` is 1 and not 2"),
        ("loopsim sweep product.rhai --vary a=1,2 --ideal", "--ideal"),
        ("loopsim sweep product.rhai --vary a=1,2 --shard 1/2", "a whole sweep"),
        ("echo 'work(1);' >> product.rhai; loopsim sweep product.rhai --vary a=1,2", "edited"),
    ] {
        study.refuses(&format!("{line} --out o"), cause);
        study.assert_same_files("o", "before");
    }
    assert_eq!(counts(&study.json(0, "loopsim sweep other.rhai --vary a=1,2 --out o --force")), [2, 0, 0]);
    study.exits(0, "loopsim sweep other.rhai --vary a=1,2 --out fresh");
    study.assert_same_files("o", "fresh");
    study.refuses("mkdir mine; echo 1 > mine/runs.csv; loopsim sweep other.rhai --out mine", "--force");
}

#[test]
fn an_edited_profile_is_not_mixed_with_the_old_one() {
    let study = Study::new().with("h.toml", "extends = \"node\"\npool_size = 2\n");
    let sweep = "loopsim sweep product.rhai --host h.toml --out o";
    study.exits(0, sweep);
    study.refuses(&format!("sed -i s/2/3/ h.toml; {sweep}"), "a host's file");
}

#[test]
fn an_edited_file_of_arrivals_is_not_mixed_with_the_old_one() {
    let study = Study::new()
        .with("s.rhai", r#"arrivals_from("log.csv", || work(5));"#)
        .with("log.csv", "time\n1\n2\n");
    study.exits(0, "loopsim sweep s.rhai --out o");
    assert_eq!(counts(&study.json(0, "loopsim sweep s.rhai --reps 2 --out o")), [2, 1, 0]);
    study.refuses("echo 3 >> log.csv; loopsim sweep s.rhai --reps 3 --out o", "log.csv: it was edited");
}

#[test]
fn an_edited_import_is_noticed_by_a_resume_and_by_a_merge() {
    let script = r#"import { cost } from "./cost.mjs"; sim.record("y", cost * sim.param("a", 1));"#;
    let study = Study::new().with("s.mjs", script).with("cost.mjs", "export const cost = 3;");
    let sweep = "loopsim sweep s.mjs --vary a=1,2";
    study.exits(
        0,
        &format!("{sweep} --shard 1/2 --out s1; sed -i s/3/4/ cost.mjs; {sweep} --shard 2/2 --out s2"),
    );
    assert_eq!(["s1", "s2"].map(|shard| study.column(&format!("{shard}/runs.csv"), "y.max")), [["3"], ["8"]]);
    study.refuses(&format!("{sweep} --shard 1/2 --out s1"), "cost.mjs: it was edited");
    study.refuses("loopsim merge s1 s2 --out o", "cost.mjs: it was edited");
}

#[test]
fn what_decides_how_a_script_is_read_counts_as_part_of_it() {
    let study = Study::new().with("s.js", "// hosts: node\nsim.record('y', 1);");
    study.exits(0, "loopsim sweep s.js --out o; cp s.js s.mjs; echo '{\"name\": \"x\"}' > package.json");
    assert_eq!(counts(&study.json(0, "loopsim sweep s.js --reps 2 --out o")), [2, 1, 0]);
    study.refuses("loopsim sweep s.mjs --reps 3 --out o", "another scenario, `s.js`");
    study.refuses(
        "echo '{\"type\": \"module\"}' > package.json; loopsim sweep s.js --reps 3 --out o",
        "package.json",
    );
}

#[test]
fn an_import_that_is_edited_while_a_sweep_runs_is_noticed_by_the_resume() {
    let script = "// hosts: node\nsim.record('y', require('./cost.js') + sim.param('a', 0)); setInterval(() => {}, 1);";
    let study = Study::new().with("s.js", script).with("cost.js", "module.exports = 1;");
    let sweep = "loopsim sweep s.js --vary a=0,1 --until 2s --reps";
    let mut child = under_way(&study, &format!("{sweep} 10"));
    study.exits(0, "sed -i s/1/9/ cost.js");
    assert!(child.wait().unwrap().success());
    assert_eq!(study.column("o/summary.csv", "y.mean"), ["1", "2"]);
    study.refuses(&format!("{sweep} 11 --out o"), "cost.js: it was edited");
}

#[test]
fn a_run_that_the_machine_ended_is_a_row_of_a_merge_and_is_done_again_by_a_sweep() {
    let study = Study::new();
    let sweep = "loopsim sweep product.rhai --vary a=1..3 --out o";
    let refused = r#"2s/"error":""/"error":"the system refused a stack","unrepeatable":true/"#;
    study.exits(0, &format!("{sweep} && cp -r o whole && sed -i '{refused}' o/journal.jsonl"));
    assert_eq!(counts(&study.json(1, "loopsim merge o --out merged")), [3, 3, 1]);
    assert_eq!(counts(&study.json(0, sweep)), [3, 2, 0]);
    study.assert_same_files("o", "whole");
}

#[test]
fn errors_from_a_file_that_was_missing_are_not_reused() {
    let study = Study::new().with("s.rhai", r#"arrivals_from("log.csv", || work(5));"#);
    study.exits(1, "loopsim sweep s.rhai --out o");
    study.refuses("echo 3 > log.csv; loopsim sweep s.rhai --out o", "another version of log.csv");
    study.exits(0, "loopsim sweep s.rhai --out o --force");
}

#[test]
fn two_sweeps_cannot_write_to_one_folder_at_once() {
    let study = Study::new().with("slow.rhai", SLOW);
    let endless = "loopsim sweep slow.rhai --vary until=1,2,1000h";
    let mut child = under_way(&study, endless);
    let second = study.run(&format!("timeout 60 {endless} --out o --force"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(second.status, Some(2));
    assert!(second.stderr.contains("another sweep is writing to o"));
}

#[test]
fn another_releases_results_are_kept_only_if_they_repeat() {
    let study = Study::new();
    let age = r#"sed -i 's/"loopsim_version": .*/"loopsim_version": "0.0.1",/' o/manifest.json"#;
    study.exits(0, "loopsim sweep product.rhai --out o");
    assert_eq!(counts(&study.json(0, &format!("{age}; loopsim sweep product.rhai --out o"))), [1, 1, 0]);
    study.refuses(
        &format!("{age}; sed -i s/finished/horizon/ o/journal.jsonl; loopsim sweep product.rhai --out o"),
        "loopsim 0.0.1",
    );
}
