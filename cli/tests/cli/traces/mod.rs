//! Chrome traces as scenarios.

mod commands;
mod in_chromium;
mod made;
mod model;
mod reading;
