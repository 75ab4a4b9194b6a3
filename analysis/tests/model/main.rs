//! Holds the model against recordings of real runtimes, and against theory.

mod blink;
mod cores;
mod explore;
mod fingerprints;
mod languages;
mod order;
mod page;
mod properties;
mod rules;
mod servers;
mod starvation;
mod support;
mod theory;
mod timing;
