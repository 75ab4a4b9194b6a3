//! The one reader of users' CSV files, and the cells of the tables that we write.

mod arrivals;
mod layout;
mod notation;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::fmt::Display;
use std::{fs, path::Path};

use loopsim_core::{Failure, Value, unknown};

pub use arrivals::{Arrivals, parse_arrivals, read_arrivals};
use notation::Notation;

/// What makes a spreadsheet take a cell for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// `text` as a cell that a spreadsheet will not evaluate: a leading apostrophe marks it as text.
pub fn text_cell(text: &str) -> Cow<'_, str> {
    let formula = text.trim_start_matches(' ').starts_with(FORMULA_STARTS) && text.parse::<f64>().is_err();
    let cell: Cow<str> = if formula { format!("'{text}").into() } else { text.into() };
    // Readers of tables take a NUL for the end of the cell, or for a binary file.
    if cell.contains('\0') { cell.replace('\0', "\u{2400}").into() } else { cell }
}

/// One line of a table that we write: commas, decimal points, quotes where needed, and text that stays text.
pub(crate) struct Line(Vec<u8>);

impl Default for Line {
    fn default() -> Line {
        Line(Vec::with_capacity(1024))
    }
}

impl Line {
    pub fn texts(mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Line {
        for cell in cells {
            let cell = text_cell(cell.as_ref());
            // A spreadsheet may split at a semicolon or a tab too, and take what follows for a formula.
            if cell.contains(['"', ',', ';', '\t', '\n', '\r']) {
                self.0.extend(format!("\"{}\"", cell.replace('"', "\"\"")).bytes());
            } else {
                self.0.extend(cell.bytes());
            }
            self.0.push(b',');
        }
        self
    }

    /// Each number in the fewest digits that give it back exactly; an absent one as an empty cell.
    pub fn numbers(mut self, cells: impl IntoIterator<Item = Option<f64>>) -> Line {
        let mut digits = ryu::Buffer::new();
        for cell in cells {
            if let Some(number) = cell.filter(|number| number.is_finite()) {
                let text = digits.format_finite(number + 0.0);
                self.0.extend_from_slice(text.strip_suffix(".0").unwrap_or(text).as_bytes());
            }
            self.0.push(b',');
        }
        self
    }

    pub fn end(mut self) -> Vec<u8> {
        self.0.pop();
        self.0.push(b'\n');
        self.0
    }
}

/// A header and its rows.
#[derive(Debug)]
pub(crate) struct Table {
    file: String,
    /// Empty where a column has no name.
    pub names: Vec<String>,
    /// `None` if the file starts with data.
    pub header_line: Option<u32>,
    pub rows: Vec<Row>,
    notation: Notation,
}

#[derive(Debug)]
pub(crate) struct Row {
    pub line: u32,
    cells: csv::StringRecord,
}

impl Row {
    /// The cell without padding, or the apostrophe of [`text_cell`]. A short row ends in empty cells.
    pub fn cell(&self, column: usize) -> &str {
        let raw = self.cells.get(column).unwrap_or_default();
        let cell = raw.trim();
        // In `a, "b"` the space keeps the CSV parser from seeing the quotes.
        let quoted = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let cell = quoted.filter(|_| raw.starts_with(' ')).unwrap_or(cell);
        cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(cell)
    }

    pub fn is_number(&self, column: usize) -> bool {
        notation::is_number(self.cell(column))
    }

    /// The cells that are not empty, with their columns.
    fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        (0..self.cells.len()).map(|column| (column, self.cell(column))).filter(|(_, cell)| !cell.is_empty())
    }
}

impl Table {
    /// Reads a file. The `expected` column names tell the header from a title above it.
    pub fn read(path: &Path, expected: &[&str]) -> Result<Table, Failure> {
        let file = path.display().to_string();
        let bytes = fs::read(path).map_err(|cause| Failure::input(format!("cannot read {file}: {cause}")))?;
        Table::parse(&file, &bytes, expected)
    }

    pub fn parse(file: &str, bytes: &[u8], expected: &[&str]) -> Result<Table, Failure> {
        let at = |(line, cause): layout::Fault| Failure::input(cause).at(file, line);
        let layout::Layout { separator, header, rows } = layout::read(bytes, expected).map_err(at)?;
        let ends = rows.iter().chain(&header).filter_map(|row| row.filled().last());
        let width = ends.map(|(column, _)| column + 1).max().unwrap_or(0);
        let name = |column| header.as_ref().map_or("", |header| header.cell(column)).to_owned();
        let table = Table {
            file: file.to_owned(),
            names: (0..width).map(name).collect(),
            header_line: header.as_ref().map(|header| header.line),
            notation: Notation::of(separator, rows.iter().flat_map(Row::filled).map(|(_, cell)| cell)),
            rows,
        };
        header.map_or(Ok(()), |header| table.check_widths(&header))?;
        table.check_totals()?;
        Ok(table)
    }

    /// The column called `name`, whatever its case, padding and word separators.
    pub fn column(&self, name: &str) -> Result<usize, Failure> {
        let names = || self.names.iter().map(String::as_str);
        match matching(name, names())[..] {
            [column] => Ok(column),
            [] if self.header_line.is_none() => Err(self.fault("the file has no header with column names")),
            [] => Err(self.fault(unknown("column", name, names().filter(|name| !name.is_empty())))),
            [a, b, ..] => {
                Err(self.fault(format!("columns {} and {} are both called `{name}`", a + 1, b + 1)))
            }
        }
    }

    /// The cell, with a number in it rewritten from the file's notation into the plain one.
    pub fn plain<'a>(&self, row: &'a Row, column: usize) -> Result<Cow<'a, str>, Failure> {
        self.notation.plain(row.cell(column)).map_err(|cause| self.fault_in(row, column, cause))
    }

    /// The cell as a number, a time being in ms; `None` if it is empty.
    pub fn number(&self, row: &Row, column: usize) -> Result<Option<f64>, Failure> {
        let text = self.plain(row, column)?;
        match Value::guess(&text).as_number() {
            None if !text.is_empty() => Err(self.fault_in(row, column, format!("`{text}` is not a number"))),
            number => Ok(number),
        }
    }

    /// An error about the table as a whole, or its header.
    pub fn fault(&self, cause: impl Into<String>) -> Failure {
        Failure::input(cause).at(&self.file, self.header_line)
    }

    pub fn fault_at(&self, row: &Row, cause: impl Display) -> Failure {
        Failure::input(format!("row {}: {cause}", row.line)).at(&self.file, Some(row.line))
    }

    pub fn fault_in(&self, row: &Row, column: usize, cause: impl Display) -> Failure {
        let name = self.names.get(column).filter(|name| !name.is_empty());
        let name = name.map_or(String::new(), |name| format!(" (`{name}`)"));
        let message = format!("row {}, column {}{name}: {cause}", row.line, column + 1);
        Failure::input(message).at(&self.file, Some(row.line))
    }

    fn check_widths(&self, header: &Row) -> Result<(), Failure> {
        let width = header.filled().last().map_or(0, |(column, _)| column + 1);
        let beyond = |row| Some((row, Row::filled(row).find(|(column, _)| *column >= width)?));
        let Some((row, (column, cell))) = self.rows.iter().find_map(beyond) else { return Ok(()) };
        let cause = format!("`{cell}` is beyond the header's last column; a cell with a comma needs quotes");
        Err(self.fault_in(row, column, cause))
    }

    /// A spreadsheet's row of sums would pass for data.
    fn check_totals(&self) -> Result<(), Failure> {
        let [above @ .., _, last] = &self.rows[..] else { return Ok(()) };
        let called_total = |(_, cell): (usize, &str)| {
            matches!(fold(cell.trim_end_matches(':')).as_str(), "total" | "totals" | "sum" | "grandtotal")
        };
        let number = |row, column| self.number(row, column).ok().flatten();
        let is_sum = |(column, _)| {
            let sum: f64 = self.rows[..=above.len()].iter().filter_map(|row| number(row, column)).sum();
            number(last, column).is_some_and(|total| (total - sum).abs() < 1e-6 * sum.abs())
        };
        if last.filled().any(called_total) && last.filled().any(is_sum) {
            return Err(self.fault_at(last, "this row holds the totals of those above it; remove it"));
        }
        Ok(())
    }
}

/// The positions of the `candidates` that are `name` exactly or, if none is, loosely.
pub(crate) fn matching<'a>(name: &str, candidates: impl Iterator<Item = &'a str> + Clone) -> Vec<usize> {
    let positions = |same: &dyn Fn(&str) -> bool| -> Vec<usize> {
        candidates.clone().enumerate().filter(|(_, candidate)| same(candidate)).map(|(at, _)| at).collect()
    };
    let exact = positions(&|candidate| candidate == name);
    let folded = fold(name);
    if exact.is_empty() { positions(&|candidate| fold(candidate) == folded) } else { exact }
}

/// A name without what people vary: case, word separators and a note that it is in ms.
fn fold(name: &str) -> String {
    let mut name = name.to_lowercase();
    name.retain(|letter| !letter.is_whitespace() && !matches!(letter, '_' | '-' | '\u{feff}'));
    name.trim_end_matches("(ms)").to_owned()
}
