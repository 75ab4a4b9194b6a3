//! Many runs of one scenario, on many threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use loopsim_core::{Config, Failure, Outcome};

use crate::scenario::Scenario;
use crate::scenario::settings::seed_of_rep;

/// Is told how a batch goes.
pub trait Progress: Sync {
    /// So many more runs are about to be done.
    fn planned(&self, runs: u64);
    /// One of them is.
    fn ran(&self);
}

/// The address space that a thread needs for its stacks, its allocator's arenas and a script's heap.
const BYTES_PER_THREAD: usize = 1 << 30;

/// Fixes how many threads do runs and make tables; 0 means one per core. Call it once, before either.
///
/// Under a cap on address space there are only as many as fit, since more would make each other's runs fail.
pub fn use_threads(jobs: usize) -> Result<(), Failure> {
    let wanted = if jobs == 0 { std::thread::available_parallelism().map_or(1, usize::from) } else { jobs };
    let jobs =
        loopsim_rhai::address_space_cap().map_or(wanted, |cap| (cap / BYTES_PER_THREAD).clamp(1, wanted));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build_global();
    pool.map_err(|cause| Failure::input(format!("cannot start {jobs} threads: {cause}; lower --jobs")))
}

/// The means to do runs in parallel. No result depends on them.
pub struct Batch<'a> {
    /// Once it is set, runs under way are dropped and no more begin.
    pub interrupt: Arc<AtomicBool>,
    /// Who to tell.
    pub progress: &'a dyn Progress,
}

impl Batch<'_> {
    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupt.load(Relaxed)
    }

    /// Does `count` runs with `simulate`, and hands each result to `take` as it comes. The first error ends the batch.
    ///
    /// `job` gives a run's point and seed, and `config` the rest of what a point needs.
    pub(crate) fn run<T>(
        &self,
        count: usize,
        job: impl Fn(usize) -> (usize, u64) + Sync,
        config: impl Fn(usize) -> Result<Config, Failure> + Sync,
        simulate: impl Fn(&Config) -> T + Sync,
        take: impl Fn(usize, T) -> Result<(), Failure> + Sync,
    ) -> Result<(), Failure> {
        self.progress.planned(count as u64);
        let (next, failure) = (AtomicUsize::new(0), OnceLock::new());
        let work = || {
            let mut last: Option<(usize, Config)> = None;
            while let index = next.fetch_add(1, Relaxed)
                && index < count
                && failure.get().is_none()
            {
                let (point, seed) = job(index);
                let mut config = last
                    .take()
                    .filter(|(at, _)| *at == point)
                    .map_or_else(|| config(point), |(_, kept)| Ok(kept))?;
                (config.seed, config.interrupt) = (seed, Some(self.interrupt.clone()));
                let outcome = simulate(&config);
                if self.is_interrupted() {
                    break;
                }
                take(index, outcome)?;
                self.progress.ran();
                last = Some((point, config));
            }
            Ok(())
        };
        // The pool's threads outlive the batch, and with them each one's compiled scenario.
        rayon::broadcast(|_| work().map_err(|error| failure.set(error)));
        failure.into_inner().map_or(Ok(()), Err)
    }

    /// What `digest` makes of each of `reps` replications, in order; `None` if they were interrupted.
    pub(crate) fn replicate<T: Send>(
        &self,
        scenario: &Scenario,
        config: &Config,
        reps: u32,
        digest: impl Fn(Outcome) -> T + Sync,
    ) -> Result<Option<Vec<T>>, Failure> {
        let slots: Vec<Mutex<Option<T>>> = (0..reps).map(|_| Mutex::default()).collect();
        let job = |index: usize| (0, seed_of_rep(config.seed, index as u32 + 1));
        self.run(
            slots.len(),
            job,
            |_| Ok(config.clone()),
            |config| scenario.run(config),
            |index, outcome| {
                *slots[index].lock().expect("a slot is written once") = Some(digest(outcome));
                Ok(())
            },
        )?;
        Ok(slots.into_iter().map(|slot| slot.into_inner().ok().flatten()).collect())
    }
}
