//! The hosts. Each owns its queues, its settings and its policy for errors.

mod browser;
mod node;

pub use browser::Browser;
pub use node::{Node, PoolWork, SocketEvent};

use crate::kernel::Host;
use crate::profile::BuiltIn;
use crate::{Config, Failure, Profile, unknown};

static BUILT_IN: [BuiltIn; 6] = {
    let [node24, node22, node20, node18] = node::VERSIONS;
    [browser::BLINK, node24, node22, node20, node18, browser::STANDARD]
};

/// The host of a run's main thread.
pub(crate) fn for_run(config: &Config) -> Box<dyn Host> {
    node::NodeHost::for_run(config)
        .or_else(|| browser::BrowserHost::for_run(config))
        .expect("a profile has a host")
}

impl Profile {
    /// The name and description of each built-in host.
    pub fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
        BUILT_IN.iter().map(|host| (host.name, host.about))
    }

    /// A built-in host; `node` is the newest Node.
    pub fn named(name: &str) -> Result<Profile, Failure> {
        let lower = name.trim().to_lowercase();
        let wanted = if lower == "node" { "node24" } else { &lower };
        let known = || Profile::built_in().map(|(name, _)| name).chain(["node"]);
        let base = BUILT_IN.iter().find(|host| host.name == wanted);
        Profile::among(&BUILT_IN, base.ok_or_else(|| Failure::input(unknown("host", name, known())))?)
    }

    /// Reads the text of a profile file; `file` names it in results and errors.
    pub fn from_toml(file: &str, text: &str) -> Result<Profile, Failure> {
        Profile::read(file, text, Profile::named)
    }

    /// Whether its loop is Node's and not a browser's.
    pub fn is_node(&self) -> bool {
        self.typed::<node::Settings>(false).is_some()
    }
}
