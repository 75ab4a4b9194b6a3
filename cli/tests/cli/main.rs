//! Drives the real binary.

mod files;
mod reading;
mod report;
mod scenarios;
mod studies;
mod steps;
mod support;
mod why;
