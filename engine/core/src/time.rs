//! Virtual time.

use std::fmt;
use std::ops::{Add, AddAssign, Sub};

const NANOS_PER_MS: f64 = 1e6;

/// An instant since the script started, or a duration, in whole nanoseconds. Sums saturate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(i64);

impl Time {
    /// The instant at which the script starts; no duration.
    pub const ZERO: Time = Time(0);
    /// Later than any event: the time of what has not happened.
    pub const NEVER: Time = Time(i64::MAX);

    /// A time from nanoseconds.
    pub const fn from_nanos(nanos: i64) -> Time {
        Time(nanos)
    }

    /// The time nearest to `ms` milliseconds.
    pub fn from_ms(ms: f64) -> Time {
        Time((ms * NANOS_PER_MS + 0.5f64.copysign(ms)) as i64)
    }

    pub(crate) const fn from_whole_ms(ms: i64) -> Time {
        Time(ms.saturating_mul(1_000_000))
    }

    /// In nanoseconds.
    pub const fn nanos(self) -> i64 {
        self.0
    }

    /// In milliseconds.
    pub fn ms(self) -> f64 {
        self.0 as f64 / NANOS_PER_MS
    }

    pub(crate) fn scaled(self, factor: f64) -> Time {
        Time((self.0 as f64 * factor + 0.5) as i64)
    }

    pub(crate) fn times(self, count: i64) -> Time {
        Time(self.0.saturating_mul(count))
    }

    /// The first multiple of `step` that is not before this time.
    pub(crate) fn round_up_to(self, step: Time) -> Time {
        match self.0 {
            _ if step.0 <= 0 => self,
            // The usual case of an interval, which a division would slow down.
            nanos if -step.0 < nanos && nanos <= 0 => Time::ZERO,
            nanos => self + Time((-nanos).rem_euclid(step.0)),
        }
    }
}

impl Add for Time {
    type Output = Time;
    fn add(self, other: Time) -> Time {
        Time(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Time {
    fn add_assign(&mut self, other: Time) {
        *self = *self + other;
    }
}

impl Sub for Time {
    type Output = Time;
    fn sub(self, other: Time) -> Time {
        Time(self.0.saturating_sub(other.0))
    }
}

/// For people: about three digits, with a unit.
impl fmt::Display for Time {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.ms() {
            ms if ms.abs() >= 10_000.0 => write!(out, "{:.1} s", ms / 1000.0),
            ms if ms.abs() >= 100.0 || ms.fract() == 0.0 => write!(out, "{ms:.0} ms"),
            ms if ms.abs() >= 10.0 => write!(out, "{ms:.1} ms"),
            ms if ms.abs() >= 0.1 => write!(out, "{ms:.2} ms"),
            ms => write!(out, "{ms:.3} ms"),
        }
    }
}

/// Reads `500ms`, `2s`, `1.5 min` or `1h`; a bare number is milliseconds.
///
/// ```
/// assert_eq!(loopsim_core::parse_duration("1.5s").unwrap().ms(), 1500.0);
/// ```
pub fn parse_duration(text: &str) -> Result<Time, String> {
    const CENTURY_MS: f64 = 100.0 * 365.0 * 86_400_000.0;
    let lower = text.trim().to_lowercase();
    let number = lower.trim_end_matches(char::is_alphabetic);
    let unit_ms = match &lower[number.len()..] {
        "ns" => Some(1e-6),
        "us" | "µs" | "μs" => Some(1e-3),
        "" | "ms" => Some(1.0),
        "s" | "sec" => Some(1e3),
        "m" | "min" => Some(60e3),
        "h" => Some(3600e3),
        "d" => Some(86_400e3),
        _ => None,
    };
    match number.trim().parse::<f64>().ok().zip(unit_ms).map(|(count, unit)| count * unit) {
        Some(ms) if (0.0..=CENTURY_MS).contains(&ms) => Ok(Time::from_ms(ms)),
        Some(_) => Err(format!("the duration `{text}` must be between 0 and 100 years")),
        None => Err(format!("`{text}` is not a duration; write it as 500ms, 2s, 5min or 1h")),
    }
}
