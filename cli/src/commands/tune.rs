//! `loopsim tune`: the best point that keeps the budgets.

use std::path::PathBuf;

use loopsim_analysis::study::measure::Measure;
use loopsim_analysis::study::sweep::Design;
use loopsim_analysis::study::tune::{Goal, tune};
use loopsim_analysis::study::vary::Vary;

use crate::failure::{Status, Verdict};
use crate::shared::Shared;
use crate::study::{self, Files, Threads, remark};

const EXAMPLES: &str = "Examples:
  loopsim tune job.js --vary chunk=0.5..32:x2 --minimize job.mean --budget 'timer.beat_delay.p99 < 25'
  loopsim tune job.js --vary chunk=0.5..32:x2 --vary pause=0,1,4 --minimize job.mean --minimize loop.lag.p99

Budgets are judged on the mean over the replications. Exits with 1 if no point keeps them.
Files go to out/<scenario>/tune, and the same command resumes a search that was cut off.";

/// Find the point with the best figure that keeps the budgets, or the front of two figures
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    shared: Shared,
    /// A CSV file with a column per parameter and a row per point
    #[arg(value_name = "GRID.csv")]
    grid: Option<PathBuf>,
    /// Try each of these values: NAME=1,2,4, NAME=0..20:5 or NAME=0.5..32:x2
    #[arg(long, value_name = "NAME=VALUES")]
    vary: Vec<Vary>,
    /// Make this as low as can be, as in request.latency.p99; two objectives give a front
    #[arg(long, value_name = "METRIC.STAT")]
    minimize: Vec<Measure>,
    /// Make this as high as can be
    #[arg(long, value_name = "METRIC.STAT")]
    maximize: Vec<Measure>,
    #[command(flatten)]
    reps: study::Reps,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    files: Files,
    /// The most that points times replications may be
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1_000_000,
        help_heading = "Limits",
        hide_short_help = true
    )]
    max_runs: u32,
}

pub fn execute(
    Args { shared, grid, vary, minimize, maximize, reps, threads, files, max_runs }: Args,
) -> Verdict {
    let goal = Goal::new(minimize, maximize, shared.budget.clone())?;
    let design = Design { grid, vary, reps: reps.count()?, max_runs, ..Design::default() };
    threads.start()?;
    let (scenario, setup) = (shared.load()?, study::setup(&shared)?);
    let (folder, scratch) = study::folder(&shared, &scenario, Some("tune"))?;
    let output = files.output(folder);
    let Some(tuning) = study::in_batch(|batch| tune(&scenario, &setup, design, &goal, &output, batch))?
    else {
        return Ok(Status::Interrupted);
    };
    let printed = study::print_answer(&tuning, tuning.sections(), shared.json);
    if scratch.is_none() && !shared.json {
        let reused =
            if tuning.reused > 0 { format!("; {} runs were reused", tuning.reused) } else { String::new() };
        remark(&format!("The report, tables and chart are in {}{reused}", output.folder.display()));
    }
    study::verdict(Status::failed_if(tuning.best.is_none()), printed)
}
