//! A CSV file that a thread of its own formats and writes while the run goes on.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

const BATCH: usize = 4096;
/// The run waits for the writer when it is this many batches ahead, which bounds memory.
const BATCHES_AHEAD: usize = 32;

type Writer<Item> = (SyncSender<Vec<Item>>, JoinHandle<io::Result<()>>);

/// Turns items into lines.
pub(super) trait Format: Default {
    type Item: Send + 'static;
    const HEADER: &str;

    fn write(&mut self, item: Self::Item, out: &mut Vec<u8>);
}

/// Rows go to `NAME.part` until the end, so a run that turns out to be bad input spoils no earlier result.
pub(super) struct Stream<F: Format> {
    path: PathBuf,
    batch: Vec<F::Item>,
    writer: Option<Writer<F::Item>>,
}

impl<F: Format> Stream<F> {
    pub(super) fn create(path: PathBuf) -> io::Result<Self> {
        let mut file = File::create(path.with_added_extension("part"))?;
        let (sender, batches) = sync_channel::<Vec<F::Item>>(BATCHES_AHEAD);
        let thread = thread::Builder::new().spawn(move || {
            let (mut format, mut text) = (F::default(), Vec::new());
            writeln!(file, "{}", F::HEADER)?;
            batches.into_iter().try_for_each(|batch| {
                text.clear();
                batch.into_iter().for_each(|item| format.write(item, &mut text));
                file.write_all(&text)
            })
        })?;
        Ok(Stream { path, batch: Vec::new(), writer: Some((sender, thread)) })
    }

    #[inline]
    pub(super) fn push(&mut self, item: F::Item) {
        self.batch.push(item);
        if self.batch.len() == BATCH {
            self.send();
        }
    }

    fn send(&mut self) {
        let batch = std::mem::replace(&mut self.batch, Vec::with_capacity(BATCH));
        // A writer that has failed hangs up; `finish` reports why.
        _ = self.writer.as_ref().map(|(sender, _)| sender.send(batch));
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn finish(&mut self) -> io::Result<()> {
        self.send();
        self.join()?;
        // Renaming over an old file would make some file systems flush the new one first.
        _ = fs::remove_file(&self.path);
        fs::rename(self.path.with_added_extension("part"), &self.path)
    }

    fn join(&mut self) -> io::Result<()> {
        let Some((sender, thread)) = self.writer.take() else { return Ok(()) };
        drop(sender);
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl<F: Format> Drop for Stream<F> {
    fn drop(&mut self) {
        _ = self.join();
        _ = fs::remove_file(self.path.with_added_extension("part"));
    }
}
