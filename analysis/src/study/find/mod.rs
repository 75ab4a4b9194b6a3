//! The smallest value of a parameter at which a condition holds.

mod chart;
mod lattice;
mod probe;
mod search;

pub use probe::Target;
pub use search::{Answer, Question, find};
