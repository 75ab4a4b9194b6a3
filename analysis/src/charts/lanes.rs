//! A timeline: lanes of bars, or of stacked load where bars would be too many to see.

use plotters::style::RGBColor;

use super::canvas::{Align, Canvas, shorten, text_width};
use super::frame::{self, Plot, SMALL};
use super::scale::Scale;
use super::{Chart, palette};

const GAP: f64 = 10.0;

#[derive(Clone, Debug)]
pub(crate) struct Lane {
    pub(crate) name: String,
    pub(crate) height: f64,
    pub(crate) rows: usize,
    /// Waits are drawn paler than work.
    pub(crate) waits: bool,
    pub(crate) bars: Vec<Bar>,
    /// For each colour, how high its stack reaches in each slice of time, from 0 to 100. Highest first.
    pub(crate) load: Vec<(usize, Vec<u8>)>,
    /// How many bars side by side a load of 100 stands for, where that can be more than one.
    pub(crate) peak: Option<f64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Bar {
    pub(crate) row: usize,
    pub(crate) start: f64,
    pub(crate) end: f64,
    pub(crate) colour: usize,
    pub(crate) label: String,
    pub(crate) task: Option<u64>,
    /// Marks the microtasks within the bar before it.
    pub(crate) inner: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Lanes {
    pub(crate) lanes: Vec<Lane>,
    /// The name of each colour in use.
    pub(crate) legend: Vec<(usize, String)>,
    pub(crate) end: f64,
    /// The time that each figure of a lane's load covers.
    pub(crate) slice: f64,
}

pub(super) fn draw(chart: &Chart, data: &Lanes) -> Canvas {
    let mut canvas = frame::heading(chart);
    frame::legend(&mut canvas, data.legend.iter().map(|(_, name)| name.as_str()), |canvas, index, (x, y)| {
        canvas.rect((x - 2.0, y - 6.0), (x + 12.0, y + 6.0), palette::series(data.legend[index].0), 1.0);
    });
    let height = data.lanes.iter().map(|lane| lane.height + GAP).sum::<f64>() + GAP;
    let names = data.lanes.iter().map(|lane| text_width(&lane.name, SMALL)).fold(0.0, f64::max).min(200.0);
    let x = Scale::exact(0.0, data.end.max(0.001) * 1.005);
    let plot = Plot::without_y_axis(&mut canvas, chart, x, height, names);
    let mut top = plot.top + GAP;
    for lane in &data.lanes {
        let at = (plot.left - 8.0, top + lane.height / 2.0);
        canvas.text(&shorten(&lane.name, SMALL, 200.0), at, SMALL, palette::INK, Align::Right);
        canvas.rect((plot.left, top), (plot.right, top + lane.height), palette::GRID, 0.35);
        load(&mut canvas, &plot, data, lane, top);
        lane.bars.iter().for_each(|one| bar(&mut canvas, &plot, lane, one, top));
        top += lane.height + GAP;
    }
    canvas
}

fn load(canvas: &mut Canvas, plot: &Plot, data: &Lanes, lane: &Lane, top: f64) {
    let bottom = top + lane.height;
    let x = |index: usize| plot.x((index as f64 * data.slice).min(data.end));
    for (colour, heights) in &lane.load {
        let (mut points, mut index) = (vec![(x(0), bottom)], 0);
        for level in heights.chunk_by(|a, b| a == b) {
            let y = bottom - f64::from(level[0]) * lane.height / 100.0;
            points.extend([(x(index), y), (x(index + level.len()), y)]);
            index += level.len();
        }
        points.push((x(index), bottom));
        canvas.area(points, palette::series(*colour), 1.0);
    }
}

fn bar(canvas: &mut Canvas, plot: &Plot, lane: &Lane, bar: &Bar, top: f64) {
    let pitch = lane.height / lane.rows as f64;
    let (left, right, y) = (plot.x(bar.start), plot.x(bar.end), top + bar.row as f64 * pitch);
    if bar.inner {
        if right - left >= 0.5 {
            canvas.rect((left, y + pitch - 7.0), (right, y + pitch - 1.0), RGBColor(0, 0, 0), 0.55);
        }
        return;
    }
    let right = if right - left > 4.0 { right - 1.0 } else { right.max(left + 1.0) };
    let opacity = if lane.waits { 0.5 } else { 1.0 };
    canvas.rect((left, y), (right, y + pitch - 1.0), palette::series(bar.colour), opacity);
    if right - left > 40.0 && pitch > 14.0 {
        let (label, at) =
            (shorten(&bar.label, 11.0, right - left - 8.0), (left + 4.0, y + pitch / 2.0 - 1.0));
        let ink = if lane.waits { palette::INK } else { palette::text_on(palette::series(bar.colour)) };
        canvas.text(&label, at, 11.0, ink, Align::Left);
    }
}
