//! Budgets such as `timer.lateness[heartbeat].p99 < 5`, and the statistics that they name.

use std::fmt;
use std::str::FromStr;

use loopsim_core::{End, Outcome, Summary, Value, nearest, unknown};
use serde::{Deserialize, Serialize};

use crate::study::statistics::rounded;

pub(crate) const NO_METRIC: &str = "the run has no metric";

/// One statistic of one metric, written `METRIC.STAT`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Measure {
    pub(crate) metric: String,
    /// An index into [`Summary::STATS`].
    pub(crate) stat: usize,
}

/// What can be judged against a budget: a run, fresh or stored.
pub(crate) trait Measured {
    /// The word for how it ended.
    fn end(&self) -> &str;
    fn value(&self, measure: &Measure) -> Option<f64>;
    fn metrics(&self) -> Vec<&str>;
}

impl Measured for Outcome {
    fn end(&self) -> &str {
        self.end.name()
    }

    fn value(&self, measure: &Measure) -> Option<f64> {
        self.metrics.get(&measure.metric)?.stat(Summary::STATS[measure.stat])
    }

    fn metrics(&self) -> Vec<&str> {
        self.metrics.keys().map(String::as_str).collect()
    }
}

impl Measure {
    /// `stat` is one of [`Summary::STATS`].
    pub(crate) fn new(metric: &str, stat: &str) -> Result<Measure, String> {
        let index = Summary::STATS.iter().position(|known| known.eq_ignore_ascii_case(stat));
        let stat = index.ok_or_else(|| unknown("statistic", stat, Summary::STATS.iter().copied()))?;
        Ok(Measure { metric: metric.to_owned(), stat })
    }

    /// Its name for an axis.
    pub(crate) fn with_unit(&self) -> String {
        let is_count = matches!(Summary::STATS[self.stat], "count" | "censored");
        format!("{self}{}", if is_count { "" } else { unit_of(&self.metric) })
    }

    /// Its value in `run`, or why no budget on it can be met there.
    pub(crate) fn read(&self, run: &impl Measured) -> Result<f64, String> {
        match run.end() {
            end if end == End::Starved.name() => Err("the run starved".into()),
            end if end == End::Limit.name() => Err("the run hit a limit".into()),
            end if end == End::Error.name() => Err("the run ended in an error".into()),
            _ => run.value(self).ok_or_else(|| {
                let hint =
                    nearest(&self.metric, run.metrics()).map(|name| format!(" (the nearest is `{name}`)"));
                format!("{NO_METRIC} `{}`{}", self.metric, hint.unwrap_or_default())
            }),
        }
    }
}

/// Whether the host measures `metric`, as against the scenario recording it.
pub(crate) fn is_built_in(metric: &str) -> bool {
    const GROUPS: &[&str] =
        &["timer", "task", "microtask", "frame", "input", "pool", "network", "request", "loop"];
    metric.split_once('.').is_some_and(|(group, _)| GROUPS.contains(&group))
}

/// What follows a metric's name on an axis. The host's metrics are in ms unless their names say otherwise.
pub(crate) fn unit_of(metric: &str) -> &'static str {
    if is_built_in(metric) && !metric.ends_with("_count") && !metric.ends_with("_ratio") {
        " (ms)"
    } else {
        ""
    }
}

impl FromStr for Measure {
    type Err = String;

    fn from_str(text: &str) -> Result<Measure, String> {
        let text = text.trim();
        let form = format!(
            "write METRIC.STAT, such as timer.lateness.p99, with one of {}",
            Summary::STATS.join(", ")
        );
        match text.rsplit_once('.') {
            Some((metric, stat)) if !metric.is_empty() => {
                Measure::new(metric, stat).map_err(|_| format!("`{stat}` is not a statistic; {form}"))
            }
            _ => Err(format!("`{text}` names no metric and statistic; {form}")),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}", self.metric, Summary::STATS[self.stat])
    }
}

impl TryFrom<String> for Measure {
    type Error = String;

    fn try_from(text: String) -> Result<Measure, String> {
        text.parse()
    }
}

impl From<Measure> for String {
    fn from(measure: Measure) -> String {
        measure.to_string()
    }
}

/// A condition on a run, written `METRIC.STAT < VALUE`, or with `<=`, `>` or `>=`.
///
/// ```
/// let budget: loopsim_analysis::budget::Budget = "timer.lateness[heartbeat].p99<0.5s".parse().unwrap();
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

    pub(crate) fn breach_by(&self, run: &impl Measured) -> Option<String> {
        let cause = match self.measure.read(run) {
            Ok(value) if self.allows(value) => return None,
            Ok(value) => format!("it is {}", rounded(value, 6)),
            Err(cause) => cause,
        };
        Some(format!("the budget `{self}` is broken: {cause}"))
    }

    pub(crate) fn allows(&self, value: f64) -> bool {
        if value == self.bound { self.or_equal } else { (value < self.bound) == self.below }
    }

    /// The condition that holds exactly where this one does not.
    pub fn negated(&self) -> Budget {
        Budget { below: !self.below, or_equal: !self.or_equal, ..self.clone() }
    }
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

        fn value(&self, measure: &Measure) -> Option<f64> {
            (measure.metric == "wait").then_some(self.1)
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
    fn a_malformed_budget_says_what_is_wrong() {
        for (text, cause) in [
            ("wait.p99", "METRIC.STAT < VALUE"),
            ("wait < 5", "names no metric and statistic"),
            ("wait.p95 < 5", "`p95` is not a statistic"),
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
