//! The smallest value of a parameter at which a condition holds.

mod search;

use std::collections::BTreeMap;

use loopsim_core::{End, Failure, Outcome};
use serde::Serialize;

use crate::scenario::settings::{Columns, Configs, Settings};
use crate::scenario::{Scenario, Setup};
use crate::study::batch::Batch;
use crate::study::budget::Budget;
use crate::study::statistics::Estimate;
use crate::study::sweep::Vary;
use crate::study::sweep::vary::{Item, Range};
use search::Lattice;

/// What to look for.
#[derive(Clone, Debug)]
pub struct Question {
    /// The parameter and its range.
    pub vary: Vary,
    /// What the mean over the replications is to meet: a budget's opposite.
    pub condition: Budget,
    /// The runs at each value.
    pub reps: u32,
}

/// What a search found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The parameter.
    pub name: String,
    /// The smallest value found at which the condition holds.
    pub value: Option<f64>,
    /// False if the condition holds from the start of the range, or nowhere in it.
    pub crossing: bool,
    /// Where the condition first holds somewhere in the metric's 95% interval, if that is within the range.
    pub low: Option<f64>,
    /// Where it first holds throughout that interval, if that is within the range.
    pub high: Option<f64>,
    /// The answer in words.
    pub message: String,
    /// The values that were tried, in rising order.
    pub probes: Vec<Probe>,
}

/// The replications at one value.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Probe {
    /// The parameter's value.
    pub value: f64,
    /// The metric, over the runs that have it.
    pub estimate: Option<Estimate>,
    /// Why some run has no value. Such a run breaks every budget, so the condition holds here.
    pub broken: Option<String>,
}

/// How much of a probe's interval must meet the condition.
#[derive(Clone, Copy)]
enum Certainty {
    Possibly,
    OnAverage,
    Surely,
}

impl Probe {
    fn meets(&self, condition: &Budget, certainty: Certainty) -> bool {
        let Some(estimate) = self.estimate else { return true };
        let (low, high) = estimate.interval().unwrap_or((estimate.mean, estimate.mean));
        match certainty {
            Certainty::Possibly => self.broken.is_some() || condition.allows(low) || condition.allows(high),
            Certainty::OnAverage => self.broken.is_some() || condition.allows(estimate.mean),
            Certainty::Surely => condition.allows(low) && condition.allows(high),
        }
    }
}

/// Answers `question`; `None` if the batch was interrupted. Every value is tried with the same seeds.
pub fn find(
    scenario: &Scenario,
    setup: &Setup,
    question: &Question,
    batch: &Batch,
) -> Result<Option<Answer>, Failure> {
    let refuse = |cause: &str| question.vary.fault(cause);
    let (columns, configs, settings) =
        (Columns::of(scenario), &Configs::new(scenario), &Settings::new(scenario, setup)?);
    let column = columns.find(&question.vary.name).map_err(|cause| refuse(&cause))?;
    let mut range = match question.vary.items[..] {
        [Item::Range(range)] if range.from < range.to && (range.to - range.from).is_finite() => range,
        _ => return Err(refuse("find needs one rising range, as NAME=LO..HI")),
    };
    let config_at = |value: f64| {
        let text = column.read(&value.to_string()).map_err(|cause| refuse(&cause))?;
        configs.of(&settings.with(&column.name, &text))
    };
    config_at(range.from).and_then(|_| config_at(range.to))?;
    if range.step.is_none() && config_at(range.from + (range.to - range.from).min(1.0) / 2.0).is_err() {
        range.step = Some(1.0);
    }
    let search = |range| {
        let (name, lattice) = (&column.name, &Lattice::new(range));
        Search { configs, settings, question, batch, name, range, lattice, probes: BTreeMap::new() }.answer()
    };
    let may_be_a_count = range.step.is_none() && range.from.fract() == 0.0 && range.to.fract() == 0.0;
    let answer = match search(range) {
        Err(Halt::Failed(failure)) if may_be_a_count && failure.bad_input => {
            search(Range { step: Some(1.0), ..range })
        }
        answer => answer,
    };
    match answer {
        Ok(answer) => Ok(Some(answer)),
        Err(Halt::Interrupted) => Ok(None),
        Err(Halt::Failed(failure)) => Err(failure),
    }
}

enum Halt {
    Interrupted,
    Failed(Failure),
}

struct Search<'a> {
    configs: &'a Configs<'a>,
    settings: &'a Settings,
    question: &'a Question,
    batch: &'a Batch<'a>,
    name: &'a str,
    range: Range,
    lattice: &'a Lattice,
    probes: BTreeMap<u64, Probe>,
}

impl Search<'_> {
    fn answer(mut self) -> Result<Answer, Halt> {
        let lattice = self.lattice;
        let found = self.first(Certainty::OnAverage)?;
        let (mut low, mut high) = (None, None);
        let message = match found {
            Some(0) => self.holds_from_the_start()?,
            Some(index) if self.question.reps > 1 => {
                // The metric need not rise steadily, so the three searches can end in any order.
                low = self
                    .first(Certainty::Possibly)?
                    .map(|low| low.min(index))
                    .filter(|low| *low > 0)
                    .map(|low| lattice.value(low));
                high = self.first(Certainty::Surely)?.map(|high| lattice.value(high.max(index)));
                self.crosses(index) + self.uncertainty(low, high).as_str()
            }
            Some(index) => {
                self.crosses(index) + "\nOne run per value says nothing about noise; raise --reps."
            }
            None => self.never_holds(),
        };
        Ok(Answer {
            name: self.name.to_owned(),
            value: found.map(|index| lattice.value(index)),
            crossing: found.is_some_and(|index| index > 0),
            low,
            high,
            message,
            probes: self.probes.into_values().collect(),
        })
    }

    fn first(&mut self, certainty: Certainty) -> Result<Option<u64>, Halt> {
        let Search { lattice, question, .. } = *self;
        lattice.first(|index| Ok(self.probe(index)?.meets(&question.condition, certainty)))
    }

    fn probe(&mut self, index: u64) -> Result<&Probe, Halt> {
        if !self.probes.contains_key(&index) {
            let probe = self.measure(self.lattice.value(index))?;
            self.probes.insert(index, probe);
        }
        Ok(&self.probes[&index])
    }

    fn measure(&self, value: f64) -> Result<Probe, Halt> {
        let config =
            self.configs.of(&self.settings.with(self.name, &value.to_string())).map_err(Halt::Failed)?;
        // A script's error is no answer to the question, as a starved run is.
        let digest = |outcome: Outcome| match outcome.error.clone().filter(|_| outcome.end == End::Error) {
            Some(error) => Err(error),
            None => Ok(self.question.condition.measure.read(&outcome)),
        };
        let runs = self.batch.replicate(self.configs.scenario, &config, self.question.reps, digest);
        let runs: Result<Vec<_>, Failure> =
            runs.map_err(Halt::Failed)?.ok_or(Halt::Interrupted)?.into_iter().collect();
        let runs = runs.map_err(|mut error| {
            let hint = if value.fract() == 0.0 {
                ""
            } else {
                "; a range with a step, as LO..HI:1, keeps to whole numbers"
            };
            error.message += &format!(" (at {}={value}{hint})", self.name);
            Halt::Failed(error)
        })?;
        let estimate = Estimate::of(runs.iter().flatten().copied());
        Ok(Probe { value, estimate, broken: runs.into_iter().find_map(Result::err) })
    }

    fn crosses(&self, index: u64) -> String {
        let (name, condition) = (self.name, &self.question.condition);
        format!(
            "`{condition}` first holds at {name} = {}, where {}.",
            self.probes[&index].value,
            self.state(index)
        )
    }

    fn uncertainty(&self, low: Option<f64>, high: Option<f64>) -> String {
        let reps = self.question.reps;
        if low.is_some() && low == high {
            return format!("\nOver {reps} replications, noise does not move that value.");
        }
        let low = low.map_or(format!("below {}", self.range.from), |low| low.to_string());
        let high = high.map_or(format!("beyond {}", self.range.to), |high| high.to_string());
        format!("\n95% interval, from {reps} replications: {low} to {high}.")
    }

    fn never_holds(&self) -> String {
        let (Range { from, to, .. }, name, condition) = (self.range, self.name, &self.question.condition);
        let (start, end) = (self.state(0), self.state(self.lattice.last));
        format!(
            "No crossing: `{condition}` holds at none of {} values of {name} from {from} to {to}.\nAt {from} {start}, and at {to} {end}.",
            self.probes.len()
        )
    }

    fn holds_from_the_start(&mut self) -> Result<String, Halt> {
        let Search { lattice, question: Question { condition, .. }, name, .. } = *self;
        let ends = lattice.first(|index| Ok(!self.probe(index)?.meets(condition, Certainty::OnAverage)))?;
        let lacking = |probe: &Probe| {
            probe
                .broken
                .clone()
                .filter(|cause| probe.estimate.is_none() && cause.contains(crate::study::budget::NO_METRIC))
        };
        if let Some(causes) = self.probes.values().map(lacking).collect::<Option<Vec<String>>>() {
            return Err(Halt::Failed(Failure::input(format!("at every value of {name}, {}", causes[0]))));
        }
        let advice = match ends {
            Some(index) => format!("It first stops holding at {name} = {}.", lattice.value(index)),
            None => "It holds throughout; try a lower start.".to_owned(),
        };
        let start = format!("{name} = {}, where {}", self.range.from, self.state(0));
        Ok(format!("No crossing: `{condition}` already holds at the start of the range, {start}.\n{advice}"))
    }

    fn state(&self, index: u64) -> String {
        match &self.probes[&index] {
            Probe { broken: Some(cause), .. } => cause.clone(),
            Probe { estimate, .. } => estimate.map_or(String::new(), |estimate| format!("it is {estimate}")),
        }
    }
}
