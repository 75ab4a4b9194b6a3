//! What a search is to achieve, and how a point's runs are held against that.

use loopsim_core::Failure;

use crate::study::budget::Budget;
use crate::study::measure::{Measure, Measured, Reading};
use crate::study::record::Record;
use crate::study::statistics::Estimate;

/// One or two objectives, and budgets on means.
#[derive(Clone, Debug)]
pub struct Goal {
    pub(super) objectives: Vec<Objective>,
    pub(super) budgets: Vec<Budget>,
}

#[derive(Clone, Debug)]
pub(super) struct Objective {
    pub measure: Measure,
    /// 1 to minimise and -1 to maximise, so that the figure times this is a cost.
    pub sign: f64,
}

/// The runs that a point has had.
#[derive(Debug, Default)]
pub(super) struct Trials {
    /// For each replication, its value of each of the goal's measures.
    pub readings: Vec<Vec<Option<Reading>>>,
    /// Why the point cannot win, however its other runs go.
    pub flaw: Option<String>,
}

impl Goal {
    /// Checks that there are one or two objectives.
    pub fn new(
        minimize: Vec<Measure>,
        maximize: Vec<Measure>,
        budgets: Vec<Budget>,
    ) -> Result<Goal, Failure> {
        let signed = |measures: Vec<Measure>, sign| {
            measures.into_iter().map(move |measure| Objective { measure, sign })
        };
        let objectives: Vec<Objective> = signed(minimize, 1.0).chain(signed(maximize, -1.0)).collect();
        match &objectives[..] {
            [a, b] if a.measure == b.measure => {
                Err(Failure::input(format!("`{}` is an objective twice", a.measure)))
            }
            [_] | [_, _] => Ok(Goal { objectives, budgets }),
            _ => Err(Failure::input(
                "give one objective with --minimize or --maximize, or two for a front; any other aim can be a --budget",
            )),
        }
    }

    /// The objectives' measures, then the budgets'. Everything else refers to them by their place here.
    pub(super) fn measures(&self) -> impl Iterator<Item = &Measure> {
        let objectives = self.objectives.iter().map(|objective| &objective.measure);
        objectives.chain(self.budgets.iter().map(|budget| &budget.measure))
    }

    /// The places of the measures, without those that repeat an earlier one.
    pub(super) fn distinct(&self) -> Vec<(usize, &Measure)> {
        let is_first = |(place, measure): &(usize, &Measure)| {
            !self.measures().take(*place).any(|other| other == *measure)
        };
        self.measures().enumerate().filter(is_first).collect()
    }

    pub(super) fn placed_budgets(&self) -> impl Iterator<Item = (usize, &Budget)> {
        (self.objectives.len()..).zip(&self.budgets)
    }

    /// The first budget that the means of `trials` do not keep.
    pub(super) fn broken_by(&self, trials: &Trials) -> Option<&Budget> {
        let is_broken = |(place, budget): &(usize, &Budget)| {
            trials.mean(*place).is_none_or(|mean| {
                !budget.is_kept_by(Reading { value: mean.mean, lower_bound: mean.lower_bound })
            })
        };
        self.placed_budgets().find(is_broken).map(|(_, budget)| budget)
    }

    /// The mean of each objective as a cost. A lone objective has 0 beside it.
    pub(super) fn costs(&self, trials: &Trials) -> [f64; 2] {
        [0, 1].map(|place| match self.objectives.get(place) {
            Some(objective) => {
                trials.mean(place).map_or(f64::INFINITY, |mean| objective.sign * mean.mean + 0.0)
            }
            None => 0.0,
        })
    }

    /// What makes `run` no evidence for its point. A lower bound is good enough only for a budget's floor.
    fn flaw(&self, run: &Record) -> Option<String> {
        let floors = self
            .objectives
            .iter()
            .map(|_| false)
            .chain(self.budgets.iter().map(|budget| !budget.is_ceiling()));
        let flaw = |(measure, is_floor): (&Measure, bool)| match measure.read(run) {
            Ok(reading) if reading.lower_bound && !is_floor => {
                Some(format!("{measure} is only a lower bound"))
            }
            read => read.err(),
        };
        let failed_check = || run.failed().then(|| "the run failed a check".to_owned());
        self.measures().zip(floors).find_map(flaw).or_else(failed_check)
    }

    /// The trials that consist of `run` alone.
    pub(super) fn trial(&self, run: &Record) -> Trials {
        Trials {
            readings: vec![self.measures().map(|measure| run.reading(measure)).collect()],
            flaw: self.flaw(run),
        }
    }
}

impl Trials {
    pub fn add(&mut self, later: Trials) {
        self.readings.extend(later.readings);
        self.flaw = self.flaw.take().or(later.flaw);
    }

    pub fn reps(&self) -> u32 {
        self.readings.len() as u32
    }

    pub fn values(&self, place: usize) -> impl Iterator<Item = f64> {
        self.readings.iter().filter_map(move |run| Some(run[place]?.value))
    }

    pub fn mean(&self, place: usize) -> Option<Estimate> {
        Estimate::of_readings(self.readings.iter().filter_map(|run| run[place]))
    }

    /// By how much these cost more than `other` in the objective at `place`, over the seeds that both have had.
    pub fn excess(&self, other: &Trials, place: usize, sign: f64) -> Option<Estimate> {
        Estimate::of(self.values(place).zip(other.values(place)).map(|(own, other)| sign * (own - other)))
    }
}
