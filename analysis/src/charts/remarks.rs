//! Short texts beside limits and points, put where they hide nothing.

use std::collections::BTreeSet;

use super::canvas::{Align, Canvas, Pixel};
use super::fonts::{shorten, width};
use super::frame::{Frame, Limit};
use super::palette::{INK, MUTED, PAPER};

const SIZE: f64 = 11.0;
/// The side of the squares in which ink is noted.
const SQUARE: f64 = 4.0;
/// How far above or below its point a text may stand, the best first.
const RISES: [f64; 9] = [-11.0, 11.0, 0.0, -24.0, 24.0, -37.0, 37.0, -50.0, 50.0];
/// How many places along a limit are tried for its name.
const STOPS: u32 = 12;

/// The room that a text takes, from the middle of its left end.
#[derive(Clone, Copy)]
struct Writing {
    at: Pixel,
    length: f64,
}

impl Writing {
    fn overlaps(&self, other: &Writing) -> bool {
        self.at.0 < other.at.0 + other.length + 4.0
            && other.at.0 < self.at.0 + self.length + 4.0
            && (self.at.1 - other.at.1).abs() < 13.0
    }

    fn covers(&self, (x, y): Pixel) -> bool {
        (self.at.0..self.at.0 + self.length).contains(&x) && (y - self.at.1).abs() < 6.0
    }

    /// The line that leads here from a point, if that is too far away to go without one.
    fn leader(&self, (x, y): Pixel) -> Vec<Pixel> {
        let end = if self.at.0 > x { self.at.0 - 2.0 } else { self.at.0 + self.length + 2.0 };
        let rise = self.at.1 - y;
        if rise.abs() > 15.0 { vec![(x, y + 5f64.copysign(rise)), (end, self.at.1)] } else { Vec::new() }
    }
}

/// What a panel holds already.
struct Taken<'a> {
    frame: &'a Frame<'a>,
    ink: BTreeSet<(i32, i32)>,
    texts: Vec<Writing>,
}

impl Taken<'_> {
    fn is_free(&self, place: &Writing) -> bool {
        let (left, y) = place.at;
        self.frame.holds((left, y - 3.0))
            && self.frame.holds((left + place.length, y + 5.0))
            && !self.texts.iter().any(|other| place.overlaps(other))
    }

    fn ink_under(&self, &Writing { at: (left, y), length }: &Writing) -> usize {
        let (from, to) = (square((left - 1.0, y - 4.0)), square((left + length + 1.0, y + 4.0)));
        (from.0..=to.0).map(|column| self.ink.range((column, from.1)..=(column, to.1)).count()).sum()
    }

    fn text_under(&self, line: &[Pixel]) -> usize {
        along(line).into_iter().filter(|at| self.texts.iter().any(|text| text.covers(*at))).count()
    }

    fn add(&mut self, line: &[Pixel]) {
        self.ink.extend(along(line).into_iter().filter(|at| self.frame.holds(*at)).map(square));
    }
}

/// Names the `limits`, and writes each of `texts` near its point if there is room. All avoid the `lines` where they can.
pub(super) fn write(
    canvas: &mut Canvas,
    frame: &Frame,
    limits: &[Limit],
    texts: &[(Pixel, String)],
    lines: impl Iterator<Item = Vec<Pixel>>,
) {
    if texts.is_empty() && limits.is_empty() {
        return;
    }
    let mut taken = Taken { frame, ink: BTreeSet::new(), texts: Vec::new() };
    lines.chain(limits.iter().map(|limit| limit.ends.to_vec())).for_each(|line| taken.add(&line));
    for (ends, name) in limits.iter().filter_map(|limit| Some((limit.ends, limit.name?))) {
        let name = shorten(name, SIZE, frame.right - frame.left - 10.0);
        let length = width(&name, SIZE);
        let places = beside(ends, length, frame).map(|at| Writing { at, length });
        let best = places.min_by_key(|place| (!taken.is_free(place), taken.ink_under(place)));
        let Some(place @ Writing { at, .. }) = best else { continue };
        canvas.rect((at.0 - 2.0, at.1 - 7.0), (at.0 + length + 2.0, at.1 + 7.0), PAPER, 0.7);
        canvas.text(&name, at, SIZE, INK, Align::Left);
        taken.texts.push(place);
    }
    for &(point @ (x, y), ref text) in texts {
        let text = shorten(text, SIZE, (frame.right - frame.left) * 0.7);
        let length = width(&text, SIZE);
        let places = RISES.iter().flat_map(|rise| [(x + 9.0, y + rise), (x - length - 9.0, y + rise)]);
        let free = places.map(|at| Writing { at, length }).filter(|place| taken.is_free(place));
        let best = free.min_by_key(|place| taken.ink_under(place) + taken.text_under(&place.leader(point)));
        let Some(place) = best else { continue };
        let leader = place.leader(point);
        if !leader.is_empty() {
            canvas.line(&leader, MUTED, 0.6);
        }
        canvas.text(&text, place.at, SIZE, INK, Align::Left);
        taken.add(&leader);
        taken.texts.push(place);
    }
}

/// The places for a text of `length` on both sides of a limit's line.
fn beside([from, to]: [Pixel; 2], length: f64, frame: &Frame) -> impl Iterator<Item = Pixel> {
    (0..=STOPS).map(|stop| f64::from(stop) / f64::from(STOPS)).flat_map(move |share| {
        if from.0 == to.0 {
            let y = from.1 - 12.0 + share * (to.1 - from.1 + 24.0);
            [(from.0 + 6.0, y), (from.0 - length - 6.0, y)]
                .map(|(x, y)| (x.min(frame.right - length).max(frame.left), y))
        } else {
            let x = from.0 + 5.0 + share * (to.0 - from.0 - length - 10.0);
            [(x, from.1 - 9.0), (x, from.1 + 9.0)]
        }
    })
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
