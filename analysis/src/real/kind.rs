//! The real runtimes, and where to find them.

use std::path::{Path, PathBuf};

use loopsim_core::{Failure, Profile};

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

    pub(super) fn advice(self) -> &'static str {
        match self {
            Kind::Node => {
                "Install Node 18 or later (`apt install nodejs`, `brew install node`, or from nodejs.org)"
            }
            Kind::Chromium => {
                "Install Chromium (`apt install chromium`, `dnf install chromium`) or Google Chrome"
            }
        }
    }

    pub(super) fn find(self, given: Option<&Path>) -> Result<PathBuf, Failure> {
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
