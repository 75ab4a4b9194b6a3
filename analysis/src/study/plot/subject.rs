//! One quantity to draw, and the panel that shows some of its rows.

use loopsim_core::Failure;

use super::request::{Kind, Plot};
use super::source::{Origin, Source};
use crate::charts::{Axis, Chart, Point, Series, Spacing};
use crate::study::factor::{Factor, MOST_LINES, Split, caption, groups};
use crate::study::figures::{OverTime, budget_name, is_of_samples};
use crate::study::mark::{Mark, PERCENTILES, samples_for};

/// A column of values, or a metric with a column for each percentile.
pub(super) struct Values {
    pub name: String,
    pub column: Option<usize>,
    /// For each column: its percentile, and a mark for each row.
    marks: Vec<(f64, Vec<Mark>)>,
}

impl Values {
    pub fn read(source: &Source, name: &str, kind: Kind) -> Result<Values, Failure> {
        let (table, column) = (&source.table, source.table.column(name));
        if kind == Kind::Tail && column.is_err() && table.column(&format!("{name}.p50")).is_ok() {
            let read = |stat| source.marks(table.column(&format!("{name}.{stat}")).ok()?).ok();
            let counts = read("count").into_iter().flatten().filter_map(|count| count.value);
            let most = counts.reduce(f64::max).unwrap_or(f64::MAX);
            let known = PERCENTILES.into_iter().filter(|(percent, _)| samples_for(*percent, name) <= most);
            let marks: Vec<_> = known.filter_map(|(percent, stat)| Some((percent, read(stat)?))).collect();
            if marks.is_empty() {
                return Err(table.fault(format!("no row has a value of `{name}` to draw")));
            }
            return Ok(Values { name: name.to_owned(), column: None, marks });
        }
        let column = column?;
        Ok(Values {
            name: table.names[column].clone(),
            column: Some(column),
            marks: vec![(0.0, source.marks(column)?)],
        })
    }

    pub fn first(&self) -> &[Mark] {
        &self.marks[0].1
    }
}

/// What all panels of a chart have in common.
pub(super) struct Drawing<'a> {
    pub plot: &'a Plot,
    pub origin: Origin,
    pub x: Option<&'a Factor>,
    /// For each row, its x with what is known of that.
    pub x_marks: Vec<Mark>,
    /// For each row of a series, whether the page was hidden then.
    pub hidden: Vec<bool>,
    pub split: Split<'a>,
    /// Parameters that change from one mark of a series to the next, and name it.
    pub along: Vec<&'a Factor>,
    /// The columns of `--where`, with all the values that they had before it.
    pub unfiltered: Vec<Factor>,
}

impl Drawing<'_> {
    /// The x axis, if lines are drawn over time.
    pub fn time(&self) -> Option<&Factor> {
        self.x.filter(|x| self.plot.kind == Kind::Line && x.name == "time_ms")
    }

    /// The axes that all panels of `rows` then share.
    pub fn over_time(&self, name: &str, values: &[Values], rows: &[usize]) -> Option<OverTime> {
        let time = self.time()?;
        // Other rows share the x axis, and so its unit.
        let times = (0..time.level_at.len()).map(|row| (time.place(row), Mark::default()));
        let marks = values.iter().flat_map(|one| rows.iter().map(|row| (0.0, one.first()[*row])));
        Some(OverTime::of(name, self.split.units, times.chain(marks)))
    }

    /// The panel for `rows`. If it has several `values`, each is a line.
    pub fn panel(
        &self,
        title: String,
        name: &str,
        values: &[Values],
        rows: &[usize],
        over_time: Option<&OverTime>,
    ) -> Chart {
        let (units, per) = (self.split.units, over_time.map_or([1.0; 2], |axes| axes.per));
        let lines = values.iter().flat_map(|one| {
            let label = move |line| if values.len() > 1 { one.name.clone() } else { line };
            self.split.each_line(rows).map(move |(line, rows)| self.series(label(line), one, &rows, per))
        });
        let y = Axis::auto(units.label(name));
        let chart = match (self.plot.kind, self.x) {
            (Kind::Cdf, _) => Chart::cdf(title, y, lines.collect()),
            (Kind::Heatmap, Some(x)) => {
                let down = self.split.lines[0];
                let mut cells = vec![Vec::new(); down.count()];
                for rows in groups(&[down, x], rows) {
                    let point = self.mean(values[0].first(), &rows).at(x.level_at[rows[0]] as f64);
                    cells[down.level_at[rows[0]]].push(point);
                }
                Chart::heatmap(title, x.categories(units), down.categories(units), y, cells)
            }
            (_, Some(x)) if let Some(axes) = over_time => {
                axes.panel(title, lines.map(Series::with_gaps).collect(), &self.hidden_periods(x, rows))
            }
            (Kind::Line, Some(x)) if x.is_numeric() => Chart::lines(title, x.axis(units), y, lines.collect()),
            (_, Some(x)) => Chart::scatter(title, x.axis(units), y, lines.collect()),
            _ if values[0].column.is_some() => Chart::tail(title, y, lines.collect()),
            _ => Chart::lines(title, Axis::spaced("percentile", Spacing::Tail), y, lines.collect()),
        };
        self.plot.budgets.iter().fold(chart, |chart, budget| {
            let (measure, caption) = (budget.measure.to_string(), budget_name(budget, units));
            let are_samples = is_of_samples(&budget.measure, name);
            let is_drawn = are_samples || values.iter().any(|one| one.name == measure);
            match self.plot.kind {
                Kind::Cdf if is_drawn => chart.with_x_limit(budget.bound(), caption),
                _ if is_drawn => chart.with_limit(budget.bound() / per[1], caption),
                _ if self.x.is_some_and(|x| x.name == measure) => chart.with_x_limit(budget.bound(), caption),
                _ => chart,
            }
        })
    }

    fn hidden_periods(&self, time: &Factor, rows: &[usize]) -> Vec<(f64, f64)> {
        let is_hidden = |rows: &Vec<usize>| rows.iter().all(|row| self.hidden.get(*row) == Some(&true));
        let times = groups(&[time], rows);
        let periods = times.split(|rows| !is_hidden(rows));
        periods
            .filter_map(|period| Some((time.place(period.first()?[0]), time.place(period.last()?[0]))))
            .collect()
    }

    /// `per` has the unit of each axis.
    fn series(&self, label: String, values: &Values, rows: &[usize], per: [f64; 2]) -> Series {
        let marks = values.first();
        let point = |x: &Factor, rows: &[usize]| {
            let mean = self.mean(marks, rows).in_units_of(per[1]);
            let across = Mark::mean(rows.iter().filter_map(|row| self.x_marks.get(*row).copied()), false);
            let point = if self.origin == Origin::Series { mean.in_window() } else { mean }
                .at(x.place(rows[0]) / per[0]);
            let point = point.x_lower_bound(across.lower_bound).x_interval(across.interval);
            if self.along.is_empty() {
                point
            } else {
                point.about(caption(&self.along, rows[0], self.split.units, false))
            }
        };
        let points = match (self.plot.kind, self.x) {
            (Kind::Scatter, Some(x)) => rows.chunks(1).map(|row| point(x, row)).collect(),
            (_, Some(x)) => groups(&[x], rows).iter().map(|rows| point(x, rows)).collect(),
            _ if values.column.is_none() => {
                values.marks.iter().map(|(percent, all)| self.mean(all, rows).at(*percent)).collect()
            }
            _ => {
                let sample = |mark: Mark| Some(Point::new(mark.value?, 1.0).lower_bound(mark.lower_bound));
                rows.iter().filter_map(|row| sample(marks[*row])).collect()
            }
        };
        self.colour(rows[0]).into_iter().fold(Series::of(label, points), Series::coloured)
    }

    /// A line keeps the colour that it has when `--where` leaves out no other.
    fn colour(&self, row: usize) -> Option<usize> {
        let [by] = self.split.lines[..] else { return None };
        let whole =
            self.unfiltered.iter().find(|whole| whole.name == by.name && whole.count() <= MOST_LINES)?;
        (0..whole.count()).find(|level| whole.level(*level) == by.level(by.level_at[row]))
    }

    fn mean(&self, marks: &[Mark], rows: &[usize]) -> Mark {
        let are_replications =
            self.split.pooled.is_empty() && matches!(self.origin, Origin::Runs | Origin::Other);
        Mark::mean(rows.iter().map(|row| marks[*row]), are_replications)
    }
}
