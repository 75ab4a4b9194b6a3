//! The page's controls: one for each parameter, host setting and flag, with a range that suits it.

use loopsim_core::{Config, Failure, Parameter, Profile, Setting, Value};
use serde::Serialize;
use serde_json::json;

use super::experiment::{IDEAL, SEED, UNTIL, WARMUP};
use crate::scenario::table::Table;
use crate::scenario::{BUILT_IN, Scenario, Setup};
use crate::study::units::Units;

/// The settings that people change most, each with its slider. The page folds the others away.
const MAIN_SETTINGS: [(&str, Slider); 5] = [
    ("cpu_slowdown", [0.25, 8.0, 0.25]),
    ("cores", [0.0, 16.0, 1.0]),
    ("pool_size", [1.0, 32.0, 1.0]),
    ("refresh_hz", [10.0, 240.0, 10.0]),
    ("clamp_ms", [0.0, 16.0, 1.0]),
];
/// A slider reaches so many times the default, and has about so many steps.
const REACH: f64 = 4.0;
const STEPS: f64 = 100.0;

/// From, to, and the step.
type Slider = [f64; 3];

#[derive(Default, Serialize)]
struct Control {
    name: String,
    /// Absent if the script computes it.
    default: Option<Value>,
    unit: String,
    about: String,
    slider: Option<Slider>,
    /// Words that it is known to take.
    choices: Vec<String>,
    /// A control that cannot be set together with it.
    excludes: Option<&'static str>,
}

/// Everything that can be set for `scenario`, given its `plain` setup. `profile_file` is one more host.
pub(super) fn of(
    scenario: &Scenario,
    plain: &Setup,
    profile_file: Option<&str>,
) -> Result<serde_json::Value, Failure> {
    let config = plain.config(scenario)?;
    let suits = |host: &str| Setup { host: Some(host.to_owned()), ..plain.clone() }.config(scenario).is_ok();
    let file = profile_file.filter(|host| Profile::named(host).is_err()).map(|host| (host, "your profile"));
    let built_in = Profile::built_in().map(|(name, about)| (name, about) as (&str, &str));
    let hosts: Vec<_> = built_in.chain(file).filter(|(host, _)| suits(host)).collect();
    let host = plain.host_for(scenario);
    let (main, other): (Vec<_>, Vec<_>) =
        config.profile.settings().iter().map(setting).partition(|control| control.slider.is_some());
    Ok(json!({
        "about": scenario.description(),
        "host": Profile::named(host).map_or(host, |profile| profile.base()),
        "hosts": hosts,
        "parameters": parameters(scenario),
        "settings": main.into_iter().chain(flags(&config)).collect::<Vec<_>>(),
        "otherSettings": other,
    }))
}

fn parameters(scenario: &Scenario) -> Vec<Control> {
    // An edited built-in scenario keeps its units.
    let built_in =
        BUILT_IN.iter().filter(|known| known.name == scenario.name()).flat_map(|known| known.units);
    let mut units = Units(built_in.map(|&(name, unit)| (name.into(), unit.into())).collect());
    units.0.extend(Units::given_by(scenario).0);
    let grid = scenario.grid().and_then(|grid| Table::parse("", grid.as_bytes(), &[]).ok());
    let control = |Parameter { name, default }: &Parameter| {
        let column = grid.as_ref().and_then(|grid| Some((grid, grid.column(name).ok()?)));
        let cells = column.iter().flat_map(|(grid, column)| grid.rows.iter().map(|row| row.cell(*column)));
        let studied: indexmap::IndexSet<_> = cells.filter(|cell| !cell.is_empty()).collect();
        let most = studied.iter().filter_map(|cell| cell.parse().ok()).fold(0.0, f64::max);
        let unit = units.0.get(name).cloned().unwrap_or_default();
        let is_text = matches!(default, Some(Value::Text(_)));
        let control = Control {
            name: name.clone(),
            default: default.clone(),
            about: remark(scenario.source(), name).unwrap_or_default().to_owned(),
            slider: default
                .as_ref()
                .and_then(Value::as_number)
                .map(|default| slider(default, most, unit.is_empty())),
            choices: studied.into_iter().filter(|_| is_text).map(str::to_owned).collect(),
            unit,
            excludes: None,
        };
        if scenario.recorded().is_some() { what_if(control) } else { control }
    };
    scenario.parameters().iter().map(control).collect()
}

/// The comment at the end of the line that declares the parameter `name`.
fn remark<'a>(source: &'a str, name: &str) -> Option<&'a str> {
    let calls = ['"', '\''].map(|quote| format!("param({quote}{name}{quote}"));
    let line = source.lines().find(|line| calls.iter().any(|call| line.contains(call)))?;
    Some(line.split_once(" // ")?.1.trim())
}

/// It takes in the `default` and the `most` that the scenario's grid has. A whole number without a unit is
/// probably a count.
fn slider(default: f64, most: f64, has_no_unit: bool) -> Slider {
    let reach = (REACH * default.abs()).max(most);
    let reach = if reach > 0.0 { reach } else { 10.0 };
    let power = libm::exp10(libm::log10(reach / STEPS).floor());
    let divides = |step: &f64| ((default / step).round() - default / step).abs() < 1e-9;
    let steps = [5.0, 2.0].map(|lead| lead * power).into_iter().filter(|step| reach / step >= STEPS / 2.0);
    let step = steps.into_iter().find(divides).unwrap_or(power);
    let step = if has_no_unit && default.fract() == 0.0 { step.max(1.0) } else { step };
    let end = (reach / step - 1e-9).ceil() * step;
    // Without rounding, a step of 0.05 could be 0.05000000000000001.
    [if default < 0.0 { -end } else { 0.0 }, end, step]
        .map(|number| format!("{number:.9e}").parse().unwrap_or(number))
}

/// The parameters of recordings are known, and with them their meanings and bounds.
fn what_if(control: Control) -> Control {
    let (Control { slider, .. }, factor) = (&control, Some([0.0, 4.0, 0.05]));
    let positive = slider.map(|[_, to, step]| [step, to, step]);
    let counts = |from: f64, least_end: f64| slider.map(|[_, to, _]| [from, to.max(least_end), 1.0]);
    let (slider, about, excludes) = match control.name.split('[').next().unwrap_or_default() {
        "rate" => (positive, "Poisson arrivals; without it, the recorded ones", Some("clients")),
        "clients" => {
            (counts(0.0, 64.0), "instead of a rate, clients that each wait for their answer", Some("rate"))
        }
        "instances" => (counts(1.0, 8.0), "processes that share the traffic and the cores", None),
        "cost" if control.name == "cost" => (Some([0.0, 8.0, 0.05]), "a factor on all processor time", None),
        "cost" => (factor, "a factor on its processor time", None),
        "share" => (factor, "a factor on its part of the mix", None),
        "wait" => (factor, "a factor on the time that it takes to answer", None),
        "split" => (Some([0.0, 50.0, 1.0]), "yield after so much work; 0 is never", None),
        "offload" => (None, "do it on another thread", None),
        "limit" => (counts(1.0, 16.0), "the size of the limiter", None),
        "period" => (positive, "of the timer", None),
        "split_with" => (None, "how split work yields", None),
        _ => (*slider, "", None),
    };
    let yields = control.default.iter().map(Value::to_string).chain(["timeout".into(), "message".into()]);
    let choices = if control.name == "split_with" { yields.collect() } else { Vec::new() };
    Control { slider, about: about.to_owned(), excludes, choices, ..control }
}

fn setting(Setting { name, value, unit, about, .. }: &Setting) -> Control {
    Control {
        name: format!("host.{name}"),
        default: Some(value.clone()),
        unit: if ["count", "factor", "level", "share"].contains(unit) { "" } else { unit }.to_owned(),
        about: (*about).to_owned(),
        slider: MAIN_SETTINGS.iter().find(|(main, _)| main == name).map(|(_, slider)| *slider),
        ..Control::default()
    }
}

fn flags(config: &Config) -> [Control; 4] {
    let flag = |name: &str, default, unit: &str, about: &str, slider| Control {
        name: name.to_owned(),
        default: Some(default),
        unit: unit.to_owned(),
        about: about.to_owned(),
        slider,
        ..Control::default()
    };
    let (until, [_, longest, step]) = (config.until.ms(), slider(config.until.ms(), 0.0, false));
    [
        flag(
            UNTIL,
            Value::Number(until),
            "ms",
            "the virtual time at which the run ends",
            Some([step, longest, step]),
        ),
        flag(WARMUP, Value::Number(0.0), "ms", "samples before this time stay out of the metrics", None),
        flag(SEED, Value::Number(config.seed as f64), "", "the source of all chance", Some([1.0, 50.0, 1.0])),
        flag(IDEAL, Value::Bool(false), "", "no phases, jitter or host overheads", None),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slider_has_its_default_on_a_step_and_counts_in_whole_numbers() {
        assert_eq!(slider(50.0, 0.0, false), [0.0, 200.0, 2.0]);
        assert_eq!(slider(15.0, 0.0, false), [0.0, 60.0, 0.5]);
        assert_eq!(slider(0.05, 0.0, false), [0.0, 0.2, 0.002]);
        assert_eq!(slider(2.0, 0.0, true), [0.0, 8.0, 1.0]);
        assert_eq!(slider(0.0, 1000.0, true), [0.0, 1000.0, 20.0]);
        assert_eq!(slider(-1.0, 0.0, true), [-4.0, 4.0, 1.0]);
    }
}
