//! The script that gives a real runtime its `sim` global, and what it is told about a run.

use std::cell::RefCell;
use std::rc::Rc;

use loopsim_core::{Callback, Config, Program, Simulation, SiteId};
use serde_json::{Map, Value, json};

use super::job::Job;
use super::kind::Kind;
use crate::scenario::table::read_arrivals;

const COMMON: &str = concat!(
    include_str!("prelude/sim.js"),
    include_str!("prelude/chance.js"),
    include_str!("prelude/load.js")
);
const NODE: &str = concat!(include_str!("prelude/servers.js"), include_str!("prelude/node.js"));
const BROWSER: &str = concat!(include_str!("prelude/format.js"), include_str!("prelude/browser.js"));

/// This many of a real run's random numbers are the model's own.
const SHARED_DRAWS: usize = 2000;

#[derive(Clone)]
pub(super) struct Prelude {
    kind: Kind,
    setup: Value,
}

impl Prelude {
    /// `base` is the address of the loopback server.
    pub fn new(kind: Kind, Job { scenario, config, times_callbacks, .. }: Job, base: &str) -> Prelude {
        let imports =
            scenario.files_read().into_iter().filter_map(|(_, path)| std::fs::read_to_string(path).ok());
        let sources: Vec<String> = imports.chain([scenario.source().to_owned()]).collect();
        let mentions = |word: &str| sources.iter().any(|source| source.contains(word));
        let setup = json!({
            "runtime": kind.name(),
            "hostName": config.profile.base(),
            "base": base,
            "params": config.params,
            "until": config.until.ms(),
            "warmup": config.warmup.ms(),
            "draws": first_draws(config),
            "arrivals": arrival_files(scenario),
            "expectsArrivals": mentions("arrivals"),
            "expectsSockets": kind == Kind::Node && ["http", "net", "tls"].into_iter().any(mentions),
            "expectsLoad": mentions("sim.load"),
            "expectsPoolJobs": mentions("poolJob"),
            "expectsBeats": mentions("beat("),
            "timesCallbacks": times_callbacks,
        });
        Prelude { kind, setup }
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Prelude {
        self.setup[key] = value.into();
        self
    }

    pub fn source(&self) -> String {
        let platform = if self.kind == Kind::Node { NODE } else { BROWSER };
        format!("(function prelude(SETUP) {{\n'use strict';\n{COMMON}{platform}}})({});\n", self.setup)
    }
}

pub(super) fn is_script(name: &str) -> bool {
    [".js", ".mjs", ".cjs", ".json"].iter().any(|extension| name.to_lowercase().ends_with(extension))
}

fn first_draws(config: &Config) -> Vec<f64> {
    let draws = Rc::new(RefCell::new(Vec::new()));
    let taken = draws.clone();
    Simulation::new(config.clone()).run(|_| {
        Ok(Program::new(Callback::new(SiteId::UNKNOWN, move |host, _| {
            taken.borrow_mut().extend((0..SHARED_DRAWS).map(|_| host.random()));
            Ok(())
        })))
    });
    draws.take()
}

/// The arrivals files that the model's runs have read.
fn arrival_files(scenario: &crate::scenario::Scenario) -> Map<String, Value> {
    let data = scenario.files_read().into_iter().filter(|(name, _)| !is_script(name));
    data.filter_map(|(name, path)| {
        let table = read_arrivals(&path).ok()?;
        let times: Vec<f64> = table.rows.iter().map(|(at, _)| at.ms()).collect();
        let row = |cells: &Vec<Option<loopsim_core::Value>>| -> Map<String, Value> {
            let named = table.columns.iter().zip(cells);
            named.filter_map(|(column, cell)| Some((column.clone(), json!(cell.as_ref()?)))).collect()
        };
        let rows: Vec<_> = table.rows.iter().map(|(_, cells)| row(cells)).collect();
        Some((name.trim_start_matches("./").to_owned(), json!({ "times": times, "rows": rows })))
    })
    .collect()
}
