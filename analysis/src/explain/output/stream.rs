//! A CSV file that a thread of its own formats and writes while the run goes on.

use std::io::Write;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use loopsim_core::{Failure, Time};

use crate::folder::{Draft, cannot};

const BATCH: usize = 4096;
/// The run waits for the writer when it is this many batches ahead, which bounds memory.
const BATCHES_AHEAD: usize = 32;

/// If the file got full, the time of the first row that it lacks.
type Ending = Result<Option<Time>, Failure>;
type Writer<Item> = (SyncSender<Vec<Item>>, JoinHandle<Ending>);

/// Turns items into lines.
pub(super) trait Format: Default {
    type Item: Send + 'static;
    const HEADER: &str;

    /// Gives the time of the row, if the item makes one.
    fn write(&mut self, item: Self::Item, out: &mut Vec<u8>) -> Option<Time>;
}

pub(super) struct Stream<F: Format> {
    batch: Vec<F::Item>,
    writer: Option<Writer<F::Item>>,
}

impl<F: Format> Stream<F> {
    /// The file ends with the last whole row that fits in `most_bytes`.
    pub(super) fn create(mut file: Draft, most_bytes: u64) -> Result<Self, Failure> {
        let (sender, batches) = sync_channel::<Vec<F::Item>>(BATCHES_AHEAD);
        let path = file.path().to_owned();
        let write = move || {
            let (mut format, mut text, mut room) = (F::default(), Vec::new(), most_bytes);
            _ = writeln!(text, "{}", F::HEADER);
            for item in batches.into_iter().flatten() {
                let time = format.write(item, &mut text);
                let Some(left) = room.checked_sub(text.len() as u64) else {
                    return file.finish().map(|()| time);
                };
                room = left;
                file.put(&text)?;
                text.clear();
            }
            file.put(&text).and_then(|()| file.finish()).map(|()| None)
        };
        let thread = thread::Builder::new().spawn(write).map_err(cannot("write", &path))?;
        Ok(Stream { batch: Vec::new(), writer: Some((sender, thread)) })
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
        // A writer that has failed or is full hangs up; `finish` reports why.
        _ = self.writer.as_ref().map(|(sender, _)| sender.send(batch));
    }

    pub(super) fn finish(&mut self) -> Ending {
        self.send();
        let Some((sender, thread)) = self.writer.take() else { return Ok(None) };
        drop(sender);
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl<F: Format> Drop for Stream<F> {
    fn drop(&mut self) {
        _ = self.finish();
    }
}
