//! `loopsim plot`: chart any table.

use std::path::PathBuf;

use anyhow::Context;
use loopsim_analysis::study::plot::{self, Plot};

use crate::failure::{Status, Verdict};

const EXAMPLES: &str = "Examples:
  loopsim plot out/server-load/summary.csv --x rate --y request.latency.p99 --by host.pool_size --out p99.svg
  loopsim plot out/timer-drift/samples.csv --kind cdf --x value --by metric --out samples.png";

/// Chart a result table, or any other CSV file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The table
    #[arg(value_name = "FILE.csv")]
    file: PathBuf,
    /// The column along the bottom
    #[arg(long, value_name = "COL")]
    x: Option<String>,
    /// The column of values
    #[arg(long, value_name = "COL")]
    y: Option<String>,
    /// Draw a series for each value of this column
    #[arg(long, value_name = "COL")]
    by: Option<String>,
    /// How to draw it
    #[arg(long, default_value = "line")]
    kind: Kind,
    /// The picture to write
    #[arg(long, value_name = "FILE.svg|png", value_parser = picture)]
    out: PathBuf,
    #[command(flatten)]
    figure: crate::figure::FigureFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// The mean of --y at each --x, with its 95% interval
    Line,
    /// A mark for each row
    Scatter,
    /// The distribution of --y, or of --x alone
    Cdf,
    /// The mean of --y for each pair of --x and --by
    Heatmap,
}

fn picture(path: &str) -> Result<PathBuf, &'static str> {
    let known = [".svg", ".png"].iter().any(|ending| path.to_lowercase().ends_with(ending));
    known.then(|| path.into()).ok_or("the name must end in .svg or .png")
}

pub fn execute(Args { file, x, y, by, kind, out, figure }: Args) -> Verdict {
    let kind = match kind {
        Kind::Line => plot::Kind::Line,
        Kind::Scatter => plot::Kind::Scatter,
        Kind::Cdf => plot::Kind::Cdf,
        Kind::Heatmap => plot::Kind::Heatmap,
    };
    let chart = Plot { kind, x: x.as_deref(), y: y.as_deref(), by: by.as_deref() }
        .draw(&file)?
        .styled(&figure.figure());
    let saved = out.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| {
        std::fs::write(
            &out,
            if out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png")) {
                chart.png()
            } else {
                chart.svg().into_bytes()
            },
        )
    });
    saved.with_context(|| format!("cannot write {}", out.display()))?;
    Ok(Status::Ran)
}
