//! The Rhai guest of loopsim. This crate is internal: it has no public interface of its own.

#![doc(hidden)]

mod api;
mod callable;
mod errors;
mod fiber;
mod meter;
mod promise;
mod realm;
mod script;
mod syntax;

pub use api::{Signature, signatures};
pub use script::Script;
