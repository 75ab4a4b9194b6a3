//! Opens a recording as a scenario.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use loopsim_core::{Failure, Limits};
use loopsim_scenarios::RECORDINGS;
use sha2::{Digest, Sha256};

use super::folder::{self, Folder};
use super::header::Header;
use super::source::{Content, Source};
use crate::folder::hash;
use crate::recording::{self, Recorded};

/// A trace's argument may end in this and the process to replay, so that the choice goes wherever the name does.
pub const PROCESS_MARK: char = '#';

/// A trace is too large to keep, so it is hashed as it is read.
struct Hashing<R>(R, Sha256);

impl<R: Read> Read for Hashing<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|count| self.1.update(&buffer[..*count]))
    }
}

/// The built-in recordings are named by their files.
pub(super) fn built_in_names() -> impl Iterator<Item = &'static str> {
    RECORDINGS.iter().filter_map(|(file, _)| file.split('.').next())
}

/// `None` if `argument` names no recording.
pub(super) fn read(argument: &str, limits: &Limits) -> Option<Result<Source, Failure>> {
    let marked = argument
        .rsplit_once(PROCESS_MARK)
        .and_then(|(file, process)| Some((file, Some(process.parse().ok()?))));
    let (given, process) = marked.unwrap_or((argument, None));
    let built_in = built_in_names()
        .position(|name| name == given.to_lowercase().replace('_', "-"))
        .map(|at| RECORDINGS[at]);
    let file = built_in.map_or(given, |(file, _)| file);
    let (path, bytes) = (Path::new(file), built_in.map(|(_, bytes)| bytes));
    let read = match bytes {
        Some(bytes) if recording::is_trace(path) => trace(bytes, process, limits),
        None if recording::is_trace(path) => match File::open(path) {
            Ok(opened) => trace(opened, process, limits),
            Err(error) => Err(Failure::input(format!("cannot read this file: {error}"))),
        },
        _ if process.is_some() => Err(Failure::input("--process is for a Chrome trace, which this is not")),
        Some(bytes) => capture(file, bytes),
        None if recording::is_capture(path) => {
            folder::read_recording(path, limits).and_then(|bytes| capture(file, &bytes))
        }
        None => return None,
    };
    let placed = |failure: Failure| {
        let line = failure.line;
        failure.at(file, line)
    };
    Some(read.map(|(recorded, of_bytes)| source(argument, file, recorded, of_bytes)).map_err(placed))
}

fn capture(file: &str, bytes: &[u8]) -> Result<(Recorded, String), Failure> {
    Ok((recording::read_capture(file, bytes)?, hash(bytes)))
}

fn trace(bytes: impl Read, process: Option<i64>, limits: &Limits) -> Result<(Recorded, String), Failure> {
    let mut hashing = Hashing(bytes, Sha256::new_with_prefix(process.unwrap_or_default().to_le_bytes()));
    let recorded = recording::read_trace(BufReader::with_capacity(1 << 16, &mut hashing), process, limits)?;
    Ok((recorded, hash(hashing.1.finalize())))
}

fn source(argument: &str, file: &str, recorded: Recorded, of_bytes: String) -> Source {
    let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    Source {
        argument: argument.to_owned(),
        name: stem.strip_suffix(".json").filter(|name| !name.is_empty()).unwrap_or(&stem).to_owned(),
        file: file.to_owned(),
        text: String::new(),
        header: Header {
            description: recorded.description.clone(),
            hosts: vec![recorded.host.to_owned()],
            until: Some(recorded.horizon),
            units: recorded.units(),
            stray_line: None,
        },
        content: Content::Recording(Box::new(recorded), of_bytes),
        grid: None,
        folder: Arc::new(Folder::none()),
    }
}
