//! The unit of a parameter, a metric or a statistic, for the labels of charts.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use loopsim_core::Profile;

use crate::scenario::{BUILT_IN, Scenario};
use crate::study::measure::{Measure, unit_of};

/// Plain numbers have none.
static OF_SETTINGS: LazyLock<BTreeMap<String, &str>> = LazyLock::new(|| {
    let profiles = Profile::built_in().flat_map(|(name, _)| Profile::named(name));
    let settings = profiles.flat_map(|profile| profile.settings());
    let settings = settings.filter(|own| !["count", "factor", "level", "share"].contains(&own.unit));
    settings.map(|own| (format!("host.{}", own.name), own.unit)).chain([("until".into(), "ms")]).collect()
});

/// The units that a scenario gives its parameters and the metrics that it records, beside the host's own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Units(pub BTreeMap<String, String>);

impl Units {
    pub fn given_by(scenario: &Scenario) -> Units {
        let built_in = BUILT_IN.iter().filter(|known| known.source == scenario.source());
        let units = built_in.flat_map(|known| known.units).map(|&(name, unit)| (name.into(), unit.into()));
        Units(units.chain(scenario.units().clone()).collect())
    }

    pub fn of(&self, name: &str) -> Option<&str> {
        let metric = match name.parse::<Measure>() {
            Ok(measure) if matches!(measure.stat_name(), "count" | "censored") => return None,
            Ok(measure) => measure.metric,
            Err(_) => name.to_owned(),
        };
        let unlabelled = metric.split('[').next().unwrap_or_default();
        let given = [name, &metric, unlabelled].into_iter().find_map(|name| self.0.get(name));
        let unit = given.map(String::as_str).or(OF_SETTINGS.get(name).copied());
        Some(unit.unwrap_or(unit_of(&metric).trim_matches([' ', '(', ')']))).filter(|unit| !unit.is_empty())
    }

    /// `name` with its unit, if it has one.
    pub fn label(&self, name: &str) -> String {
        match (self.of(name), name.strip_suffix("_ms")) {
            (None | Some("ms"), Some(name)) => format!("{name} (ms)"),
            (Some(unit), _) => format!("{name} ({unit})"),
            (None, None) => name.to_owned(),
        }
    }

    /// `text`, which ends in a value of `name`, with the unit after it.
    pub fn after(&self, text: String, name: &str) -> String {
        match self.of(name) {
            Some("%") => text + "%",
            Some(unit) => format!("{text} {unit}"),
            None => text,
        }
    }
}
