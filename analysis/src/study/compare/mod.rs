//! Scenarios, hosts or parameter values, side by side.

mod change;
mod charts;
mod comparison;
mod files;
mod order;
mod runs;
mod sides;
mod words;

pub use comparison::{Comparison, compare};
pub use sides::{Contrast, Side};
