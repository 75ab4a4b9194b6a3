//! The guest that plays a recording of a real program. It knows no file format. This crate is internal: it has
//! no public interface of its own.

#![doc(hidden)]

mod band;
mod given;
pub mod page;
mod service;

use std::sync::Arc;

use loopsim_core::{Config, Outcome, Parameter, Simulation};

pub use band::{BAND_WORDS, CAPACITY, COST_UNCERTAINTY, INP, band, band_names};
pub use service::*;

/// What can be replayed.
#[derive(Clone)]
pub enum Program {
    Service(Arc<Recording>),
    Page(Arc<page::Page>),
}

impl Program {
    /// How long the recording lasted, in ms.
    pub fn span(&self) -> f64 {
        match self {
            Program::Service(recording) => recording.span,
            Program::Page(page) => page.span,
        }
    }

    pub fn parameters(&self) -> Vec<Parameter> {
        match self {
            Program::Service(recording) => recording.parameters(),
            Program::Page(page) => page.parameters(),
        }
    }

    /// Plays it with the parameters of `config`, which is that of `simulation`, and adds the bands.
    pub fn predict(&self, config: &Config, simulation: Simulation) -> Outcome {
        match self {
            Program::Service(recording) => predict(recording, config, simulation),
            Program::Page(page) => page::predict(page, config, simulation),
        }
    }
}
