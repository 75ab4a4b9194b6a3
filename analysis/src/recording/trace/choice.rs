//! Which thread is the page's main thread.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use loopsim_core::Failure;

use super::address;
use super::events::{Events, Thread, ThreadKey, What};
use super::file::HOW_TO_RECORD;
use crate::recording::Warning;
use crate::text::counted;

/// Another page with less than this share of the chosen one's work, and no interaction, is no rival.
const RIVAL_SHARE: f64 = 0.25;

pub(super) struct Candidate {
    pub key: ThreadKey,
    /// What may be shown of its address.
    pub page: Option<String>,
    /// Whether it held the outermost frame of the tab, at some time.
    is_outermost: bool,
    interactions: usize,
    busy_ms: f64,
}

impl Candidate {
    fn new(key: ThreadKey, thread: &Thread, (is_outermost, page): (bool, Option<String>)) -> Candidate {
        let entries = thread.events.iter().filter_map(|event| match &event.what {
            What::Input(entry) if entry.interaction > 0 => Some(entry.interaction),
            _ => None,
        });
        let busy_ms = thread.tasks().iter().map(|task| task.ms).sum();
        Candidate { key, page, is_outermost, interactions: entries.collect::<BTreeSet<_>>().len(), busy_ms }
    }

    fn is_blank(&self) -> bool {
        self.interactions == 0 && self.page.as_deref() == Some("about:blank")
    }

    fn words(&self) -> String {
        let (page, interactions) = (self.page.as_deref().unwrap_or("unknown"), self.interactions as u64);
        format!(
            "{} ({page}, {:.0} ms of work, {})",
            self.key.0,
            self.busy_ms,
            counted(interactions, "interaction")
        )
    }
}

/// For each process, whether it held the outermost frame, and the last address of that or else of another frame.
fn pages(events: &mut Events) -> BTreeMap<i64, (bool, Option<String>)> {
    events.placements.sort_by(|a, b| a.at.total_cmp(&b.at));
    let (mut frames, mut pages) = (BTreeMap::new(), BTreeMap::<_, (bool, Option<String>)>::new());
    for placement in &events.placements {
        // A process that was not ready at the commit is announced later, with nothing but the frame's id.
        let (is_outermost, url) = frames.entry(&placement.frame).or_insert((true, None));
        let flags = [placement.is_outermost_main_frame, placement.is_in_primary_main_frame];
        *is_outermost &= placement.parent.is_none() && !flags.contains(&Some(false));
        *url = placement.url.as_deref().filter(|url| !url.is_empty()).or(*url);
        if let Some(process) = placement.process_id
            && pages.get(&process).is_none_or(|known| *is_outermost || !known.0)
        {
            pages.insert(process, (*is_outermost, url.map(address::page)));
        }
    }
    pages
}

/// The thread of `process`, or else the likeliest, with a warning if another could be meant.
pub(super) fn choose(
    events: &mut Events,
    process: Option<i64>,
) -> Result<(Candidate, Option<Warning>), Failure> {
    let pages = pages(events);
    // The names of the threads come last in some traces, so one that is cut short may lack them.
    let has_names = events.threads.values().any(|thread| thread.is_renderer_main);
    let renders = |thread: &Thread| {
        thread.events.iter().any(|event| matches!(event.what, What::Native(_) | What::Dispatch))
    };
    let mains = events
        .threads
        .iter()
        .filter(|(_, thread)| if has_names { thread.is_renderer_main } else { renders(thread) });
    let mut all: Vec<_> = mains
        .map(|(key, thread)| Candidate::new(*key, thread, pages.get(&key.0).cloned().unwrap_or_default()))
        .collect();
    all.sort_by_key(|one| Reverse((one.is_outermost, !one.is_blank(), one.interactions, one.busy_ms as u64)));
    let chosen = match process {
        Some(process) => all.iter().position(|one| one.key.0 == process).ok_or_else(|| {
            let known = all.iter().map(Candidate::words).collect::<Vec<_>>().join(", ");
            Failure::input(format!("the trace has no page in process {process}. It has {known}"))
        })?,
        None if all.is_empty() => {
            return Err(Failure::input(format!("this trace has no page's main thread. {HOW_TO_RECORD}")));
        }
        None => 0,
    };
    let chosen = all.remove(chosen);
    let is_rival = |other: &&Candidate| {
        let is_alike = other.is_outermost == chosen.is_outermost && !other.is_blank();
        process.is_none()
            && (other.interactions > 0 || is_alike && other.busy_ms > RIVAL_SHARE * chosen.busy_ms)
    };
    let rivals = all.iter().filter(is_rival).map(Candidate::words).collect::<Vec<_>>().join(", ");
    let warning = (!rivals.is_empty()).then(|| Warning {
        kind: "several-pages",
        message: format!(
            "only process {} is replayed. With --process, choose another: {rivals}",
            chosen.words()
        ),
    });
    Ok((chosen, warning))
}
