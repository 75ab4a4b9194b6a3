//! A scenario: a user's file or a built-in one, in either language, ready to be run on any thread.

mod folder;
mod header;
mod language;
mod loaded;
mod loan;
mod project;
mod recordings;
mod runner;
pub(crate) mod settings;
mod setup;
mod source;
pub mod table;
#[cfg(test)]
mod tests;
mod watchdog;

pub(crate) use folder::{decode, read_source};
pub use language::Language;
pub use loaded::Scenario;
pub use loopsim_scenarios::{ALL as BUILT_IN, JS_TEMPLATE, RHAI_TEMPLATE};
pub(crate) use project::project_root;
pub use recordings::PROCESS_MARK;
pub use setup::{Setup, load_profile};
