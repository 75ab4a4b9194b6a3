//! The title and subtitle of a plot.

use super::request::{Kind, Plot};
use super::source::Origin;
use super::subject::Drawing;
use crate::study::factor::{groups, listed, names};
use crate::study::mark::{Mark, replications};
use crate::study::units::Units;

pub(super) fn title(drawing: &Drawing, subjects: &[String]) -> String {
    let subjects = match subjects.len() {
        count @ 4.. => format!("{count} metrics"),
        _ => listed(subjects.iter().map(String::as_str)),
    };
    let kind = match drawing.plot.kind {
        Kind::Cdf => "Distribution of ",
        Kind::Tail => "Tail of ",
        _ => "",
    };
    match drawing.x.filter(|_| drawing.plot.kind == Kind::Scatter) {
        Some(x) => drawing.split.title(&format!("{subjects} against {}", x.name), None),
        None if drawing.time().is_some() => drawing.split.title(&format!("{subjects} over time"), None),
        None => drawing.split.title(&format!("{kind}{subjects}"), drawing.x),
    }
}

/// Which rows of `source` are drawn.
pub(super) fn selection(plot: &Plot, source: String, units: &Units) -> String {
    let filters: Vec<String> =
        plot.filters.iter().map(|(name, value)| units.after(format!("{name}={value}"), name)).collect();
    if filters.is_empty() { source } else { format!("{source}, where {}", filters.join(", ")) }
}

/// How rows became marks. `are_samples` if a distribution is drawn of the rows themselves.
pub(super) fn method(drawing: &Drawing, marks: &[Mark], are_samples: bool) -> Vec<String> {
    let (Drawing { split, along, origin, .. }, kind) = (drawing, drawing.plot.kind);
    let rows: Vec<usize> = (0..marks.len()).collect();
    let places = groups(&[drawing.x.as_slice(), &split.lines, &split.panels].concat(), &rows);
    let has_intervals = kind != Kind::Heatmap && split.pooled.is_empty();
    let means = match origin {
        _ if are_samples => String::new(),
        Origin::Summary | Origin::Series if marks.iter().any(|mark| mark.runs > 0) => {
            replications(marks.iter().map(|mark| mark.runs), has_intervals)
        }
        _ if kind == Kind::Scatter || places.len() == rows.len() => String::new(),
        Origin::Runs if split.pooled.is_empty() => {
            replications(places.iter().map(|rows| rows.len() as u32), has_intervals)
        }
        Origin::Other if has_intervals => "Means of the rows at each place, with 95% intervals".into(),
        _ => "Means of the rows at each place".into(),
    };
    let unshown = [(&split.pooled, "Pooled over ", ""), (along, "The marks differ in ", " too")];
    let unshown = unshown.into_iter().filter(|(factors, ..)| !factors.is_empty());
    [means]
        .into_iter()
        .chain(unshown.map(|(factors, before, after)| format!("{before}{}{after}", names(factors))))
        .collect()
}
