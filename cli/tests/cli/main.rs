//! Drives the real binary.

mod files;
mod reading;
mod real;
mod report;
mod scenarios;
mod steps;
mod studies;
mod support;
mod why;
