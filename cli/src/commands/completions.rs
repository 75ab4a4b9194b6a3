//! `loopsim completions`: tab completion for a shell.

use std::io::Write;

use crate::failure::{Status, Verdict};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  loopsim completions bash > ~/.local/share/bash-completion/completions/loopsim"
)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn execute(args: Args, mut program: clap::Command) -> Verdict {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "loopsim", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Status::Ran)
}
