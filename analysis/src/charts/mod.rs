//! Charts: data in; SVG, PNG or a part of a page out. Nothing here knows of simulations.
//!
//! ```
//! use loopsim_analysis::charts::{Axis, Chart, Series};
//!
//! let p99 = Series::new("p99", vec![(1.0, 2.5), (2.0, 4.0), (4.0, 9.5)]);
//! let chart = Chart::lines("Lateness", Axis::new("chunk (ms)"), Axis::new("lateness (ms)"), vec![p99]);
//! assert!(chart.svg().contains("chunk (ms)"));
//! ```

mod canvas;
mod chart;
mod data;
mod distribution;
mod figure;
mod fonts;
mod frame;
mod heatmap;
mod lanes;
mod layout;
mod legend;
mod output;
mod overlay;
mod palette;
mod remarks;
mod scale;
mod series;
#[cfg(test)]
mod tests;

pub use chart::Chart;
pub use data::{Axis, Point, Series, Spacing};
pub(crate) use data::{Bar, HIDDEN, Lane, Lanes, time_unit};
pub use figure::Figure;
pub use fonts::FONT_NOTICE;
pub use output::PAGE_HEAD;
pub(crate) use output::{PAGE_SCRIPT, PAGE_STYLES};
pub(crate) use palette::{COLOURS, css_colours};
