//! A grid of coloured cells, and the bar that says what the colours mean.

use std::collections::BTreeMap;

use super::canvas::{Align, Canvas, Pixel};
use super::data::Point;
use super::fonts::{shorten, width};
use super::frame::{Frame, LABEL, NO_VALUE, SMALL};
use super::palette::{self, Colour, INK, MUTED, PAPER};
use super::scale::{Scale, number};

/// Past this many columns or rows, only every so many are drawn.
const MOST_CELLS: usize = 80;

/// `limits` are values of the cells.
pub(super) fn draw(
    canvas: &mut Canvas,
    frame: &Frame,
    rows: &[Vec<Point>],
    shades: &Scale,
    limits: &[(f64, String)],
) {
    let columns = frame.x.names.as_ref().map_or(1, Vec::len);
    let (wide, high) = (columns.div_ceil(MOST_CELLS).max(1), rows.len().div_ceil(MOST_CELLS).max(1));
    if (wide, high) != (1, 1) {
        canvas.footnotes.insert(format!("Each cell is the highest of {wide} × {high} values."));
    }
    if rows.iter().flatten().all(Point::is_gap) {
        return frame.say(canvas, "No data");
    }
    let sure = rows.iter().flatten().filter(|point| !point.lower_bound);
    let highest_sure = sure.fold(f64::MIN, |highest, point| highest.max(point.y));
    let mut drawn = BTreeMap::new();
    for (block, row) in rows.chunks(high).zip((0..).step_by(high)) {
        let mut cells: Vec<&Point> = block.iter().flatten().collect();
        let order = |point: &Point| (point.x as usize / wide, point.is_gap());
        cells.sort_by(|a, b| order(a).cmp(&order(b)).then(b.y.total_cmp(&a.y)));
        cells.dedup_by_key(|point| point.x as usize / wide);
        let mut middles = Vec::new();
        for point in cells {
            let column = point.x as usize / wide * wide;
            let from = (frame.x(column as f64 - 0.5), frame.y((row + block.len()) as f64 - 0.5));
            let to = (frame.x((column + wide).min(columns) as f64 - 0.5), frame.y(row as f64 - 0.5));
            let middle = (from.0.midpoint(to.0), from.1.midpoint(to.1));
            if !point.is_gap() {
                // The colour of a low value would praise what may be the worst of all.
                let is_unknown = point.lower_bound && point.y < highest_sure;
                let fill = if is_unknown { palette::UNKNOWN } else { palette::ramp(shades.share(point.y)) };
                cell(canvas, point, (from, (to.0 - 0.5, to.1 - 0.5)), fill);
                middles.push((middle, point));
                drawn.insert((column, row), (point, from, to));
            } else if point.doubt.is_some() {
                canvas.text("×", middle, (to.0 - from.0).min(LABEL).round(), MUTED, Align::Centre);
                canvas.footnotes.insert(NO_VALUE.into());
            }
        }
        frame.tips(canvas, &frame.y.text(row as f64), &middles);
    }
    for (limit, name) in limits {
        let is_beyond = |point: &Point| point.y > *limit || point.lower_bound;
        for (&(column, row), &(point, from, to)) in &drawn {
            let edges = [
                ((column + wide, row), [(to.0, from.1), to]),
                ((column, row + high), [from, (to.0, from.1)]),
            ];
            for (next, edge) in edges {
                if drawn.get(&next).is_some_and(|(next, ..)| is_beyond(next) != is_beyond(point)) {
                    canvas.line(&edge, PAPER, 5.0);
                    canvas.line(&edge, palette::ALERT, 2.5);
                    canvas.footnotes.insert(format!("A red line parts the cells at the {name}."));
                }
            }
        }
    }
}

/// Draws a cell with as much of its value as fits.
fn cell(canvas: &mut Canvas, point: &Point, (from, to): (Pixel, Pixel), fill: Colour) {
    let (x, y, side) = (from.0.midpoint(to.0), from.1.midpoint(to.1), (to.0 - from.0).min(to.1 - from.1));
    canvas.rect(from, to, fill, 1.0);
    let (ink, size) = (palette::text_on(fill), if to.0 - from.0 < 44.0 { 10.0 } else { SMALL });
    let fits = |text: &str, size: f64, lines: f64| {
        width(text, size) + 3.0 < to.0 - from.0 && to.1 - from.1 > (size + 2.0) * lines
    };
    let sign = if point.lower_bound { "≥" } else { "" };
    let value = format!("{sign}{}", number(point.y, 3));
    let doubt = point.doubt.as_ref().filter(|doubt| fits(doubt, size - 1.0, 2.0));
    let drop = if doubt.is_some() { size * 0.55 } else { 0.0 };
    if fits(&value, size, 1.0) {
        canvas.text(&value, (x, y - drop), size, ink, Align::Centre);
    } else if point.lower_bound {
        canvas.text(sign, (x, y - drop), side.min(size).round(), ink, Align::Centre);
    }
    if point.lower_bound {
        canvas.footnotes.insert("≥ marks a lower bound: the true value is higher.".into());
    }
    if let Some(doubt) = doubt {
        canvas.text(doubt, (x, y + drop), size - 1.0, ink, Align::Centre);
    } else if point.doubt.is_some() {
        let side = side.min(16.0) / 2.0;
        canvas.area(&[from, (from.0 + side, from.1), (from.0, from.1 + side)], ink, 1.0);
        canvas
            .footnotes
            .insert("A filled corner stands for runs of which some starved or have no value.".into());
    }
}

/// The room that [`colour_bar`] needs.
pub(super) fn bar_width(shades: &Scale) -> f64 {
    46.0 + shades.ticks(8.0).iter().map(|(_, text)| width(text, SMALL)).fold(0.0, f64::max)
}

pub(super) fn colour_bar(
    canvas: &mut Canvas,
    left: f64,
    (top, bottom): (f64, f64),
    shades: &Scale,
    label: &str,
) {
    const STEPS: u32 = 48;
    let y = |share: f64| bottom - share * (bottom - top);
    for step in 0..STEPS {
        let [low, middle, high] = [0.0, 0.5, 1.0].map(|part| (f64::from(step) + part) / f64::from(STEPS));
        canvas.rect((left + 10.0, y(high) - 0.5), (left + 22.0, y(low)), palette::ramp(middle), 1.0);
    }
    for (value, text) in shades.ticks(((bottom - top) / 36.0).min(8.0)) {
        canvas.text(&text, (left + 26.0, y(shades.share(value))), SMALL, MUTED, Align::Left);
    }
    let label = shorten(&shades.caption(label), LABEL, bottom - top + 70.0);
    canvas.text(&label, (left + bar_width(shades) - 6.0, y(0.5)), LABEL, INK, Align::Upright);
}
