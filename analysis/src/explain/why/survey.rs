//! A first look at a run: which task is meant, and which tasks led to it.

use std::collections::BTreeSet;

use loopsim_core::{Event, Failure, Observer, SiteId, Sites, TaskId, TaskInfo, Time};

use crate::explain::entry::{Entry, Task};

#[derive(Default)]
pub(super) struct Survey {
    /// The id or label asked for.
    query: Option<String>,
    id: Option<TaskId>,
    /// A task that starts earlier is chosen only by its id.
    warmup: Time,
    /// The cause of each task, by id; 0 for none.
    causes: Vec<TaskId>,
    /// Running tasks whose microtasks have the label asked for, as a promise's handler does.
    by_microtasks: BTreeSet<TaskId>,
    met: BTreeSet<SiteId>,
    /// What could have been asked for.
    labels: BTreeSet<String>,
    pub(super) chosen: Option<Task>,
}

impl Survey {
    pub(super) fn new(query: Option<&str>, warmup: Time) -> Survey {
        let query = query.map(|query| query.trim().to_owned());
        let id = query.as_ref().and_then(|query| query.trim_start_matches('#').parse().ok());
        Survey { query, id, warmup, ..Survey::default() }
    }

    pub(super) fn last_id(&self) -> TaskId {
        self.causes.len().saturating_sub(1) as TaskId
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = TaskId> + use<> {
        1..=self.last_id()
    }

    pub(super) fn nothing_found(&self) -> Failure {
        let query = self.query.as_deref().unwrap_or_default();
        Failure::input(match self.id {
            Some(id) if (1..self.last_id()).contains(&id) => {
                format!("task {id} has no wait: it was cancelled, or not due before the run ended")
            }
            Some(id) => format!("no task {id} ran or came due; the ids go from 1 to {}", self.last_id()),
            None if self.warmup > Time::ZERO && (self.query.is_none() || self.labels.contains(query)) => {
                "all such tasks started within --warmup; name one by its id".to_owned()
            }
            None => {
                let mut labels: Vec<_> = self.labels.iter().collect();
                labels.sort_by_cached_key(|label| strsim::levenshtein(label, query));
                let nearest: Vec<_> = labels.iter().take(8).map(|label| format!("`{label}`")).collect();
                format!(
                    "no task has the label or source `{query}`; the nearest labels are {}",
                    nearest.join(", ")
                )
            }
        })
    }

    /// `task`, its cause, that one's cause, and so on.
    pub(super) fn lineage(&self, task: TaskId) -> impl Iterator<Item = TaskId> {
        // An id is given when a task is scheduled, so a cause has a lower one.
        std::iter::successors(Some(task), |&id| {
            self.causes.get(id as usize).copied().filter(|cause| (1..id).contains(cause))
        })
    }

    /// Whether the query is the label of `site`.
    fn names(&mut self, site: SiteId, sites: &Sites) -> bool {
        let label = &sites[site].label;
        if self.met.insert(site) {
            self.labels.insert(label.clone());
        }
        self.query.as_ref() == Some(label)
    }

    fn is_meant(&mut self, TaskInfo { id, site, source, .. }: TaskInfo, sites: &Sites) -> bool {
        let Some(query) = &self.query else { return true };
        match self.id {
            Some(wanted) => wanted == id,
            None => (source.name() == query) | self.by_microtasks.remove(&id) | self.names(site, sites),
        }
    }
}

impl Observer for Survey {
    fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        if let Event::Drained { task, site, .. } = *event
            && self.names(site, sites)
        {
            self.by_microtasks.insert(task);
        }
        let Some(Entry::Task(task)) = Entry::of(now, event) else { return };
        let id = task.info.id as usize;
        self.causes.resize(self.causes.len().max(id + 1), 0);
        self.causes[id] = task.info.cause.unwrap_or(0);
        let counts = task.start >= self.warmup || self.id.is_some();
        if self.is_meant(task.info, sites)
            && counts
            && self.chosen.is_none_or(|chosen| task.wait() > chosen.wait())
        {
            self.chosen = Some(task);
        }
    }

    fn is_done(&self) -> bool {
        self.id.is_some() && self.chosen.is_some()
    }
}
