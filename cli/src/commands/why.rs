//! `loopsim why`: what a task waited behind, or where a request's time went.

use std::io::{self, Write};
use std::path::PathBuf;

use comfy_table::{CellAlignment, Table};
use loopsim_analysis::explain::request::{self, Latency};
use loopsim_analysis::explain::wait::Delay;
use loopsim_analysis::explain::why::{self, Explanation};
use loopsim_analysis::explain::{Run, interaction};
use loopsim_analysis::folder;
use loopsim_analysis::text::one_line;
use loopsim_core::{Outcome, Time};

use super::run::{judge, judge_part};
use crate::failure::Verdict;
use crate::shared::{ReplayFlag, Shared};
use crate::terminal;

/// Further parts, and those with a smaller share, are printed as one.
const MAX_PARTS: usize = 12;
const LEAST_SHARE: f64 = 0.0005;
const MAX_CHARS: usize = 160;

/// Split a task's wait into what it waited behind, or the latency of a request or an interaction into its parts
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  loopsim why frame-jank\n  loopsim why server-load --request\n  loopsim why input-latency --task on_key --dot causes.dot"
)]
pub struct Args {
    /// A task's id, or a label or source, whose longest wait is taken [default: the longest wait of all]
    #[arg(long, value_name = "ID|LABEL")]
    task: Option<String>,
    /// Explain a request instead: by its number, or the slowest with a label [default: the slowest of all]
    #[arg(long, value_name = "ID|LABEL", conflicts_with_all = ["task", "dot"])]
    request: Option<Option<String>>,
    /// Explain this interaction of a Chrome trace, by its number [default: the one that sets the INP]
    #[arg(long, value_name = "N", conflicts_with_all = ["task", "dot", "request"])]
    interaction: Option<Option<usize>>,
    /// Write the causal graph for Graphviz; without FILE, print it and nothing else
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    dot: Option<PathBuf>,
    #[command(flatten)]
    shared: Shared,
    #[command(flatten)]
    replay: ReplayFlag,
}

pub fn execute(Args { task, request, interaction, dot, shared, replay }: Args) -> Verdict {
    let prints_dot = dot.as_ref().is_some_and(|path| path == "-");
    anyhow::ensure!(!(prints_dot && shared.json), "--json takes standard output; give --dot a file");
    let (scenario, config) = shared.one_run(replay.replay)?;
    if let Some(query) = request {
        let (latency, outcome) = request::explain(&scenario, &config, query.as_deref())?;
        let printed =
            if shared.json { terminal::print_json(&latency) } else { print_request(&latency, &outcome) };
        return judge(&shared, &outcome, printed);
    }
    let page = interaction::page_of(&scenario);
    anyhow::ensure!(
        page.is_some() || interaction.is_none(),
        "--interaction is for a Chrome trace, which this is not"
    );
    let is_used =
        task.is_none() && dot.is_none() && page.is_some_and(|page| !page.recorded_interactions().is_empty());
    if let Some(page) = page.filter(|_| is_used || interaction.is_some()) {
        let (answer, outcome) = interaction::explain(page, &config, interaction.flatten())?;
        let printed = if shared.json { terminal::print_json(&answer) } else { print_interaction(&answer) };
        return judge_part(&shared, Run { scenario: &scenario, config: &config, outcome: &outcome }, printed);
    }
    let (explanation, outcome) = why::explain(&scenario, &config, task.as_deref())?;
    if let Some(path) = dot.filter(|_| !prints_dot) {
        folder::replace(&path, |out| out.write_all(explanation.dot().as_bytes()))?;
    }
    let mut out = terminal::stdout();
    let printed = match (shared.json, prints_dot) {
        (true, _) => terminal::print_json(&explanation),
        (_, true) => out.write_all(explanation.dot().as_bytes()),
        _ if task.is_some() => print(&mut out, &explanation),
        _ => print(&mut out, &explanation).and_then(|()| point_to_requests(&mut out, &outcome)),
    };
    judge_part(
        &shared,
        Run { scenario: &scenario, config: &config, outcome: &outcome },
        printed.and(out.flush()),
    )
}

fn print(out: &mut impl Write, explanation: &Explanation) -> io::Result<()> {
    let delay = &explanation.delay;
    let Delay { task, source, priority, thread, due, wait, .. } = delay;
    let (who, thread) = (one_line(&delay.mention, MAX_CHARS), one_line(thread, MAX_CHARS));
    match *wait {
        Time::ZERO if delay.ran => writeln!(out, "Task {task}, {who}, did not wait.")?,
        early if early < Time::ZERO => {
            writeln!(out, "Task {task}, {who}, started {} early.", Time::ZERO - early)?
        }
        _ if delay.ran => writeln!(out, "Task {task}, {who}, waited {wait}.")?,
        _ => writeln!(out, "Task {task}, {who}, never ran: it had waited {wait} when the run ended.")?,
    }
    writeln!(out, "Source {source}, priority {priority}, on {thread}; due at {due}.")?;
    if !delay.parts.is_empty() {
        let rows = delay.parts.iter().map(|part| (part.time, part.kind, part.to_string()));
        writeln!(out, "\n{}", parts(rows.collect(), delay.wait, "behind"))?;
    }
    if explanation.critical_path.len() > 1 {
        writeln!(out, "\nCritical path: {}\n\n{}", chain(explanation), critical_path(explanation))?;
    }
    Ok(())
}

/// The longest wait of a task may have nothing to do with what makes a server slow.
fn point_to_requests(out: &mut impl Write, outcome: &Outcome) -> io::Result<()> {
    let Some(latency) = outcome.metrics.get("request.latency") else { return Ok(()) };
    let (mark, longest) = (if latency.is_lower_bound("max") { "≥ " } else { "" }, Time::from_ms(latency.max));
    writeln!(out, "\nThe slowest request took {mark}{longest}. Add --request to see where that time went.")
}

fn print_request(answer: &Latency, outcome: &Outcome) -> io::Result<()> {
    let Latency { request, arrived, latency, .. } = answer;
    let (mut out, who) = (terminal::stdout(), one_line(&answer.mention, MAX_CHARS));
    let fate = match (answer.finished, answer.failed) {
        (false, _) => format!("took ≥ {latency}: it had not finished when the run ended"),
        (true, true) => format!("failed after {latency}"),
        (true, false) => format!("took {latency}"),
    };
    writeln!(out, "Request {request}, for {who}, arrived at {arrived} and {fate}.")?;
    if !answer.parts.is_empty() {
        let kinds: Vec<_> = answer.by_kind().iter().map(|(kind, time)| format!("{kind} {time}")).collect();
        let rows = answer.parts.iter().map(|part| (part.time, part.kind, part.to_string()));
        let table = parts(rows.collect(), *latency, "on the critical path");
        writeln!(out, "By kind: {}.\n\n{table}", kinds.join(", "))?;
    }
    // These change what the parts mean.
    for finding in &outcome.findings {
        let lead = match finding.kind {
            "core-saturation" => "The work and the pool's work include waiting for a core: ",
            "early-return" => "",
            _ => continue,
        };
        writeln!(out, "\n{lead}{}.", terminal::printable(&finding.message))?;
    }
    out.flush()
}

fn print_interaction(answer: &interaction::Explanation) -> io::Result<()> {
    let interaction::Explanation { interaction, kind, delay_ms, processing_ms, presentation_ms, .. } = answer;
    let [at, latency] = [answer.at_ms, answer.latency_ms].map(Time::from_ms);
    let (mut out, cut) =
        (terminal::stdout(), if answer.finished { ["", ""] } else { ["≥ ", ", and the run ended first"] });
    writeln!(out, "Interaction {interaction}, a {kind} at {at}, took {}{latency}{}.", cut[0], cut[1])?;
    writeln!(
        out,
        "By kind: delay {delay_ms:.1} ms, processing {processing_ms:.1} ms, presentation {presentation_ms:.1} ms."
    )?;
    let rows = answer
        .parts
        .iter()
        .map(|part| (Time::from_ms(part.ms), part.kind, format!("{} {}", part.label, part.place())));
    writeln!(out, "\n{}", parts(rows.collect(), latency, "spent in"))?;
    if !answer.functions.is_empty() {
        let mut functions = table(["total", "own (ms)", "function"], 2);
        for one in &answer.functions {
            let [total, own] = [one.total_ms, one.own_ms].map(|time| ms(Time::from_ms(time)));
            functions.add_row([total, own, format!("{} {}", one.label, one.place())]);
        }
        writeln!(out, "\n{}", functions.trim_fmt())?;
    }
    out.flush()
}

/// A table of the parts of `whole`, each with its time, kind and words.
fn parts(parts: Vec<(Time, &str, String)>, whole: Time, heading: &str) -> String {
    let row = |time: Time, kind: &str, what: &str| {
        [ms(time), format!("{:.1}%", time.ms() / whole.ms() * 100.0), kind.into(), one_line(what, MAX_CHARS)]
    };
    let is_seen = |time: Time| time.ms().abs() >= whole.ms().abs() * LEAST_SHARE;
    let (shown, rest): (Vec<_>, Vec<_>) =
        parts.iter().enumerate().partition(|(place, (time, ..))| *place < MAX_PARTS && is_seen(*time));
    let mut table = table(["ms", "share", "kind", heading], 2);
    table.add_rows(shown.iter().map(|(_, (time, kind, what))| row(*time, kind, what)));
    if !rest.is_empty() {
        let time = rest.iter().fold(Time::ZERO, |sum, (_, (time, ..))| sum + *time);
        let plural = if rest.len() == 1 { "" } else { "s" };
        table.add_row(row(time, "", &format!("{} smaller part{plural}, which --json lists", rest.len())));
    }
    table.trim_fmt()
}

/// The labels along the path; one that repeats stands once.
fn chain(explanation: &Explanation) -> String {
    let mut labels = Vec::new();
    for (index, step) in explanation.critical_path.iter().enumerate() {
        labels.extend((explanation.path_gap() == Some(index)).then(|| "…".to_owned()));
        labels.extend([&step.label].into_iter().chain(&step.then).map(|label| one_line(label, 40)));
    }
    labels.dedup();
    labels.join(" → ")
}

fn critical_path(explanation: &Explanation) -> String {
    let mut table = table(["task", "asked at", "due at", "waited", "ran (ms)", "what"], 5);
    for (index, step) in explanation.critical_path.iter().enumerate() {
        if explanation.path_gap() == Some(index) {
            table.add_row(["…", "", "", "", "", &format!("{} more", explanation.path_omitted)]);
        }
        let ran = if step.ran { ms(step.duration) } else { "never".into() };
        let then = step.then.as_ref().map(|label| format!(", then `{label}`")).unwrap_or_default();
        let what = one_line(&format!("{}: {}{then}", step.source, step.mention), MAX_CHARS);
        table.add_row([step.task.to_string(), ms(step.scheduled), ms(step.due), ms(step.wait), ran, what]);
    }
    table.trim_fmt()
}

/// A table whose first `numbers` columns are aligned right.
fn table<const N: usize>(header: [&str; N], numbers: usize) -> Table {
    let mut table = terminal::table(header);
    table.column_iter_mut().take(numbers).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table
}

fn ms(time: Time) -> String {
    format!("{:.3}", time.ms())
}
