//! Which points deserve more runs. This is racing: all start, and a point drops out once it cannot be expected to win.
//!
//! It runs nothing, and its choices depend only on results, so a resumed search takes the same course.

use super::goal::{Goal, Objective, Trials};
use crate::study::budget::Budget;
use crate::study::statistics::Estimate;

/// A point is looked at many times, so it gets the benefit of so many times its 95% margin.
const CAUTION: f64 = 2.0;

/// Why a point had no more runs.
#[derive(Clone, Debug)]
pub(super) enum Exit {
    /// A run failed, starved, or has no sure figure.
    Flawed(String),
    OverBudget(Budget),
    Beaten,
}

pub(super) struct Race<'a> {
    pub goal: &'a Goal,
    /// The replications of a point that stays in.
    pub reps: u32,
    pub trials: Vec<Trials>,
    pub exits: Vec<Option<Exit>>,
}

/// What all runs so far show about one measure.
struct Nature {
    is_noisy: bool,
    can_be_negative: bool,
}

impl<'a> Race<'a> {
    pub fn new(goal: &'a Goal, points: usize, reps: u32) -> Race<'a> {
        Race {
            goal,
            reps,
            trials: (0..points).map(|_| Trials::default()).collect(),
            exits: vec![None; points],
        }
    }

    /// How many replications each point should have next. The race is over when it has them already.
    pub fn next(&mut self) -> Vec<u32> {
        self.drop_hopeless();
        let mut wanted: Vec<u32> = self.trials.iter().map(Trials::reps).collect();
        let leaders = self.front(|_| true);
        // The leaders finish first, since their figures may settle the others at no cost.
        let is_first_look = !leaders.is_empty() && wanted.iter().all(|reps| *reps == 1);
        for (reps, _) in
            wanted.iter_mut().zip(&self.exits).filter(|(_, exit)| exit.is_none() && !is_first_look)
        {
            *reps = reps.saturating_add((*reps / 2).max(1)).min(self.reps);
        }
        leaders.into_iter().for_each(|point| wanted[point] = self.reps);
        wanted
    }

    /// Of the points that are still in, keep the budgets so far and are `eligible`, those that no other is better than.
    /// They come in order of the first objective. Of equal points, the first in the grid counts.
    pub fn front(&self, eligible: impl Fn(&Trials) -> bool) -> Vec<usize> {
        let is_in = |point: &usize| {
            let trials = &self.trials[*point];
            self.exits[*point].is_none()
                && trials.reps() > 0
                && eligible(trials)
                && self.goal.broken_by(trials).is_none()
        };
        let mut points: Vec<([f64; 2], usize)> = (0..self.trials.len())
            .filter(is_in)
            .map(|point| (self.goal.costs(&self.trials[point]), point))
            .collect();
        points.sort_by(|(a, _), (b, _)| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
        let mut lowest = f64::INFINITY;
        points.retain(|([_, second], _)| {
            *second < lowest && {
                lowest = *second;
                true
            }
        });
        points.into_iter().map(|(_, point)| point).collect()
    }

    fn drop_hopeless(&mut self) {
        for (trials, exit) in self.trials.iter().zip(&mut self.exits) {
            *exit = trials.flaw.clone().map(Exit::Flawed).or(exit.take());
        }
        let natures: Vec<Nature> =
            (0..self.goal.measures().count()).map(|place| self.nature(place)).collect();
        let finished = self.front(|trials| trials.reps() == self.reps);
        for (point, trials) in self.trials.iter().enumerate() {
            if self.exits[point].is_some() || trials.reps() == 0 {
                continue;
            }
            let is_hopeless = |(place, budget): &(usize, &Budget)| {
                let (low, high) = self.reach(trials, *place, &natures[*place]);
                !budget.allows(low) && !budget.allows(high)
            };
            let beats = |leader: &usize| self.is_beaten(trials, &self.trials[*leader], &natures);
            self.exits[point] = match self.goal.placed_budgets().find(is_hopeless) {
                Some((_, budget)) => Some(Exit::OverBudget(budget.clone())),
                None => (trials.reps() < self.reps && finished.iter().any(beats)).then_some(Exit::Beaten),
            };
        }
    }

    fn nature(&self, place: usize) -> Nature {
        let varies = |trials: &Trials| trials.mean(place).is_some_and(|mean| mean.margin > Some(0.0));
        Nature {
            is_noisy: self.trials.iter().any(varies),
            can_be_negative: self
                .trials
                .iter()
                .flat_map(|trials| trials.values(place))
                .any(|value| value < 0.0),
        }
    }

    /// How far the mean over all replications may yet be from `mean`.
    fn leeway(&self, mean: &Estimate, nature: &Nature) -> f64 {
        match mean.margin {
            _ if mean.runs == self.reps => 0.0,
            // Two equal counts are no sign of certainty, if this measure varies elsewhere.
            Some(0.0) if mean.runs == 2 && nature.is_noisy => f64::INFINITY,
            // The runs that are done are part of that mean, so less and less of it is open.
            Some(margin) => CAUTION * margin * (1.0 - f64::from(mean.runs) / f64::from(self.reps)).sqrt(),
            None => f64::INFINITY,
        }
    }

    /// Where the mean of a measure may end up.
    fn reach(&self, trials: &Trials, place: usize, nature: &Nature) -> (f64, f64) {
        let Some(mean) = trials.mean(place) else { return (f64::NEG_INFINITY, f64::INFINITY) };
        let leeway = self.leeway(&mean, nature);
        // Even if every further run gave zero, those so far would leave this much.
        let least = mean.mean * (f64::from(mean.runs) / f64::from(self.reps));
        let least = if nature.can_be_negative { f64::NEG_INFINITY } else { least };
        ((mean.mean - leeway).max(least), mean.mean + leeway)
    }

    /// Whether `leader`, which has had all its runs, is surely no worse in any objective and better in one.
    fn is_beaten(&self, trials: &Trials, leader: &Trials, natures: &[Nature]) -> bool {
        let (own, theirs) = (self.goal.costs(trials), self.goal.costs(leader));
        // The least by which it will end up behind in one objective.
        let behind = |(place, Objective { sign, .. }): (usize, &Objective)| {
            let (low, high) = self.reach(trials, place, &natures[place]);
            // On the same seeds much of the noise cancels. But the leader's bad runs may be among the later ones.
            let paired = trials
                .excess(leader, place, *sign)
                .map(|excess| excess.mean - self.leeway(&excess, &natures[place]));
            let paired = paired.unwrap_or(f64::NEG_INFINITY).min(own[place] - theirs[place]);
            paired.max((sign * low).min(sign * high) - theirs[place])
        };
        let behind = || self.goal.objectives.iter().enumerate().map(behind);
        own[0] >= theirs[0]
            && own[1] >= theirs[1]
            && behind().all(|by| by >= 0.0)
            && behind().any(|by| by > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ContinuousCDF, Normal};

    use super::*;
    use crate::study::measure::Reading;

    /// The winner among points whose runs give `values`, and how many runs it took.
    fn race(values: &[Vec<f64>]) -> (usize, u32) {
        let goal = Goal::new(vec!["y.mean".parse().unwrap()], vec![], vec![]).unwrap();
        let mut race = Race::new(&goal, values.len(), values[0].len() as u32);
        while let wanted = race.next()
            && !wanted.iter().copied().eq(race.trials.iter().map(Trials::reps))
        {
            for ((trials, reps), values) in race.trials.iter_mut().zip(wanted).zip(values) {
                let reading = |value: &f64| vec![Some(Reading { value: *value, lower_bound: false })];
                trials.readings = values[..reps as usize].iter().map(reading).collect();
            }
        }
        (race.front(|_| true)[0], race.trials.iter().map(Trials::reps).sum())
    }

    #[test]
    fn a_bad_first_run_does_not_cost_the_best_point_its_place() {
        assert_eq!(race(&[vec![5.0; 5], vec![9.0, 1.0, 1.0, 1.0, 1.0]]).0, 1);
    }

    #[test]
    fn a_leader_whose_bad_run_comes_late_knocks_nobody_out() {
        assert_eq!(race(&[vec![1.0, 1.0, 1.0, 1.0, 50.0], vec![2.0; 5]]).0, 1);
    }

    #[test]
    fn under_noise_it_agrees_with_98_in_100_full_sweeps_in_under_half_the_runs() {
        let mut state = 1_u64;
        let mut noise = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            Normal::standard().inverse_cdf(((state >> 12) as f64 + 0.5) / (1_u64 << 52) as f64)
        };
        let (mut agreed, mut runs) = (0, 0);
        for _ in 0..500 {
            let point = |x: i32| (0..10).map(|_| f64::from(100 + x * x) + 2.0 * noise()).collect();
            let values: Vec<Vec<f64>> = (-10..10).map(point).collect();
            let sum = |point: &usize| values[*point].iter().sum::<f64>();
            let (winner, spent) = race(&values);
            agreed += u32::from(Some(winner) == (0..20).min_by(|a, b| sum(a).total_cmp(&sum(b))));
            runs += spent;
        }
        assert!(agreed >= 490 && runs < 500 * 100, "{agreed} of 500 agreed, in {runs} runs");
    }
}
