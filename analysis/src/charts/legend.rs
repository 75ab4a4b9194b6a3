//! What the colours mean: labels at the ends of lines, or rows of them above the panels, where they hide nothing.

use super::canvas::{Align, Canvas};
use super::chart::Chart;
use super::data::{Body, Series, Style};
use super::fonts::{shorten, width};
use super::frame::{Frame, LABEL, SHADE_OPACITY, SMALL};
use super::palette::{self, INK, MUTED};

/// Ten colours in four shapes: more could not be told apart.
const MOST_SERIES: usize = 40;
const END_PITCH: f64 = 14.0;

/// The first series of each label, with its colour's number.
pub(super) struct Legend<'a>(Vec<(&'a Series, usize)>);

impl<'a> Legend<'a> {
    pub fn of(chart: &'a Chart, canvas: &mut Canvas) -> Self {
        let mut legend = Legend(Vec::new());
        for series in chart.all_panels().flat_map(|panel| panel.series()) {
            if legend.colour(series).is_none() && legend.0.len() == MOST_SERIES {
                canvas.footnotes.insert(format!("Only the first {MOST_SERIES} series are drawn."));
            } else if legend.colour(series).is_none() {
                legend.0.push((series, series.colour.unwrap_or(legend.0.len())));
            }
        }
        legend
    }

    /// None for a series too many.
    pub fn colour(&self, series: &Series) -> Option<usize> {
        self.0.iter().find(|(first, _)| first.label == series.label).map(|(_, colour)| *colour)
    }

    /// The room that labels at the ends of lines need beside panels of `height`; none if they do not suit.
    pub fn room_at_ends(&self, canvas: &Canvas, height: f64) -> Option<f64> {
        let widest = self.0.iter().map(|(series, _)| width(&series.label, SMALL)).fold(0.0, f64::max);
        // The names of points would stand in their way.
        let is_plain = |series: &Series| series.points.iter().all(|point| point.about.is_none());
        let suits = self.0.iter().all(|(series, _)| series.style == Some(Style::Line) && is_plain(series))
            && self.0.len() as f64 * END_PITCH < height
            && (1.0..canvas.width / 4.5).contains(&widest);
        suits.then_some(widest + 24.0)
    }

    /// Adds rows that name the shades, the colours of lanes and, if `with_series`, the series.
    pub fn rows(&self, canvas: &mut Canvas, chart: &Chart, with_series: bool) {
        let mut x = f64::MAX;
        let mut entry = |canvas: &mut Canvas, label: &str| {
            let label = shorten(label, LABEL, (canvas.width - 2.0 * canvas.margin() - 28.0).min(430.0));
            let room = 28.0 + width(&label, LABEL);
            if x + room > canvas.width - canvas.margin() {
                (x, canvas.height) = (canvas.margin(), canvas.height + 20.0);
            }
            let middle = (x + 11.0, canvas.height - 7.0);
            canvas.text(&label, (x + 28.0, middle.1), LABEL, INK, Align::Left);
            x += room + 18.0;
            middle
        };
        for &(series, index) in self.0.iter().filter(|(series, _)| with_series && !series.label.is_empty()) {
            let (x, y) = entry(canvas, &series.label);
            if series.style != Some(Style::Marks) {
                canvas.line(&[(x - 11.0, y), (x + 11.0, y)], palette::series(index), 2.0);
            }
            canvas.mark(index, palette::series(index), (x, y), 3.5);
        }
        let mut patches = Vec::new();
        for panel in chart.all_panels() {
            if let Body::Lanes(lanes) = &panel.body {
                patches
                    .extend(lanes.legend.iter().map(|(colour, name)| (name, palette::series(*colour), 1.0)));
            }
            patches.extend(panel.shades.iter().map(|(.., name)| (name, MUTED, SHADE_OPACITY)));
        }
        patches.dedup();
        for (name, colour, opacity) in patches {
            let (x, y) = entry(canvas, name);
            canvas.rect((x - 4.0, y - 6.0), (x + 11.0, y + 6.0), colour, opacity);
        }
    }

    /// Writes each line's label to the right of the longest line, as near to the height of its end as the others allow.
    pub fn at_ends(&self, canvas: &mut Canvas, frame: &Frame, series: &[Series]) {
        let end = |one: &'_ Series| {
            let mut seen =
                one.values().map(|point| (frame.x(point.x), frame.y(point.y))).filter(|at| frame.holds(*at));
            let first = seen.next()?;
            Some((seen.last().unwrap_or(first), self.colour(one)?, one.label.clone()))
        };
        let mut ends: Vec<_> = series.iter().filter_map(end).collect();
        ends.sort_by(|a, b| a.0.1.total_cmp(&b.0.1));
        let mut heights: Vec<f64> = ends.iter().map(|((_, y), ..)| *y).collect();
        for n in 1..heights.len() {
            heights[n] = heights[n].max(heights[n - 1] + END_PITCH);
        }
        let mut lowest = frame.bottom - 4.0;
        for height in heights.iter_mut().rev() {
            *height = height.min(lowest);
            lowest = *height - END_PITCH;
        }
        let edge = (ends.iter().fold(frame.left, |edge, ((x, _), ..)| x.max(edge)) + 16.0).min(frame.right);
        for (((x, y), index, label), height) in ends.into_iter().zip(heights) {
            // A long leader would look like more of the line.
            if edge - x < (frame.right - frame.left) / 5.0 {
                let leader = [(x + 5.0, y), (edge - 4.0, y), (edge + 9.0, height)];
                canvas.dashed(&leader, MUTED, 0.6, "1 3");
            }
            canvas.mark(index, palette::series(index), (edge + 14.0, height), 3.5);
            canvas.text(&label, (edge + 23.0, height), SMALL, INK, Align::Left);
        }
    }
}
