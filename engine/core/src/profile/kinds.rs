//! The types that a setting can have, and the values that each accepts.

use crate::task::named_enum;
use crate::{Priority, Time, Value};

named_enum! {
    /// When microtasks run.
    Policy {
        Scoped "scoped",
        Auto "auto",
        Explicit "explicit",
    }
}

/// A setting's type.
pub(crate) trait Kind: Sized {
    /// The typed value, or why `value` is not one.
    fn read(value: &Value) -> Result<Self, String>;
}

fn number(value: &Value, least: f64, most: f64) -> Result<f64, String> {
    let number = value.as_number().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("`{value}` is not a number from {least} to {most}"))
}

impl Kind for Time {
    fn read(value: &Value) -> Result<Time, String> {
        number(value, 0.0, 1e9).map(Time::from_ms)
    }
}

/// A share, from 0 to 1.
impl Kind for f64 {
    fn read(value: &Value) -> Result<f64, String> {
        number(value, 0.0, 1.0)
    }
}

impl Kind for bool {
    fn read(value: &Value) -> Result<bool, String> {
        if let Value::Bool(switch) = value {
            Ok(*switch)
        } else {
            Err(format!("`{value}` is neither true nor false"))
        }
    }
}

impl Kind for Policy {
    fn read(value: &Value) -> Result<Policy, String> {
        Policy::parse(&value.to_string().to_lowercase())
    }
}

impl Kind for Priority {
    fn read(value: &Value) -> Result<Priority, String> {
        Priority::parse(&value.to_string().to_lowercase().replace(['-', ' '], "_"))
    }
}

/// A rate or a factor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Positive(pub f64);

impl Kind for Positive {
    fn read(value: &Value) -> Result<Positive, String> {
        number(value, 0.001, 1e6).map(Positive)
    }
}

/// A whole number within bounds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Count<const LEAST: u32, const MOST: u32 = 1_000_000_000>(pub u32);

impl<const LEAST: u32, const MOST: u32> Kind for Count<LEAST, MOST> {
    fn read(value: &Value) -> Result<Self, String> {
        match number(value, LEAST.into(), MOST.into())? {
            whole if whole.fract() == 0.0 => Ok(Count(whole as u32)),
            _ => Err(format!("`{value}` is not a whole number")),
        }
    }
}

/// Words with spaces between them.
#[derive(Clone, Debug)]
pub(crate) struct Words(std::sync::Arc<str>);

impl Words {
    pub fn contains(&self, word: &str) -> bool {
        self.0.split_whitespace().any(|known| known == word)
    }
}

impl Kind for Words {
    fn read(value: &Value) -> Result<Words, String> {
        Ok(Words(value.to_string().into()))
    }
}
