//! What a search found, as data, as a table and in words.

use indexmap::IndexMap;
use serde::Serialize;

use super::goal::{Goal, Trials};
use super::race::{Exit, Race};
use crate::scenario::settings::{HOST, LABEL};
use crate::scenario::table::Line;
use crate::study::causes::Cause;
use crate::study::measure::Measure;
use crate::study::page::{Block, Section};
use crate::study::statistics::{Estimate, INTERVAL_ENDS};
use crate::study::sweep::columns::own_name;
use crate::study::sweep::manifest::Manifest;
use crate::study::sweep::tables::Digest;
use crate::study::units::Units;
use crate::text::counted;

/// How many points are shown beside the winners and runners-up.
const OTHERS_SHOWN: usize = 20;

/// The answer of a search.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Tuning {
    /// The best point that keeps the budgets. With two objectives, the front's best in the first.
    pub best: Option<Candidate>,
    /// The points that keep the budgets and that no other is better than: with one objective, just the best.
    pub front: Vec<Candidate>,
    /// The other points that keep the budgets and that noise may have put behind.
    pub runners_up: Vec<Candidate>,
    /// The runs that the answer rests on, with the confirmation.
    pub runs: u64,
    /// Those that were in the folder already.
    pub reused: u64,
    /// The runs that had an error or starved, grouped.
    pub causes: Vec<Cause>,
    /// What the user should know before trusting the answer.
    pub notes: Vec<String>,
    #[serde(skip)]
    others: Vec<Candidate>,
    #[serde(skip)]
    goal: Goal,
    #[serde(skip)]
    reps: u32,
    #[serde(skip)]
    units: Units,
}

/// A point and how it did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The value of each varied parameter.
    pub params: IndexMap<String, serde_json::Value>,
    /// Its figures over the replications that chose it.
    #[serde(flatten)]
    pub figures: Figures,
    /// The same over fresh seeds, for a winner.
    pub confirmation: Option<Confirmation>,
    /// The command that repeats its first replication.
    pub replay: String,
    #[serde(skip)]
    cells: Vec<String>,
    #[serde(skip)]
    name: String,
    #[serde(skip)]
    verdict: String,
}

/// Means over some replications of one point.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// That of the first objective.
    pub value: Option<f64>,
    /// Half the width of its 95% interval.
    pub margin: Option<f64>,
    /// How many replications they are.
    pub reps: u32,
    /// Those of every objective and budget.
    pub metrics: IndexMap<Measure, Option<Estimate>>,
}

/// How a winner did on seeds that had no part in choosing it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Confirmation {
    /// Its figures.
    #[serde(flatten)]
    pub figures: Figures,
    /// Whether every run had sure figures, and their means kept the budgets.
    pub holds: bool,
    /// Why not.
    pub problem: Option<String>,
    /// The command that repeats the first of these runs.
    pub replay: String,
}

impl Tuning {
    /// `fresh` has each point's runs of confirmation.
    pub(super) fn new(manifest: &Manifest, race: &Race, fresh: &[Trials], digest: Digest) -> Tuning {
        let Race { goal, trials, exits, .. } = race;
        let candidate = |point: usize, verdict: String| Candidate {
            params: manifest.cells(point).map(|(name, text)| (name.to_owned(), typed(name, text))).collect(),
            figures: Figures::new(goal, &trials[point]),
            confirmation: (fresh[point].reps() > 0).then(|| {
                Confirmation::new(goal, &fresh[point], manifest.replay(point, race.reps.saturating_add(1)))
            }),
            replay: manifest.replay(point, 1),
            cells: manifest.points[point].clone(),
            name: manifest.describe(point),
            verdict,
        };
        let winners = race.front(|_| true);
        let title = if goal.objectives.len() == 1 { "best" } else { "on the front" };
        let front: Vec<Candidate> = winners.iter().map(|point| candidate(*point, title.into())).collect();
        let mut rest: Vec<usize> = (0..trials.len()).filter(|point| fresh[*point].reps() == 0).collect();
        let place = |point: usize| match exits[point] {
            None | Some(Exit::Beaten) => (0, goal.costs(&trials[point])[0]),
            Some(Exit::OverBudget(_)) => (1, overshoot(goal, &trials[point])),
            Some(Exit::Flawed(_)) => (2, 0.0),
        };
        rest.sort_by(|a, b| place(*a).partial_cmp(&place(*b)).unwrap_or(std::cmp::Ordering::Equal));
        let (mut runners_up, mut others) = (Vec::new(), Vec::new());
        for point in rest {
            let is_clearly_behind =
                |winner: &usize| is_clearly_behind(goal, &trials[point], &trials[*winner]);
            match &exits[point] {
                None if !winners.iter().any(is_clearly_behind) => {
                    runners_up.push(candidate(point, "within noise".into()))
                }
                None | Some(Exit::Beaten) => others.push(candidate(point, "worse".into())),
                Some(Exit::OverBudget(budget)) => others.push(candidate(point, format!("breaks {budget}"))),
                Some(Exit::Flawed(flaw)) => others.push(candidate(point, flaw.clone())),
            }
        }
        let mut notes = digest.notes;
        notes.extend(front.iter().filter_map(|winner| {
            let problem = winner.confirmation.as_ref()?.problem.as_ref()?;
            Some(format!(
                "{} was not confirmed: on fresh seeds, {problem}. Raise --reps for a surer answer",
                winner.name
            ))
        }));
        for (measure, points) in &digest.flattered {
            let place =
                manifest.describe_some(winners.iter().copied().filter(|point| points.contains(point)));
            notes.extend((!place.is_empty()).then(|| measure.waiting_work_warning(&place)));
        }
        let near =
            digest.points.iter().filter(|at| at.counts.near_capacity > 0 && winners.contains(&at.point));
        notes.extend(crate::study::measure::near_capacity_warning(
            &manifest.describe_some(near.map(|at| at.point)),
        ));
        if race.reps == 1 {
            notes.push("one run per point says nothing about noise; raise --reps".into());
        }
        Tuning {
            best: front.first().cloned(),
            runs: trials.iter().chain(fresh).map(|trials| u64::from(trials.reps())).sum(),
            reused: 0,
            causes: digest.causes.finish(),
            goal: (*goal).clone(),
            reps: race.reps,
            units: Units(manifest.units.clone()),
            front,
            runners_up,
            notes,
            others,
        }
    }

    fn ranked(&self) -> impl Iterator<Item = &Candidate> {
        self.front.iter().chain(&self.runners_up).chain(&self.others)
    }

    /// The names of the parameters.
    fn columns(&self) -> impl Iterator<Item = String> {
        self.ranked().take(1).flat_map(|point| point.params.keys().cloned())
    }

    /// Every point, the best first.
    pub(super) fn csv(&self, manifest: &Manifest) -> Vec<u8> {
        let names = |(_, measure): (usize, &Measure)| {
            ["", INTERVAL_ENDS[0], INTERVAL_ENDS[1]].map(|end| format!("{measure}{end}"))
        };
        let own = |name| own_name(manifest, name);
        let header = Line::default().texts(self.columns()).texts(["reps".into(), own("verdict")]);
        let header =
            header.texts(self.goal.distinct().into_iter().flat_map(names)).texts([own("lower_bounds")]).end();
        let row = |Candidate { cells, figures: Figures { reps, metrics, .. }, verdict, .. }: &Candidate| {
            let marked = metrics.iter().filter(|(_, mean)| mean.is_some_and(|mean| mean.lower_bound));
            let line = Line::default().texts(cells).numbers([Some(f64::from(*reps))]).texts([verdict]);
            let line = line.numbers(metrics.values().copied().flat_map(Estimate::cells));
            line.texts([marked.map(|(measure, _)| measure.to_string()).collect::<Vec<_>>().join(" ")]).end()
        };
        header.into_iter().chain(self.ranked().flat_map(row)).collect()
    }

    /// All that a terminal shows.
    pub fn sections(&self) -> Vec<Section> {
        self.sections_with(OTHERS_SHOWN)
    }

    /// The same with so many points beside the winners and runners-up.
    pub(super) fn sections_with(&self, others: usize) -> Vec<Section> {
        vec![
            Section::new("Answer", self.answer().into_iter().map(Block::Text).collect()),
            Section::new("What needs attention", Block::troubles(&self.causes, &self.notes)),
            Section::new("Points", self.points(others)),
        ]
    }

    fn answer(&self) -> Vec<String> {
        let aims = self
            .goal
            .objectives
            .iter()
            .map(|aim| format!("{} {}", if aim.sign > 0.0 { "lowest" } else { "highest" }, aim.measure));
        let budgets: Vec<String> = self.goal.budgets.iter().map(|budget| format!("`{budget}`")).collect();
        let under =
            if budgets.is_empty() { String::new() } else { format!(" while {}", budgets.join(" and ")) };
        let mut lines = vec![format!("Sought: the {}{under}.", aims.collect::<Vec<_>>().join(" and the "))];
        match &self.front[..] {
            [] => lines.push("No point qualifies. The table has the nearest first.".into()),
            [best] => lines.push(self.verdict_on(best)),
            front => lines.push(format!("{} points form the front: each is better than the next in one objective, and worse in the other.", front.len())),
        }
        if !self.runners_up.is_empty() {
            let names: Vec<&str> =
                self.runners_up.iter().take(OTHERS_SHOWN).map(|point| &*point.name).collect();
            let more = if names.len() < self.runners_up.len() { "; and more" } else { "" };
            lines.push(format!("Within noise of that: {}{more}.", names.join("; ")));
        }
        lines
    }

    fn verdict_on(&self, best: &Candidate) -> String {
        let objective = &self.goal.objectives[0].measure;
        let figure = |figures: &Figures| {
            figures.metrics[objective].map_or("unknown".into(), |mean| mean.among(figures.reps))
        };
        let fresh = best.confirmation.as_ref().map(|fresh| {
            format!(
                " On fresh seeds it is {}, and the point {}.",
                figure(&fresh.figures),
                if fresh.holds { "holds" } else { "fails" }
            )
        });
        format!(
            "The best point is {}, where {objective} is {}.{}",
            best.name,
            figure(&best.figures),
            fresh.unwrap_or_default()
        )
    }

    fn points(&self, others: usize) -> Vec<Block> {
        let measures =
            self.goal.distinct().into_iter().map(|(_, measure)| self.units.label(&measure.to_string()));
        let header = self.columns().chain(["verdict", "reps"].map(String::from)).chain(measures).collect();
        let mut rows: Vec<Vec<String>> = vec![header];
        let mut commands = Vec::new();
        let (all, shown) =
            (self.ranked().count(), self.front.len() + self.runners_up.len().min(others) + others);
        for point in self.ranked().take(shown) {
            let mut row = |verdict: &str, figures: &Figures, replay: &String| {
                commands.push(replay.clone());
                let means = figures
                    .metrics
                    .values()
                    .map(|mean| mean.map_or("-".into(), |mean| mean.among(figures.reps)));
                rows.push(
                    point
                        .cells
                        .iter()
                        .cloned()
                        .chain([verdict.to_owned(), figures.reps.to_string()])
                        .chain(means)
                        .collect(),
                );
            };
            row(&point.verdict, &point.figures, &point.replay);
            if let Some(Confirmation { figures, holds, replay, .. }) = &point.confirmation {
                row(if *holds { "holds on fresh seeds" } else { "fails on fresh seeds" }, figures, replay);
            }
        }
        let cut = if all > shown {
            format!("These are the first {shown} of {all} points. ")
        } else {
            String::new()
        };
        let searched: u64 = self.ranked().map(|point| u64::from(point.figures.reps)).sum();
        let cost = format!(
            "{cut}The search took {}, where a sweep takes {}. The confirmation took {} more.",
            counted(searched, "run"),
            all as u64 * u64::from(self.reps),
            self.runs - searched
        );
        vec![Block::Points { rows, figures: self.columns().count() + 1, commands }, Block::Text(cost)]
    }
}

impl Figures {
    fn new(goal: &Goal, trials: &Trials) -> Figures {
        let metrics =
            goal.distinct().into_iter().map(|(place, measure)| (measure.clone(), trials.mean(place)));
        let first = trials.mean(0);
        let (value, margin) = (first.map(|mean| mean.mean), first.and_then(|mean| mean.margin));
        Figures { value, margin, reps: trials.reps(), metrics: metrics.collect() }
    }
}

impl Confirmation {
    fn new(goal: &Goal, trials: &Trials, replay: String) -> Confirmation {
        let problem =
            trials.flaw.clone().or_else(|| Some(format!("it breaks `{}`", goal.broken_by(trials)?)));
        Confirmation { figures: Figures::new(goal, trials), holds: problem.is_none(), problem, replay }
    }
}

/// Whether `winner` is no worse in any objective, and in one is better by more than noise.
fn is_clearly_behind(goal: &Goal, trials: &Trials, winner: &Trials) -> bool {
    let excesses = || {
        goal.objectives.iter().enumerate().filter_map(|(place, aim)| trials.excess(winner, place, aim.sign))
    };
    excesses().all(|excess| excess.mean >= 0.0)
        && excesses().any(|excess| excess.mean > excess.margin.unwrap_or(0.0))
}

/// How far a point is from keeping the budgets, with each miss as a share of its size.
fn overshoot(goal: &Goal, trials: &Trials) -> f64 {
    let means = goal.placed_budgets().filter_map(|(place, budget)| Some((trials.mean(place)?.mean, budget)));
    let misses = means.filter(|(mean, budget)| !budget.allows(*mean));
    misses.map(|(mean, budget)| (mean - budget.bound()).abs() / (budget.bound().abs() + 1.0)).sum()
}

/// A parameter's text as the number or truth value that it stands for.
fn typed(column: &str, text: &str) -> serde_json::Value {
    let value =
        serde_json::from_str::<serde_json::Value>(text).ok().filter(|_| ![LABEL, HOST].contains(&column));
    value.filter(|value| value.is_number() || value.is_boolean()).unwrap_or_else(|| text.into())
}
