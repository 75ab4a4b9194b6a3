//! The JavaScript guest of loopsim, on QuickJS. This crate is internal: it has no public interface of its own.
//!
//! `natives` gives the host's functions to the JavaScript in `glue`, which only shapes them into the
//! APIs that scripts know. Every scheduling rule is in `loopsim-core`.

#![doc(hidden)]

mod errors;
mod glue;
mod guest;
mod jobs;
mod modules;
mod natives;
mod needs_node;
mod parameters;
mod realm;
mod script;
mod sites;
mod sources;
mod thrown;
mod vm;

pub use needs_node::{lacks_node, may_need_node};
pub use script::Script;
pub use sources::Files;

/// TypeScript's declarations of the `sim` global.
pub const DEFINITIONS: &str = include_str!("../sim.d.ts");
