//! The native stacks of async functions. They take address space, and memory only as far as they are used.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};
use std::time::Duration;

use corosensei::stack::{DefaultStack, Stack};
use loopsim_core::{Config, EventLoop, Liveness};

/// Mapping and unmapping stacks is slow, so some are kept for the next run.
const KEPT: usize = 1024;
/// A process can map about 32,000 stacks. Runs share this many, and one that needs more than its share
/// takes turns with others like it, so that no result depends on how many run at once.
const SHARED: usize = 10_000;
/// Under a cap on address space, a run has only so many stacks of full size, and the others are small.
const FULL_UNDER_CAP: usize = 2;
const SMALLEST: usize = 256 << 10;

/// The size of a small stack, and how many stacks are one run's share.
static SMALL_SIZE_AND_SHARE: LazyLock<(usize, usize)> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    address_space_cap().map_or((usize::MAX, SHARED / cores), |cap| {
        let small = (cap / (4 * SHARED)).max(SMALLEST);
        (small, (cap / 8 / small).min(SHARED) / cores)
    })
});

/// The right to more than one's share. It lapses if a watchdog gives up on its run.
struct LargeShare(Option<Arc<Liveness>>);

static LARGE_SHARE: Mutex<Weak<LargeShare>> = Mutex::new(Weak::new());

#[derive(Default)]
struct Stacks {
    /// Those of full size, and the small ones.
    spare: [Vec<DefaultStack>; 2],
    in_use: [usize; 2],
    large_share: Option<Arc<LargeShare>>,
}

thread_local! {
    static STACKS: RefCell<Stacks> = RefCell::default();
}

/// In bytes, if this process has one.
#[cfg(unix)]
pub fn address_space_cap() -> Option<usize> {
    let cap_on = |resource| {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: the call only writes to `limit`.
        unsafe { libc::getrlimit(resource, &mut limit) };
        usize::try_from(limit.rlim_cur).ok().filter(|_| limit.rlim_cur != libc::RLIM_INFINITY)
    };
    [libc::RLIMIT_AS, libc::RLIMIT_DATA].into_iter().filter_map(cap_on).min()
}

#[cfg(not(unix))]
pub fn address_space_cap() -> Option<usize> {
    None
}

fn wait_for_large_share(config: &Config) -> Arc<LargeShare> {
    let large_share = Arc::new(LargeShare(config.liveness.clone()));
    loop {
        let mut holder = LARGE_SHARE.lock().unwrap_or_else(PoisonError::into_inner);
        if holder.upgrade().is_none_or(|other| other.0.as_ref().is_some_and(|run| run.is_given_up())) {
            *holder = Arc::downgrade(&large_share);
            return large_share;
        }
        drop(holder);
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// The size of a stack that a run has in use.
#[derive(Clone, Copy)]
pub struct StackSize {
    pub bytes: usize,
    /// Whether the cap on address space has made it smaller than the limits ask for.
    pub is_small: bool,
}

pub fn in_use() -> usize {
    STACKS.with_borrow(|stacks| stacks.in_use.iter().sum())
}

pub fn take(config: &Config) -> std::io::Result<(DefaultStack, StackSize)> {
    let (full, (small, share)) = (EventLoop::stack_bytes(&config.limits) / 2, *SMALL_SIZE_AND_SHARE);
    STACKS.with_borrow_mut(|stacks| {
        if stacks.in_use.iter().sum::<usize>() >= share && stacks.large_share.is_none() {
            stacks.large_share = Some(wait_for_large_share(config));
        }
        let is_small = small < full && stacks.in_use[0] >= FULL_UNDER_CAP;
        let (kind, bytes) = (usize::from(is_small), if is_small { small } else { full });
        let fits = |stack: &DefaultStack| stack.base().get() - stack.limit().get() > bytes;
        let stack = stacks.spare[kind].pop().filter(fits).map_or_else(|| DefaultStack::new(bytes), Ok)?;
        stacks.in_use[kind] += 1;
        Ok((stack, StackSize { bytes, is_small }))
    })
}

pub fn give_back(stack: DefaultStack, size: &StackSize) {
    STACKS.with_borrow_mut(|stacks| {
        stacks.in_use[usize::from(size.is_small)] -= 1;
        stacks.spare[usize::from(size.is_small)].push(stack);
    });
}

pub fn end_run() {
    STACKS.with_borrow_mut(|stacks| {
        stacks
            .spare
            .iter_mut()
            .filter(|spare| !spare.is_empty())
            .for_each(|spare| spare.truncate(KEPT.min(SMALL_SIZE_AND_SHARE.1)));
        (stacks.in_use, stacks.large_share) = ([0; 2], None);
    });
}
