//! The metrics of a run. A sample enters only its finest series; the broader ones are merged at the end.

use std::cell::RefCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::lag;
use super::series::Series;
use crate::site::LabelId;
use crate::task::named_enum;
use crate::{SiteId, Sites, Source, Summary, Time};

named_enum! {
    /// The metrics that the engine takes.
    Metric {
        TimerLateness "timer.lateness",
        TimerDrift "timer.drift",
        BeatDelay "timer.beat_delay",
        DriftRate "timer.drift_rate",
        SkippedBeats "timer.skipped_count",
        Lag "loop.lag",
        TaskDelay "task.delay",
        TaskDuration "task.duration",
        Checkpoint "microtask.checkpoint",
        FrameInterval "frame.interval",
        FramesDropped "frame.dropped_count",
        InputDelay "input.delay",
        InputToFrame "input.to_frame",
        PoolWait "pool.wait",
        NetworkWait "network.wait",
        RequestLatency "request.latency",
        SemaphoreWait "semaphore.wait",
        Utilization "loop.utilization_ratio",
        BlockingTime "loop.blocking_time",
    }
}

/// One slot per metric, then one per source of `task.delay`.
const SLOTS: usize = Metric::ALL.len() + Source::ALL.len();
const UNUSED: u32 = u32::MAX;

struct Entry {
    metric: Metric,
    source: Option<Source>,
    named: Option<SiteId>,
    series: Series,
}

#[derive(Default)]
pub(crate) struct Metrics {
    entries: Vec<Entry>,
    by_label: FxHashMap<(usize, Option<LabelId>), u32>,
    /// Saves the look-up in `by_label`: for each site and slot, its entry.
    by_site: Vec<[u32; SLOTS]>,
    recorded: BTreeMap<String, Series>,
    /// The task that was running when the warm-up ended. Only the rest of it counts for the lag.
    straddler: Option<Entry>,
}

impl Metrics {
    #[inline(always)]
    pub fn series(
        &mut self,
        metric: Metric,
        source: Option<Source>,
        site: SiteId,
        sites: &RefCell<Sites>,
    ) -> &mut Series {
        let slot = source.map_or(metric as usize, |source| Metric::ALL.len() + source as usize);
        let entry = match self.by_site.get(site.index()).map(|slots| slots[slot]) {
            Some(entry) if entry != UNUSED => entry,
            _ => self.open(metric, source, slot, site, &sites.borrow()),
        };
        &mut self.entries[entry as usize].series
    }

    #[cold]
    fn open(
        &mut self,
        metric: Metric,
        source: Option<Source>,
        slot: usize,
        site: SiteId,
        sites: &Sites,
    ) -> u32 {
        let named = sites[site].named.then_some(site);
        let entry =
            *self.by_label.entry((slot, named.map(|site| sites.label_of(site)))).or_insert_with(|| {
                self.entries.push(Entry { metric, source, named, series: Series::default() });
                self.entries.len() as u32 - 1
            });
        if self.by_site.len() <= site.index() {
            self.by_site.resize(site.index() + 1, [UNUSED; SLOTS]);
        }
        self.by_site[site.index()][slot] = entry;
        entry
    }

    /// The durations of the task that was running when the warm-up ended.
    pub fn straddler(&mut self, site: SiteId, sites: &Sites) -> &mut Series {
        let named = sites[site].named.then_some(site);
        let entry = Entry { metric: Metric::TaskDuration, source: None, named, series: Series::default() };
        &mut self.straddler.insert(entry).series
    }

    pub fn record(&mut self, name: &str, now: Time, value: f64) {
        match self.recorded.get_mut(name) {
            Some(series) => series.add(now, value, false),
            None => self.recorded.entry(name.to_owned()).or_default().add(now, value, false),
        }
    }

    pub fn recorded_count(&self) -> usize {
        self.recorded.len()
    }

    /// Over a `span` after the warm-up. A run that has `starved` never took the samples that would have been worst.
    pub fn summaries(self, sites: &Sites, span: Time, starved: bool) -> BTreeMap<String, Summary> {
        let (mut all, mut durations) = (self.recorded, BTreeMap::new());
        for entry in self.entries.iter().chain(&self.straddler).filter(|entry| entry.metric != Metric::Lag) {
            entry.merge_into(&mut all, entry.metric, sites);
        }
        for entry in
            self.entries.iter().filter(|entry| matches!(entry.metric, Metric::TaskDuration | Metric::Lag))
        {
            entry.merge_into(&mut durations, Metric::Lag, sites);
        }
        let lags = durations.into_iter().map(|(name, series)| (name, lag::summary(&series, span.ms())));
        let mut summaries: BTreeMap<_, _> = lags.collect();
        summaries.extend(all.into_iter().map(|(name, series)| (name, series.summary())));
        summaries.values_mut().filter(|_| starved).for_each(Summary::mark_as_lower_bounds);
        summaries
    }
}

impl Entry {
    /// Adds its samples to `metric`, and to that of its source and of its label.
    fn merge_into(&self, all: &mut BTreeMap<String, Series>, metric: Metric, sites: &Sites) {
        let base = metric.name();
        let by_source = self.source.map(|source| format!("{base}.{}", source.name()));
        let by_name = self.named.map(|site| format!("{base}[{}]", sites[site].label));
        for name in [Some(base.to_owned()), by_source, by_name].into_iter().flatten() {
            all.entry(name).or_default().merge(&self.series);
        }
    }
}
