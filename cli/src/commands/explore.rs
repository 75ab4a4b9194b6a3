//! `loopsim explore`: every output that the host allows.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::Mutex;

use loopsim_analysis::explain::explore::{Bounds, Exploration, explore};
use loopsim_analysis::study::budget;
use loopsim_core::{Failure, Outcome};

use crate::failure::{self, Status, Verdict};
use crate::shared::Shared;
use crate::study::remark;
use crate::terminal::{self, printable};

/// --json has them all.
const MOST_OUTCOMES: usize = 24;
const MOST_LINES: usize = 20;

/// List every output that the host allows, each with a token for `run --replay`
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  loopsim explore timeout-vs-immediate\n  loopsim explore snippet.js --host html\n\n\
Exits with 1 if a check or a budget fails, or the script throws fatally, in any order."
)]
pub struct Args {
    #[command(flatten)]
    shared: Shared,
    /// Stop the search after this many runs
    #[arg(long, value_name = "N", default_value_t = 5_000)]
    max_runs: usize,
    /// Stop it after this many tasks and microtasks, over all runs
    #[arg(long, value_name = "N", default_value_t = 10_000_000)]
    max_steps: u64,
    /// Measure how often each outcome comes on this many seeds
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=10_000_000))]
    seeds: u64,
}

pub fn execute(Args { shared, max_runs, max_steps, seeds }: Args) -> Verdict {
    let (scenario, config) = shared.one_run(None)?;
    let warnings = Mutex::new(BTreeSet::new());
    let judge = |outcome: &Outcome| {
        warnings.lock().expect("no holder panics").extend(budget::warnings(&shared.budget, outcome));
        shared.budget.iter().filter_map(|budget| budget.breach(outcome)).map(Failure::new).collect()
    };
    let exploration =
        explore(&scenario, &config, Bounds { runs: max_runs, steps: max_steps, seeds }, &judge)?;
    if terminal::was_interrupted() {
        return Ok(Status::Interrupted);
    }
    let printed = if shared.json {
        terminal::print_json(&exploration)
    } else {
        print(&exploration, config.profile.name())
    };
    warnings.into_inner()?.iter().for_each(|warning| remark(&format!("note: {warning}")));
    let failing: Vec<_> = exploration.outcomes.iter().filter(|found| !found.failures.is_empty()).collect();
    for found in failing.iter().take(MOST_OUTCOMES) {
        for mut failure in found.failures.iter().cloned() {
            failure.message = format!("{}; see it with --replay {}", failure.message, found.replay);
            failure::report(&failure);
        }
    }
    if failing.is_empty() { Ok(printed.map(|()| Status::Ran)?) } else { Ok(Status::Failed) }
}

fn print(
    Exploration { complete, hit_bound, left_out, runs, orders, seeds, outcomes }: &Exploration,
    host: &str,
) -> io::Result<()> {
    let mut out = terminal::stdout();
    let count =
        if outcomes.len() == 1 { "One outcome".to_owned() } else { format!("{} outcomes", outcomes.len()) };
    let verdict = if *complete {
        "The search was complete"
    } else if *hit_bound {
        "The search hit its bound, so there may be more; raise --max-runs or --max-steps"
    } else {
        "The search left out a kind of choice, so there may be more"
    };
    writeln!(out, "{count} on {host}. {verdict} (runs: {runs}, distinct orders of tasks: {orders}).")?;
    left_out.iter().try_for_each(|choice| writeln!(out, "Not searched: {choice}."))?;
    for (rank, found) in outcomes.iter().enumerate().take(MOST_OUTCOMES) {
        let share = if found.frequency > 0.0 {
            format!("{:.1}%", found.frequency * 100.0)
        } else {
            "none".to_owned()
        };
        let exit = if found.exit == 0 { String::new() } else { format!(", exit code {}", found.exit) };
        let fails = if found.failures.is_empty() { "" } else { ", FAILS" };
        writeln!(
            out,
            "\nOutcome {}: {share} of {seeds} seeds{exit}{fails}; --replay {}",
            rank + 1,
            found.replay
        )?;
        found
            .decision
            .iter()
            .try_for_each(|decision| writeln!(out, "  Unlike outcome 1, {}.", printable(decision)))?;
        if !found.lines.is_empty() || found.error_lines.is_empty() {
            print_lines(&mut out, &found.lines, &outcomes[0].lines, rank > 0)?;
        }
        if !found.error_lines.is_empty() {
            writeln!(out, "  To standard error:")?;
            print_lines(&mut out, &found.error_lines, &outcomes[0].error_lines, rank > 0)?;
        }
    }
    if outcomes.len() > MOST_OUTCOMES {
        writeln!(out, "\n{} more outcomes, which --json lists.", outcomes.len() - MOST_OUTCOMES)?;
    }
    out.flush()
}

/// A long output is shown from shortly before where it parts from the first outcome's.
fn print_lines(out: &mut impl Write, lines: &[String], first: &[String], is_later: bool) -> io::Result<()> {
    let common = lines.iter().zip(first).take_while(|(own, theirs)| own == theirs).count();
    let is_cut = lines.len() > MOST_LINES && is_later;
    let from = if is_cut { common.saturating_sub(2) } else { 0 };
    if from > 0 {
        writeln!(out, "    ({from} lines as in outcome 1)")?;
    }
    for (at, line) in lines.iter().enumerate().skip(from).take(MOST_LINES) {
        writeln!(out, "  {} {}", if at == common { ">" } else { " " }, printable(line))?;
    }
    match lines.len().saturating_sub(from + MOST_LINES) {
        0 if lines.is_empty() => writeln!(out, "    (prints nothing)"),
        0 => Ok(()),
        more => writeln!(out, "    ({more} more lines)"),
    }
}
