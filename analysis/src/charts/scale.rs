//! Where a value falls along an axis, and which values get a tick.

use super::data::{Axis, Spacing};

/// Values are clamped to this, so that no difference of two overflows.
const HUGE: f64 = 1e150;
/// With no more distinct values than this, a logarithmic x axis has its ticks at them.
const FEW: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Warp {
    None,
    Log,
    /// Logarithmic on both sides of zero, and linear within this distance of it.
    SignedLog(f64),
    Tail,
}

impl Warp {
    fn apply(self, value: f64) -> f64 {
        let value = value.clamp(-HUGE, HUGE);
        match self {
            Self::None => value,
            Self::Log => libm::log10(value.max(1.0 / HUGE)),
            Self::SignedLog(near) if value.abs() <= near => value / near,
            Self::SignedLog(near) => (1.0 + libm::log10(value.abs() / near)).copysign(value),
            Self::Tail => -libm::log10((1.0 - value / 100.0).max(1.0 / HUGE)),
        }
    }
}

#[derive(Clone)]
pub(super) struct Scale {
    warp: Warp,
    /// The least and the greatest value that it must hold.
    span: (f64, f64),
    /// The ends of the axis, after the warp.
    ends: (f64, f64),
    pub names: Option<Vec<String>>,
    /// Where ticks are wanted, if not at round numbers.
    levels: Vec<f64>,
    /// Whether the user's range may leave data out.
    pub is_cut: bool,
}

impl Scale {
    /// A scale for the `values`, which decide its spacing, and the `others`, which it holds where it can.
    pub fn fit(axis: &Axis, mut values: Vec<f64>, others: impl Iterator<Item = f64>) -> Self {
        match &axis.spacing {
            Spacing::Names(names) => {
                let scale = Self::exact(-0.5, names.len().max(1) as f64 - 0.5);
                return Self { names: Some(names.clone()), ..scale };
            }
            Spacing::Tail => {
                let levels = vec![50.0, 75.0, 90.0, 95.0, 99.0, 99.9];
                return Self { warp: Warp::Tail, ends: (0.24, 3.06), levels, ..Self::exact(50.0, 99.9) };
            }
            _ => {}
        }
        let [from, to] = axis.range;
        values.retain(|&value| from.is_none_or(|from| value >= from) && to.is_none_or(|to| value <= to));
        values.iter_mut().for_each(|value| *value = value.clamp(-HUGE, HUGE));
        values.sort_by(f64::total_cmp);
        let is_log = axis.spacing == Spacing::Log || axis.spacing == Spacing::Auto && is_crowded(&values);
        let (mut low, mut high) =
            (values.first().copied().unwrap_or(0.0), values.last().copied().unwrap_or(1.0));
        // An interval may reach where no value can be.
        let floor = if low < 0.0 {
            -HUGE
        } else if is_log {
            low / 3.0
        } else {
            0.0
        };
        for other in others.map(|other| other.clamp(floor, HUGE)) {
            (low, high) = (low.min(other), high.max(other));
        }
        // Zero is worth showing when it costs little room.
        let low = if !is_log && low > 0.0 && low < to.unwrap_or(high) / 4.0 { 0.0 } else { low };
        let (low, high) =
            (from.unwrap_or(low.min(to.unwrap_or(low))), to.unwrap_or(high.max(from.unwrap_or(high))));
        let (low, high) = apart(low.clamp(-HUGE, HUGE), high.clamp(-HUGE, HUGE));
        // A few values next to zero must not take the room of all others.
        let negligible = if axis.spacing == Spacing::Auto && from.is_none() { high * 1e-4 } else { 0.0 };
        let negligible = negligible.min(values.get(values.len() / 4).copied().unwrap_or(0.0));
        let low = if is_log && low > 0.0 && low * 10.0 < negligible { 0.0 } else { low };
        let warp = if !is_log {
            Warp::None
        } else if low > 0.0 {
            Warp::Log
        } else {
            let sizes = values.iter().chain([&low, &high]).map(|value| value.abs());
            let least = sizes.filter(|size| *size > 0.0).fold(HUGE, f64::min).max(high.max(-low) * 1e-6);
            let least = least.max(negligible);
            Warp::SignedLog(libm::exp10(libm::log10(least).floor()))
        };
        let ends = apart(warp.apply(low), warp.apply(high));
        let room = |fixed: Option<f64>| if fixed.is_some() { 0.0 } else { (ends.1 - ends.0) * 0.035 };
        let (ends, is_cut) = ((ends.0 - room(from), ends.1 + room(to)), from.or(to).is_some());
        Self { warp, span: (low, high), ends, names: None, levels: Vec::new(), is_cut }
    }

    /// The same for an x axis, whose values are often a few chosen levels. Levels that double get a logarithmic one.
    pub fn fit_levels(axis: &Axis, mut values: Vec<f64>, others: impl Iterator<Item = f64>) -> Self {
        values.sort_by(f64::total_cmp);
        values.dedup();
        let multiply = |levels: &[f64]| {
            let ratios = levels.windows(2).map(|pair| pair[1] / pair[0]);
            levels.len() > 3
                && levels[0] > 0.0
                && ratios.fold(HUGE, f64::min) > 1.4
                && levels[levels.len() - 1] >= levels[0] * 8.0
        };
        let is_log = axis.spacing == Spacing::Auto && multiply(&values);
        let axis = Axis { spacing: if is_log { Spacing::Log } else { axis.spacing.clone() }, ..axis.clone() };
        let mut scale = Self::fit(&axis, values.clone(), others);
        let is_round = |value: &f64| number(*value, 3).parse() == Ok(*value);
        if scale.is_log() && (3..=FEW).contains(&values.len()) && values.iter().all(is_round) {
            scale.levels = values;
        }
        scale
    }

    /// A linear scale from `low` to `high`, widened only if they are too close to tell apart.
    pub fn exact(low: f64, high: f64) -> Self {
        let ends = apart(low.clamp(-HUGE, HUGE), high.clamp(-HUGE, HUGE));
        Self { warp: Warp::None, span: ends, ends, names: None, levels: Vec::new(), is_cut: false }
    }

    /// Leaves room for an arrow above the highest value.
    pub fn with_headroom(self) -> Self {
        Self { ends: (self.ends.0, self.ends.1 + (self.ends.1 - self.ends.0) * 0.04), ..self }
    }

    fn is_log(&self) -> bool {
        matches!(self.warp, Warp::Log | Warp::SignedLog(_))
    }

    /// An axis's `label`, with a word on its spacing if that is not linear.
    pub fn caption(&self, label: &str) -> String {
        let spacing = match self.warp {
            Warp::Log => "log scale".to_owned(),
            Warp::SignedLog(near) => format!("log scale above {}", number(near, 3)),
            Warp::None | Warp::Tail => return label.to_owned(),
        };
        if label.is_empty() { spacing } else { format!("{label}, {spacing}") }
    }

    /// How far along the axis `value` is, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        (self.warp.apply(value) - self.ends.0) / (self.ends.1 - self.ends.0)
    }

    pub fn holds(&self, value: f64) -> bool {
        (-1e-9..=1.0 + 1e-9).contains(&self.share(value))
    }

    /// A value as people read it.
    pub fn text(&self, value: f64) -> String {
        match &self.names {
            Some(names) => names.get(value.round() as usize).cloned().unwrap_or_default(),
            None if self.warp == Warp::Tail => format!("p{}", number(value, 4)),
            None => number(value, if value.abs() < 1e4 { 4 } else { 7 }),
        }
    }

    /// All names, or about `most` values, each with its label.
    pub fn ticks(&self, most: f64) -> Vec<(f64, String)> {
        let mut values = match &self.names {
            Some(names) => (0..names.len()).map(|index| index as f64).collect(),
            None if self.levels.is_empty() && self.is_log() => self.powers(most),
            None => self.levels.clone(),
        };
        values.retain(|&value| self.holds(value));
        let is_short = self.is_log() && self.ends.1 - self.ends.0 < 1.1;
        if values.len() > 1 + usize::from(is_short) || self.names.is_some() {
            return values.into_iter().map(|value| (value, self.text(value))).collect();
        }
        let (low, high) = if self.is_log() { self.span } else { self.ends };
        let least = (high - low) / most.max(3.0);
        let power = libm::exp10(libm::log10(least).floor());
        let steps = [1.0, 2.0, 5.0].map(|lead| lead * power);
        let step = steps.into_iter().find(|step| *step >= least).unwrap_or(10.0 * power);
        let digits = libm::log10(low.abs().max(high.abs()) / step).ceil() as usize + 1;
        let counts = (low / step - 1e-9).ceil() as i64..=(high / step + 1e-9).floor() as i64;
        counts.map(|count| count as f64 * step).map(|value| (value, number(value, digits))).collect()
    }

    fn powers(&self, most: f64) -> Vec<f64> {
        let (low, high) = self.span;
        let least = if let Warp::SignedLog(near) = self.warp { near } else { low };
        let powers = libm::log10(least).round() as i32 - i32::from(low > 0.0)
            ..=libm::log10(high.max(-low)).ceil() as i32;
        let decades = self.ends.1 - self.ends.0;
        let leads: &[f64] = match most.max(4.0) / decades {
            2.5.. => &[1.0, 2.0, 5.0],
            1.6.. => &[1.0, 3.0],
            _ => &[1.0],
        };
        let powers = powers.step_by((decades / most.max(3.0)).ceil().max(1.0) as usize);
        let sizes: Vec<f64> =
            powers.flat_map(|power| leads.iter().map(move |lead| lead * libm::exp10(power.into()))).collect();
        sizes.iter().rev().map(|size| -size).chain([0.0]).chain(sizes.clone()).collect()
    }
}

/// Whether a linear axis would crowd half of the `sorted` values into its first tenth, and a logarithmic one would not.
fn is_crowded(sorted: &[f64]) -> bool {
    let [least, _, .., most] = *sorted else { return false };
    let median = sorted[(sorted.len() - 1) / 2];
    least >= 0.0 && median > 0.0 && (median - least) * 10.0 < most - least && median * 5.0 < most
}

fn apart(low: f64, high: f64) -> (f64, f64) {
    if high - low > low.abs().max(high.abs()) * 1e-9 + 1e-12 {
        return (low, high);
    }
    let room = if low.abs() < 1e-9 { 1.0 } else { low.abs() / 10.0 };
    (low - room, high + room)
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
