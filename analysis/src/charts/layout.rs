//! Lays a chart out from top to bottom: title, legend, rows of panels with shared scales, footnotes.

use super::canvas::{Align, Canvas, Target};
use super::chart::Chart;
use super::data::{Axis, Body, Panel, Point, Spacing};
use super::fonts::{shorten, width, wrap};
use super::frame::{Frame, LABEL, SMALL, y_ticks};
use super::legend::Legend;
use super::palette::{INK, MUTED};
use super::scale::Scale;
use super::{heatmap, lanes, series};

const GAP: f64 = 18.0;
const NARROWEST_PANEL: f64 = 135.0;
const LOWEST_PANEL: f64 = 60.0;
/// How many values a page can show on hover, over all the series of a chart.
const MOST_TIPS: usize = 1500;

/// Draws `chart` at `width`. With a `height` the panels stretch to fill it.
pub(super) fn draw(chart: &Chart, target: Target, width: f64, height: Option<f64>) -> Canvas {
    let scales = Scales::of(chart);
    let attempt = |extra| Layout::draw(chart, &scales, Canvas::new(target, width), extra);
    let (mut canvas, rows) = attempt(0.0);
    let mut extra = 0.0;
    // Twice, since the height of the panels decides whether a legend is needed.
    for height in [height; 2].into_iter().flatten() {
        extra += (height - canvas.height) / rows.max(1) as f64;
        canvas = attempt(extra).0;
    }
    canvas
}

struct Scales {
    x: Scale,
    /// For each row: its y axis, and the colours of its cells.
    rows: Vec<(Scale, Option<Scale>)>,
}

impl Scales {
    fn of(chart: &Chart) -> Scales {
        fn points<'a>(
            panels: impl Iterator<Item = &'a Panel> + Clone,
        ) -> impl Iterator<Item = &'a Point> + Clone {
            panels.flat_map(Panel::series).flat_map(|series| &series.points)
        }
        let shown = |point: &&Point| {
            let [from, to] = chart.x.range;
            !point.is_gap() && from.is_none_or(|from| point.x >= from) && to.is_none_or(|to| point.x <= to)
        };
        let all = chart.all_panels();
        let is_diagonal = all.clone().any(|panel| matches!(panel.body, Body::Series { diagonal: true, .. }));
        let both = || {
            points(all.clone())
                .filter(|point| is_diagonal && !point.is_gap())
                .flat_map(|point| [point.x, point.y])
        };
        let x = match all.clone().next().map(|panel| &panel.body) {
            Some(Body::Lanes(lanes)) => {
                Scale::exact(chart.x.range[0].unwrap_or(lanes.start), chart.x.range[1].unwrap_or(lanes.end))
            }
            _ => {
                let values: Vec<f64> = points(all.clone()).map(|point| point.x).chain(both()).collect();
                let limits = within_reach(&values, all.clone().flat_map(|panel| &panel.limits[0]));
                let edges =
                    points(all.clone()).filter_map(|point| point.x_interval).flat_map(<[f64; 2]>::from);
                Scale::fit_levels(&chart.x, values, edges.chain(limits))
            }
        };
        let row = |row: &Vec<Panel>| {
            let alike = all.clone().filter(|panel| panel.y.label == row[0].y.label);
            let seen = points(alike.clone()).filter(shown);
            let values: Vec<f64> = seen.clone().map(|point| point.y).chain(both()).collect();
            let limits = within_reach(&values, alike.flat_map(|panel| &panel.limits[1]));
            let has_arrows = seen.clone().any(|point| point.lower_bound);
            let edges = seen.filter_map(|point| point.interval).flat_map(<[f64; 2]>::from);
            let shades = cells(&row[0]).map(|(axis, _)| {
                let alike = all.clone().filter_map(cells).filter(|(other, _)| other.label == axis.label);
                let values =
                    alike.flat_map(|(_, rows)| rows.iter().flatten()).filter(|point| !point.is_gap());
                Scale::fit(axis, values.map(|point| point.y).collect(), std::iter::empty())
            });
            let y = Scale::fit(&row[0].y, values, edges.chain(limits));
            (if has_arrows && row[0].y.range[1].is_none() { y.with_headroom() } else { y }, shades)
        };
        Scales { x, rows: chart.rows.iter().map(row).collect() }
    }
}

fn cells(panel: &Panel) -> Option<(&Axis, &[Vec<Point>])> {
    if let Body::Heatmap { value, rows } = &panel.body { Some((value, rows)) } else { None }
}

/// The limits that an axis can hold without crushing its `values`.
fn within_reach<'a>(values: &[f64], limits: impl Iterator<Item = &'a (f64, String)>) -> Vec<f64> {
    let reach = 10.0 * values.iter().fold(0.0, |most, value| value.abs().max(most));
    limits.map(|(limit, _)| *limit).filter(|limit| limit.abs() <= reach || reach == 0.0).collect()
}

struct Layout<'a> {
    chart: &'a Chart,
    scales: &'a Scales,
    legend: Legend<'a>,
    columns: usize,
    /// The edges of the panels as a whole.
    left: f64,
    right: f64,
    panel_height: f64,
    labels_ends: bool,
}

impl<'a> Layout<'a> {
    /// Gives the picture, with each panel `extra` higher than suits it, and how many rows of panels it has.
    fn draw(chart: &'a Chart, scales: &'a Scales, mut canvas: Canvas, extra: f64) -> (Canvas, usize) {
        let layout = Layout::plan(chart, scales, &mut canvas, extra);
        canvas.height = canvas.margin() * 0.7;
        canvas.paragraph(&chart.title, if canvas.is_narrow() { 14.0 } else { 17.0 }, INK);
        canvas.paragraph(&chart.subtitle.join(". "), SMALL, MUTED);
        layout.legend.rows(&mut canvas, chart, !layout.labels_ends || chart.all_panels().count() > 1);
        canvas.height += 10.0;

        let rows: Vec<_> = chart.rows.iter().enumerate().collect();
        for alike in rows.chunk_by(|a, b| a.1[0].y.label == b.1[0].y.label) {
            let mut span = (f64::MAX, 0.0);
            for (index, row) in alike {
                for panels in row.chunks(layout.columns) {
                    let (top, bottom) = layout.row(&mut canvas, *index, panels);
                    span = (span.0.min(top), bottom);
                }
            }
            for (line, text) in layout.y_label(alike[0].0, span.1 - span.0).iter().enumerate() {
                let at = (canvas.margin() + 6.0 + line as f64 * 15.0, span.0.midpoint(span.1));
                canvas.text(text, at, LABEL, INK, Align::Upright);
            }
        }
        let x_label = shorten(&scales.x.caption(&chart.x.label), LABEL, canvas.width - 2.0 * canvas.margin());
        let middle = layout.left.midpoint(layout.right).min(canvas.width - width(&x_label, LABEL) / 2.0);
        canvas.text(&x_label, (middle, canvas.height + 6.0), LABEL, INK, Align::Centre);
        canvas.height += 22.0;
        let mut points = chart.all_panels().flat_map(Panel::series).flat_map(|series| series.values());
        if chart.x.spacing == Spacing::Tail && points.all(|point| point.x < 99.89) {
            canvas.footnotes.insert("There are too few samples for higher percentiles.".into());
        }
        let footnotes = canvas.footnotes.iter().cloned().collect::<Vec<_>>().join(" ");
        canvas.paragraph(&footnotes, 11.0, MUTED);
        canvas.height += 6.0;
        (canvas, chart.rows.iter().map(|row| row.len().div_ceil(layout.columns)).sum())
    }

    fn plan(chart: &'a Chart, scales: &'a Scales, canvas: &mut Canvas, extra: f64) -> Layout<'a> {
        let longest = chart.rows.iter().map(Vec::len).max().unwrap_or(1);
        let most = ((canvas.width - 130.0) / NARROWEST_PANEL).max(1.0) as usize;
        let columns = longest.div_ceil(longest.div_ceil(most));
        let is_alone = chart.all_panels().count() == 1;
        let natural = match chart.all_panels().next().map(|panel| &panel.body) {
            Some(Body::Lanes(lanes)) => lanes::height(lanes),
            _ if is_alone => (canvas.width * 0.4).max(220.0),
            _ if chart.all_panels().count() == columns => 240.0,
            _ => (canvas.width / columns as f64 * 0.7).clamp(170.0, 230.0),
        };
        let panel_height = (natural + extra).max(LOWEST_PANEL);
        let legend = Legend::of(chart, canvas);
        let at_ends =
            legend.room_at_ends(canvas, panel_height).filter(|_| columns < 4 && scales.x.names.is_none());
        let bars = scales.rows.iter().filter_map(|(_, shades)| shades.as_ref().map(heatmap::bar_width));
        let right = (canvas.width - canvas.margin() - bars.chain(at_ends).fold(6.0, f64::max)).round();
        let mut layout = Layout {
            chart,
            scales,
            legend,
            columns,
            left: 0.0,
            right,
            panel_height,
            labels_ends: at_ends.is_some(),
        };
        let room = |(index, row): (usize, &Vec<Panel>)| {
            let labels = match &row[0].body {
                Body::Lanes(lanes) => lanes.lanes.iter().map(|lane| lane.name.clone()).collect::<Vec<_>>(),
                _ => layout.y_ticks(canvas, index).into_iter().map(|(_, label)| label).collect(),
            };
            let widest =
                labels.iter().map(|label| width(label, SMALL)).fold(0.0, f64::max).min(canvas.width / 4.0);
            let alike = chart.rows.iter().filter(|other| other[0].y.label == row[0].y.label).count();
            widest + 15.0 * layout.y_label(index, panel_height * alike as f64).len() as f64
        };
        let widest = chart.rows.iter().enumerate().map(room).fold(0.0, f64::max);
        layout.left = (canvas.margin() + widest + 12.0).round();
        layout
    }

    fn y_ticks(&self, canvas: &Canvas, row: usize) -> Vec<(f64, String)> {
        y_ticks(&self.scales.rows[row].0, self.panel_height, canvas.width / 4.0)
    }

    fn y_label(&self, row: usize, height: f64) -> Vec<String> {
        let Chart { rows, y_labels, .. } = self.chart;
        let axes_above = rows[..=row].chunk_by(|a, b| a[0].y.label == b[0].y.label).count() - 1;
        let label = y_labels.get(axes_above).unwrap_or(&rows[row][0].y.label);
        wrap(&self.scales.rows[row].0.caption(label), LABEL, height + 24.0, 3)
    }

    /// Adds panels side by side, and gives their top and bottom.
    fn row(&self, canvas: &mut Canvas, row: usize, panels: &[Panel]) -> (f64, f64) {
        let ((y, shades), ticks) = (&self.scales.rows[row], self.y_ticks(canvas, row));
        let pitch = (self.right - self.left + GAP) / self.columns as f64;
        let titles: Vec<_> = panels.iter().map(|panel| wrap(&panel.title, SMALL, pitch - 8.0, 2)).collect();
        let top = canvas.height + 8.0 + 15.0 * titles.iter().map(Vec::len).max().unwrap_or(0) as f64;
        let (bottom, mut depth) = (top + self.panel_height, 0.0_f64);
        let lines: usize = self
            .chart
            .all_panels()
            .map(|panel| cells(panel).map_or(panel.series().len(), |(_, rows)| rows.len()))
            .sum();
        for (column, (panel, title)) in panels.iter().zip(titles).enumerate() {
            let left = (self.left + column as f64 * pitch).round();
            let value = cells(panel).map_or(&panel.y, |(value, _)| value);
            let names = [panel.title.as_str(), &self.chart.x.label, &value.label];
            let most_tips = (MOST_TIPS / lines.max(1)).clamp(12, 200);
            let frame = Frame {
                left,
                right: left + pitch - GAP,
                top,
                bottom,
                x: &self.scales.x,
                y,
                names,
                most_tips,
            };
            for (line, text) in title.iter().enumerate() {
                canvas.text(text, (left, canvas.height + 8.0 + line as f64 * 15.0), SMALL, INK, Align::Left);
            }
            if !matches!(panel.body, Body::Lanes(_)) {
                frame.y_axis(canvas, &ticks, column == 0);
            }
            depth = depth.max(frame.x_axis(canvas));
            frame.shades(canvas, panel);
            match (&panel.body, shades) {
                (Body::Series { series, diagonal }, _) => {
                    if *diagonal {
                        canvas.line(&[(left, bottom), (frame.right, top)], MUTED, 1.0);
                    }
                    let limits = frame.limits(canvas, panel, column == 0);
                    series::draw(canvas, &frame, series, &self.legend, &limits);
                    if self.labels_ends && column + 1 == panels.len() {
                        self.legend.at_ends(canvas, &frame, series);
                    }
                }
                (Body::Heatmap { rows, .. }, Some(shades)) => {
                    heatmap::draw(canvas, &frame, rows, shades, &panel.limits[1])
                }
                (Body::Lanes(data), _) => lanes::draw(canvas, &frame, data),
                (Body::Heatmap { .. }, None) => {}
            }
        }
        if let Some(((value, _), shades)) = cells(&panels[0]).zip(shades.as_ref()) {
            // Heatmaps share their y axis, so the later labels are for their colours.
            let colours = self.chart.rows[..=row].iter().filter_map(|row| Some(&cells(&row[0])?.0.label));
            let place = colours.collect::<Vec<_>>().chunk_by(PartialEq::eq).count();
            let label = self.chart.y_labels.get(place).unwrap_or(&value.label);
            heatmap::colour_bar(canvas, self.right, (top, bottom), shades, label);
        }
        canvas.height = bottom + depth + 4.0;
        (top, bottom)
    }
}
