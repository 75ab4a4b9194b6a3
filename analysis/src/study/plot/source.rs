//! A table as `plot` sees it: the rows that pass its filters, and what loopsim's own tables say of their values.

use std::collections::{BTreeMap, HashMap};

use loopsim_core::{Failure, Value, unknown};
use unicode_normalization::UnicodeNormalization;

use crate::scenario::table::{Row, Table};
use crate::study::factor::{Factor, MOST_PANELS, single_spaced};
use crate::study::mark::Mark;
use crate::study::statistics::INTERVAL_ENDS;

/// What people call a column that only tells replications apart.
const REPLICATIONS: &[&str] =
    &["rep", "replication", "replicate", "repeat", "repetition", "run", "seed", "trial", "iteration", "id"];

/// How R, NumPy and spreadsheets write that a value is missing.
const MISSING: [&str; 4] = ["NA", "N/A", "#N/A", "NaN"];

/// Which table it is, by its columns.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Runs,
    Summary,
    Series,
    Samples,
    Other,
}

/// Rows are counted among those that are kept.
pub(super) struct Source {
    pub table: Table,
    pub origin: Origin,
}

/// A cell without what people vary when they type it.
fn folded(cell: &str) -> String {
    single_spaced(cell).nfkc().collect::<String>().to_lowercase()
}

impl Source {
    pub fn new(table: Table) -> Source {
        let has = |names: [&str; 3]| names.iter().all(|name| table.names.iter().any(|own| own == name));
        let origin = match () {
            () if has(["rep", "end", "error"]) => Origin::Runs,
            () if has(["metric", "time_ms", "mean"]) => Origin::Series,
            () if has(["metric", "value", "censored"]) => Origin::Samples,
            () if table.names.windows(2).any(|pair| pair == ["reps", "failed"]) => Origin::Summary,
            () => Origin::Other,
        };
        Source { table, origin }
    }

    /// The column with just this name, as loopsim writes it.
    pub fn own(&self, name: &str) -> Option<usize> {
        self.table.names.iter().rposition(|own| own == name)
    }

    /// Keeps the rows that have, in each column named, one of the values given for it.
    pub fn filter(&mut self, filters: &[(String, String)]) -> Result<(), Failure> {
        let mut passed: BTreeMap<usize, Vec<bool>> = BTreeMap::new();
        for (name, wanted) in filters {
            let column = self.table.column(name)?;
            let whole = self.matching(column, wanted);
            // A value may hold a comma, so it is a list only if no row has it whole.
            let each = match whole {
                Err(_) if wanted.contains(',') => {
                    wanted.split(',').map(|one| self.matching(column, one)).collect()
                }
                whole => vec![whole],
            };
            let passed = passed.entry(column).or_insert_with(|| vec![false; self.table.rows.len()]);
            for matches in each {
                passed.iter_mut().zip(matches?).for_each(|(passed, matches)| *passed |= matches);
            }
        }
        let mut rows = 0..;
        self.table.rows.retain(|_| rows.next().is_some_and(|row| passed.values().all(|passed| passed[row])));
        if self.table.rows.is_empty() && !filters.is_empty() {
            return Err(self.table.fault("no row passes every --where"));
        }
        Ok(())
    }

    /// Which rows have `wanted`: exactly or, if none has, as a number or loosely.
    fn matching(&self, column: usize, wanted: &str) -> Result<Vec<bool>, Failure> {
        let (number, key) = (Value::guess(wanted.trim()).as_number(), folded(wanted));
        let exactly = |row: &Row| match number.filter(|_| row.is_number(column)) {
            Some(_) => self.table.number(row, column).ok() == Some(number),
            None => row.cell(column) == wanted && self.origin != Origin::Other,
        };
        let mut matches: Vec<bool> = self.table.rows.iter().map(exactly).collect();
        if !matches.contains(&true) {
            matches = self.table.rows.iter().map(|row| folded(row.cell(column)) == key).collect();
        }
        if !matches.contains(&true) {
            let known = self.few_values(column).unwrap_or_default();
            let hint = unknown("value", wanted, known.iter().map(|(value, _)| *value));
            return Err(self
                .table
                .fault(format!("no row has `{}` = `{wanted}`: {hint}", self.table.names[column])));
        }
        Ok(matches)
    }

    /// Each value of a column with how often it comes, unless they are many.
    fn few_values(&self, column: usize) -> Option<Vec<(&str, usize)>> {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for row in &self.table.rows {
            *counts.entry(row.cell(column)).or_default() += 1;
            if counts.len() > 2 * MOST_PANELS {
                return None;
            }
        }
        Some(counts.into_iter().collect::<BTreeMap<_, _>>().into_iter().collect())
    }

    pub fn factor(&self, column: usize) -> Result<Factor, Failure> {
        let (rows, name) = (&self.table.rows, single_spaced(&self.table.names[column]));
        let numeric = rows.iter().filter(|row| row.is_number(column)).count();
        // A stray word among numbers is a mistake to point out, unless a sweep was given it.
        let are_numbers =
            if self.origin == Origin::Other { numeric * 2 > rows.len() } else { numeric == rows.len() };
        if are_numbers && rows.iter().all(|row| !row.cell(column).is_empty()) {
            let numbers = rows.iter().map(|row| Ok(self.table.number(row, column)?.unwrap_or_default()));
            return Ok(Factor::of_numbers(&name, &numbers.collect::<Result<Vec<f64>, Failure>>()?));
        }
        // A scenario may tell `a` from `A`.
        let key = if self.origin == Origin::Other { folded } else { single_spaced };
        Ok(Factor::of_words(&name, rows.iter().map(|row| row.cell(column)), key))
    }

    /// The columns that tell cases apart, and those that may. In a table of unknown origin, this goes by their looks.
    pub fn parameters(&self) -> (Vec<usize>, Vec<usize>) {
        let before = |name| (0..self.own(name).unwrap_or(0)).collect();
        let sure = match self.origin {
            Origin::Runs => before("rep"),
            Origin::Summary => before("reps"),
            Origin::Series => before("time_ms"),
            Origin::Samples => ["metric", "label"].into_iter().filter_map(|name| self.own(name)).collect(),
            Origin::Other => {
                let judged = (0..self.table.names.len())
                    .filter_map(|column| Some((column, self.looks_chosen(column)?)));
                let (sure, unsure): (Vec<_>, Vec<_>) = judged.partition(|(_, is_sure)| *is_sure);
                return [sure, unsure].map(|all| all.into_iter().map(|(column, _)| column).collect()).into();
            }
        };
        (sure, Vec::new())
    }

    /// Whether a column surely holds values that somebody chose, or only may. None if it holds measurements.
    fn looks_chosen(&self, column: usize) -> Option<bool> {
        if REPLICATIONS.contains(&folded(&self.table.names[column]).as_str()) {
            return None;
        }
        let (rows, values) = (&self.table.rows, self.few_values(column).unwrap_or_default());
        let counts = || values.iter().map(|(_, count)| *count);
        let is_even =
            counts().min().zip(counts().max()).is_some_and(|(least, most)| least > 1 && most <= 2 * least);
        let is_words = !rows.iter().any(|row| row.is_number(column));
        let is_filled = values.first().is_some_and(|(least, _)| !least.is_empty());
        let repeats = !values.is_empty() && values.len() * 2 <= rows.len();
        (is_words || repeats).then_some(is_even || is_words && is_filled && repeats)
    }

    /// For each row of a series, whether the page was hidden then.
    pub fn hidden(&self) -> Vec<bool> {
        let column = self.own("run.hidden").or(self.own("hidden")).filter(|_| self.origin == Origin::Series);
        self.table.rows.iter().filter_map(|row| Some(folded(row.cell(column?)) == "true")).collect()
    }

    /// For each row, its value in `column`, with what the row says of that.
    pub fn marks(&self, column: usize) -> Result<Vec<Mark>, Failure> {
        let name = &self.table.names[column];
        let (metric, stat) = name.rsplit_once('.').unwrap_or_default();
        let ends = INTERVAL_ENDS.map(|ending| {
            self.own(&format!("{name}{ending}")).or(self.own(&ending[1..]).filter(|_| name == "mean"))
        });
        let marked = self.own(&format!("{metric}.lower_bounds"));
        let (flag, measured) = match (self.origin, name.as_str()) {
            (Origin::Samples, "value") => (self.own("censored"), None),
            (Origin::Series, "mean") => (self.own("lower_bound"), self.own("runs")),
            _ => (None, self.own(&format!("{metric}.runs"))),
        };
        let (reps, starved, end) =
            (self.own("reps"), self.own("run.starved").or(self.own("starved")), self.own("end"));
        let read = |row: &Row| {
            let number = |column: Option<usize>| self.table.number(row, column?).ok()?;
            let is_missing = MISSING.iter().any(|word| row.cell(column).eq_ignore_ascii_case(word));
            let value = if is_missing { None } else { self.table.number(row, column)? };
            let counts = match (self.origin, number(measured)) {
                (Origin::Runs, _) => {
                    [value.is_some(), true, end.is_some_and(|end| row.cell(end) == "starved")].map(u32::from)
                }
                (Origin::Summary | Origin::Series, Some(measured)) => {
                    [measured, number(reps).unwrap_or(measured), number(starved).unwrap_or_default()]
                        .map(|count| count as u32)
                }
                _ => [0; 3],
            };
            Ok(Mark {
                is_band: false,
                value,
                interval: number(ends[0]).zip(number(ends[1])),
                lower_bound: marked.is_some_and(|marked| row.cell(marked).split(' ').any(|one| one == stat))
                    || flag.is_some_and(|flag| matches!(folded(row.cell(flag)).as_str(), "1" | "true")),
                measured: counts[0],
                runs: counts[1],
                starved: counts[2],
            })
        };
        let marks = self.table.rows.iter().map(read).collect::<Result<Vec<_>, Failure>>()?;
        if marks.iter().all(|mark| mark.value.is_none()) {
            return Err(self.table.fault(format!("no row has a value of `{name}` to draw")));
        }
        Ok(marks)
    }
}
