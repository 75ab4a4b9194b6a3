//! The JavaScript guest of loopsim, on QuickJS. This crate is internal: it has no public interface of its own.
//!
//! In `apis`, natives give the host's functions to JavaScript glue, which only shapes them into the
//! APIs that scripts know. Every scheduling rule is in `loopsim-core`.

#![doc(hidden)]

mod apis;
mod errors;
mod glue;
mod guest;
mod jobs;
mod modules;
mod needs_node;
mod realm;
mod script;
mod sites;
mod sources;
mod thrown;
mod vm;

pub use needs_node::{lacks_node, may_need_node};
pub use script::Script;
pub use sources::{Files, Kind, Unresolved, originals};

/// TypeScript's declarations of the `sim` global.
pub const DEFINITIONS: &str = include_str!("../sim.d.ts");
