//! When the page was hidden, which is why a frame may wait for minutes.

use std::cmp::Reverse;

use loopsim_core::{Event, Hold, Source, Time};

use super::account::{Reason, Share, Wait};
use crate::explain::entry::Task;

/// More periods than this could not be told apart in a picture.
const MOST: usize = 2000;

#[derive(Default)]
pub(crate) struct Hidden(Vec<(Time, Time)>);

impl Hidden {
    #[inline]
    pub(crate) fn observe(&mut self, now: Time, event: &Event) {
        let Event::Visibility { visible } = *event else { return };
        let has_room = self.0.len() < MOST;
        match self.0.last_mut().filter(|(_, to)| *to == Time::NEVER) {
            Some((_, to)) if visible => *to = now,
            None if !visible && has_room => self.0.push((now, Time::NEVER)),
            _ => {}
        }
    }

    /// The periods in order. The last may end at [`Time::NEVER`].
    pub(crate) fn iter(&self) -> impl Iterator<Item = &(Time, Time)> {
        self.0.iter()
    }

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
