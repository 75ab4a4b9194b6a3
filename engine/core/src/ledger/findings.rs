//! Tallies what deserves attention as the run goes, and puts it into words at the end.

use std::collections::BTreeMap;

use crate::task::named_enum;
use crate::{Finding, SiteId, Sites, TaskId, Time};

/// How many script lines are named for each kind of finding.
const LINES_PER_KIND: usize = 3;

named_enum! {
    /// The kinds of finding, gravest first.
    #[doc(hidden)]
    Concern {
        MicrotaskStarvation "microtask-starvation",
        PriorityStarvation "priority-starvation",
        UncaughtError "uncaught-error",
        UnhandledRejection "unhandled-rejection",
        LongTask "long-task",
        DroppedFrames "dropped-frames",
        PoolSaturation "pool-saturation",
        ConnectionQueue "connection-queue",
        ClampedTimer "clamped-timer",
        ThrottledTimer "throttled-timer",
        UncostedWork "uncosted-work",
        UnroutedFetch "unrouted-fetch",
        ScriptTrap "script-trap",
    }
}

#[derive(Default)]
struct Tally {
    count: u64,
    worst: Time,
    task: Option<TaskId>,
    /// The words for the worst case, where its size alone does not tell it.
    detail: String,
}

#[derive(Default)]
pub(crate) struct Findings(BTreeMap<(Concern, SiteId), Tally>);

impl Findings {
    /// Counts `times` cases of a concern. `describe` gives the victim and details, and is asked only for a new worst.
    pub fn note(
        &mut self,
        (concern, site): (Concern, SiteId),
        (times, size): (u64, Time),
        describe: impl FnOnce() -> (Option<TaskId>, String),
    ) {
        let tally = self.0.entry((concern, site)).or_default();
        if tally.count == 0 || size > tally.worst {
            (tally.task, tally.detail) = describe();
            tally.worst = size;
        }
        tally.count += times;
    }

    pub fn in_words(self, sites: &Sites) -> Vec<Finding> {
        let mut tallies: Vec<_> = self.0.into_iter().collect();
        tallies.sort_by_key(|((concern, site), tally)| {
            (*concern, std::cmp::Reverse((tally.worst, tally.count)), *site)
        });
        let kinds = tallies.chunk_by(|a, b| a.0.0 == b.0.0);
        let shown = kinds.flat_map(|kind| {
            let most = if kind[0].0.0 == Concern::ScriptTrap { kind.len() } else { LINES_PER_KIND };
            kind.iter().take(most)
        });
        let finding = |((concern, site), tally): &((Concern, SiteId), Tally)| {
            let site = &sites[*site];
            let who = if site.label.starts_with("line ") && !site.named {
                format!("the callback at {}", site.label)
            } else {
                format!("`{}`", site.label)
            };
            let file = site.line.map(|_| site.file.clone());
            Finding {
                kind: concern.name(),
                message: message(*concern, &who, tally),
                file,
                line: site.line,
                task: tally.task,
            }
        };
        shown.map(finding).collect()
    }
}

pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn message(concern: Concern, who: &str, Tally { count, worst, detail, .. }: &Tally) -> String {
    let again = if *count > 1 { format!(" (the worst of {count})") } else { String::new() };
    match concern {
        Concern::MicrotaskStarvation => format!("{who} kept one drain going for {worst}{again}: {detail}"),
        Concern::PriorityStarvation => format!("{who} ran ahead of older work for {worst}{again}: {detail}"),
        Concern::LongTask => format!("{who} held the thread for {worst}{again}{detail}"),
        Concern::DroppedFrames => {
            format!(
                "the animation missed {}; the longest wait for a frame was {worst}",
                counted(*count, "display tick")
            )
        }
        Concern::PoolSaturation => {
            format!("{} for {who} waited for a pool thread, up to {worst}; {detail}", counted(*count, "job"))
        }
        Concern::ConnectionQueue => {
            format!("{} for {who} waited for a connection, up to {worst}", counted(*count, "request"))
        }
        Concern::ClampedTimer => {
            format!(
                "{} for {who} waited up to {worst} longer than written: {detail}",
                counted(*count, "nested timer")
            )
        }
        Concern::ThrottledTimer => {
            format!(
                "{} for {who} waited up to {worst} longer because the page was hidden",
                counted(*count, "timer")
            )
        }
        Concern::UncostedWork => {
            format!("{who} computed a lot ({detail}) but declared no work, and so took no time; add work(ms)")
        }
        Concern::UncaughtError | Concern::UnhandledRejection if *count > 1 => {
            format!("{detail} ({count} times)")
        }
        Concern::UncaughtError
        | Concern::UnhandledRejection
        | Concern::UnroutedFetch
        | Concern::ScriptTrap => detail.clone(),
    }
}

/// Finds the site that took most of a stretch of time, in constant memory (Misra and Gries's heavy hitters).
#[derive(Clone, Copy, Default)]
pub(crate) struct Culprit([(SiteId, i64); 4]);

impl Culprit {
    #[inline]
    pub fn blame(&mut self, site: SiteId, time: Time) {
        if site == SiteId::UNKNOWN {
            return;
        }
        // One more, so that what takes no time is still counted.
        let weight = time.nanos().saturating_add(1);
        if let Some((_, total)) = self.0.iter_mut().find(|(known, _)| *known == site) {
            *total = total.saturating_add(weight);
        } else if let Some(lightest) = self.0.iter_mut().min_by_key(|(_, total)| *total) {
            *lightest = if weight > lightest.1 {
                (site, weight - lightest.1)
            } else {
                (lightest.0, lightest.1 - weight)
            };
        }
    }

    pub fn site(&self) -> SiteId {
        self.0.iter().rev().max_by_key(|(_, total)| *total).map_or(SiteId::UNKNOWN, |(site, _)| *site)
    }
}
