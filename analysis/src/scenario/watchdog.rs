//! Does work on a thread of its own while the caller watches its processor time. This is the only place
//! where real time touches a run.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use loopsim_core::{Failure, Liveness};

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// How long a run has to end by itself, with its exact line and its output, once it has been told to.
const GRACE: Duration = Duration::from_secs(1);

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;

/// A thread that keeps a state `S` from job to job.
pub(super) struct WatchedThread<S> {
    jobs: mpsc::Sender<Job<S>>,
    handle: JoinHandle<()>,
    pub stack_bytes: usize,
}

/// Why a job gave no result. Its thread is then of no more use.
pub(super) enum Lost {
    /// It is inside a built-in function, which nothing can interrupt.
    Stuck,
    /// The same, and the user would not wait.
    Interrupted,
    /// It panicked, or had no thread.
    Failed(Failure),
}

/// What to watch a job by.
pub(super) struct Watch<'a> {
    pub liveness: &'a Liveness,
    /// The processor time that it may take without an advance.
    pub allowed: Duration,
    pub interrupt: Option<&'a AtomicBool>,
}

impl<S: Default + 'static> WatchedThread<S> {
    pub fn start(stack_bytes: usize) -> std::io::Result<WatchedThread<S>> {
        let (jobs, inbox) = mpsc::channel::<Job<S>>();
        let handle =
            thread::Builder::new().name("run".to_owned()).stack_size(stack_bytes).spawn(move || {
                let mut state = S::default();
                inbox.iter().for_each(|job| job(&mut state));
            })?;
        Ok(WatchedThread { jobs, handle, stack_bytes })
    }

    pub fn run<T: Send + 'static>(
        &self,
        watch: &Watch,
        job: impl FnOnce(&mut S) -> T + Send + 'static,
    ) -> Result<T, Lost> {
        let (reply, result) = mpsc::sync_channel(1);
        // Were the thread gone, `reply` would be dropped, which the loop below reports.
        _ = self.jobs.send(Box::new(move |state| {
            let result = catch_unwind(AssertUnwindSafe(|| job(state)));
            let panicked = result.is_err();
            _ = reply.send(result);
            // To end the thread would drop what the panic left half done, and a second panic there aborts.
            if panicked {
                loop {
                    thread::park();
                }
            }
        }));
        let mut last_advance = None;
        let lost = loop {
            match result.recv_timeout(BETWEEN_LOOKS) {
                Ok(Ok(value)) => return Ok(value),
                Ok(Err(panic)) => {
                    let text = panic.downcast_ref::<String>().map(String::as_str);
                    break internal_error(
                        text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic"),
                    );
                }
                Err(RecvTimeoutError::Disconnected) => break internal_error("its thread has ended"),
                Err(RecvTimeoutError::Timeout) => {}
            }
            let (advances, time) = (watch.liveness.advances(), platform::processor_time(&self.handle));
            last_advance = last_advance.filter(|(seen, _)| *seen == advances).or(Some((advances, time)));
            let standstill = last_advance.map_or(Duration::ZERO, |(_, since)| time.saturating_sub(since));
            if standstill >= GRACE && watch.interrupt.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
                break Lost::Interrupted;
            } else if standstill >= watch.allowed.saturating_add(GRACE) {
                break Lost::Stuck;
            } else if standstill >= watch.allowed {
                watch.liveness.give_up();
            }
        };
        watch.liveness.give_up();
        platform::run_only_when_idle(&self.handle);
        Err(lost)
    }
}

fn internal_error(cause: &str) -> Lost {
    Lost::Failed(Failure::from_machine(format!("this run met a bug in loopsim itself: {cause}")))
}

#[cfg(target_os = "linux")]
mod platform {
    use std::os::unix::thread::JoinHandleExt;
    use std::thread::JoinHandle;
    use std::time::Duration;

    pub fn processor_time(thread: &JoinHandle<()>) -> Duration {
        // SAFETY: the handle keeps the thread's id valid, all zeros are a `timespec`, and the calls only write
        // to the two locals. If one fails the time stays zero.
        let time = unsafe {
            let (mut clock, mut time) = (0, std::mem::zeroed::<libc::timespec>());
            if libc::pthread_getcpuclockid(thread.as_pthread_t() as _, &mut clock) == 0 {
                libc::clock_gettime(clock, &mut time);
            }
            time
        };
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    }

    /// So that an abandoned thread takes next to nothing from other runs.
    pub fn run_only_when_idle(thread: &JoinHandle<()>) {
        // SAFETY: the handle keeps the thread's id valid, and this policy wants a priority of zero.
        unsafe {
            libc::pthread_setschedparam(thread.as_pthread_t() as _, libc::SCHED_IDLE, &std::mem::zeroed())
        };
    }
}

/// Elsewhere, elapsed time stands in for a thread's processor time.
#[cfg(not(target_os = "linux"))]
mod platform {
    use std::sync::LazyLock;
    use std::thread::JoinHandle;
    use std::time::{Duration, Instant};

    pub fn processor_time(_: &JoinHandle<()>) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    pub fn run_only_when_idle(_: &JoinHandle<()>) {}
}
