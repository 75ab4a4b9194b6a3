//! `loopsim compare`: files, hosts or values side by side.

use loopsim_analysis::folder::Folder;
use loopsim_analysis::scenario::Scenario;
use loopsim_analysis::study::compare::{Comparison, Contrast, compare};
use loopsim_analysis::study::measure::Measure;
use loopsim_analysis::study::output::Output;
use loopsim_analysis::study::vary::Vary;
use loopsim_core::Failure;

use crate::failure::{Status, Verdict};
use crate::figure::FigureFlags;
use crate::shared::Shared;
use crate::study::{self, Threads, remark};
use crate::terminal;

const EXAMPLES: &str = "Examples:
  loopsim compare before.js after.js
  loopsim compare timeout-vs-immediate --host node18 --host node24
  loopsim compare server-load --vary host.pool_size=4,8,16";

/// Put two or more files, hosts or values side by side: order and latencies
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    shared: Shared,
    /// The scenarios to compare it with; or give --host more than once, or --vary
    #[arg(value_name = "OTHER")]
    others: Vec<String>,
    /// Compare values of a parameter with the first of them
    #[arg(long, value_name = "NAME=X,Y,...")]
    vary: Option<Vary>,
    /// Print and chart this, as in request.latency.p99 [default: each mean and p99 that changed]
    #[arg(long, value_name = "METRIC.STAT")]
    metric: Vec<Measure>,
    #[command(flatten)]
    reps: study::Reps,
    #[command(flatten)]
    threads: Threads,
    /// Draw PNG instead of SVG
    #[arg(long)]
    png: bool,
    #[command(flatten)]
    figure: FigureFlags,
    /// The most cases
    #[arg(long, value_name = "N", default_value_t = 20, help_heading = "Limits", hide_short_help = true)]
    max_cases: u32,
}

pub fn execute(
    Args { shared, others, vary, metric, reps, threads, png, figure, max_cases }: Args,
) -> Verdict {
    threads.start()?;
    let (reps, names) = (reps.count()?, [&shared.scenario].into_iter().chain(&others));
    let scenarios: Vec<Scenario> =
        names.map(|name| Scenario::load(name, &shared.limits.0)).collect::<Result<_, _>>()?;
    let contrast = Contrast { scenarios: &scenarios, hosts: &shared.host, vary: vary.as_ref(), max_cases };
    let sides = contrast.sides(&shared.setup())?;
    let folder = shared.out.clone().unwrap_or_else(|| shared.folder(&scenarios[0]).join("compare"));
    let output = Output { folder, png, figure: figure.figure(), ..Output::default() };
    let folder = (!shared.no_files).then(|| Folder::open(&output.folder, "compare")).transpose()?;
    let done = study::in_batch(|batch| {
        let comparison = compare(&sides, reps, &metric, &shared.budget, batch)?;
        let write = |(comparison, folder): (&Comparison, _)| {
            comparison.write((&sides, &shared.budget), folder, &output, batch)
        };
        let page = comparison.as_ref().zip(folder.as_ref()).map(write).transpose();
        Ok::<_, Failure>(comparison.map(|comparison| (comparison, page)))
    });
    let Some((comparison, page)) = done?.filter(|_| !terminal::was_interrupted()) else {
        return Ok(Status::Interrupted);
    };
    let printed = study::print_answer(&comparison, comparison.sections(), shared.json);
    if let Some(page) = page?.filter(|_| !shared.json) {
        remark(&format!("The report is {}, beside the table and charts", output.folder.join(page).display()));
    }
    study::verdict(Status::failed_if(comparison.failed()), printed)
}
