//! A column of a grid or table as a few levels, and rows shared out by such columns into lines and panels.

use std::collections::HashMap;

use crate::charts::{Axis, Chart};
use crate::scenario::settings::LABEL;
use crate::study::units::Units;

/// More than these cannot be told apart, or read at a page's width.
pub(crate) const MOST_LINES: usize = 10;
pub(crate) const MOST_PANELS: usize = 30;

#[derive(Clone)]
pub(crate) struct Factor {
    pub name: String,
    levels: Levels,
    /// For each row, the index of its level.
    pub level_at: Vec<usize>,
}

#[derive(Clone)]
enum Levels {
    /// In rising order.
    Numbers(Vec<f64>),
    /// In the order in which they first come.
    Words(Vec<String>),
    /// Each names the values of several columns.
    Mixes(Vec<String>),
}

impl Factor {
    pub fn of_numbers(name: &str, values: &[f64]) -> Factor {
        // Adding zero turns -0 into 0.
        let mut numbers: Vec<f64> = values.iter().map(|value| value + 0.0).collect();
        numbers.sort_by(f64::total_cmp);
        numbers.dedup();
        let level_at = values.iter().map(|value| numbers.partition_point(|level| level < value)).collect();
        Factor { name: name.to_owned(), levels: Levels::Numbers(numbers), level_at }
    }

    /// Cells with the same `key` are one level, spelt as the first of them.
    pub fn of_words<'a>(
        name: &str,
        cells: impl Iterator<Item = &'a str>,
        key: impl Fn(&str) -> String,
    ) -> Factor {
        let (mut words, mut by_key, mut by_cell) = (Vec::new(), HashMap::new(), HashMap::new());
        let mut level_of = |cell: &str| {
            *by_key.entry(key(cell)).or_insert_with(|| {
                words.push(if cell.is_empty() { "(empty)".to_owned() } else { single_spaced(cell) });
                words.len() - 1
            })
        };
        let level_at = cells.map(|cell| *by_cell.entry(cell).or_insert_with(|| level_of(cell))).collect();
        Factor { name: name.to_owned(), levels: Levels::Words(words), level_at }
    }

    /// One factor for several that move together, with a level for each mix of theirs.
    pub fn joined(factors: &[&Factor], units: &Units) -> Factor {
        if let [only] = factors {
            return (*only).clone();
        }
        let mut level_at = vec![0; factors[0].level_at.len()];
        let mixes = groups(factors, &(0..level_at.len()).collect::<Vec<_>>());
        for (level, rows) in mixes.iter().enumerate() {
            rows.iter().for_each(|row| level_at[*row] = level);
        }
        let levels = mixes.iter().map(|rows| caption(factors, rows[0], units, false)).collect();
        Factor { name: names(factors), levels: Levels::Mixes(levels), level_at }
    }

    pub fn count(&self) -> usize {
        match &self.levels {
            Levels::Numbers(numbers) => numbers.len(),
            Levels::Words(words) | Levels::Mixes(words) => words.len(),
        }
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.levels, Levels::Numbers(_))
    }

    pub fn level(&self, level: usize) -> String {
        match &self.levels {
            Levels::Numbers(numbers) => numbers[level].to_string(),
            Levels::Words(words) | Levels::Mixes(words) => words[level].clone(),
        }
    }

    /// The level of `row` for a legend or a panel's title. A word needs no name before it, if `brief`.
    fn caption(&self, row: usize, units: &Units, brief: bool) -> String {
        let level = self.level(self.level_at[row]);
        let speaks = brief && !matches!(level.as_str(), "true" | "false" | "(empty)") || self.name == LABEL;
        match self.levels {
            Levels::Numbers(_) => units.after(format!("{}={level}", self.name), &self.name),
            Levels::Words(_) if !speaks => format!("{}={level}", self.name),
            _ => level,
        }
    }

    /// Where `row` lies on [`Factor::axis`].
    pub fn place(&self, row: usize) -> f64 {
        let level = self.level_at[row];
        if let Levels::Numbers(numbers) = &self.levels { numbers[level] } else { level as f64 }
    }

    pub fn axis(&self, units: &Units) -> Axis {
        if self.is_numeric() { Axis::auto(units.label(&self.name)) } else { self.categories(units) }
    }

    /// An axis with equal room for each level.
    pub fn categories(&self, units: &Units) -> Axis {
        Axis::categories(units.label(&self.name), (0..self.count()).map(|level| self.level(level)).collect())
    }

    /// Whether some of `rows` differ in this though they agree in all of `others`.
    pub fn varies_within(&self, others: &[&Factor], rows: &[usize]) -> bool {
        let varies =
            |group: &Vec<usize>| group.iter().any(|row| self.level_at[*row] != self.level_at[group[0]]);
        groups(others, rows).iter().any(varies)
    }
}

/// `text` with one plain space wherever it has white space of any kind.
pub(crate) fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The `rows` that agree in all `factors`, in the order of their levels.
pub(crate) fn groups(factors: &[&Factor], rows: &[usize]) -> Vec<Vec<usize>> {
    let levels = |row: usize| factors.iter().map(move |factor| factor.level_at[row]);
    let mut rows = rows.to_vec();
    rows.sort_by(|a, b| levels(*a).cmp(levels(*b)));
    rows.chunk_by(|a, b| levels(*a).eq(levels(*b))).map(<[usize]>::to_vec).collect()
}

/// Names as in "a, b and c".
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    match &names.into_iter().collect::<Vec<_>>()[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        names => names.concat(),
    }
}

pub(crate) fn names(factors: &[&Factor]) -> String {
    listed(factors.iter().map(|factor| factor.name.as_str()))
}

/// The levels that `row` has in `factors`.
pub(crate) fn caption(factors: &[&Factor], row: usize, units: &Units, brief: bool) -> String {
    factors.iter().map(|factor| factor.caption(row, units, brief)).collect::<Vec<_>>().join(", ")
}

/// Which factors tell a chart's lines apart, which its panels, and which nothing does.
#[derive(Clone)]
pub(crate) struct Split<'a> {
    pub lines: Vec<&'a Factor>,
    pub panels: Vec<&'a Factor>,
    pub pooled: Vec<&'a Factor>,
    pub units: &'a Units,
}

/// What a [`Split`] has done with a factor.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    Lines,
    Panels,
    Pooled,
}

impl<'a> Split<'a> {
    pub fn new(units: &'a Units) -> Split<'a> {
        Split { lines: Vec::new(), panels: Vec::new(), pooled: Vec::new(), units }
    }

    /// Gives `factor` the lines if they are free, or else panels, so long as there are no more than `most` of either.
    pub fn add(
        &mut self,
        factor: &'a Factor,
        rows: &[usize],
        [most_lines, most_panels]: [usize; 2],
    ) -> Place {
        let count_with = |others: &[&Factor]| groups(&[others, &[factor]].concat(), rows).len();
        let (place, factors) = if self.lines.is_empty() && count_with(&[]) <= most_lines {
            (Place::Lines, &mut self.lines)
        } else if count_with(&self.panels) <= most_panels {
            (Place::Panels, &mut self.panels)
        } else {
            (Place::Pooled, &mut self.pooled)
        };
        factors.push(factor);
        place
    }

    /// The name and rows of each line.
    pub fn each_line(&self, rows: &[usize]) -> impl Iterator<Item = (String, Vec<usize>)> {
        let lines = groups(&self.lines, rows).into_iter();
        lines.map(|rows| (caption(&self.lines, rows[0], self.units, true), rows))
    }

    /// The panels that `draw` makes of a title and its rows. The last factor runs across, the others down.
    pub fn each_panel(
        &self,
        rows: &[usize],
        mut draw: impl FnMut(String, &[usize]) -> Chart,
    ) -> Vec<Vec<Chart>> {
        let (down, across) = self.panels.split_at(self.panels.len().saturating_sub(1));
        let mut panel = |rows: Vec<usize>| draw(caption(&self.panels, rows[0], self.units, false), &rows);
        groups(down, rows)
            .iter()
            .map(|rows| groups(across, rows).into_iter().map(&mut panel).collect())
            .collect()
    }

    /// A title: `subject` by `x` and all that is told apart.
    pub fn title(&self, subject: &str, x: Option<&Factor>) -> String {
        let factors = x.iter().chain(&self.lines).chain(&self.panels);
        let by = listed(factors.map(|factor| factor.name.trim_end_matches("_ms")));
        if by.is_empty() { subject.to_owned() } else { format!("{subject} by {by}") }
    }
}
