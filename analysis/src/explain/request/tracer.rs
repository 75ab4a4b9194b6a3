//! Watches a repeat of a run for the requests that are to be explained, and ends it after the last.

use std::collections::BTreeSet;

use loopsim_core::{Event, Fate, Observer, RequestId, Sites, Time};

use super::latency::Latency;
use super::log::{Log, SliceId};
use super::path::critical_path;
use super::slowest::Request;
use crate::explain::entry::Names;

/// While no wanted request is open, the log is emptied when it has this many slices beyond one a request.
const SPARE_SLICES: usize = 1024;

#[derive(Default)]
pub(crate) struct Tracer {
    /// Those that have not been explained yet.
    wanted: BTreeSet<RequestId>,
    open: usize,
    most_slices: usize,
    /// Each with the slice in which it ended. They wait for that task's end, since it may yet be renamed.
    ended: Vec<(Request, Option<SliceId>)>,
    log: Log,
    names: Names,
    latencies: Vec<Latency>,
}

impl Tracer {
    /// It gives up the requests that are left when its log has `most_slices`.
    pub(crate) fn new(requests: impl IntoIterator<Item = RequestId>, most_slices: usize) -> Tracer {
        Tracer { wanted: requests.into_iter().collect(), most_slices, ..Tracer::default() }
    }

    /// The requests in the order in which they ended.
    pub(crate) fn finish(mut self) -> Vec<Latency> {
        self.explain_ended();
        self.latencies
    }

    fn explain_ended(&mut self) {
        for (request, last) in std::mem::take(&mut self.ended) {
            self.latencies.push(Latency::new(request, &critical_path(&self.log, request, last), &self.names));
            self.wanted.remove(&request.id);
            self.open -= 1;
        }
    }
}

impl Observer for Tracer {
    fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        self.names.learn(event, sites);
        self.log.observe(now, event);
        match *event {
            Event::RequestArrived { request, .. } if self.wanted.contains(&request) => self.open += 1,
            Event::RequestEnded { request, thread, fate, .. } if self.wanted.contains(&request) => {
                let last = self.log.latest(thread).filter(|_| fate != Fate::Unfinished);
                self.ended.extend(Request::of(now, event).map(|request| (request, last)));
            }
            Event::Ended { task, .. } if task.thread == 0 => self.explain_ended(),
            _ => {}
        }
        if self.log.slices.len() >= self.most_slices {
            self.explain_ended();
            (self.wanted, self.open) = Default::default();
        }
        let is_between_slices = matches!(event, Event::Ended { .. } | Event::MicrotaskEnded { .. });
        if is_between_slices && self.open == 0 && self.log.slices.len() >= SPARE_SLICES + self.log.requests()
        {
            self.log.forget_the_past();
        }
    }

    fn wants_steps(&self) -> bool {
        true
    }

    fn is_done(&self) -> bool {
        self.wanted.is_empty()
    }
}
