//! Picks the slowest requests of a run, in constant memory.

use std::collections::BTreeSet;

use loopsim_core::{Event, Failure, Fate, Observer, RequestId, SiteId, Sites, Time};

/// A request that has ended, or that the end of the run cut short.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub(crate) id: RequestId,
    pub(crate) site: SiteId,
    pub(crate) arrived: Time,
    pub(crate) ended: Time,
    pub(crate) fate: Fate,
}

impl Request {
    #[inline]
    pub(crate) fn of(now: Time, event: &Event) -> Option<Request> {
        let Event::RequestEnded { request, handler: site, arrived, fate, .. } = *event else { return None };
        Some(Request { id: request, site, arrived, ended: now, fate })
    }

    pub(crate) fn latency(&self) -> Time {
        self.ended - self.arrived
    }
}

enum Query {
    Any,
    Number(RequestId),
    Label(String),
}

pub(crate) struct Slowest {
    /// The slowest first.
    pub(crate) requests: Vec<Request>,
    most: usize,
    warmup: Time,
    query: Query,
    count: u64,
    /// What could have been asked for.
    labels: BTreeSet<String>,
}

impl Slowest {
    /// Keeps the `most` slowest that `request.latency` counts. `query` is a request's number, or a label.
    pub(crate) fn new(most: usize, warmup: Time, query: Option<&str>) -> Slowest {
        let query = query.map(str::trim).map_or(Query::Any, |query| {
            query.trim_start_matches('#').parse().map_or_else(|_| Query::Label(query.into()), Query::Number)
        });
        Slowest { requests: Vec::new(), most, warmup, query, count: 0, labels: BTreeSet::new() }
    }

    pub(super) fn nothing_found(&self) -> Failure {
        Failure::input(match &self.query {
            _ if self.count == 0 => {
                "no request arrived in this run; `arrivals` and `sim.load` send them, and \
                                     without --request, why explains the wait of a task"
                    .to_owned()
            }
            Query::Number(id) => {
                format!("there is no request {id}; the numbers go from 0 to {}", self.count - 1)
            }
            Query::Label(label) if !self.labels.contains(label) => {
                let mut labels: Vec<_> = self.labels.iter().collect();
                labels.sort_by_cached_key(|known| strsim::levenshtein(known, label));
                let nearest: Vec<_> = labels.iter().take(8).map(|label| format!("`{label}`")).collect();
                format!("no request has the label `{label}`; the nearest labels are {}", nearest.join(", "))
            }
            _ => "all such requests ended within --warmup; name one by its number".to_owned(),
        })
    }
}

impl Observer for Slowest {
    #[inline]
    fn observe(&mut self, now: Time, event: &Event, sites: &Sites) {
        let Some(request) = Request::of(now, event) else { return };
        self.count += 1;
        let is_meant = match &self.query {
            Query::Any => now >= self.warmup,
            Query::Number(id) => request.id == *id,
            Query::Label(label) => {
                let own = &sites[request.site].label;
                if !self.labels.contains(own) {
                    self.labels.insert(own.clone());
                }
                own == label && now >= self.warmup
            }
        };
        if is_meant {
            let rank = self.requests.partition_point(|other| other.latency() >= request.latency());
            self.requests.insert(rank, request);
            self.requests.truncate(self.most);
        }
    }
}
