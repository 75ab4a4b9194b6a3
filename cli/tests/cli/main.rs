//! Drives the real binary.

mod scenarios;
mod support;
