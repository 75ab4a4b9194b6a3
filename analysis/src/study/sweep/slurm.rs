//! A sweep as a Slurm job array, with a merge that waits for it.

use std::io::Write;
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::str::FromStr;

use loopsim_core::Failure;
use serde::Serialize;

use super::run::Sweep;
use crate::folder::{cannot, replace};
use crate::scenario::settings::quoted;
use crate::study::output::Output;

/// Options of `sbatch` that would take the place of ours.
const OURS: [&str; 3] = ["--array", "-a", "--wrap"];
/// Slurm's default `MaxArraySize`. An array's highest index is one less.
const DEFAULT_MAX_ARRAY_SIZE: u32 = 1_001;

/// A job array's size, and how many of its tasks may run at once: `16`, or `16%4` as in `sbatch`.
#[derive(Clone, Copy, Debug)]
pub struct Array {
    /// The size.
    pub shards: u32,
    at_once: Option<u32>,
}

impl FromStr for Array {
    type Err = String;

    fn from_str(text: &str) -> Result<Array, String> {
        let count = |text: &str| {
            text.parse()
                .ok()
                .filter(|count| *count > 0)
                .ok_or("write it as N, or as N%K for K shards at a time")
        };
        let (shards, at_once) = text.split_once('%').map_or((text, None), |(all, some)| (all, Some(some)));
        Ok(Array { shards: count(shards)?, at_once: at_once.map(count).transpose()? })
    }
}

/// How to hand a sweep to Slurm.
#[derive(Clone, Copy, Debug)]
pub struct Slurm<'a> {
    /// The job array.
    pub array: Array,
    /// The `loopsim` program, as the nodes see it.
    pub program: &'a Path,
    /// The arguments that run the whole sweep, without `--out`.
    pub arguments: &'a [String],
    /// Those of them that style the charts, which the merge draws.
    pub drawing: &'a [String],
    /// Whether they include `--jobs`. If not, a shard uses the CPUs that Slurm gives it.
    pub has_jobs: bool,
    /// Passed to both calls of `sbatch`.
    pub options: &'a [String],
}

/// The ids of the jobs that were submitted.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Submitted {
    /// The job array.
    pub array_job: String,
    /// The merge.
    pub merge_job: String,
}

impl Slurm<'_> {
    /// Writes the scripts into `slurm/` in the output folder, where the logs go too, and submits them.
    pub fn submit(&self, sweep: &Sweep, output: &Output) -> Result<Submitted, Failure> {
        let array = self.array_option()?;
        // A folder that the merge would refuse is refused now, and not after the cluster has done the work.
        drop(sweep.open(output)?);
        let out = path::absolute(&output.folder).map_err(cannot("find", &output.folder))?;
        let scripts = out.join("slurm");
        std::fs::create_dir_all(&scripts).map_err(cannot("create", &scripts))?;
        let here = std::env::current_dir().map_err(cannot("find", Path::new(".")))?;
        for (name, command) in
            [("shard.sh", self.shard_command(&out)), ("merge.sh", self.merge_command(&out, output))]
        {
            // Slurm reads directives only above the first command, so no quoted text below it can be one.
            let script = format!("#!/bin/bash\nset -eu\ncd {}\nexec {command}\n", quoted_path(&here));
            replace(&scripts.join(name), |file| file.write_all(script.as_bytes()))?;
        }
        let array_job = self.sbatch(&scripts, "shard", "shard-%a.log", array)?;
        // A shard with a failed run exits with 1, and the merge itself names a shard that did not finish.
        let merge_job =
            self.sbatch(&scripts, "merge", "merge.log", format!("--dependency=afterany:{array_job}"));
        let merge_job = merge_job.map_err(|failure| {
            Failure::input(format!(
                "{failure}; the shards are job {array_job}, and {} joins them",
                scripts.join("merge.sh").display()
            ))
        })?;
        Ok(Submitted { array_job, merge_job })
    }

    /// The `--array` for `sbatch`. The user's own is taken only if it is ours with a throttle.
    fn array_option(&self) -> Result<String, Failure> {
        let Array { shards, at_once } = self.array;
        let mut array = format!("--array=1-{shards}");
        let throttled = format!("{array}%");
        array.extend(at_once.map(|at_once| format!("%{at_once}")));
        for option in self.options.iter().filter(|option| is_ours(option)) {
            if !option.starts_with(&throttled) {
                return Err(Failure::input(format!(
                    "`{option}` cannot go to sbatch: --slurm makes the array and its script. \
                     To run K shards at a time, write --slurm {shards}%K"
                )));
            }
            array.clone_from(option);
        }
        if shards >= DEFAULT_MAX_ARRAY_SIZE
            && let size = max_array_size()
            && shards >= size
        {
            return Err(Failure::input(format!(
                "Slurm's MaxArraySize is {size}, which allows {} shards; lower --slurm",
                size.saturating_sub(1)
            )));
        }
        Ok(array)
    }

    fn shard_command(&self, out: &Path) -> String {
        let arguments: Vec<_> = self.arguments.iter().map(|argument| quoted(argument)).collect();
        // Slurm sets the first only with --cpus-per-task, and not for a task that has a whole node.
        let jobs =
            if self.has_jobs { "" } else { " --jobs \"${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}\"" };
        let (index, of) = ("\"$SLURM_ARRAY_TASK_ID\"", self.array.shards);
        let (program, folder) = (quoted_path(self.program), self.shard_folder(out, index));
        format!("{program} {}{jobs} --shard {index}/{of} --out {folder}", arguments.join(" "))
    }

    fn merge_command(&self, out: &Path, output: &Output) -> String {
        let folders = self.shard_folder(
            out,
            &if self.array.shards > 1 { format!("{{1..{}}}", self.array.shards) } else { "1".into() },
        );
        let png = if output.png { " --png" } else { "" };
        let rare = format!(" --max-rare-metrics {}", output.max_rare_metrics);
        let drawing: String = self.drawing.iter().map(|word| format!(" {}", quoted(word))).collect();
        format!(
            "{} merge {folders} --out {}{png}{rare}{drawing}",
            quoted_path(self.program),
            quoted_path(out)
        )
    }

    /// `index` is shell syntax.
    fn shard_folder(&self, out: &Path, index: &str) -> String {
        format!("{}/shard-{index}-of-{}", quoted_path(out), self.array.shards)
    }

    /// Submits the script `name` and gives the job's id. Of repeated options, `sbatch` takes the last.
    fn sbatch(&self, scripts: &Path, name: &str, log: &str, role: String) -> Result<String, Failure> {
        let mut command = Command::new("sbatch");
        command
            .args([format!("--job-name=loopsim-{name}"), format!("--output={}", log_pattern(scripts, log))]);
        command
            .args(self.options.iter().filter(|option| !is_ours(option)))
            .args(["--parsable", &role])
            .arg(scripts.join(format!("{name}.sh")));
        let answer = command.stdin(Stdio::null()).output().map_err(|cause| {
            Failure::input(format!(
                "cannot start sbatch: {cause}; --slurm needs a machine that can submit Slurm jobs"
            ))
        })?;
        // The answer is `ID` or `ID;CLUSTER`. With `--wait`, the status is the job's and not the submission's.
        let text = String::from_utf8_lossy(&answer.stdout);
        let id = text
            .lines()
            .rev()
            .filter_map(|line| line.split([';', ' ']).rfind(|word| word.parse::<u64>().is_ok()))
            .next();
        let complaint = String::from_utf8_lossy(&answer.stderr);
        let hint =
            if complaint.contains("job array") { "; --slurm must be below Slurm's MaxArraySize" } else { "" };
        id.map(str::to_owned)
            .ok_or_else(|| Failure::input(format!("sbatch submitted no job: {}{hint}", complaint.trim())))
    }
}

fn is_ours(word: &str) -> bool {
    OURS.iter().any(|option| {
        word.strip_prefix(option)
            .is_some_and(|rest| !option.starts_with("--") || rest.is_empty() || rest.starts_with('='))
    })
}

/// What the cluster says, or else the default.
fn max_array_size() -> u32 {
    let answer = Command::new("scontrol").args(["show", "config"]).stdin(Stdio::null()).output();
    let text = answer.map(|answer| String::from_utf8_lossy(&answer.stdout).into_owned()).unwrap_or_default();
    let size = text
        .lines()
        .find_map(|line| line.strip_prefix("MaxArraySize")?.split_once('=')?.1.trim().parse().ok());
    size.unwrap_or(DEFAULT_MAX_ARRAY_SIZE)
}

/// `log` in `folder`, where a percent sign in the folder's name is not taken for a pattern.
fn log_pattern(folder: &Path, log: &str) -> String {
    format!("{}/{log}", folder.display().to_string().replace('%', "%%"))
}

fn quoted_path(path: &Path) -> String {
    quoted(&path.to_string_lossy()).into_owned()
}
