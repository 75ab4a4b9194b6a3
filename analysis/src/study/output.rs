//! Where and how a study's results are written.

use std::path::PathBuf;

use crate::charts::Figure;

/// Where and how results are written.
#[derive(Clone, Debug, Default)]
pub struct Output {
    /// The folder.
    pub folder: PathBuf,
    /// Whether other results in it may be replaced.
    pub force: bool,
    /// Whether charts are PNG and not SVG.
    pub png: bool,
    /// What the user has set about every chart.
    pub figure: Figure,
    /// The most metrics that few runs have which still get columns in a sweep's tables.
    pub max_rare_metrics: usize,
}
