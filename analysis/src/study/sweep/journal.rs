//! `journal.jsonl`: one line per finished run, appended as it ends. The tables are made from it.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use loopsim_core::{End, Failure, Finding, Outcome, Summary};
use rayon::prelude::*;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::manifest::Manifest;
use crate::folder::{cannot, replace};
use crate::study::budget::{Measure, Measured};
use crate::text::one_line;

pub(super) const FILE: &str = "journal.jsonl";
/// An error may quote a huge value, and a spreadsheet's cell is limited.
const ERROR_LETTERS: usize = 1_000;
/// How much memory a batch of records, and what is made of them, may take.
const BATCH_BYTES: usize = 16 << 20;

/// A run's place in the tables. Replications count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RunId {
    pub point: u32,
    pub rep: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Record {
    /// The point's key, in hexadecimal.
    point: String,
    rep: u32,
    pub end: String,
    /// Why the run failed, if it did.
    pub error: String,
    /// The errors that a browser only reports.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub uncaught: String,
    /// In the order of [`Summary::STATS`].
    pub metrics: BTreeMap<String, Vec<Option<f64>>>,
}

/// As much of a record as names its metrics, which is far cheaper to read than their figures.
#[derive(Deserialize)]
pub(super) struct MetricNames {
    pub metrics: BTreeMap<String, IgnoredAny>,
}

impl Record {
    pub fn new(key: u64, rep: u32, outcome: Outcome, scenario_folder: &Path) -> Record {
        let is_uncaught =
            |finding: &&Finding| matches!(finding.kind, "uncaught-error" | "unhandled-rejection");
        let uncaught = outcome.findings.iter().filter(is_uncaught).map(|finding| {
            let failure = Failure::new(&finding.message);
            finding.file.iter().fold(failure, |failure, file| failure.at(file, finding.line))
        });
        let stats = |summary: Summary| Summary::STATS.iter().map(|stat| summary.stat(stat)).collect();
        // The figures of a run that broke off would bias the means, and a runaway's names would swell every row.
        let metrics = outcome.metrics.into_iter().filter(|_| outcome.error.is_none());
        Record {
            point: format!("{key:016x}"),
            rep,
            end: outcome.end.name().to_owned(),
            error: in_one_cell(outcome.error.iter().chain(&outcome.failed_checks).cloned(), scenario_folder),
            uncaught: in_one_cell(uncaught, scenario_folder),
            metrics: metrics.map(|(name, summary)| (name, stats(summary))).collect(),
        }
    }

    pub fn line(&self) -> Vec<u8> {
        let mut line = serde_json::to_vec(self).expect("a record has only text keys");
        line.push(b'\n');
        line
    }

    /// Whether this run confirms `stored`. A later release may word an error differently, and add metrics.
    pub fn agrees_with(&self, stored: &Record) -> bool {
        self.end == stored.end
            && stored.metrics.iter().all(|(name, stats)| self.metrics.get(name) == Some(stats))
    }

    pub fn failed(&self) -> bool {
        !self.error.is_empty()
    }

    pub fn starved(&self) -> bool {
        self.end == End::Starved.name()
    }
}

/// Files are named from the scenario's folder, so that shards agree wherever each machine keeps it.
fn in_one_cell(failures: impl Iterator<Item = Failure>, scenario_folder: &Path) -> String {
    let texts = failures.map(|mut failure| {
        let file = failure.file.as_ref().and_then(|file| Path::new(file).strip_prefix(scenario_folder).ok());
        failure.file = file.map(|file| file.display().to_string()).or(failure.file);
        failure.to_string()
    });
    one_line(&texts.collect::<Vec<_>>().join("; "), ERROR_LETTERS)
}

impl Measured for Record {
    fn end(&self) -> &str {
        &self.end
    }

    fn value(&self, measure: &Measure) -> Option<f64> {
        *self.metrics.get(&measure.metric)?.get(measure.stat)?
    }

    fn metrics(&self) -> Vec<&str> {
        self.metrics.keys().map(String::as_str).collect()
    }
}

/// Where a line is in the file.
#[derive(Clone, Copy)]
struct Span {
    start: u64,
    length: u64,
}

/// A journal's index. The records themselves stay on disk.
pub(super) struct Journal {
    path: PathBuf,
    /// The key of each point.
    pub keys: Vec<u64>,
    spans: BTreeMap<RunId, Span>,
    /// Where the last whole line ends.
    end: u64,
    /// How many runs belong to no point of the manifest.
    pub strangers: u64,
    /// One of the runs that ended in an error.
    pub an_error: Option<RunId>,
    appender: Option<File>,
}

impl Journal {
    /// Indexes the journal in `folder`. A line that a crash tore is passed over, so its run counts as not done.
    pub fn scan(folder: &Path, manifest: &Manifest) -> Result<Journal, Failure> {
        let path = folder.join(FILE);
        let mut journal = Journal {
            keys: keys(manifest),
            path,
            spans: BTreeMap::new(),
            end: 0,
            strangers: 0,
            an_error: None,
            appender: None,
        };
        match File::open(&journal.path).and_then(|file| journal.index(file)) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                Err(cannot("read", &journal.path)(cause))
            }
            _ => Ok(journal),
        }
    }

    fn index(&mut self, file: File) -> io::Result<()> {
        let points: HashMap<u64, u32> = self.keys.iter().copied().zip(0..).collect();
        let (mut reader, mut line) = (BufReader::new(file), Vec::new());
        while reader.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
            let span = Span { start: self.end, length: line.len() as u64 };
            if let Ok(Record { point, rep: rep @ 1.., end, .. }) = serde_json::from_slice(&line) {
                match u64::from_str_radix(&point, 16).ok().and_then(|key| points.get(&key)) {
                    Some(&point) => {
                        let run = RunId { point, rep };
                        self.spans.insert(run, span);
                        self.an_error = self.an_error.or((end == End::Error.name()).then_some(run));
                    }
                    None => self.strangers += 1,
                }
            }
            self.end += span.length;
            line.clear();
        }
        Ok(())
    }

    /// Frees what only writing needs.
    pub fn without_keys(self) -> Journal {
        Journal { keys: Vec::new(), ..self }
    }

    pub fn has(&self, run: RunId) -> bool {
        self.spans.contains_key(&run)
    }

    pub fn runs(&self) -> impl Iterator<Item = RunId> {
        self.spans.keys().copied()
    }

    /// Hands `line` to the operating system at once, so that it outlives this process.
    pub fn append(&mut self, run: RunId, line: &[u8]) -> Result<(), Failure> {
        // After a failed write the file is opened anew, which cuts off the torn line.
        let open = || {
            let file = File::options().create(true).append(true).open(&self.path)?;
            file.set_len(self.end).map(|()| file)
        };
        let written = self
            .appender
            .take()
            .map_or_else(open, Ok)
            .and_then(|mut file| file.write_all(line).map(|()| file));
        self.appender = Some(written.map_err(cannot("write", &self.path))?);
        let span = Span { start: self.end, length: line.len() as u64 };
        self.spans.insert(run, span);
        self.end += span.length;
        Ok(())
    }

    /// The lines of those of `runs` that are stored.
    pub fn lines(
        &self,
        runs: impl Iterator<Item = RunId>,
    ) -> impl Iterator<Item = Result<(RunId, Vec<u8>), Failure>> {
        let (mut reader, mut position) = (None, 0);
        let mut read = move |span: Span| {
            let reader = match &mut reader {
                Some(reader) => reader,
                None => reader.insert(BufReader::with_capacity(1 << 16, File::open(&self.path)?)),
            };
            let mut line = vec![0; span.length as usize];
            reader.seek_relative(span.start as i64 - position as i64)?;
            position = span.start + span.length;
            reader.read_exact(&mut line).map(|()| line)
        };
        let stored = runs.filter_map(|run| Some((run, *self.spans.get(&run)?)));
        stored.map(move |(run, span)| Ok((run, read(span).map_err(cannot("read", &self.path))?)))
    }

    /// Applies `digest` to the records of `runs` on all threads, and gives `take` the results in order, in batches.
    pub fn read<R: DeserializeOwned, T: Send>(
        &self,
        runs: impl Iterator<Item = RunId> + Send,
        bytes_per_result: usize,
        digest: impl Fn(RunId, R) -> T + Sync,
        mut take: impl FnMut(Vec<T>) -> Result<(), Failure> + Send,
    ) -> Result<(), Failure> {
        let mut lines = self.lines(runs);
        let mut next_batch = || {
            let (mut batch, mut bytes) = (Vec::new(), 0);
            while bytes < BATCH_BYTES
                && let Some((run, line)) = lines.next().transpose()?
            {
                bytes += line.len() + bytes_per_result;
                batch.push((run, line));
            }
            Ok::<_, Failure>(batch)
        };
        let parse = |(run, line): &(RunId, Vec<u8>)| {
            let record =
                serde_json::from_slice(line).map_err(|cause| cannot("read", &self.path)(cause.into()))?;
            Ok(digest(*run, record))
        };
        // While one batch is digested, the one before it is taken and the one after it is read.
        let (mut batch, mut digested) = (next_batch()?, Vec::new());
        while !batch.is_empty() {
            let (next, done) = rayon::join(
                || take(digested).and_then(|()| next_batch()),
                || batch.par_iter().map(parse).collect::<Result<Vec<T>, Failure>>(),
            );
            (batch, digested) = (next?, done?);
        }
        take(digested)
    }

    /// Puts the file in table order, unless it is so already. Its bytes then do not depend on threads or interruptions.
    pub fn sort(self) -> Result<(), Failure> {
        let mut spans = self.spans.values();
        let sorted_length = spans.try_fold(0, |end, span| (span.start == end).then_some(end + span.length));
        if sorted_length == self.path.metadata().ok().map(|file| file.len()) {
            return Ok(());
        }
        replace(&self.path, |draft| {
            self.lines(self.runs())
                .try_for_each(|line| draft.write_all(&line.map_err(io::Error::other)?.1))?;
            // The old file is about to go, so this one must survive a power cut.
            draft.sync()
        })
    }
}

/// A point that repeats an earlier one takes the next free key.
fn keys(manifest: &Manifest) -> Vec<u64> {
    let mut keys: Vec<u64> =
        (0..manifest.points.len()).into_par_iter().map(|point| manifest.key(point)).collect();
    let mut repeats = HashMap::new();
    for key in &mut keys {
        *key = key.wrapping_add(*repeats.entry(*key).and_modify(|count| *count += 1).or_insert(0));
    }
    keys
}
