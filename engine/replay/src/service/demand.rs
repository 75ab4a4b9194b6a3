//! How long work keeps each resource busy when nothing queues. It bounds the capacity (the utilization law).

use super::recording::{Action, Recording, Role, Subject, Tree, Wait};
use super::what_if::{Change, WhatIf};
use crate::given::HAND_OVER_MS;

/// In ms, with warm caches.
#[derive(Clone, Debug, Default)]
pub struct Demand {
    pub on_loop: f64,
    pub on_pool: f64,
    pub on_cores: f64,
    /// Waiting for each downstream service.
    pub on_services: Vec<f64>,
    pub on_limiters: Vec<f64>,
    /// Until the answer, or the end of a tick.
    pub duration: f64,
}

const UNCHANGED: Change = Change { cost: 1.0, share: 0.0, split: None, offload: false, period: 0.0 };

impl Demand {
    fn none(recording: &Recording) -> Demand {
        let (on_services, on_limiters) =
            (vec![0.0; recording.services.len()], vec![0.0; recording.limiters.len()]);
        Demand { on_services, on_limiters, ..Demand::default() }
    }

    /// The mean of a subject's trees, as recorded.
    pub fn of(recording: &Recording, subject: &Subject) -> Demand {
        let mut demand = Demand::none(recording);
        let waits = vec![1.0; recording.services.len()];
        demand.add(recording, subject, (&UNCHANGED, &waits), 1.0);
        demand
    }

    /// That of a mean request, and that of one process's background in each ms.
    pub(crate) fn of_request_and_background(recording: &Recording, what_if: &WhatIf) -> [Demand; 2] {
        let [mut request, mut background] = [Demand::none(recording), Demand::none(recording)];
        for (subject, change) in recording.subjects.iter().zip(&what_if.subjects) {
            let changes = (change, &what_if.waits[..]);
            match subject.role {
                Role::Route => request.add(recording, subject, changes, change.share),
                Role::Chore => {
                    background.add(recording, subject, changes, subject.trees.len() as f64 / recording.span)
                }
                Role::Timer { is_interval, series, .. } => {
                    let mut tick = Demand::none(recording);
                    tick.add(recording, subject, changes, 1.0);
                    let cycle = if is_interval {
                        change.period.max(tick.on_loop)
                    } else {
                        change.period + tick.duration
                    };
                    background.add(recording, subject, changes, f64::from(series) / cycle);
                }
            }
        }
        [request, background]
    }

    fn add(&mut self, recording: &Recording, subject: &Subject, changes: (&Change, &[f64]), weight: f64) {
        let weight = weight / subject.trees.len() as f64;
        subject.trees.iter().for_each(|tree| self.add_tree(tree, changes, recording.aside_ratio, weight));
    }

    fn add_tree(&mut self, tree: &Tree, (change, waits): (&Change, &[f64]), aside_ratio: f64, weight: f64) {
        let (mut starts, mut end) = (vec![0.0; tree.steps.len()], 0.0);
        for (index, step) in tree.steps.iter().enumerate() {
            let mut now = starts[index];
            for &action in &step.actions {
                match action {
                    Action::Work(ms) => {
                        let ms = ms * change.cost;
                        let kept = if change.offload { ms.min(HAND_OVER_MS) } else { ms };
                        self.on_loop += weight * kept;
                        self.on_pool += weight * (ms - kept);
                        self.on_cores += weight * (ms + kept * aside_ratio);
                        now += ms;
                    }
                    Action::Block(ms) => {
                        *(if change.offload { &mut self.on_pool } else { &mut self.on_loop }) += weight * ms;
                        now += ms;
                    }
                    Action::Start { step, after } => {
                        starts[step] = now + self.add_wait(after, now, (change, waits), weight)
                    }
                    Action::Release(limiter) => self.on_limiters[limiter] += weight * now,
                    Action::Answer => end = f64::max(end, now),
                }
            }
            end = if step.precedes_answer { f64::max(end, now) } else { end };
        }
        self.duration += weight * end;
    }

    /// Gives its length. A permit is held from `now` until its release, so the two times are summed apart.
    fn add_wait(&mut self, wait: Wait, now: f64, (change, waits): (&Change, &[f64]), weight: f64) -> f64 {
        match wait {
            Wait::Immediate => 0.0,
            Wait::Timer(ms) | Wait::Other(ms) => ms,
            Wait::Service { service, ms } => {
                self.on_services[service] += weight * ms * waits[service];
                ms * waits[service]
            }
            Wait::PoolCompute(ms) => {
                self.on_pool += weight * ms * change.cost;
                self.on_cores += weight * ms * change.cost;
                ms * change.cost
            }
            Wait::PoolWait(ms) => {
                self.on_pool += weight * ms;
                ms
            }
            Wait::Permit(limiter) => {
                self.on_limiters[limiter] -= weight * now;
                0.0
            }
        }
    }
}
