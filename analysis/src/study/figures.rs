//! Saving a study's charts, and the words that all of them have.

use loopsim_core::Failure;

use crate::charts::{Axis, Chart, HIDDEN, Series, time_unit};
use crate::folder::Folder;
use crate::scenario::settings::Settings;
use crate::study::budget::Budget;
use crate::study::mark::Mark;
use crate::study::measure::Measure;
use crate::study::output::Output;
use crate::study::page::Block;
use crate::study::units::Units;

/// Saves `chart`, as the user wants it, under a name made of `subject`. Gives the same for a page.
pub(crate) fn save_chart(
    folder: &Folder,
    output: &Output,
    prefix: &str,
    subject: &str,
    chart: Chart,
) -> Result<Block, Failure> {
    let safe = |letter: char| if letter.is_alphanumeric() || "._".contains(letter) { letter } else { '-' };
    let stem: String = subject.chars().map(safe).collect();
    let chart = chart.styled(&output.figure);
    let (extension, bytes) =
        if output.png { ("png", chart.png()) } else { ("svg", chart.svg().into_bytes()) };
    folder.write(&format!("{prefix}{}.{extension}", &stem[..stem.floor_char_boundary(200)]), bytes)?;
    Ok(Block::Html(chart.html()))
}

/// What a subtitle says of the `settings` that all of a chart's runs of `scenario` share.
pub(crate) fn conditions(scenario: &str, settings: &Settings, units: &Units) -> String {
    let time = |ms: &str| match ms.parse::<f64>().unwrap_or_default() {
        ms @ 1000.0.. => format!("{} s", ms / 1000.0),
        ms => format!("{ms} ms"),
    };
    let phrase = |(name, value): (&str, &str)| match name {
        "host" => None,
        "seed" => (value != "1").then(|| format!("first seed {value}")),
        "until" => Some(format!("until {}", time(value))),
        "--warmup" => Some(format!("warm-up {}", time(value))),
        "--ideal" => Some("ideal host".to_owned()),
        _ if name.starts_with("--") => None,
        _ => Some(units.after(format!("{name}={value}"), name)),
    };
    let subject = settings.get("host").map_or(scenario.to_owned(), |host| format!("{scenario} on {host}"));
    [subject].into_iter().chain(settings.pairs().filter_map(phrase)).collect::<Vec<_>>().join(", ")
}

/// The name of a budget's line.
pub(crate) fn budget_name(budget: &Budget, units: &Units) -> String {
    let measure = budget.measure.to_string();
    let stat = budget.to_string().split_off(budget.measure.metric.len() + 1);
    units.after(format!("budget: {stat}"), &measure)
}

/// The axes of one metric over time, which all panels of its chart share.
pub(crate) struct OverTime {
    x: Axis,
    y: Axis,
    /// The unit of each axis, in ms if it is a time.
    pub per: [f64; 2],
}

impl OverTime {
    /// Axes that suit all these `marks`, each at its time in ms.
    pub fn of(metric: &str, units: &Units, marks: impl Iterator<Item = (f64, Mark)>) -> OverTime {
        let reach = |(end, most): (f64, f64), (time, mark): (f64, Mark)| {
            (end.max(time), most.max(mark.value.unwrap_or_default().abs()))
        };
        let (end, most) = marks.fold((0.0, 0.0), reach);
        let (x_unit, x_per) = time_unit(end);
        let (label, y_per) = match (units.of(metric), time_unit(most)) {
            (Some("ms"), (unit, per)) => (format!("{metric} ({unit})"), per),
            _ => (units.label(metric), 1.0),
        };
        OverTime { x: Axis::new(format!("time ({x_unit})")), y: axis_over_time(label), per: [x_per, y_per] }
    }

    pub fn line(&self, name: String, marks: impl Iterator<Item = (f64, Mark)>) -> Series {
        let points =
            marks.map(|(time, mark)| mark.in_units_of(self.per[1]).in_window().at(time / self.per[0]));
        Series::of(name, points.collect()).with_gaps()
    }

    /// `hidden` tells from when to when the page was hidden, in ms.
    pub fn panel(&self, title: String, lines: Vec<Series>, hidden: &[(f64, f64)]) -> Chart {
        let hidden: Vec<_> = hidden.iter().map(|(from, to)| (from / self.per[0], to / self.per[0])).collect();
        Chart::lines(title, self.x.clone(), self.y.clone(), lines).with_shades(&hidden, HIDDEN)
    }

    /// `chart` with a line for each of `budgets` that bounds the samples of `metric`.
    pub fn with_budgets(&self, chart: Chart, metric: &str, budgets: &[Budget], units: &Units) -> Chart {
        let budgets = budgets.iter().filter(|budget| is_of_samples(&budget.measure, metric));
        budgets.fold(chart, |chart, budget| {
            chart.with_limit(budget.bound() / self.per[1], budget_name(budget, units))
        })
    }
}

/// Drift is read by its slope, which only a linear axis shows.
fn axis_over_time(label: String) -> Axis {
    if label.starts_with("timer.drift") { Axis::new(label) } else { Axis::auto(label) }
}

/// Whether `measure` is about the size of the samples of `metric`, and not on their number.
pub(crate) fn is_of_samples(measure: &Measure, metric: &str) -> bool {
    measure.metric == metric && !matches!(measure.stat_name(), "count" | "censored")
}
