//! Prints what is known of a recording.

use std::io::{self, Write};

use loopsim_analysis::explain::forecast::{Forecast, Table};
use loopsim_analysis::recording::Recorded;

use crate::study;
use crate::terminal::printable;

/// The page has all of them.
const MOST_FIXES: usize = 5;

pub fn warn(recorded: &Recorded) {
    for warning in &recorded.warnings {
        study::remark(&format!("warning: {}", warning.message));
    }
}

pub fn print(out: &mut impl Write, forecast: &Forecast) -> io::Result<()> {
    let answer = forecast.answer();
    if !answer.is_empty() {
        writeln!(out, "\n{}", printable(&answer.join("\n")))?;
    }
    forecast.tables(MOST_FIXES).iter().try_for_each(|table| print_table(out, table))
}

fn print_table(out: &mut impl Write, Table { title, header, rows }: &Table) -> io::Result<()> {
    let header = header.iter().map(|cell| (*cell).to_owned()).collect();
    writeln!(out, "\n{title}:")?;
    study::print_table(out, &[&[header], &rows[..]].concat(), 1)
}
