use super::{Study, counts};

const SWEEP: &str = "loopsim sweep product.rhai --vary a=9..12 -p noise=2";

fn shard_and_merge(study: &Study, flags: &str, shards: u32) {
    let each =
        format!("for i in $(seq {shards}); do {SWEEP} {flags} --shard $i/{shards} --out s$i || exit; done");
    study.exits(0, &format!("{each}; {SWEEP} {flags} --out whole && rm product.rhai && loopsim merge $(ls -dr s*) --out merged"));
    study.assert_same_files("merged", "whole");
}

#[test]
fn merged_shards_are_the_folder_that_one_machine_writes() {
    let study = Study::new();
    shard_and_merge(&study, "--reps 4", 3);
    assert_eq!(["s1", "s2", "s3"].map(|shard| study.rows(&format!("{shard}/runs.csv")).len()), [6, 5, 5]);
}

#[test]
fn that_holds_with_a_precision_and_with_more_shards_than_work() {
    shard_and_merge(&Study::new(), "--precision 4% --metric y.mean", 5);
}

#[test]
fn raising_the_replications_moves_no_run_to_another_shard() {
    let study = Study::new();
    assert_eq!(counts(&study.json(0, &format!("{SWEEP} --reps 3 --shard 2/3"))), [4, 0, 0]);
    assert_eq!(counts(&study.json(0, &format!("{SWEEP} --reps 6 --shard 2/3"))), [8, 4, 0]);
    assert!(study.path("out/product/shard-2-of-3/runs.csv").exists());
}

#[test]
fn merge_names_the_shard_that_is_missing_repeated_foreign_or_unfinished() {
    let study = Study::new();
    study.exits(0, &format!("for i in 1 2 3; do {SWEEP} --shard $i/3 --out s$i; done"));
    study.exits(0, &format!("{SWEEP} --shard 3/3 --seed 2 --out seeded; {SWEEP} --shard 3/4 --out fourth"));
    study.exits(0, "cp -r s2 copy; cp -r s3 cut; truncate -s 10 cut/journal.jsonl; mkdir empty");
    for (folders, cause) in [
        ("s1 s3", "shard 2/3 is missing"),
        ("s2", "1/3, 3/3"),
        ("s1 s2 s3 copy", "shard 2/3 is repeated: in s2 and in copy"),
        ("s1 s2 seeded", "seeded (shard 3/3) is foreign"),
        ("s1 s2 fourth", "fourth (shard 3/4) is foreign"),
        ("s1 s2 cut", "shard 3/3 in cut is unfinished"),
        ("s1 s2 empty", "empty is not a sweep's folder"),
    ] {
        study.refuses(&format!("loopsim merge {folders} --out merged"), cause);
        assert!(!study.path("merged").exists());
    }
    study.refuses("loopsim merge s1 s2 s3 --out s1 --force", "one of the shards");
    study.refuses(&format!("{SWEEP} --shard 2/3 --out s1"), "shard 1/3");
    study.refuses(&format!("{SWEEP} --shard 0/3"), "from 1 to N");
}
