//! The sampler's chunks: which function ran when.

use std::borrow::Cow;
use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Deserialize;

use super::address;
use super::events::ThreadKey;

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct CallFrame<'a> {
    #[serde(borrow)]
    function_name: Cow<'a, str>,
    #[serde(borrow)]
    url: Cow<'a, str>,
    line_number: Option<i64>,
    column_number: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Frame {
    pub name: String,
    /// The key of its script's URL, and what may be shown of that.
    pub url: u64,
    pub file: String,
    /// The line and column of its parameters, from 0. The engine's own functions have none.
    pub place: Option<(u32, u32)>,
}

#[derive(Default)]
pub(super) struct Frames {
    pub all: IndexSet<Frame, FxBuildHasher>,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Chunk<'a> {
    #[serde(borrow)]
    cpu_profile: Growth<'a>,
    time_deltas: Vec<f64>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Growth<'a> {
    #[serde(borrow)]
    nodes: Vec<Node<'a>>,
    samples: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Node<'a> {
    id: u32,
    parent: Option<u32>,
    #[serde(borrow)]
    call_frame: CallFrame<'a>,
}

#[derive(Default)]
struct Profile {
    thread: Option<i64>,
    start_micros: f64,
    nodes: FxHashMap<u32, (Option<u32>, u32)>,
    /// Each chunk's time, with the node and the microseconds since the last sample of each of its samples.
    chunks: Vec<(f64, Vec<(u32, f32)>)>,
}

/// By process and id, since the chunks are written by another thread.
#[derive(Default)]
pub(super) struct Profiles(BTreeMap<(i64, u64), Profile>);

#[derive(Default)]
pub(super) struct Samples {
    /// Each node's caller and frame. Callers have lower ids.
    pub nodes: BTreeMap<u32, (Option<u32>, u32)>,
    /// In order of time, each with its node.
    pub all: Vec<(f64, u32)>,
}

impl Frame {
    fn new(call: CallFrame, first: i64) -> Frame {
        let from_zero = |number: i64| (number - first).clamp(0, u32::MAX.into()) as u32;
        let line = call.line_number.filter(|line| *line >= 0);
        Frame {
            name: call.function_name.into_owned(),
            url: address::key(&call.url),
            file: address::file(&call.url),
            place: line.map(|line| (from_zero(line), from_zero(call.column_number.unwrap_or(0).max(0)))),
        }
    }

    /// A `FunctionCall` counts lines and columns from 1, and the sampler from 0.
    pub fn called(call: CallFrame) -> Frame {
        Frame::new(call, 1)
    }

    pub fn script(url: &str) -> Frame {
        Frame::new(CallFrame { url: url.into(), line_number: Some(0), ..CallFrame::default() }, 0)
    }
}

impl Frames {
    pub fn intern(&mut self, frame: Frame) -> u32 {
        self.all.insert_full(frame).0 as u32
    }
}

impl Profiles {
    pub fn begin(&mut self, key: (i64, u64), thread: i64, start_micros: f64) {
        let profile = self.0.entry(key).or_default();
        (profile.thread, profile.start_micros) = (Some(thread), start_micros);
    }

    pub fn add(&mut self, key: (i64, u64), at: f64, chunk: Chunk, frames: &mut Frames) {
        let profile = self.0.entry(key).or_default();
        for Node { id, parent, call_frame } in chunk.cpu_profile.nodes {
            profile.nodes.insert(id, (parent, frames.intern(Frame::new(call_frame, 0))));
        }
        let deltas = chunk.time_deltas.into_iter().map(|micros| micros as f32);
        profile.chunks.push((at, chunk.cpu_profile.samples.into_iter().zip(deltas).collect()));
    }

    /// The thread's profile with the most chunks: a page may also sample itself.
    pub fn of(self, (process, thread): ThreadKey) -> Samples {
        let own =
            self.0.into_iter().filter(|(key, profile)| key.0 == process && profile.thread == Some(thread));
        let Some(mut profile) = own.map(|(_, profile)| profile).max_by_key(|profile| profile.chunks.len())
        else {
            return Samples::default();
        };
        profile.chunks.sort_by(|a, b| a.0.total_cmp(&b.0));
        let samples = profile.chunks.into_iter().flat_map(|(_, samples)| samples);
        let timed = samples.scan(profile.start_micros, |micros, (node, delta)| {
            *micros += f64::from(delta);
            Some((*micros / 1000.0, node))
        });
        let mut all: Vec<_> = timed.collect();
        // A delta can be negative.
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        Samples { nodes: profile.nodes.into_iter().collect(), all }
    }
}
