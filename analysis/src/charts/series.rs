//! Lines, steps and marks, thinned to what a picture can show.

use std::collections::{BTreeMap, BTreeSet};

use super::canvas::{Canvas, Pixel};
use super::data::{Point, Series, Style};
use super::frame::{Frame, Limit, NO_VALUE};
use super::legend::Legend;
use super::palette::{self, COLOURS, Colour, PAPER};
use super::remarks;

/// Over all the series of a panel.
const MOST_MARKS: usize = 2000;
/// A line of more points than this gets a mark now and then, and not on each.
const SPARSE: usize = 40;
/// So many marks can all be named.
const FEW: usize = 12;

type Spot<'a> = (Pixel, &'a Point);

/// A series in pixels.
struct Placed<'a> {
    series: &'a Series,
    index: usize,
    colour: Colour,
    /// How far it stands from its x, to be seen beside the others.
    shift: f64,
    /// The stretches between its gaps.
    pieces: Vec<Vec<Spot<'a>>>,
}

impl<'a> Placed<'a> {
    fn spots(&self) -> impl Iterator<Item = Spot<'a>> + Clone {
        self.pieces.iter().flatten().copied()
    }

    fn is(&self, style: Style) -> bool {
        self.series.style == Some(style)
    }
}

pub(super) fn draw(canvas: &mut Canvas, frame: &Frame, all: &[Series], legend: &Legend, limits: &[Limit]) {
    let placed = place(frame, all, legend);
    placed.iter().for_each(|one| crosses(canvas, frame, one));
    if placed.iter().all(|one| one.pieces.is_empty()) {
        return frame.say(canvas, "No data");
    }
    let cells: Vec<_> = placed.iter().map(cells_crossed).collect();
    let coincide = |a: usize, b: usize| {
        let is_near = |(x, y): &&(i32, i32)| (y - 1..=y + 1).any(|y| cells[b].contains(&(*x, y)));
        let shared = cells[a].iter().filter(is_near).count();
        shared > 0 && shared * 5 >= cells[a].len().min(cells[b].len()) * 3
    };
    let strokes = |canvas: &mut Canvas| {
        placed.iter().for_each(|one| intervals(canvas, frame, one));
        for (n, one) in placed.iter().enumerate().filter(|(_, one)| !one.is(Style::Marks)) {
            let (under, over) =
                ((0..n).filter(|m| coincide(n, *m)), (n + 1..placed.len()).filter(|m| coincide(n, *m)));
            line(canvas, one, under.count(), over.count());
        }
    };
    if frame.x.is_cut || frame.y.is_cut {
        canvas.clipped((frame.left, frame.top), (frame.right, frame.bottom), strokes);
    } else {
        strokes(canvas);
    }
    marks(canvas, frame, &placed);
    for one in &placed {
        arrows(canvas, frame, one);
        frame.tips(canvas, &one.series.label, &one.spots().collect::<Vec<_>>());
    }
    if placed.iter().any(|one| one.is(Style::Marks) && one.spots().any(|(at, _)| !frame.holds(at))) {
        canvas.footnotes.insert("Some marks lie beyond the ends of the axes.".into());
    }
    let lines = placed.iter().filter(|one| !one.is(Style::Marks)).flat_map(|one| &one.pieces);
    let marks =
        placed.iter().filter(|one| one.is(Style::Marks) || one.series.is_joined).flat_map(Placed::spots);
    let with_whiskers = |((x, y), point): Spot| {
        let (left, right) = point.x_interval.map_or((x, x), |(low, high)| (frame.x(low), frame.x(high)));
        let (low, high) = point.interval.map_or((y, y), |(low, high)| (frame.y(low), frame.y(high)));
        [vec![(left, y), (right, y)], vec![(x, low), (x, high)]]
    };
    let ink = lines.map(|piece| outline(piece)).chain(marks.take(MOST_MARKS).flat_map(with_whiskers));
    remarks::write(canvas, frame, limits, &texts(frame, &placed), ink);
}

fn place<'a>(frame: &Frame, all: &'a [Series], legend: &Legend) -> Vec<Placed<'a>> {
    // Over a name, the series stand side by side.
    let first_places = all.iter().filter_map(|series| series.points.first()).map(|point| point.x as usize);
    let are_apart = all.iter().all(|series| series.points.len() == 1)
        && first_places.collect::<BTreeSet<_>>().len() == all.len();
    let pitch = if frame.x.names.is_some() && !are_apart {
        ((frame.x(1.0) - frame.x(0.0)) * 0.7 / all.len() as f64).min(14.0)
    } else {
        0.0
    };
    let place = |(n, series): (usize, &'a Series)| {
        let (index, shift) = (legend.colour(series)?, (n as f64 - (all.len() - 1) as f64 / 2.0) * pitch);
        let spot = |point: &'a Point| ((frame.x(point.x) + shift, frame.y(point.y)), point);
        let pieces = series.points.split(Point::is_gap).filter(|piece| !piece.is_empty());
        let pieces = pieces.map(|piece| piece.iter().map(spot).collect()).collect();
        Some(Placed { series, index, colour: palette::series(index), shift, pieces })
    };
    all.iter().enumerate().filter_map(place).collect()
}

fn cell((x, y): Pixel, size: f64) -> (i32, i32) {
    ((x / size) as i32, (y / size) as i32)
}

fn cells_crossed(one: &Placed) -> BTreeSet<(i32, i32)> {
    let mut cells: Vec<_> =
        one.spots().filter(|_| !one.is(Style::Marks)).map(|(at, _)| cell(at, 1.5)).collect();
    cells.dedup();
    cells.into_iter().collect()
}

/// A band along a line, or whiskers on marks.
fn intervals(canvas: &mut Canvas, frame: &Frame, one: &Placed) {
    let y = |value| frame.y(value).clamp(frame.top, frame.bottom);
    let has_whiskers = one.is(Style::Marks) || one.series.is_joined;
    for ((_, y), point) in one.spots().filter(|(at, _)| has_whiskers && frame.holds(*at)).take(MOST_MARKS) {
        let ends = point
            .x_interval
            .map(|ends| <[f64; 2]>::from(ends).map(|x| frame.x(x).clamp(frame.left, frame.right)));
        if let Some([left, right]) = ends.filter(|[left, right]| right - left > 4.0) {
            canvas.line(&[(left, y), (right, y)], one.colour, 1.0);
        }
    }
    for known in one.pieces.iter().flat_map(|piece| piece.split(|(_, point)| point.interval.is_none())) {
        let edges = known
            .iter()
            .filter_map(|((x, _), point)| point.interval.map(|(low, high)| (*x, y(low), y(high))));
        let mut columns: Vec<(f64, f64, f64)> = edges.collect();
        columns.dedup_by(|next, kept| {
            let is_same = next.0.floor() == kept.0.floor() && !has_whiskers;
            if is_same {
                (kept.1, kept.2) = (kept.1.max(next.1), kept.2.min(next.2));
            }
            is_same
        });
        if has_whiskers || columns.len() == 1 && !one.series.is_over_time {
            for (x, low, high) in
                columns.into_iter().take(MOST_MARKS).filter(|(_, low, high)| low - high > 4.0)
            {
                canvas.line(&[(x, low), (x, high)], one.colour, 1.0);
            }
        } else if columns.len() > 1 {
            let (lower, upper) =
                (columns.iter().map(|c| (c.0, c.1)), columns.iter().rev().map(|c| (c.0, c.2)));
            canvas.area(&lower.chain(upper).collect::<Vec<_>>(), one.colour, 0.18);
        }
    }
}

/// A line that others will cover is wider, and one that covers others is dashed, so that all can be seen.
fn line(canvas: &mut Canvas, one: &Placed, under: usize, over: usize) {
    let is_thin = |(_, point): &Spot| one.series.is_over_time && point.doubt.is_some();
    for piece in one.pieces.iter().filter(|piece| piece.iter().any(is_thin)) {
        canvas.line(&outline(piece), one.colour, 0.7);
        canvas
            .footnotes
            .insert("A line is thin where its mean is over only some of the runs, or a run starved.".into());
    }
    let paths: Vec<Vec<Pixel>> =
        one.pieces.iter().flat_map(|piece| piece.split(is_thin)).map(outline).collect();
    let is_dense = one.is(Style::Line) && paths.iter().map(Vec::len).sum::<usize>() > 400;
    let width = if is_dense { 1.25 } else { 2.0 } + over.min(2) as f64 * 1.2;
    let dashes = match (under, one.index / COLOURS) {
        (0, 0) => String::new(),
        // Its colour is taken.
        (0, _) => "3 2".to_owned(),
        _ => format!("6 {}", 6 * under.min(4)),
    };
    for path in paths.iter().filter(|path| path.len() > 1) {
        canvas.dashed(path, one.colour, width, &dashes);
    }
}

/// Keeps the highest and lowest point of each pixel column, in their order, so that no spike is lost.
fn outline(spots: &[Spot]) -> Vec<Pixel> {
    let mut kept: Vec<Pixel> = Vec::new();
    for column in spots.chunk_by(|a, b| a.0.0.floor() == b.0.0.floor()) {
        let by_height = |a: &usize, b: &usize| column[*a].0.1.total_cmp(&column[*b].0.1);
        let top = (0..column.len()).min_by(by_height).unwrap_or(0);
        let bottom = (0..column.len()).max_by(by_height).unwrap_or(0);
        for at in [column[top.min(bottom)].0, column[top.max(bottom)].0] {
            match kept[..] {
                [.., last] if last == at => {}
                [.., before, ref mut last] if before.1 == at.1 && last.1 == at.1 => *last = at,
                _ => kept.push(at),
            }
        }
    }
    kept
}

/// The points that get a mark. On long lines they are staggered by `turn`, so that lines which coincide all show.
fn marked<'a>(frame: &Frame, one: &Placed<'a>, turn: f64) -> Vec<Spot<'a>> {
    let mut spots: Vec<Spot> = one.spots().filter(|(at, _)| frame.holds(*at)).collect();
    let most = if one.series.is_over_time { SPARSE / 2 } else { SPARSE };
    let shares = (0..4).map(|n| (f64::from(n) + turn) / 4.0);
    if one.is(Style::Steps) {
        let at = |share: f64| one.spots().find(|(_, point)| point.y >= share * 100.0);
        spots = shares
            .filter_map(|share| at(share).map(|((x, _), point)| ((x, frame.y(share * 100.0)), point)))
            .collect();
        spots.retain(|(at, _)| frame.holds(*at));
    } else if one.is(Style::Line) && spots.len() > most.min((frame.right - frame.left) as usize / 14).max(4) {
        if one.series.is_over_time && spots.iter().any(|(_, point)| point.doubt.is_none()) {
            spots.retain(|(_, point)| point.doubt.is_none());
        }
        let alone = one
            .pieces
            .iter()
            .filter(|piece| piece.len() == 1 && frame.holds(piece[0].0))
            .map(|piece| piece[0]);
        spots = shares.map(|share| spots[(share * spots.len() as f64) as usize]).chain(alone).collect();
    }
    spots
}

fn marks(canvas: &mut Canvas, frame: &Frame, placed: &[Placed]) {
    let of_one = |(n, one)| {
        marked(frame, one, (n as f64 + 0.5) / placed.len() as f64).into_iter().map(move |spot| (one, spot))
    };
    let mut marks: Vec<(&Placed, Spot)> = placed.iter().enumerate().flat_map(of_one).collect();
    marks.sort_by_key(|(one, _)| one.series.is_joined);
    // One mark per series in each cell of a grid, made as coarse as it must be: outliers all stay.
    let (total, mut size) = (marks.len(), 2.0);
    while marks.len() > MOST_MARKS {
        let mut taken = BTreeSet::new();
        marks.retain(|(one, (at, _))| taken.insert((one.index, cell(*at, size))));
        size *= 1.3;
    }
    if marks.len() < total {
        canvas.footnotes.insert("Points that lie close to one that is drawn are left out.".into());
    }
    // A mark that those of other series will cover is larger.
    let mut covering = BTreeMap::<_, BTreeSet<usize>>::new();
    marks.iter().for_each(|(one, (at, _))| _ = covering.entry(cell(*at, 2.0)).or_default().insert(one.index));
    for (one, (at, point)) in marks {
        let others = covering.entry(cell(at, 2.0)).or_default();
        others.remove(&one.index);
        let radius = if total > 300 { 2.25 } else { 3.5 + others.len().min(3) as f64 * 1.6 };
        canvas.mark(one.index, one.colour, at, radius);
        if point.doubt.is_some() {
            canvas.mark(one.index, PAPER, at, radius - 1.6);
            canvas
                .footnotes
                .insert("A hollow mark stands for runs of which some starved or have no value.".into());
        }
    }
}

/// Marks what is only a lower bound.
fn arrows(canvas: &mut Canvas, frame: &Frame, one: &Placed) {
    let (mut drawn, apart) = (BTreeSet::new(), if one.spots().nth(SPARSE).is_none() { 4.0 } else { 16.0 });
    for (at @ (x, y), point) in one.spots().filter(|(at, _)| frame.holds(*at)) {
        let directions = [(point.lower_bound, false), (point.x_lower_bound, true)].into_iter();
        for (_, right) in
            directions.filter(|&(is_open, right)| is_open && drawn.insert((right, cell(at, apart))))
        {
            let turn = |(along, across): Pixel| {
                if right { (x + along, y + across) } else { (x + across, y - along) }
            };
            let arrow = [(2.0, 0.0), (15.0, 0.0), (10.5, -3.5), (15.0, 0.0), (10.5, 3.5)];
            canvas.line(&arrow.map(turn), one.colour, 1.6);
            canvas
                .footnotes
                .insert("An arrow marks a lower bound (≥): the true value lies beyond it.".into());
        }
    }
}

/// Marks the gaps that have a reason, along the top, where none looks like a low value.
fn crosses(canvas: &mut Canvas, frame: &Frame, one: &Placed) {
    let mut drawn = BTreeSet::new();
    for point in one.series.points.iter().filter(|point| point.is_gap() && point.doubt.is_some()) {
        let at @ (x, y) =
            (frame.x(point.x) + one.shift, frame.top + 4.0 + (one.index % COLOURS) as f64 * 3.0);
        if frame.holds(at) && drawn.insert(cell(at, 8.0)) {
            for side in [-3.5, 3.5] {
                canvas.line(&[(x - side, y - 3.5), (x + side, y + 3.5)], one.colour, 1.6);
            }
            canvas.footnotes.insert(NO_VALUE.into());
        }
    }
}

/// What should stand beside points: what casts doubt on them, and their names.
fn texts<'a>(frame: &Frame, placed: &[Placed<'a>]) -> Vec<(Pixel, String)> {
    let seen = |one: &Placed<'a>| one.spots().filter(|(at, _)| frame.holds(*at)).collect::<Vec<_>>();
    let are_few = placed.iter().map(|one| seen(one).len()).sum::<usize>() <= FEW;
    let are_lone = frame.x.names.is_none()
        && placed.iter().all(|one| one.is(Style::Marks) && one.series.points.len() == 1);
    let mut texts = Vec::new();
    for one in placed {
        let spots = seen(one);
        // Along a course over time, the line's width tells the rest.
        let skipped = if one.series.is_over_time { spots.len().saturating_sub(1) } else { 0 };
        for (at, point) in spots.into_iter().skip(skipped) {
            let name =
                point.about.as_deref().filter(|_| one.is(Style::Line) || are_few && frame.x.names.is_none());
            let name = name.or(are_lone.then_some(&one.series.label)).filter(|name| !name.is_empty());
            let text = name.into_iter().chain(point.doubt.as_deref()).collect::<Vec<_>>().join(": ");
            texts.extend((!text.is_empty()).then_some((at, text)));
        }
    }
    texts.truncate(SPARSE);
    texts
}
