//! Picks the next task (task_queue_selector.cc). It runs nothing and reads no clock.

use std::collections::{BTreeMap, VecDeque};

use crate::kernel::Tasks;
use crate::{Priority, Source, TaskInfo, TaskKey};

/// A task and its number in line.
type Entry = (u64, TaskKey);

/// One priority's tasks: immediate ones, then those that were delayed.
type Level = [VecDeque<Entry>; 2];

#[derive(Default)]
pub(super) struct Selector {
    levels: [Level; Priority::ALL.len()],
    /// A bit for each level that may have tasks.
    occupied: u32,
    numbered: u64,
    /// Delayed tasks chosen in a row while an immediate one waited at their level.
    streak: u32,
    /// The standard's task queues, used instead of levels where any may be picked.
    queues: BTreeMap<(Source, u32), VecDeque<Entry>>,
}

fn skip_withdrawn(queue: &mut VecDeque<Entry>, tasks: &Tasks) {
    while queue.front().is_some_and(|(_, key)| !tasks.has(*key)) {
        queue.pop_front();
    }
}

impl Selector {
    pub fn add(&mut self, key: TaskKey, priority: Priority, was_delayed: bool) {
        self.numbered += 1;
        self.occupied |= 1 << priority as u32;
        self.levels[priority as usize][usize::from(was_delayed)].push_back((self.numbered, key));
    }

    pub fn add_to_source(&mut self, key: TaskKey, task: &TaskInfo, queue: u32) {
        self.numbered += 1;
        let name = match task.source {
            Source::NestedTimer => (Source::Timer, 0),
            Source::Posted => (Source::Posted, task.priority as u32),
            source => (source, queue),
        };
        self.queues.entry(name).or_default().push_back((self.numbered, key));
    }

    /// Moves those of `keys`, which are sorted, that wait in line to another priority. They keep their numbers.
    pub fn move_tasks(&mut self, from: Priority, to: Priority, keys: &[TaskKey]) {
        // Only the ends of the queues are touched, since a frame moves often and a backlog may be long.
        let take = |queue: &mut VecDeque<Entry>| {
            let moves = |(_, key): &Entry| keys.binary_search(key).is_ok();
            let places = queue.iter().enumerate().rev().filter(|(_, entry)| moves(entry));
            let first = places.take(keys.len()).last().map_or(queue.len(), |(place, _)| place);
            let (moved, kept): (Vec<_>, Vec<_>) = queue.drain(first..).partition(moves);
            queue.extend(kept);
            moved
        };
        let merge = |queue: &mut VecDeque<Entry>, mut moved: Vec<Entry>| {
            let first =
                moved.first().map_or(queue.len(), |oldest| queue.partition_point(|entry| entry < oldest));
            moved.extend(queue.drain(first..));
            moved.sort();
            queue.extend(moved);
        };
        let mut left = keys.len();
        for kind in 0..2 {
            if left > 0 {
                let moved = take(&mut self.levels[from as usize][kind]);
                left -= moved.len();
                merge(&mut self.levels[to as usize][kind], moved);
            }
        }
        self.occupied |= 1 << to as u32;
        if let Some(moved) = self.queues.get_mut(&(Source::Posted, from as u32)).map(take) {
            merge(self.queues.entry((Source::Posted, to as u32)).or_default(), moved);
        }
    }

    /// The highest level with work wins, without ageing.
    pub fn highest_level(&mut self, tasks: &Tasks) -> Option<Priority> {
        while self.occupied != 0 {
            let level = Priority::ALL[self.occupied.trailing_zeros() as usize];
            if self.oldest(level, tasks).is_some() {
                return Some(level);
            }
            self.occupied &= !(1 << level as u32);
        }
        None
    }

    pub fn oldest(&mut self, level: Priority, tasks: &Tasks) -> Option<TaskKey> {
        let queues = &mut self.levels[level as usize];
        queues.iter_mut().for_each(|queue| skip_withdrawn(queue, tasks));
        let oldest = match (queues[0].front(), queues[1].front()) {
            (Some(immediate), Some(delayed)) => Some(immediate.min(delayed)),
            (immediate, delayed) => immediate.or(delayed),
        };
        oldest.map(|(_, key)| *key)
    }

    /// The levels below `level` that may have tasks, which a pick at `level` passes over.
    pub fn levels_below(&self, level: Priority) -> impl Iterator<Item = Priority> + use<> {
        let below = self.occupied >> (level as u32 + 1);
        let lower =
            Priority::ALL[level as usize + 1..].iter().take((u32::BITS - below.leading_zeros()) as usize);
        lower.enumerate().filter(move |(bit, _)| below & (1 << bit) != 0).map(|(_, level)| *level)
    }

    /// The lowest number at `level`, unless `most_delayed` delayed tasks in a row have passed an immediate one.
    pub fn pick(&mut self, level: Priority, most_delayed: u32) -> Option<TaskKey> {
        let [immediate, delayed] = &mut self.levels[level as usize];
        let (queue, streak) = match (immediate.front(), delayed.front()) {
            (Some(waiting), Some(older)) if older < waiting && self.streak < most_delayed => {
                (delayed, self.streak + 1)
            }
            (Some(_), _) => (immediate, 0),
            (None, _) => (delayed, 0),
        };
        self.streak = streak;
        queue.pop_front().map(|(_, key)| key)
    }

    /// HTML, "processing model" step 2.1: any queue with a runnable task. `choose` is given them
    /// oldest first. Posted tasks keep their priorities among themselves.
    pub fn pick_freely(&mut self, tasks: &Tasks, choose: impl FnOnce(usize) -> usize) -> Option<TaskKey> {
        self.queues.retain(|_, queue| {
            skip_withdrawn(queue, tasks);
            !queue.is_empty()
        });
        let first_posted = self.queues.keys().find(|(source, _)| *source == Source::Posted).copied();
        let runnable = self
            .queues
            .iter_mut()
            .filter(|(name, _)| name.0 != Source::Posted || Some(**name) == first_posted);
        let mut runnable: Vec<_> = runnable.map(|(_, queue)| queue).collect();
        runnable.sort_by_key(|queue| queue.front().copied());
        let chosen = choose(runnable.len());
        runnable.get_mut(chosen)?.pop_front().map(|(_, key)| key)
    }
}
