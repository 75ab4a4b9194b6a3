//! `journal.jsonl`: one line per finished run, appended as it ends. The tables are made from it.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use loopsim_core::{End, Failure};
use rayon::prelude::*;
use serde::de::DeserializeOwned;

use super::manifest::Manifest;
use crate::folder::{JOURNAL, cannot, replace};
use crate::study::record::Record;

/// How much memory a batch of records, and what is made of them, may take.
const BATCH_BYTES: usize = 16 << 20;

/// A run's place in the tables. Replications count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RunId {
    pub point: u32,
    pub rep: u32,
}

type Line = Result<(RunId, Vec<u8>), Failure>;

/// Where a line is in the file.
#[derive(Clone, Copy)]
struct Span {
    start: u64,
    length: u32,
    /// False if the run is to be done again. Until it is, its line is kept.
    serves: bool,
}

/// A journal's index. The records themselves stay on disk.
#[derive(Default)]
pub(crate) struct Journal {
    path: PathBuf,
    /// The key of each point.
    keys: Vec<u64>,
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
    /// Indexes the journal in `folder`. A run that the machine ended counts as not done.
    pub(super) fn for_resuming(folder: &Path, manifest: &Manifest) -> Result<Journal, Failure> {
        Journal::scan(folder, manifest, false)
    }

    /// The same, but such a run stands as the failure that it was.
    pub(super) fn for_merging(folder: &Path, manifest: &Manifest) -> Result<Journal, Failure> {
        Journal::scan(folder, manifest, true)
    }

    fn scan(folder: &Path, manifest: &Manifest, unrepeatable_serves: bool) -> Result<Journal, Failure> {
        let limits = manifest.limit_flags();
        let serves = |record: &Record| {
            (unrepeatable_serves || !record.unrepeatable)
                && record.cut_under.as_ref().is_none_or(|under| *under == limits)
                && manifest.series.iter().all(|metric| record.series.contains_key(metric))
        };
        let mut journal = Journal { keys: keys(manifest), path: folder.join(JOURNAL), ..Journal::default() };
        match File::open(&journal.path).and_then(|file| journal.index(file, serves)) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                Err(cannot("read", &journal.path)(cause))
            }
            _ => Ok(journal),
        }
    }

    /// A line that a crash tore is passed over, so its run counts as not done. Of two for one run, the later counts.
    fn index(&mut self, file: File, serves: impl Fn(&Record) -> bool) -> io::Result<()> {
        let points: HashMap<u64, u32> = self.keys.iter().copied().zip(0..).collect();
        let (mut reader, mut line) = (BufReader::new(file), Vec::new());
        while reader.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
            if let Ok(record @ Record { rep: 1.., .. }) = serde_json::from_slice(&line) {
                match u64::from_str_radix(&record.point, 16).ok().and_then(|key| points.get(&key)) {
                    Some(&point) => {
                        let (run, serves) = (RunId { point, rep: record.rep }, serves(&record));
                        self.spans.insert(run, Span { start: self.end, length: line.len() as u32, serves });
                        self.an_error =
                            self.an_error.or((serves && record.end == End::Error.name()).then_some(run));
                    }
                    None => self.strangers += 1,
                }
            }
            self.end += line.len() as u64;
            line.clear();
        }
        Ok(())
    }

    /// Frees what only writing needs.
    pub fn without_keys(self) -> Journal {
        Journal { keys: Vec::new(), ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    pub fn has(&self, run: RunId) -> bool {
        self.spans.get(&run).is_some_and(|span| span.serves)
    }

    /// The runs that are done.
    pub fn runs(&self) -> impl Iterator<Item = RunId> {
        self.spans.iter().filter(|(_, span)| span.serves).map(|(run, _)| *run)
    }

    pub fn add(&mut self, run: RunId, mut record: Record) -> Result<(), Failure> {
        (record.point, record.rep) = (format!("{:016x}", self.keys[run.point as usize]), run.rep);
        let mut line = serde_json::to_vec(&record).expect("a record has only text keys");
        line.push(b'\n');
        self.append(run, &line)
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
        self.spans.insert(run, Span { start: self.end, length: line.len() as u32, serves: true });
        self.end += line.len() as u64;
        Ok(())
    }

    /// The lines of those of `runs` that are done.
    pub fn lines(&self, runs: impl Iterator<Item = RunId>) -> impl Iterator<Item = Line> {
        self.read_spans(runs.filter_map(|run| Some((run, *self.spans.get(&run).filter(|span| span.serves)?))))
    }

    fn read_spans(&self, spans: impl Iterator<Item = (RunId, Span)>) -> impl Iterator<Item = Line> {
        let (mut reader, mut position) = (None, 0);
        let mut read = move |span: Span| {
            let reader = match &mut reader {
                Some(reader) => reader,
                None => reader.insert(BufReader::with_capacity(1 << 16, File::open(&self.path)?)),
            };
            let mut line = vec![0; span.length as usize];
            reader.seek_relative(span.start as i64 - position as i64)?;
            position = span.start + u64::from(span.length);
            reader.read_exact(&mut line).map(|()| line)
        };
        spans.map(move |(run, span)| Ok((run, read(span).map_err(cannot("read", &self.path))?)))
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
        let sorted_length =
            spans.try_fold(0, |end, span| (span.start == end).then_some(end + u64::from(span.length)));
        if sorted_length == self.path.metadata().ok().map(|file| file.len()) {
            return Ok(());
        }
        replace(&self.path, |draft| {
            self.read_spans(self.spans.iter().map(|(run, span)| (*run, *span)))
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
