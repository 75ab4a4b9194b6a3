//! From a grid file and `--vary` to checked points.

use loopsim_core::Failure;
use rayon::prelude::*;

use super::design::Design;
use crate::scenario::settings::{Column, Columns, Configs, HOST, Settings};
use crate::scenario::table::{Row, Table};
use crate::scenario::{Scenario, Setup};
use crate::study::vary::Vary;

/// Every row of the grid with every mix of the varied values; the last `--vary` changes fastest.
pub(super) struct Points {
    pub columns: Vec<String>,
    pub values: Vec<Vec<String>>,
}

/// The user's grid or, if nothing is varied, a built-in scenario's own, unless `setup` fixes one of its columns.
pub(super) fn table(scenario: &Scenario, setup: &Setup, design: &Design) -> Result<Option<Table>, Failure> {
    let columns = Columns::of(scenario);
    if let Some(path) = &design.grid {
        return Table::read(path, &columns.names()).map(Some);
    }
    let Some(text) = scenario.grid().filter(|_| design.vary.is_empty()) else { return Ok(None) };
    let own = Table::parse(&format!("{}.csv", scenario.name()), text.as_bytes(), &columns.names())?;
    let fixed = setup.params.iter().map(|(name, _)| name.as_str()).chain(setup.host.as_ref().map(|_| HOST));
    let is_free = fixed.into_iter().all(|name| own.column(name).is_err());
    Ok(is_free.then_some(own))
}

/// How many points there are, without making them.
pub(super) fn count(grid: Option<&Table>, vary: &[Vary]) -> u64 {
    vary.iter().map(Vary::count).fold(grid.map_or(1, |grid| grid.rows.len() as u64), u64::saturating_mul)
}

/// Makes the points, and checks each of them. An empty cell becomes the default that it stands for.
pub(super) fn points(
    configs: &Configs,
    fixed: &Settings,
    grid: Option<&Table>,
    vary: &[Vary],
) -> Result<Points, Failure> {
    let known = Columns::of(configs.scenario);
    let (mut columns, rows) = match grid {
        Some(grid) => read(grid, &known)?,
        None => (Vec::new(), vec![Vec::new()]),
    };
    let mut axes = Vec::new();
    for vary in vary {
        let refuse = |cause| vary.fault(cause);
        let column = add(&mut columns, &known, &vary.name).map_err(refuse)?;
        axes.push(
            vary.values().map(|value| column.read(&value)).collect::<Result<Vec<_>, _>>().map_err(refuse)?,
        );
    }
    let per_row: usize = axes.iter().map(Vec::len).product();
    let point = |index: usize| {
        let mut values = Vec::with_capacity(columns.len());
        values.extend_from_slice(&rows[index / per_row]);
        let mut stride = per_row;
        for axis in &axes {
            stride /= axis.len();
            values.push(axis[index / stride % axis.len()].clone());
        }
        fixed.complete(configs, &columns, &mut values).map(|()| values).map_err(|failure| match grid {
            Some(grid) => grid.fault_at(&grid.rows[index / per_row], failure),
            None => failure,
        })
    };
    // Collected in two steps, so that the error is the first in the grid and not the first in time.
    let checked: Vec<_> = (0..rows.len() * per_row).into_par_iter().map(point).collect();
    let values = checked.into_iter().collect::<Result<_, _>>()?;
    Ok(Points { columns: columns.iter().map(|column| column.name.clone()).collect(), values })
}

fn add<'a>(columns: &mut Vec<&'a Column>, known: &'a Columns, name: &str) -> Result<&'a Column, String> {
    let column = known.find(name)?;
    if columns.iter().any(|earlier| earlier.name == column.name) {
        return Err(format!("`{}` is given twice", column.name));
    }
    columns.push(column);
    Ok(column)
}

type Rows = Vec<Vec<String>>;

fn read<'a>(grid: &Table, known: &'a Columns) -> Result<(Vec<&'a Column>, Rows), Failure> {
    let line =
        grid.header_line.ok_or_else(|| grid.fault("a grid needs a header that names its parameters"))?;
    let (mut columns, mut places) = (Vec::new(), Vec::new());
    for (place, name) in grid.names.iter().enumerate() {
        if !name.is_empty() {
            let refuse = |cause| grid.fault(format!("row {line}, column {}: {cause}", place + 1));
            add(&mut columns, known, name).map_err(refuse)?;
            places.push(place);
        } else if let Some(row) = grid.rows.iter().find(|row| !row.cell(place).is_empty()) {
            return Err(grid.fault_in(
                row,
                place,
                format!("`{}` is in a column without a name", row.cell(place)),
            ));
        }
    }
    if grid.rows.is_empty() {
        return Err(grid.fault("the grid has a header and no rows"));
    }
    let cell = |row: &Row, column: &Column, place| {
        let text = if column.is_text() { row.cell(place).into() } else { grid.plain(row, place)? };
        if text.is_empty() {
            Ok(String::new())
        } else {
            column.read(&text).map_err(|cause| grid.fault_in(row, place, cause))
        }
    };
    let row = |row| columns.iter().zip(&places).map(|(column, place)| cell(row, column, *place)).collect();
    let rows = grid.rows.iter().map(row).collect::<Result<_, _>>()?;
    Ok((columns, rows))
}
