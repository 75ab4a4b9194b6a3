//! Where and how a study's results are written.

use std::path::PathBuf;

/// Where and how results are written.
#[derive(Clone, Debug)]
pub struct Output {
    /// The folder.
    pub folder: PathBuf,
    /// Whether other results in it may be replaced.
    pub force: bool,
    /// Whether charts are PNG and not SVG.
    pub png: bool,
}
