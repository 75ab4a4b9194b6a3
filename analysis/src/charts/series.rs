//! Line, step and scatter charts, thinned to what a picture can show.

use std::collections::BTreeSet;

use super::canvas::{Canvas, Point};
use super::frame::{self, Plot};
use super::scale::Scale;
use super::{AxisKind, Chart, Series, palette};

/// Eight colours in four shapes: more could not be told apart.
const MAX_SERIES: usize = 32;
const MAX_MARKS: usize = 2000;
/// A line of more points than this gets a mark now and then, and not on each.
const SPARSE: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Style {
    Lines,
    Steps,
    Marks,
}

/// Turns `(value, count)` pairs into the corners of their cumulative distribution, in per cent.
pub(super) fn cumulate(mut series: Series) -> Series {
    series.points.retain(|&(_, count)| count > 0.0);
    let total: f64 = series.points.iter().map(|(_, count)| count).sum();
    let (mut corners, mut below) = (Vec::new(), 0.0);
    for equal in series.points.chunk_by(|a, b| a.0 == b.0) {
        corners.push((equal[0].0, below / total * 100.0));
        below += equal.iter().map(|(_, count)| count).sum::<f64>();
        corners.push((equal[0].0, below / total * 100.0));
    }
    Series { points: corners, ..series }
}

pub(super) fn draw(chart: &Chart, all: &[Series], style: Style, diagonal: bool) -> Canvas {
    let series = &all[..all.len().min(MAX_SERIES)];
    let mut canvas = frame::heading(chart);
    if series.len() < all.len() {
        frame::note(&mut canvas, &format!("The first {} of {} series.", series.len(), all.len()));
    }
    frame::legend(&mut canvas, series.iter().map(|one| one.label.as_str()), |canvas, index, (x, y)| {
        if style != Style::Marks {
            canvas.line(vec![(x - 12.0, y), (x + 12.0, y)], series[index].colour(index), 2.0);
        }
        canvas.mark(index, series[index].colour(index), (x, y), 3.5);
    });
    let (x, y) = scales(chart, series, diagonal);
    let plot = Plot::new(&mut canvas, chart, x, y, 380.0, 0.0);
    if diagonal {
        canvas.line(vec![(plot.left, plot.bottom), (plot.right, plot.top)], palette::MUTED, 1.0);
    }
    let bars = style == Style::Marks || matches!(chart.x.kind, AxisKind::Categories(_));
    for (index, one) in series.iter().enumerate() {
        band(&mut canvas, &plot, index, one, bars);
    }
    match style {
        Style::Marks => marks(&mut canvas, &plot, series),
        _ => (0..series.len()).for_each(|index| line(&mut canvas, &plot, series, index, style)),
    }
    if series.iter().all(|one| one.points.is_empty()) {
        plot.say(&mut canvas, "No data");
    }
    canvas
}

fn scales(chart: &Chart, series: &[Series], shared: bool) -> (Scale, Scale) {
    let points = || {
        let edges = series.iter().flat_map(|one| &one.band).flat_map(|&(x, low, high)| [(x, low), (x, high)]);
        series.iter().flat_map(|one| &one.points).copied().chain(edges)
    };
    if shared {
        let both = || Scale::fit(&chart.x, points().flat_map(|(x, y)| [x, y]));
        return (both(), both());
    }
    (Scale::fit(&chart.x, points().map(|(x, _)| x)), Scale::fit(&chart.y, points().map(|(_, y)| y)))
}

fn band(canvas: &mut Canvas, plot: &Plot, index: usize, series: &Series, bars: bool) {
    let colour = series.colour(index);
    let edges: Vec<_> =
        series.band.iter().map(|&(x, low, high)| (plot.x(x), plot.y(low), plot.y(high))).collect();
    let widest = |a: (f64, f64, f64), b: &(f64, f64, f64)| (a.0, a.1.max(b.1), a.2.min(b.2));
    let columns: Vec<_> = edges
        .chunk_by(|a, b| a.0.floor() == b.0.floor())
        .map(|column| column.iter().fold(column[0], widest))
        .collect();
    if bars || columns.len() == 1 {
        for (x, low, high) in columns {
            canvas.rect((x - 5.0, high.min(low)), (x + 5.0, low.max(high)), colour, 0.25);
        }
    } else if !columns.is_empty() {
        let lower = columns.iter().map(|&(x, low, _)| (x, low));
        canvas.area(lower.chain(columns.iter().rev().map(|&(x, _, high)| (x, high))).collect(), colour, 0.18);
    }
}

fn line(canvas: &mut Canvas, plot: &Plot, series: &[Series], index: usize, style: Style) {
    let points: Vec<Point> = series[index].points.iter().map(|&point| plot.at(point)).collect();
    let path = outline(&points);
    let dense = style == Style::Lines && path.len() > 400;
    canvas.line(path.clone(), series[index].colour(index), if dense { 1.25 } else { 2.0 });
    if style == Style::Lines && points.len() <= SPARSE {
        return points.iter().for_each(|&point| canvas.mark(index, series[index].colour(index), point, 3.5));
    }
    // Staggered, so that lines which coincide can all be seen.
    let stagger = (index as f64 + 0.5) / series.len() as f64;
    for n in 0..5 {
        let share = (f64::from(n) + stagger) / 5.0;
        let mark = if style == Style::Steps {
            let y = plot.y(share * 100.0);
            points.iter().find(|point| point.1 <= y).map(|point| (point.0, y))
        } else {
            path.get((share * path.len() as f64) as usize).copied()
        };
        mark.into_iter().for_each(|point| canvas.mark(index, series[index].colour(index), point, 3.5));
    }
}

/// Keeps the highest and lowest point of each pixel column, in their order, so that no spike is lost.
fn outline(points: &[Point]) -> Vec<Point> {
    let mut kept = Vec::new();
    for column in points.chunk_by(|a, b| a.0.floor() == b.0.floor()) {
        let by_height = |a: &usize, b: &usize| column[*a].1.total_cmp(&column[*b].1);
        let top = (0..column.len()).min_by(by_height).unwrap_or(0);
        let bottom = (0..column.len()).max_by(by_height).unwrap_or(0);
        kept.extend([column[top.min(bottom)], column[top.max(bottom)]]);
    }
    kept.dedup();
    kept
}

/// Keeps one point per series in each cell of a grid, made as coarse as it must be: outliers all stay.
fn marks(canvas: &mut Canvas, plot: &Plot, series: &[Series]) {
    let mut points: Vec<(usize, Point)> = series
        .iter()
        .enumerate()
        .flat_map(|(index, one)| one.points.iter().map(move |&point| (index, plot.at(point))))
        .collect();
    let (total, mut cell) = (points.len(), 2.0);
    while points.len() > MAX_MARKS {
        let mut taken = BTreeSet::new();
        points.retain(|&(index, (x, y))| taken.insert((index, (x / cell) as u32, (y / cell) as u32)));
        cell *= 1.3;
    }
    for &(index, point) in &points {
        canvas.mark(index, series[index].colour(index), point, if total > 300 { 2.25 } else { 3.5 });
    }
    if points.len() < total {
        frame::note(
            canvas,
            &format!("{} of {total} points: the others lie close to one that is drawn.", points.len()),
        );
    }
}
