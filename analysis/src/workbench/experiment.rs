//! What the page wants run, and the setup that this stands for.

use std::collections::BTreeMap;

use loopsim_core::{Failure, Profile, Time, Value, parse_duration};
use serde::{Deserialize, Serialize};

use crate::scenario::{Scenario, Setup, load_profile};

/// The names of the controls that stand for flags. The others have the names that `-p` takes.
pub(super) const SEED: &str = "--seed";
pub(super) const UNTIL: &str = "--until";
pub(super) const WARMUP: &str = "--warmup";
pub(super) const IDEAL: &str = "--ideal";

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Experiment {
    /// As on the command line.
    pub scenario: String,
    /// The editor's, saved or not.
    pub text: Option<String>,
    pub host: Option<String>,
    /// Of each control that the user has set, as typed.
    pub values: BTreeMap<String, String>,
    /// The number of a run to show beside this one.
    pub pinned: Option<u64>,
}

impl Experiment {
    /// The one that the command line asks for.
    pub fn of(scenario: &str, setup: &Setup) -> Experiment {
        let flags = [
            (SEED, setup.seed.map(|seed| seed.to_string())),
            (UNTIL, setup.until.map(|until| until.ms().to_string())),
            (WARMUP, (setup.warmup > Time::ZERO).then(|| setup.warmup.ms().to_string())),
            (IDEAL, setup.ideal.then(|| "true".to_owned())),
        ];
        let flags = flags.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        let values = setup.params.iter().cloned().chain(flags).collect();
        Experiment {
            scenario: scenario.to_owned(),
            host: setup.host.clone(),
            values,
            ..Experiment::default()
        }
    }

    /// Its host, with every control at its default. Of profiles' files, it may name only that of `started_with`.
    pub fn plain_setup(&self, started_with: &Setup) -> Result<Setup, Failure> {
        if let Some(host) = self.host.as_ref().filter(|_| self.host != started_with.host) {
            Profile::named(host)?;
        }
        Ok(Setup { host: self.host.clone(), limits: started_with.limits.clone(), ..Setup::default() })
    }

    /// `plain` with the values of the controls. The page remembers values for parameters that an edit has removed,
    /// and for the settings of other hosts; those are left out.
    pub fn setup(&self, plain: &Setup, scenario: &Scenario) -> Result<Setup, Failure> {
        let (mut setup, settings) = (plain.clone(), load_profile(plain.host_for(scenario))?.settings());
        let applies = |name: &str| match name.strip_prefix("host.") {
            Some(name) => settings.iter().any(|setting| setting.name == name),
            None => scenario.parameters().iter().any(|parameter| parameter.name == name),
        };
        for (name, text) in &self.values {
            let bad = |cause: String| Failure::input(format!("{name}: {cause}"));
            let no_seed = |_| bad(format!("`{text}` is not a whole number from 0 up"));
            match name.as_str() {
                SEED => setup.seed = Some(text.trim().parse().map_err(no_seed)?),
                UNTIL => setup.until = Some(parse_duration(text).map_err(bad)?),
                WARMUP => setup.warmup = parse_duration(text).map_err(bad)?,
                IDEAL => setup.ideal = Value::guess(text) == Value::Bool(true),
                _ if applies(name) => setup.params.push((name.clone(), text.clone())),
                _ => {}
            }
        }
        Ok(setup)
    }
}
