//! The distributions that scripts draw from. They use `libm`, whose results are the same on every machine.

use super::Stream;
use crate::unknown;

/// A distribution with checked parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Distribution {
    shape: Shape,
    parameters: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Constant,
    Uniform,
    UniformInt,
    Exponential,
    Normal,
    Lognormal,
    Pareto,
}

const SHAPES: &[(&str, Shape, &[&str])] = &[
    ("constant", Shape::Constant, &["ms"]),
    ("uniform", Shape::Uniform, &["lo", "hi"]),
    ("uniform_int", Shape::UniformInt, &["lo", "hi"]),
    ("exponential", Shape::Exponential, &["mean"]),
    ("normal", Shape::Normal, &["mean", "sd"]),
    ("lognormal", Shape::Lognormal, &["median", "sigma"]),
    ("pareto", Shape::Pareto, &["min", "shape"]),
];

fn look_up(name: &str) -> Result<(Shape, &'static [&'static str]), String> {
    let found = SHAPES.iter().find(|(known, ..)| *known == name).map(|(_, shape, names)| (*shape, *names));
    found.ok_or_else(|| unknown("distribution", name, SHAPES.iter().map(|(known, ..)| *known)))
}

impl Distribution {
    /// The distribution called `name`, with its parameters in the order of the script function.
    ///
    /// ```
    /// use loopsim_core::Distribution;
    /// assert!(Distribution::new("lognormal", &[25.0, 0.3]).is_ok());
    /// assert!(Distribution::new("uniform", &[2.0, 1.0]).is_err());
    /// ```
    pub fn new(name: &str, parameters: &[f64]) -> Result<Distribution, String> {
        let (shape, names) = look_up(name)?;
        let [first, second] = [0, 1].map(|at| parameters.get(at).copied().unwrap_or_default());
        let (valid, rule) = match shape {
            _ if parameters.len() != names.len() => (false, "each of its parameters"),
            _ if !(first.is_finite() && second.is_finite()) => (false, "finite numbers"),
            Shape::Constant | Shape::Exponential => (first >= 0.0, "a number that is not negative"),
            Shape::Uniform => (first <= second, "lo <= hi"),
            Shape::UniformInt => (whole_bounds(first, second).is_sorted(), "a whole number from lo to hi"),
            Shape::Normal => (second >= 0.0, "sd >= 0"),
            Shape::Lognormal => (first >= 0.0 && second >= 0.0, "numbers that are not negative"),
            Shape::Pareto => (first > 0.0 && second > 0.0, "positive numbers"),
        };
        match shape {
            _ if !valid => Err(format!("{name}({}) needs {rule}, but got {parameters:?}", names.join(", "))),
            Shape::UniformInt => Ok(Distribution { shape, parameters: whole_bounds(first, second) }),
            _ => Ok(Distribution { shape, parameters: [first, second] }),
        }
    }

    /// The distribution called `name`, with its parameters by name, as `busy` is given them.
    #[doc(hidden)]
    pub fn from_fields(name: &str, fields: &[(String, f64)]) -> Result<Distribution, String> {
        let (_, names) = look_up(name)?;
        if let Some((stray, _)) = fields.iter().find(|(field, _)| !names.contains(&field.as_str())) {
            return Err(unknown(&format!("parameter of {name}"), stray, names.iter().copied()));
        }
        let given = names.iter().filter_map(|name| fields.iter().find(|(field, _)| field == name));
        Distribution::new(name, &given.map(|(_, value)| *value).collect::<Vec<_>>())
    }

    /// Its parameters, as [`Distribution::new`] takes them.
    #[doc(hidden)]
    pub fn parameters(&self) -> Vec<f64> {
        let count =
            SHAPES.iter().find(|(_, shape, _)| *shape == self.shape).map_or(0, |(.., names)| names.len());
        self.parameters[..count].to_vec()
    }

    pub(crate) fn exponential(mean: f64) -> Distribution {
        Distribution { shape: Shape::Exponential, parameters: [mean, 0.0] }
    }

    pub(crate) fn sample(&self, stream: &mut Stream) -> f64 {
        let [first, second] = self.parameters;
        match self.shape {
            Shape::Constant => first,
            Shape::Uniform => first + (second - first) * stream.fraction(),
            Shape::UniformInt => first + ((second - first + 1.0) * stream.fraction()) as u64 as f64,
            Shape::Exponential => first * unit_exponential(stream),
            Shape::Normal => first + second * unit_normal(stream),
            Shape::Lognormal => first * libm::exp(second * unit_normal(stream)),
            Shape::Pareto => first * libm::exp(unit_exponential(stream) / second),
        }
    }
}

/// Nearly always they are whole already, and rounding is a call into the C library.
fn whole_bounds(lo: f64, hi: f64) -> [f64; 2] {
    if lo == lo as i64 as f64 && hi == hi as i64 as f64 { [lo, hi] } else { [lo.ceil(), hi.floor()] }
}

fn unit_exponential(stream: &mut Stream) -> f64 {
    -libm::log1p(-stream.fraction())
}

/// Box and Muller's transform: always two draws, so that a parameter cannot shift later ones.
fn unit_normal(stream: &mut Stream) -> f64 {
    (2.0 * unit_exponential(stream)).sqrt() * libm::cos(std::f64::consts::TAU * stream.fraction())
}
