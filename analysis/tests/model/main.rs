//! Holds the model against recordings of real runtimes, and against theory.

mod order;
mod support;
