//! `loopsim run`: simulate once.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use comfy_table::CellAlignment;
use indicatif::{ProgressBar, ProgressStyle};
use loopsim_analysis::explain::Run;
use loopsim_analysis::explain::culprits::Culprits;
use loopsim_analysis::explain::forecast::Forecast;
use loopsim_analysis::explain::output::{Drawing, Files, Options, Written};
use loopsim_analysis::explain::report::Invocation;
use loopsim_analysis::explain::{explore, metrics};
use loopsim_analysis::study::budget;
use loopsim_core::{Config, End, Finding, Outcome, Time};

use crate::failure::{self, Status, Verdict};
use crate::figure::{self, FigureFlags};
use crate::shared::{self, ReplayFlag, Shared};
use crate::terminal::{self, printable};

/// The table leaves out the rest; summary.json and --json have all.
const MOST_METRICS: usize = 30;

/// Simulate once: the script's output on stdout, findings on stderr, files in the output folder
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  loopsim run timer-drift -p load=30\n  loopsim run snippet.js --host node --no-files"
)]
pub struct Args {
    #[command(flatten)]
    shared: Shared,
    #[command(flatten)]
    replay: ReplayFlag,
    /// Draw the charts as PNG instead of SVG
    #[arg(long)]
    png: bool,
    #[command(flatten)]
    figure: FigureFlags,
    /// The part of the run that the timeline shows, as in 1.5s..2s; either end may be left out
    #[arg(long, value_name = "FROM..TO", value_parser = figure::window, help_heading = "Charts")]
    window: Option<(Time, Time)>,
    /// The most tasks that trace.json holds one by one
    #[arg(long, value_name = "N", default_value_t = Options::default().max_trace_tasks)]
    #[arg(help_heading = "Limits", hide_short_help = true)]
    max_trace_tasks: usize,
    /// The most tasks that report.html holds one by one
    #[arg(long, value_name = "N", default_value_t = Options::default().max_report_tasks)]
    #[arg(help_heading = "Limits", hide_short_help = true)]
    max_report_tasks: usize,
    /// The most megabytes that each of tasks.csv and samples.csv takes
    #[arg(long, value_name = "N", default_value_t = Options::default().max_table_mb)]
    #[arg(help_heading = "Limits", hide_short_help = true, value_parser = clap::value_parser!(u64).range(1..))]
    max_table_mb: u64,
}

pub fn execute(args: Args) -> Verdict {
    let Args { shared, replay, png, figure, window, max_trace_tasks, max_report_tasks, max_table_mb } = args;
    let (scenario, mut config) = shared.one_run(replay.replay)?;
    let drawing = Drawing { figure: figure.figure(), window, conditions: shared.setup().conditions() };
    let (folder, options) =
        (shared.folder(&scenario), Options { png, drawing, max_trace_tasks, max_report_tasks, max_table_mb });
    let files = (!shared.no_files).then(|| Files::create(&folder, &config, options)).transpose()?;
    let (mut outcome, files) = with_progress(&mut config, |config| match files {
        Some(files) => files.watch(&scenario, config),
        None => (scenario.run(config), None),
    });
    let race = explore::race(Run { scenario: &scenario, config: &config, outcome: &outcome });
    outcome.findings.extend(race);
    let run = Run { scenario: &scenario, config: &config, outcome: &outcome };
    let forecast = Forecast::by_replaying(run, files.is_some());
    let (culprits, written) = match files {
        Some(mut files) => {
            let details = files.repeat_for_details(run);
            let invocation = Invocation {
                command: &format!("loopsim {}", quoted(&shared::arguments_without(&["--out"]))),
                same_run: &same_run(),
                forecast: forecast.as_ref(),
                budgets: &shared.budget.iter().map(|budget| budget.judge(&outcome)).collect::<Vec<_>>(),
            };
            let written = files.finish(run, &details, invocation);
            (details.culprits, written.map(Some))
        }
        None => (Culprits::by_repeating(run), Ok(None)),
    };
    let files = written.as_ref().ok().and_then(Option::as_ref);
    let printed = if shared.json {
        terminal::print_json(&culprits.document(run, forecast.as_ref())).and(print_notes(files))
    } else {
        print_lines(&outcome)
            .and(print_summary(run, &culprits, forecast.as_ref()))
            .and(print_files(&folder, files))
    };
    let verdict = judge(&shared, &outcome, printed);
    written.map_or_else(|error| Err(error.into()), |_| verdict)
}

/// Reports the run's failures and broken budgets, and gives the exit status.
pub fn judge(shared: &Shared, outcome: &Outcome, printed: io::Result<()>) -> Verdict {
    let breaches: Vec<_> = shared.budget.iter().filter_map(|budget| budget.breach(outcome)).collect();
    for warning in budget::warnings(&shared.budget, outcome) {
        // A closed standard error changes no verdict.
        _ = writeln!(io::stderr(), "warning: {}", printable(&warning));
    }
    outcome.failed_checks.iter().chain(&outcome.error).for_each(failure::report);
    breaches.iter().for_each(|breach| failure::report(&loopsim_core::Failure::new(breach)));
    let status = outcome
        .error
        .as_ref()
        .map_or(Status::failed_if(outcome.failed() || !breaches.is_empty()), Status::of);
    // A reader that has left must not turn a failure into a success.
    if status == Status::Ran { Ok(printed.map(|()| status)?) } else { Ok(status) }
}

/// The same for a command that may have ended the run early: budgets are held against all of it.
pub fn judge_part(shared: &Shared, run: Run, printed: io::Result<()>) -> Verdict {
    if shared.budget.is_empty() {
        return judge(shared, run.outcome, printed);
    }
    // The command may have set the flag itself, to end the run early.
    terminal::interrupt().store(terminal::was_interrupted(), Ordering::SeqCst);
    judge(shared, &run.scenario.run(run.config), printed)
}

/// The arguments that decide the run, without the command and the flags about its files.
fn same_run() -> String {
    let flags =
        ["--out", "--budget", "--max-trace-tasks", "--max-report-tasks", "--max-table-mb", "--window"];
    let mut words = shared::arguments_without(&[&flags[..], &figure::FLAGS].concat()).split_off(1);
    words.retain(|word| word != "--png");
    quoted(&words)
}

fn quoted(words: &[String]) -> String {
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}

/// Shows a bar on a terminal once the run has taken a second.
fn with_progress<T>(config: &mut Config, run: impl FnOnce(&Config) -> T) -> T {
    if !io::stderr().is_terminal() {
        return run(config);
    }
    let (clock, until) = (config.progress.insert(Arc::<AtomicI64>::default()).clone(), config.until);
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let goes_on =
                |ms| ended.recv_timeout(Duration::from_millis(ms)) == Err(mpsc::RecvTimeoutError::Timeout);
            if goes_on(1000) {
                let style = ProgressStyle::with_template("{wide_bar} {msg}")
                    .unwrap_or_else(|_| ProgressStyle::default_bar());
                let bar = ProgressBar::new(until.nanos() as u64).with_style(style);
                while goes_on(100) {
                    let now = Time::from_nanos(clock.load(Ordering::Relaxed));
                    bar.set_message(format!("{now} of {until}; Ctrl-C keeps the results so far"));
                    bar.set_position(now.nanos() as u64);
                }
                bar.finish_and_clear();
            }
        });
        let result = run(config);
        drop(running);
        result
    })
}

fn print_lines(outcome: &Outcome) -> io::Result<()> {
    let (mut out, mut errors) = (terminal::stdout(), io::BufWriter::new(io::stderr()));
    outcome.lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    out.flush()?;
    outcome.error_lines.iter().try_for_each(|line| writeln!(errors, "{line}"))?;
    errors.flush()
}

fn print_summary(
    run @ Run { scenario, outcome, .. }: Run,
    culprits: &Culprits,
    forecast: Option<&Forecast>,
) -> io::Result<()> {
    if outcome.error.as_ref().is_some_and(|error| error.bad_input) {
        return Ok(());
    }
    let mut out = anstream::stderr().lock();
    let (bold, alarm) = (Style::new().bold(), AnsiColor::Yellow.on_default().bold());
    let ending = match outcome.end {
        _ if run.was_interrupted() => "was interrupted",
        End::Horizon => "reached the horizon",
        End::Limit => "hit a limit",
        End::Error => "failed",
        other => other.name(),
    };
    let Outcome { host, seed, time, tasks, microtasks, exit, .. } = outcome;
    let exit = if *exit == 0 { String::new() } else { format!(", exit code {exit}") };
    let gap = if outcome.lines.is_empty() { "" } else { "\n" };
    let name = printable(scenario.name());
    let in_words = |finding: &Finding| {
        let place = finding
            .file
            .as_ref()
            .zip(finding.line)
            .map_or_else(String::new, |(file, line)| format!(" at {file}:{line}"));
        format!("{alarm}{}{alarm:#}{}\n  {}", finding.kind, printable(&place), printable(&finding.message))
    };
    let stopper =
        outcome.findings.first().filter(|first| first.message.starts_with(Finding::STOPPED_THE_SCRIPT));
    stopper.iter().try_for_each(|finding| writeln!(out, "{gap}{}", in_words(finding)))?;
    let gap = if stopper.is_some() { "\n" } else { gap };
    writeln!(
        out,
        "{gap}{bold}{name}{bold:#} on {host}, seed {seed}: {ending} at {time}{exit} (tasks: {tasks}, microtasks: {microtasks})"
    )?;
    if let Some(forecast) = forecast {
        crate::forecast::print(&mut out, forecast)?;
    }
    if metrics::is_about_order(outcome) {
        writeln!(out, "The metrics of so short a run are left out here; --json lists them.")?;
    } else if !forecast.is_some_and(Forecast::is_enough) {
        writeln!(out, "\n{}", metrics_table(outcome))?;
    }
    for (index, finding) in outcome.findings.iter().enumerate().skip(stopper.is_some().into()) {
        writeln!(out, "\n{}", in_words(finding))?;
        if let Some(culprit) = culprits.words(index) {
            writeln!(out, "  main culprit: {}", printable(culprit))?;
        }
    }
    Ok(())
}

fn print_files(folder: &Path, written: Option<&Written>) -> io::Result<()> {
    let Some(Written { names, .. }) = written else { return Ok(()) };
    writeln!(io::stderr(), "\nWrote to {}: {}", printable(&folder.to_string_lossy()), names.join(", "))?;
    print_notes(written)
}

fn print_notes(written: Option<&Written>) -> io::Result<()> {
    written.iter().flat_map(|written| &written.notes).try_for_each(|note| writeln!(io::stderr(), "{note}"))
}

fn metrics_table(outcome: &Outcome) -> String {
    const STATS: [&str; 4] = ["count", "p50", "p99", "max"];
    let mut shown = metrics::in_order(outcome);
    shown.retain(|(name, _)| !metrics::is_detail(name));
    // A label that all samples have says nothing new, and the others give way to the metrics that they are part of.
    shown.retain(|(name, summary)| {
        name.split_once('[').is_none_or(|(whole, _)| outcome.metrics.get(whole) != Some(summary))
    });
    let (all, wholes) = (shown.len(), shown.iter().filter(|(name, _)| !name.contains('[')).count());
    let mut room = 0..MOST_METRICS.saturating_sub(wholes);
    shown.retain(|(name, _)| !name.contains('[') || room.next().is_some());
    shown.truncate(MOST_METRICS);

    let mut table = terminal::table(["metric (ms)"].into_iter().chain(STATS).chain([""]));
    for (name, summary) in &shown {
        let is_work = ["loop.lag", "task.duration", "microtask."].iter().any(|start| name.starts_with(start));
        let state = if is_work { "running" } else { "waiting" };
        let censored =
            if summary.censored > 0 { format!("{} still {state}", summary.censored) } else { String::new() };
        let figures = STATS.map(|stat| metrics::figure(summary, stat, 2));
        table.add_row([printable(name).into_owned()].into_iter().chain(figures).chain([censored]));
    }
    table
        .column_iter_mut()
        .skip(1)
        .take(4)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    let mut text = table.trim_fmt();
    if all > shown.len() {
        text += &format!("\n and {} more, which --json lists", all - shown.len());
    }
    if shown.iter().any(|(_, summary)| STATS.iter().any(|stat| summary.is_lower_bound(stat))) {
        text += "\n ≥ marks a lower bound: work that was due had not run when the run ended";
    }
    text
}
