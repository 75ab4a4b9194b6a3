//! A recording that has been read: what a replay plays, and what really happened.

use std::collections::BTreeMap;
use std::sync::Arc;

use loopsim_core::{Config, Failure, Profile, Simulation, Summary, Time, Value};
use loopsim_replay::Recording;
use serde::Serialize;

/// Shares of the capacity.
const OVERLOADED: f64 = 0.9;
const LIGHTLY_LOADED: f64 = 0.1;
/// The unchanged replay must give these figures within this factor, and so much more.
const MISMATCH: f64 = 1.3;
/// A loop that waits this share of its work for a core has company.
const CROWDED: f64 = 0.15;
const CHECKED: [(&str, &str, f64); 3] = [
    ("request.latency", "p50", 0.5),
    ("request.latency", "p90", 1.0),
    ("request.throughput_rate", "mean", 1.0),
];

pub struct Recorded {
    pub recording: Arc<Recording>,
    pub description: String,
    pub host: &'static str,
    /// The defaults that it gives to that host's rules, and to the settings of any host like it.
    pub(super) rules: Vec<(&'static str, bool)>,
    pub(super) settings: Vec<(&'static str, String)>,
    pub metrics: BTreeMap<String, Summary>,
    /// How much of the traffic was left out at the start.
    pub warm_up_ms: f64,
    /// What the recorder took for each request.
    pub overhead_ms: Option<f64>,
    /// How long the loop waited for a core, for each ms of its work.
    pub(super) core_wait_ratio: f64,
    pub warnings: Vec<Warning>,
}

/// A reason to trust a prediction less.
#[derive(Clone, Debug, Serialize)]
pub struct Warning {
    pub kind: &'static str,
    pub message: String,
}

impl Recorded {
    /// A replay lasts as long as the recording, unless the user says otherwise.
    pub fn horizon(&self) -> Time {
        Time::from_ms(self.recording.span.ceil())
    }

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
        self.recording.parameters().into_iter().filter_map(|parameter| unit(parameter.name)).collect()
    }

    /// Replays it unchanged, and adds the warnings that this gives cause for.
    pub(super) fn checked(mut self) -> Result<Recorded, Failure> {
        let (recording, mut config) = (&self.recording, Config::new(Profile::named(self.host)?));
        self.adapt(&mut config.profile)?;
        (config.until, config.detail) = (self.horizon(), false);
        let Some(capacity) = loopsim_replay::capacity(recording, &config) else { return Ok(self) };
        let load = recording.rate() / capacity.rate;
        let mut warn = |kind, message| self.warnings.push(Warning { kind, message });
        if load > OVERLOADED && recording.clients.is_none() {
            warn(
                "overloaded",
                format!(
                    "the service was overloaded during the capture, at {:.0}% of its capacity. A busy loop hides how long its waits were, so capture at about half of the capacity",
                    100.0 * load
                ),
            );
        }
        if load < LIGHTLY_LOADED {
            warn(
                "light-load",
                format!(
                    "the load during the capture was too light, at {:.1}% of the capacity. Callbacks cost less under load, so the real capacity is probably higher. Capture at about {:.0} requests a second",
                    100.0 * load,
                    capacity.rate / 2.0
                ),
            );
        }
        // The recorded figures include the recorder's own time, which the costs do not.
        let busy = self
            .metrics
            .get("loop.utilization_ratio")
            .map_or(0.0, |busy| busy.mean * f64::from(recording.instances));
        let overhead = self.overhead_ms.unwrap_or(0.0) * recording.rate() / 1000.0 / busy.max(0.001);
        config.params.insert("cost".to_owned(), Value::Number(1.0 + overhead.min(1.0)));
        let replayed = loopsim_replay::play(recording, &config, Simulation::new(config.clone())).metrics;
        let differences = CHECKED.iter().filter_map(|&(metric, stat, floor)| {
            let [real, played] = [&self.metrics, &replayed].map(|metrics| metrics.get(metric)?.stat(stat));
            let (real, played) = real.zip(played)?;
            (real.max(played) > MISMATCH * real.min(played) + floor)
                .then(|| format!("{metric}.{stat} was {real:.1} and is replayed as {played:.1}"))
        });
        let differences = differences.collect::<Vec<_>>().join("; ");
        if !differences.is_empty() {
            let cause = match self.core_wait_ratio > CROWDED {
                true => format!(
                    "The loop waited for a core {:.0}% as long as it worked, so other programs probably took the cores, which a replay has to itself",
                    100.0 * self.core_wait_ratio
                ),
                false => "The program may wait for something that was not recognised".to_owned(),
            };
            warn(
                "mismatch",
                format!("the unchanged replay does not match the recording: {differences}. {cause}"),
            );
        }
        Ok(self)
    }

    /// Makes the recorded machine the default of `profile`.
    pub(crate) fn adapt(&self, profile: &mut Profile) -> Result<(), Failure> {
        if !profile.is_node() {
            return Err(Failure::input(format!(
                "a capture of a Node program cannot be replayed on {}",
                profile.name()
            )));
        }
        let rules = self
            .rules
            .iter()
            .filter(|_| profile.base() == self.host)
            .map(|(name, holds)| (*name, holds.to_string()));
        profile.suggest(&rules.chain(self.settings.iter().cloned()).collect::<Vec<_>>())
    }
}
