//! `loopsim serve`: a page with an editor, controls and the views of a run, and the server behind it.
//!
//! The page holds what the user is working on, and sends all of it with each request. The server holds only
//! recordings that it has read, and the figures of recent runs.

mod assets;
mod bench;
mod controls;
mod experiment;
mod guard;
mod library;
mod project;
mod replies;
mod server;
mod shelf;

pub use bench::Options;
pub use server::Workbench;
