//! Drives the real binary.

mod scenarios;
mod studies;
mod support;
