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

/// Print the call stack, the queues and the output after each start, enqueue and print, with its reason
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
            &if markdown {
                markdown_table(&steps, scenario.listing().0)
            } else {
                terminal_table(&steps, scenario.listing().0, width)
            },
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
    /// Whether reasons have a column. Without one, each gets a line below its row.
    has_reasons: bool,
    /// Makes a script's text fit for a cell.
    escape: fn(&str) -> String,
}

/// Gives each queue a column if there is room for that.
fn terminal_table(steps: &Steps, main_file: &str, width: Option<u16>) -> String {
    let form = Form { narrow: false, printed: 4, has_reasons: false, escape: |text| one_line(text, 60) };
    let mut wide = table(steps, main_file, form);
    let width = width.or(wide.width()).unwrap_or(80);
    if usize::from(width) < wide.column_count() * 15
        && wide.lines().any(|line| line.chars().count() > usize::from(width))
    {
        wide = table(steps, main_file, Form { narrow: true, printed: 1, ..form });
    }
    with_reasons(
        &wide.set_content_arrangement(ContentArrangement::Dynamic).set_width(width).trim_fmt(),
        steps,
        width,
    )
}

/// Only the first line of a row has anything in the column of times, which ends where its heading does.
fn with_reasons(table: &str, steps: &Steps, width: u16) -> String {
    let indent = table.find("ms").unwrap_or_default() + "ms".len();
    let (mut lines, mut reasons) = (table.lines().peekable(), steps.steps.iter().map(|step| &step.reason));
    let starts_a_row = |line: &str| line.as_bytes().get(indent - 1).is_some_and(u8::is_ascii_digit);
    let (mut text, mut is_heading) = (Vec::new(), true);
    while let Some(line) = lines.next() {
        text.push(line.to_owned());
        is_heading &= !starts_a_row(line);
        if !is_heading && lines.peek().is_none_or(|next| starts_a_row(next)) {
            let mut reason = Table::new();
            reason.load_style(presets::NOTHING).add_row(["↳", reasons.next().map_or("", String::as_str)]);
            reason.column_iter_mut().for_each(|column| _ = column.set_padding((1, 0)));
            reason.set_content_arrangement(ContentArrangement::Dynamic).set_width(width - indent as u16);
            text.extend(reason.lines().map(|line| format!("{:indent$}{}", "", line.trim_end())));
        }
    }
    text.join("\n")
}

fn markdown_table(steps: &Steps, main_file: &str) -> String {
    let escape = |text: &str| {
        let escaped = |c: char| "\\`*_[]<>|&~$#!".contains(c).then_some('\\').into_iter().chain([c]);
        one_line(text, 200).chars().flat_map(escaped).collect()
    };
    let mut table = table(steps, main_file, Form { narrow: false, printed: 12, has_reasons: true, escape });
    table.column_iter_mut().for_each(|column| _ = column.set_padding((1, 1)));
    table.load_style(presets::ASCII_MARKDOWN).trim_fmt()
}

fn table(steps: &Steps, main_file: &str, form: Form) -> Table {
    let queues = steps.queue_names();
    let has_workers = steps.steps.iter().any(|step| step.thread != steps.steps[0].thread);
    let header =
        ["ms"].into_iter().chain(has_workers.then_some("thread")).chain(["phase", "step", "line", "stack"]);
    let mut table = terminal::table(
        header
            .chain(if form.narrow { vec!["queues"] } else { queues.clone() })
            .chain(form.has_reasons.then_some("why"))
            .chain(["output"]),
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
        row.extend([step.phase, event, &running_line(step, main_file)].map(form.escape));
        row.push(stack_cell(step, form));
        row.extend(queue_cells(step, &queues, form));
        row.extend(form.has_reasons.then(|| (form.escape)(&step.reason)));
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

/// A line of another file than the scenario's comes with that file's name.
fn running_line(step: &Step, main_file: &str) -> String {
    match step.file.as_deref().zip(step.line).filter(|_| !step.stack.is_empty()) {
        Some((file, line)) if file == main_file => line.to_string(),
        Some((file, line)) => format!("{}:{line}", file.rsplit('/').next().unwrap_or(file)),
        None => String::new(),
    }
}

/// Outermost first. A function that calls itself stands once.
fn stack_cell(step: &Step, form: Form) -> String {
    let calls = |same: &[String]| match same.len() {
        1 => (form.escape)(&same[0]),
        count => format!("{} ×{count}", (form.escape)(&same[0])),
    };
    step.stack.chunk_by(PartialEq::eq).map(calls).collect::<Vec<_>>().join(", ")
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
