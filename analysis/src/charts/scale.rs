//! Where a value falls along an axis, and which values get a tick.

use plotters::coord::{ranged1d::Ranged, types::RangedCoordf64};

use super::{Axis, AxisKind};

/// Values are clamped to this, so that no difference of two overflows.
const HUGE: f64 = 1e150;

#[derive(Clone, Copy)]
enum Warp {
    None,
    Log,
    /// Logarithmic on both sides of zero, and linear within this distance of it.
    SignedLog(f64),
}

impl Warp {
    fn apply(self, value: f64) -> f64 {
        let value = value.clamp(-HUGE, HUGE);
        match self {
            Self::None => value,
            Self::Log => libm::log10(value.max(1.0 / HUGE)),
            Self::SignedLog(near) if value.abs() <= near => value / near,
            Self::SignedLog(near) => (1.0 + libm::log10(value.abs() / near)).copysign(value),
        }
    }
}

pub(super) struct Scale {
    warp: Warp,
    /// The ends of the axis, after the warp.
    ends: (f64, f64),
    pub(super) ticks: Vec<(f64, String)>,
}

impl Scale {
    /// A scale that holds all of `values`, with a little room at both ends.
    pub(super) fn fit(axis: &Axis, values: impl Iterator<Item = f64>) -> Self {
        let (mut low, mut high, mut least) = (HUGE, -HUGE, HUGE);
        for value in values.map(|value| value.clamp(-HUGE, HUGE)) {
            (low, high) = (low.min(value), high.max(value));
            least = if value == 0.0 { least } else { least.min(value.abs()) };
        }
        match &axis.kind {
            AxisKind::Categories(names) => Self::categories(names),
            _ if low > high => Self::exact(0.0, 1.0),
            AxisKind::Log if least < HUGE && low < high => Self::log(low, high, least),
            _ => Self::linear(low, high),
        }
    }

    /// A linear scale from `low` to `high`, widened only if they are too close to tell apart.
    pub(super) fn exact(low: f64, high: f64) -> Self {
        let (low, high) = apart(low.clamp(-HUGE, HUGE), high.clamp(-HUGE, HUGE));
        Self { warp: Warp::None, ends: (low, high), ticks: linear_ticks(low, high) }
    }

    fn categories(names: &[String]) -> Self {
        let ticks = names.iter().enumerate().map(|(index, name)| (index as f64, name.clone())).collect();
        Self { warp: Warp::None, ends: (-0.5, names.len().max(1) as f64 - 0.5), ticks }
    }

    fn linear(low: f64, high: f64) -> Self {
        // Zero is worth showing when it costs little room.
        let (low, high) = apart(if low > 0.0 && low < high / 4.0 { 0.0 } else { low }, high);
        let margin = (high - low) * 0.025;
        Self::exact(low - margin, high + margin)
    }

    fn log(low: f64, high: f64, least: f64) -> Self {
        let largest = high.max(-low);
        let floor = if low > 0.0 { least } else { least.max(largest * 1e-6) };
        let first = libm::log10(floor.max(1.0 / HUGE)).floor() as i32;
        let last = libm::log10(largest).ceil() as i32;
        let warp = if low > 0.0 { Warp::Log } else { Warp::SignedLog(libm::exp10(first.into())) };
        let (from, to) = apart(warp.apply(low), warp.apply(high));
        let margin = (to - from) * 0.025;
        let mut scale = Self { warp, ends: (from - margin, to + margin), ticks: Vec::new() };

        let leads: &[f64] = if to - from > 3.5 { &[1.0] } else { &[1.0, 2.0, 5.0] };
        let mut values: Vec<f64> = (first..=last)
            .flat_map(|power| leads.iter().map(move |lead| lead * libm::exp10(power.into())))
            .collect();
        if low <= 0.0 {
            values = values.iter().rev().map(|value| -value).chain([0.0]).chain(values.clone()).collect();
        }
        values.retain(|&value| (0.0..=1.0).contains(&scale.share(value)));
        scale.ticks = match values.len() {
            0..3 => Self::exact(low, high).ticks,
            _ => values.into_iter().map(|value| (value, number(value, 3))).collect(),
        };
        scale
    }

    /// How far along the axis `value` is, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> f64 {
        (self.warp.apply(value) - self.ends.0) / (self.ends.1 - self.ends.0)
    }
}

fn apart(low: f64, high: f64) -> (f64, f64) {
    if high - low > low.abs().max(high.abs()) * 1e-9 + 1e-12 {
        return (low, high);
    }
    let room = if low.abs() < 1e-9 { 1.0 } else { low.abs() / 10.0 };
    (low - room, high + room)
}

fn linear_ticks(low: f64, high: f64) -> Vec<(f64, String)> {
    let values = RangedCoordf64::from(low..high).key_points(11);
    let step = (high - low) / 20.0;
    let digits = libm::log10(low.abs().max(high.abs()) / step).ceil() as usize + 1;
    let label = |value: f64| number(if value.abs() < step / 10.0 { 0.0 } else { value }, digits);
    values.into_iter().map(|value| (value, label(value))).collect()
}

/// `value` to `digits` significant digits, without trailing zeros.
pub(super) fn number(value: f64, digits: usize) -> String {
    let rounded: f64 = format!("{value:.*e}", digits.max(1) - 1).parse().unwrap_or(value);
    match rounded.abs() {
        0.0 => "0".into(),
        1e-5..1e9 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}
