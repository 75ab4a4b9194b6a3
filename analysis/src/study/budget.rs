//! Budgets such as `timer.beat_delay[heartbeat].p99 < 5`.

use std::fmt;
use std::str::FromStr;

use loopsim_core::{Outcome, Value};
use serde::{Deserialize, Serialize};

use crate::explain::report::Judged;
use crate::study::measure::{Measure, Measured, Reading};
use crate::study::statistics::rounded;

/// A condition on a run, written `METRIC.STAT < VALUE`, or with `<=`, `>` or `>=`.
///
/// ```
/// let budget: loopsim_analysis::study::budget::Budget = "timer.lateness[heartbeat].p99<0.5s".parse().unwrap();
/// assert_eq!(budget.to_string(), "timer.lateness[heartbeat].p99 < 500");
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Budget {
    pub(crate) measure: Measure,
    below: bool,
    or_equal: bool,
    bound: f64,
}

impl Budget {
    /// Why `outcome` breaks this budget, if it does.
    pub fn breach(&self, outcome: &Outcome) -> Option<String> {
        self.breach_by(outcome)
    }

    /// The figure that `outcome` gave for its measure, with ≥ before a lower bound.
    pub fn figure(&self, outcome: &Outcome) -> Option<String> {
        let Reading { value, lower_bound } = outcome.reading(&self.measure)?;
        Some(format!("{}{}", if lower_bound { "≥ " } else { "" }, rounded(value, 6)))
    }

    /// How `outcome` did against it, for a run's page.
    pub fn judge(&self, outcome: &Outcome) -> Judged {
        Judged {
            budget: self.to_string(),
            breach: self.breach(outcome),
            value: self.figure(outcome),
            warnings: warnings(std::slice::from_ref(self), outcome),
        }
    }

    pub(crate) fn breach_by(&self, run: &impl Measured) -> Option<String> {
        let cause = match self.measure.read(run) {
            Ok(reading) if self.is_kept_by(reading) => return None,
            Ok(Reading { value, lower_bound: true }) => {
                format!("it is ≥ {}, a lower bound, because some work never ran", rounded(value, 6))
            }
            Ok(Reading { value, .. }) => format!("it is {}", rounded(value, 6)),
            Err(cause) => cause,
        };
        Some(format!("the budget `{self}` is broken: {cause}"))
    }

    /// A lower bound cannot show that a figure stays below anything.
    pub(crate) fn is_kept_by(&self, reading: Reading) -> bool {
        self.allows(reading.value) && !(reading.lower_bound && self.below)
    }

    /// Why this budget may pass though `run` starved a timer: the ticks that a block swallows make one sample.
    pub(crate) fn warning(&self, run: &impl Measured) -> Option<String> {
        let better = self.measure.counting_skipped_ticks(run)?;
        Some(format!("ticks were skipped, and the budget `{self}` does not count them; `{better}` does"))
    }

    /// The figure that the measure is held against.
    pub(crate) fn bound(&self) -> f64 {
        self.bound
    }

    /// Whether the measure must stay below that figure, and not above it.
    pub(crate) fn is_ceiling(&self) -> bool {
        self.below
    }

    pub(crate) fn allows(&self, value: f64) -> bool {
        if value == self.bound { self.or_equal } else { (value < self.bound) == self.below }
    }

    /// The condition that holds exactly where this one does not.
    pub fn negated(&self) -> Budget {
        Budget { below: !self.below, or_equal: !self.or_equal, ..self.clone() }
    }
}

/// What the user should know about `budgets` before trusting their verdict on `outcome`.
pub fn warnings(budgets: &[Budget], outcome: &Outcome) -> Vec<String> {
    let blind = budgets.iter().map(|budget| &budget.measure).filter(|own| own.misses_waiting_work(outcome));
    let blind = blind.map(|measure| measure.waiting_work_warning(""));
    budgets.iter().filter_map(|budget| budget.warning(outcome)).chain(blind).collect()
}

impl FromStr for Budget {
    type Err = String;

    fn from_str(text: &str) -> Result<Budget, String> {
        // The last sign is the comparison: a label, such as `<anonymous>`, may hold others.
        let at = text
            .rfind(['<', '>'])
            .ok_or("write it as 'METRIC.STAT < VALUE', in quotes, with <, <=, > or >=")?;
        let (measure, rest) = (&text[..at], &text[at + 1..]);
        let bound = rest.strip_prefix('=').unwrap_or(rest).trim();
        Ok(Budget {
            measure: measure.parse()?,
            below: text[at..].starts_with('<'),
            or_equal: rest.starts_with('='),
            bound: Value::guess(bound)
                .as_number()
                .ok_or_else(|| format!("`{bound}` is not a number or a time"))?,
        })
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (sign, equals) = (if self.below { '<' } else { '>' }, if self.or_equal { "=" } else { "" });
        write!(out, "{} {sign}{equals} {}", self.measure, self.bound)
    }
}

impl TryFrom<String> for Budget {
    type Error = String;

    fn try_from(text: String) -> Result<Budget, String> {
        text.parse()
    }
}

impl From<Budget> for String {
    fn from(budget: Budget) -> String {
        budget.to_string()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    struct Run(&'static str, f64);

    impl Measured for Run {
        fn end(&self) -> &str {
            self.0
        }

        fn reading(&self, measure: &Measure) -> Option<Reading> {
            (measure.metric == "wait").then_some(Reading { value: self.1, lower_bound: self.0 == "stopped" })
        }

        fn metrics(&self) -> Vec<&str> {
            vec!["wait"]
        }
    }

    fn breach(budget: &str, run: Run) -> Option<String> {
        budget.parse::<Budget>().unwrap().breach_by(&run)
    }

    #[test]
    fn each_comparison_treats_its_bound_as_written() {
        for (sign, kept) in [
            ("<", [true, false, false]),
            ("<=", [true, true, false]),
            (">", [false, false, true]),
            (">=", [false, true, true]),
        ] {
            let budget = format!("wait.p99 {sign} 5");
            assert_eq!([4.0, 5.0, 6.0].map(|value| breach(&budget, Run("horizon", value)).is_none()), kept);
        }
    }

    #[test]
    fn a_run_that_starved_hit_a_limit_or_lacks_the_metric_breaks_any_budget() {
        assert!(breach("wait.max < 5", Run("starved", 0.0)).unwrap().contains("starved"));
        assert!(breach("wait.max < 5", Run("limit", 0.0)).unwrap().contains("limit"));
        assert!(breach("wiat.max < 5", Run("finished", 0.0)).unwrap().contains("the nearest is `wait`"));
    }

    #[test]
    fn a_lower_bound_can_keep_a_floor_but_never_a_ceiling() {
        assert!(breach("wait.max < 5", Run("stopped", 3.0)).unwrap().contains("≥ 3"));
        assert!(breach("wait.max > 5", Run("stopped", 3.0)).is_some());
        assert_eq!(breach("wait.max > 2", Run("stopped", 3.0)), None);
    }

    #[test]
    fn a_malformed_budget_says_what_is_wrong() {
        for (text, cause) in [
            ("wait.p99", "METRIC.STAT < VALUE"),
            ("wait < 5", "names no metric and statistic"),
            ("wait.p42 < 5", "`p42` is not a statistic"),
            ("wait.p99 < soon", "`soon` is not a number"),
            ("wait.p99 < NaN", "`NaN` is not a number"),
        ] {
            assert!(text.parse::<Budget>().unwrap_err().contains(cause), "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(2000) })]

        #[test]
        fn any_text_is_refused_or_survives_printing(text in "\\PC{0,6}(\\.p99|\\.max|[.<\\]é ]){0,3}[<>=]{0,2}[-0-9.e ]{0,4}(ms|é)?") {
            if let Ok(budget) = text.parse::<Budget>() {
                prop_assert_eq!(budget.to_string().parse(), Ok(budget));
            }
        }

        #[test]
        fn a_budget_or_its_negation_holds(sign in "[<>]=?", value in -2..3i32) {
            let budget: Budget = format!("a[<b.c>].mean {sign} 0").parse().unwrap();
            prop_assert_ne!(budget.allows(value.into()), budget.negated().allows(value.into()));
        }
    }
}
