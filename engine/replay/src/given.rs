//! Reads and checks the what-ifs that all recordings have.

use loopsim_core::{Config, Failure, Value};

/// A shorter piece of split work would be all overhead.
const LEAST_SPLIT_MS: f64 = 0.01;
/// What stays on the loop of a piece of work that is moved to another thread.
pub(crate) const HAND_OVER_MS: f64 = 0.1;

pub(crate) struct Given<'a>(pub &'a Config);

impl Given<'_> {
    pub fn at_least(&self, name: &str, least: f64) -> Result<Option<f64>, Failure> {
        match self.0.params.get(name).and_then(Value::as_number) {
            Some(number) if number < least => {
                Err(Failure::input(format!("parameter `{name}` must be {least} or more, not {number}")))
            }
            number => Ok(number),
        }
    }

    pub fn factor(&self, name: &str) -> Result<f64, Failure> {
        Ok(self.at_least(name, 0.0)?.unwrap_or(1.0))
    }

    pub fn count(&self, name: &str, least: u32) -> Result<Option<u32>, Failure> {
        match self.at_least(name, least.into())? {
            Some(number) if number.fract() != 0.0 => {
                Err(Failure::input(format!("parameter `{name}` must be a whole number, not {number}")))
            }
            number => Ok(number.map(|number| number as u32)),
        }
    }

    pub fn split(&self, label: &str) -> Result<Option<f64>, Failure> {
        let every = self.at_least(&format!("split[{label}]"), 0.0)?;
        Ok(every.filter(|ms| *ms > 0.0).map(|ms| ms.max(LEAST_SPLIT_MS)))
    }

    pub fn offload(&self, label: &str) -> bool {
        self.0.params.get(&format!("offload[{label}]")) == Some(&Value::Bool(true))
    }

    /// One of the `ways` that there are in this `place`. The first is the default.
    pub fn split_with<T: Copy>(&self, place: &str, ways: [(&str, T); 3]) -> Result<T, Failure> {
        let [first, second, third] = ways.map(|(name, _)| name);
        let word = self.0.params.get("split_with").map_or(first.to_owned(), |word| word.to_string());
        let way = ways.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
        way.map(|(_, way)| *way).ok_or_else(|| {
            Failure::input(format!(
                "{place}, parameter `split_with` must be {first}, {second} or {third}, not `{word}`"
            ))
        })
    }
}
