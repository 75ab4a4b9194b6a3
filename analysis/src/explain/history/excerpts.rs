//! Keeps everything that happens within a few stretches of a repeated run.

use std::collections::VecDeque;

use loopsim_core::{Event, Observer, Sites, Time};

use crate::explain::entry::Entry;

/// So many entries before a stretch are kept too, since the waits within it began earlier.
const LEAD_IN: usize = 128;

/// A stretch of a run with nothing left out.
pub(crate) struct Excerpt {
    pub(crate) from: Time,
    pub(crate) to: Time,
    pub(crate) entries: Vec<Entry>,
}

pub(crate) struct Excerpts {
    /// In order, and apart from each other.
    pub(crate) all: Vec<Excerpt>,
    /// The place of the first that is not complete.
    next: usize,
    /// An excerpt ends early when it has this many entries.
    most: usize,
    lead_in: VecDeque<Entry>,
}

impl Excerpts {
    /// Keeps about `most` entries of all `stretches` together.
    pub(crate) fn new(mut stretches: Vec<(Time, Time)>, most: usize) -> Excerpts {
        stretches.sort();
        let mut all: Vec<Excerpt> = Vec::new();
        for (from, to) in stretches.into_iter().filter(|(from, to)| from < to) {
            match all.last_mut().filter(|last| last.to >= from) {
                Some(last) => last.to = last.to.max(to),
                None => all.push(Excerpt { from, to, entries: Vec::new() }),
            }
        }
        Excerpts { most: most / all.len().max(1) + LEAD_IN, all, next: 0, lead_in: VecDeque::new() }
    }
}

impl Observer for Excerpts {
    fn observe(&mut self, now: Time, event: &Event, _: &Sites) {
        let (Some(entry), Some(excerpt)) = (Entry::of(now, event), self.all.get_mut(self.next)) else {
            return;
        };
        if self.lead_in.len() == LEAD_IN {
            self.lead_in.pop_front();
        }
        self.lead_in.push_back(entry);
        if now < excerpt.from {
            return;
        }
        match excerpt.entries.is_empty() {
            true => excerpt.entries.extend(&self.lead_in),
            false => excerpt.entries.push(entry),
        }
        let ends_a_task = entry.as_task().is_some_and(|task| task.info.thread == 0);
        let is_full = excerpt.entries.len() >= self.most;
        if (ends_a_task && (now > excerpt.to || is_full)) || excerpt.entries.len() / 2 >= self.most {
            excerpt.to = excerpt.to.min(now);
            self.next += 1;
        }
    }

    fn is_done(&self) -> bool {
        self.next == self.all.len()
    }
}
