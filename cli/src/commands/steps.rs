//! `loopsim steps`: the stack, the queues and the output, step by step.

use std::io::{self, Write};

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Table, presets};
use loopsim_analysis::explain::Run;
use loopsim_analysis::explain::steps::{self, Queue, Step, Steps, Window};
use loopsim_analysis::text::one_line;
use loopsim_core::{Time, parse_duration};

use super::run::judge_part;
use crate::failure::Verdict;
use crate::shared::{ReplayFlag, Shared};
use crate::terminal;

/// Print the stack, the queues and the output so far after each start, enqueue and print
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  loopsim steps promise-order\n  loopsim steps frame-jank --from 240 --to 320 --markdown"
)]
pub struct Args {
    /// Leave out the steps before this time
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "0")]
    from: Time,
    /// Leave out the steps after this time
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    to: Option<Time>,
    /// The most steps to print
    #[arg(long, value_name = "N", default_value_t = 500)]
    max_steps: usize,
    /// Print a Markdown table
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Fit the table into this many columns [default: the terminal's, else 80]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(40..))]
    width: Option<u16>,
    #[command(flatten)]
    shared: Shared,
    #[command(flatten)]
    replay: ReplayFlag,
}

pub fn execute(Args { from, to, max_steps, markdown, width, shared, replay }: Args) -> Verdict {
    let to = to.unwrap_or(Time::NEVER);
    anyhow::ensure!(from <= to, "--from {from} is after --to {to}");
    let (scenario, config) = shared.one_run(replay.replay)?;
    let (steps, outcome) = steps::tabulate(&scenario, &config, Window::new(from, to, max_steps));
    let printed = if shared.json {
        terminal::print_json(&steps)
    } else {
        print(
            &steps,
            &if markdown { markdown_table(&steps) } else { terminal_table(&steps, width) },
            outcome.time,
        )
    };
    judge_part(&shared, Run { scenario: &scenario, config: &config, outcome: &outcome }, printed)
}

fn print(steps: &Steps, table: &str, end: Time) -> io::Result<()> {
    let Some(last) = steps.steps.last() else {
        return writeln!(io::stderr(), "There is no step in this window; the run went as far as {end}.");
    };
    let mut out = terminal::stdout();
    writeln!(out, "{table}")?;
    out.flush()?;
    if steps.truncated {
        let (count, time) = (steps.steps.len(), last.time_ms);
        writeln!(
            io::stderr(),
            "\nThese are the first {count} steps. Go on with --from {time}, or raise --max-steps."
        )?;
    }
    Ok(())
}

/// How a table is laid out.
#[derive(Clone, Copy)]
struct Form {
    /// Whether all queues share a column, with a line each, and each printed line is shown only once.
    narrow: bool,
    /// How many of the latest printed lines stand for the output so far.
    printed: usize,
    /// Makes a script's text fit for a cell.
    escape: fn(&str) -> String,
}

/// Gives each queue a column if there is room for that.
fn terminal_table(steps: &Steps, width: Option<u16>) -> String {
    let form = Form { narrow: false, printed: 4, escape: |text| one_line(text, 60) };
    let mut wide = table(steps, form);
    let width = width.or(wide.width()).unwrap_or(80);
    if usize::from(width) < wide.column_count() * 15
        && wide.lines().any(|line| line.chars().count() > width.into())
    {
        wide = table(steps, Form { narrow: true, printed: 1, ..form });
    }
    wide.set_content_arrangement(ContentArrangement::Dynamic).set_width(width).trim_fmt()
}

fn markdown_table(steps: &Steps) -> String {
    let escape = |text: &str| {
        let escaped = |c: char| "\\`*_[]<>|&~$#!".contains(c).then_some('\\').into_iter().chain([c]);
        one_line(text, 200).chars().flat_map(escaped).collect()
    };
    let mut table = table(steps, Form { narrow: false, printed: 12, escape });
    table.column_iter_mut().for_each(|column| _ = column.set_padding((1, 1)));
    table.load_style(presets::ASCII_MARKDOWN).trim_fmt()
}

fn table(steps: &Steps, form: Form) -> Table {
    let queues = steps.queue_names();
    let has_workers = steps.steps.iter().any(|step| step.thread != steps.steps[0].thread);
    let header = ["ms"].into_iter().chain(has_workers.then_some("thread")).chain(["phase", "step", "stack"]);
    let mut table = terminal::table(
        header.chain(if form.narrow { vec!["queues"] } else { queues.clone() }).chain(["output"]),
    );

    let mut printed = Vec::new();
    for step in &steps.steps {
        printed.extend(step.printed.as_deref().map(form.escape));
        let mut row = vec![format!("{:.3}", step.time_ms)];
        row.extend(has_workers.then(|| (form.escape)(&step.thread)));
        // The stack or a queue names the callback already.
        let is_named_elsewhere = form.narrow && step.kind != "cancel";
        let event = step
            .event
            .split_once(':')
            .filter(|_| is_named_elsewhere)
            .map_or(step.event.as_str(), |(event, _)| event);
        row.extend([step.phase, event, &step.stack.join(", ")].map(form.escape));
        row.extend(queue_cells(step, &queues, form));
        let earlier = printed.len().saturating_sub(form.printed);
        row.push(match &printed[earlier..] {
            _ if form.narrow && step.printed.is_none() => String::new(),
            latest if form.narrow || earlier == 0 => latest.join(", "),
            latest => format!("… {}", latest.join(", ")),
        });
        table.add_row(row);
    }
    table.set_content_arrangement(ContentArrangement::Disabled);
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, if form.narrow { 1 } else { 2 })));
    if let Some(time) = table.column_mut(0) {
        time.set_constraint(ColumnConstraint::ContentWidth).set_cell_alignment(CellAlignment::Right);
    }
    table
}

fn queue_cells(step: &Step, names: &[&str], form: Form) -> Vec<String> {
    let entries = |queue: &Queue| {
        let named = &queue.first[..queue.first.len().min(if form.narrow { 3 } else { 5 })];
        let more = (queue.length > named.len()).then(|| format!("+{}", queue.length - named.len()));
        named.iter().map(|label| (form.escape)(label)).chain(more).collect::<Vec<_>>().join(", ")
    };
    if form.narrow {
        let lines: Vec<_> =
            step.queues.iter().map(|queue| format!("{}: {}", queue.name, entries(queue))).collect();
        return vec![lines.join("\n")];
    }
    let cell =
        |name: &&str| step.queues.iter().find(|queue| queue.name == *name).map(entries).unwrap_or_default();
    names.iter().map(cell).collect()
}
