//! What the user asks `plot` for.

use crate::study::budget::Budget;

/// How a table is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The mean of `y` at each `x`, with its 95% interval.
    Line,
    /// A mark for each row.
    Scatter,
    /// The distribution of `y`, or of `x` if there is no `y`.
    Cdf,
    /// The percentiles of the same, from p50 to p99.9.
    Tail,
    /// The mean of `y` for each pair of `x` and `by`.
    Heatmap,
}

/// What to draw, by the names of columns.
#[derive(Clone, Debug)]
pub struct Plot {
    pub kind: Kind,
    /// The column along the bottom.
    pub x: Option<String>,
    /// The columns of values.
    pub y: Vec<String>,
    /// The columns whose values each get a series.
    pub by: Vec<String>,
    /// The columns whose values each get a panel.
    pub facets: Vec<String>,
    /// Columns, each with a value that a row may have in it.
    pub filters: Vec<(String, String)>,
    /// What to draw as lines, if not the budgets of the table's sweep.
    pub budgets: Vec<Budget>,
}
