//! A slow request as the page draws it.

use loopsim_core::{RequestId, TaskId, Time};
use serde::Serialize;

use crate::explain::request::{Latency, Part};

/// The smaller parts share a row.
const MAX_ROWS: usize = 12;
/// Stretches of a row that are nearer than this share of the latency are drawn as one bar.
const FINEST_GAP: f64 = 0.004;
/// A part that is shorter than that gap has a row of its own only from this length on.
const ALWAYS_A_ROW: Time = Time::from_nanos(500_000);

/// Start, end, the task of its longest stretch, and the share of it that its stretches cover.
type Bar = (f64, f64, Option<TaskId>, f32);

#[derive(Serialize)]
pub(super) struct Waterfall {
    id: RequestId,
    label: String,
    from: f64,
    to: f64,
    finished: bool,
    failed: bool,
    /// The kind of part that took longest, and how long.
    mostly: Option<(&'static str, f64)>,
    /// In the order of their longest bars.
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    kind: &'static str,
    words: String,
    ms: f64,
    bars: Vec<Bar>,
}

impl Waterfall {
    pub(super) fn new(request: &Latency) -> Waterfall {
        let gap = Time::from_ms(request.latency.ms() * FINEST_GAP);
        let visible =
            request.parts.iter().take(MAX_ROWS).take_while(|part| part.time >= gap.min(ALWAYS_A_ROW)).count();
        let (shown, rest) = request.parts.split_at(visible);
        let mut rows: Vec<_> = shown
            .iter()
            .map(|part| Row::new(part.kind, part.to_string(), std::slice::from_ref(part), gap))
            .collect();
        rows.sort_by(|a, b| a.main_start().total_cmp(&b.main_start()));
        rows.extend((!rest.is_empty()).then(|| Row::new("other", "the smaller parts".into(), rest, gap)));
        Waterfall {
            id: request.request,
            label: request.label.clone(),
            from: request.arrived.ms(),
            to: (request.arrived + request.latency).ms(),
            finished: request.finished,
            failed: request.failed,
            mostly: request.by_kind().first().map(|(kind, time)| (*kind, time.ms())),
            rows,
        }
    }
}

impl Row {
    fn main_start(&self) -> f64 {
        self.bars.iter().max_by(|a, b| (a.1 - a.0).total_cmp(&(b.1 - b.0))).map_or(0.0, |bar| bar.0)
    }

    fn new(kind: &'static str, words: String, parts: &[Part], gap: Time) -> Row {
        let mut stretches: Vec<_> = parts.iter().flat_map(|part| &part.stretches).copied().collect();
        stretches.sort();
        let length = |&(start, end, _): &(Time, Time, _)| end - start;
        let total = |stretches: &[_]| stretches.iter().fold(Time::ZERO, |sum, one| sum + length(one)).ms();
        let bar = |near: &[(Time, Time, Option<TaskId>)]| {
            let (start, end) = (near[0].0, near[near.len() - 1].1);
            let task = near.iter().max_by_key(|one| length(one)).and_then(|one| one.2);
            (start.ms(), end.ms(), task, (total(near) / (end - start).ms()) as f32)
        };
        let bars = stretches.chunk_by(|earlier, later| later.0 - earlier.1 <= gap).map(bar).collect();
        Row { kind, words, ms: total(&stretches), bars }
    }
}
