//! Either real runtime, behind one interface.

use std::path::Path;

use loopsim_core::{Failure, Profile};

use super::job::{Job, trouble};
use super::kind::Kind;
use super::report::RealRun;
use super::{chromium, node, server};

enum Driver {
    Node(node::Node),
    Chromium(Box<chromium::Chromium>),
}

/// A real runtime, ready to run scenarios one after another.
pub struct Runtime {
    driver: Driver,
    server: server::Server,
}

impl Runtime {
    /// Starts `program`, or else the one on PATH.
    pub fn start(kind: Kind, program: Option<&Path>) -> Result<Runtime, Failure> {
        let program = kind.find(program)?;
        let server = server::Server::start().map_err(|error| trouble("cannot listen on 127.0.0.1", error))?;
        let driver = match kind {
            Kind::Node => Driver::Node(node::Node::inspect(program)?),
            Kind::Chromium => Driver::Chromium(Box::new(chromium::Chromium::launch(&program)?)),
        };
        Ok(Runtime { driver, server })
    }

    /// Such as `Node v24.16.0, libuv 1.52.1`.
    pub fn version(&self) -> &str {
        match &self.driver {
            Driver::Node(node) => &node.version,
            Driver::Chromium(chromium) => &chromium.version,
        }
    }

    /// The built-in host that is most like it.
    pub fn host(&self) -> &'static str {
        match &self.driver {
            Driver::Node(node) => node.numbers.host(),
            Driver::Chromium(_) => "chromium",
        }
    }

    /// That host with the rules of the libraries that this runtime is linked with, and those that differ.
    pub fn profile(&self) -> Result<(Profile, Vec<String>), Failure> {
        let (mut profile, mut changes) = (Profile::named(self.host())?, Vec::new());
        if let Driver::Node(node) = &self.driver {
            let usual = profile.settings();
            for (name, holds) in node.numbers.rules() {
                if usual.iter().any(|rule| rule.name == name && rule.value.to_string() != holds.to_string()) {
                    profile.set(name, &holds.to_string())?;
                    changes.push(format!("host.{name}={holds}"));
                }
            }
        }
        Ok((profile, changes))
    }

    /// Executes the scenario, with all the rights of this process.
    pub fn run(&mut self, job: Job) -> Result<RealRun, Failure> {
        let run = match &mut self.driver {
            Driver::Node(node) => node.run(job, &self.server),
            Driver::Chromium(chromium) => chromium.run(job, &self.server),
        }?;
        match &run.refusal {
            Some(message) => Err(Failure::input(message).at(job.scenario.file(), None)),
            None => Ok(run),
        }
    }
}
