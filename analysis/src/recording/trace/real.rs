//! The metrics of a replay as they really were, each by the definition that the host has.

use std::collections::BTreeMap;

use loopsim_core::Summary;
use loopsim_replay::page::{self, Page};

use super::display::Display;
use super::pieces::Task;
use super::rendering::Frame;
use crate::recording::figures::summaries;

/// Long Tasks API.
const LONG_TASK_MS: f64 = 50.0;

pub(super) fn metrics(
    page: &Page,
    tasks: &[Task],
    frames: &[Frame],
    display: Display,
) -> BTreeMap<String, Summary> {
    let (mut dropped, mut intervals, mut last) = (0.0, Vec::new(), None::<(f64, f64)>);
    let missed = |from: f64, to: f64| (display.number(to) - display.number(from) - 1.0).max(0.0);
    for (nth, Frame { asked, began, ended }) in frames.iter().enumerate() {
        // What a frame asks for is due at the tick after its start.
        let asked = last.filter(|(_, ended)| asked <= ended).map_or(*asked, |(began, _)| began);
        let is_followed = frames.get(nth + 1).is_some_and(|next| next.asked <= *ended);
        dropped += missed(asked, *began) + if is_followed { 0.0 } else { missed(*began, *ended) };
        let running_on = last.filter(|(last, _)| display.number(*last) >= display.number(asked));
        intervals.extend(running_on.map(|(last, _)| began - last));
        last = Some((*began, *ended));
    }
    let blocking = tasks.iter().map(|task| (task.ms() - LONG_TASK_MS).max(0.0)).sum();
    let mut metrics = summaries([
        ("loop.blocking_time".to_owned(), vec![blocking]),
        (
            "loop.utilization_ratio".to_owned(),
            vec![tasks.iter().map(Task::ms).sum::<f64>() / page.span.max(1e-9)],
        ),
        ("frame.dropped_count".to_owned(), frames.first().map(|_| dropped).into_iter().collect()),
        ("frame.interval".to_owned(), intervals),
    ]);
    metrics.extend(page::metrics(&page.recorded_interactions()));
    metrics
}
