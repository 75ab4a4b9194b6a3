//! A grid of coloured cells with a colour bar beside it.

use std::collections::BTreeMap;

use super::canvas::{Align, Canvas, WIDTH, shorten, text_width};
use super::frame::{self, Plot, SMALL};
use super::scale::{Scale, number};
use super::{Chart, palette};

/// Past this many columns or rows, neighbours are averaged.
const MAX_SIDE: usize = 60;

pub(super) fn draw(chart: &Chart, value_label: &str, cells: &[(usize, usize, f64)]) -> Canvas {
    let mut canvas = frame::heading(chart);
    let x = Scale::fit(&chart.x, cells.iter().flat_map(|cell| [cell.0 as f64 - 0.5, cell.0 as f64 + 0.5]));
    let y = Scale::fit(&chart.y, cells.iter().flat_map(|cell| [cell.1 as f64 - 0.5, cell.1 as f64 + 0.5]));
    let block = |last: Option<usize>| last.unwrap_or(0) / MAX_SIDE + 1;
    let block = (block(cells.iter().map(|cell| cell.0).max()), block(cells.iter().map(|cell| cell.1).max()));
    if block != (1, 1) {
        frame::note(&mut canvas, &format!("Each cell is the mean of {} × {} values.", block.0, block.1));
    }
    let plot = Plot::new(&mut canvas, chart, x, y, 380.0, 100.0);
    let means = means(cells, block);
    if means.is_empty() {
        plot.say(&mut canvas, "No data");
        return canvas;
    }
    let values = || means.iter().map(|&(.., value)| value);
    let shades = Scale::exact(values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
    for &(column, row, value) in &means {
        let from = plot.at((column as f64 - 0.5, (row + block.1) as f64 - 0.5));
        let to = plot.at(((column + block.0) as f64 - 0.5, row as f64 - 0.5));
        canvas.rect(from, (to.0 - 0.5, to.1 - 0.5), palette::ramp(shades.share(value)), 1.0);
        let text = number(value, 3);
        if text_width(&text, SMALL) + 6.0 < to.0 - from.0 && to.1 - from.1 > 16.0 {
            let ink = palette::text_on(palette::ramp(shades.share(value)));
            canvas.text(&text, ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0), SMALL, ink, Align::Centre);
        }
    }
    colour_bar(&mut canvas, &plot, &shades, value_label);
    canvas
}

/// The first column and row of each block of cells, and the mean of its finite values.
fn means(cells: &[(usize, usize, f64)], (wide, high): (usize, usize)) -> Vec<(usize, usize, f64)> {
    let mut sums = BTreeMap::new();
    for &(column, row, value) in cells.iter().filter(|cell| cell.2.is_finite()) {
        let (sum, count) = sums.entry((column / wide * wide, row / high * high)).or_insert((0.0, 0.0));
        (*sum, *count) = (*sum + value, *count + 1.0);
    }
    sums.into_iter().map(|((column, row), (sum, count))| (column, row, sum / count)).collect()
}

fn colour_bar(canvas: &mut Canvas, plot: &Plot, shades: &Scale, label: &str) {
    const STEPS: f64 = 76.0;
    let (left, height) = (plot.right + 16.0, plot.bottom - plot.top);
    let y = |share: f64| plot.bottom - share * height;
    for step in (0..STEPS as u32).map(f64::from) {
        let (from, to) = ((left, y((step + 1.0) / STEPS) - 0.5), (left + 14.0, y(step / STEPS)));
        canvas.rect(from, to, palette::ramp((step + 0.5) / STEPS), 1.0);
    }
    for (value, text) in &shades.ticks {
        canvas.text(text, (left + 20.0, y(shades.share(*value))), SMALL, palette::MUTED, Align::Left);
    }
    canvas.text(&shorten(label, 13.0, height), (WIDTH - 24.0, y(0.5)), 13.0, palette::INK, Align::Upright);
}
