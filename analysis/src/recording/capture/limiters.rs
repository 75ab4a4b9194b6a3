//! Finds the queues inside a program. When one request's wait ends and that lets another begin one, a permit has
//! changed hands. It is a limiter if that happens whenever the same number of such waits is under way.

use std::collections::{BTreeMap, BTreeSet};

use loopsim_replay::Limiter;
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::forest::{Forest, Link};
use crate::recording::figures::median;

const LEAST_HANDOVERS: usize = 3;
/// How many steps may lie between taking a permit and the wait that it is for, or between that and its release.
const REACH: usize = 3;

/// What a replay has to do for the limiters, by step.
#[derive(Default)]
pub(super) struct Permits {
    pub limiters: Vec<Limiter>,
    /// The step was woken by a permit.
    pub granted: FxHashMap<usize, usize>,
    /// A permit is taken so much work before the step is asked for.
    pub taken: FxHashMap<usize, (usize, f64)>,
    /// It is given back so far into the step's work.
    pub released: FxHashMap<usize, (usize, f64)>,
    /// The services that some limiter stands before.
    pub services: BTreeSet<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Service(usize),
    Timer,
    Pool,
}

fn sort_of(link: Link) -> Option<Sort> {
    match link {
        Link::Service { service, more: false, .. } => Some(Sort::Service(service)),
        Link::Timer => Some(Sort::Timer),
        Link::PoolCompute | Link::PoolWait => Some(Sort::Pool),
        _ => None,
    }
}

/// The end of the wait `ended` woke the step `woken`, which led to the wait `begun`.
#[derive(Clone, Copy)]
struct Handover {
    ended: usize,
    woken: usize,
    begun: usize,
}

/// One use of a permit, from before the wait `first` until after the step `last`.
struct Hold {
    first: usize,
    last: usize,
}

struct Search<'a> {
    forest: &'a Forest,
    children: &'a [Vec<usize>],
    /// For each wait, a number for its place in the code: its route, its sort, and how many like it came before.
    places: BTreeMap<usize, usize>,
    handovers: Vec<Handover>,
}

pub(super) fn find(forest: &Forest, children: &[Vec<usize>]) -> Permits {
    let mut search = Search { forest, children, places: places(forest), handovers: Vec::new() };
    search.handovers = (0..forest.steps.len()).filter_map(|step| search.handover(step)).collect();
    let (mut permits, mut done) = (Permits::default(), BTreeSet::new());
    // Routes that use the same connections probably share their pool, even if they never had to wait for it.
    for by_socket in [true, false] {
        for waits in search.groups(by_socket) {
            if waits.is_disjoint(&done) && search.confirm(&waits, &mut permits).is_some() {
                done.extend(waits);
            }
        }
    }
    permits
}

fn places(forest: &Forest) -> BTreeMap<usize, usize> {
    let (mut numbers, mut places) = (BTreeMap::new(), BTreeMap::new());
    // The nearest wait at or above each step, and how many of its sort follow each other up to there.
    let mut runs: Vec<Option<(Sort, u8)>> = Vec::with_capacity(forest.steps.len());
    for (index, step) in forest.steps.iter().enumerate() {
        let above = step.parent.and_then(|parent| runs[parent.step]);
        let own = sort_of(step.link)
            .map(|sort| (sort, above.filter(|run| run.0 == sort).map_or(0, |run| run.1.saturating_add(1))));
        if let Some(run) = own {
            let next = numbers.len();
            places
                .insert(index, *numbers.entry((forest.trees[step.tree].label.as_str(), run)).or_insert(next));
        }
        runs.push(own.or(above));
    }
    places
}

impl Search<'_> {
    fn upwards(&self, from: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(from), |&step| self.forest.steps[step].parent.map(|parent| parent.step))
    }

    fn is_more(&self, step: usize) -> bool {
        matches!(self.forest.steps[step].link, Link::Service { more: true, .. })
    }

    fn handover(&self, woken: usize) -> Option<Handover> {
        let Link::Woken { by, .. } = self.forest.steps[woken].link else { return None };
        let is_wait = |step: &usize| self.places.contains_key(step);
        let ended = self.upwards(by).skip_while(|step| self.is_more(*step)).take(REACH).find(is_wait)?;
        let begun = std::iter::successors(Some(woken), |&step| self.children[step].first().copied())
            .take(REACH + 1)
            .find(is_wait)?;
        Some(Handover { ended, woken, begun })
    }

    /// The sets of waits that handovers, and perhaps sockets, connect.
    fn groups(&self, by_socket: bool) -> Vec<BTreeSet<usize>> {
        let mut joined = UnionFind::new(self.places.values().max().map_or(0, |last| last + 1));
        self.handovers
            .iter()
            .for_each(|one| _ = joined.union(self.places[&one.ended], self.places[&one.begun]));
        let mut users = BTreeMap::new();
        for (&step, &place) in self.places.iter().filter(|_| by_socket) {
            let step = &self.forest.steps[step];
            if let Link::Service { socket, .. } = step.link {
                joined.union(
                    place,
                    *users.entry((self.forest.trees[step.tree].instance, socket)).or_insert(place),
                );
            }
        }
        let mut groups: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
        self.places
            .iter()
            .for_each(|(&step, &place)| _ = groups.entry(joined.find_mut(place)).or_default().insert(step));
        groups.into_values().collect()
    }

    /// A permit lasts over several waits, as in a transaction, where its route has shown that it does.
    fn holds(&self, waits: &BTreeSet<usize>, handovers: &[Handover]) -> Vec<Hold> {
        let places = |pick: fn(&Handover) -> usize| {
            handovers.iter().map(|one| self.places[&pick(one)]).collect::<BTreeSet<_>>()
        };
        let (firsts, lasts) = (places(|one| one.begun), places(|one| one.ended));
        let label = |step: usize| self.forest.trees[self.forest.steps[step].tree].label.as_str();
        let shown: BTreeSet<_> = handovers.iter().map(|one| label(one.ended)).collect();
        let (mut holds, mut open) = (Vec::<Hold>::new(), FxHashMap::default());
        for &wait in waits {
            let above = self.upwards(wait).skip(1).take(u8::MAX.into()).find(|step| waits.contains(step));
            let continued =
                above.filter(|_| !firsts.contains(&self.places[&wait])).and_then(|above| open.remove(&above));
            let more = |step: &usize| self.children[*step].iter().copied().find(|child| self.is_more(*child));
            let last = std::iter::successors(Some(wait), more).last().unwrap_or(wait);
            let hold = continued.unwrap_or_else(|| {
                holds.push(Hold { first: wait, last });
                holds.len() - 1
            });
            holds[hold].last = last;
            open.extend(
                (shown.contains(label(wait)) && !lasts.contains(&self.places[&wait])).then_some((wait, hold)),
            );
        }
        holds
    }

    /// The most permits that one process held at once, if at least half of the handovers came with that many out.
    fn size(&self, holds: &[Hold], handovers: &[Handover]) -> Option<u32> {
        let (steps, mut edges) = (&self.forest.steps, Vec::new());
        let woken: FxHashMap<_, _> = handovers.iter().map(|one| (one.begun, one.woken)).collect();
        let instance = |step: usize| self.forest.trees[steps[step].tree].instance;
        for &Hold { first, last } in holds {
            let from = woken.get(&first).map_or(steps[first].asked, |&step| steps[step].start);
            edges.extend([(instance(first), from, 1), (instance(first), steps[last].start.max(from), -1)]);
        }
        edges.extend(handovers.iter().filter_map(|one| match steps[one.woken].link {
            Link::Woken { by, .. } => Some((instance(by), steps[by].start - 1e-6, 0)),
            _ => None,
        }));
        edges.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
        let (mut out, mut most, mut at_handovers) = (0, 0, Vec::new());
        for (_, _, change) in edges {
            out += change;
            most = most.max(out);
            at_handovers.extend((change == 0).then_some(out));
        }
        let full = at_handovers.iter().filter(|out| **out == most).count();
        (full >= LEAST_HANDOVERS && 2 * full >= handovers.len() && most > 0).then_some(most as u32)
    }

    fn confirm(&self, waits: &BTreeSet<usize>, permits: &mut Permits) -> Option<()> {
        let handovers: Vec<_> =
            self.handovers.iter().copied().filter(|one| waits.contains(&one.begun)).collect();
        let (steps, limiter) = (&self.forest.steps, permits.limiters.len());
        let holds = (!handovers.is_empty()).then(|| self.holds(waits, &handovers))?;
        let size = self.size(&holds, &handovers)?;
        let before = median(
            handovers
                .iter()
                .filter_map(|one| steps[self.children[one.woken][0]].parent)
                .map(|place| place.work),
        );
        let after = median(handovers.iter().filter_map(|one| match steps[one.woken].link {
            Link::Woken { after_work, .. } => Some(after_work),
            _ => None,
        }));
        let woken: FxHashMap<_, _> = handovers.iter().map(|one| (one.begun, one.woken)).collect();
        for Hold { first, last } in holds {
            match woken.get(&first) {
                Some(&step) => _ = permits.granted.insert(step, limiter),
                None => _ = permits.taken.insert(first, (limiter, before)),
            }
            permits.released.insert(last, (limiter, after));
        }
        let service = |step: usize| {
            if let Link::Service { service, .. } = steps[step].link { Some(service) } else { None }
        };
        permits.services.extend(waits.iter().copied().filter_map(service));
        let route = &self.forest.trees[steps[handovers[0].begun].tree].label;
        let name = service(handovers[0].begun).map_or(route, |service| &self.forest.services[service]);
        let is_free = |label: &String| permits.limiters.iter().all(|known| known.label != *label);
        let label =
            std::iter::once(name.clone()).chain((2..).map(|nth| format!("{name} ({nth})"))).find(is_free)?;
        permits.limiters.push(Limiter { label, size });
        Some(())
    }
}
