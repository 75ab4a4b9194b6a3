//! libuv's thread pool (threadpool.c), which all loops of a process share.

use std::collections::VecDeque;

use crate::kernel::{Origin, Task, World};
use crate::ledger::Metric;
use crate::profile::{Count, MEASURED, settings};
use crate::{Concern, Event, EventLoop, Flow, Hold, Lane, Purpose, SiteId, TaskKey, ThreadId, Time};

settings! {
    Rule pool_size: Count<1, 1024> = "pool_size" "count" "threads in the pool (UV_THREADPOOL_SIZE)"
        ("4", "libuv's threadpool.c");
    Rule lookup_share: f64 = "lookup_ratio" "share" "the share of them that name lookups may take, rounded up"
        ("0.5", "libuv's threadpool.c");
    Overhead pool_hop: Time = "pool_hop_ms" "ms" "waking a pool thread that has just worked"
        ("0.01", MEASURED);
    Overhead pool_hop_cold: Time = "pool_hop_cold_ms" "ms" "what that costs more after a long rest"
        ("0.1", MEASURED);
}

fn settings(world: &World) -> &Settings {
    world.config.profile.typed(world.config.ideal).expect("only a host with a pool gives it jobs")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JobClass {
    /// Needs a core.
    Compute,
    /// Waits for a disk.
    File,
    /// Waits for a name server: libuv's "slow I/O".
    Lookup,
}

/// One visit to a pool thread.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trip {
    pub class: JobClass,
    pub cost: Time,
}

struct Job {
    owner: EventLoop,
    key: TaskKey,
    site: SiteId,
    trip: Trip,
    submitted: Time,
}

enum Queued {
    Job(Job),
    /// Stands in the queue for all waiting lookups, as `run_slow_work_message` does.
    NextLookup,
}

struct Busy {
    job: Job,
    started: Time,
    /// How long it would take with a core of its own.
    alone: Time,
}

#[derive(Default)]
pub(super) struct Pool {
    queue: VecDeque<Queued>,
    lookups: VecDeque<Job>,
    lookups_running: u32,
    threads: Vec<Option<Busy>>,
    /// Threads that have worked and now rest, and since when; the last is the warmest.
    resting: Vec<(usize, Time)>,
}

impl EventLoop {
    /// Queues `trip`; `task` becomes ready when it is done.
    pub(crate) fn submit(&self, mut trip: Trip, task: Task) -> Flow {
        let (world, site) = (self.world(), task.info.site);
        if trip.class == JobClass::Compute {
            trip.cost = world.on_cpu(trip.cost);
        }
        let key = self.expect(task, Hold::Pool, trip.cost)?;
        let job = Job { owner: self.clone(), key, site, trip, submitted: self.now() };
        let mut pools = world.actors().pools.borrow_mut();
        let pool = pools.entry(self.0.process.get()).or_default();
        if trip.class != JobClass::Lookup {
            pool.queue.push_back(Queued::Job(job));
        } else {
            if pool.lookups.is_empty() {
                pool.queue.push_back(Queued::NextLookup);
            }
            pool.lookups.push_back(job);
        }
        pool.start_jobs(world);
        Ok(())
    }
}

impl Pool {
    fn start_jobs(&mut self, world: &World) {
        while !self.resting.is_empty() || self.threads.len() < settings(world).pool_size.0 as usize {
            let Some(job) = self.next_job(world) else { break };
            self.start(world, job);
        }
    }

    fn next_job(&mut self, world: &World) -> Option<Job> {
        let most_lookups =
            (f64::from(settings(world).pool_size.0) * settings(world).lookup_share).ceil().max(1.0) as u32;
        loop {
            match self.queue.pop_front()? {
                Queued::Job(job) => return Some(job),
                Queued::NextLookup if self.lookups_running >= most_lookups => {
                    self.queue.push_back(Queued::NextLookup);
                    if self.queue.len() == 1 {
                        return None;
                    }
                }
                Queued::NextLookup => {
                    if self.lookups.len() > 1 {
                        self.queue.push_back(Queued::NextLookup);
                    }
                    self.lookups_running += 1;
                    return self.lookups.pop_front();
                }
            }
        }
    }

    fn start(&mut self, world: &World, job: Job) {
        let (settings, now, process) = (settings(world), world.now(), job.owner.0.process.get());
        let (thread, rest) = self
            .resting
            .pop()
            .map_or((self.threads.len(), Time::NEVER), |(thread, since)| (thread, now - since));
        let wait = now - job.submitted;
        world.sample(Metric::PoolWait, job.site, wait);
        count_wait(world, &job);
        let hop = world.jitter(
            Purpose::Pool,
            settings.pool_hop + settings.pool_hop_cold.scaled(world.settings.coldness(rest)),
        );
        let alone = hop + job.trip.cost;
        if job.trip.class == JobClass::Compute {
            world.share_cores(job.site, alone, move |world| finish(world, process, thread));
        } else {
            world.at(now + alone, move |world| finish(world, process, thread));
        }
        self.threads.resize_with(self.threads.len().max(thread + 1), || None);
        self.threads[thread] = Some(Busy { job, started: now, alone });
    }

    pub fn wind_up(self, world: &World) {
        for (thread, busy) in self.threads.iter().enumerate() {
            busy.iter().for_each(|busy| emit_span(world, thread, busy));
        }
        let queued = self
            .queue
            .iter()
            .filter_map(|queued| if let Queued::Job(job) = queued { Some(job) } else { None });
        for job in queued.chain(&self.lookups).filter(|_| world.was_cut_short()) {
            world.censor(Metric::PoolWait, job.site, job.submitted);
            count_wait(world, job);
        }
    }
}

fn count_wait(world: &World, job: &Job) {
    let (wait, size) = (world.now() - job.submitted, settings(world).pool_size.0);
    world.count_finding(Concern::PoolSaturation, job.site, wait, Some(job.key.id()), || {
        match job.trip.class {
            JobClass::Lookup => {
                format!("name lookups may take only part of the pool's {size} (host.pool_size)")
            }
            _ => format!("the pool has {size} (host.pool_size)"),
        }
    });
}

fn emit_span(world: &World, thread: usize, Busy { job, started, .. }: &Busy) {
    world.emit(Event::Span {
        lane: Lane::Pool(job.owner.0.process.get() * settings(world).pool_size.0 + thread as u32),
        started: *started,
        site: job.site,
        task: job.key.id(),
    });
}

fn finish(world: &World, process: ThreadId, thread: usize) {
    let mut pools = world.actors().pools.borrow_mut();
    let pool = pools.entry(process).or_default();
    let Some(busy) = pool.threads[thread].take() else { return };
    emit_span(world, thread, &busy);
    let Busy { job, alone, .. } = busy;
    pool.lookups_running -= u32::from(job.trip.class == JobClass::Lookup);
    pool.resting.push((thread, world.now()));
    job.owner.hand_over(job.key, Origin::Pool, (world.now() - job.submitted - alone).max(Time::ZERO));
    pool.start_jobs(world);
}
