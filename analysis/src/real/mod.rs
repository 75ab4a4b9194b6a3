//! Runs a JavaScript scenario on a real Node or Chromium.

pub mod calibrate;
mod chromium;
mod devtools;
mod node;
mod prelude;
mod report;
mod server;
pub mod verify;

use std::path::{Path, PathBuf};

use loopsim_core::{Config, Failure, Profile, Time};
pub use report::{Ending, Output, RealRun};

use crate::scenario::Scenario;

/// Which real runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Node,
    Chromium,
}

impl Kind {
    /// The runtime that a profile describes.
    pub fn of(profile: &Profile) -> Kind {
        if profile.is_node() { Kind::Node } else { Kind::Chromium }
    }

    pub fn name(self) -> &'static str {
        match self {
            Kind::Node => "Node",
            Kind::Chromium => "Chromium",
        }
    }

    fn programs(self) -> &'static [&'static str] {
        match self {
            Kind::Node => &["node", "nodejs"],
            Kind::Chromium => &["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Kind::Node => {
                "Install Node 18 or later (`apt install nodejs`, `brew install node`, or from nodejs.org)"
            }
            Kind::Chromium => {
                "Install Chromium (`apt install chromium`, `dnf install chromium`) or Google Chrome"
            }
        }
    }

    fn find(self, given: Option<&Path>) -> Result<PathBuf, Failure> {
        let found = match given {
            Some(path) => which::which(path).map_err(|_| format!("`{}` is not a program", path.display())),
            None => (self.programs().iter())
                .find_map(|name| which::which(name).ok())
                .ok_or_else(|| format!("there is no `{}` on PATH", self.programs()[0])),
        };
        found.map_err(|cause| {
            Failure::input(format!("{cause}. {}, or give its path with --bin", self.advice()))
        })
    }
}

/// One real run.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub scenario: &'a Scenario,
    /// Gives the parameters, the seed, the warm-up, the horizon and the size of Node's pool.
    pub config: &'a Config,
    /// A page never exits, so it is left running for this long, and then for as long as it reports more.
    pub expected: Time,
    /// Whether to wrap timers and frames, to take their built-in metrics.
    pub times_callbacks: bool,
}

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
            Driver::Node(node) => node.host(),
            Driver::Chromium(_) => "chromium",
        }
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

fn trouble(what: &str, cause: impl std::fmt::Display) -> Failure {
    Failure::input(format!("{what}: {cause}"))
}

fn duration(time: Time) -> std::time::Duration {
    std::time::Duration::from_nanos(time.nanos().max(0) as u64)
}

fn check_interrupt(config: &Config) -> Result<(), Failure> {
    let interrupted =
        config.interrupt.as_ref().is_some_and(|flag| flag.load(std::sync::atomic::Ordering::Relaxed));
    if interrupted { Err(Failure::new("interrupted")) } else { Ok(()) }
}
