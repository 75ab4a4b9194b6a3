//! `loopsim verify`: hold the model against the real runtime.

use std::io::{self, Write};
use std::path::PathBuf;

use comfy_table::CellAlignment;
use indicatif::{ProgressBar, ProgressFinish};
use loopsim_analysis::folder::Folder;
use loopsim_analysis::real::verify::{Options, Seen, Spread, Trial, Verification};
use loopsim_core::Failure;

use crate::failure::{Status, Verdict};
use crate::figure::FigureFlags;
use crate::shared::Shared;
use crate::terminal::{self, printable};

/// The table shows this many lines around the first difference; --json has all.
const MOST_LINES: usize = 30;
const MOST_OUTPUTS: usize = 3;

/// Really execute a JavaScript file on Node or Chromium, and compare that with the model
///
/// This is not a simulation: the script runs with all your rights, and on Node it can read and
/// write your files. Verify only scripts that you trust.
///
/// Exits with 1 if the two disagree. With `--host node`, the model is of the real Node's version.
#[derive(clap::Args)]
#[command(
    after_help = "Warning: verify really executes the script, with your rights.\n\nExamples:\n  \
        loopsim verify snippet.js --host node\n  loopsim verify page.js --host chromium --runs 9",
    mut_arg("scenario", |arg| arg.help("A .js, .cjs or .mjs file")),
    mut_arg("budget", |arg| arg.hide(true))
)]
pub struct Args {
    #[command(flatten)]
    shared: Shared,
    /// The real runtime [default: node or chromium on PATH]
    #[arg(long, value_name = "PATH")]
    bin: Option<PathBuf>,
    /// How many real runs [default: 5, or as many as fit in 30 s]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000))]
    runs: Option<u64>,
    /// The largest error of a metric that still agrees, in percent
    #[arg(long, value_name = "PERCENT", default_value = "10", value_parser = percent)]
    tolerance: f64,
    /// Draw PNG instead of SVG
    #[arg(long)]
    png: bool,
    #[command(flatten)]
    figure: FigureFlags,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().trim_end_matches('%').trim_end().parse::<f64>().ok();
    number
        .filter(|number| (0.0..f64::INFINITY).contains(number))
        .map(|number| number / 100.0)
        .ok_or("write it as 10 or 2.5%")
}

pub fn execute(Args { shared, bin, runs, tolerance, png, figure }: Args) -> Verdict {
    if shared.host.len() > 1 || !shared.budget.is_empty() {
        return Err(
            Failure::input("verify takes one --host and no --budget; its own bound is --tolerance").into()
        );
    }
    let scenario = shared.load()?;
    let interrupt = terminal::interrupt();
    let mut trial =
        Trial::prepare(&scenario, &shared.setup(), Options { program: bin.as_deref(), runs, tolerance })?;
    trial.config.interrupt = Some(interrupt);
    let folder = (!shared.no_files).then(|| Folder::open(&shared.folder(&scenario), "verify")).transpose()?;
    let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
    let result = trial.run(move |run, runs| {
        bar.set_length(runs);
        bar.set_position(run);
    })?;

    let printed = if shared.json { terminal::print_json(&result) } else { print(&result) };
    if let Some(folder) = folder {
        let chart = save(&result, &folder, png, &figure)?;
        if !shared.json {
            writeln!(io::stderr(), "\nchart: {}", printable(&chart.to_string_lossy()))?;
        }
    }
    // A reader that has left must not turn a disagreement into a success.
    if result.agrees { Ok(printed.map(|()| Status::Ran)?) } else { Ok(Status::Failed) }
}

/// Gives the path of the main chart.
fn save(result: &Verification, folder: &Folder, png: bool, flags: &FigureFlags) -> anyhow::Result<PathBuf> {
    let name = |stem: &str| format!("{stem}.{}", if png { "png" } else { "svg" });
    folder.write("verify.json", serde_json::to_string_pretty(result)? + "\n")?;
    for (stem, chart) in result.charts() {
        let chart = chart.styled(&flags.figure());
        folder.write(&name(&stem), if png { chart.png() } else { chart.svg().into_bytes() })?;
    }
    folder.commit()?;
    Ok(folder.path().join(name("verify")))
}

fn print(result: &Verification) -> io::Result<()> {
    let mut out = terminal::stdout();
    let Verification { scenario, host, runtime, runs, order, .. } = result;
    writeln!(
        out,
        "{}",
        printable(&format!("{scenario}: the model ({host}) against {runtime} (real runs: {runs})"))
    )?;
    let mut outputs: Vec<&Seen> = order.real.iter().collect();
    outputs.sort_by_key(|real| real.seed.is_some());
    let says_something =
        |real: &&Seen| !order.agrees || !real.output.lines.is_empty() || real.output.exit != 0;
    for real in outputs.into_iter().filter(says_something).take(MOST_OUTPUTS) {
        writeln!(out, "\n{}", order_table(order.nearest(real), real, *runs))?;
    }
    if !result.metrics.is_empty() {
        writeln!(out, "\n{}", metrics_table(result))?;
    }
    let checks = result.failed_checks.iter().map(|check| format!("in a real run, {check}"));
    for note in checks.chain(result.notes.iter().cloned()) {
        writeln!(out, "\nnote: {}", printable(&note))?;
    }
    writeln!(out, "\n{}", verdict(result))?;
    out.flush()
}

fn verdict(result: &Verification) -> String {
    let count = |runs: &mut dyn Iterator<Item = &Seen>| runs.map(|seen| seen.count).sum::<u64>();
    let explained = count(&mut result.order.real.iter().filter(|seen| seen.seed.is_some()));
    let mut text = format!(
        "{}: the model gives the output of {explained} of {} real runs",
        if result.agrees { "They agree" } else { "They disagree" },
        result.runs
    );
    if !result.metrics.is_empty() {
        let (close, all) =
            (result.metrics.iter().filter(|metric| metric.agrees).count(), result.metrics.len());
        let tolerance = (result.tolerance_ratio * 1e6).round() / 1e4;
        text += &format!(", and {close} of {all} metrics are within {tolerance}% or the runs' own spread");
    }
    text + "."
}

fn order_table(model: &Seen, real: &Seen, runs: u64) -> String {
    let seed = model.seed.map_or_else(String::new, |seed| format!(" (seed {seed})"));
    let mut table = terminal::table([
        String::new(),
        format!("model{seed}"),
        format!("real ({} of {runs} runs)", real.count),
        String::new(),
    ]);
    let [left, right] = [model, real].map(|seen| &seen.output.lines);
    let length = left.len().max(right.len());
    let differs = |at: &usize| real.seed.is_none() && left.get(*at) != right.get(*at);
    let first = (0..length)
        .find(differs)
        .unwrap_or(0)
        .saturating_sub(MOST_LINES / 3)
        .min(length.saturating_sub(MOST_LINES));
    let mark = |differs: bool| if differs { "differs" } else { "" }.to_owned();
    for at in (first..length).take(MOST_LINES) {
        let [model, real] =
            [left, right].map(|lines| printable(lines.get(at).map_or("", String::as_str)).into_owned());
        table.add_row([(at + 1).to_string(), model, real, mark(differs(&at))]);
    }
    if first + MOST_LINES < length {
        table.add_row([
            "...".to_owned(),
            format!("{} lines in all", left.len()),
            format!("{} lines in all", right.len()),
        ]);
    }
    let exits = [model, real].map(|seen| seen.output.exit);
    if exits != [0, 0] {
        table.add_row([
            "exit".to_owned(),
            exits[0].to_string(),
            exits[1].to_string(),
            mark(exits[0] != exits[1]),
        ]);
    }
    table.trim_fmt()
}

fn metrics_table(result: &Verification) -> String {
    let mut table = terminal::table(["median (ms)", "model", "real", "error", "real spread", ""]);
    let median = |side: &Option<Spread>| {
        side.as_ref().map_or("none".to_owned(), |spread| format!("{:.2}", spread.median))
    };
    let share = |ratio: Option<f64>| ratio.map_or_else(String::new, |ratio| format!("{:.1}%", ratio * 100.0));
    for metric in &result.metrics {
        table.add_row([
            printable(&metric.name).into_owned(),
            median(&metric.model),
            median(&metric.real),
            share(metric.error_ratio),
            share(metric.spread_ratio.filter(|_| result.runs > 1)),
            if metric.agrees { "" } else { "differs" }.to_owned(),
        ]);
    }
    table
        .column_iter_mut()
        .skip(1)
        .take(4)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt()
}
