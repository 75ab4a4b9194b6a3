//! The scenarios that are built into loopsim. This crate is internal: it has no public interface of its own.

#![doc(hidden)]

/// A ready experiment.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    /// Its Rhai source.
    pub source: &'static str,
    /// The grid that `sweep` takes when it is given none.
    pub grid: Option<&'static str>,
}

macro_rules! built_in {
    ($name:literal) => {
        BuiltIn { name: $name, source: include_str!(concat!("../", $name, ".rhai")), grid: None }
    };
    ($name:literal with grid) => {
        BuiltIn { grid: Some(include_str!(concat!("../", $name, ".csv"))), ..built_in!($name) }
    };
}

pub const ALL: &[BuiltIn] = &[
    built_in!("microtask-starvation" with grid),
    built_in!("next-tick-starvation" with grid),
    built_in!("priority-starvation" with grid),
    built_in!("timer-drift" with grid),
    built_in!("timer-clamp" with grid),
    built_in!("frame-jank" with grid),
    built_in!("yield-strategies" with grid),
    built_in!("input-latency" with grid),
    built_in!("pool-saturation" with grid),
    built_in!("server-load" with grid),
    built_in!("fetch-waterfall" with grid),
    built_in!("timeout-vs-immediate"),
    built_in!("promise-order"),
    built_in!("offload-to-worker" with grid),
    built_in!("background-tab"),
    built_in!("dns-blocks-files" with grid),
];

/// What `loopsim new` starts from.
pub const RHAI_TEMPLATE: &str = include_str!("../templates/new.rhai");
pub const JS_TEMPLATE: &str = include_str!("../templates/new.js");
