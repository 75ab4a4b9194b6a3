//! Tallies what deserves attention as the run goes, and puts it into words at the end.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::task::named_enum;
use crate::{Finding, SiteId, Sites, Summary, TaskId, Time};

/// How many script lines are named for each kind of finding.
const LINES_PER_KIND: usize = 3;
/// A shorter wait is none.
pub(crate) const NOTABLE: Time = Time::from_whole_ms(1);
/// A queue whose mean wait, in ms, is shorter than this is a finding only if some wait was `LONG`.
const NOTABLE_MEAN: f64 = 0.1;
const LONG: Time = Time::from_whole_ms(50);
/// A loop that is busy for this share of the time is saturated.
const SATURATED: f64 = 0.9;

named_enum! {
    /// The kinds of finding. Among those that cause the same delay, or none, the gravest comes first.
    #[doc(hidden)]
    Concern {
        MicrotaskStarvation "microtask-starvation",
        PriorityStarvation "priority-starvation",
        UncaughtError "uncaught-error",
        UnhandledRejection "unhandled-rejection",
        NotModelled "not-modelled",
        LongTask "long-task",
        DroppedFrames "dropped-frames",
        CoreSaturation "core-saturation",
        LoopSaturation "loop-saturation",
        PoolSaturation "pool-saturation",
        LimiterSaturation "limiter-saturation",
        ConnectionQueue "connection-queue",
        CacheLock "cache-lock",
        ClampedTimer "clamped-timer",
        ThrottledTimer "throttled-timer",
        EarlyReturn "early-return",
        UncostedWork "uncosted-work",
        FetchCost "fetch-cost",
        UnroutedFetch "unrouted-fetch",
        StandIn "stand-in",
        ScriptTrap "script-trap",
    }
}

impl Concern {
    /// Whether it is a fault of the script, which no warm-up excuses.
    pub(crate) fn is_a_mistake(self) -> bool {
        use Concern::*;
        matches!(
            self,
            UncaughtError | UnhandledRejection | NotModelled | UnroutedFetch | StandIn | ScriptTrap
        )
    }

    fn is_a_wait(self) -> bool {
        use Concern::*;
        self.queue_metric().is_some()
            || matches!(self, CoreSaturation | CacheLock | ClampedTimer | ThrottledTimer)
    }

    /// For a queue, the metric of all its waits.
    fn queue_metric(self) -> Option<&'static str> {
        match self {
            Concern::LoopSaturation => Some("task.delay"),
            Concern::PoolSaturation => Some("pool.wait"),
            Concern::LimiterSaturation => Some("semaphore.wait"),
            Concern::ConnectionQueue => Some("network.wait"),
            _ => None,
        }
    }
}

/// One occurrence of a concern.
#[derive(Clone, Copy)]
pub(crate) struct Case {
    /// How many things it adds to the count, such as missed ticks.
    pub times: u64,
    pub size: Time,
    /// The sum of the waits that it caused.
    pub delay: Time,
    pub ends_the_run: bool,
    /// Whether the run ended before it did.
    pub is_cut_short: bool,
}

impl Case {
    /// One wait of this length.
    pub fn of(size: Time) -> Case {
        Case { times: 1, size, delay: size, ends_the_run: false, is_cut_short: false }
    }
}

#[derive(Default)]
struct Tally {
    count: u64,
    worst: Time,
    delay: Time,
    ends_the_run: bool,
    is_cut_short: bool,
    is_excused: bool,
    task: Option<TaskId>,
    /// The words for the worst case, where its size alone does not tell it.
    detail: String,
}

#[derive(Default)]
pub(crate) struct Findings(BTreeMap<(Concern, SiteId), Tally>);

impl Findings {
    pub fn note(
        &mut self,
        concern: Concern,
        site: SiteId,
        case: Case,
        describe: impl FnOnce() -> (Option<TaskId>, String),
    ) {
        if case.size < NOTABLE && concern.is_a_wait() {
            return;
        }
        let tally = self.0.entry((concern, site)).or_default();
        if tally.count == 0 || (case.ends_the_run, case.size) > (tally.ends_the_run, tally.worst) {
            (tally.task, tally.detail) = describe();
            (tally.ends_the_run, tally.is_cut_short, tally.worst) =
                (case.ends_the_run, case.is_cut_short, case.size);
        }
        tally.count += case.times;
        // What goes on after a request's end holds nobody up by that alone.
        if concern != Concern::EarlyReturn {
            tally.delay += case.delay;
        }
    }

    /// Withdraws a finding, whatever is counted for it before or after.
    pub fn excuse(&mut self, concern: Concern, site: SiteId) {
        self.0.entry((concern, site)).or_default().is_excused = true;
    }

    /// The findings in order of the delay that they caused.
    pub fn in_words(mut self, sites: &Sites, metrics: &BTreeMap<String, Summary>) -> Vec<Finding> {
        let mean = |metric: &str| metrics.get(metric).map_or(0.0, |summary| summary.mean);
        self.0.retain(|(concern, _), tally| {
            let is_noise = |metric| tally.worst < LONG && mean(metric) < NOTABLE_MEAN;
            !tally.is_excused && !concern.queue_metric().is_some_and(is_noise)
        });
        self.judge_the_loop(mean("loop.utilization_ratio"), sites);
        self.blame_the_cores();
        let (causes, mut tallies) = (self.by_cause(sites), Vec::from_iter(&self.0));
        tallies.sort_by_key(|&(&key, tally)| {
            let delay = (tally.ends_the_run, causes[&cause(key, sites)]);
            (Reverse(delay), key.0, Reverse((tally.delay, tally.worst, tally.count)))
        });
        let mut shown = [0; Concern::ALL.len()];
        tallies.retain(|((concern, _), _)| {
            shown[*concern as usize] += 1;
            shown[*concern as usize] <= LINES_PER_KIND
                || matches!(concern, Concern::ScriptTrap | Concern::NotModelled)
        });
        let finding = |(&(concern, site), tally): (&(Concern, SiteId), &Tally)| {
            let site = &sites[site];
            let who = match (site.named, concern) {
                (false, Concern::LimiterSaturation) => "a semaphore".to_owned(),
                (true, Concern::LimiterSaturation) => format!("the limiter `{}`", site.label),
                (false, _) if site.label.starts_with("line ") => format!("the callback at {}", site.label),
                _ => format!("`{}`", site.label),
            };
            Finding {
                kind: concern.name(),
                message: message(concern, &who, tally),
                file: site.line.map(|_| site.file.clone()),
                line: site.line,
                task: tally.task,
                delay: tally.delay,
            }
        };
        tallies.into_iter().map(finding).collect()
    }

    fn by_cause<'a>(&self, sites: &'a Sites) -> BTreeMap<(Concern, &'a str), Time> {
        let mut delays = BTreeMap::new();
        self.0.iter().for_each(|(key, tally)| *delays.entry(cause(*key, sites)).or_default() += tally.delay);
        delays
    }

    /// While threads hold each other up, the queues for the loop and the pool are the cores' doing.
    fn blame_the_cores(&mut self) {
        let queues = self
            .0
            .iter()
            .filter(|((concern, _), _)| matches!(concern, Concern::LoopSaturation | Concern::PoolSaturation));
        let waits = queues.fold(Time::ZERO, |sum, (_, tally)| sum + tally.delay);
        let cores = self.0.iter_mut().filter(|((concern, _), _)| *concern == Concern::CoreSaturation);
        cores.for_each(|(_, tally)| tally.delay += waits);
    }

    /// Requests always wait for the loop a little. That is a finding if the loop is saturated, or if a shorter
    /// queue would else pass for the bottleneck; but not if long tasks, which have their own, explain it.
    fn judge_the_loop(&mut self, utilization: f64, sites: &Sites) {
        let mut causes = self.by_cause(sites);
        let Some(waits) = causes.remove(&(Concern::LoopSaturation, "")) else { return };
        let blocks = causes.iter().filter(|((concern, _), _)| {
            matches!(concern, Concern::LongTask | Concern::MicrotaskStarvation | Concern::PriorityStarvation)
        });
        let explained = blocks.fold(Time::ZERO, |sum, (_, delay)| sum + *delay);
        let first = causes.iter().max_by_key(|(_, delay)| **delay);
        let outweighs_a_queue =
            first.is_some_and(|((concern, _), delay)| concern.queue_metric().is_some() && *delay < waits);
        let stands = waits - explained > explained && (utilization >= SATURATED || outweighs_a_queue);
        self.0.retain(|(concern, _), tally| {
            if *concern == Concern::LoopSaturation {
                tally.detail = format!("it was busy {:.0}% of the time", utilization * 100.0);
            }
            stands || *concern != Concern::LoopSaturation
        });
    }
}

/// What a finding blames. The lines that wait in one queue share a cause, and so rank by their sum.
fn cause((concern, site): (Concern, SiteId), sites: &Sites) -> (Concern, &str) {
    let is_shared = concern.queue_metric().is_some() && concern != Concern::LimiterSaturation;
    (concern, if is_shared { "" } else { &sites[site].label })
}

pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn message(concern: Concern, who: &str, Tally { count, worst, detail, is_cut_short, .. }: &Tally) -> String {
    let worst = if *is_cut_short { format!("≥ {worst}") } else { worst.to_string() };
    let up_to = format!("{} {worst}", if *is_cut_short { "the longest" } else { "up to" });
    let again = if *count > 1 { format!(" (the worst of {count})") } else { String::new() };
    match concern {
        Concern::MicrotaskStarvation => format!("{who} kept one drain going for {worst}{again}: {detail}"),
        Concern::PriorityStarvation => format!("{who} ran ahead of older work for {worst}{again}: {detail}"),
        Concern::LongTask => format!("{who} held the thread for {worst}{again}{detail}"),
        Concern::DroppedFrames => {
            format!(
                "the animation missed {}; counted from the tick before, the longest wait for a frame was {worst}",
                counted(*count, "display tick")
            )
        }
        Concern::PoolSaturation => {
            format!("{} for {who} waited for a pool thread, {up_to}; {detail}", counted(*count, "job"))
        }
        Concern::CoreSaturation => format!("{detail}; {who} computed most"),
        Concern::CacheLock => {
            format!(
                "{} for {who} came while an earlier one for the same URL was unanswered. {detail}",
                counted(*count, "request")
            )
        }
        Concern::LoopSaturation => {
            format!("{} of {who} waited for the loop, {up_to}; {detail}", counted(*count, "task"))
        }
        Concern::LimiterSaturation => {
            format!("{} waited for {who}, {up_to}; {detail}", counted(*count, "caller"))
        }
        Concern::EarlyReturn => format!(
            "{who} returned while work that it had started went on, in {}, {up_to}. request.latency \
             leaves that work out; to count it, await it or return a promise for it",
            counted(*count, "request")
        ),
        Concern::ConnectionQueue => {
            format!("{} for {who} waited for a connection, {up_to}", counted(*count, "request"))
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
        _ => detail.clone(),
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
