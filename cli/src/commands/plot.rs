//! `loopsim plot`: chart any table.

use std::io::Write;
use std::path::{Path, PathBuf};

use loopsim_analysis::folder;
use loopsim_analysis::study::budget::Budget;
use loopsim_analysis::study::plot::{self, Plot};

use crate::failure::{Status, Verdict};
use crate::figure::FigureFlags;
use crate::study::remark;

const EXAMPLES: &str = "Examples:
  loopsim plot out/server-load/summary.csv --x rate --y request.latency.p99 --by host.pool_size --out p99.svg
  loopsim plot out/server-load/samples.csv --kind tail --where metric=request.latency --out tail.png
  loopsim plot out/timer-drift/series.csv --by host --facet load --out drift.svg";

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
    /// The column of values; repeat it for more
    #[arg(long, value_name = "COL")]
    y: Vec<String>,
    /// Draw a series for each value of this column
    #[arg(long, value_name = "COL")]
    by: Vec<String>,
    /// Draw a panel for each value of this column; a second --facet makes a grid
    #[arg(long, value_name = "COL")]
    facet: Vec<String>,
    /// Use only the rows with this value, or with one of several: host=node or host=node,html
    #[arg(long = "where", value_name = "COL=VALUE", value_parser = filter)]
    filters: Vec<(String, String)>,
    /// How to draw it
    #[arg(long, default_value = "line", ignore_case = true)]
    kind: Kind,
    /// Draw this budget as a line, as in 'loop.lag.p99 < 25' [default: those of the table's sweep]
    #[arg(long, value_name = "CONDITION")]
    budget: Vec<Budget>,
    /// The picture to write
    #[arg(long, value_name = "FILE.svg|png", value_parser = picture)]
    out: PathBuf,
    #[command(flatten)]
    figure: FigureFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// The mean of --y at each --x, with its 95% interval
    Line,
    /// A mark for each row
    Scatter,
    /// The distribution of --y, or of --x alone
    Cdf,
    /// The percentiles of --y from p50 to p99.9; in a sweep's tables, --y may be a metric
    Tail,
    /// The mean of --y for each pair of --x and --by
    Heatmap,
}

fn filter(text: &str) -> Result<(String, String), &'static str> {
    let (column, value) = text.split_once('=').ok_or("write it as COL=VALUE, as in host=node")?;
    Ok((column.trim().to_owned(), value.trim().to_owned()))
}

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

fn picture(path: &str) -> Result<PathBuf, &'static str> {
    let known = |path: &PathBuf| ends_in(path, "svg") || ends_in(path, "png");
    Some(path.into()).filter(known).ok_or("the name must end in .svg or .png")
}

pub fn execute(Args { file, x, y, by, facet, filters, kind, budget, out, figure }: Args) -> Verdict {
    let kind = match kind {
        Kind::Line => plot::Kind::Line,
        Kind::Scatter => plot::Kind::Scatter,
        Kind::Cdf => plot::Kind::Cdf,
        Kind::Tail => plot::Kind::Tail,
        Kind::Heatmap => plot::Kind::Heatmap,
    };
    let plot = Plot { kind, x, y, by, facets: facet, filters, budgets: budget };
    let (chart, notes) = plot.draw(&file)?;
    let chart = chart.styled(&figure.figure());
    let bytes = if ends_in(&out, "png") { chart.png() } else { chart.svg().into_bytes() };
    out.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(folder::cannot("write", &out))?;
    folder::replace(&out, |draft| draft.write_all(&bytes))?;
    notes.iter().for_each(|note| remark(&format!("note: {note}")));
    Ok(Status::Ran)
}
