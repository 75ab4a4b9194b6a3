//! `loopsim list`: the built-in scenarios, or what one scenario or recording holds.

use std::io::Write;

use loopsim_analysis::explain::forecast::Forecast;
use loopsim_analysis::recording::{Captured, Origin};
use loopsim_analysis::scenario::Scenario;
use loopsim_core::{Limits, Parameter};
use serde_json::json;

use crate::failure::{Status, Verdict};
use crate::forecast;
use crate::shared::{LimitFlags, ProcessFlag};
use crate::terminal::{self, printable};

/// A trace has three for each of many functions, the costliest first.
const MOST_PARAMETERS: usize = 100;

/// List the built-in scenarios, with their parameters, or show what a recording holds
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  loopsim list\n  loopsim list out/server.loopcap")]
pub struct Args {
    /// A recording or a scenario [default: all that are built in]
    scenario: Option<String>,
    /// Print one JSON document and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    process: ProcessFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn execute(args: Args) -> Verdict {
    if let Some(argument) = &args.scenario {
        return show(&Scenario::load(&args.process.mark(argument), &args.limits.0)?, args.json);
    }
    let scenarios = Scenario::built_in_names().map(|name| Scenario::load(name, &Limits::default()));
    let scenarios = scenarios.collect::<Result<Vec<_>, _>>()?;
    if args.json {
        let entry = |one: &Scenario| json!({ "name": one.name(), "description": one.description(), "hosts": one.hosts(), "params": one.parameters() });
        terminal::print_json(&scenarios.iter().map(entry).collect::<Vec<_>>())?;
        return Ok(Status::Ran);
    }
    let mut out = terminal::stdout();
    for scenario in &scenarios {
        let mut parameters: Vec<_> = scenario.parameters().iter().map(pair).collect();
        if scenario.recorded().is_some() {
            parameters.retain(|pair| !pair.contains('['));
            parameters.push(format!("and those of `loopsim list {}`", scenario.name()));
        }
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

fn pair(Parameter { name, default }: &Parameter) -> String {
    default.as_ref().map_or(name.clone(), |value| format!("{name}={value}"))
}

fn show(scenario: &Scenario, as_json: bool) -> Verdict {
    let (recorded, mut out) = (scenario.recorded(), terminal::stdout());
    let contents = recorded.map(Forecast::of);
    recorded.into_iter().for_each(forecast::warn);
    if as_json {
        let params: serde_json::Map<_, _> =
            scenario.parameters().iter().map(|one| (one.name.clone(), json!(one.default))).collect();
        let mut document = json!({ "name": scenario.name(), "description": scenario.description(), "hosts": scenario.hosts(), "params": params });
        if let Some((recorded, contents)) = recorded.zip(contents) {
            let own = json!({ "span_ms": recorded.program.span(), "settings": recorded.machine() });
            let fields = [own, json!(recorded.origin), json!(contents)]
                .into_iter()
                .filter_map(|more| more.as_object().cloned());
            // Only a run finds the capacity.
            fields
                .flatten()
                .filter(|(name, _)| name != "capacity")
                .for_each(|(name, value)| document[name] = value);
        }
        drop(out);
        terminal::print_json(&document)?;
        return Ok(Status::Ran);
    }
    writeln!(
        out,
        "{} ({})\n{}",
        printable(scenario.name()),
        scenario.hosts().join(", "),
        printable(scenario.description())
    )?;
    if let Some((recorded, contents)) = recorded.zip(contents) {
        if let Origin::Capture(Captured { overhead_ms: Some(overhead), warm_up_ms, .. }) = recorded.origin {
            let (seconds, micros) = (warm_up_ms / 1000.0, overhead * 1000.0);
            writeln!(
                out,
                "Left out are {seconds:.1} s of traffic as warm-up, and the recorder's own {micros:.0} µs a request."
            )?;
        }
        forecast::print(&mut out, &contents)?;
    }
    writeln!(out, "\nParameters, with their defaults:")?;
    let machine = recorded
        .into_iter()
        .flat_map(|recorded| recorded.machine())
        .map(|(name, value)| format!("{name}={value}"));
    for pair in scenario.parameters().iter().take(MOST_PARAMETERS).map(pair).chain(machine) {
        writeln!(out, "  -p {}", printable(&shlex::try_quote(&pair).unwrap_or_default()))?;
    }
    if let Some(more @ 1..) = scenario.parameters().len().checked_sub(MOST_PARAMETERS) {
        writeln!(out, "  and {more} more, which --json lists")?;
    }
    out.flush()?;
    Ok(Status::Ran)
}
