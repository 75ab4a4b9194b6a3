//! What a page's forecast holds.

use std::collections::{BTreeMap, BTreeSet};

use loopsim_core::Summary;
use loopsim_replay::page::Interaction;
use serde::Serialize;

use crate::explain::forecast::table::Band;
use crate::explain::interaction::{Explanation, Function, micros};
use crate::recording::Traced;

#[derive(Clone, Debug, Serialize)]
pub(in super::super) struct Outlook {
    #[serde(flatten)]
    pub(super) trace: Option<Traced>,
    /// These three are as recorded.
    pub(super) interactions: Vec<Listed>,
    pub(super) functions: Vec<Function>,
    pub(super) watches_clock: BTreeSet<String>,
    #[serde(flatten)]
    pub(super) replayed: Option<Replayed>,
    /// The metric against the slowdown. It and the fixes are made only for a run that writes files.
    #[serde(rename = "slowdown_curve", skip_serializing_if = "Vec::is_empty")]
    pub curve: Vec<Slowed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) fixes: Option<Fixes>,
    #[serde(skip)]
    pub(super) real: BTreeMap<String, Summary>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Replayed {
    /// What the bands are of: INP, or the blocking time of a page that had no interaction.
    #[serde(rename = "forecast_metric")]
    pub metric: &'static str,
    /// Over replications.
    pub typical: Option<Band>,
    /// The `cost` at which that passes 200 ms, if one within reach does.
    pub slowdown: Option<Band>,
    pub worst_interaction: Option<Explanation>,
    #[serde(skip)]
    pub metrics: BTreeMap<String, Summary>,
    #[serde(skip)]
    pub is_changed: bool,
    #[serde(skip)]
    pub is_shifted: bool,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Listed {
    pub interaction: usize,
    pub kind: &'static str,
    pub at_ms: f64,
    pub latency_ms: f64,
    pub delay_ms: f64,
    pub processing_ms: f64,
    pub presentation_ms: f64,
}

#[derive(Clone, Debug, Serialize)]
pub(in super::super) struct Slowed {
    pub(super) cost: f64,
    pub(super) unchanged: Band,
    pub(super) best_fix: Option<Band>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Fixes {
    pub unchanged: Fix,
    /// The best first.
    pub changes: Vec<Fix>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Fix {
    pub change: String,
    /// As `-p` takes it.
    pub param: String,
    pub here: Band,
    pub four_times_slower: Band,
    #[serde(skip)]
    pub setting: Option<(String, loopsim_core::Value)>,
}

impl From<&Interaction> for Listed {
    fn from(&Interaction { number, kind, timing }: &Interaction) -> Listed {
        let [delay_ms, processing_ms, presentation_ms] = timing.phases().map(|(from, to)| micros(to - from));
        let (at_ms, latency_ms) = (micros(timing.happened), micros(timing.latency()));
        Listed { interaction: number, kind, at_ms, latency_ms, delay_ms, processing_ms, presentation_ms }
    }
}
