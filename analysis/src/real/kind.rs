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

    /// Names to look for on PATH, and places where an installer puts the program without that.
    fn programs(self) -> &'static [&'static str] {
        match self {
            Kind::Node => &["node", "nodejs"],
            Kind::Chromium => &[
                "chromium",
                "chromium-browser",
                "google-chrome",
                "google-chrome-stable",
                "/Applications/Chromium.app/Contents/MacOS/Chromium",
                "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
            ],
        }
    }

    pub(super) fn advice(self) -> &'static str {
        match self {
            Kind::Node => {
                "Install Node 18 or later (`apt install nodejs`, `brew install node`, or from nodejs.org)"
            }
            Kind::Chromium if cfg!(target_os = "macos") => {
                "Install Google Chrome or Chromium in /Applications"
            }
            Kind::Chromium => {
                "Install Chromium (`apt install chromium`, `dnf install chromium`) or Google Chrome"
            }
        }
    }

    /// Chromium is started through `/bin/sh`, which gives it the two pipes of its protocol.
    fn check_platform(self, family: &str) -> Result<(), Failure> {
        if self == Kind::Chromium && family != "unix" {
            return Err(Failure::input(
                "loopsim can drive a real Chromium only on Linux and macOS; on Windows, run it in WSL",
            ));
        }
        Ok(())
    }

    fn first_found(self, locate: impl Fn(&str) -> Option<PathBuf>) -> Option<PathBuf> {
        self.programs().iter().find_map(|name| locate(name))
    }

    pub(super) fn find(self, given: Option<&Path>) -> Result<PathBuf, Failure> {
        self.check_platform(std::env::consts::FAMILY)?;
        let found = match given {
            Some(path) => which::which(path).map_err(|_| format!("`{}` is not a program", path.display())),
            None => self
                .first_found(|name| which::which(name).ok())
                .ok_or_else(|| format!("there is no `{}` on PATH", self.programs()[0])),
        };
        found.map_err(|cause| {
            Failure::input(format!("{cause}. {}, or give its path with --bin", self.advice()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chrome_is_found_where_a_mac_keeps_it() {
        let installed = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
        let found = Kind::Chromium.first_found(|name| (name == installed).then(|| name.into()));
        assert_eq!(found, Some(installed.into()));
    }

    #[test]
    fn on_windows_the_platform_gets_the_blame_and_not_chromium() {
        assert!(Kind::Chromium.check_platform("windows").unwrap_err().message.contains("on Windows"));
        assert!(Kind::Node.check_platform("windows").and(Kind::Chromium.check_platform("unix")).is_ok());
    }
}
