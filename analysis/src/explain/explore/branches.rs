//! The other ways that a run's choices could have gone.

use loopsim_core::{Baseline, Choice, Purpose, Replay};

use super::path::Path;

/// The display's phase moves every frame at once, so its range is tried at this many points; a jitter at its two ends.
pub(super) const DISPLAY_PHASES: u32 = 9;

/// A run to be made.
#[derive(Clone)]
pub(super) struct Branch {
    pub replay: Replay,
    /// Which of a run's picks of a queue may still be varied; those before were settled by its ancestors.
    first_free_pick: u32,
    /// Whether the next slice of the clock's phase is to be tried after it.
    sweeps_phase: bool,
}

impl Branch {
    pub fn root(baseline: Baseline) -> Branch {
        Branch { replay: Replay::new(baseline), first_free_pick: 0, sweeps_phase: false }
    }
}

/// The runs to make after `branch`, which went along `path`. Only an order that `is_new` has its choices varied.
pub(super) fn after<'a>(
    branch: &'a Branch,
    path: &'a Path,
    is_new: bool,
) -> impl Iterator<Item = Branch> + 'a {
    let varied =
        path.choices.iter().filter(move |_| is_new).flat_map(|(_, choice)| alternatives(branch, choice));
    next_phase(branch, path).into_iter().chain(varied)
}

/// Slices of the clock's phase are exact: the next begins where the first read of the clock would change.
fn next_phase(branch: &Branch, path: &Path) -> Option<Branch> {
    let (_, choice) = path
        .choices
        .iter()
        .find(|(_, choice)| branch.sweeps_phase && choice.purpose == Purpose::ClockPhase)?;
    let steps = i128::from(path.phase_margin?.nanos()) * i128::from(Choice::STEPS)
        / i128::from((choice.most - choice.least).nanos());
    let option = u32::try_from(i128::from(choice.taken) + steps.max(1))
        .ok()
        .filter(|option| *option < choice.options)?;
    Some(Branch { replay: branch.replay.with(choice, option), ..*branch })
}

fn alternatives(branch: &Branch, choice: &Choice) -> Vec<Branch> {
    let last = choice.options - 1;
    let options = match choice.purpose {
        // A sweep that is under way will come to every slice by itself.
        Purpose::ClockPhase if branch.sweeps_phase => return Vec::new(),
        Purpose::ClockPhase => {
            return vec![Branch { replay: branch.replay.with(choice, 0), sweeps_phase: true, ..*branch }];
        }
        Purpose::Queue if choice.nth < branch.first_free_pick => return Vec::new(),
        Purpose::Queue => (0..=last).collect(),
        Purpose::DisplayPhase => (0..DISPLAY_PHASES).map(|step| step * last / (DISPLAY_PHASES - 1)).collect(),
        _ => vec![0, last],
    };
    let first_free_pick = if choice.purpose == Purpose::Queue { choice.nth + 1 } else { 0 };
    let others = options.into_iter().filter(|option| *option != choice.taken);
    others
        .map(|option| Branch {
            replay: branch.replay.with(choice, option),
            first_free_pick,
            sweeps_phase: false,
        })
        .collect()
}
