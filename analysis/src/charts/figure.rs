//! What a user may change about any chart.

use super::data::Spacing;

/// Each field that is set replaces the chart's own choice.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figure {
    pub title: Option<String>,
    pub x_label: Option<String>,
    /// One for each y axis, from the top, and then for the colours of a heatmap.
    pub y_labels: Vec<String>,
    pub x_scale: Option<Spacing>,
    /// In a heatmap, this and `y_range` apply to the colours.
    pub y_scale: Option<Spacing>,
    pub x_range: [Option<f64>; 2],
    pub y_range: [Option<f64>; 2],
    /// Width and height in pixels.
    pub size: Option<(u32, u32)>,
}
