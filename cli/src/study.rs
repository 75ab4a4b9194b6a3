//! What the commands that do many runs share: threads, the progress bar, and printing.

use std::io::{self, Write};

use comfy_table::CellAlignment;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use loopsim_analysis::scenario::Setup;
use loopsim_analysis::study::batch::{self, Batch, Progress};
use loopsim_core::Failure;

use crate::failure::{Status, Verdict};
use crate::shared::Shared;
use crate::terminal::{self, printable};

#[derive(clap::Args)]
pub struct Threads {
    /// How many runs to do at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
}

impl Threads {
    pub fn start(&self) -> Result<(), Failure> {
        self.jobs.map_or(Ok(()), |jobs| batch::use_threads(jobs.into()))
    }
}

/// The replications of `find` and `compare`, which are held in memory.
#[derive(clap::Args)]
pub struct Reps {
    /// The runs of each case
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub reps: u32,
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

/// The setup of a command that takes one host.
pub fn setup(shared: &Shared) -> Result<Setup, Failure> {
    if shared.host.len() > 1 {
        return Err(Failure::input("this command takes one --host; a sweep takes more as --vary host=A,B"));
    }
    Ok(shared.setup())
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
