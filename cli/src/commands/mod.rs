//! One module per command, each with its `Args` and `execute`.

pub mod calibrate;
pub mod capture;
pub mod compare;
pub mod completions;
pub mod definitions;
pub mod explore;
pub mod find;
pub mod hosts;
pub mod list;
pub mod merge;
pub mod new;
pub mod plot;
pub mod run;
pub mod serve;
pub mod steps;
pub mod sweep;
pub mod tune;
pub mod verify;
pub mod why;
