//! Where and how a study's results are written.

use std::path::PathBuf;

/// Where and how results are written.
#[derive(Clone, Debug, Default)]
pub struct Output {
    /// The folder.
    pub folder: PathBuf,
    /// Whether other results in it may be replaced.
    pub force: bool,
    /// Whether charts are PNG and not SVG.
    pub png: bool,
    /// The most metrics that few runs have which still get columns in a sweep's tables.
    pub max_rare_metrics: usize,
}
