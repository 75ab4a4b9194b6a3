//! Saving a study's charts, and the words that all of them have.

use loopsim_core::{Failure, Time};

use crate::charts::Chart;
use crate::folder::Folder;
use crate::scenario::settings::Settings;
use crate::study::budget::Budget;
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
    let time = |ms: &str| Time::from_ms(ms.parse().unwrap_or_default());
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
