//! The JavaScript guest of loopsim. This crate is internal: it has no public interface of its own.

#![doc(hidden)]

use std::sync::Arc;

use loopsim_core::{Failure, Limits, Outcome, Parameter, Simulation};

/// The files beside a scenario, by their names within its folder.
pub trait Files: Send + Sync {
    /// `None` if there is no such file.
    fn source(&self, name: &str) -> Result<Option<Arc<str>>, Failure>;
    /// The `type` of the `package.json` that governs a file.
    fn package_type(&self, name: &str) -> Option<String>;
}

pub enum Script {}

impl Script {
    pub fn compile(file: &str, _: &str, _: Arc<dyn Files>, _: &Limits) -> Result<Script, Failure> {
        Err(Failure::input("this build runs only Rhai scenarios").at(file, None))
    }

    pub fn parameters(&self) -> &[Parameter] {
        match *self {}
    }

    pub fn run(&self, _: Simulation) -> Outcome {
        match *self {}
    }
}
