//! Holds the model against recordings of real runtimes, and against theory.

mod explore;
mod order;
mod support;
mod timing;
