//! Runs a JavaScript scenario on a real Node or Chromium.

pub mod calibrate;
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
