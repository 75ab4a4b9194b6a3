//! Gives each moment of a task to the functions that were running.

use std::collections::BTreeMap;

use loopsim_replay::page::{Function, Kind, Name, Stack};
use rustc_hash::FxHashMap;

use super::address;
use super::events::{Event, What};
use super::profile::{Frame, Frames, Samples};
use super::source_maps::SourceMaps;
use crate::recording::figures::median;

/// So many of the costliest functions get parameters. The time of the others goes to their callers.
const MOST_FUNCTIONS: usize = 200;
const LEAST_MS: f64 = 0.5;
const NATIVE: [(Kind, &str); 3] =
    [(Kind::Layout, "(layout)"), (Kind::Paint, "(paint)"), (Kind::Parsing, "(parsing)")];

pub(super) struct Functions<'a> {
    frames: &'a Frames,
    maps: &'a SourceMaps,
    samples: &'a Samples,
    pub list: Vec<Function>,
    pub stacks: Vec<Stack>,
    stack_ids: FxHashMap<(usize, usize), usize>,
    by_frame: FxHashMap<u32, usize>,
    by_node: FxHashMap<u32, usize>,
}

/// The events among `events` that `is_wanted` picks, without those inside others.
pub(super) fn outermost<'a>(
    events: impl IntoIterator<Item = &'a Event>,
    is_wanted: impl Fn(&What) -> bool,
) -> impl Iterator<Item = &'a Event> {
    let mut end = f64::MIN;
    events.into_iter().filter(move |event| {
        let is_outermost = is_wanted(&event.what) && event.at >= end;
        end = if is_outermost { event.end() } else { end };
        is_outermost
    })
}

fn calls(events: &[Event]) -> impl Iterator<Item = (u32, &Event)> {
    let calls = outermost(events, |what| matches!(what, What::Call(..)));
    calls.filter_map(|event| if let What::Call(frame, _) = event.what { Some((frame, event)) } else { None })
}

/// The time of each frame with all that it called. Without samples, only what the browser called is known.
fn totals(samples: &Samples, events: &[Event]) -> BTreeMap<u32, f64> {
    let mut totals = BTreeMap::new();
    let interval = median(samples.all.windows(2).take(10_000).map(|pair| pair[1].0 - pair[0].0));
    let mut by_node: FxHashMap<u32, f64> = FxHashMap::default();
    for pair in samples.all.windows(2) {
        // The sampler may stand still while the thread sleeps.
        *by_node.entry(pair[0].1).or_default() += (pair[1].0 - pair[0].0).min(20.0 * interval);
    }
    for (node, (caller, frame)) in samples.nodes.iter().rev() {
        let ms = by_node.get(node).copied().unwrap_or(0.0);
        caller.iter().for_each(|caller| *by_node.entry(*caller).or_default() += ms);
        *totals.entry(*frame).or_default() += ms;
    }
    for (frame, event) in calls(events).filter(|_| samples.all.is_empty()) {
        *totals.entry(frame).or_default() += event.ms;
    }
    totals
}

/// `detail` is 0 for its own name, 1 to add its line, and 2 to add its column.
fn label(frame: &Frame, detail: usize) -> String {
    let (name, (line, column)) = (address::label(&frame.name), frame.place.unwrap_or_default());
    let (line, column) = (u64::from(line) + 1, u64::from(column) + 1);
    match (if name.is_empty() { "anonymous" } else { &name }, detail.max(usize::from(name.is_empty()))) {
        _ if name.is_empty() && (line, column) == (1, 1) => format!("script@{}", frame.file),
        (name, 0) => name.to_owned(),
        (name, 1) => format!("{name}@{}:{line}", frame.file),
        (name, _) => format!("{name}@{}:{line}:{column}", frame.file),
    }
}

fn name(frame: &Frame, label: String) -> Name {
    Name { label, file: frame.file.clone(), line: frame.place.map(|(line, _)| line.saturating_add(1)) }
}

impl<'a> Functions<'a> {
    pub fn new(
        frames: &'a Frames,
        maps: &'a SourceMaps,
        samples: &'a Samples,
        events: &[Event],
    ) -> Functions<'a> {
        let mut costliest: Vec<_> = totals(samples, events).into_iter().collect();
        costliest.retain(|(frame, ms)| *ms >= LEAST_MS && frames.all[*frame as usize].place.is_some());
        costliest.sort_by(|a, b| b.1.total_cmp(&a.1));
        costliest.truncate(MOST_FUNCTIONS);
        let originals: Vec<_> =
            costliest.iter().map(|(frame, _)| maps.original(&frames.all[*frame as usize])).collect();
        let labels: Vec<_> =
            originals.iter().map(|frame| [0, 1, 2].map(|detail| label(frame, detail))).collect();
        let (mut list, mut by_frame) = (Vec::<Function>::new(), FxHashMap::default());
        for (((frame, _), original), own) in costliest.iter().zip(&originals).zip(&labels) {
            let is_clear = |detail: &usize| {
                labels.iter().all(|other| other[*detail] != own[*detail] || other[2] == own[2])
                    && NATIVE.iter().all(|native| native.1 != own[*detail])
            };
            let label = own[(0..2).find(is_clear).unwrap_or(2)].clone();
            // A script that was loaded twice has each of its functions twice.
            let index = list.iter().position(|known| known.name.label == label).unwrap_or_else(|| {
                let kind = if original.name.is_empty() { Kind::Anonymous } else { Kind::Script };
                list.push(Function { name: name(original, label), kind });
                list.len() - 1
            });
            by_frame.insert(*frame, index);
        }
        list.extend(
            NATIVE.map(|(kind, label)| Function {
                name: Name { label: label.into(), ..Name::default() },
                kind,
            }),
        );
        let (stacks, stack_ids, by_node) =
            (vec![Stack::default()], FxHashMap::default(), FxHashMap::default());
        let mut functions = Functions { frames, maps, samples, list, stacks, stack_ids, by_frame, by_node };
        for (node, (caller, frame)) in &samples.nodes {
            let outer = caller.and_then(|caller| functions.by_node.get(&caller).copied()).unwrap_or(0);
            let stack = functions.with_frame(outer, *frame);
            functions.by_node.insert(*node, stack);
        }
        functions
    }

    fn with_frame(&mut self, caller: usize, frame: u32) -> usize {
        self.by_frame.get(&frame).copied().map_or(caller, |function| self.with_function(caller, function))
    }

    fn with_function(&mut self, caller: usize, function: usize) -> usize {
        let outer = std::iter::successors(Some(caller), |stack| Some(self.stacks[*stack].caller));
        if outer.take_while(|stack| *stack > 0).any(|stack| self.stacks[stack].function == function) {
            return caller;
        }
        *self.stack_ids.entry((caller, function)).or_insert_with(|| {
            self.stacks.push(Stack { caller, function });
            self.stacks.len() - 1
        })
    }

    pub fn name_of(&self, frame: u32) -> Name {
        self.by_frame.get(&frame).map(|function| self.list[*function].name.clone()).unwrap_or_else(|| {
            let original = self.maps.original(&self.frames.all[frame as usize]);
            name(&original, label(&original, 0))
        })
    }

    fn samples_within(&self, from: f64, to: f64) -> &'a [(f64, u32)] {
        let [from, to] =
            [from, to.max(from)].map(|time| self.samples.all.partition_point(|sample| sample.0 < time));
        &self.samples.all[from..to]
    }

    fn frame_of(&self, node: u32) -> Option<&'a Frame> {
        self.samples.nodes.get(&node).map(|(_, frame)| &self.frames.all[*frame as usize])
    }

    /// Whether functions with these names were innermost for longer than `ms`, between two times.
    pub fn is_in_any(&self, names: &[&str], from: f64, to: f64, ms: f64) -> bool {
        let samples = self.samples_within(from, to);
        let count = samples
            .iter()
            .filter_map(|sample| self.frame_of(sample.1))
            .filter(|frame| names.contains(&frame.name.as_str()))
            .count();
        count as f64 * (to - from) > ms * samples.len() as f64
    }

    /// When the script's stack changed within `task`, and to what.
    fn script_stacks(&mut self, task: &Event, inner: &[Event]) -> Vec<(f64, usize)> {
        let samples = self.samples_within(task.at, task.end());
        if samples.is_empty() {
            let spans = calls(inner)
                .flat_map(|(frame, call)| [(call.at, self.with_frame(0, frame)), (call.end(), 0)]);
            return spans.collect();
        }
        let stack = |sample: &(f64, u32)| self.by_node.get(&sample.1).copied().unwrap_or(0);
        // The collector's samples have no stack, nor have others that the engine takes for itself. Within a script,
        // they go to what ran before.
        let scripts: Vec<_> =
            outermost(inner, |what| matches!(what, What::Call(..) | What::Microtasks)).collect();
        let has_own_stack = |sample: &&(f64, u32)| {
            let script = scripts[..scripts.partition_point(|script| script.at <= sample.0)].last();
            let is_engines = || self.frame_of(sample.1).is_some_and(|frame| frame.name.starts_with('('));
            stack(sample) > 0 || !(script.is_some_and(|script| sample.0 < script.end()) && is_engines())
        };
        let mut changes: Vec<_> =
            samples.iter().filter(has_own_stack).map(|sample| (sample.0, stack(sample))).collect();
        changes.dedup_by_key(|change| change.1);
        changes.iter_mut().take(1).for_each(|first| first.0 = task.at);
        changes
    }

    /// When the stack changed within `task`, from its start. `None` stands for the recorder's own work.
    pub fn stacks_within(&mut self, task: &Event, inner: &[Event]) -> Vec<(f64, Option<usize>)> {
        let script = self.script_stacks(task, inner);
        let natives: Vec<_> =
            outermost(inner, |what| matches!(what, What::Native(_) | What::SamplerStart)).collect();
        let edges = natives.iter().flat_map(|native| [native.at, native.end()]);
        let mut times: Vec<_> = edges.chain(script.iter().map(|change| change.0)).chain([task.at]).collect();
        times.sort_by(f64::total_cmp);
        let stack_at = |time: f64| {
            let stack = script[..script.partition_point(|change| change.0 <= time)]
                .last()
                .map_or(0, |change| change.1);
            let native = natives[..natives.partition_point(|native| native.at <= time)].last();
            let stack = match native.filter(|native| time < native.end()).map(|native| &native.what) {
                // The parser runs scripts, which are no part of parsing.
                Some(What::Native(kind)) if stack == 0 || *kind != Kind::Parsing => {
                    let function = self.list.iter().rposition(|function| function.kind == *kind);
                    function.map(|function| self.with_function(stack, function))
                }
                Some(What::SamplerStart) => None,
                _ => Some(stack),
            };
            (time, stack)
        };
        times.into_iter().map(stack_at).collect()
    }
}
