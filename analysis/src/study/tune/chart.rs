//! The chart of a search: the first objective against the second, or else against what holds it back.

use super::race::{Exit, Race};
use crate::charts::{Axis, Chart, Point, Series};
use crate::study::sweep::manifest::Manifest;
use crate::text::counted;

/// The chart, and a name for its file.
pub(super) fn draw(manifest: &Manifest, race: &Race) -> (&'static str, Chart) {
    let Race { goal, trials, exits, reps } = race;
    let (objective, other) = (&goal.objectives[0].measure, goal.measures().nth(1));
    // With no other measure, the first parameter has the x axis.
    let cells: indexmap::IndexSet<&str> = manifest.points.iter().map(|point| point[0].as_str()).collect();
    let is_numeric = cells.iter().all(|cell| cell.parse::<f64>().is_ok());
    let mark = |point: usize| {
        let (y, cell) = (trials[point].mean(0)?, manifest.points[point][0].as_str());
        let (x, x_lower_bound) = match other {
            Some(_) => trials[point].mean(1).map(|x| (x.mean, x.lower_bound))?,
            None if is_numeric => (cell.parse().ok()?, false),
            None => (cells.get_index_of(cell)? as f64, false),
        };
        // The interval of two or three runs is so wide that it would set the scale.
        let mark = Point::new(x, y.mean).interval(y.interval().filter(|_| y.runs == *reps));
        Some(mark.lower_bound(y.lower_bound).x_lower_bound(x_lower_bound).about(manifest.describe(point)))
    };
    let (winners, is_front) = (race.front(|_| true), goal.objectives.len() == 2);
    let others = |label: &str, is_in: fn(&Option<Exit>) -> bool| {
        let points = (0..trials.len()).filter(|point| is_in(&exits[*point]) && !winners.contains(point));
        Series::of(label, points.filter_map(mark).collect())
    };
    let marks = winners.iter().copied().filter_map(mark).collect();
    let series = vec![
        Series::of(if is_front { "front" } else { "best" }, marks).joined(),
        others("others that qualify", |exit| exit.is_none()),
        others("dropped as worse", |exit| matches!(exit, Some(Exit::Beaten))),
        others("over budget or unsure", |exit| matches!(exit, Some(Exit::OverBudget(_) | Exit::Flawed(_))))
            .faint(),
    ];
    let (x_name, x) = match other {
        Some(measure) => (measure.to_string(), Axis::auto(measure.with_unit())),
        None if is_numeric => (manifest.columns[0].clone(), Axis::auto(&manifest.columns[0])),
        None => {
            let names = cells.iter().map(|cell| (*cell).to_owned()).collect();
            (manifest.columns[0].clone(), Axis::categories(&manifest.columns[0], names))
        }
    };
    let method = format!(
        "{}: means over {}, or fewer at a point that was dropped. Bars are 95% intervals.",
        manifest.scenario.name,
        counted((*reps).into(), "replication")
    );
    let title = format!("{objective} against {x_name}");
    let mut chart = Chart::scatter(title, x, Axis::auto(objective.with_unit()), series).with_subtitle(method);
    for budget in &goal.budgets {
        chart = match &budget.measure {
            measure if measure == objective => chart.with_limit(budget.bound(), budget.to_string()),
            measure if Some(measure) == other => chart.with_x_limit(budget.bound(), budget.to_string()),
            _ => chart.with_subtitle(format!("Also required: {budget}.")),
        };
    }
    (if is_front { "front" } else { "points" }, chart)
}
