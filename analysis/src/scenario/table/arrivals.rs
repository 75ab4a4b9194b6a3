//! A log of arrivals: a column of times, and whatever else each row says.

use std::path::Path;

use jiff::{Timestamp, civil::DateTime, tz::Offset};
use loopsim_core::{Failure, Time, Value};

use super::{Row, Table, fold, notation};

const MS_COLUMNS: &[&str] = &[
    "time",
    "time_ms",
    "timestamp",
    "timestamp_ms",
    "arrival",
    "arrival_ms",
    "arrival_time",
    "at",
    "at_ms",
    "ms",
    "t",
    "t_ms",
    "ts",
    "datetime",
    "date",
];
const SECOND_COLUMNS: &[&str] = &["time_s", "time (s)", "timestamp_s", "arrival_s", "t_s", "seconds"];
/// As times since 1970, the years 2001 to 5138. No run is simulated for so many ms.
const EPOCH_SECONDS: std::ops::Range<f64> = 1e9..1e11;

/// The rows of a log of arrivals.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrivals {
    /// The names of the columns beside the time. One with a heading for a name is there twice.
    pub columns: Vec<String>,
    /// In order of time: when a row arrives, from the start, and its cell in each column unless empty.
    pub rows: Vec<(Time, Vec<Option<Value>>)>,
}

/// Reads a CSV file of arrivals.
///
/// The times are in the column with a name such as `time` or `timestamp`, or else in the first. Numbers are
/// ms from the start. ISO 8601 timestamps, and numbers that count from 1970, start at the earliest.
pub fn read_arrivals(path: &Path) -> Result<Arrivals, Failure> {
    arrivals(&Table::read(path, &[MS_COLUMNS, SECOND_COLUMNS].concat())?)
}

/// The same for a file that has been read already.
pub fn parse_arrivals(file: &str, bytes: &[u8]) -> Result<Arrivals, Failure> {
    arrivals(&Table::parse(file, bytes, &[MS_COLUMNS, SECOND_COLUMNS].concat())?)
}

pub(super) fn arrivals(table: &Table) -> Result<Arrivals, Failure> {
    let first = table.rows.first().ok_or_else(|| table.fault("the file has a header and no arrivals"))?;
    let named = |names: &[&str]| {
        names.iter().find_map(|name| table.names.iter().position(|column| fold(column) == fold(name)))
    };
    let (time, unit_ms) = match (named(MS_COLUMNS), named(SECOND_COLUMNS)) {
        (None, Some(column)) => (column, 1000.0),
        (column, _) => (column.or(table.names.iter().position(|name| !name.is_empty())).unwrap_or(0), 1.0),
    };
    let dated = notation::is_date(first.cell(time));
    let times = if dated { timestamps(table, time)? } else { offsets(table, time, unit_ms)? };

    let used = |column: &usize| table.header_line.is_none() || !table.names[*column].is_empty();
    let mut columns = Vec::new();
    let mut rows: Vec<_> = times.into_iter().map(|time| (time, Vec::new())).collect();
    for column in (0..table.names.len()).filter(|column| *column != time).filter(used) {
        let cells = typed(table, column)?;
        for name in names(table, column)? {
            columns.push(name);
            rows.iter_mut().zip(&cells).for_each(|((_, row), cell)| row.push(cell.clone()));
        }
    }
    rows.sort_by_key(|(time, _)| *time);
    Ok(Arrivals { columns, rows })
}

/// What a script may call a column: its header and, if that is a heading such as `Cost (ms)`, also `cost`.
fn names(table: &Table, column: usize) -> Result<Vec<String>, Failure> {
    let header = &table.names[column];
    if header.is_empty() {
        return Ok(vec![format!("column{}", column + 1)]);
    }
    table.column(header)?;
    let is_heading = header.starts_with(char::is_uppercase) || header.contains(char::is_whitespace);
    let plain =
        header.to_lowercase().trim_end_matches("(ms)").split_whitespace().collect::<Vec<_>>().join("_");
    let alias = (is_heading && !table.names.contains(&plain)).then_some(plain);
    Ok([header.clone()].into_iter().chain(alias).collect())
}

fn offsets(table: &Table, column: usize, unit_ms: f64) -> Result<Vec<Time>, Failure> {
    let read = |row: &Row| match table.number(row, column)? {
        Some(time) if time < 0.0 => Err(table.fault_in(row, column, "the time is negative")),
        Some(ms) if row.cell(column).ends_with(char::is_alphabetic) => Ok(ms),
        Some(time) => Ok(time * unit_ms),
        None => Err(table.fault_in(row, column, "the time is missing")),
    };
    let times = table.rows.iter().map(read).collect::<Result<Vec<f64>, _>>()?;
    let earliest = times.iter().copied().fold(f64::INFINITY, f64::min);
    if EPOCH_SECONDS.contains(&earliest) {
        let cause = "this looks like seconds since 1970; if so, call the column `time_s`";
        return Err(table.fault_in(&table.rows[0], column, cause));
    }
    let start = if earliest >= EPOCH_SECONDS.end { earliest } else { 0.0 };
    Ok(times.into_iter().map(|ms| Time::from_ms(ms - start)).collect())
}

fn timestamps(table: &Table, column: usize) -> Result<Vec<Time>, Failure> {
    let instant = |row: &Row| row.cell(column).replace(" UTC", "Z").parse::<Timestamp>();
    let zoned = instant(&table.rows[0]).is_ok();
    let read = |row: &Row| {
        let cell = row.cell(column);
        let local = || cell.parse::<DateTime>().and_then(|local| Offset::UTC.to_timestamp(local));
        let cause = match instant(row).map(|at| (at, true)).or_else(|_| local().map(|at| (at, false))) {
            Ok((at, has_zone)) if has_zone == zoned => return Ok(at.as_nanosecond()),
            Ok(_) => format!("`{cell}`: either every timestamp has a time zone, or none"),
            Err(_) => format!("`{cell}` is not a timestamp such as 2025-03-01T12:00:00.250Z"),
        };
        Err(table.fault_in(row, column, cause))
    };
    let nanos = table.rows.iter().map(read).collect::<Result<Vec<i128>, _>>()?;
    let start = nanos.iter().copied().min().unwrap_or(0);
    Ok(nanos.into_iter().map(|at| (at - start).try_into().map_or(Time::NEVER, Time::from_nanos)).collect())
}

/// A column is of numbers, or of switches, only if all its cells are. So an id that looks like one stays text.
fn typed(table: &Table, column: usize) -> Result<Vec<Option<Value>>, Failure> {
    let cells = || table.rows.iter().map(|row| row.cell(column));
    let all = |test: fn(&str) -> bool| cells().filter(|cell| !cell.is_empty()).all(test);
    if all(is_quantity) {
        return table.rows.iter().map(|row| Ok(table.number(row, column)?.map(Value::Number))).collect();
    }
    let switches = all(|cell| matches!(Value::guess(cell), Value::Bool(_)));
    let read = |cell: &str| if switches { Value::guess(cell) } else { Value::Text(cell.to_owned()) };
    Ok(cells().map(|cell| (!cell.is_empty()).then(|| read(cell))).collect())
}

/// A number, but not one like `007` or a 19-digit id, which would lose digits.
fn is_quantity(cell: &str) -> bool {
    let digits_only = cell.bytes().all(|byte| byte.is_ascii_digit());
    let is_id = digits_only && (cell.len() > 15 || (cell.len() > 1 && cell.starts_with('0')));
    notation::is_number(cell) && !is_id
}
