//! `report.html`: one file that works offline.

/// The styles that every report shares, in light and dark. A chart's SVG goes inline in a `<figure>`.
pub const STYLESHEET: &str = include_str!("base.css");
