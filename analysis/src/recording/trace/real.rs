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
    for Frame { asked, began, ended } in frames {
        // What a frame asks for is due at the tick after its start.
        let asked = last.filter(|(_, ended)| asked <= ended).map_or(*asked, |(began, _)| began);
        dropped += (display.number(*began) - display.number(asked) - 1.0).max(0.0);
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
