//! Searching a range, and putting the answer into words.

use std::collections::{BTreeMap, BTreeSet};

use loopsim_core::{End, Failure, Outcome};
use serde::Serialize;

use super::lattice::Lattice;
use super::probe::{Certainty, Figure, Probe, Target};
use crate::scenario::settings::{Columns, Configs, SEED, Settings, seed_of_rep};
use crate::scenario::{Scenario, Setup};
use crate::study::batch::Batch;
use crate::study::budget::Budget;
use crate::study::measure::near_capacity_warning;
use crate::study::record::Record;
use crate::study::vary::{Item, Range, Step, Vary};
use crate::text::counted;

/// What to look for.
#[derive(Clone, Debug)]
pub struct Question {
    /// The parameter and its range.
    pub vary: Vary,
    /// What is to hold.
    pub target: Target,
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
    /// The condition that holds there: with several budgets, the opposite of the one that breaks first.
    pub condition: Option<Budget>,
    /// False if the condition holds from the start of the range, or nowhere in it.
    pub crossing: bool,
    /// Where the condition first holds somewhere in the metric's 95% interval, if that is within the range.
    pub low: Option<f64>,
    /// Where it first holds throughout that interval, if that is within the range.
    pub high: Option<f64>,
    /// The command that repeats a run at that value: the first that starved or has no sure figure, if any does.
    pub replay: Option<String>,
    /// The answer in words.
    pub message: String,
    /// What the user should know before trusting it.
    pub notes: BTreeSet<String>,
    /// The values that were tried, in rising order.
    pub probes: Vec<Probe>,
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
        range.step = Some(Step::Add(1.0));
    }
    let search = |range| {
        let (name, lattice) = (&column.name, &Lattice::new(range));
        let (probes, notes) = Default::default();
        Search { configs, settings, question, batch, name, range, lattice, probes, notes }.answer()
    };
    let may_be_a_count = range.step.is_none() && range.from.fract() == 0.0 && range.to.fract() == 0.0;
    let answer = match search(range) {
        Err(Halt::Failed(failure)) if may_be_a_count && failure.bad_input => {
            search(Range { step: Some(Step::Add(1.0)), ..range })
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
    notes: BTreeSet<String>,
}

impl Search<'_> {
    fn answer(mut self) -> Result<Answer, Halt> {
        let lattice = self.lattice;
        let found = self.first(Certainty::OnAverage)?;
        let (mut low, mut high) = (None, None);
        let mut message = match found {
            Some(0) => self.holds_from_the_start()?,
            Some(index) if self.question.reps > 1 || self.has_bands() => {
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
        self.check_metrics()?;
        let replay = found.map(|index| self.replay(index));
        if let Some((index, replay)) = found.zip(replay.as_ref())
            && self.met(index).broken.is_some()
        {
            message = format!(
                "{message}\nThis repeats the run at {} = {}:\n  {replay}",
                self.name,
                lattice.value(index)
            );
        }
        let near = found.map(|index| &self.probes[&index]).filter(|probe| probe.is_near_capacity);
        self.notes.extend(
            near.and_then(|probe| near_capacity_warning(&format!("{} = {}", self.name, probe.value))),
        );
        let passed_over = self.probes.values().filter(|probe| probe.figures[0].passed_over).count() as u64;
        if passed_over > 0 {
            self.notes.insert(format!(
                "at {}, a run starved, hit a limit, lacks the metric or has only a lower bound, which cannot show that a figure is low",
                counted(passed_over, "value")
            ));
        }
        Ok(Answer {
            condition: found.map(|index| self.met(index).condition.clone()),
            notes: self.notes,
            name: self.name.to_owned(),
            value: found.map(|index| lattice.value(index)),
            crossing: found.is_some_and(|index| index > 0),
            low,
            high,
            replay,
            message,
            probes: self.probes.into_values().collect(),
        })
    }

    fn first(&mut self, certainty: Certainty) -> Result<Option<u64>, Halt> {
        self.lattice.first(|index| Ok(self.probe(index)?.meeting(certainty).is_some()))
    }

    fn probe(&mut self, index: u64) -> Result<&Probe, Halt> {
        if !self.probes.contains_key(&index) {
            let probe = self.measure(self.lattice.value(index))?;
            self.probes.insert(index, probe);
        }
        Ok(&self.probes[&index])
    }

    fn measure(&mut self, value: f64) -> Result<Probe, Halt> {
        let config =
            self.configs.of(&self.settings.with(self.name, &value.to_string())).map_err(Halt::Failed)?;
        // A script's error is no answer to the question, as a starved run is.
        let digest = |outcome: Outcome| match outcome.error.clone().filter(|_| outcome.end == End::Error) {
            Some(error) => Err(error),
            None => Ok(Record::new(&outcome, self.configs.scenario)),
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
        let target = &self.question.target;
        for budget in target.conditions.iter().map(Budget::negated) {
            self.notes.extend(runs.iter().find_map(|run| budget.warning(run)));
        }
        let probe = Probe::new(value, target, &runs);
        // Where a budget is broken anyway, it is no news that things are worse still.
        if probe.meeting(Certainty::OnAverage).is_some() == target.seeks_low {
            let measures = target.conditions.iter().map(|condition| &condition.measure);
            let flattered =
                measures.filter(|measure| runs.iter().any(|run| measure.misses_waiting_work(run)));
            let place = format!("some values of {}", self.name);
            self.notes.extend(flattered.map(|measure| measure.waiting_work_warning(&place)));
        }
        Ok(probe)
    }

    /// The figure that meets its condition at a value that was found.
    fn met(&self, index: u64) -> &Figure {
        self.probes[&index].meeting(Certainty::OnAverage).expect("the search stopped here")
    }

    fn crosses(&self, index: u64) -> String {
        let (name, value, met) = (self.name, self.probes[&index].value, self.met(index));
        let crossing = format!("`{}` first holds at {name} = {value}, where {}.", met.condition, met.state());
        let verdict = |figure: &Figure| {
            let verdict = if figure.meets(Certainty::OnAverage) { "breaks" } else { "still holds" };
            format!("\n  The budget `{}` {verdict} there: {}.", figure.condition.negated(), figure.state())
        };
        match &self.probes[&index].figures[..] {
            [_] => crossing,
            several => [crossing].into_iter().chain(several.iter().map(verdict)).collect(),
        }
    }

    fn replay(&self, index: u64) -> String {
        let seed = seed_of_rep(self.settings.seed(), self.met(index).broken_rep.unwrap_or(1));
        let settings = self.settings.with(self.name, &self.lattice.value(index).to_string());
        settings.with(SEED, &seed.to_string()).command(self.configs.scenario.argument())
    }

    fn has_bands(&self) -> bool {
        self.probes
            .values()
            .flat_map(|probe| &probe.figures)
            .any(|figure| figure.estimate.is_some_and(|mean| mean.band.is_some()))
    }

    fn uncertainty(&self, low: Option<f64>, high: Option<f64>) -> String {
        let reps = self.question.reps;
        if low.is_some() && low == high {
            return format!("\nOver {reps} replications, noise does not move that value.");
        }
        let low = low.map_or(format!("below {}", self.range.from), |low| low.to_string());
        let high = high.map_or(format!("beyond {}", self.range.to), |high| high.to_string());
        match self.has_bands() {
            true => format!("\nWith {}: {low} to {high}.", loopsim_replay::BAND_WORDS),
            false => format!("\n95% interval, from {reps} replications: {low} to {high}."),
        }
    }

    fn never_holds(&self) -> String {
        let (Range { from, to, .. }, name, count) = (self.range, self.name, self.probes.len());
        let ends = self.probes[&0].figures.iter().zip(&self.probes[&self.lattice.last].figures);
        let sentences = ends.map(|(start, end)| {
            format!(
                "No crossing: `{}` holds at none of {count} values of {name} from {from} to {to}.\nAt {from} {}, and at {to} {}.",
                start.condition,
                start.state(),
                end.state()
            )
        });
        sentences.collect::<Vec<_>>().join("\n")
    }

    fn holds_from_the_start(&mut self) -> Result<String, Halt> {
        let Search { lattice, name, .. } = *self;
        let advice =
            match lattice.first(|index| Ok(self.probe(index)?.meeting(Certainty::OnAverage).is_none()))? {
                Some(index) => format!("It first stops holding at {name} = {}.", lattice.value(index)),
                None => "It holds throughout; try a lower start.".to_owned(),
            };
        let (condition, state) = (&self.met(0).condition, self.met(0).state());
        let start = format!("{name} = {}, where {state}", self.range.from);
        Ok(format!("No crossing: `{condition}` already holds at the start of the range, {start}.\n{advice}"))
    }

    /// A metric that is nowhere is a mistake, and no answer.
    fn check_metrics(&self) -> Result<(), Halt> {
        for index in 0..self.question.target.conditions.len() {
            let figures = || self.probes.values().map(|probe| &probe.figures[index]);
            if figures().all(|figure| figure.estimate.is_none())
                && let Some(cause) = figures().find_map(Figure::absence)
            {
                return Err(Halt::Failed(Failure::input(format!(
                    "at every value of {}, {cause}",
                    self.name
                ))));
            }
        }
        Ok(())
    }
}
