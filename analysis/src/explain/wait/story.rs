//! What the page needs to show one task of a long run, whose surroundings it does not hold.

use super::account::{Account, Wait, wait_in};
use crate::explain::entry::{Entry, Task};

/// The page shows the rest of a wait's parts as one.
pub(crate) const PARTS_SHOWN: usize = 7;

#[derive(Clone)]
pub(crate) struct Story {
    pub(crate) wait: Wait,
    /// The task and the longest one behind each part of its wait, with their pieces.
    pub(crate) involved: Vec<Entry>,
}

impl Story {
    /// From the entries `before` the task, unless they begin too late.
    pub(crate) fn within(before: &[Entry], task: &Task, from_the_start: bool) -> Option<Story> {
        Some(Story::new(before, task, wait_in(before, task, from_the_start).0?))
    }

    pub(super) fn new(before: &[Entry], task: &Task, wait: Wait) -> Story {
        let shares = wait.shares.iter().take(PARTS_SHOWN).chain(&wait.previous_frame);
        let ids: Vec<_> = shares.filter_map(|share| Some(share.longest?.1)).chain([task.info.id]).collect();
        let relevant = Account::new(task.info).relevant(before).0;
        let involved = relevant.iter().filter(|entry| ids.contains(&entry.task())).copied();
        Story { wait, involved: involved.chain([Entry::Task(*task)]).collect() }
    }
}
