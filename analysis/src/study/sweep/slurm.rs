//! A sweep as a Slurm job array, with a merge that waits for it.

use std::io::Write;
use std::path::{self, Path};
use std::process::{Command, Stdio};

use loopsim_core::Failure;
use serde::Serialize;

use super::{Output, Sweep};
use crate::folder::{cannot, replace};
use crate::scenario::settings::quoted;

/// Options of `sbatch` that would take the place of ours.
const OURS: [&str; 3] = ["--array", "-a", "--wrap"];

/// How to hand a sweep to Slurm.
#[derive(Clone, Copy, Debug)]
pub struct Slurm<'a> {
    /// The size of the job array.
    pub shards: u32,
    /// The `loopsim` program, as the nodes see it.
    pub program: &'a Path,
    /// The arguments that run the whole sweep, without `--out`.
    pub arguments: &'a [String],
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
        if let Some(option) =
            self.options.iter().find(|option| OURS.iter().any(|ours| is_option(option, ours)))
        {
            return Err(Failure::input(format!(
                "`{option}` cannot go to sbatch: --slurm makes the array and its script"
            )));
        }
        // A folder that the merge would refuse is refused now, and not after the cluster has done the work.
        drop(sweep.open(output)?);
        let out = path::absolute(&output.folder).map_err(cannot("find", &output.folder))?;
        let scripts = out.join("slurm");
        std::fs::create_dir_all(&scripts).map_err(cannot("create", &scripts))?;
        let here = std::env::current_dir().map_err(cannot("find", Path::new(".")))?;
        for (name, command) in
            [("shard.sh", self.shard_command(&out)), ("merge.sh", self.merge_command(&out, output.png))]
        {
            // Slurm reads directives only above the first command, so no quoted text below it can be one.
            let script = format!("#!/bin/bash\nset -eu\ncd {}\nexec {command}\n", quoted_path(&here));
            replace(&scripts.join(name), |file| file.write_all(script.as_bytes()))?;
        }
        let array_job =
            self.sbatch(&scripts, "shard", "shard-%a.log", format!("--array=1-{}", self.shards))?;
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

    fn shard_command(&self, out: &Path) -> String {
        let arguments: Vec<_> = self.arguments.iter().map(|argument| quoted(argument)).collect();
        let jobs = if self.has_jobs { "" } else { " --jobs \"${SLURM_CPUS_PER_TASK:-1}\"" };
        let (index, of) = ("\"$SLURM_ARRAY_TASK_ID\"", self.shards);
        let (program, folder) = (quoted_path(self.program), self.shard_folder(out, index));
        format!("{program} {}{jobs} --shard {index}/{of} --out {folder}", arguments.join(" "))
    }

    fn merge_command(&self, out: &Path, png: bool) -> String {
        let folders = self
            .shard_folder(out, &if self.shards > 1 { format!("{{1..{}}}", self.shards) } else { "1".into() });
        let png = if png { " --png" } else { "" };
        format!("{} merge {folders} --out {}{png}", quoted_path(self.program), quoted_path(out))
    }

    /// `index` is shell syntax.
    fn shard_folder(&self, out: &Path, index: &str) -> String {
        format!("{}/shard-{index}-of-{}", quoted_path(out), self.shards)
    }

    /// Submits the script `name` and gives the job's id. Of repeated options, `sbatch` takes the last.
    fn sbatch(&self, scripts: &Path, name: &str, log: &str, role: String) -> Result<String, Failure> {
        let mut command = Command::new("sbatch");
        command
            .args([format!("--job-name=loopsim-{name}"), format!("--output={}", log_pattern(scripts, log))]);
        command.args(self.options).args(["--parsable", &role]).arg(scripts.join(format!("{name}.sh")));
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
        id.map(str::to_owned)
            .ok_or_else(|| Failure::input(format!("sbatch submitted no job: {}", complaint.trim())))
    }
}

fn is_option(word: &str, option: &str) -> bool {
    word.strip_prefix(option)
        .is_some_and(|rest| !option.starts_with("--") || rest.is_empty() || rest.starts_with('='))
}

/// `log` in `folder`, where a percent sign in the folder's name is not taken for a pattern.
fn log_pattern(folder: &Path, log: &str) -> String {
    format!("{}/{log}", folder.display().to_string().replace('%', "%%"))
}

fn quoted_path(path: &Path) -> String {
    quoted(&path.to_string_lossy()).into_owned()
}
