//! Reads recordings of real programs, for the replay guest. It runs nothing real.

pub(crate) mod blame;
mod capture;
mod figures;
mod node_version;
mod recorded;
mod trace;

use std::path::Path;

pub use capture::read as read_capture;
pub(crate) use node_version::NodeVersion;
pub use recorded::{Captured, Origin, Recorded, Traced, Warning};
pub(crate) use trace::read as read_trace;

pub const CAPTURE_EXTENSION: &str = "loopcap";
/// The later ones are no Chrome traces, but are taken for them. The reader says what to record instead.
const TRACE_EXTENSIONS: [&str; 9] =
    ["json", "gz", "trace", "zip", "cpuprofile", "har", "pftrace", "perfetto-trace", "heapsnapshot"];

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

pub(crate) fn is_capture(path: &Path) -> bool {
    has_extension(path, &[CAPTURE_EXTENSION])
}

pub(crate) fn is_trace(path: &Path) -> bool {
    has_extension(path, &TRACE_EXTENSIONS)
}
