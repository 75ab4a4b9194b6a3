//! A grid of coloured cells, and the bar that says what the colours mean.

use super::canvas::{Align, Canvas};
use super::data::Point;
use super::fonts::{shorten, width};
use super::frame::{Frame, LABEL, SMALL};
use super::palette::{self, INK, MUTED};
use super::scale::{Scale, number};

/// Past this many columns or rows, only every so many are drawn.
const MOST_CELLS: usize = 80;

pub(super) fn draw(canvas: &mut Canvas, frame: &Frame, rows: &[Vec<Point>], shades: &Scale) {
    let columns = frame.x.names.as_ref().map_or(1, Vec::len);
    let (wide, high) = (columns.div_ceil(MOST_CELLS).max(1), rows.len().div_ceil(MOST_CELLS).max(1));
    if (wide, high) != (1, 1) {
        canvas.footnotes.insert(format!("Each cell is the highest of {wide} × {high} values."));
    }
    if rows.iter().flatten().all(Point::is_gap) {
        return frame.say(canvas, "No data");
    }
    for (block, row) in rows.chunks(high).zip((0..).step_by(high)) {
        let mut cells: Vec<&Point> = block.iter().flatten().filter(|point| !point.is_gap()).collect();
        cells.sort_by(|a, b| (a.x as usize / wide).cmp(&(b.x as usize / wide)).then(b.y.total_cmp(&a.y)));
        cells.dedup_by_key(|point| point.x as usize / wide);
        let mut middles = Vec::new();
        for point in cells {
            let column = point.x as usize / wide * wide;
            let from = (frame.x(column as f64 - 0.5), frame.y((row + block.len()) as f64 - 0.5));
            let to =
                (frame.x((column + wide).min(columns) as f64 - 0.5) - 0.5, frame.y(row as f64 - 0.5) - 0.5);
            middles.push((cell(canvas, point, (from, to), shades), point));
        }
        frame.tips(canvas, &frame.y.text(row as f64), &middles);
    }
}

/// Draws a cell with as much of its value as fits, and gives its middle.
fn cell(
    canvas: &mut Canvas,
    point: &Point,
    (from, to): ((f64, f64), (f64, f64)),
    shades: &Scale,
) -> (f64, f64) {
    let (fill, (x, y)) =
        (palette::ramp(shades.share(point.y)), (from.0.midpoint(to.0), from.1.midpoint(to.1)));
    canvas.rect(from, to, fill, 1.0);
    let (ink, size) = (palette::text_on(fill), if to.0 - from.0 < 44.0 { 10.0 } else { SMALL });
    let fits = |text: &str, lines: f64| {
        width(text, size) + 3.0 < to.0 - from.0 && to.1 - from.1 > (size + 2.0) * lines
    };
    let sign = if point.lower_bound { "≥" } else { "" };
    let value = format!("{sign}{}", number(point.y, 3));
    let count = point.partial.map(|(some, all)| format!("{some} of {all}")).filter(|count| fits(count, 2.0));
    let drop = if count.is_some() { size * 0.55 } else { 0.0 };
    if fits(&value, 1.0) {
        canvas.text(&value, (x, y - drop), size, ink, Align::Centre);
    } else if point.lower_bound {
        canvas.text(
            sign,
            (x, y - drop),
            (to.0 - from.0).min(to.1 - from.1).min(size).round(),
            ink,
            Align::Centre,
        );
    }
    if point.lower_bound {
        canvas.footnotes.insert("≥ marks a lower bound: the true value is higher.".into());
    }
    if let Some(count) = count {
        canvas.text(&count, (x, y + drop), size - 1.0, ink, Align::Centre);
        canvas.footnotes.insert("A count in a cell says over how many of its runs the mean is.".into());
    } else if point.partial.is_some() {
        let side = (to.0 - from.0).min(to.1 - from.1).min(16.0) / 2.0;
        canvas.area(&[from, (from.0 + side, from.1), (from.0, from.1 + side)], ink, 1.0);
        canvas.footnotes.insert("A filled corner marks a mean over only some of the runs.".into());
    }
    (x, y)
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
