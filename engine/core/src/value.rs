//! Values of scenario parameters and host settings, and help with misspelt names.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::parse_duration;

/// The value of a scenario parameter or a host setting.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A number; a time is in milliseconds.
    Number(f64),
    /// A switch.
    Bool(bool),
    /// A word or any other text.
    Text(String),
}

impl Value {
    /// Reads text whose type is not known: a switch, a number, a duration, else text.
    pub fn guess(text: &str) -> Value {
        let switch = text.trim().to_lowercase().parse().ok().map(Value::Bool);
        switch.or_else(|| number(text).map(Value::Number)).unwrap_or_else(|| Value::Text(text.to_owned()))
    }

    /// Reads `text` as a value of the same type as this one.
    pub fn parse_alike(&self, text: &str) -> Result<Value, String> {
        match self {
            Value::Text(_) => Ok(Value::Text(text.to_owned())),
            Value::Number(_) => number(text).map(Value::Number).ok_or(format!("`{text}` is not a number")),
            Value::Bool(_) => match text.trim().to_lowercase().as_str() {
                "true" | "yes" | "on" | "1" => Ok(Value::Bool(true)),
                "false" | "no" | "off" | "0" => Ok(Value::Bool(false)),
                _ => Err(format!("`{text}` is neither true nor false")),
            },
        }
    }

    /// The number, if this is one.
    pub fn as_number(&self) -> Option<f64> {
        if let Value::Number(number) = self { Some(*number) } else { None }
    }
}

fn number(text: &str) -> Option<f64> {
    let plain = text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    plain.or_else(|| parse_duration(text).ok().map(|time| time.ms()))
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Number(number) => number.fmt(out),
            Value::Bool(switch) => switch.fmt(out),
            Value::Text(text) => text.fmt(out),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Number(number) if *number == (*number as i64) as f64 => out.serialize_i64(*number as i64),
            Value::Number(number) => out.serialize_f64(*number),
            Value::Bool(switch) => out.serialize_bool(*switch),
            Value::Text(text) => out.serialize_str(text),
        }
    }
}

/// A parameter as a scenario's source declares it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[doc(hidden)]
pub struct Parameter {
    pub name: String,
    /// Absent if the default is not a literal.
    pub default: Option<Value>,
}

/// The candidate that `name` most resembles, whatever its case and separators.
#[doc(hidden)]
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let fold = |text: &str| text.to_lowercase().replace(['_', '-', ' '], "");
    let name = fold(name);
    let likeness = |candidate: &str| {
        let candidate = fold(candidate);
        strsim::jaro_winkler(&name, &candidate) + strsim::normalized_damerau_levenshtein(&name, &candidate)
    };
    let scored = candidates.into_iter().map(|candidate| (likeness(candidate), candidate));
    scored.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1))).map(|(_, candidate)| candidate)
}

/// The message for a name that is not among `candidates`, with the nearest one that is.
#[doc(hidden)]
pub fn unknown<'a>(what: &str, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    match nearest(name, candidates) {
        Some(nearest) if strsim::jaro(&name.to_lowercase(), nearest) < 0.6 => {
            format!("unknown {what} `{name}`; the nearest name is `{nearest}`.")
        }
        Some(nearest) => format!("unknown {what} `{name}`; did you mean `{nearest}`?"),
        None => format!("unknown {what} `{name}`; there are none"),
    }
}
