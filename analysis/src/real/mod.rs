//! Real runtimes: runs a JavaScript scenario on Node or Chromium, or records a Node program.

pub mod calibrate;
pub mod capture;
mod chromium;
mod devtools;
mod job;
mod kind;
mod node;
mod prelude;
mod report;
mod runtime;
mod server;
pub mod verify;

pub use job::Job;
pub use kind::Kind;
pub use report::{Ending, Output, RealRun};
pub use runtime::Runtime;
