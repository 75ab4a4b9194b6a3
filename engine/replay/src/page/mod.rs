//! Replays a page's main thread on a browser host.

mod frames;
mod interactions;
mod model;
mod player;
mod series;
mod stage;
mod what_if;

use std::rc::Rc;
use std::sync::Arc;

use loopsim_core::{Callback, Config, End, Outcome, Program, Simulation, SiteId, Summary};

use crate::band::{INP, band, band_names};
pub use interactions::{GOOD_INP_MS, Interaction, Timing, inp, metrics};
pub use model::{
    Action, Beat, Cadence, Function, Input, Kind, Name, Page, Series, Slices, Stack, Step, Wait,
};
use stage::Stage;
pub use stage::Stretch;
use what_if::WhatIf;

/// The seed that keeps the inputs at their recorded times. Any other shifts them.
pub const AS_RECORDED: u64 = 1;

pub struct Played {
    pub outcome: Outcome,
    /// Those that had happened when the run ended.
    pub interactions: Vec<Interaction>,
    /// In order of time. Empty unless they were asked for.
    pub stretches: Vec<Stretch>,
}

/// Plays `page` with the parameters of `config`, which is that of `simulation`.
pub fn play(page: &Arc<Page>, config: &Config, simulation: Simulation, keeps_stretches: bool) -> Played {
    let mut stage = None;
    let mut outcome = simulation.run(|event_loop| {
        let made = Rc::new(Stage::new(page.clone(), WhatIf::new(page, config)?, event_loop, keeps_stretches));
        stage = Some(made.clone());
        Ok(Program::new(Callback::new(SiteId::UNKNOWN, move |event_loop, _| Ok(made.begin(event_loop)?))))
    });
    let (timings, stretches) = stage.map(|stage| stage.results(outcome.time.ms())).unwrap_or_default();
    let mut interactions = page.interactions(&timings);
    interactions.retain(|one| one.timing.happened >= config.warmup.ms());
    outcome.metrics.extend(metrics(&interactions));
    // A horizon within the recording is the user's choice. One past it has cut off work that ran late.
    if page.is_partial || (outcome.end == End::Horizon && config.until.ms() > page.span) {
        outcome.metrics.values_mut().for_each(Summary::mark_as_lower_bounds);
    }
    Played { outcome, interactions, stretches }
}

/// As `play`, and says how far INP can be trusted, which takes two more replays.
pub(crate) fn predict(page: &Arc<Page>, config: &Config, simulation: Simulation) -> Outcome {
    let mut outcome = play(page, config, simulation, false).outcome;
    if let Some(own) = outcome.metrics.get(INP).copied().filter(|_| outcome.end == End::Finished) {
        let mut config = config.clone();
        config.params.entry("cost".to_owned()).or_insert(page.default_cost());
        let replay = |config: Config| play(page, &config, Simulation::new(config.clone()), false).outcome;
        let mut all: Vec<_> =
            band(&config).into_iter().flat_map(|end| replay(end).metrics.remove(INP)).collect();
        // A cheaper page can be unluckier with its frames.
        all.push(own);
        all.sort_by(|a, b| a.max.total_cmp(&b.max));
        outcome.metrics.extend(band_names(INP).into_iter().flatten().zip([all[0], all[all.len() - 1]]));
    }
    outcome
}
