//! The outer form of a trace: an object or a bare array, gzipped or not.

use std::io::{BufRead, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use loopsim_core::{Failure, Limit, Limits};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::events::Events;
use super::source_maps::SourceMaps;
use super::stream::{Stop, Stream, parse};

pub(super) const HOW_TO_RECORD: &str = "Record one in the Performance panel of Chrome's DevTools and choose \"Save trace\"; docs/traces.md has the categories for Puppeteer and Playwright";

/// Files that are mistaken for traces, by a key at their top.
const OTHER_FILES: [(&str, &str); 6] = [
    ("samples", "a CPU profile, which has no tasks or inputs"),
    ("snapshot", "a heap snapshot"),
    ("log", "a HAR file of requests"),
    ("lighthouseVersion", "Lighthouse's report; its --save-assets writes the trace"),
    ("steps", "a flow of the Recorder panel"),
    ("scenario", "a result of loopsim"),
];

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Metadata {
    pub cpu_throttling: Value,
    pub network_throttling: Value,
    pub source_maps: SourceMaps,
}

#[derive(Default)]
pub(super) struct File {
    pub events: Events,
    pub metadata: Metadata,
    /// Set if it did not end as it should.
    pub stop: Option<Stop>,
    /// What it is instead, if it is no trace.
    other: Option<&'static str>,
}

pub(super) fn read(mut bytes: impl BufRead, limits: &Limits) -> Result<File, Failure> {
    let start =
        bytes.fill_buf().map_err(|error| Failure::input(format!("cannot read this file: {error}")))?;
    let (is_empty, is_zip) = (start.is_empty(), start.starts_with(b"PK"));
    let plain: Box<dyn Read> =
        if start.starts_with(&[0x1f, 0x8b]) { Box::new(MultiGzDecoder::new(bytes)) } else { Box::new(bytes) };
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(plain);
    let mut file = File::default();
    file.stop = file.take(&mut Stream::new(text, limits.trace_mb.saturating_mul(1_000_000))).err();
    let what = match file.stop {
        Some(Stop::TooLarge) => return Err(Failure::input(Limit::Trace.message(limits))),
        _ if file.events.count > 0 => return Ok(file),
        _ if is_empty => "empty",
        _ if is_zip => {
            "a zip archive. Playwright's trace.zip holds no tasks, but its browser.startTracing writes a Chrome trace"
        }
        _ if let Some(other) = file.other => other,
        // An error with a place would quote that line, which may be the whole trace.
        Some(Stop::Damaged(line)) => &format!("not JSON at line {line} (Perfetto's own format is not read)"),
        Some(Stop::Ended) => "cut short before its first event",
        None if file.events.unreadable > 0 => {
            "a list of things that lack a `ph`, or whose `pid`, `tid` or `ts` is no plain number"
        }
        None => "JSON without trace events",
    };
    Err(Failure::input(format!("this is no Chrome trace: it is {what}. {HOW_TO_RECORD}")))
}

impl File {
    fn take(&mut self, stream: &mut Stream<impl Read>) -> Result<(), Stop> {
        if stream.peek()? == b'[' {
            return self.take_events(stream);
        }
        if !stream.skip(b'{')? {
            return Err(stream.damaged(1));
        }
        while !stream.skip(b'}')? {
            match stream.value(|bytes| parse::<String>(bytes))?.ok_or_else(|| stream.damaged(1))?.as_str() {
                "traceEvents" if stream.peek()? == b'[' => self.take_events(stream)?,
                "metadata" => match stream.value(|bytes| parse(bytes))? {
                    Some(metadata) => self.metadata = metadata,
                    None => self.events.unreadable += 1,
                },
                key => {
                    self.other =
                        self.other.or(OTHER_FILES.iter().find(|file| file.0 == key).map(|file| file.1));
                    stream.value(|bytes| parse::<IgnoredAny>(bytes))?;
                }
            }
        }
        Ok(())
    }

    fn take_events(&mut self, stream: &mut Stream<impl Read>) -> Result<(), Stop> {
        stream.skip(b'[')?;
        while !stream.skip(b']')? {
            let add =
                |bytes: &[u8]| Ok(parse(bytes)?.map(|(event, length)| (self.events.add(&event), length)));
            self.events.unreadable += u64::from(stream.value(add)?.flatten().is_none());
        }
        Ok(())
    }
}
