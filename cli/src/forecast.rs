//! Prints what is known of a recording.

use std::io::{self, Write};

use comfy_table::CellAlignment;
use loopsim_analysis::explain::forecast::{Forecast, Table};
use loopsim_analysis::recording::Recorded;

use crate::terminal::{self, printable};

/// The page has all of them.
const MOST_FIXES: usize = 5;

pub fn warn(recorded: &Recorded) {
    for warning in &recorded.warnings {
        // A closed standard error is no reason to stop.
        _ = writeln!(io::stderr(), "warning: {}", printable(&warning.message));
    }
}

pub fn print(out: &mut impl Write, forecast: &Forecast) -> io::Result<()> {
    let answer = forecast.answer();
    if !answer.is_empty() {
        writeln!(out, "\n{}", printable(&answer.join("\n")))?;
    }
    forecast.tables(MOST_FIXES).iter().try_for_each(|table| print_table(out, table))
}

pub fn print_table(out: &mut impl Write, Table { title, header, rows }: &Table) -> io::Result<()> {
    let mut table = terminal::table(header);
    table.add_rows(rows.iter().map(|row| row.iter().map(|cell| printable(cell).into_owned())));
    table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    writeln!(out, "\n{title}:\n{}", table.trim_fmt())
}
