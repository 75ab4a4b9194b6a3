//! Reads recordings of real programs, for the replay guest. It runs nothing real.

mod capture;
mod figures;
mod node_version;
mod recorded;

use std::path::Path;

use loopsim_core::Failure;
pub(crate) use node_version::NodeVersion;
pub use recorded::{Recorded, Warning};

pub const CAPTURE_EXTENSION: &str = "loopcap";

pub(crate) fn is_recording(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(CAPTURE_EXTENSION))
}

/// `name` is the file as errors name it.
pub fn read(name: &str, bytes: &[u8]) -> Result<Recorded, Failure> {
    capture::read(name, bytes)?.checked()
}
