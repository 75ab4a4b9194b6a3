//! What is kept of recent runs and sweeps, so that a figure can be downloaded and a run can be pinned.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::charts::Chart;
use crate::explain::report::Pin;

/// Of runs, and of what must outlast the many runs of a dragged slider.
const KEPT: usize = 16;

pub(super) struct Kept {
    pub id: u64,
    figures: Vec<(String, Chart)>,
    /// A sweep has none.
    pub pin: Option<Pin>,
}

#[derive(Default)]
pub(super) struct Shelf(Mutex<Rows>);

/// Each has its latest first.
#[derive(Default)]
struct Rows {
    runs: VecDeque<Arc<Kept>>,
    /// Sweeps and pinned runs.
    lasting: VecDeque<Arc<Kept>>,
    count: u64,
}

impl Rows {
    fn find(&self, id: u64) -> Option<Arc<Kept>> {
        self.runs.iter().chain(&self.lasting).find(|kept| kept.id == id).cloned()
    }
}

fn put_first(row: &mut VecDeque<Arc<Kept>>, kept: Arc<Kept>) {
    row.retain(|other| other.id != kept.id);
    row.push_front(kept);
    row.truncate(KEPT);
}

impl Shelf {
    /// Gives the number by which they are found again.
    pub fn keep(&self, figures: Vec<(String, Chart)>, pin: Option<Pin>) -> u64 {
        let rows = &mut *self.rows();
        rows.count += 1;
        let row = if pin.is_some() { &mut rows.runs } else { &mut rows.lasting };
        put_first(row, Arc::new(Kept { id: rows.count, figures, pin }));
        rows.count
    }

    /// The run `id`, which from now on outlasts later ones.
    pub fn pinned(&self, id: u64) -> Option<Arc<Kept>> {
        let mut rows = self.rows();
        rows.find(id).inspect(|kept| put_first(&mut rows.lasting, kept.clone()))
    }

    pub fn figure(&self, id: u64, name: &str) -> Option<Chart> {
        self.rows().find(id)?.figures.iter().find(|(own, _)| own == name).map(|(_, chart)| chart.clone())
    }

    fn rows(&self) -> MutexGuard<'_, Rows> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
