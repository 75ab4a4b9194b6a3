//! The Rhai guest of loopsim. This crate is internal: it has no public interface of its own.

#![doc(hidden)]

mod api;
mod callable;
mod definitions;
mod errors;
mod fiber;
mod frames;
mod meter;
mod promise;
mod realm;
mod script;
mod stacks;
mod syntax;

pub use definitions::definitions;
pub use script::Script;
