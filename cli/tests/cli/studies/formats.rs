//! Sweeps that were stored in other formats.

use super::{Study, counts};

/// The release of format 1 wrote these. Never make them anew: they stand for what users have on their disks.
const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/sweep-v1");
const AREA: &str = "loopsim sweep area.rhai --vary width=2,13 --vary height=1.5,4 --ideal --out sweep";

fn with_format_1() -> Study {
    let study = Study::new();
    study.exits(0, &format!("cp -r '{FORMAT_1}'/* ."));
    study
}

#[track_caller]
fn assert_same_values_and_new_columns_empty(study: &Study, old: &str, new: &str) {
    for table in ["runs.csv", "summary.csv"] {
        let [old, new] = [old, new].map(|folder| study.rows(&format!("{folder}/{table}")));
        assert!(!old.is_empty() && old.len() == new.len());
        for (old, mut new) in old.into_iter().zip(new) {
            old.into_iter()
                .for_each(|(column, value)| assert_eq!(new.remove(&column), Some(value), "{column}"));
            assert!(new.contains_key("task.duration.p95") && new.values().all(String::is_empty), "{new:?}");
        }
    }
}

#[test]
fn a_folder_of_format_1_opens_with_its_values_unchanged() {
    let study = with_format_1();
    study.exits(1, "loopsim merge sweep --out again");
    assert_same_values_and_new_columns_empty(&study, "sweep", "again");
    study.exits(1, "loopsim merge again --out twice");
    study.assert_same_files("again", "twice");
}

#[test]
fn shards_of_format_1_merge_as_their_release_merged_them() {
    let study = with_format_1();
    let ran = study.exits(0, "loopsim merge shard-1 shard-2 --out again");
    assert_same_values_and_new_columns_empty(&study, "merged", "again");
    assert!(ran.stdout.contains('≥') && ran.stderr.contains("format 1"), "{}", ran.stdout);
}

#[test]
fn resuming_format_1_does_its_runs_again_says_why_and_keeps_the_old_journal() {
    let study = with_format_1();
    let old = study.read("sweep/journal.jsonl");
    study.refuses(&format!("{AREA} --seed 2"), "`seed` is 1 and not 2");
    let results = study.json(1, &format!("{AREA} --reps 3 --max-labels 9000"));
    assert_eq!(counts(&results), [12, 0, 3]);
    assert!(results["notes"].to_string().contains("format 1"));
    assert_eq!(study.read("sweep/journal.format-1.jsonl"), old);
    assert_eq!(study.rows("sweep/runs.csv")[0]["area.p95"], "3");
    assert_eq!(counts(&study.json(1, &format!("{AREA} --reps 3"))), [12, 12, 3]);
}

#[test]
fn shards_of_two_formats_are_not_mixed() {
    let study = with_format_1();
    let flags = "--vary spin=false,true --precision 20% --max-reps 8 --max-microtasks 1000";
    study.exits(0, &format!("loopsim sweep spin.mjs {flags} --shard 2/2 --out shard-2"));
    assert!(study.path("shard-2/journal.format-1.jsonl").exists());
    study.refuses("loopsim merge shard-1 shard-2 --out o", "a sweep of format 2, and not 1");
}

#[test]
fn a_newer_format_is_refused() {
    let study = Study::new();
    study.exits(0, r#"loopsim sweep product.rhai --out o && sed -i 's/"format_version": 2/"format_version": 3/' o/manifest.json"#);
    study.refuses("loopsim sweep product.rhai --out o", "format version 3 needs a newer loopsim");
    study.refuses("loopsim merge o --out p", "format version 3 needs a newer loopsim");
}
