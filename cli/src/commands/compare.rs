//! `loopsim compare`: two files, hosts or values side by side.

use std::io::{self, Write};

use loopsim_analysis::scenario::Scenario;
use loopsim_analysis::study::budget::Measure;
use loopsim_analysis::study::compare::{Comparison, Contrast, compare};
use loopsim_analysis::study::sweep::{Output, Vary};
use loopsim_core::Failure;

use crate::failure::{Status, Verdict};
use crate::shared::Shared;
use crate::study::{self, Threads, remark};
use crate::terminal::{self, printable};

const EXAMPLES: &str = "Examples:
  loopsim compare before.js after.js
  loopsim compare timeout-vs-immediate --host node18 --host node24
  loopsim compare server-load --vary host.pool_size=4,8";

/// Put two files, hosts or values side by side: order and latencies
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    shared: Shared,
    /// The scenario to compare it with; or give --host twice, or --vary
    other: Option<String>,
    /// Compare two values of a parameter
    #[arg(long, value_name = "NAME=X,Y")]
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
}

pub fn execute(Args { shared, other, vary, metric, reps, threads, png }: Args) -> Verdict {
    threads.start()?;
    let scenario = shared.load()?;
    let other = other.map(|other| Scenario::load(&other, &shared.limits.0)).transpose()?;
    let contrast = match (&other, &shared.host[..], &vary) {
        (Some(other), [] | [_], None) => Contrast::Other(other),
        (None, [a, b], None) => Contrast::Hosts(a, b),
        (None, [] | [_], Some(vary)) => Contrast::Values(vary),
        _ => Err(Failure::input("compare needs one of: two scenarios, two --host, or --vary NAME=X,Y"))?,
    };
    let sides = contrast.sides(&scenario, &shared.setup())?;
    let Some(comparison) =
        study::in_batch(|batch| compare(&sides, reps.reps, &metric, &shared.budget, batch))?
    else {
        return Ok(Status::Interrupted);
    };
    // Beside a run's or a sweep's files, its report would replace theirs.
    let folder = shared.out.clone().unwrap_or_else(|| shared.folder(&scenario).join("compare"));
    if !shared.no_files {
        comparison.write(&Output { folder: folder.clone(), force: false, png })?;
    }
    let printed = if shared.json { terminal::print_json(&comparison) } else { print(&comparison) };
    for side in &comparison.sides {
        side.problems.iter().for_each(|problem| remark(&format!("{}: {problem}", side.label)));
    }
    if !shared.no_files && !shared.json {
        remark(&format!("The report and charts are in {}", folder.display()));
    }
    study::verdict(Status::failed_if(comparison.failed()), printed)
}

fn print(comparison: &Comparison) -> io::Result<()> {
    let mut out = terminal::stdout();
    writeln!(out, "{}", comparison.order())?;
    study::print_table(&mut out, &comparison.order_table(), usize::MAX)?;
    writeln!(out)?;
    match &comparison.change_table()[..] {
        [] => writeln!(out, "No mean or p99 changed.")?,
        rows => study::print_table(&mut out, rows, 1)?,
    }
    writeln!(out)?;
    for side in &comparison.sides {
        writeln!(out, "{} ({})", printable(&side.label), side.ending())?;
    }
    out.flush()
}
