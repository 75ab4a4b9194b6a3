//! A chart of any table.

mod request;
mod source;
mod subject;
mod words;

use std::collections::HashSet;
use std::path::Path;
use std::slice;

use loopsim_core::Failure;

pub use request::{Kind, Plot};
use source::{Origin, Source};
use subject::{Drawing, Values};

use crate::charts::Chart;
use crate::scenario::settings::LABEL;
use crate::scenario::table::Table;
use crate::study::budget::Budget;
use crate::study::factor::{Factor, MOST_LINES, MOST_PANELS, Place, Split, groups, listed, names};
use crate::study::figures::is_of_samples;
use crate::study::measure::Measure;
use crate::study::sweep::manifest::Manifest;
use crate::study::units::Units;

/// The most lines that may be asked for: the colours, each with four marks.
const MOST_LINES_ASKED: usize = 40;

impl Plot {
    /// Draws the CSV file at `path`. Also gives what the user should know of how its rows were grouped.
    pub fn draw(mut self, path: &Path) -> Result<(Chart, Vec<String>), Failure> {
        let named = self.x.iter().chain(&self.y).chain(&self.by).chain(&self.facets);
        let named: Vec<&str> =
            named.chain(self.filters.iter().map(|(name, _)| name)).map(String::as_str).collect();
        let mut source = Source::new(Table::read(path, &named)?);
        let filtered = self.filters.iter().flat_map(|(name, _)| source.table.column(name));
        let unfiltered = filtered.flat_map(|column| source.factor(column)).collect();
        source.filter(&self.filters)?;
        self.complete(&source)?;
        let sweep = sweep_of(path, &source);
        let units = Units(sweep.as_ref().map(|sweep| sweep.units.clone()).unwrap_or_default());
        let own_budgets = self.budgets.clone();
        if let Some(sweep) = sweep.as_ref().filter(|_| own_budgets.is_empty()) {
            self.budgets = sweep.budgets.clone();
        }
        let (x, all_rows) =
            (self.x.as_ref().map(|name| source.table.column(name)).transpose()?, source.table.rows.len());
        source.table.rows.retain(|row| x.is_none_or(|x| !row.cell(x).is_empty()));
        let values = self
            .y
            .iter()
            .map(|name| Values::read(&source, name, self.kind))
            .collect::<Result<Vec<_>, _>>()?;
        let rows: Vec<usize> = (0..source.table.rows.len()).collect();
        let roles = Roles::of(&self, &source, x, &values)?;

        let mut drawing = Drawing {
            plot: &self,
            origin: source.origin,
            x: roles.x.as_ref(),
            x_marks: x.and_then(|x| source.marks(x).ok()).unwrap_or_default(),
            hidden: source.hidden(),
            split: Split {
                lines: roles.by.iter().collect(),
                panels: roles.facets.iter().collect(),
                ..Split::new(&units)
            },
            along: Vec::new(),
            unfiltered,
        };
        let of_metric = groups(roles.metric.as_ref().as_slice(), &rows);
        let room = check_size(&drawing, &rows, values.len() * of_metric.len())
            .map_err(|cause| source.table.fault(cause))?;
        let notes = place_the_rest(&mut drawing, &roles, &rows, room);

        let (mut subjects, mut panels) = (Vec::new(), Vec::new());
        for (name, values) in axes(&drawing, &values) {
            for rows in &of_metric {
                let metric = roles.metric.as_ref().filter(|_| ["value", "mean"].contains(&name.as_str()));
                let name = metric.map_or(name.clone(), |metric| metric.level(metric.level_at[rows[0]]));
                let over_time = drawing.over_time(&name, values, rows);
                let panel =
                    |title, rows: &[usize]| drawing.panel(title, &name, values, rows, over_time.as_ref());
                panels.extend(drawing.split.each_panel(rows, panel));
                subjects.push(name);
            }
        }
        let columns: Vec<&str> =
            values.iter().map(|one| one.name.as_str()).chain(drawing.x.map(|x| x.name.as_str())).collect();
        let has_axis = |Budget { measure, .. }: &Budget| {
            columns.contains(&measure.to_string().as_str())
                || subjects.iter().any(|name| is_of_samples(measure, name))
        };
        if let Some(stray) = own_budgets.iter().find(|budget| !has_axis(budget)) {
            let shown = listed(subjects.iter().map(String::as_str));
            return Err(Failure::input(format!("the budget `{stray}` has no axis in a chart of {shown}")));
        }
        let file = || path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let selection = words::selection(&self, sweep.map_or_else(file, |sweep| sweep.subtitle()), &units);
        let method = words::method(&drawing, values[0].first(), x.is_none() && values[0].column.is_some());
        let has_gaps =
            rows.len() < all_rows || values.iter().flat_map(Values::first).any(|mark| mark.value.is_none());
        let gaps = has_gaps.then(|| "Rows without a value are left out".to_owned());
        let sentences = [selection].into_iter().chain(method).chain(gaps);
        Ok((
            sentences.fold(Chart::panels(words::title(&drawing, &subjects), panels), Chart::with_subtitle),
            notes,
        ))
    }

    /// Fills in the columns that go without saying, and checks that the kind of chart has all that it needs.
    fn complete(&mut self, source: &Source) -> Result<(), Failure> {
        let is_distribution = matches!(self.kind, Kind::Cdf | Kind::Tail);
        if is_distribution && let Some(x) = self.x.take().filter(|_| self.y.is_empty()) {
            self.y.push(x);
        }
        if let Some(values) =
            [(Origin::Samples, "value"), (Origin::Series, "mean")].iter().find(|own| own.0 == source.origin)
        {
            self.y.extend(self.y.is_empty().then(|| values.1.to_owned()));
            self.x = self.x.take().or((!is_distribution).then(|| "time_ms".to_owned()));
        }
        match (self.kind, &self.x, &mut self.y[..], &mut self.by[..]) {
            (Kind::Cdf | Kind::Tail, _, [], _) => {
                Err(Failure::input("a distribution needs a column of values as --x or --y"))
            }
            (Kind::Cdf | Kind::Tail, ..) | (Kind::Line | Kind::Scatter, Some(_), [_, ..], _) => Ok(()),
            (Kind::Heatmap, Some(_), [y, ..], [by]) => {
                // People give the second parameter as either of `--y` and `--by`.
                if likeness_to_a_value(&source.table, by)? > likeness_to_a_value(&source.table, y)? {
                    std::mem::swap(y, by);
                }
                Ok(())
            }
            (Kind::Heatmap, ..) => {
                Err(Failure::input("a heatmap needs two parameters as --x and --by, and a value as --y"))
            }
            _ => Err(Failure::input("name the columns to draw with --x and --y")),
        }
    }
}

/// The sweep that wrote the table at `path`, which knows its units, budgets and settings.
fn sweep_of(path: &Path, source: &Source) -> Option<Manifest> {
    let is_own =
        path.file_stem().is_some_and(|name| ["runs", "summary", "series"].iter().any(|own| name == *own));
    Manifest::read(path.parent().filter(|_| is_own && source.origin != Origin::Other)?).ok()?
}

/// The columns that tell rows apart, by what they do in the chart.
struct Roles {
    x: Option<Factor>,
    by: Vec<Factor>,
    facets: Vec<Factor>,
    /// In a table with a row for each sample, each metric has an axis of its own.
    metric: Option<Factor>,
    /// The parameters that the user did not name, and the columns that may be such.
    unnamed: Vec<Factor>,
    unsure: Vec<Factor>,
}

impl Roles {
    fn of(plot: &Plot, source: &Source, x: Option<usize>, values: &[Values]) -> Result<Roles, Failure> {
        let columns = |names: &[String]| {
            names.iter().map(|name| source.table.column(name)).collect::<Result<Vec<_>, _>>()
        };
        let (by, mut facets) = (columns(&plot.by)?, columns(&plot.facets)?);
        let is_long = matches!(source.origin, Origin::Series | Origin::Samples);
        let metric =
            source.own("metric").filter(|metric| is_long && !by.contains(metric) && x != Some(*metric));
        facets.retain(|facet| Some(*facet) != metric);
        let drawn = values.iter().flat_map(|one| &one.column);
        let used: Vec<&usize> = x.iter().chain(&by).chain(&facets).chain(&metric).chain(drawn).collect();
        let unused = |columns: Vec<usize>| {
            let unused = columns.into_iter().filter(|column| !used.contains(&column));
            let mut factors: Vec<Factor> = unused.flat_map(|column| source.factor(column)).collect();
            factors.sort_by_key(|factor| (factor.name != LABEL, factor.is_numeric(), factor.count()));
            factors
        };
        let factors = |columns: &[usize]| {
            columns.iter().map(|column| source.factor(*column)).collect::<Result<Vec<_>, _>>()
        };
        let (unnamed, unsure) = source.parameters();
        Ok(Roles {
            x: factors(x.as_slice())?.pop(),
            by: factors(&by)?,
            facets: factors(&facets)?,
            metric: factors(metric.as_slice())?.pop(),
            unnamed: unused(unnamed),
            unsure: unused(unsure),
        })
    }
}

fn likeness_to_a_value(table: &Table, name: &str) -> Result<(bool, bool, usize), Failure> {
    let column = table.column(name)?;
    let distinct: HashSet<&str> = table.rows.iter().map(|row| row.cell(column)).collect();
    let has_numbers = table.rows.iter().any(|row| row.is_number(column));
    Ok((table.names[column].parse::<Measure>().is_ok(), has_numbers, distinct.len()))
}

/// Refuses more lines or panels than can be read, and gives how many panels each of the `axes` may have.
fn check_size(drawing: &Drawing, rows: &[usize], axes: usize) -> Result<usize, String> {
    let Split { lines, panels, .. } = &drawing.split;
    let (line_count, panel_count) = (groups(lines, rows).len(), groups(panels, rows).len() * axes);
    if line_count > MOST_LINES_ASKED && drawing.plot.kind != Kind::Heatmap {
        let names = names(lines);
        return Err(format!(
            "`{names}` has {line_count} values, too many for a series each; try --where or --kind heatmap"
        ));
    }
    if panel_count > 2 * MOST_PANELS {
        return Err(format!("{panel_count} panels are too many to read; choose some with --where"));
    }
    Ok(MOST_PANELS / axes)
}

/// Gives lines or panels to the parameters that would else be mixed, as far as there is room, and says what it did.
fn place_the_rest<'a>(
    drawing: &mut Drawing<'a>,
    roles: &'a Roles,
    rows: &[usize],
    room: usize,
) -> Vec<String> {
    let (kind, is_long) = (drawing.plot.kind, matches!(drawing.origin, Origin::Series | Origin::Samples));
    // The samples of all labels together are what a metric's percentiles mean.
    let is_one_distribution = drawing.origin == Origin::Samples && drawing.x.is_none();
    let most = match kind {
        _ if is_one_distribution => [0, 0],
        Kind::Scatter => [MOST_LINES, 0],
        _ => [MOST_LINES, room],
    };
    let (mut notes, mut unshown) = (Vec::new(), Vec::new());
    let sure = roles.unnamed.iter().map(|factor| (factor, most));
    for (factor, most) in sure.chain(roles.unsure.iter().map(|factor| (factor, [0, 0]))) {
        let Split { lines, panels, .. } = &drawing.split;
        let shown = [roles.metric.as_ref().as_slice(), lines, panels].concat();
        let x = drawing.x.filter(|_| !is_long && kind != Kind::Scatter);
        if !factor.varies_within(&[&shown, x.as_slice()].concat(), rows) {
            unshown.extend((most[0] > 0).then_some(factor));
            continue;
        }
        let what = match drawing.split.add(factor, rows, most) {
            Place::Lines => "so each of its values is a series",
            Place::Panels => "so each of its values has a panel",
            Place::Pooled if kind == Kind::Scatter => "and nothing shows which mark has which value",
            Place::Pooled => "and its values are pooled",
        };
        notes.push(format!("`{}` varies too, {what}; choose with --by, --facet or --where", factor.name));
    }
    let Split { lines, panels, pooled, .. } = &mut drawing.split;
    if drawing.x.is_some_and(|x| x.name != LABEL) && kind != Kind::Heatmap {
        let shown = [roles.metric.as_ref().as_slice(), lines, panels].concat();
        drawing.along = unshown.into_iter().filter(|factor| factor.varies_within(&shown, rows)).collect();
    }
    if kind == Kind::Scatter {
        drawing.along.append(pooled);
    }
    notes
}

/// Each y axis with what it shows. Statistics of one metric share a panel, if nothing else needs its colours.
fn axes<'a>(drawing: &Drawing, values: &'a [Values]) -> Vec<(String, &'a [Values])> {
    let units = drawing.split.units;
    let metric = |one: &Values| {
        Some(one.name.parse::<Measure>().ok()?.metric)
            .filter(|metric| units.of(metric) == units.of(&one.name))
    };
    let shared =
        metric(&values[0]).filter(|first| values.iter().all(|one| metric(one).as_ref() == Some(first)));
    match shared {
        Some(metric) if values.len() > 1 && drawing.split.lines.is_empty() => vec![(metric, values)],
        // Distributions have their values along the one x axis.
        _ if values.len() > 1 && drawing.plot.kind == Kind::Cdf && drawing.split.lines.is_empty() => {
            vec![("value".into(), values)]
        }
        _ => values.iter().map(|one| (one.name.clone(), slice::from_ref(one))).collect(),
    }
}
