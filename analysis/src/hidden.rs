//! From when to when a page was hidden.

use loopsim_core::{Event, Time};

/// Keeps the first `MOST` periods.
#[derive(Default)]
pub(crate) struct HiddenPeriods<const MOST: usize>(Vec<(Time, Time)>);

impl<const MOST: usize> HiddenPeriods<MOST> {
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
}
