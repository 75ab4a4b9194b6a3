use super::Study;

#[test]
fn without_sbatch_the_error_says_so() {
    Study::new().refuses("PATH=${PATH%%:*} loopsim sweep product.rhai --slurm 2", "cannot start sbatch");
}

#[test]
fn an_option_that_would_replace_the_array_is_refused() {
    Study::new().refuses("loopsim sweep product.rhai --slurm 2 -- --array=1-9", "--array=1-9");
}

/// A folder that `scripts/with-slurm.sh` has a cluster for. No test may reach any other.
fn beside_slurm() -> Study {
    let settings = std::env::var("SLURM_CONF").ok().and_then(|file| std::fs::read_to_string(file).ok());
    assert!(
        settings.is_some_and(|text| text.contains("ClusterName=loopsim")),
        "run this in scripts/with-slurm.sh"
    );
    Study::new()
}

#[test]
#[ignore = "needs scripts/with-slurm.sh"]
fn slurm_runs_an_array_and_then_the_merge() {
    let study = beside_slurm();
    let sweep = "loopsim sweep product.rhai --vary a=11..14 --vary $'label=$(touch made) it\\'s\\n#SBATCH --hold' --reps 3";
    let jobs = study.json(
        0,
        &format!("submit() {{ {sweep} --out 'my %j `id`' --slurm 3 \"$@\" -- --comment=passed; }}; submit"),
    );
    let [array, merge] = ["array_job", "merge_job"].map(|job| jobs[job].as_str().unwrap());
    study.exits(
        0,
        &format!("timeout 120 sh -c 'while squeue -h -j {array},{merge} | grep -q .; do sleep 0.2; done'"),
    );

    study.exits(1, &format!("{sweep} --out whole"));
    study.assert_same_files("my %j `id`", "whole");
    assert!(study.read("my %j `id`/slurm/merge.log").contains("unlucky"));
    assert_eq!(
        study.exits(0, &format!("scontrol show job {array}")).stdout.matches("Comment=passed").count(),
        3
    );
    assert!(!study.path("made").exists());
}

#[test]
#[ignore = "needs scripts/with-slurm.sh"]
fn slurm_refusing_a_job_is_an_error_with_its_reason() {
    beside_slurm().refuses("loopsim sweep product.rhai --slurm 2 -- --partition=absent", "invalid partition");
}

/// A study whose `sbatch` only notes its arguments, and whose `scontrol` knows one setting. Neither reaches a cluster.
fn with_mock_slurm(max_array_size: u32) -> Study {
    let study = Study::new()
        .with("bin/sbatch", "#!/bin/sh\necho \"$@\" >> submitted\necho 42\n")
        .with("bin/scontrol", &format!("#!/bin/sh\necho 'MaxArraySize            = {max_array_size}'\n"));
    study.exits(0, "chmod +x bin/*");
    study
}

const MOCKED: &str = "PATH=$PWD/bin:${PATH%%:*} loopsim sweep product.rhai --out o";

#[test]
fn an_array_can_be_throttled() {
    for flags in ["--slurm 16%4", "--slurm 16 -- --array=1-16%4"] {
        let study = with_mock_slurm(1001);
        study.exits(0, &format!("{MOCKED} {flags}"));
        let submitted = study.read("submitted");
        let [array, merge] = submitted.lines().collect::<Vec<_>>()[..] else { panic!("{submitted}") };
        assert!(array.contains("--array=1-16%4 ") && !merge.contains("--array"), "{submitted}");
    }
}

#[test]
fn a_shard_uses_its_tasks_processors_or_else_its_nodes() {
    let study = with_mock_slurm(1001);
    study.exits(0, &format!("{MOCKED} --slurm 2"));
    for (variables, jobs) in
        [("", 1), ("SLURM_CPUS_ON_NODE=5", 5), ("SLURM_CPUS_ON_NODE=5 SLURM_CPUS_PER_TASK=3", 3)]
    {
        let ran =
            study.exits(0, &format!("env -i SLURM_ARRAY_TASK_ID=1 {variables} bash -x o/slurm/shard.sh"));
        assert!(ran.stderr.contains(&format!("--jobs {jobs} ")), "{}", ran.stderr);
    }
}

#[test]
fn an_array_beyond_the_clusters_limit_is_refused_by_name() {
    let study = with_mock_slurm(1001);
    study.refuses(&format!("{MOCKED} --slurm 1001"), "MaxArraySize is 1001, which allows 1000 shards");
    assert!(!study.path("submitted").exists());
    with_mock_slurm(4001).exits(0, &format!("{MOCKED} --slurm 2000"));
}
