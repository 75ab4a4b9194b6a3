//! The HTTP cache's lock: a GET waits until an earlier one of its URL has its headers (net/http/http_cache.cc).

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::exchange::Progress;
use crate::kernel::World;
use crate::ledger::Case;
use crate::{Concern, Response, TaskKey, Time};

#[derive(Default)]
struct Lock {
    /// The requests that have gone ahead. There is one, unless the lock is turned off.
    holders: u32,
    waiting: VecDeque<Rc<Response>>,
    /// When it would be free, if it were on.
    free_at: Time,
}

#[derive(Default)]
pub(super) struct CacheLocks(BTreeMap<String, Lock>);

impl CacheLocks {
    /// Whether `response` may go ahead. If not, `release` gives it back in its turn.
    pub fn acquire(&mut self, world: &World, response: &Rc<Response>) -> bool {
        let exchange = response.exchange();
        let Some(url) = exchange.cache_key.borrow().clone() else { return true };
        let lock = self.0.entry(url).or_default();
        if lock.holders > 0 && world.actors().settings.cache_lock {
            lock.waiting.push_back(response.clone());
            return false;
        }
        let wait = (lock.free_at - world.now()).clamp(Time::ZERO, world.actors().settings.cache_lock_timeout);
        (lock.holders, lock.free_at) = (lock.holders + 1, world.now() + wait + exchange.latency);
        world.count_case(
            Concern::CacheLock,
            exchange.site,
            Case { delay: Time::ZERO, ..Case::of(wait) },
            || {
                let words = format!(
                    "Here none waited, but Chromium sends them one at a time, which would add up to {wait}. \
                 If the real URLs are the same too, pass -p host.cache_lock=true"
                );
                (None, words)
            },
        );
        true
    }

    /// `response` is done with the lock. Gives the request that gets it next.
    pub fn release(&mut self, response: &Response) -> Option<Rc<Response>> {
        let url = response.exchange().cache_key.take()?;
        let lock = self.0.get_mut(&url)?;
        let still_waits = |next: &Rc<Response>| matches!(next.exchange().progress.get(), Progress::Locked(_));
        let next = std::iter::from_fn(|| lock.waiting.pop_front()).find(still_waits);
        lock.holders -= u32::from(next.is_none());
        if lock.holders == 0 {
            self.0.remove(&url);
        }
        next
    }

    pub fn waiting(&self) -> impl Iterator<Item = &Rc<Response>> {
        let all = self.0.values().flat_map(|lock| &lock.waiting);
        all.filter(|response| matches!(response.exchange().progress.get(), Progress::Locked(_)))
    }
}

/// Counts the wait of a request that gets the lock now, or gives up on it.
pub(super) fn count_wait(world: &World, response: &Response) {
    let exchange = response.exchange();
    let (wait, victim) = (world.now() - exchange.sent, exchange.task.get().map(TaskKey::id));
    world.count_finding(Concern::CacheLock, exchange.site, wait, victim, || {
        format!("The HTTP cache made them wait, up to {wait}; `cache: 'no-store'` avoids that")
    });
}
