//! The `loopsim` command: arguments and printing only.

mod commands;
mod failure;
mod figure;
mod forecast;
mod shared;
mod study;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use commands::*;

// Metered, so that a Rhai scenario's heap has a limit.
#[global_allocator]
static ALLOCATOR: loopsim_core::Metered<mimalloc::MiMalloc> = loopsim_core::Metered(mimalloc::MiMalloc);

/// Predict the order and latency of JavaScript event loops, on a virtual clock.
#[derive(Parser)]
#[command(name = "loopsim", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "Examples:
  loopsim run microtask-starvation
  loopsim run snippet.js --host node
  loopsim serve timer-drift
  loopsim capture -- node server.js
  loopsim sweep server-load --vary rate=50..300:50 --reps 5

Exit status: 0 the simulation ran, whatever it found; 1 the script threw fatally or hit a limit,
a check or budget failed, or a sweep has failed runs; 2 bad input; 130 interrupted.";

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Serve(serve::Args),
    Steps(steps::Args),
    Why(why::Args),
    Sweep(sweep::Args),
    Merge(merge::Args),
    Plot(plot::Args),
    Find(find::Args),
    Tune(tune::Args),
    Compare(compare::Args),
    Explore(explore::Args),
    Capture(capture::Args),
    Verify(verify::Args),
    Calibrate(calibrate::Args),
    List(list::Args),
    Hosts(hosts::Args),
    New(new::Args),
    Definitions(definitions::Args),
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    if !matches!(command, Command::Capture(_)) {
        terminal::handle_interrupts(failure::Status::Interrupted as i32);
    }
    failure::conclude(match command {
        Command::Capture(args) => capture::execute(args),
        Command::Run(args) => run::execute(args),
        Command::Serve(args) => serve::execute(args),
        Command::Steps(args) => steps::execute(args),
        Command::Why(args) => why::execute(args),
        Command::Sweep(args) => sweep::execute(args),
        Command::Merge(args) => merge::execute(args),
        Command::Plot(args) => plot::execute(args),
        Command::Find(args) => find::execute(args),
        Command::Tune(args) => tune::execute(args),
        Command::Compare(args) => compare::execute(args),
        Command::Explore(args) => explore::execute(args),
        Command::Verify(args) => verify::execute(args),
        Command::Calibrate(args) => calibrate::execute(args),
        Command::List(args) => list::execute(args),
        Command::Hosts(args) => hosts::execute(args),
        Command::New(args) => new::execute(args),
        Command::Definitions(args) => definitions::execute(args),
        Command::Completions(args) => completions::execute(args, Cli::command()),
    })
}
