//! When the page was hidden, which is why a frame may wait for minutes.

use std::cmp::Reverse;

use loopsim_core::{Hold, Source, Time};

use super::account::{Reason, Share, Wait};
use crate::explain::entry::Task;
use crate::hidden::HiddenPeriods;

/// More periods than this could not be told apart in a picture.
pub(crate) type Hidden = HiddenPeriods<2000>;

impl Hidden {
    /// Puts down to throttling the part of a frame's wait in which the page was hidden.
    pub(crate) fn blame(&self, task: &Task, mut wait: Wait) -> Wait {
        let is_frame = |share: &&mut Share| {
            task.info.source == Source::Rendering && share.reason == Reason::Held(Hold::Frame)
        };
        let Some(frame) = wait.shares.iter_mut().find(is_frame) else { return wait };
        let overlap =
            |&(from, to): &(Time, Time)| (to.min(task.start) - from.max(task.info.due)).max(Time::ZERO);
        let time = self.iter().fold(Time::ZERO, |sum, period| sum + overlap(period)).min(frame.time);
        let throttled = Share { reason: Reason::Held(Hold::Throttle), time, ..*frame };
        frame.time = frame.time - time;
        wait.shares.push(throttled);
        wait.shares.retain(|share| share.time != Time::ZERO);
        wait.shares.sort_by_key(|share| Reverse(share.time));
        wait
    }
}
