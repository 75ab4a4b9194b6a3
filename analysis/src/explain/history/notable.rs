//! The tasks of a long run that are worth keeping: each site's longest wait and longest run.

use std::cmp::Reverse;

use loopsim_core::TaskId;

use crate::explain::entry::{Entry, Task};
use crate::explain::wait::Story;

/// How many entries back a wait can be explained, at least.
const REACH: usize = 1 << 15;
/// How many tasks are kept for their wait, and how many for their duration.
const MOST: usize = 25;

#[derive(Clone)]
struct Record {
    task: Task,
    /// Its place in `recent`, until it has been explained or has proved too minor.
    index: Option<usize>,
    story: Option<Story>,
}

/// Records are broken often, so their waits are explained only when the entries around them are about to go.
#[derive(Default)]
pub(crate) struct Notable {
    recent: Vec<Entry>,
    forgot_some: bool,
    by_site: Vec<[Option<Record>; 2]>,
}

const MEASURES: [fn(&Task) -> loopsim_core::Time; 2] = [Task::wait, Task::duration];

impl Notable {
    #[inline]
    pub(crate) fn add(&mut self, entry: &Entry) {
        if self.recent.len() == 2 * REACH {
            self.explain();
            self.recent.drain(..REACH);
            self.forgot_some = true;
        }
        self.recent.push(*entry);
        let Entry::Task(task) = entry else { return };
        let site = task.info.site.index();
        if self.by_site.len() <= site {
            self.by_site.resize(site + 1, [None, None]);
        }
        for (record, measure) in self.by_site[site].iter_mut().zip(MEASURES) {
            if record.as_ref().is_none_or(|record| measure(task) > measure(&record.task)) {
                *record = Some(Record { task: *task, index: Some(self.recent.len() - 1), story: None });
            }
        }
    }

    fn explain(&mut self) {
        for (which, measure) in MEASURES.into_iter().enumerate() {
            let mut records: Vec<_> =
                self.by_site.iter_mut().filter_map(|pair| pair[which].as_mut()).collect();
            records.sort_by_key(|record| (Reverse(measure(&record.task)), record.task.info.id));
            for (rank, record) in records.into_iter().enumerate() {
                if let Some(index) = record.index.take().filter(|_| rank < MOST) {
                    record.story = Story::within(&self.recent[..index], &record.task, !self.forgot_some);
                }
            }
        }
    }

    /// The tasks, each with its wait unless that reached back too far.
    pub(crate) fn finish(mut self) -> Vec<(Task, Option<Story>)> {
        self.explain();
        let mut kept = Vec::new();
        for (which, measure) in MEASURES.into_iter().enumerate() {
            let mut records: Vec<_> = self.by_site.iter_mut().filter_map(|pair| pair[which].take()).collect();
            records.sort_by_key(|record| (Reverse(measure(&record.task)), record.task.info.id));
            kept.extend(records.into_iter().take(MOST).map(|record| (record.task, record.story)));
        }
        let id = |(task, _): &(Task, _)| -> TaskId { task.info.id };
        kept.sort_by_key(id);
        kept.dedup_by_key(|kept| id(kept));
        kept
    }
}
