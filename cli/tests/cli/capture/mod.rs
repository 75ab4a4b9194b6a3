//! `capture`, and every command on a capture.

mod commands;
mod damaged;
#[cfg(target_os = "linux")]
mod on_node;
