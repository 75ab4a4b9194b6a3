//! The scenarios that are built into loopsim. This crate is internal: it has no public interface of its own.

#![doc(hidden)]

/// A ready experiment.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    /// Its name with the extension of its language.
    pub file: &'static str,
    pub source: &'static str,
    /// The grid that `sweep` takes when it is given none.
    pub grid: Option<&'static str>,
    /// The units of its parameters and recorded metrics. In its header, they would be an edit to stored sweeps.
    pub units: &'static [(&'static str, &'static str)],
}

/// A scenario is in Rhai unless it says `in "js"` or `in "ts"`.
macro_rules! built_in {
    ($name:literal in $language:literal $(, $of:ident: $unit:literal)*) => {
        BuiltIn {
            name: $name,
            file: concat!($name, ".", $language),
            source: include_str!(concat!("../", $name, ".", $language)),
            grid: None,
            units: &[$((stringify!($of), $unit)),*],
        }
    };
    ($name:literal in $language:literal with grid $($units:tt)*) => {
        BuiltIn {
            grid: Some(include_str!(concat!("../", $name, ".csv"))),
            ..built_in!($name in $language $($units)*)
        }
    };
    ($name:literal $($rest:tt)*) => {
        built_in!($name in "rhai" $($rest)*)
    };
}

pub const ALL: &[BuiltIn] = &[
    built_in!("microtask-starvation" with grid, cost: "ms"),
    built_in!("next-tick-starvation" with grid, cost: "ms", file_read_at: "ms", job_done_at: "ms"),
    built_in!("priority-starvation" with grid, cost: "ms"),
    built_in!("timer-drift" with grid, period: "ms", cost: "ms", task: "ms", load: "tasks/s"),
    built_in!("timer-clamp" with grid, delay: "ms", gap: "ms"),
    built_in!("frame-jank" with grid, script: "ms", layout: "ms", task: "ms", every: "ms"),
    built_in!("yield-strategies" with grid, chunk: "ms", job: "ms", job_time: "ms"),
    built_in!("input-latency" with grid, task: "ms", handler: "ms"),
    built_in!("pool-saturation" with grid, hash: "ms", logins: "per s", reads: "per s"),
    built_in!("server-load" with grid, cpu: "ms", hash: "ms", query: "ms", rate: "requests/s"),
    built_in!("fetch-waterfall" with grid, latency: "ms", page_time: "ms"),
    built_in!("timeout-vs-immediate", startup: "ms"),
    built_in!("promise-order"),
    built_in!("offload-to-worker" with grid, job: "ms", job_time: "ms"),
    built_in!("background-tab", period: "ms", cost: "ms", hide_at: "ms", hidden_for: "ms", poll_gap: "ms"),
    built_in!("dns-blocks-files" with grid, lookups: "per s", hashes: "per s", reads: "per s"),
    built_in!("stream-backpressure" in "js" with grid, high_water: "rows", cost: "ms", latency: "ms", buffered_rows: "rows", row_wait: "ms", job_time: "ms"),
    built_in!("retry-storm" in "ts" with grid, rate: "requests/s", service: "ms", timeout: "ms"),
];

/// Recordings of real programs, each with its file's name.
pub const RECORDINGS: &[(&str, &[u8])] = &[
    ("captured-shop.loopcap", include_bytes!("../captured-shop.loopcap")),
    ("traced-dashboard.json.gz", include_bytes!("../traced-dashboard.json.gz")),
];

/// What `loopsim new` starts from.
pub const RHAI_TEMPLATE: &str = include_str!("../templates/new.rhai");
pub const JS_TEMPLATE: &str = include_str!("../templates/new.js");
