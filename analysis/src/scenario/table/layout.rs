//! From bytes to rows: the encoding, the separator, and where the header is.

use std::collections::BTreeSet;
use std::io::Read;

use super::{Row, fold, notation};

/// How far down a header may stand.
const HEAD_ROWS: usize = 50;
/// A last row of our own, which only a quote that was never closed can swallow.
const END_MARK: &str = "\u{4}";

/// A line, where there is one, and a cause.
pub(super) type Fault = (Option<u32>, String);

pub(super) struct Layout {
    pub separator: u8,
    pub header: Option<Row>,
    pub rows: Vec<Row>,
}

pub(super) fn read(bytes: &[u8], expected: &[&str]) -> Result<Layout, Fault> {
    let text = decode(bytes)?;
    let expected = expected.iter().map(|name| fold(name)).collect();
    let separator = separator(&text, &expected);
    let mut rows: Vec<Row> = rows(&text, separator).collect();
    if let Some(last) = rows.pop().filter(|last| last.cell(0) != END_MARK) {
        return Err((Some(last.line), format!("row {}: a quote is opened and never closed", last.line)));
    }
    if rows.is_empty() {
        return Err((None, "the file is empty".into()));
    }
    let header = header(&rows, &expected).and_then(|at| rows.drain(..=at).next_back());
    Ok(Layout { separator, header, rows })
}

fn decode(bytes: &[u8]) -> Result<String, Fault> {
    const SAVE: &str = "save it as \"CSV UTF-8\"";
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err((None, format!("this is a workbook and not a CSV file; {SAVE}")));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.lines().position(|line| line.contains('\0') || (malformed && line.contains('\u{fffd}'))) {
        Some(at) => Err((Some(at as u32 + 1), format!("row {}: this is not UTF-8 text; {SAVE}", at + 1))),
        None => Ok(text),
    }
}

/// The rows that hold something, then the end mark.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let marked = text.as_bytes().chain(&b"\n"[..]).chain(END_MARK.as_bytes());
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(marked);
    // Records of any length, from valid text in memory, cannot fail.
    let rows = reader.into_records().flatten().map(|cells| {
        let (line, byte) = cells.position().map_or((0, 0), |at| (at.line() as usize, at.byte() as usize));
        let blank_lines = text.as_bytes().iter().skip(byte).take_while(|byte| **byte == b'\n').count();
        Row { line: (line + blank_lines) as u32, cells }
    });
    rows.filter(|row| !is_filler(row))
}

/// An empty row, a comment, a code fence, or Excel's note of the separator.
fn is_filler(row: &Row) -> bool {
    let mut filled = row.filled();
    match (filled.next(), filled.next()) {
        (Some((0, only)), None) => ["# ", "```", "sep="].iter().any(|start| only.starts_with(start)),
        (first, _) => first.is_none(),
    }
}

/// The separator that gives the best header. One column of decimal commas counts as separated by semicolons.
fn separator(text: &str, expected: &BTreeSet<String>) -> u8 {
    let score = |separator: &u8| {
        let head: Vec<Row> = rows(text, *separator).take(HEAD_ROWS).collect();
        let at = header(&head, expected).unwrap_or(0);
        let Some(first) = head.get(at) else { return Default::default() };
        let fits = head[at..].iter().all(|row| row.cells.len() <= first.cells.len());
        (likeness(first, expected), fits)
    };
    // Of equals the last wins.
    [b'\t', b';', b','].into_iter().max_by_key(score).unwrap_or(b',')
}

/// How many of the row's cells are expected names, and how many are filled.
fn likeness(row: &Row, expected: &BTreeSet<String>) -> (usize, usize) {
    (row.filled().filter(|(_, cell)| expected.contains(&fold(cell))).count(), row.filled().count())
}

/// The row with most expected names or, if none has any, the widest row of words above the data.
fn header(rows: &[Row], expected: &BTreeSet<String>) -> Option<usize> {
    let head = &rows[..rows.len().min(HEAD_ROWS)];
    let is_data = |row: &Row| row.filled().any(|(_, cell)| notation::is_value(cell));
    let data_starts = head.iter().position(is_data).unwrap_or(head.len());
    let candidates = head.iter().enumerate().rev().map(|(at, row)| (at, likeness(row, expected)));
    // Below data, a row must hold no value itself: a cell there may just happen to equal a name.
    let possible = |(at, (known, _)): &(usize, (usize, usize))| {
        *at < data_starts || (*known > 0 && (!is_data(&head[*at]) || *known > 1))
    };
    // Of equals the first wins, except that a lone word right above the data beats a title.
    let rank = |&(at, likeness): &(usize, (usize, usize))| {
        (likeness, likeness == (0, 1) && at + 1 == data_starts && data_starts < head.len())
    };
    candidates.filter(possible).max_by_key(rank).map(|(at, _)| at)
}
