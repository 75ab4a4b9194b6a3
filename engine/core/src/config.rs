//! What a run is given.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64};

use crate::{Failure, Liveness, Profile, Replay, Time, Value};

/// Everything that decides a run, apart from its script.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The host and its settings.
    pub profile: Profile,
    /// The source of all chance.
    pub seed: u64,
    /// The horizon: the run ends when the clock would pass it.
    pub until: Time,
    /// Samples taken before this time stay out of the metrics.
    pub warmup: Time,
    /// Whether phases, jitter and host overheads are zero.
    pub ideal: bool,
    /// Scenario parameters that differ from their defaults.
    pub params: BTreeMap<String, Value>,
    /// Where a runaway script is stopped.
    pub limits: Limits,
    /// Whether to keep printed lines and look up exact script lines. It changes no metric.
    pub detail: bool,
    /// Overrides the host's seeded choices.
    pub replay: Option<Replay>,
    /// Set it from another thread to end the run as [`End::Stopped`](crate::End::Stopped).
    pub interrupt: Option<Arc<AtomicBool>>,
    /// The run stores its clock here now and then, in nanoseconds.
    pub progress: Option<Arc<AtomicI64>>,
    /// Shared with the watchdog that enforces [`Limits::callback_seconds`].
    #[doc(hidden)]
    pub liveness: Option<Arc<Liveness>>,
}

impl Config {
    /// Seed 1 and a horizon of 60 s on `profile`.
    pub fn new(profile: Profile) -> Config {
        Config {
            profile,
            seed: 1,
            until: Time::from_whole_ms(60_000),
            warmup: Time::ZERO,
            ideal: false,
            params: BTreeMap::new(),
            limits: Limits::default(),
            detail: true,
            replay: None,
            interrupt: None,
            progress: None,
            liveness: None,
        }
    }
}

macro_rules! limits {
    ($($field:ident $variant:ident $flag:literal = $default:expr, $what:literal;)*) => {
        /// The most that a script may use of each resource.
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
        #[non_exhaustive]
        pub struct Limits {
            $(#[doc = concat!("The most ", $what, ".")] pub $field: u64,)*
        }

        impl Default for Limits {
            fn default() -> Limits {
                Limits { $($field: $default,)* }
            }
        }

        /// Names one of the [`Limits`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[doc(hidden)]
        #[non_exhaustive]
        pub enum Limit {
            $($variant,)*
        }

        impl Limit {
            pub const ALL: &[Limit] = &[$(Limit::$variant,)*];

            /// The command-line flag, without its dashes.
            pub fn flag(self) -> &'static str {
                match self { $(Limit::$variant => $flag,)* }
            }

            pub fn what(self) -> &'static str {
                match self { $(Limit::$variant => $what,)* }
            }

            pub fn of(self, limits: &Limits) -> u64 {
                match self { $(Limit::$variant => limits.$field,)* }
            }

            pub fn set(self, limits: &mut Limits, most: u64) {
                match self { $(Limit::$variant => limits.$field = most,)* }
            }
        }
    };
}

limits! {
    operations Operations "max-operations" = 250_000_000, "script operations in one callback while the clock stands still";
    callback_seconds CallbackSeconds "max-callback-seconds" = 20, "seconds of processor time in one callback while the clock stands still";
    recursion Recursion "max-recursion" = 1_000, "nested calls";
    nesting Nesting "max-nesting" = 200, "levels of nesting in source or data";
    source_kb Source "max-source-kb" = 4_096, "KiB in one source file";
    recording_mb Recording "max-recording-mb" = 200, "MB in a capture";
    trace_mb Trace "max-trace-mb" = 2_000, "MB in a Chrome trace, unzipped";
    heap_mb Heap "max-heap-mb" = 512, "MiB of script memory";
    pending Pending "max-pending" = 2_000_000, "pending tasks or microtasks";
    microtasks Microtasks "max-microtasks" = 5_000_000, "microtasks and ticks in one drain";
    instant_tasks InstantTasks "max-instant-tasks" = 2_000_000, "tasks in a row while the clock stands still";
    suspended Suspended "max-suspended" = 20_000, "suspended async functions";
    workers Workers "max-workers" = 256, "live workers";
    output_mb Output "max-output-mb" = 64, "MiB of printed output, at 32 bytes a line besides its text";
    labels Labels "max-labels" = 5_000, "distinct labels and metrics";
}

impl Limit {
    /// Says that the limit was passed, and how to raise it.
    pub fn message(self, limits: &Limits) -> String {
        let hint = match self {
            Limit::Operations => ": the script may never return. Model a long computation with work(ms), or",
            Limit::CallbackSeconds => {
                ". That depends on the machine, so this run may not repeat. Model a long computation with work(ms), or"
            }
            _ => ";",
        };
        format!("more than {} {}{hint} raise the limit with --{}", self.of(limits), self.what(), self.flag())
    }

    /// The same as a failure.
    pub fn failure(self, limits: &Limits) -> Failure {
        Failure { unrepeatable: self == Limit::CallbackSeconds, ..Failure::new(self.message(limits)) }
    }
}
