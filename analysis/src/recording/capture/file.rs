//! The lines of a capture, sorted by process. docs/capture-format.md describes them.

use indexmap::IndexMap;
use loopsim_core::Failure;
use serde::Deserialize;

/// The newest format; every older one must stay readable.
const FORMAT: u64 = 1;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Header {
    pub node: String,
    pub libuv: String,
    pub program: String,
    pub cores: u32,
    pub pool_size: u32,
    pub started_ms: f64,
    pub start_left_out: bool,
    pub wall_clock: bool,
}

#[derive(Deserialize)]
struct Line {
    process: String,
    part: u64,
    #[serde(default)]
    hook_ns: f64,
    #[serde(default)]
    names: Vec<String>,
    #[serde(default)]
    events: Vec<i64>,
    stopped: Option<String>,
}

#[derive(Deserialize)]
struct Version {
    loopcap: u64,
}

#[derive(Default)]
pub(super) struct Log {
    pub header: Header,
    pub names: Vec<String>,
    pub events: Vec<i64>,
    /// Each measurement of what one call of a hook took.
    pub hook_ns: Vec<f64>,
    pub stopped: Option<String>,
    /// The line after a missing one, from which nothing of this process can be read.
    pub broken_at: Option<u32>,
    parts: u64,
}

pub(super) struct File {
    pub logs: Vec<Log>,
    pub first_bad_line: Option<u32>,
}

pub(super) fn read(name: &str, bytes: &[u8]) -> Result<File, Failure> {
    let (mut logs, mut first_bad_line) = (IndexMap::<String, Log>::new(), None);
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    for (text, number) in
        bytes.split(|byte| *byte == b'\n').zip(1..).filter(|(text, _)| !text.trim_ascii().is_empty())
    {
        let version = serde_json::from_slice::<Version>(text).ok().map(|version| version.loopcap);
        if let Some(format) = version.filter(|format| !(1..=FORMAT).contains(format)) {
            let message = format!("this loopsim reads capture format {FORMAT}, not {format}; upgrade it");
            return Err(Failure::input(message).at(name, Some(number)));
        }
        let Some(line) = version.and_then(|_| serde_json::from_slice::<Line>(text).ok()) else {
            first_bad_line = first_bad_line.or(Some(number));
            continue;
        };
        let log = logs.entry(line.process).or_default();
        if line.part != log.parts || log.broken_at.is_some() {
            log.broken_at = log.broken_at.or(Some(number));
            continue;
        }
        if line.part == 0 {
            log.header = serde_json::from_slice(text).unwrap_or_default();
        }
        log.hook_ns.extend((!line.events.is_empty()).then_some(line.hook_ns));
        log.names.extend(line.names);
        log.events.extend(line.events);
        (log.stopped, log.parts) = (line.stopped, log.parts + 1);
    }
    let logs: Vec<_> = logs.into_values().filter(|log| !log.events.is_empty()).collect();
    let cause = match first_bad_line {
        _ if !logs.is_empty() => return Ok(File { logs, first_bad_line }),
        Some(_) => "this is not a capture, or it is damaged from the start",
        None => "this capture is empty: no Node program ran a callback while it was recorded",
    };
    Err(Failure::input(format!("{cause}. `loopsim capture -- node server.js` makes one"))
        .at(name, first_bad_line))
}
