//! What Node's file, crypto, DNS and zlib calls ask of the pool.

use super::Node;
use super::Settings;
use crate::actors::{JobClass, Trip};
use crate::kernel::Body;
use crate::{Callback, Flow, Source, Time};

/// A call that uses the pool. `latency` is what a slow disk adds to a file's first trip.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PoolWork {
    Compute(Time),
    /// One system call, such as `stat`, `open` or a `read` of so many bytes.
    FileCall {
        bytes: f64,
        latency: Time,
    },
    ReadFile {
        bytes: f64,
        latency: Time,
    },
    WriteFile {
        bytes: f64,
        latency: Time,
    },
    Lookup,
    Pbkdf2 {
        rounds: f64,
        wide_digest: bool,
    },
    /// N × r × p.
    Scrypt {
        cost: f64,
    },
    Deflate {
        input: f64,
        output: f64,
    },
    Inflate {
        output: f64,
    },
}

impl PoolWork {
    /// Its `nth` trip, if it has that many.
    fn trip(self, nth: u64, settings: &Settings) -> Option<Trip> {
        let file = |bytes: f64, latency: Time| Trip {
            class: JobClass::File,
            cost: settings.file_call + settings.file_mb.scaled(bytes / 1e6) + latency,
        };
        let compute = |cost: Time| Trip { class: JobClass::Compute, cost };
        let only = |trip: Trip| (nth == 0).then_some(trip);
        let in_chunks = |total: Time, output: f64| {
            let trips = (output / (f64::from(settings.zlib_chunk.0) * 1024.0)).floor() + 1.0;
            // One more trip flushes the stream (lib/zlib.js, `_flush`).
            (nth as f64 <= trips)
                .then(|| compute(if (nth as f64) < trips { total.scaled(1.0 / trips) } else { Time::ZERO }))
        };
        match self {
            PoolWork::Compute(cost) => only(compute(cost)),
            PoolWork::FileCall { bytes, latency } => only(file(bytes, latency)),
            // Open, fstat, a read per chunk, close (lib/internal/fs/read/context.js).
            PoolWork::ReadFile { bytes, latency } => {
                let chunk = f64::from(settings.read_chunk.0) * 1024.0;
                let (reads, done) = ((bytes / chunk).ceil().max(1.0), nth as f64 - 2.0);
                match nth {
                    0 => Some(file(0.0, latency)),
                    1 => Some(file(0.0, Time::ZERO)),
                    _ => (done <= reads).then(|| file((bytes - done * chunk).clamp(0.0, chunk), Time::ZERO)),
                }
            }
            // Open, write, close (lib/fs.js).
            PoolWork::WriteFile { bytes, latency } => {
                [file(0.0, latency), file(bytes, Time::ZERO), file(0.0, Time::ZERO)]
                    .get(nth as usize)
                    .copied()
            }
            PoolWork::Lookup => only(Trip { class: JobClass::Lookup, cost: settings.lookup }),
            PoolWork::Pbkdf2 { rounds, wide_digest } => only(compute(
                if wide_digest { settings.pbkdf2_wide } else { settings.pbkdf2 }.scaled(rounds / 1e3),
            )),
            PoolWork::Scrypt { cost } => {
                only(compute(settings.scrypt.scaled(cost / f64::from(settings.scrypt_cost.0))))
            }
            PoolWork::Deflate { input, output } => in_chunks(settings.deflate_mb.scaled(input / 1e6), output),
            PoolWork::Inflate { output } => in_chunks(settings.inflate_mb.scaled(output / 1e6), output),
        }
    }
}

impl Node<'_> {
    /// Takes `work` through the pool, a turn of the loop per trip, then calls `callback`.
    pub fn use_pool(&self, work: PoolWork, callback: Callback) -> Flow {
        self.take_trip(work, 0, callback)
    }

    fn take_trip(&self, work: PoolWork, nth: u64, callback: Callback) -> Flow {
        let settings = self.settings;
        let (Some(trip), site) = (work.trip(nth, settings), callback.site) else { return Ok(()) };
        let next = match work.trip(nth + 1, settings) {
            None => Body::Call(callback),
            Some(_) => Node::steps(move |node| {
                node.state.borrow_mut().drain_is_due = true;
                node.take_trip(work, nth + 1, callback)
            }),
        };
        let rest = self.state.borrow().pool_used.map_or(Time::NEVER, |used| self.now() - used);
        self.compute(settings.pool_call_cold.scaled(self.world().settings.coldness(rest)))?;
        self.state.borrow_mut().pool_used = Some(self.now());
        self.submit(trip, self.draft(Source::Io, site, next))
    }

    /// Does `work` on this thread, as the `Sync` functions do.
    pub fn block_on(&self, work: PoolWork) -> Flow {
        let trips = (0..).map_while(|nth| work.trip(nth, self.settings));
        self.work_for_script(Time::ZERO)?;
        trips.into_iter().try_for_each(|trip| {
            if trip.class == JobClass::Compute { self.compute(trip.cost) } else { self.pass(trip.cost) }
        })
    }
}
