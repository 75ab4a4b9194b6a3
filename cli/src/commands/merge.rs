//! `loopsim merge`: join shards.

use std::path::PathBuf;

use crate::failure::Verdict;
use crate::study::{Files, conclude};

/// Join the shards of a sweep into the folder that one machine would have written
#[derive(clap::Args)]
#[command(after_help = "Example:\n  loopsim merge out/server-load/shard-* --out out/server-load")]
pub struct Args {
    /// The folder of each shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// Where files go
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    files: Files,
    /// Print one JSON document and nothing else
    #[arg(long)]
    json: bool,
}

pub fn execute(args: Args) -> Verdict {
    let output = args.files.output(args.out);
    conclude(&loopsim_analysis::study::sweep::merge(&args.shards, &output)?, Some(&output.folder), args.json)
}
