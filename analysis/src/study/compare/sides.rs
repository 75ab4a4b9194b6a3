//! What is put side by side.

use loopsim_core::{Config, Failure};

use crate::scenario::settings::{Columns, Configs, Settings};
use crate::scenario::{Scenario, Setup};
use crate::study::sweep::Vary;

/// What sets the two sides apart.
#[derive(Clone, Copy)]
pub enum Contrast<'a> {
    /// The second side runs this scenario.
    Other(&'a Scenario),
    /// Each side has its host.
    Hosts(&'a str, &'a str),
    /// Each side has one of two values.
    Values(&'a Vary),
}

/// One of the two things compared.
pub struct Side<'a> {
    pub(super) label: String,
    pub(super) scenario: &'a Scenario,
    pub(super) settings: Settings,
    pub(super) config: Config,
}

impl<'a> Contrast<'a> {
    /// Both sides, checked.
    pub fn sides(self, scenario: &'a Scenario, setup: &Setup) -> Result<[Side<'a>; 2], Failure> {
        let [a, b] = match self {
            Contrast::Other(other) => [(scenario, other), (other, scenario)].map(|(own, other)| {
                let declares = |scenario: &Scenario, name: &str| {
                    scenario.parameters().iter().any(|own| own.name == name)
                };
                let mut setup = setup.clone();
                setup.params.retain(|(name, _)| declares(own, name) || !declares(other, name));
                Side::new(own.argument().to_owned(), own, Settings::new(own, &setup)?)
            }),
            Contrast::Hosts(a, b) => [a, b].map(|host| {
                let setup = Setup { host: Some(host.to_owned()), ..setup.clone() };
                Side::new(host.to_owned(), scenario, Settings::new(scenario, &setup)?)
            }),
            Contrast::Values(vary) => {
                let values: Result<[String; 2], _> = vary.values().take(3).collect::<Vec<_>>().try_into();
                let columns = Columns::of(scenario);
                let column = columns.find(&vary.name).map_err(|cause| vary.fault(cause))?;
                values.map_err(|_| vary.fault("compare needs two values, as NAME=X,Y"))?.map(|text| {
                    let value = column.read(&text).map_err(|cause| vary.fault(cause))?;
                    let settings = Settings::new(scenario, setup)?.with(&column.name, &value);
                    Side::new(format!("{}={value}", column.name), scenario, settings)
                })
            }
        };
        Ok([a?, b?])
    }
}

impl<'a> Side<'a> {
    fn new(label: String, scenario: &'a Scenario, settings: Settings) -> Result<Side<'a>, Failure> {
        Ok(Side { label, scenario, config: Configs::new(scenario).of(&settings)?, settings })
    }
}
