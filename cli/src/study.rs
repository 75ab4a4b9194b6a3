//! What the commands that do many runs share: threads, the progress bar, and printing.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use comfy_table::CellAlignment;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use loopsim_analysis::scenario::{Scenario, Setup};
use loopsim_analysis::study::batch::{self, Batch, Progress};
use loopsim_analysis::study::output::Output;
use loopsim_analysis::study::page::{Block, Section};
use loopsim_analysis::study::sweep::Results;
use loopsim_core::Failure;
use tempfile::TempDir;

use crate::failure::{Status, Verdict};
use crate::figure::FigureFlags;
use crate::shared::Shared;
use crate::terminal::{self, printable};

/// How many runs of one cause a terminal shows, each with its command.
const COMMANDS_PRINTED: usize = 20;

#[derive(clap::Args)]
pub struct Threads {
    /// How many runs to do at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
}

impl Threads {
    pub fn start(&self) -> Result<(), Failure> {
        batch::use_threads(self.jobs.map_or(0, usize::from))
    }
}

/// The replications of the commands that hold them in memory.
#[derive(clap::Args)]
pub struct Reps {
    /// The runs of each case
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    reps: u32,
    /// The most that --reps may be
    #[arg(
        long,
        value_name = "N",
        default_value_t = 100_000,
        help_heading = "Limits",
        hide_short_help = true
    )]
    max_reps: u32,
}

impl Reps {
    pub fn count(&self) -> Result<u32, Failure> {
        let Reps { reps, max_reps } = *self;
        let refusal = || format!("--reps {reps} is more than {max_reps}; raise the limit with --max-reps");
        if reps <= max_reps { Ok(reps) } else { Err(Failure::input(refusal())) }
    }
}

/// The flags of the commands that write a sweep's folder.
#[derive(clap::Args)]
pub struct Files {
    /// Replace the results of another scenario or sweep in the output folder
    #[arg(long)]
    force: bool,
    /// Draw PNG instead of SVG
    #[arg(long)]
    png: bool,
    #[command(flatten)]
    figure: FigureFlags,
    /// The most metrics that few runs have which still get columns in the tables
    #[arg(long, value_name = "N", default_value_t = 100, help_heading = "Limits", hide_short_help = true)]
    max_rare_metrics: usize,
}

impl Files {
    pub fn output(&self, folder: PathBuf) -> Output {
        let Files { force, png, max_rare_metrics, .. } = *self;
        Output { folder, force, png, figure: self.figure.figure(), max_rare_metrics }
    }
}

struct Bar(ProgressBar);

impl Progress for Bar {
    fn planned(&self, runs: u64) {
        self.0.inc_length(runs);
    }

    fn ran(&self) {
        self.0.inc(1);
    }
}

/// Does `work` behind a progress bar, which shows only on a terminal.
pub fn in_batch<T>(work: impl FnOnce(&Batch) -> T) -> T {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} runs, {eta} left");
    let bar = ProgressBar::new(0)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    work(&Batch { interrupt: terminal::interrupt(), progress: &Bar(bar) })
}

/// Where a stored study goes: by default, the scenario's folder or one `below` it. With `--no-files` it is a scratch
/// folder, which lasts as long as the second value.
pub fn folder(
    shared: &Shared,
    scenario: &Scenario,
    below: Option<&str>,
) -> io::Result<(PathBuf, Option<TempDir>)> {
    let scratch = shared.no_files.then(tempfile::tempdir).transpose()?;
    let mut folder = shared.folder(scenario);
    folder.extend(below.filter(|_| shared.out.is_none()));
    Ok((scratch.as_ref().map_or(folder, |scratch| scratch.path().to_owned()), scratch))
}

/// The setup of a command that takes one host.
pub fn setup(shared: &Shared) -> Result<Setup, Failure> {
    if shared.host.len() > 1 {
        return Err(Failure::input("this command takes one --host; a sweep takes more as --vary host=A,B"));
    }
    Ok(shared.setup())
}

/// Prints the answer to standard output, unless that is taken by JSON, and what needs attention to standard error.
pub fn print_blocks(blocks: &[Block], json: bool) -> io::Result<()> {
    let (mut out, mut printed) = (terminal::stdout(), Ok(()));
    for block in blocks {
        match block {
            Block::Warning(text) => remark(text),
            Block::Commands { first, count } => print_commands(first, *count),
            Block::Html(_) => {}
            _ if json => {}
            Block::Text(text) => printed = printed.and(writeln!(out, "{}", printable(text))),
            Block::Table { rows, figures } | Block::Points { rows, figures, .. } => {
                printed = printed.and(print_table(&mut out, rows, *figures))
            }
        }
        printed = printed.and(out.flush());
    }
    printed
}

fn print_commands(first: &[(String, String)], count: u64) {
    first
        .iter()
        .take(COMMANDS_PRINTED)
        .for_each(|(run, command)| remark(&format!("  {run}:\n    {command}")));
    if count > COMMANDS_PRINTED as u64 {
        remark(&format!("  and {} more", count - COMMANDS_PRINTED as u64));
    }
}

/// Prints `document` as JSON, or else `sections` with a gap after each.
pub fn print_answer(document: &impl serde::Serialize, sections: Vec<Section>, json: bool) -> io::Result<()> {
    let sections = sections.into_iter().filter(|section| !section.blocks.is_empty());
    let blocks: Vec<Block> =
        sections.flat_map(|section| section.blocks.into_iter().chain([Block::Text(String::new())])).collect();
    print_blocks(&blocks, json).and(if json { terminal::print_json(document) } else { Ok(()) })
}

/// Prints what a sweep or a merge gave.
pub fn conclude(results: &Results, folder: Option<&Path>, json: bool) -> Verdict {
    let reused = if results.reused > 0 { format!(", {} reused", results.reused) } else { String::new() };
    let place = folder.map_or(String::new(), |folder| format!("; the files are in {}", folder.display()));
    let mut blocks = results.blocks();
    blocks.push(Block::Text(format!("\n{}{reused}{place}", results.headline())));
    let printed = print_blocks(&blocks, json).and(if json { terminal::print_json(results) } else { Ok(()) });
    let failed = Status::failed_if(results.failed + results.over_budget > 0);
    verdict(if results.lacks_metric { Status::BadInput } else { failed }, printed)
}

/// Prints a header and its rows. The columns from `figures` on are set to the right.
pub fn print_table(out: &mut impl Write, rows: &[Vec<String>], figures: usize) -> io::Result<()> {
    let Some((header, rows)) = rows.split_first() else { return Ok(()) };
    let mut table = terminal::table(header.iter().map(|cell| printable(cell)));
    table.add_rows(rows.iter().map(|row| row.iter().map(|cell| printable(cell))));
    table.column_iter_mut().skip(figures).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    writeln!(out, "{}", table.trim_fmt())
}

/// Writes a line to standard error, where a failure has nobody left to tell.
pub fn remark(text: &str) {
    _ = writeln!(io::stderr(), "{}", printable(text));
}

/// A reader that has left must not turn a failure into a success.
pub fn verdict(status: Status, printed: io::Result<()>) -> Verdict {
    if status == Status::Ran { Ok(printed.map(|()| status)?) } else { Ok(status) }
}
