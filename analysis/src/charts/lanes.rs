//! A timeline: lanes of bars, or of stacked load where bars would be too many to see.

use super::canvas::{Align, Canvas};
use super::data::{Bar, Lane, Lanes};
use super::fonts::shorten;
use super::frame::{Frame, SMALL};
use super::palette::{self, GRID, INK};

const GAP: f64 = 10.0;

/// The height that suits these lanes.
pub(super) fn height(data: &Lanes) -> f64 {
    data.lanes.iter().map(|lane| lane.height + GAP).sum::<f64>() + GAP
}

pub(super) fn draw(canvas: &mut Canvas, frame: &Frame, data: &Lanes) {
    let stretch = (frame.bottom - frame.top) / height(data);
    let mut top = frame.top + GAP * stretch;
    for lane in &data.lanes {
        let rows = (top, top + lane.height * stretch);
        let name = shorten(&lane.name, SMALL, frame.left - 6.0);
        canvas.text(&name, (frame.left - 6.0, rows.0.midpoint(rows.1)), SMALL, INK, Align::Right);
        canvas.rect((frame.left, rows.0), (frame.right, rows.1), GRID, 0.35);
        load(canvas, frame, data, lane, rows);
        let shown = lane
            .bars
            .iter()
            .filter(|bar| frame.x(bar.end) >= frame.left && frame.x(bar.start) <= frame.right);
        shown.for_each(|one| bar(canvas, frame, lane, one, rows));
        top = rows.1 + GAP * stretch;
    }
}

fn load(canvas: &mut Canvas, frame: &Frame, data: &Lanes, lane: &Lane, (top, bottom): (f64, f64)) {
    let x = |index: usize| {
        frame.x((data.start + index as f64 * data.slice).min(data.end)).clamp(frame.left, frame.right)
    };
    for (colour, heights) in &lane.load {
        let (mut points, mut index) = (vec![(x(0), bottom)], 0);
        for level in heights.chunk_by(|a, b| a == b) {
            let y = bottom - f64::from(level[0]) * (bottom - top) / 100.0;
            points.extend([(x(index), y), (x(index + level.len()), y)]);
            index += level.len();
        }
        points.push((x(index), bottom));
        canvas.area(&points, palette::series(*colour), 1.0);
    }
}

fn bar(canvas: &mut Canvas, frame: &Frame, lane: &Lane, bar: &Bar, (top, bottom): (f64, f64)) {
    let (pitch, colour) = ((bottom - top) / lane.rows as f64, palette::series(bar.colour));
    let (left, right) = (frame.x(bar.start).max(frame.left), frame.x(bar.end).min(frame.right));
    let y = top + bar.row as f64 * pitch;
    if bar.inner {
        return canvas.rect((left, y + pitch * 0.72), (right.max(left + 0.5), y + pitch - 1.0), colour, 1.0);
    }
    let right = if right - left > 4.0 { right - 1.0 } else { right.max(left + 1.0) };
    canvas.rect((left, y), (right, y + pitch - 1.0), colour, if lane.waits { 0.5 } else { 1.0 });
    if right - left > 40.0 && pitch > 14.0 {
        let ink = if lane.waits { INK } else { palette::text_on(colour) };
        let at = (left + 4.0, y + (pitch / 2.0 - 1.0).min(17.0));
        canvas.text(&shorten(&bar.label, 11.0, right - left - 8.0), at, 11.0, ink, Align::Left);
    }
}
