//! `trace.json` for a replayed page. It has Chrome's own events, so that DevTools shows it as it shows the recording:
//! with long tasks, interactions and a flame chart.

use std::io::{self, Write};
use std::sync::Arc;

use loopsim_core::{Simulation, Source};
use loopsim_replay::page::{Interaction, Kind, Page, Played, Stretch, play};
use serde_json::{Value, json};

use crate::explain::entry::Task;
use crate::explain::history::Head;
use crate::explain::watch::Run;

const BROWSER: u32 = 1;
const RENDERER: u32 = 2;
const FRAME: &str = "replay";
/// DevTools takes a time of zero for none.
const ORIGIN_MS: f64 = 1000.0;
const TIMELINE: &str = "devtools.timeline";
const TASKS: &str = "disabled-by-default-devtools.timeline";
const SAMPLER: &str = "disabled-by-default-v8.cpu_profiler";

fn micros(ms: f64) -> i64 {
    ((ORIGIN_MS + ms) * 1000.0).round() as i64
}

fn event(phase: &str, category: &str, name: &str, at: f64, args: Value) -> Value {
    json!({ "ph": phase, "cat": category, "name": name, "pid": RENDERER, "tid": RENDERER, "ts": micros(at), "args": args })
}

fn with(mut event: Value, key: &str, value: impl Into<Value>) -> Value {
    event[key] = value.into();
    event
}

fn slice(category: &str, name: &str, (from, to): (f64, f64), args: Value) -> Value {
    with(event("X", category, name, from, args), "dur", micros(to) - micros(from))
}

/// Writes the tasks of `head`, and replays the run once more for what they did.
pub(super) fn write(mut file: impl Write, page: &Arc<Page>, run: Run, head: Head) -> io::Result<()> {
    let Played { interactions, mut stretches, .. } =
        play(page, run.config, Simulation::new(run.config.clone()), true);
    let end = head.cut.unwrap_or(run.outcome.time).ms();
    stretches.retain(|stretch| stretch.start < end && stretch.end > stretch.start);
    let tasks: Vec<_> = head.tasks().filter(|task| task.ran).collect();
    let calls = tasks.iter().flat_map(|task| {
        let [from, to] = [task.start, task.end]
            .map(|time| stretches.partition_point(|stretch| stretch.start < time.ms() - 1e-6));
        of_task(page, task, &stretches[from..to])
    });
    let shown = interactions.iter().filter(|one| one.timing.shown <= end).flat_map(of_interaction);
    let about = json!({ "source": "loopsim", "scenario": run.scenario.name(), "seed": run.outcome.seed, "params": run.outcome.params });
    write!(file, "{{\"metadata\":{about},\"traceEvents\":[")?;
    for (nth, event) in
        opening().into_iter().chain(calls).chain(shown).chain(profile(page, &stretches)).enumerate()
    {
        file.write_all(format!("{}\n{event}", if nth == 0 { "" } else { "," }).as_bytes())?;
    }
    file.write_all(b"\n]}\n")
}

fn opening() -> Vec<Value> {
    let named = |what, name: &str| event("M", "__metadata", what, -ORIGIN_MS, json!({ "name": name }));
    let frame = json!({ "frame": FRAME, "name": "", "processId": RENDERER, "url": "loopsim://replay/", "isOutermostMainFrame": true, "isInPrimaryMainFrame": true });
    let started = event(
        "I",
        TASKS,
        "TracingStartedInBrowser",
        0.0,
        json!({ "data": { "frames": [frame], "persistentIds": true } }),
    );
    let in_browser =
        [named("process_name", "Browser"), named("thread_name", "CrBrowserMain"), with(started, "s", "t")];
    let in_browser = in_browser.map(|event| with(with(event, "pid", BROWSER), "tid", BROWSER));
    [&in_browser[..], &[named("process_name", "Renderer"), named("thread_name", "CrRendererMain")]].concat()
}

fn of_task(page: &Page, task: &Task, stretches: &[Stretch]) -> Vec<Value> {
    let end = task.end.ms();
    let mut events = vec![slice(TASKS, "RunTask", (task.start.ms(), end), json!({}))];
    if task.info.source == Source::Rendering {
        events.push(with(
            event(
                "I",
                TASKS,
                "BeginMainThreadFrame",
                task.start.ms(),
                json!({ "layerTreeId": 1, "data": {} }),
            ),
            "s",
            "t",
        ));
    }
    let span = |run: &[Stretch]| (run[0].start, run[run.len() - 1].end.min(end));
    let outermost =
        |stretch: &Stretch| page.calls(stretch.stack).last().map(|function| &page.functions[function]);
    for run in
        stretches.chunk_by(|a, b| outermost(a).map(|one| &one.name) == outermost(b).map(|one| &one.name))
    {
        events.extend(outermost(&run[0]).filter(|function| function.kind.is_script()).map(|function| {
            let data = json!({ "frame": FRAME, "functionName": function.name.label, "url": function.name.file, "lineNumber": function.name.line, "columnNumber": 1, "scriptId": "1" });
            slice(TIMELINE, "FunctionCall", span(run), json!({ "data": data }))
        }));
    }
    for run in stretches.chunk_by(|a, b| page.kind_of(a.stack) == page.kind_of(b.stack)) {
        let (name, args) = match page.kind_of(run[0].stack) {
            Some(Kind::Layout) => {
                ("Layout", json!({ "beginData": { "frame": FRAME }, "endData": { "layoutRoots": [] } }))
            }
            Some(Kind::Paint) => ("Paint", json!({ "data": { "frame": FRAME } })),
            Some(Kind::Parsing) => {
                ("ParseHTML", json!({ "beginData": { "frame": FRAME, "startLine": 0, "url": "" } }))
            }
            _ => continue,
        };
        events.push(slice(TIMELINE, name, span(run), args));
    }
    events
}

fn of_interaction(&Interaction { number, kind, timing }: &Interaction) -> [Value; 2] {
    let data = json!({
        "frame": FRAME, "type": kind, "interactionId": number, "timeStamp": timing.happened, "duration": timing.latency(),
        "processingStart": timing.started, "processingEnd": timing.ended,
    });
    let ends = [("b", timing.happened, json!({ "data": data })), ("e", timing.shown, json!({}))];
    ends.map(|(phase, at, args)| {
        with(event(phase, TIMELINE, "EventTiming", at, args), "id", format!("{number:#x}"))
    })
}

/// A sample where each stretch begins and ends. Node 1 is the root, 2 stands for no script, and a stack's follows.
fn profile(page: &Page, stretches: &[Stretch]) -> [Value; 2] {
    let is_script = |stack: &usize| page.kind_of(*stack).is_some_and(Kind::is_script);
    let node_of = |stack: usize| {
        std::iter::successors(Some(stack), |stack| Some(page.stacks[*stack].caller))
            .take(2)
            .find(is_script)
            .map(|stack| stack + 2)
    };
    let plain = |name| json!({ "functionName": name, "scriptId": 0, "codeType": "other" });
    let mut nodes = vec![
        json!({ "id": 1, "callFrame": plain("(root)") }),
        json!({ "id": 2, "parent": 1, "callFrame": plain("(program)") }),
    ];
    nodes.extend((0..page.stacks.len()).filter(is_script).map(|stack| {
        let name = &page.functions[page.stacks[stack].function].name;
        let line = name.line.map(|line| line - 1);
        let frame = json!({ "functionName": name.label, "url": name.file, "lineNumber": line, "columnNumber": 0, "scriptId": 1, "codeType": "JS" });
        json!({ "id": stack + 2, "parent": node_of(page.stacks[stack].caller).unwrap_or(1), "callFrame": frame })
    }));
    let mut samples: Vec<(i64, usize)> = Vec::new();
    for stretch in stretches {
        // DevTools would put a sample's functions around an event that begins at the same time.
        let start = micros(stretch.start) + 1;
        samples.pop_if(|last| last.0 + 1 >= start);
        samples.extend([(start, node_of(stretch.stack).unwrap_or(2)), (micros(stretch.end).max(start), 2)]);
    }
    let deltas: Vec<_> =
        samples.iter().scan(micros(0.0), |last, (at, _)| Some(at - std::mem::replace(last, *at))).collect();
    let growth =
        json!({ "nodes": nodes, "samples": samples.iter().map(|sample| sample.1).collect::<Vec<_>>() });
    let data = [
        ("Profile", json!({ "startTime": micros(0.0) })),
        ("ProfileChunk", json!({ "cpuProfile": growth, "timeDeltas": deltas })),
    ];
    data.map(|(name, data)| with(event("P", SAMPLER, name, 0.0, json!({ "data": data })), "id", "0x1"))
}
