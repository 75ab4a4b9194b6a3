//! Turns the trees within the window into what a replay plays.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use loopsim_replay::{Action, Arrival, Role, Step, Subject, Tree, Wait, coldness};

use super::forest::{self, Cause, Forest, Link};
use super::limiters::Permits;
use crate::recording::figures::median;

pub(super) struct Grower<'a> {
    pub forest: &'a Forest,
    pub children: &'a [Vec<usize>],
    pub permits: &'a Permits,
    pub gains: &'a [f64],
    pub times: &'a Range<f64>,
    pub instances: u32,
    /// Each request's part of opening and closing connections.
    pub connection_work: f64,
}

impl Grower<'_> {
    /// Routes come first, and within each role the costliest.
    pub fn subjects(&self, trees: &[usize]) -> Vec<Subject> {
        let mut groups: BTreeMap<_, Vec<&forest::Tree>> = BTreeMap::new();
        for tree in
            trees.iter().map(|&tree| &self.forest.trees[tree]).filter(|tree| tree.cause != Cause::Connection)
        {
            groups.entry((tree.served().is_none(), &tree.label)).or_default().push(tree);
        }
        let mut subjects = Vec::new();
        for ((is_background, label), mut trees) in groups {
            trees.sort_by(|a, b| a.arrived.total_cmp(&b.arrived));
            let role = if is_background { self.role(&trees) } else { Role::Route };
            // Every process of a replay does the chores of one.
            let first = trees[0].instance;
            trees.retain(|tree| role != Role::Chore || tree.instance == first);
            let cost: f64 = trees.iter().map(|tree| self.forest.cost(tree)).sum();
            let trees = trees.into_iter().map(|tree| self.grow(tree)).collect();
            subjects.push((is_background, cost, Subject { label: label.clone(), role, trees }));
        }
        subjects.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        subjects.into_iter().map(|(.., subject)| subject).collect()
    }

    /// A timer is periodic if its ticks have one delay, and fill about a whole number of series.
    fn role(&self, trees: &[&forest::Tree]) -> Role {
        let Cause::Timer { delay: period, repeats: is_interval } = trees[trees.len() / 2].cause else {
            return Role::Chore;
        };
        let is_alike = |tree: &&&forest::Tree| tree.cause == trees[trees.len() / 2].cause;
        let length = |tree: &&forest::Tree| {
            let ends = tree
                .steps
                .iter()
                .map(|&step| &self.forest.steps[step])
                .map(|step| step.start + step.work + step.blocked);
            ends.fold(tree.arrived, f64::max) - tree.arrived
        };
        let length = median(trees.iter().map(length));
        let cycle = if is_interval {
            period.max(self.forest.steps[trees[0].steps[0]].work.min(length))
        } else {
            period + length
        };
        let series =
            trees.len() as f64 * cycle / (self.times.end - self.times.start) / f64::from(self.instances);
        let is_regular = 10 * trees.iter().filter(is_alike).count() >= 9 * trees.len();
        // A busy loop makes an interval skip ticks. One that was cleared early has none for a long stretch.
        let lasts = trees[trees.len() - 1].arrived - trees[0].arrived + 2.0 * cycle
            >= 0.75 * (self.times.end - self.times.start);
        match is_regular
            && if is_interval { lasts && series >= 0.05 } else { trees.len() >= 3 && series >= 0.5 }
        {
            true => Role::Timer {
                period,
                is_interval,
                series: (series.round() as u32).clamp(1, trees.len() as u32),
            },
            false => Role::Chore,
        }
    }

    fn grow(&self, tree: &forest::Tree) -> Tree {
        let (mut steps, mut waiting) = (vec![Step::default()], VecDeque::from([(0, tree.steps[0])]));
        while let Some((place, index)) = waiting.pop_front() {
            let (step, gain) = (&self.forest.steps[index], self.gains[index]);
            let warm = 1.0 / (1.0 + gain * coldness(step.slept));
            // Each action with how much work comes before it, and how much of that it takes along.
            let mut marks = Vec::new();
            marks.extend(
                self.permits
                    .released
                    .get(&index)
                    .map(|&(limiter, work)| (work, 0.0, Action::Release(limiter))),
            );
            for &child in &self.children[index] {
                let at = self.forest.steps[child].parent.map_or(0.0, |parent| parent.work);
                waiting
                    .push_back((steps.len() + usize::from(self.permits.taken.contains_key(&child)), child));
                marks.push(match self.permits.taken.get(&child) {
                    None => (at, 0.0, Action::Start { step: steps.len(), after: self.wait(child) }),
                    Some(&(limiter, before)) => {
                        let start = Action::Start { step: steps.len() + 1, after: self.wait(child) };
                        steps.push(Step { actions: vec![start], ..Step::default() });
                        (at, before, Action::Start { step: steps.len() - 1, after: Wait::Permit(limiter) })
                    }
                });
                steps.push(Step::default());
            }
            let answer = tree.answer.filter(|answer| answer.step == index);
            marks.extend(answer.map(|answer| (answer.work, 0.0, Action::Answer)));
            marks.sort_by(|a, b| a.0.total_cmp(&b.0));
            let (mut actions, mut done) = (Vec::new(), 0.0);
            let extra = if place == 0 && tree.served().is_some() { self.connection_work } else { 0.0 };
            actions.extend((extra > 0.0).then_some(Action::Work(extra)));
            let marks = marks.into_iter().map(|(at, along, action)| (at.min(step.work), along, Some(action)));
            for (at, along, action) in marks.chain([(step.work, 0.0, None)]) {
                let (work, along) = (at - done, f64::min(along, at - done));
                actions.extend((work > along).then_some(Action::Work((work - along) * warm)));
                actions.extend(
                    (work > 0.0 && step.blocked > 0.0)
                        .then(|| Action::Block(step.blocked * work / step.work)),
                );
                if let (Some(Action::Start { step, .. }), true) = (action, along > 0.0) {
                    steps[step].actions.insert(0, Action::Work(along * warm));
                }
                actions.extend(action);
                done = at;
            }
            let precedes_answer =
                answer.is_none() && tree.served().is_none_or(|served| step.start < served.answered);
            steps[place] = Step { actions, cold_gain: gain, precedes_answer };
        }
        let arrival = Arrival { at: tree.arrived - self.times.start, instance: tree.instance };
        Tree { arrival, steps, failed: tree.served().is_some_and(|served| served.failed) }
    }

    fn wait(&self, index: usize) -> Wait {
        let (link, ms) = (self.forest.steps[index].link, self.forest.steps[index].wait);
        match (link, self.permits.granted.get(&index)) {
            (_, Some(&limiter)) => Wait::Permit(limiter),
            (Link::Immediate, _) => Wait::Immediate,
            (Link::Timer, _) => Wait::Timer(ms),
            (Link::Service { service, .. }, _) => Wait::Service { service, ms },
            (Link::PoolCompute, _) => Wait::PoolCompute(ms),
            (Link::PoolWait, _) => Wait::PoolWait(ms),
            (Link::Root | Link::Woken { .. } | Link::Other, _) => Wait::Other(ms),
        }
    }
}
