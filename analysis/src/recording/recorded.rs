//! A recording that has been read: what a replay plays, and what really happened.

use std::collections::BTreeMap;

use loopsim_core::{Config, Failure, Profile, Summary, Time, Value};
use loopsim_replay::Program;
use serde::Serialize;

pub struct Recorded {
    pub program: Program,
    pub description: String,
    pub host: &'static str,
    /// The defaults that it gives to that host's rules, and to the settings of any host like it.
    pub(super) rules: Vec<(&'static str, bool)>,
    pub(super) settings: Vec<(&'static str, String)>,
    pub metrics: BTreeMap<String, Summary>,
    /// How long a replay may last, unless the user says otherwise.
    pub(crate) horizon: Time,
    pub origin: Origin,
    pub warnings: Vec<Warning>,
}

/// What only one kind of recording has. These are also fields of `list --json`.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
pub enum Origin {
    Capture(Captured),
    Trace(Traced),
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Captured {
    /// How much of the traffic was left out at the start.
    pub warm_up_ms: f64,
    /// What the recorder took for each request.
    pub overhead_ms: Option<f64>,
    /// How long the loop waited for a core, for each ms of its work.
    #[serde(skip)]
    pub(super) core_wait_ratio: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Traced {
    pub process: i64,
    pub has_samples: bool,
    /// Shares of the work: with no known cause, and with one that only the order of the tasks suggests.
    pub by_clock_ratio: f64,
    pub inferred_ratio: f64,
}

/// A reason to trust a prediction less.
#[derive(Clone, Debug, Serialize)]
pub struct Warning {
    pub kind: &'static str,
    pub message: String,
}

impl Recorded {
    /// The host's settings that describe the recorded machine.
    pub fn machine(&self) -> BTreeMap<String, Value> {
        let own = self.settings.iter().filter(|(name, _)| !name.ends_with("_ms"));
        own.map(|(name, value)| (format!("host.{name}"), Value::guess(value))).collect()
    }

    pub(crate) fn units(&self) -> BTreeMap<String, String> {
        let unit = |name: String| match name.split('[').next() {
            Some("rate") => Some((name, "requests/s".to_owned())),
            Some("split" | "period") => Some((name, "ms".to_owned())),
            _ => None,
        };
        self.program.parameters().into_iter().filter_map(|parameter| unit(parameter.name)).collect()
    }

    /// What replays it as it was recorded.
    pub(super) fn unchanged(&self) -> Result<Config, Failure> {
        let mut config = Config::new(Profile::named(self.host)?);
        self.adapt(&mut config.profile)?;
        (config.until, config.detail) = (self.horizon, false);
        Ok(config)
    }

    /// Makes the recorded machine the default of `profile`.
    pub(crate) fn adapt(&self, profile: &mut Profile) -> Result<(), Failure> {
        let is_capture = matches!(self.origin, Origin::Capture(_));
        if profile.is_node() != is_capture {
            let what = if is_capture { "a capture of a Node program" } else { "a trace of a page" };
            return Err(Failure::input(format!("{what} cannot be replayed on {}", profile.name())));
        }
        let rules = self
            .rules
            .iter()
            .filter(|_| profile.base() == self.host)
            .map(|(name, holds)| (*name, holds.to_string()));
        profile.suggest(&rules.chain(self.settings.iter().cloned()).collect::<Vec<_>>())
    }
}
