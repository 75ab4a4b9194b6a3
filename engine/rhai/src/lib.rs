//! The Rhai guest of loopsim. This crate is internal: it has no public interface of its own.

#![doc(hidden)]

mod api;
mod async_calls;
mod callable;
mod compiled;
mod definitions;
mod errors;
mod fiber;
mod frames;
mod meter;
mod promise;
mod realm;
mod reason;
mod script;
mod stacks;
mod syntax;
mod values;

pub use definitions::definitions;
pub use script::Script;
pub use stacks::address_space_cap;
