//! The rectangle that holds one panel's data, with its grid, ticks, limits and shades.

use super::canvas::{Align, Canvas, Pixel, Target};
use super::data::{Panel, Point};
use super::fonts::{shorten, width, wrap};
use super::palette::{GRID, INK, MUTED};
use super::scale::{Scale, number};

/// The sizes of text.
pub(super) const SMALL: f64 = 12.0;
pub(super) const LABEL: f64 = 13.0;
pub(super) const SHADE_OPACITY: f64 = 0.16;
pub(super) const NO_VALUE: &str = "× marks a place at which no run has a value.";
const LINE: f64 = 15.0;
const LONGEST_SLANTED: f64 = 170.0;

/// The line of a limit, from the bottom or from the left, and what to write beside it.
pub(super) struct Limit<'a> {
    pub ends: [Pixel; 2],
    pub name: Option<&'a str>,
}

pub(super) struct Frame<'a> {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
    pub x: &'a Scale,
    pub y: &'a Scale,
    /// The panel's title, and the names of x and y, for the values that a page shows.
    pub names: [&'a str; 3],
    /// How many values of a series a page may hold.
    pub most_tips: usize,
}

pub(super) fn y_ticks(scale: &Scale, height: f64, room: f64) -> Vec<(f64, String)> {
    let ticks = scale.ticks(height / 36.0);
    let stride =
        if scale.names.is_some() { (ticks.len() as f64 * LINE / height).ceil().max(1.0) } else { 1.0 };
    ticks
        .into_iter()
        .step_by(stride as usize)
        .map(|(value, text)| (value, shorten(&text, SMALL, room)))
        .collect()
}

impl Frame<'_> {
    /// What lies far outside stays near enough for any renderer.
    pub fn x(&self, value: f64) -> f64 {
        self.left + self.x.share(value).clamp(-100.0, 100.0) * (self.right - self.left)
    }

    pub fn y(&self, value: f64) -> f64 {
        self.bottom - self.y.share(value).clamp(-100.0, 100.0) * (self.bottom - self.top)
    }

    pub fn holds(&self, (x, y): Pixel) -> bool {
        (self.left - 0.5..=self.right + 0.5).contains(&x) && (self.top - 0.5..=self.bottom + 0.5).contains(&y)
    }

    /// Writes `text` in the middle of a panel that has nothing to show.
    pub fn say(&self, canvas: &mut Canvas, text: &str) {
        let middle = (self.left.midpoint(self.right), self.top.midpoint(self.bottom) - 14.0);
        canvas.text(text, middle, LABEL, MUTED, Align::Centre);
    }

    /// Lets a page show these points of the series `label` on hover.
    pub fn tips(&self, canvas: &mut Canvas, label: &str, points: &[(Pixel, &Point)]) {
        if canvas.target != Target::Page {
            return;
        }
        let sign = |is_lower_bound| if is_lower_bound { "≥ " } else { "" };
        let tip = |&((x, y), point): &(Pixel, &Point)| {
            let digits = if point.y.abs() < 1e4 { 4 } else { 7 };
            let mut value = format!("{}{}", sign(point.lower_bound), number(point.y, digits));
            value.extend(
                point
                    .interval
                    .map(|(low, high)| format!(" ({} to {})", number(low, digits), number(high, digits))),
            );
            value.extend(point.doubt.iter().map(|doubt| format!(", {doubt}")));
            value.extend(point.about.iter().map(|about| format!("\n{about}")));
            (x as i32, y as i32, sign(point.x_lower_bound).to_owned() + self.x.text(point.x).as_str(), value)
        };
        let stride = points.len().div_ceil(self.most_tips).max(1);
        let highest =
            points.chunks(stride).filter_map(|near| near.iter().max_by(|a, b| a.1.y.total_cmp(&b.1.y)));
        let [panel, x, y] = self.names;
        let heading =
            [panel, label].into_iter().filter(|name| !name.is_empty()).collect::<Vec<_>>().join(", ");
        canvas.tips.push((
            heading,
            x.into(),
            y.into(),
            highest.filter(|(at, _)| self.holds(*at)).map(tip).collect(),
        ));
    }

    /// Draws the x axis, and gives the height of its labels.
    pub fn x_axis(&self, canvas: &mut Canvas) -> f64 {
        canvas.line(&[(self.left, self.bottom), (self.right, self.bottom)], MUTED, 1.0);
        let ticks =
            self.x.ticks((self.right - self.left) / if self.right - self.left < 400.0 { 42.0 } else { 70.0 });
        if self.x.names.is_some() {
            return self.x_names(canvas, &ticks);
        }
        let mut taken = f64::MIN;
        for (value, label) in &ticks {
            let (x, half) = (self.x(*value), width(label, SMALL) / 2.0);
            canvas.line(&[(x, self.top), (x, self.bottom - 0.5)], GRID, 1.0);
            canvas.line(&[(x, self.bottom), (x, self.bottom + 4.0)], MUTED, 1.0);
            if x - half > taken + 5.0 {
                let at = (x.min(canvas.width - half - 1.0), self.bottom + LINE);
                canvas.text(label, at, SMALL, MUTED, Align::Centre);
                taken = x + half;
            }
        }
        LINE + 10.0
    }

    /// Names go on up to three lines if there is room. Otherwise they slant, and only then are some skipped.
    fn x_names(&self, canvas: &mut Canvas, ticks: &[(f64, String)]) -> f64 {
        let slot = (self.right - self.left) / ticks.len().max(1) as f64;
        let stride = (18.0 / slot).ceil().max(1.0) as usize;
        let (shown, room) = (|| ticks.iter().step_by(stride), slot * stride as f64 - 6.0);
        let widest = shown().map(|(_, name)| width(name, SMALL)).fold(0.0, f64::max);
        let slants = widest > room && (room < 80.0 || widest > room * 2.5);
        let mut depth: f64 = 0.0;
        for (value, name) in shown() {
            let x = self.x(*value);
            canvas.line(&[(x, self.bottom), (x, self.bottom + 4.0)], MUTED, 1.0);
            if slants {
                let name = shorten(name, SMALL, LONGEST_SLANTED.min(x * 1.4));
                canvas.text(&name, (x + 2.0, self.bottom + 10.0), SMALL, MUTED, Align::Slanted);
                depth = depth.max(width(&name, SMALL) * 0.71 + 10.0);
                continue;
            }
            for (line, text) in (1..).map(f64::from).zip(wrap(name, SMALL, room, 3)) {
                canvas.text(&text, (x, self.bottom + line * LINE), SMALL, MUTED, Align::Centre);
                depth = depth.max(line * LINE);
            }
        }
        depth.round() + 10.0
    }

    pub fn y_axis(&self, canvas: &mut Canvas, ticks: &[(f64, String)], with_labels: bool) {
        for (value, label) in ticks {
            let y = self.y(*value);
            if self.y.names.is_none() && y < self.bottom - 1.0 {
                canvas.line(&[(self.left, y), (self.right, y)], GRID, 1.0);
            }
            if with_labels {
                canvas.text(label, (self.left - 6.0, y), SMALL, MUTED, Align::Right);
            }
        }
    }

    pub fn shades(&self, canvas: &mut Canvas, panel: &Panel) {
        for (from, to, _) in &panel.shades {
            let [from, to] = [from, to].map(|end| self.x(*end).clamp(self.left, self.right));
            if to > from {
                canvas.rect((from, self.top), (to, self.bottom), MUTED, SHADE_OPACITY);
            }
        }
    }

    /// Draws the lines of the panel's limits. They keep their names if `named`.
    pub fn limits<'p>(&self, canvas: &mut Canvas, panel: &'p Panel, named: bool) -> Vec<Limit<'p>> {
        let mut drawn = Vec::new();
        for (upright, limits, scale) in [(true, &panel.limits[0], self.x), (false, &panel.limits[1], self.y)]
        {
            for (value, name) in limits {
                if !scale.holds(*value) {
                    canvas.footnotes.insert(format!("The {name} lies beyond the axis."));
                    continue;
                }
                let (x, y) = (self.x(*value), self.y(*value));
                let ends = if upright {
                    [(x, self.bottom), (x, self.top)]
                } else {
                    [(self.left, y), (self.right, y)]
                };
                canvas.dashed(&ends, INK, 1.2, "6 4");
                drawn.push(Limit { ends, name: named.then_some(name) });
            }
        }
        drawn
    }
}
