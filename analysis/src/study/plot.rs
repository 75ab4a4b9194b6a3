//! A chart of any table.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use loopsim_core::Failure;

use crate::charts::{Axis, Chart, Point, Series};
use crate::scenario::table::{Row, Table};
use crate::study::measure::Measure;
use crate::study::statistics::{Estimate, INTERVAL_ENDS, Tally};

/// More series than this cannot be told apart.
const MOST_SERIES: usize = 24;

/// How a table is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// The mean of `y` at each `x`, with its 95% interval.
    Line,
    /// A mark for each row.
    Scatter,
    /// The distribution of `y`, or of `x` if there is no `y`.
    Cdf,
    /// The mean of `y` for each pair of `x` and `by`.
    Heatmap,
}

/// What to draw, by the names of columns.
#[derive(Clone, Copy, Debug)]
pub struct Plot<'a> {
    /// The kind of chart.
    pub kind: Kind,
    /// The column along the bottom.
    pub x: Option<&'a str>,
    /// The column of values.
    pub y: Option<&'a str>,
    /// The column whose values each get a series.
    pub by: Option<&'a str>,
}

impl Plot<'_> {
    /// Draws the CSV file at `path`. A row with an empty `x` or `y`, such as a failed run, is left out.
    pub fn draw(&self, path: &Path) -> Result<Chart, Failure> {
        let table = Table::read(path, &[self.x, self.y, self.by].into_iter().flatten().collect::<Vec<_>>())?;
        let column = |name: Option<&str>| name.map(|name| table.column(name)).transpose();
        let chart = match (self.kind, column(self.x)?, column(self.y)?, column(self.by)?) {
            (Kind::Cdf, _, Some(values), by) | (Kind::Cdf, Some(values), None, by) => cdf(&table, values, by),
            (Kind::Line, Some(x), Some(y), by) => lines(&table, x, y, by),
            (Kind::Scatter, Some(x), Some(y), by) => scatter(&table, x, y, by),
            (Kind::Heatmap, Some(x), Some(y), Some(by)) => heatmap(&table, x, y, by),
            (Kind::Heatmap, ..) => {
                Err(Failure::input("a heatmap needs two parameters as --x and --by, and a value as --y"))
            }
            (Kind::Cdf, ..) => Err(Failure::input("a cdf needs a column of values as --x or --y")),
            _ => Err(Failure::input("name the columns to draw with --x and --y")),
        };
        let (chart, file) = (chart?, path.file_name().unwrap_or_default().to_string_lossy());
        let by = column(self.by.filter(|_| matches!(self.kind, Kind::Heatmap)))?;
        let drawn: Vec<_> = [column(self.x)?, column(self.y)?, by].into_iter().flatten().collect();
        let has_gaps = table.rows.iter().any(|row| drawn.iter().any(|column| row.cell(*column).is_empty()));
        Ok(chart.with_subtitle(if has_gaps {
            format!("{file}. Rows without a value are left out")
        } else {
            file.into()
        }))
    }
}

/// A row that has something to draw.
struct Mark<'a> {
    row: &'a Row,
    value: f64,
}

fn marks(table: &Table, values: usize, x: Option<usize>) -> Result<Vec<Mark<'_>>, Failure> {
    let mut marks = Vec::new();
    for row in table.rows.iter().filter(|row| x.is_none_or(|x| !row.cell(x).is_empty())) {
        marks.extend(table.number(row, values)?.map(|value| Mark { row, value }));
    }
    if marks.is_empty() {
        return Err(table.fault(format!("no row has a value of `{}` to draw", table.names[values])));
    }
    Ok(marks)
}

/// The distinct cells of a column, and which of them each mark has.
#[derive(Default)]
struct Levels {
    names: Vec<String>,
    /// The same in numbers, which then rise.
    numbers: Option<Vec<f64>>,
    of_mark: Vec<usize>,
}

impl Levels {
    fn new(table: &Table, marks: &[Mark], column: usize) -> Result<Levels, Failure> {
        let cells = || marks.iter().map(|mark| mark.row.cell(column));
        let numeric = marks.iter().filter(|mark| mark.row.is_number(column)).count();
        // A stray word among numbers is a mistake to point out, not a reason to lose the scale.
        if numeric * 2 > marks.len() && cells().all(|cell| !cell.is_empty()) {
            let read = |mark: &Mark| Ok(table.number(mark.row, column)?.unwrap_or_default() + 0.0);
            let of_mark = marks.iter().map(read).collect::<Result<Vec<f64>, Failure>>()?;
            let mut numbers = of_mark.clone();
            numbers.sort_by(f64::total_cmp);
            numbers.dedup();
            return Ok(Levels {
                names: numbers.iter().map(f64::to_string).collect(),
                of_mark: of_mark
                    .iter()
                    .map(|number| numbers.partition_point(|level| level < number))
                    .collect(),
                numbers: Some(numbers),
            });
        }
        let (mut levels, mut index) = (Levels::default(), HashMap::new());
        for cell in cells() {
            levels.of_mark.push(*index.entry(cell).or_insert_with(|| {
                levels.names.push(if cell.is_empty() { "(empty)" } else { cell }.to_owned());
                levels.names.len() - 1
            }));
        }
        Ok(levels)
    }

    /// The series of a chart: one for each level of `by`, or a single one without a name.
    fn series(table: &Table, marks: &[Mark], by: Option<usize>) -> Result<Levels, Failure> {
        let Some(by) = by else {
            return Ok(Levels { names: vec![String::new()], numbers: None, of_mark: vec![0; marks.len()] });
        };
        let (mut levels, name) = (Levels::new(table, marks, by)?, &table.names[by]);
        if levels.names.len() > MOST_SERIES {
            let count = levels.names.len();
            return Err(table.fault(format!(
                "`{name}` has {count} values, too many for a series each; try --kind heatmap"
            )));
        }
        if levels.numbers.is_some() {
            levels.names.iter_mut().for_each(|level| *level = format!("{name}={level}"));
        }
        Ok(levels)
    }

    /// Shares out one item per mark among the levels.
    fn group<T>(&self, items: impl Iterator<Item = T>) -> Vec<(String, Vec<T>)> {
        let mut groups: Vec<_> = self.names.iter().map(|name| (name.clone(), Vec::new())).collect();
        self.of_mark.iter().zip(items).for_each(|(level, item)| groups[*level].1.push(item));
        groups
    }

    fn place(&self, level: usize) -> f64 {
        self.numbers.as_ref().map_or(level as f64, |numbers| numbers[level])
    }

    fn axis(&self, label: String) -> Axis {
        if self.numbers.is_some() { Axis::new(label) } else { Axis::categories(label, self.names.clone()) }
    }
}

fn cdf(table: &Table, values: usize, by: Option<usize>) -> Result<Chart, Failure> {
    let marks = marks(table, values, None)?;
    let samples = Levels::series(table, &marks, by)?.group(marks.iter().map(|mark| (mark.value, 1.0)));
    Ok(Chart::cdf(
        format!("Distribution of {}", table.names[values]),
        Axis::new(label(table, values)),
        samples.into_iter().map(|(name, samples)| Series::new(name, samples)).collect(),
    ))
}

fn scatter(table: &Table, x: usize, y: usize, by: Option<usize>) -> Result<Chart, Failure> {
    let marks = marks(table, y, Some(x))?;
    let across = Levels::new(table, &marks, x)?;
    let points = across.of_mark.iter().zip(&marks).map(|(level, mark)| (across.place(*level), mark.value));
    let series = Levels::series(table, &marks, by)?
        .group(points)
        .into_iter()
        .map(|(name, points)| Series::new(name, points));
    Ok(Chart::scatter(
        title(table, x, y),
        across.axis(label(table, x)),
        Axis::new(label(table, y)),
        series.collect(),
    ))
}

fn lines(table: &Table, x: usize, y: usize, by: Option<usize>) -> Result<Chart, Failure> {
    let marks = marks(table, y, Some(x))?;
    let across = Levels::new(table, &marks, x)?;
    let [_, high] = INTERVAL_ENDS.map(|ending| table.column(&format!("{}{ending}", table.names[y])).ok());
    let mut series = Vec::new();
    for (name, members) in Levels::series(table, &marks, by)?.group(across.of_mark.iter().zip(&marks)) {
        let mut at: BTreeMap<usize, Vec<&Mark>> = BTreeMap::new();
        members.into_iter().for_each(|(level, mark)| at.entry(*level).or_default().push(mark));
        let mut points = Vec::new();
        for (level, marks) in at {
            let estimate = match (&marks[..], high) {
                ([mark], Some(high)) => Some(Estimate {
                    mean: mark.value,
                    margin: table.number(mark.row, high)?.map(|high| high - mark.value),
                    runs: 1,
                    lower_bound: false,
                }),
                _ => Estimate::of(marks.iter().map(|mark| mark.value)),
            };
            points.extend(estimate.map(|estimate| (across.place(level), estimate)));
        }
        series.push(banded(name, points.into_iter()));
    }
    Ok(Chart::lines(title(table, x, y), across.axis(label(table, x)), Axis::new(label(table, y)), series))
}

fn heatmap(table: &Table, x: usize, y: usize, by: usize) -> Result<Chart, Failure> {
    // People give the second parameter as either of `--y` and `--by`.
    let likeness_to_a_value = |column: usize| {
        let distinct: std::collections::HashSet<&str> =
            table.rows.iter().map(|row| row.cell(column)).collect();
        let has_numbers = table.rows.iter().any(|row| row.is_number(column));
        (table.names[column].parse::<Measure>().is_ok(), has_numbers, distinct.len())
    };
    let (values, rows) = if likeness_to_a_value(by) > likeness_to_a_value(y) { (by, y) } else { (y, by) };
    let marks = marks(table, values, Some(x))?;
    let (across, down) = (Levels::new(table, &marks, x)?, Levels::new(table, &marks, rows)?);
    let mut cells: BTreeMap<(usize, usize), Tally> = BTreeMap::new();
    for (index, mark) in marks.iter().enumerate() {
        cells.entry((across.of_mark[index], down.of_mark[index])).or_default().add(mark.value);
    }
    let mut grid = vec![Vec::new(); down.names.len()];
    for ((x, y), tally) in cells {
        grid[y].extend(tally.estimate().map(|estimate| Point::new(x as f64, estimate.mean)));
    }
    let title = format!("{} and {}", title(table, x, values), table.names[rows]);
    let [across, down] = [(x, across), (rows, down)]
        .map(|(column, levels)| Axis::categories(label(table, column), levels.names));
    Ok(Chart::heatmap(title, across, down, Axis::auto(label(table, values)), grid))
}

fn title(table: &Table, x: usize, y: usize) -> String {
    format!("{} by {}", table.names[y], table.names[x])
}

fn label(table: &Table, column: usize) -> String {
    let name = &table.names[column];
    name.parse::<Measure>().map_or_else(|_| name.clone(), |measure| measure.with_unit())
}

/// A series of means, with a band where they have intervals.
pub(crate) fn banded(
    name: impl Into<String>,
    points: impl Iterator<Item = (f64, Estimate)> + Clone,
) -> Series {
    Series::of(name, points.map(|(x, at)| Point::new(x, at.mean).interval(at.interval())).collect())
}

/// A linear axis, unless that would crowd half of the `values` into its first twentieth.
pub(crate) fn axis_for(label: String, values: impl Iterator<Item = f64>) -> Axis {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    match values[..] {
        [least, _, _, .., most] if least > 0.0 && values[(values.len() - 1) / 2] * 20.0 < most => {
            Axis::log(label)
        }
        _ => Axis::new(label),
    }
}
