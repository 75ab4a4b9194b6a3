//! The files that `run` writes.

mod charts;
mod devtools;
mod files;
mod number;
mod stream;
mod tables;
mod trace;
mod watched;

pub use charts::Drawing;
pub use files::{Files, Options, Written};
pub(crate) use watched::Watched;
