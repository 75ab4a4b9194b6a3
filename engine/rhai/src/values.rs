//! The host's values as a script sees them.

use std::rc::Rc;

use loopsim_core::{Argument, Response, Time, Value};
use rhai::Dynamic;

/// What an idle callback is given.
#[derive(Clone)]
pub struct Deadline {
    pub deadline: Time,
    pub timed_out: bool,
}

#[derive(Clone)]
pub struct Reply(pub Rc<Response>);

#[inline]
pub fn as_number(value: &Dynamic) -> Option<f64> {
    if value.is_int() { value.as_int().ok().map(|whole| whole as f64) } else { value.as_float().ok() }
}

/// A whole number stays one, so that it prints and counts as it was written.
pub fn number_value(number: f64) -> Dynamic {
    if number == (number as i64) as f64 { (number as i64).into() } else { number.into() }
}

pub fn script_value(value: &Value) -> Dynamic {
    match value {
        Value::Number(number) => number_value(*number),
        Value::Bool(switch) => (*switch).into(),
        Value::Text(text) => text.into(),
    }
}

/// What a callback is given, as a script value.
pub fn value_of(argument: Argument) -> Dynamic {
    match argument {
        Argument::Frame(stamp) => stamp.ms().into(),
        Argument::Idle { deadline, timed_out } => Dynamic::from(Deadline { deadline, timed_out }),
        Argument::Response(response) => Dynamic::from(Reply(response)),
        _ => Dynamic::UNIT,
    }
}
