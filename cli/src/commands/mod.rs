//! One module per command, each with its `Args` and `execute`.

pub mod completions;
pub mod hosts;
pub mod list;
pub mod new;
pub mod run;
pub mod steps;
pub mod why;
