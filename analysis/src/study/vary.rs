//! `--vary NAME=1,2,4`, `--vary NAME=0..20:5` and `--vary NAME=0.5..32:x2`.

use std::str::FromStr;

use loopsim_core::{Failure, Value};

use crate::study::statistics::rounded;

/// A parameter and the values to give it: a list of values and ranges. A range includes its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Vary {
    pub(crate) name: String,
    pub(crate) items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Item {
    One(String),
    Range(Range),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Range {
    pub from: f64,
    pub to: f64,
    pub step: Option<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    /// Positive, whichever way the range runs.
    Add(f64),
    Times(f64),
}

impl Vary {
    pub(crate) fn fault(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::input(format!("--vary {}: {cause}", self.name))
    }

    /// Refuses a range such as `0.1..0.9`, which `find` searches throughout, but whose default step of 1 leaves one value.
    pub(crate) fn check_steps(&self) -> Result<(), Failure> {
        self.items.iter().try_for_each(|item| match item {
            Item::Range(range @ Range { from, to, step: None }) if from != to && range.count() == 1 => {
                Err(self.fault(format!(
                    "the range needs a step, as in {from}..{to}:{}",
                    rounded((to - from) / 8.0, 1)
                )))
            }
            _ => Ok(()),
        })
    }

    /// How many values there are, without making them.
    pub(crate) fn count(&self) -> u64 {
        let count = |item: &Item| if let Item::Range(range) = item { range.count() } else { 1 };
        self.items.iter().map(count).fold(0, u64::saturating_add)
    }

    /// The values, as they would be typed.
    pub(crate) fn values(&self) -> impl Iterator<Item = String> {
        self.items.iter().flat_map(|item| -> Box<dyn Iterator<Item = String>> {
            match item {
                Item::One(value) => Box::new(std::iter::once(value.clone())),
                Item::Range(range) => Box::new((0..range.count()).map(|index| range.at(index).to_string())),
            }
        })
    }
}

impl Range {
    pub fn count(&self) -> u64 {
        let step = match self.step.unwrap_or(Step::Add(1.0)) {
            Step::Add(step) => step,
            Step::Times(factor) => {
                let steps = (libm::log(self.to.abs()) - libm::log(self.from.abs())) / libm::log(factor);
                return ((steps + 1e-9) as u64).saturating_add(1);
            }
        };
        // 0.3 / 0.1 falls just short of 3, by an error that grows with the size of the ends.
        let slack = 4.0 * f64::EPSILON * self.from.abs().max(self.to.abs());
        ((((self.to - self.from).abs() + slack.min(step / 2.0)) / step) as u64).saturating_add(1)
    }

    /// The value after `index` steps, with no more decimals than were typed: 0.3 and not 0.30000000000000004.
    pub fn at(&self, index: u64) -> f64 {
        let step = match self.step.unwrap_or(Step::Add(1.0)) {
            Step::Add(step) => step,
            Step::Times(factor) => {
                let value = self.from * libm::pow(factor, index as f64);
                return format!("{value:.13e}").parse().unwrap_or(value);
            }
        };
        let decimals = |number: f64| number.to_string().split_once('.').map_or(0, |(_, tail)| tail.len());
        let value = self.from + step.copysign(self.to - self.from) * index as f64;
        format!("{value:.*}", decimals(self.from).max(decimals(step))).parse().unwrap_or(value) + 0.0
    }
}

impl FromStr for Vary {
    type Err = String;

    fn from_str(text: &str) -> Result<Vary, String> {
        let parts = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
        let (name, values) = parts.ok_or("write it as NAME=1,2,4 or NAME=0..20:5")?;
        let items = values.split(',').map(|item| item.trim().parse()).collect::<Result<_, _>>()?;
        Ok(Vary { name: name.trim().to_owned(), items })
    }
}

impl FromStr for Item {
    type Err = String;

    fn from_str(text: &str) -> Result<Item, String> {
        if text.is_empty() {
            return Err("a value is missing".into());
        }
        let number = |text: &str| {
            Value::guess(text)
                .as_number()
                .ok_or_else(|| format!("`{text}` is not a number; a range is FROM..TO:STEP"))
        };
        // A path such as `../fast.toml` is not a range.
        let Some((from, rest)) = text.split_once("..").filter(|(from, _)| number(from).is_ok()) else {
            return Ok(Item::One(text.to_owned()));
        };
        if rest.starts_with('.') {
            return Err(format!("`{text}` has three dots; a range is FROM..TO:STEP"));
        }
        let rest = rest.strip_prefix('=').unwrap_or(rest);
        let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
        let (from, to) = (number(from)?, number(to)?);
        if let Some(factor) = step.and_then(|step| step.trim().strip_prefix(['x', 'X'])) {
            let (factor, ratio) = (number(factor)?, to / from);
            let arrives = ratio == 1.0 || (ratio > 1.0) == (factor > 1.0);
            return if ratio.is_finite() && ratio > 0.0 && factor > 0.0 && factor != 1.0 && arrives {
                Ok(Item::Range(Range { from, to, step: Some(Step::Times(factor)) }))
            } else {
                Err(format!("`{text}` never reaches its end; write it like 0.5..32:x2 or 32..0.5:x0.5"))
            };
        }
        let step = step.map(number).transpose()?;
        match step {
            Some(0.0) => Err(format!("the step of `{text}` is zero")),
            _ if to != from && (to < from) != step.is_some_and(|step| step < 0.0) => {
                Err(format!("`{text}` never reaches its end; a range that runs down needs a negative step"))
            }
            _ => Ok(Item::Range(Range { from, to, step: step.map(|step| Step::Add(step.abs())) })),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn values(text: &str) -> Result<String, String> {
        Ok(text.parse::<Vary>()?.values().collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn lists_and_ranges_give_the_values_as_people_count_them() {
        for (text, expected) in [
            ("a=1, 2,4", "1 2 4"),
            ("a=0..20:5", "0 5 10 15 20"),
            ("a=0..7:5", "0 5"),
            ("a=1..3,10", "1 2 3 10"),
            ("a=0..0.3:0.1", "0 0.1 0.2 0.3"),
            ("a=-0.2..0.1:0.1", "-0.2 -0.1 0 0.1"),
            ("a=3..1:-1", "3 2 1"),
            ("a=500ms..1s:250ms", "500 750 1000"),
            ("a=0,0.5..32:x2", "0 0.5 1 2 4 8 16 32"),
            ("a=0.001..1000:x10", "0.001 0.01 0.1 1 10 100 1000"),
            ("a=100..20:x0.5", "100 50 25"),
            ("host=node,../fast.toml", "node ../fast.toml"),
        ] {
            assert_eq!(values(text).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn a_malformed_range_says_what_is_wrong() {
        for (text, cause) in [
            ("a", "NAME=1,2,4"),
            ("a=1,,2", "missing"),
            ("a=1..", "not a number"),
            ("a=0...5", "three dots"),
            ("a=1..5:0", "zero"),
            ("a=0..8:x2", "never reaches"),
            ("a=1..8:x1", "never reaches"),
            ("a=1..8:x0.5", "never reaches"),
            ("a=5..1", "never reaches"),
            ("a=1..5:-1", "never reaches"),
        ] {
            assert!(values(text).unwrap_err().contains(cause), "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(2000) })]

        #[test]
        fn no_text_panics(text in "a=(\\.\\.|[-:,.=é x]|[0-9]{1,3}|1e308|1e-320|ms){0,9}") {
            if let Ok(vary) = text.parse::<Vary>() {
                prop_assert_eq!(vary.values().take(9).count() as u64, vary.count().min(9));
            }
        }

        #[test]
        fn a_range_ends_on_its_end(from in -100_000_000..100_000_000i64, step in 1..999i64, steps in 0..50i64) {
            let [from, to, step] = [from, from + step * steps, step].map(|thousandths| thousandths as f64 / 1000.0);
            let vary: Vary = format!("a={from}..{to}:{step}").parse().unwrap();
            prop_assert_eq!((vary.count(), vary.values().last()), (steps as u64 + 1, Some(to.to_string())));
        }
    }
}
