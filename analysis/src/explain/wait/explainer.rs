//! Watches a repeat of a run for the tasks that are to be explained, and ends it after the last.

use std::collections::BTreeMap;

use loopsim_core::{Event, Observer, Sites, TaskId, Time};

use super::account::{Account, Wait};
use super::hidden::Hidden;
use super::story::Story;
use crate::explain::entry::{Entry, Names, Piece, Task};

/// The engine may tell of a task after it became ready, so entries are held back for a while before
/// they are booked.
const HELD_BACK: usize = 1 << 15;
const MAX_PIECES: usize = 16;

/// A task with its wait, and its first microtask drains and jobs on other threads.
pub(crate) struct Explained {
    pub(crate) task: Task,
    pub(crate) wait: Wait,
    pub(crate) pieces: Vec<Piece>,
    /// As in a [`Story`].
    pub(crate) involved: Vec<Entry>,
}

#[derive(Default)]
struct Wanted {
    account: Option<Account>,
    pieces: Vec<Piece>,
}

#[derive(Default)]
pub(crate) struct Explainer {
    wanted: BTreeMap<TaskId, Wanted>,
    recent: Vec<Entry>,
    hidden: Hidden,
    pub(crate) names: Names,
    pub(crate) explained: BTreeMap<TaskId, Explained>,
}

impl Explainer {
    pub(crate) fn new(tasks: impl IntoIterator<Item = TaskId>) -> Explainer {
        Explainer {
            wanted: tasks.into_iter().map(|id| (id, Wanted::default())).collect(),
            ..Explainer::default()
        }
    }

    fn add(&mut self, entry: Entry) {
        match entry {
            Entry::Task(task) => {
                if let Some(Wanted { account, pieces }) = self.wanted.remove(&task.info.id) {
                    let mut account = account.unwrap_or_else(|| Account::new(task.info));
                    account.task = task.info;
                    account.relevant(&self.recent).0.iter().for_each(|entry| account.add(entry));
                    let Story { wait, involved } =
                        Story::new(&self.recent, &task, self.hidden.blame(&task, account.close(task.start)));
                    self.explained.insert(task.info.id, Explained { task, wait, pieces, involved });
                }
            }
            Entry::Piece(piece) => {
                let wanted =
                    self.wanted.get_mut(&piece.task).filter(|wanted| wanted.pieces.len() < MAX_PIECES);
                wanted.into_iter().for_each(|wanted| wanted.pieces.push(piece));
            }
        }
        self.recent.push(entry);
        if self.recent.len() == 2 * HELD_BACK {
            for account in self.wanted.values_mut().filter_map(|wanted| wanted.account.as_mut()) {
                self.recent[..HELD_BACK].iter().for_each(|entry| account.add(entry));
            }
            self.recent.drain(..HELD_BACK);
        }
    }
}

impl Observer for Explainer {
    fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        self.names.learn(event, sites);
        self.hidden.observe(now, event);
        match *event {
            Event::Scheduled(task) | Event::Updated(task) => {
                if let Some(wanted) = self.wanted.get_mut(&task.id) {
                    wanted.account.get_or_insert_with(|| Account::new(*task)).task = *task;
                }
            }
            _ => Entry::of(now, event).into_iter().for_each(|entry| self.add(entry)),
        }
    }

    fn is_done(&self) -> bool {
        self.wanted.is_empty()
    }
}
