//! Splits a task among the callbacks, listeners and microtasks within it, so that a finding blames the one that
//! spent the most.

use std::cell::{Cell, RefCell};

use super::EventLoop;
use crate::ledger::Culprit;
use crate::{SiteId, Time};

/// Less than this stays with the caller, since finding a site may be slow.
const LEAST_SHARE: Time = Time::from_nanos(100_000);

/// What a task spends.
#[derive(Clone, Copy)]
pub(super) enum Expense {
    VirtualTime,
    /// The real time that its script's operations and bytes suggest.
    Effort,
}

/// For each [`Expense`] of the running task, how much has gone to a part of it, and to which.
#[derive(Default)]
pub(super) struct Shares {
    attributed: Cell<[Time; 2]>,
    culprits: RefCell<[Culprit; 2]>,
}

impl Shares {
    pub fn task_began(&self) {
        if self.attributed.take() != [Time::ZERO; 2] {
            self.culprits.take();
        }
    }
}

impl EventLoop {
    #[inline]
    fn unattributed(&self) -> [Time; 2] {
        let [time, effort] = self.0.running.shares.attributed.get();
        [self.now() - self.task_started() - time, self.0.guard.effort() - effort]
    }

    /// Runs a part of the running task. What that spends, apart from its own parts, goes to `site`.
    #[doc(hidden)]
    #[inline]
    pub fn attribute<T>(&self, run: impl FnOnce() -> T, site: impl FnOnce() -> Option<SiteId>) -> T {
        let (before, task) = (self.unattributed(), self.running_site());
        let result = run();
        let after = self.unattributed();
        let spent = [after[0] - before[0], after[1] - before[1]];
        // A part that has given the task a label goes by that label.
        if spent[0].max(spent[1]) >= LEAST_SHARE && self.running_site() == task {
            site().into_iter().for_each(|site| self.add_share(site, spent));
        }
        result
    }

    fn add_share(&self, site: SiteId, spent: [Time; 2]) {
        let (shares, sites) = (&self.0.running.shares, self.world().sites.borrow());
        // A task that goes by its first listener keeps the line that added it.
        let is_the_tasks_own =
            sites.label_of(site) == sites.label_of(self.running_site()) && !self.is_draining();
        if site != SiteId::UNKNOWN && !is_the_tasks_own {
            shares.attributed.update(|sums| [sums[0] + spent[0], sums[1] + spent[1]]);
            let mut culprits = shares.culprits.borrow_mut();
            culprits.iter_mut().zip(spent).for_each(|(culprit, spent)| culprit.blame(site, spent));
        }
    }

    /// The part that has spent most, or else `task`, the site of the task itself.
    pub(super) fn main_spender(&self, expense: Expense, task: SiteId) -> SiteId {
        let mut culprit = self.0.running.shares.culprits.borrow()[expense as usize];
        culprit.blame(task, self.unattributed()[expense as usize]);
        culprit.site()
    }
}
