//! What is put side by side.

use loopsim_core::{Config, Failure};

use crate::scenario::settings::{Columns, Configs, SEED, Settings, seed_of_rep};
use crate::scenario::{Scenario, Setup};
use crate::study::vary::Vary;

/// What sets the sides apart. Exactly one of the three must name several things.
pub struct Contrast<'a> {
    /// The scenarios.
    pub scenarios: &'a [Scenario],
    /// The hosts, if not each scenario's own.
    pub hosts: &'a [String],
    /// A parameter and its values.
    pub vary: Option<&'a Vary>,
    /// The most sides that there may be.
    pub max_cases: u32,
}

/// One of the things compared.
pub struct Side<'a> {
    pub(super) label: String,
    pub(super) scenario: &'a Scenario,
    pub(super) settings: Settings,
    pub(super) config: Config,
}

impl<'a> Contrast<'a> {
    /// The sides, checked. The others are measured against the first.
    pub fn sides(&self, setup: &Setup) -> Result<Vec<Side<'a>>, Failure> {
        let count = self.vary.map_or(self.scenarios.len().max(self.hosts.len()) as u64, Vary::count);
        if count > self.max_cases.into() {
            return Err(Failure::input(format!(
                "compare takes from two to {} cases; use `loopsim sweep`, or raise the limit with --max-cases",
                self.max_cases
            )));
        }
        match (self.scenarios, self.hosts, self.vary) {
            (all @ [_, _, ..], [] | [_], None) => {
                all.iter().map(|own| of_scenario(own, all, setup)).collect()
            }
            ([scenario], hosts @ [_, _, ..], None) => {
                let side = |host: &String| {
                    let setup = Setup { host: Some(host.clone()), ..setup.clone() };
                    Side::new(host.clone(), scenario, Settings::new(scenario, &setup)?)
                };
                hosts.iter().map(side).collect()
            }
            ([scenario], [] | [_], Some(vary)) if count > 1 => {
                let (columns, settings) = (Columns::of(scenario), Settings::new(scenario, setup)?);
                let column = columns.find(&vary.name).map_err(|cause| vary.fault(cause))?;
                let side = |text: String| {
                    let value = column.read(&text).map_err(|cause| vary.fault(cause))?;
                    Side::new(
                        format!("{}={value}", column.name),
                        scenario,
                        settings.with(&column.name, &value),
                    )
                };
                vary.values().map(side).collect()
            }
            _ => Err(Failure::input(
                "compare needs two or more of one kind: scenarios, --host flags, or values in --vary NAME=X,Y",
            )),
        }
    }
}

/// A parameter goes to the scenarios that declare it. One that none declares is left in, to be refused.
fn of_scenario<'a>(own: &'a Scenario, all: &[Scenario], setup: &Setup) -> Result<Side<'a>, Failure> {
    let declares = |scenario: &Scenario, name: &str| scenario.parameters().iter().any(|own| own.name == name);
    let mut setup = setup.clone();
    setup.params.retain(|(name, _)| declares(own, name) || !all.iter().any(|other| declares(other, name)));
    Side::new(own.argument().to_owned(), own, Settings::new(own, &setup)?)
}

impl<'a> Side<'a> {
    fn new(label: String, scenario: &'a Scenario, settings: Settings) -> Result<Side<'a>, Failure> {
        Ok(Side { label, scenario, config: Configs::new(scenario).of(&settings)?, settings })
    }

    /// The command that repeats replication `rep`.
    pub(super) fn replay(&self, rep: u32) -> String {
        let seed = seed_of_rep(self.config.seed, rep).to_string();
        self.settings.with(SEED, &seed).command(self.scenario.argument())
    }
}
