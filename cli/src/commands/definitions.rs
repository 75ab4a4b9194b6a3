//! `loopsim definitions`: completion and hints for an editor.

use std::io::Write;

use loopsim_analysis::scenario::Language;

use crate::failure::{Status, Verdict};

/// Print definitions of the scenario API for an editor
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  loopsim definitions js > sim.d.ts\n  loopsim definitions rhai > loopsim.d.rhai"
)]
pub struct Args {
    #[arg(value_parser = ["js", "rhai"])]
    language: String,
}

pub fn execute(args: Args) -> Verdict {
    let language = if args.language == "js" { Language::JavaScript } else { Language::Rhai };
    std::io::stdout().write_all(language.definitions().as_bytes())?;
    Ok(Status::Ran)
}
