//! The chart of a search: the first objective against the second, or else against what holds it back.

use super::race::{Exit, Race};
use crate::charts::{Axis, Chart, Series};
use crate::study::factor::{Factor, caption, names};
use crate::study::figures::budget_name;
use crate::study::mark::Mark;
use crate::study::sweep::factors::Factors;
use crate::study::sweep::manifest::Manifest;
use crate::text::counted;

/// The axes of a front reach beyond it by so many times its own extent. Hopeless points would flatten it.
const REACH: f64 = 1.5;

/// The chart, and a name for its file.
pub(super) fn draw(manifest: &Manifest, race: &Race) -> (&'static str, Chart) {
    let (Race { goal, trials, exits, reps }, factors) = (race, Factors::of(manifest));
    let (objective, units) = (&goal.objectives[0].measure, &factors.units);
    let other = goal.measures().enumerate().find(|(_, measure)| *measure != objective);
    // With no other measure, a parameter has the x axis.
    let parameter = factors.x().or(factors.scattered.first()).filter(|_| other.is_none());
    let named = factors.drawn.iter().chain(&factors.scattered);
    let named: Vec<&Factor> = named.filter(|own| parameter.is_none_or(|x| x.name != own.name)).collect();

    let figure = |point: usize, place: usize| {
        let mark = Mark::of(trials[point].mean(place), trials[point].reps(), 0);
        // The interval of two or three runs is so wide that it would set the scale.
        Mark { interval: mark.interval.filter(|_| mark.measured == *reps), ..mark }
    };
    let mark = |point: usize| {
        let x = match other {
            Some((place, _)) => figure(point, place),
            None => Mark { value: Some(parameter.map_or(0.0, |x| x.place(point))), ..Mark::default() },
        };
        let y = Some(figure(point, 0)).filter(|y| y.value.is_some())?;
        let mark = y.at(x.value?).x_interval(x.interval).x_lower_bound(x.lower_bound);
        let starved = trials[point].flaw.as_ref().is_some_and(|flaw| flaw.contains("starved"));
        let mark = if starved { mark.doubted("starved".into()) } else { mark };
        Some(mark.about(caption(&named, point, units, true)))
    };
    let (winners, is_front) = (race.front(|_| true), goal.objectives.len() == 2);
    let others = |is_in: fn(&Option<Exit>) -> bool| {
        let points = (0..trials.len()).filter(|point| is_in(&exits[*point]) && !winners.contains(point));
        points.filter_map(mark).collect::<Vec<_>>()
    };
    let kinds = [
        (if is_front { "front" } else { "best" }, winners.iter().copied().filter_map(mark).collect()),
        ("worse", others(|exit| matches!(exit, None | Some(Exit::Beaten)))),
        ("over budget or unsure", others(|exit| matches!(exit, Some(Exit::OverBudget(_) | Exit::Flawed(_))))),
    ];
    let unseen = trials.len() - kinds.iter().map(|(_, marks)| marks.len()).sum::<usize>();
    let series = kinds.into_iter().enumerate().filter(|(_, (_, marks))| !marks.is_empty());
    let series = series.map(|(kind, (label, marks))| match kind {
        0 => Series::of(label, marks).coloured(0).joined(),
        1 => Series::of(label, marks).faint(),
        _ => Series::of(label, marks).coloured(1),
    });

    let axis = |place: usize| {
        let measure = goal.measures().nth(place).map(ToString::to_string).unwrap_or_default();
        let of_front: Vec<f64> = winners.iter().filter_map(|point| figure(*point, place).value).collect();
        let of_all = (0..trials.len()).filter_map(|point| figure(point, place).value);
        Axis::auto(units.label(&measure)).within(near(&of_front, of_all))
    };
    let (title, x) = match (other, parameter) {
        (Some((place, measure)), _) => (format!("{objective} against {measure}"), axis(place)),
        (None, Some(x)) => (format!("{objective} by {}", x.name), x.axis(units)),
        (None, None) => (objective.to_string(), Axis::categories("", vec![manifest.describe(0)])),
    };
    let runs = counted((*reps).into(), "replication");
    let sentences = [
        Some(manifest.subtitle()),
        Some(format!("Means of {runs} with 95% intervals, or of fewer at a point that was dropped")),
        (!named.is_empty()).then(|| format!("The marks differ in {}", names(&named))),
        (unseen > 0).then(|| format!("Not drawn, for lack of a figure: {}", counted(unseen as u64, "point"))),
    ];
    let chart = Chart::scatter(title, x, axis(0), series.collect());
    let mut chart = sentences.into_iter().flatten().fold(chart, Chart::with_subtitle);
    for budget in &goal.budgets {
        let (bound, name) = (budget.bound(), budget_name(budget, units));
        chart = match &budget.measure {
            measure if measure == objective => chart.with_limit(bound, name),
            measure if other.is_some_and(|(_, other)| other == measure) => chart.with_x_limit(bound, name),
            _ => chart.with_subtitle(format!("Also required: {budget}")),
        };
    }
    (if is_front { "front" } else { "points" }, chart)
}

/// The ends of an axis that leaves out those of `all` values which lie far from the values of a `front`.
fn near(front: &[f64], all: impl Iterator<Item = f64> + Clone) -> [Option<f64>; 2] {
    let (low, high) =
        front.iter().fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(*value), high.max(*value)));
    if front.len() < 3 || low == high {
        return [None; 2];
    }
    let reach = (high - low) * REACH;
    [
        all.clone().any(|value| value < low - 2.0 * reach).then_some(low - reach),
        all.clone().any(|value| value > high + 2.0 * reach).then_some(high + reach),
    ]
}
