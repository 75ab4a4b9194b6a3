//! `loopsim list`: the built-in scenarios.

use std::io::Write;

use loopsim_analysis::scenario::{BUILT_IN, Scenario};
use loopsim_core::{Limits, Parameter};
use serde_json::json;

use crate::failure::{Status, Verdict};
use crate::terminal;

/// List the built-in scenarios, with their parameters
#[derive(clap::Args)]
#[command(after_help = "Example:\n  loopsim list")]
pub struct Args {
    /// Print one JSON document and nothing else
    #[arg(long)]
    json: bool,
}

pub fn execute(args: Args) -> Verdict {
    let scenarios = BUILT_IN.iter().map(|known| Scenario::load(known.name, &Limits::default()));
    let scenarios = scenarios.collect::<Result<Vec<_>, _>>()?;
    if args.json {
        let entry = |one: &Scenario| json!({ "name": one.name(), "description": one.description(), "hosts": one.hosts(), "params": one.parameters() });
        terminal::print_json(&scenarios.iter().map(entry).collect::<Vec<_>>())?;
        return Ok(Status::Ran);
    }
    let mut out = terminal::stdout();
    for scenario in &scenarios {
        let pair = |Parameter { name, default }: &Parameter| {
            default.as_ref().map_or(name.clone(), |value| format!("{name}={value}"))
        };
        let parameters: Vec<_> = scenario.parameters().iter().map(pair).collect();
        writeln!(
            out,
            "{} ({})\n    {}\n    -p {}",
            scenario.name(),
            scenario.hosts().join(", "),
            scenario.description(),
            parameters.join(", ")
        )?;
    }
    writeln!(out, "\nRun one with `loopsim run NAME`, or copy it with `loopsim new mine.rhai --from NAME`.")?;
    out.flush()?;
    Ok(Status::Ran)
}
