//! The forecast for a page: its INP, the slowdown that it can take, and the fixes.

mod figures;
mod replays;
mod words;

use std::sync::Arc;

use loopsim_core::Value;
use loopsim_replay::page::{AS_RECORDED, Page};

use crate::explain::interaction::{self, Function};
use crate::explain::watch::Run;
use crate::recording::blame::{leading, times};
use crate::recording::{Origin, Recorded};
pub(super) use figures::Outlook;
use figures::{Listed, Replayed};
use replays::Replays;

/// So many functions are listed.
const MOST_FUNCTIONS: usize = 12;

impl Outlook {
    pub fn of(page: &Page, recorded: &Recorded) -> Outlook {
        let shares = leading(page, &times(&page.steps)).into_iter().take(MOST_FUNCTIONS);
        let sliced = page
            .steps
            .iter()
            .filter(|step| step.slices.is_some())
            .map(|step| page.names[step.name].label.clone());
        Outlook {
            trace: if let Origin::Trace(traced) = recorded.origin { Some(traced) } else { None },
            interactions: page.recorded_interactions().iter().map(Listed::from).collect(),
            functions: shares.map(|share| Function::new(page, share)).collect(),
            watches_clock: sliced.collect(),
            replayed: None,
            curve: Vec::new(),
            fixes: None,
            real: recorded.metrics.clone(),
        }
    }

    pub fn by_replaying(page: &Arc<Page>, recorded: &Recorded, run: Run, in_full: bool) -> Outlook {
        let (config, replays) = (run.config, Replays::new(page, run.config));
        let cost = config.params.get("cost").and_then(Value::as_number).unwrap_or(page.throttling);
        let fixes = in_full.then(|| replays.fixes()).flatten();
        let replayed = Replayed {
            metric: replays.metric,
            typical: replays.estimate(cost, None),
            slowdown: replays.crossing(),
            worst_interaction: interaction::explain(page, config, None).ok().map(|(worst, _)| worst),
            metrics: run.outcome.metrics.clone(),
            is_changed: !run.outcome.params.is_empty(),
            is_shifted: config.seed != AS_RECORDED,
        };
        Outlook {
            curve: fixes.as_ref().map_or_else(Vec::new, |fixes| replays.curve(fixes)),
            fixes,
            replayed: Some(replayed),
            ..Outlook::of(page, recorded)
        }
    }
}
