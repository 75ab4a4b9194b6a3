//! From the timing of each input to interactions and INP (Event Timing; web.dev's definition of INP).

use std::collections::BTreeMap;

use loopsim_core::Summary;

use super::model::Page;
use crate::band::INP;

/// The most that counts as good, for Core Web Vitals.
pub const GOOD_INP_MS: f64 = 200.0;
pub(super) const LATENCY: &str = "interaction.latency";
/// INP leaves out the worst of every so many interactions.
const FORGIVEN_PER: usize = 50;
/// Inputs that are shown this close together share a frame.
const SAME_FRAME_MS: f64 = 4.0;

/// The four moments of an input.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timing {
    pub happened: f64,
    pub started: f64,
    pub ended: f64,
    pub shown: f64,
    /// The run ended first. The moments that had not come are then its end.
    pub is_cut: bool,
}

/// A press with its release. The slower of the two stands for it. If one frame shows both, its processing lasts
/// until both are handled, as DevTools has it.
#[derive(Clone, Copy, Debug)]
pub struct Interaction {
    /// From 1, in the order of the recording.
    pub number: usize,
    pub kind: &'static str,
    pub timing: Timing,
}

impl Timing {
    pub const PHASES: [&str; 3] = ["delay", "processing", "presentation"];

    pub fn latency(&self) -> f64 {
        self.shown - self.happened
    }

    /// When each of [`Timing::PHASES`] began and ended.
    pub fn phases(&self) -> [(f64, f64); 3] {
        [(self.happened, self.started), (self.started, self.ended), (self.ended, self.shown)]
    }
}

impl Page {
    /// `timings` goes by the places of the inputs.
    pub(super) fn interactions(&self, timings: &[Option<Timing>]) -> Vec<Interaction> {
        let mut all: BTreeMap<usize, Interaction> = BTreeMap::new();
        for (input, timing) in self.inputs.iter().zip(timings) {
            let Some((index, timing)) = input.interaction.zip(*timing) else { continue };
            let own = Interaction { number: index + 1, kind: input.kind, timing };
            let known = all.entry(index).or_insert(own);
            let (mut slower, other) =
                if timing.latency() > known.timing.latency() { (own, *known) } else { (*known, own) };
            if (timing.shown - known.timing.shown).abs() < SAME_FRAME_MS
                && other.timing.ended > slower.timing.ended
            {
                slower.timing.ended = other.timing.ended.min(slower.timing.shown);
            }
            slower.timing.is_cut |= other.timing.is_cut;
            *known = slower;
        }
        all.into_values().collect()
    }

    pub fn recorded_interactions(&self) -> Vec<Interaction> {
        self.interactions(&self.inputs.iter().map(|input| Some(input.recorded)).collect::<Vec<_>>())
    }
}

/// The interaction whose latency is the page's INP.
pub fn inp(interactions: &[Interaction]) -> Option<Interaction> {
    let mut worst = interactions.to_vec();
    worst.sort_by(|a, b| b.timing.latency().total_cmp(&a.timing.latency()));
    worst.get(interactions.len() / FORGIVEN_PER).copied()
}

pub fn metrics(interactions: &[Interaction]) -> BTreeMap<String, Summary> {
    let Some(worst) = inp(interactions) else { return BTreeMap::new() };
    let of = |value: &dyn Fn(&Timing) -> f64| {
        Summary::of(interactions.iter().map(|one| (to_micros(value(&one.timing)), one.timing.is_cut)))
    };
    let phases = Timing::PHASES.iter().enumerate().map(|(place, phase)| {
        (format!("interaction.{phase}"), of(&|timing| timing.phases()[place].1 - timing.phases()[place].0))
    });
    let is_cut = interactions.iter().any(|one| one.timing.is_cut);
    let inp = Summary::of([(to_micros(worst.timing.latency()), is_cut)]);
    phases.chain([(LATENCY.to_owned(), of(&Timing::latency)), (INP.to_owned(), inp)]).collect()
}

/// A trace is no finer.
pub(super) fn to_micros(ms: f64) -> f64 {
    (ms * 1000.0).round() / 1000.0
}
