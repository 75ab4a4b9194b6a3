//! Reads a trace of Chrome's Performance panel. docs/trace-model.md describes the method.

mod address;
mod causes;
mod choice;
mod display;
mod doubts;
mod events;
mod file;
mod functions;
mod inputs;
mod jobs;
mod pieces;
mod profile;
mod real;
mod rendering;
mod repeats;
mod source_maps;
mod steps;
mod stream;

use std::io::BufRead;
use std::sync::Arc;

use loopsim_core::{Failure, Limits, Time};
use loopsim_replay::Program;
use loopsim_replay::page::{Action, Input, Page, Timing, Wait};

use self::display::Display;
use self::events::{Events, ThreadKey, What};
use self::file::{File, HOW_TO_RECORD};
use self::functions::Functions;
use self::pieces::{Piece, Task};
use super::figures::median;
use super::recorded::{Origin, Recorded, Traced};
use crate::text::counted;

/// The recorded costs hold these overheads, and the recorded times these hops.
const RECORDED_OVERHEADS: [&str; 13] = [
    "task_ms",
    "task_cold_ms",
    "call_cold_ms",
    "microtask_ms",
    "style_ms",
    "layout_ms",
    "paint_ms",
    "composite_ms",
    "input_hop_ms",
    "input_dispatch_ms",
    "display_phase_ms",
    "display_phase_spread_ms",
    "wake_cold_ms",
];
/// The horizon leaves room for all work to take so many times as long.
const ROOM: f64 = 20.0;
/// Longer than any recording. A trace that spans more has a wrong time in it.
const LONGEST_MS: f64 = 86_400_000.0;

/// `process` is the one that the user chose.
pub(crate) fn read(bytes: impl BufRead, process: Option<i64>, limits: &Limits) -> Result<Recorded, Failure> {
    let File { mut events, metadata, stop, .. } = file::read(bytes, limits)?;
    events.threads.values_mut().for_each(events::Thread::sort);
    let (chosen, rivals) = choice::choose(&mut events, process)?;
    let samples = std::mem::take(&mut events.profiles).of(chosen.key);
    let thread = &events.threads[&chosen.key];
    let tasks = pieces::tasks(&thread.events, thread.tasks());
    let (Some(first), Some(last), true) = (tasks.first(), tasks.last(), events.has_timeline) else {
        let category =
            if events.has_timeline { "disabled-by-default-devtools.timeline" } else { "devtools.timeline" };
        let lacks =
            if tasks.is_empty() { "no tasks of the page" } else { "nothing on what the page's tasks did" };
        return Err(Failure::input(format!(
            "this trace has {lacks}, for lack of the category `{category}`. {HOW_TO_RECORD}"
        )));
    };
    let (display, frame_hop) = display(&events, chosen.key, &tasks);
    let mut inputs = inputs::inputs(&thread.events);
    let origin = display
        .tick_before(inputs.iter().map(|input| input.recorded.happened).fold(first.event.at, f64::min));
    let span = inputs.iter().map(|input| input.recorded.shown).fold(last.event.end(), f64::max) - origin;
    if !(0.0..LONGEST_MS).contains(&span) {
        return Err(Failure::input(
            "this trace spans more than a day, so the time of one of its events is wrong",
        ));
    }

    let mut pieces = pieces::cut(&tasks, &mut inputs);
    let others = events.threads.iter().filter(|(key, _)| key.0 == chosen.key.0 && **key != chosen.key);
    causes::find(&mut pieces, &inputs, &causes::replies(others.map(|(_, thread)| &thread.events[..])));
    let inferred: f64 =
        pieces.iter().filter(|piece| piece.cause.is_some_and(|cause| cause.is_guess)).map(Piece::ms).sum();
    let rendering = rendering::share(&tasks, &mut pieces, &mut inputs);
    let functions = Functions::new(&events.frames, &metadata.source_maps, &samples, &thread.events);
    let series = repeats::find(&mut pieces, &functions, origin);
    let jobs = jobs::find(&mut pieces, &functions);
    let by_clock = start_pieces(&mut pieces, origin);
    jobs::join(&mut pieces, jobs);

    let mut builder = steps::Builder::new(functions, &tasks);
    let mut page = Page {
        span,
        is_partial: stop.is_some(),
        throttling: metadata
            .cpu_throttling
            .as_f64()
            .filter(|rate| (1.0..=100.0).contains(rate))
            .unwrap_or(1.0),
        steps: pieces.iter_mut().map(|piece| builder.step(piece)).collect(),
        functions: builder.functions.list.clone(),
        stacks: builder.functions.stacks.clone(),
        names: Vec::new(),
        inputs: inputs.iter().map(|input| counted_from(origin, input)).collect(),
        series,
        by_clock,
        services: Vec::new(),
        plain_frame: rendering.plain,
    };
    builder.name(&mut page, &pieces);
    name_services(&mut page, &events);

    let busy: f64 = tasks.iter().map(Task::ms).sum();
    let traced = Traced {
        process: chosen.key.0,
        has_samples: !samples.all.is_empty(),
        by_clock_ratio: (work_by_clock(&page) / busy.max(1e-9)).min(1.0),
        inferred_ratio: inferred.abs() / busy.max(1e-9),
    };
    let mut settings: Vec<_> = RECORDED_OVERHEADS.iter().map(|name| (*name, "0".to_owned())).collect();
    settings.push(("refresh_hz", format!("{:.3}", 1000.0 / display.period)));
    settings.extend(frame_hop.map(|ms| ("frame_hop_ms", format!("{ms:.3}"))));
    let mut warnings = doubts::of_file(stop, events.unreadable);
    warnings.extend(rivals.into_iter().chain(doubts::of_page(&page, &traced, thread, &tasks, &metadata)));
    let page = Arc::new(page);
    let mut recorded = Recorded {
        description: format!(
            "A Chrome trace of {}: {} in {:.1} s.",
            chosen.page.as_deref().unwrap_or("a page"),
            counted(page.recorded_interactions().len() as u64, "interaction"),
            span / 1000.0
        ),
        host: "chromium",
        rules: Vec::new(),
        settings,
        metrics: real::metrics(&page, &tasks, &rendering.frames, display),
        horizon: Time::from_ms((span + ROOM * busy.max(100.0)).ceil()),
        warnings,
        origin: Origin::Trace(traced),
        program: Program::Page(page.clone()),
    };
    recorded.warnings.extend(doubts::of_replay(&page, &recorded.metrics, &recorded.unchanged()?));
    Ok(recorded)
}

/// The display, and how long after a tick a frame began on an idle thread.
fn display(events: &Events, (process, _): ThreadKey, tasks: &[Task]) -> (Display, Option<f64>) {
    let threads = events.threads.iter().filter(|(key, _)| key.0 == process);
    let mut ticks: Vec<_> = threads.flat_map(|(_, thread)| thread.ticks.iter().copied()).collect();
    ticks.sort_by(f64::total_cmp);
    let prompt =
        tasks.windows(2).filter(|pair| pair[1].event.at - pair[0].event.end() > 1.0 && pair[1].is_frame());
    let starts: Vec<_> = prompt.map(|pair| pair[1].event.at).collect();
    let display = Display::fit(if ticks.is_empty() { &starts } else { &ticks });
    let hops: Vec<_> =
        starts.iter().map(|start| start - display.tick_before(*start)).filter(|hop| *hop < 2.0).collect();
    (display, (!hops.is_empty()).then(|| median(hops)))
}

/// Has each piece started by its cause. Gives those that have none, with their times.
fn start_pieces(pieces: &mut Vec<Piece>, origin: f64) -> Vec<(f64, usize)> {
    let mut by_clock = Vec::new();
    for index in 0..pieces.len() {
        match pieces[index].cause {
            _ if pieces[index].is_taken => {}
            Some(cause) => pieces[cause.piece]
                .marks
                .push((cause.at, Action::Start { step: index as u32, after: cause.wait })),
            // It was asked for before the recording began, and still belongs in a frame.
            None if pieces[index].role == pieces::Role::Callback => {
                by_clock.push((pieces[index].start() - origin, pieces.len()));
                pieces.push(Piece::marking(
                    pieces[index].start(),
                    Action::Start { step: index as u32, after: Wait::Frame },
                ));
            }
            // What followed the recorder's own work keeps its time.
            None => {
                let skipped = pieces[index].events.iter().filter(|event| event.what == What::SamplerStart);
                by_clock.push((
                    pieces[index].start() + skipped.map(|event| event.ms).sum::<f64>() - origin,
                    index,
                ));
            }
        }
    }
    by_clock.sort_by(|a, b| a.0.total_cmp(&b.0));
    by_clock
}

/// The work of the steps that start by the clock, and of the frames that they only ask for.
fn work_by_clock(page: &Page) -> f64 {
    let work = |step: usize| match page.steps[step].actions[..] {
        [Action::Render { step, .. } | Action::Start { step, .. }] => page.steps[step as usize].work(),
        _ => page.steps[step].work(),
    };
    page.by_clock.iter().map(|(_, step)| work(*step)).sum()
}

fn counted_from(origin: f64, input: &Input) -> Input {
    let Timing { happened, started, ended, shown, is_cut } = input.recorded;
    let [happened, started, ended, shown] = [happened, started, ended, shown].map(|time| time - origin);
    Input {
        recorded: Timing { happened, started, ended, shown, is_cut },
        arrived: input.arrived - origin,
        ..input.clone()
    }
}

/// Keeps the hosts that this page waited for, of all in the trace.
fn name_services(page: &mut Page, events: &Events) {
    let mut used = indexmap::IndexSet::new();
    for action in page.steps.iter_mut().flat_map(|step| &mut step.actions) {
        if let Action::Start { after: Wait::Service(host, _), .. } = action {
            *host = used.insert_full(*host as usize).0 as u32;
        }
    }
    page.services = used.into_iter().map(|host| events.hosts[host].clone()).collect();
}
