//! A scenario, compiled once and run many times on one thread.

use std::rc::Rc;
use std::sync::Arc;

use loopsim_core::{Failure, Limits, Outcome, Parameter, Simulation};

use crate::realm::{Entry, Realm};
use crate::sources::{Files, Sources, heap_bytes, parameters};
use crate::vm::Memory;

/// A JavaScript scenario.
pub struct Script {
    sources: Rc<Sources>,
    parameters: Vec<Parameter>,
}

impl Script {
    /// Compiles `source`; `file` names it in errors. The thread needs [`loopsim_core::EventLoop::stack_bytes`] of stack.
    pub fn compile(
        file: &str,
        source: &str,
        files: Arc<dyn Files>,
        limits: &Limits,
    ) -> Result<Script, Failure> {
        let sources = Sources::new(file, source, files, limits)?;
        Ok(Script { parameters: parameters::declared(&sources), sources: Rc::new(sources) })
    }

    /// The parameters that it and the files that it names declare, in order, with repeats.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    pub fn run(&self, simulation: Simulation) -> Outcome {
        simulation.run(|event_loop| {
            let memory = Memory::new(heap_bytes(&event_loop.config().limits));
            Realm::start(
                event_loop,
                self.sources.clone(),
                memory,
                Entry::File(self.sources.main.clone()),
                None,
            )
        })
    }
}
