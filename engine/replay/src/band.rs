//! How far a prediction can be trusted: what it becomes with all costs lower and higher.

use loopsim_core::{Config, Value};

/// How far the costs of one process differ from those of the next, as a share, on a shared machine.
pub const COST_UNCERTAINTY: f64 = 0.2;
pub const BAND_WORDS: &str = "all costs 20% lower and higher";

/// The metrics that get a band.
pub const CAPACITY: &str = "request.capacity_rate";
pub const INP: &str = "interaction.inp";
pub(crate) const LATENCY: &str = "request.latency";

/// The metrics that hold the ends of the band of `metric`, if a replay gives it one.
pub fn band_names(metric: &str) -> Option<[String; 2]> {
    [LATENCY, CAPACITY, INP].contains(&metric).then(|| ["low", "high"].map(|end| format!("{metric}_{end}")))
}

/// `config` with all costs at the low end of what they may really be, and at the high end.
pub fn band(config: &Config) -> [Config; 2] {
    let cost = config.params.get("cost").and_then(Value::as_number).unwrap_or(1.0);
    [1.0 - COST_UNCERTAINTY, 1.0 + COST_UNCERTAINTY].map(|factor| {
        let mut config = config.clone();
        config.params.insert("cost".to_owned(), Value::Number(cost * factor));
        config.progress = None;
        config
    })
}
