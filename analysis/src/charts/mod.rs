//! Charts: data in, SVG or PNG out.
//!
//! ```
//! use loopsim_analysis::chart::{Axis, Chart, Series};
//!
//! let p99 = Series::new("p99", vec![(1.0, 2.5), (2.0, 4.0), (4.0, 9.5)]);
//! let chart = Chart::lines("Lateness", Axis::new("chunk (ms)"), Axis::new("lateness (ms)"), vec![p99]);
//! assert!(chart.svg().contains("chunk (ms)"));
//! ```

mod canvas;
mod frame;
mod heatmap;
mod lanes;
mod palette;
mod render;
mod scale;
mod series;
#[cfg(test)]
mod tests;

use std::{fs, io, path::Path};

use canvas::Canvas;
pub(crate) use lanes::{Bar, Lane, Lanes};
pub(crate) use palette::{COLOURS, css_colours};

/// The licence of the font that is built in to measure and draw text.
pub const FONT_NOTICE: &str = include_str!("../../licenses/DejaVu.txt");

/// One axis: its label, with the unit, and how values are placed along it.
#[derive(Clone, Debug)]
pub struct Axis {
    label: String,
    kind: AxisKind,
}

#[derive(Clone, Debug)]
enum AxisKind {
    Linear,
    Log,
    Categories(Vec<String>),
}

impl Axis {
    /// A linear axis.
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), kind: AxisKind::Linear }
    }

    /// A logarithmic axis. If the data reaches zero or below, it turns linear near zero, so nothing is lost.
    pub fn log(label: impl Into<String>) -> Self {
        Self { label: label.into(), kind: AxisKind::Log }
    }

    /// An axis of names, on which a value is an index into `names`.
    pub fn categories(label: impl Into<String>, names: Vec<String>) -> Self {
        Self { label: label.into(), kind: AxisKind::Categories(names) }
    }
}

/// A labelled set of `(x, y)` points. Those that are not finite are left out.
#[derive(Clone, Debug)]
pub struct Series {
    label: String,
    points: Vec<(f64, f64)>,
    band: Vec<(f64, f64, f64)>,
    colour: Option<usize>,
}

impl Series {
    /// The points may come in any order. An empty label keeps the series out of the legend.
    pub fn new(label: impl Into<String>, points: Vec<(f64, f64)>) -> Self {
        let mut series = Self { label: label.into(), points, band: Vec::new(), colour: None };
        series.points.retain(|(x, y)| x.is_finite() && y.is_finite());
        series.points.sort_by(|a, b| a.0.total_cmp(&b.0));
        series
    }

    fn colour(&self, index: usize) -> plotters::style::RGBColor {
        palette::series(self.colour.unwrap_or(index))
    }

    /// Adds an error band of `(x, low, high)`.
    pub fn with_band(mut self, band: Vec<(f64, f64, f64)>) -> Self {
        self.band = band;
        self.band.retain(|(x, low, high)| x.is_finite() && low.is_finite() && high.is_finite());
        self.band.sort_by(|a, b| a.0.total_cmp(&b.0));
        self
    }
}

/// A chart, ready to be drawn. However much data it holds, the picture stays small.
#[derive(Clone, Debug)]
pub struct Chart {
    title: String,
    subtitle: String,
    x: Axis,
    y: Axis,
    body: Body,
}

#[derive(Clone, Debug)]
enum Body {
    Series { series: Vec<Series>, style: series::Style, diagonal: bool },
    Heatmap { value_label: String, cells: Vec<(usize, usize, f64)> },
    Lanes(Lanes),
}

impl Chart {
    /// One line per series.
    pub fn lines(title: impl Into<String>, x: Axis, y: Axis, series: Vec<Series>) -> Self {
        Self::new(title, x, y, Body::Series { series, style: series::Style::Lines, diagonal: false })
    }

    /// One mark per point.
    pub fn scatter(title: impl Into<String>, x: Axis, y: Axis, series: Vec<Series>) -> Self {
        Self::new(title, x, y, Body::Series { series, style: series::Style::Marks, diagonal: false })
    }

    /// The cumulative distribution of each labelled set of samples.
    pub fn cdf(title: impl Into<String>, x: Axis, samples: Vec<(String, Vec<f64>)>) -> Self {
        let weighted = |values: Vec<f64>| values.into_iter().map(|value| (value, 1.0)).collect();
        Self::weighted_cdf(title, x, samples.into_iter().map(|(label, v)| (label, weighted(v))).collect())
    }

    /// Like [`Chart::cdf`], from `(value, count)` pairs.
    pub fn weighted_cdf(title: impl Into<String>, x: Axis, samples: Vec<(String, Vec<(f64, f64)>)>) -> Self {
        let series = samples.into_iter().map(|(label, pairs)| series::cumulate(Series::new(label, pairs)));
        let body = Body::Series { series: series.collect(), style: series::Style::Steps, diagonal: false };
        Self::new(title, x, Axis::new("share at or below (%)"), body)
    }

    /// A grid of `(column, row, value)` cells, on two axes made by [`Axis::categories`].
    pub fn heatmap(
        title: impl Into<String>,
        x: Axis,
        y: Axis,
        value_label: impl Into<String>,
        cells: Vec<(usize, usize, f64)>,
    ) -> Self {
        Self::new(title, x, y, Body::Heatmap { value_label: value_label.into(), cells })
    }

    /// A timeline.
    pub(crate) fn lanes(title: impl Into<String>, x: Axis, lanes: Lanes) -> Self {
        Self::new(title, x, Axis::new(""), Body::Lanes(lanes))
    }

    fn new(title: impl Into<String>, x: Axis, y: Axis, body: Body) -> Self {
        Self { title: title.into(), subtitle: String::new(), x, y, body }
    }

    /// Adds a smaller line under the title.
    pub fn with_subtitle(mut self, subtitle: impl Into<String>) -> Self {
        self.subtitle = subtitle.into();
        self
    }

    /// Gives the series these colours of the palette, to match another chart.
    pub(crate) fn with_colours(mut self, colours: impl Iterator<Item = usize>) -> Self {
        if let Body::Series { series, .. } = &mut self.body {
            series.iter_mut().zip(colours).for_each(|(one, colour)| one.colour = Some(colour));
        }
        self
    }

    /// Gives both axes of a line or scatter chart one range, and draws `y = x`.
    pub fn with_diagonal(mut self) -> Self {
        if let Body::Series { diagonal, .. } = &mut self.body {
            *diagonal = true;
        }
        self
    }

    /// The title, for a caption or an `alt` text.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// An SVG document, which can also stand inline in HTML.
    pub fn svg(&self) -> String {
        render::svg(&self.draw())
    }

    /// The bytes of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        render::png(&self.draw())
    }

    /// Writes PNG if `path` ends in `.png`, and SVG otherwise.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let is_png = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        fs::write(path, if is_png { self.png() } else { self.svg().into_bytes() })
    }

    fn draw(&self) -> Canvas {
        match &self.body {
            Body::Series { series, style, diagonal } => series::draw(self, series, *style, *diagonal),
            Body::Heatmap { value_label, cells } => heatmap::draw(self, value_label, cells),
            Body::Lanes(lanes) => lanes::draw(self, lanes),
        }
    }
}
