//! What a watchdog on another thread can see of a run.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, AtomicUsize};
use std::sync::{Mutex, PoisonError};

use crate::site::{Site, SiteId, Sites};
use crate::time::Time;

/// Only the run's thread writes to this, apart from [`Liveness::give_up`].
#[derive(Debug, Default)]
pub struct Liveness {
    advances: AtomicU64,
    clock: AtomicI64,
    site: AtomicUsize,
    /// A copy of the run's sites, and its length.
    sites: Mutex<Vec<Site>>,
    sites_copied: AtomicUsize,
    given_up: AtomicBool,
}

impl Liveness {
    /// Grows whenever a callback starts or the clock moves within one.
    pub fn advances(&self) -> u64 {
        self.advances.load(Relaxed)
    }

    /// The clock at the latest advance.
    pub fn clock(&self) -> Time {
        Time::from_nanos(self.clock.load(Relaxed))
    }

    /// The site of the task that was running then.
    pub fn site(&self) -> Option<Site> {
        self.sites.lock().unwrap_or_else(PoisonError::into_inner).get(self.site.load(Relaxed)).cloned()
    }

    /// Has the run end as soon as its script can be interrupted.
    pub fn give_up(&self) {
        self.given_up.store(true, Relaxed);
    }

    pub fn is_given_up(&self) -> bool {
        self.given_up.load(Relaxed)
    }

    /// False if `site` is new, so that [`Liveness::copy`] is due.
    pub(crate) fn advance(&self, now: Time, site: SiteId) -> bool {
        self.advances.store(self.advances() + 1, Relaxed);
        self.clock.store(now.nanos(), Relaxed);
        self.site.store(site.index(), Relaxed);
        site.index() < self.sites_copied.load(Relaxed)
    }

    #[cold]
    pub(crate) fn copy(&self, sites: &Sites) {
        let mut copied = self.sites.lock().unwrap_or_else(PoisonError::into_inner);
        let new = copied.len()..sites.iter().len();
        copied.extend(new.map(|index| sites[SiteId::from_index(index)].clone()));
        self.sites_copied.store(copied.len(), Relaxed);
    }
}
