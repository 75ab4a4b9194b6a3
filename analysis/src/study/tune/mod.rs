//! The best point that keeps some budgets, in fewer runs than a sweep.

mod answer;
mod chart;
mod goal;
mod race;
mod search;

pub use answer::Tuning;
pub use goal::Goal;
pub use search::tune;
