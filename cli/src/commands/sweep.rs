//! `loopsim sweep`: one run per point and replication.

use std::io::{self, Write};
use std::path::PathBuf;

use loopsim_analysis::study::measure::Measure;
use loopsim_analysis::study::output::Output;
use loopsim_analysis::study::sweep::{Array, Design, Shard, Slurm, Sweep};
use loopsim_analysis::study::vary::Vary;

use crate::failure::{Status, Verdict};
use crate::shared::{self, Shared};
use crate::study::{self, Files, Threads};
use crate::{figure, terminal};

const EXAMPLES: &str = "Examples:
  loopsim sweep server-load --vary rate=50..300:50 --vary host.pool_size=4,8 --reps 5
  loopsim sweep timer-drift --vary host=node,chromium --reps 10 --series timer.drift
  loopsim sweep mine.rhai grid.csv --precision 2% --metric request.latency.p99
  loopsim sweep mine.rhai grid.csv --reps 100 --slurm 16 -- --partition=short --time=30

The same command resumes a sweep that was cut off. With more --reps or points, it runs only what is new.";

/// Run a scenario at many points, several times each, and write tables, charts and a report
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    shared: Shared,
    /// A CSV file with a column per parameter and a row per point [default without --vary: a built-in scenario's own]
    #[arg(value_name = "GRID.csv")]
    grid: Option<PathBuf>,
    /// Give a parameter each of these values: NAME=1,2,4, or a range with its end, as NAME=0..20:5 or NAME=0.5..32:x2
    #[arg(long, value_name = "NAME=VALUES")]
    vary: Vec<Vary>,
    /// The runs at each point
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    reps: u32,
    /// Replicate each point until the 95% interval of the first --metric is within this share of its mean, as in 2%
    #[arg(long, value_name = "PERCENT", value_parser = share)]
    precision: Option<f64>,
    /// Print and chart this, as in request.latency.p99 [default: the budgets', else those that move]
    #[arg(long, value_name = "METRIC.STAT")]
    metric: Vec<Measure>,
    /// Keep this metric over time, as in timer.drift, for series.csv and a chart with bands
    #[arg(long, value_name = "METRIC")]
    series: Vec<String>,
    #[command(flatten)]
    threads: Threads,
    /// Run only part I of N, counted from 1; `loopsim merge` joins the parts
    #[arg(long, value_name = "I/N", conflicts_with = "no_files")]
    shard: Option<Shard>,
    /// Submit a Slurm job array of N shards, and a merge that waits for it; N%K runs K shards at a time
    #[arg(long, value_name = "N", conflicts_with_all = ["shard", "no_files"])]
    slurm: Option<Array>,
    /// With --slurm, options for sbatch
    #[arg(last = true, value_name = "SBATCH_OPTION", requires = "slurm")]
    sbatch: Vec<String>,
    #[command(flatten)]
    files: Files,
    /// The most runs in a sweep
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1_000_000,
        help_heading = "Limits",
        hide_short_help = true
    )]
    max_runs: u32,
    /// The most runs at one point with --precision
    #[arg(long, value_name = "N", default_value_t = 1_000, help_heading = "Limits", hide_short_help = true)]
    max_reps: u32,
}

/// A bare `2` could be either a percentage or a slip, so only a fraction may go without its sign.
fn share(text: &str) -> Result<f64, String> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
    share
        .filter(|share| *share > 0.0 && *share < 1.0)
        .ok_or_else(|| "write it as a percentage, such as 2%".into())
}

pub fn execute(args: Args) -> Verdict {
    let Args { shared, grid, vary, reps, precision, metric, series, shard, max_runs, max_reps, .. } = args;
    args.threads.start()?;
    let scenario = shared.load()?;
    let design = Design {
        grid,
        vary,
        reps,
        precision,
        max_reps,
        metrics: metric,
        series,
        budgets: shared.budget.clone(),
        shard,
        max_runs,
    };
    let sweep = Sweep::plan(&scenario, &study::setup(&shared)?, design)?;

    let (folder, scratch) = study::folder(&shared, &scenario, shard.map(Shard::folder).as_deref())?;
    let output = args.files.output(folder);
    if let Some(array) = args.slurm {
        let words = shared::arguments_without(&["--slurm", "--out"]).into_iter();
        let (program, arguments) =
            (&std::env::current_exe()?, &words.take_while(|word| word != "--").collect::<Vec<_>>());
        let (has_jobs, drawing) = (args.threads.jobs.is_some(), &figure_flags(arguments));
        let slurm = Slurm { array, program, arguments, drawing, has_jobs, options: &args.sbatch };
        return submit(&slurm, &sweep, &output, shared.json);
    }
    let results = study::in_batch(|batch| sweep.run(&output, batch))?;
    study::conclude(&results, scratch.is_none().then_some(&output.folder), shared.json)
}

/// Those of `words` that style the charts.
fn figure_flags(words: &[String]) -> Vec<String> {
    let (mut words, mut kept) = (words.iter(), Vec::new());
    while let Some(word) = words.next() {
        if figure::FLAGS.contains(&word.split('=').next().unwrap_or_default()) {
            kept.push(word.clone());
            kept.extend(if word.contains('=') { None } else { words.next().cloned() });
        }
    }
    kept
}

fn submit(slurm: &Slurm, sweep: &Sweep, output: &Output, json: bool) -> Verdict {
    let jobs = slurm.submit(sweep, output)?;
    if json {
        terminal::print_json(&jobs)?;
    } else {
        let (array, merge, shards, folder) =
            (jobs.array_job, jobs.merge_job, slurm.array.shards, output.folder.display());
        writeln!(
            io::stdout(),
            "Submitted job {array}, an array of {shards} shards, and job {merge}, which merges them into {folder}."
        )?;
    }
    Ok(Status::Ran)
}
