//! `loopsim calibrate`: fit a profile to this machine.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use comfy_table::CellAlignment;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use loopsim_analysis::folder;
use loopsim_analysis::real::Kind;
use loopsim_analysis::real::calibrate::{Calibration, calibrate};

use crate::failure::{Status, Verdict};
use crate::terminal::{self, printable};

/// Measure the real Node or Chromium on this machine, in under a minute, and write a profile for --host
///
/// It runs only loopsim's own probes. Close other programs first: a busy machine measures slow.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  loopsim calibrate --host node --out my.toml\n  loopsim run server-load --host my.toml"
)]
pub struct Args {
    /// The runtime to measure
    #[arg(long, value_enum, ignore_case = true, default_value = "chromium")]
    host: Host,
    /// The profile to write [default: <host>.toml]
    #[arg(long, value_name = "FILE.toml")]
    out: Option<PathBuf>,
    /// The real runtime [default: node or chromium on PATH]
    #[arg(long, value_name = "PATH")]
    bin: Option<PathBuf>,
    /// Print one JSON document and nothing else
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Host {
    // The real Node's version decides which host the profile extends.
    #[value(aliases = ["node18", "node20", "node22", "node24"])]
    Node,
    Chromium,
}

pub fn execute(Args { host, out, bin, json }: Args) -> Verdict {
    let kind = match host {
        Host::Node => Kind::Node,
        Host::Chromium => Kind::Chromium,
    };
    let out = out.unwrap_or_else(|| format!("{}.toml", kind.name().to_lowercase()).into());
    let unwritable = || format!("cannot write {}", out.display());
    let is_toml = out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    ensure!(is_toml && !out.is_dir(), "--out must name a file that ends in .toml, as --host needs");
    // A wrong path should show now, and not after a minute.
    out.parent().map_or(Ok(()), std::fs::create_dir_all).with_context(unwritable)?;

    let style = ProgressStyle::with_template("{wide_bar} {msg:16}")?;
    let bar = ProgressBar::new(100).with_style(style).with_finish(ProgressFinish::AndClear);
    let calibration = calibrate(kind, bin.as_deref(), terminal::interrupt(), move |probe, done| {
        bar.set_message(probe.to_owned());
        bar.set_position((done * 100.0) as u64);
    })?;
    folder::replace(&out, |file| file.write_all(calibration.toml.as_bytes()))?;
    if json { terminal::print_json(&calibration) } else { print(&calibration, &out) }?;
    Ok(Status::Ran)
}

fn print(calibration: &Calibration, file: &Path) -> io::Result<()> {
    let Calibration { runtime, rounds, extends, .. } = calibration;
    let mut table = terminal::table(["setting", extends, "this machine", "spread of the probe"]);
    for setting in &calibration.settings {
        let spread = format!("{:.0}%", setting.spread_ratio * 100.0);
        table.add_row([
            setting.name.to_owned(),
            setting.default.to_string(),
            setting.value.to_string(),
            spread,
        ]);
    }
    table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    let mut out = terminal::stdout();
    writeln!(out, "{} (rounds of probes: {rounds})\n\n{}\n", printable(runtime), table.trim_fmt())?;
    if calibration.noisy {
        writeln!(
            out,
            "warning: the rounds differed a lot, so the machine was probably busy; measure again when it is quiet"
        )?;
    }
    writeln!(out, "Wrote the profile. Use it with --host {}", printable(&file.to_string_lossy()))?;
    out.flush()
}
