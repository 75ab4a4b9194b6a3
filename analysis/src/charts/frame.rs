//! What surrounds the data: title, legend, axes and grid. The legend has rows of its own above the
//! plot, so it can hide nothing.

use super::canvas::{Align, Canvas, Point, WIDTH, shorten, text_width};
use super::palette::{GRID, INK, MUTED};
use super::scale::Scale;
use super::{AxisKind, Chart};

pub(super) const MARGIN: f64 = 20.0;
pub(super) const SMALL: f64 = 12.0;
const LABEL: f64 = 13.0;
const ROW: f64 = 20.0;

/// Starts a picture with the chart's titles.
pub(super) fn heading(chart: &Chart) -> Canvas {
    let mut canvas = Canvas { height: 42.0, shapes: Vec::new() };
    canvas.text(&shorten(&chart.title, 18.0, WIDTH - 2.0 * MARGIN), (MARGIN, 26.0), 18.0, INK, Align::Left);
    note(&mut canvas, &chart.subtitle);
    canvas
}

/// Adds a row of small text.
pub(super) fn note(canvas: &mut Canvas, text: &str) {
    if !text.is_empty() {
        let at = (MARGIN, canvas.height + 7.0);
        canvas.text(&shorten(text, SMALL, WIDTH - 2.0 * MARGIN), at, SMALL, MUTED, Align::Left);
        canvas.height += ROW;
    }
}

/// Adds rows of labels; `swatch` draws the sample of the n-th around a point.
pub(super) fn legend<'a>(
    canvas: &mut Canvas,
    labels: impl Iterator<Item = &'a str>,
    swatch: impl Fn(&mut Canvas, usize, Point),
) {
    let mut x = WIDTH;
    for (index, label) in labels.enumerate().filter(|(_, label)| !label.is_empty()) {
        let label = shorten(label, LABEL, 410.0);
        let width = 30.0 + text_width(&label, LABEL);
        if x + width > WIDTH - MARGIN {
            x = MARGIN;
            canvas.height += ROW;
        }
        let y = canvas.height - 9.0;
        swatch(canvas, index, (x + 12.0, y));
        canvas.text(&label, (x + 30.0, y), LABEL, INK, Align::Left);
        x += width + 20.0;
    }
}

/// The rectangle that holds the data, and its scales.
pub(super) struct Plot {
    pub(super) left: f64,
    pub(super) right: f64,
    pub(super) top: f64,
    pub(super) bottom: f64,
    x: Scale,
    y: Scale,
}

impl Plot {
    /// Adds a plot of `height` with its axes, and leaves `aside` free on its right.
    pub(super) fn new(
        canvas: &mut Canvas,
        chart: &Chart,
        x: Scale,
        y: Scale,
        height: f64,
        aside: f64,
    ) -> Self {
        let widest = y.ticks.iter().map(|(_, label)| text_width(label, SMALL)).fold(0.0, f64::max);
        let left = MARGIN + 30.0 + widest.min(200.0);
        let plot = Self::place(canvas, (left, WIDTH - 36.0 - aside), height, x, y);
        plot.x_axis(canvas, chart);
        plot.y_axis(canvas, chart);
        plot
    }

    /// Adds a plot with `room` on its left for names that the caller writes.
    pub(super) fn without_y_axis(
        canvas: &mut Canvas,
        chart: &Chart,
        x: Scale,
        height: f64,
        room: f64,
    ) -> Self {
        let plot =
            Self::place(canvas, (MARGIN + room + 8.0, WIDTH - 36.0), height, x, Scale::exact(0.0, 1.0));
        plot.x_axis(canvas, chart);
        plot
    }

    fn place(canvas: &mut Canvas, (left, right): (f64, f64), height: f64, x: Scale, y: Scale) -> Self {
        let top = canvas.height + 14.0;
        canvas.height = top + height + 58.0;
        Self { left: left.round(), right, top, bottom: top + height, x, y }
    }

    pub(super) fn x(&self, value: f64) -> f64 {
        self.left + self.x.share(value).clamp(0.0, 1.0) * (self.right - self.left)
    }

    pub(super) fn y(&self, value: f64) -> f64 {
        self.bottom - self.y.share(value).clamp(0.0, 1.0) * (self.bottom - self.top)
    }

    pub(super) fn at(&self, (x, y): Point) -> Point {
        (self.x(x), self.y(y))
    }

    /// Writes `text` in the middle of a plot that has nothing to show.
    pub(super) fn say(&self, canvas: &mut Canvas, text: &str) {
        let middle = ((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0 - 14.0);
        canvas.text(text, middle, 15.0, MUTED, Align::Centre);
    }

    fn x_axis(&self, canvas: &mut Canvas, chart: &Chart) {
        let named = matches!(chart.x.kind, AxisKind::Categories(_));
        let slot = (self.right - self.left) / self.x.ticks.len().max(1) as f64;
        let widest = self.x.ticks.iter().map(|(_, label)| text_width(label, SMALL)).fold(0.0, f64::max);
        // Names that would collide take turns on two rows, and only then are some skipped.
        let rows = if named && widest + 10.0 > slot { 2 } else { 1 };
        let room = if named { widest.min((slot * rows as f64 - 10.0).max(90.0)) } else { widest };
        let stride = ((room + 9.9) / (slot * rows as f64)).ceil().max(1.0) as usize;
        for (n, (value, label)) in self.x.ticks.iter().step_by(stride).enumerate() {
            let (x, drop) = (self.x(*value), (n % rows) as f64 * 15.0);
            if !named {
                canvas.line(vec![(x, self.top), (x, self.bottom)], GRID, 1.0);
            }
            canvas.line(vec![(x, self.bottom), (x, self.bottom + 4.0 + drop)], MUTED, 1.0);
            let label = shorten(label, SMALL, room.min(2.0 * (WIDTH - x)).min(2.0 * x));
            canvas.text(&label, (x, self.bottom + 15.0 + drop), SMALL, MUTED, Align::Centre);
        }
        canvas.height += (rows - 1) as f64 * 15.0;
        canvas.line(vec![(self.left, self.bottom), (self.right, self.bottom)], MUTED, 1.0);
        let at = ((self.left + self.right) / 2.0, canvas.height - 20.0);
        canvas.text(&shorten(&chart.x.label, LABEL, self.right - self.left), at, LABEL, INK, Align::Centre);
    }

    fn y_axis(&self, canvas: &mut Canvas, chart: &Chart) {
        let height = self.bottom - self.top;
        let stride = (self.y.ticks.len() as f64 * 16.0 / height).ceil().max(1.0) as usize;
        for (value, label) in self.y.ticks.iter().step_by(stride) {
            let y = self.y(*value);
            if !matches!(chart.y.kind, AxisKind::Categories(_)) && y < self.bottom - 1.0 {
                canvas.line(vec![(self.left, y), (self.right, y)], GRID, 1.0);
            }
            canvas.text(&shorten(label, SMALL, 200.0), (self.left - 8.0, y), SMALL, MUTED, Align::Right);
        }
        let at = (MARGIN + 6.0, self.top + height / 2.0);
        canvas.text(&shorten(&chart.y.label, LABEL, height + 40.0), at, LABEL, INK, Align::Upright);
    }
}
