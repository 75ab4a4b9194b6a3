//! Short texts beside points, put where they hide nothing.

use std::collections::BTreeSet;

use super::canvas::{Align, Canvas, Pixel};
use super::fonts::{shorten, width};
use super::frame::{Frame, Writing};
use super::palette::{INK, MUTED};

const SIZE: f64 = 11.0;
/// The side of the squares in which ink is noted.
const SQUARE: f64 = 4.0;
/// How far above or below its point a text may stand, the best first.
const RISES: [f64; 9] = [-11.0, 11.0, 0.0, -24.0, 24.0, -37.0, 37.0, -50.0, 50.0];

/// Writes each of `texts` near its place and clear of `taken`, if there is room. It avoids the `lines` where it can.
pub(super) fn write(
    canvas: &mut Canvas,
    frame: &Frame,
    texts: &[(Pixel, String)],
    lines: impl Iterator<Item = Vec<Pixel>>,
    mut taken: Vec<Writing>,
) {
    if texts.is_empty() {
        return;
    }
    let inked: BTreeSet<_> =
        lines.flat_map(|line| along(&line)).filter(|at| frame.holds(*at)).map(square).collect();
    for &((x, y), ref text) in texts {
        let text = shorten(text, SIZE, (frame.right - frame.left) * 0.7);
        let length = width(&text, SIZE);
        let places = RISES.iter().flat_map(|rise| [(x + 9.0, y + rise), (x - length - 9.0, y + rise)]);
        let mut free = places.filter(|&(left, y)| {
            let overlaps = |other: &Writing| {
                left < other.at.0 + other.length + 4.0
                    && other.at.0 < left + length + 4.0
                    && (y - other.at.1).abs() < 13.0
            };
            frame.holds((left, y - 3.0))
                && frame.holds((left + length, y + 5.0))
                && !taken.iter().any(overlaps)
        });
        let is_blank = |&(left, y): &Pixel| {
            let (from, to) = (square((left - 2.0, y - 6.0)), square((left + length + 2.0, y + 6.0)));
            (from.0..=to.0).all(|column| inked.range((column, from.1)..=(column, to.1)).next().is_none())
        };
        let Some(at) = free.clone().find(is_blank).or_else(|| free.next()) else { continue };
        if (at.1 - y).abs() > 15.0 {
            let end = if at.0 > x { at.0 - 2.0 } else { at.0 + length + 2.0 };
            canvas.line(&[(x, y + 5f64.copysign(at.1 - y)), (end, at.1)], MUTED, 0.6);
        }
        canvas.text(&text, at, SIZE, INK, Align::Left);
        taken.push(Writing { at, length });
    }
}

fn square((x, y): Pixel) -> (i32, i32) {
    ((x / SQUARE) as i32, (y / SQUARE) as i32)
}

/// The corners of `line`, and enough places between them to meet each square that it crosses.
fn along(line: &[Pixel]) -> Vec<Pixel> {
    let between = |ends: &[Pixel]| {
        let (from, across, down) = (ends[0], ends[1].0 - ends[0].0, ends[1].1 - ends[0].1);
        let steps = (across.abs().max(down.abs()) / SQUARE).min(500.0).ceil();
        (1..steps as u32)
            .map(f64::from)
            .map(move |step| (from.0 + across * step / steps, from.1 + down * step / steps))
    };
    line.windows(2).flat_map(between).chain(line.iter().copied()).collect()
}
