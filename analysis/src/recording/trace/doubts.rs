//! The reasons to trust a trace's replay less.

use std::collections::BTreeMap;
use std::sync::Arc;

use loopsim_core::{Config, Simulation, Summary};
use loopsim_replay::INP;
use loopsim_replay::page::{Page, play};

use super::events::{Thread, What};
use super::file::Metadata;
use super::pieces::Task;
use super::stream::Stop;
use crate::recording::recorded::{Traced, Warning};
use crate::text::{counted, one_line};

/// Shares of the work: with more by the clock, or less on the processor, the user is told.
const BY_CLOCK: f64 = 0.25;
const ON_PROCESSOR: f64 = 0.75;
/// Less work than this has no shares worth a warning.
const LEAST_WORK_MS: f64 = 50.0;
/// The unchanged replay must give each of these within this share, and so many ms: a frame, or half a long task.
const MISMATCH: f64 = 0.1;
const CHECKED: [(&str, f64); 2] = [(INP, 17.0), ("loop.blocking_time", 25.0)];

fn warning(kind: &'static str, holds: bool, message: impl Into<String>) -> Option<Warning> {
    holds.then(|| Warning { kind, message: message.into() })
}

pub(super) fn of_file(stop: Option<Stop>, unreadable: u64) -> Vec<Warning> {
    let how = if let Some(Stop::Damaged(line)) = stop {
        format!("damaged at line {line}")
    } else {
        "cut short".to_owned()
    };
    let all = [
        warning(
            "cut-short",
            stop.is_some(),
            format!(
                "the trace is {how}. What came before is replayed, but Chrome does not write events in order of time, so interactions and samples may be missing from any part of it. Its figures are lower bounds"
            ),
        ),
        warning(
            "unreadable-events",
            unreadable > 0,
            format!("{} of the trace could not be read", counted(unreadable, "event")),
        ),
    ];
    all.into_iter().flatten().collect()
}

pub(super) fn of_page(
    page: &Page,
    traced: &Traced,
    thread: &Thread,
    tasks: &[Task],
    metadata: &Metadata,
) -> Vec<Warning> {
    let timed = tasks.iter().filter_map(|task| match task.event.what {
        What::Task(_, Some(cpu)) => Some((f64::from(cpu), task.event.ms)),
        _ => None,
    });
    let (cpu, wall) = timed.fold((0.0, 0.0), |sum, task| (sum.0 + task.0, sum.1 + task.1));
    let network = metadata
        .network_throttling
        .as_str()
        .filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case("no throttling"));
    let has_interactions = page.inputs.iter().any(|input| input.interaction.is_some());
    let (rate, is_worked) = (page.throttling, page.work() > LEAST_WORK_MS);
    let all = [
        warning(
            "throttled",
            rate > 1.0,
            format!(
                "CPU throttling of {rate} times was on during the recording. So `cost` defaults to {rate}, and cost=1 is the same machine without throttling"
            ),
        ),
        warning(
            "network-throttled",
            network.is_some(),
            format!(
                "network throttling ({}) was on during the recording, and the replay's waits include it. `wait[HOST]` scales them",
                one_line(network.unwrap_or_default(), 40)
            ),
        ),
        warning(
            "no-event-timing",
            thread.has_presses && !has_interactions && !page.is_partial,
            "the page had keys or clicks, but the trace times no interaction, so it has no INP. A script sent them, or Chrome was older than 96",
        ),
        warning(
            "no-frames",
            has_interactions && page.plain_frame.is_none() && !page.is_partial,
            "the trace has no frames, so each interaction's presentation stays as recorded. Record with the category `disabled-by-default-devtools.timeline.frame`",
        ),
        warning(
            "no-samples",
            !traced.has_samples && is_worked && !page.is_partial,
            "the trace has no JavaScript samples, so only the functions that the browser called are known. For the others, record with the category `disabled-by-default-v8.cpu_profiler`",
        ),
        warning(
            "by-the-clock",
            traced.by_clock_ratio > BY_CLOCK && is_worked,
            format!(
                "{:.0}% of the work has no known cause. It starts at its recorded time whatever is changed",
                100.0 * traced.by_clock_ratio
            ),
        ),
        warning(
            "busy-machine",
            wall > LEAST_WORK_MS && cpu < ON_PROCESSOR * wall,
            format!(
                "the page's tasks were on the processor for only {:.0}% of their time. Other programs probably took it, which makes the costs too high; record again on a quiet machine",
                100.0 * cpu / wall
            ),
        ),
    ];
    all.into_iter().flatten().collect()
}

pub(super) fn of_replay(
    page: &Arc<Page>,
    recorded: &BTreeMap<String, Summary>,
    config: &Config,
) -> Option<Warning> {
    let replayed = play(page, config, Simulation::new(config.clone()), false).outcome.metrics;
    let differences = CHECKED.iter().filter_map(|(metric, floor)| {
        let (real, played) = (recorded.get(*metric)?.max, replayed.get(*metric).map_or(0.0, |all| all.max));
        ((real - played).abs() > floor.max(MISMATCH * real))
            .then(|| format!("{metric} was {real:.0} ms and is replayed as {played:.0}"))
    });
    let differences = differences.collect::<Vec<_>>().join("; ");
    let cause =
        "The page may have waited for something that is not modelled, such as the compositor, or been hidden";
    warning(
        "mismatch",
        !differences.is_empty(),
        format!("the unchanged replay does not match the recording: {differences}. {cause}"),
    )
}
