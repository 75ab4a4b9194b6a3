//! A chart, and the ways to put one together.

use super::data::{Axis, Body, Lanes, Panel, Point, Series, Spacing, Style};
use super::distribution;
use super::figure::Figure;

/// A chart, ready to be drawn. However much data it holds, the picture stays small.
#[derive(Clone, Debug)]
pub struct Chart {
    pub(super) title: String,
    pub(super) subtitle: Vec<String>,
    pub(super) x: Axis,
    /// The panels of a row have one y axis.
    pub(super) rows: Vec<Vec<Panel>>,
    /// They replace the labels of the y axes, from the top.
    pub(super) y_labels: Vec<String>,
    pub(super) size: Option<(u32, u32)>,
}

impl Chart {
    /// One line per series.
    pub fn lines(title: impl Into<String>, x: Axis, y: Axis, series: Vec<Series>) -> Self {
        Self::of_series(title, x, y, series, Style::Line)
    }

    /// One mark per point.
    pub fn scatter(title: impl Into<String>, x: Axis, y: Axis, series: Vec<Series>) -> Self {
        Self::of_series(title, x, y, series, Style::Marks)
    }

    /// Cumulative distributions. A point's `x` is a sample, and its `y` how often that came.
    pub fn cdf(title: impl Into<String>, x: Axis, samples: Vec<Series>) -> Self {
        let series = samples.into_iter().map(distribution::cumulate).collect();
        Self::of_series(title, x, Axis::new("share at or below (%)"), series, Style::Steps)
    }

    /// The percentiles from p50 to p99.9 of the same.
    pub fn tail(title: impl Into<String>, y: Axis, samples: Vec<Series>) -> Self {
        let series = samples.into_iter().map(distribution::tail).collect();
        Self::lines(title, Axis::spaced("percentile", Spacing::Tail), y, series)
    }

    /// Coloured cells on two axes of categories. In each of the `rows`, a point's `x` is a column.
    pub fn heatmap(title: impl Into<String>, x: Axis, y: Axis, value: Axis, rows: Vec<Vec<Point>>) -> Self {
        Self::new(title, x, y, Body::Heatmap { value, rows })
    }

    /// A timeline.
    pub(crate) fn lanes(title: impl Into<String>, x: Axis, lanes: Lanes) -> Self {
        Self::new(title, x, Axis::new(""), Body::Lanes(lanes))
    }

    /// Rows of charts as panels, each under its own title. They share the x axis, and those
    /// that name it differently have its name in their titles.
    pub fn panels(title: impl Into<String>, rows: Vec<Vec<Chart>>) -> Self {
        let x = rows.iter().flatten().next().map_or(Axis::new(""), |first| first.x.clone());
        let is_one_x = rows.iter().flatten().all(|chart| chart.x.label == x.label);
        let panels = |Chart { title, x, rows, .. }| {
            let title = if is_one_x { title } else { format!("{} {title}", x.label) };
            rows.into_iter().flatten().map(move |panel| Panel { title: title.clone(), ..panel })
        };
        let rows = rows.into_iter().map(|row| row.into_iter().flat_map(panels).collect::<Vec<_>>());
        let rows = rows.filter(|row| !row.is_empty()).collect();
        let x = if is_one_x { x } else { Axis { label: "value".into(), ..x } };
        Self { title: title.into(), subtitle: Vec::new(), x, rows, y_labels: Vec::new(), size: None }
    }

    fn of_series(title: impl Into<String>, x: Axis, y: Axis, mut series: Vec<Series>, style: Style) -> Self {
        series.iter_mut().for_each(|one| one.style = one.style.or(Some(style)));
        Self::new(title, x, y, Body::Series { series, diagonal: false })
    }

    fn new(title: impl Into<String>, x: Axis, y: Axis, body: Body) -> Self {
        let panel = Panel { title: String::new(), y, body, limits: Default::default(), shades: Vec::new() };
        let rows = vec![vec![panel]];
        Self { title: title.into(), subtitle: Vec::new(), x, rows, y_labels: Vec::new(), size: None }
    }

    /// Adds a sentence to the small text under the title.
    pub fn with_subtitle(mut self, sentence: impl Into<String>) -> Self {
        self.subtitle.extend(Some(sentence.into()).filter(|sentence| !sentence.is_empty()));
        self
    }

    /// Draws a named line at a value of y or, in a heatmap, between the cells on either side of it.
    pub fn with_limit(self, y: f64, name: impl Into<String>) -> Self {
        let name = name.into();
        self.each_panel(|panel| panel.limits[1].push((y, name.clone())))
    }

    /// Draws a named line at a value of x.
    pub fn with_x_limit(self, x: f64, name: impl Into<String>) -> Self {
        let name = name.into();
        self.each_panel(|panel| panel.limits[0].push((x, name.clone())))
    }

    /// Shades these stretches of x, which the legend calls `name`.
    pub fn with_shades(self, stretches: &[(f64, f64)], name: &str) -> Self {
        let shades = || stretches.iter().map(|&(from, to)| (from, to, name.to_owned()));
        self.each_panel(|panel| panel.shades.extend(shades()))
    }

    /// Gives both axes of a line or scatter chart one range, and draws `y = x`.
    pub fn with_diagonal(self) -> Self {
        self.each_panel(|panel| {
            if let Body::Series { diagonal, .. } = &mut panel.body {
                *diagonal = true;
            }
        })
    }

    /// The chart as the user wants it. An axis of names or percentiles keeps its spacing and its range.
    pub fn styled(mut self, figure: &Figure) -> Self {
        let restyle = |axis: &mut Axis, spacing: &Option<Spacing>, range: [Option<f64>; 2]| {
            if !matches!(axis.spacing, Spacing::Names(_) | Spacing::Tail) {
                axis.spacing = spacing.as_ref().unwrap_or(&axis.spacing).clone();
                axis.range = if range == [None; 2] { axis.range } else { range };
            }
        };
        self.title = figure.title.clone().unwrap_or(self.title);
        self.x.label = figure.x_label.clone().unwrap_or(self.x.label);
        (self.y_labels, self.size) = (figure.y_labels.clone(), figure.size.or(self.size));
        restyle(&mut self.x, &figure.x_scale, figure.x_range);
        self.each_panel(|panel| match &mut panel.body {
            Body::Heatmap { value, .. } => restyle(value, &figure.y_scale, figure.y_range),
            _ => restyle(&mut panel.y, &figure.y_scale, figure.y_range),
        })
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    fn each_panel(mut self, change: impl FnMut(&mut Panel)) -> Self {
        self.rows.iter_mut().flatten().for_each(change);
        self
    }

    pub(super) fn all_panels(&self) -> impl Iterator<Item = &Panel> + Clone {
        self.rows.iter().flatten()
    }
}
