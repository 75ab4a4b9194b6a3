//! Notices when tasks of a higher priority keep an older one waiting.

use super::Browser;
use crate::ledger::{Culprit, counted};
use crate::{Concern, Priority, TaskInfo, Time};

/// What has run ahead of one level since that level was last served.
#[derive(Clone, Copy)]
struct Streak {
    victim: TaskInfo,
    time: Time,
    tasks: u64,
    culprit: Culprit,
    above: Priority,
}

#[derive(Default)]
pub(super) struct PassedOver {
    levels: Vec<Streak>,
}

impl Browser<'_> {
    /// A task is about to run; true if lower levels wait.
    pub(super) fn passes_over_others(&self, task: &TaskInfo) -> bool {
        if !self.state.borrow().passed_over.levels.is_empty() {
            self.report_passed_over(Some(task));
        }
        self.state.borrow().selector.levels_below(task.priority).next().is_some()
    }

    pub(super) fn count_passed_over(&self, task: &TaskInfo, duration: Time) {
        let (tasks, browser) = (self.0.tasks.borrow(), &mut *self.state.borrow_mut());
        for level in browser.selector.levels_below(task.priority) {
            let oldest =
                browser.selector.oldest(level, &tasks).and_then(|key| tasks.get(key)).map(|task| task.info);
            let Some(victim) = oldest.filter(|victim| victim.ready <= self.now() - duration) else {
                continue;
            };
            let streaks = &mut browser.passed_over.levels;
            let at = streaks.iter().position(|streak| streak.victim.priority == level).unwrap_or_else(|| {
                streaks.push(Streak {
                    victim,
                    time: Time::ZERO,
                    tasks: 0,
                    culprit: Culprit::default(),
                    above: task.priority,
                });
                streaks.len() - 1
            });
            if streaks[at].victim.id != victim.id {
                streaks[at] = Streak {
                    victim,
                    time: Time::ZERO,
                    tasks: 0,
                    culprit: Culprit::default(),
                    above: task.priority,
                };
            }
            let streak = &mut streaks[at];
            (streak.time, streak.tasks) = (streak.time + duration, streak.tasks + 1);
            streak.culprit.blame(task.site, duration);
        }
    }

    /// Ends the streak against the task that is `served`, or at the end of the run all streaks.
    pub(super) fn report_passed_over(&self, served: Option<&TaskInfo>) {
        let world = self.world();
        let streaks = &mut self.state.borrow_mut().passed_over.levels;
        let ended = streaks.extract_if(.., |streak| served.is_none_or(|task| task.id == streak.victim.id));
        for Streak { victim, time, tasks, culprit, above } in ended {
            // Background tasks are meant to wait, but not for ever; one long task is another finding.
            if time >= world.settings.long_task && tasks > 1 {
                world.count_finding(
                    Concern::PriorityStarvation,
                    culprit.site(),
                    time,
                    Some(victim.id),
                    || {
                        let (label, source, level) = (
                            &world.sites.borrow()[victim.site].label,
                            victim.source.name(),
                            victim.priority.name(),
                        );
                        let fate = if served.is_some() { "" } else { ", and never ran" };
                        format!(
                            "`{label}` ({source}, {level} priority) waited behind {} at {} priority{fate}",
                            counted(tasks, "task"),
                            above.name()
                        )
                    },
                );
            }
        }
    }
}
