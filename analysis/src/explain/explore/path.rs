//! What one run chose, and the order in which its tasks then started.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use loopsim_core::{Choice, Config, Event, Observer, Outcome, Replay, SiteId, Sites, Source, Time};

use crate::scenario::Scenario;

/// A run with more choices or tasks than this is searched only in its beginning.
const KEPT: usize = 20_000;

pub(super) struct Start {
    pub at: Time,
    pub source: Source,
    pub site: SiteId,
    /// Equal for the same task of two runs, so far as they agree.
    pub identity: u64,
}

#[derive(Default)]
pub(super) struct Path {
    pub choices: Vec<(Time, Choice)>,
    pub starts: Vec<Start>,
    /// By how much Node's clock could have started later without any read of it changing.
    pub phase_margin: Option<Time>,
    pub sites: Sites,
    pub is_cut: bool,
    /// The choices that a real host has and the model does not offer.
    pub left_out: BTreeSet<String>,
    tasks: DefaultHasher,
    order: DefaultHasher,
}

impl Path {
    pub fn of(scenario: &Scenario, config: &Config, replay: &Replay) -> (Outcome, Path) {
        let (mut config, path) = (config.clone(), Rc::<RefCell<Path>>::default());
        config.replay = Some(replay.clone());
        (scenario.run_observed(&config, path.clone()), path.take())
    }

    /// Equal for runs that started the same tasks in the same order, and printed the same.
    pub fn fingerprint(&self) -> u64 {
        self.order.finish()
    }

    /// The same, whatever they printed.
    pub fn order_of_tasks(&self) -> u64 {
        self.tasks.finish()
    }
}

impl Observer for Path {
    fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        match event {
            Event::Chose(choice) if self.choices.len() < KEPT => self.choices.push((now, *choice)),
            Event::Chose(_) => self.is_cut = true,
            Event::ClockRead { margin } => {
                self.phase_margin = Some(self.phase_margin.map_or(*margin, |least| least.min(*margin)))
            }
            Event::ChoiceLeftOut { about } => _ = self.left_out.insert((*about).to_owned()),
            Event::Printed { line, .. } => line.hash(&mut self.order),
            Event::Started(task) => {
                let mut identity = DefaultHasher::new();
                (task.id, task.thread, task.source, &sites[task.site]).hash(&mut identity);
                identity.finish().hash(&mut self.order);
                identity.finish().hash(&mut self.tasks);
                if self.starts.len() < KEPT {
                    self.starts.push(Start {
                        at: now,
                        source: task.source,
                        site: task.site,
                        identity: identity.finish(),
                    });
                }
                if task.site.index() >= self.sites.iter().len() {
                    self.sites = sites.clone();
                }
            }
            _ => {}
        }
    }
}
