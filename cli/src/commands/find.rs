//! `loopsim find`: the value at which a budget breaks.

use std::io::{self, Write};

use loopsim_analysis::study::budget::Budget;
use loopsim_analysis::study::find::{Question, Target, find};
use loopsim_analysis::study::output::Output;
use loopsim_analysis::study::vary::Vary;

use crate::failure::{Status, Verdict};
use crate::figure::FigureFlags;
use crate::shared::Shared;
use crate::study::{self, Threads};
use crate::terminal::{self, printable};

/// Find the smallest value of a parameter at which a budget breaks
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  loopsim find server-load --vary rate=50..500 --where 'request.latency.p99 > 100'"
)]
pub struct Args {
    #[command(flatten)]
    shared: Shared,
    /// The parameter and its range; LO..HI:STEP keeps to steps
    #[arg(long, value_name = "NAME=LO..HI")]
    vary: Vary,
    /// What to look for in the mean over the replications; or give one or more --budget, to find where the first breaks
    #[arg(long = "where", value_name = "'METRIC.STAT > VALUE'")]
    condition: Option<Budget>,
    #[command(flatten)]
    reps: study::Reps,
    #[command(flatten)]
    threads: Threads,
    /// Draw PNG instead of SVG
    #[arg(long)]
    png: bool,
    #[command(flatten)]
    figure: FigureFlags,
}

pub fn execute(Args { shared, vary, condition, reps, threads, png, figure }: Args) -> Verdict {
    let question = Question { vary, target: Target::new(condition, &shared.budget)?, reps: reps.count()? };
    threads.start()?;
    let (scenario, setup) = (shared.load()?, study::setup(&shared)?);
    let Some(answer) = study::in_batch(|batch| find(&scenario, &setup, &question, batch))? else {
        return Ok(Status::Interrupted);
    };
    if shared.json {
        terminal::print_json(&answer)?;
    } else {
        writeln!(io::stdout(), "{}", printable(&answer.message))?;
    }
    answer.notes.iter().for_each(|note| study::remark(&format!("note: {note}")));
    if !shared.no_files {
        let (folder, _) = study::folder(&shared, &scenario, Some("find"))?;
        let output = Output { folder, png, figure: figure.figure(), ..Output::default() };
        match answer.save(&scenario, &setup, &question, &output) {
            Ok(_) if shared.json => {}
            Ok(chart) => study::remark(&format!("The chart is {}", chart.display())),
            // The answer stands without a chart that nobody asked for.
            Err(failure) if shared.out.is_none() => {
                study::remark(&format!("note: there is no chart: {failure}"))
            }
            Err(failure) => return Err(failure.into()),
        }
    }
    Ok(Status::Ran)
}
