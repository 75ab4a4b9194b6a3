//! The requests of a capture as a whole: where the warm-up ends, who sent them, and when each arrived.

use std::collections::BTreeMap;
use std::ops::Range;

use loopsim_replay::Clients;

use super::forest::{Forest, Served, Tree};
use crate::recording::figures::{mean, median, spread};

/// The warm-up is judged in so many batches of requests, if each can have at least so many.
const BATCHES: usize = 20;
const LEAST_IN_BATCH: usize = 5;
/// Costs within this factor of their final level are warm.
const WARM: f64 = 1.12;
/// A client that takes longer between an answer and its next request is not just waiting for answers.
const LONGEST_PAUSE_MS: f64 = 2.0;
/// A request that came this shortly before the end may just have been under way.
const IN_FLIGHT_MS: f64 = 1_000.0;

pub(super) struct Window {
    pub times: Range<f64>,
    /// How much the costs fell within it, as a factor.
    pub cooling: f64,
    /// How long after the first request it begins.
    pub warm_up: f64,
}

impl Window {
    pub fn holds(&self, tree: &Tree) -> bool {
        self.times.contains(&tree.arrived)
            && !(tree.is_unanswered() && tree.arrived > self.times.end - IN_FLIGHT_MS)
    }
}

fn served(forest: &Forest) -> Vec<(usize, &Tree, &Served)> {
    let mut all: Vec<_> = forest
        .trees
        .iter()
        .enumerate()
        .filter_map(|(index, tree)| Some((index, tree, tree.served()?)))
        .collect();
    all.sort_by(|a, b| a.1.arrived.total_cmp(&b.1.arrived));
    all
}

/// The part of the capture that is replayed; `None` if it has no requests.
pub(super) fn window(forest: &Forest, keeps_start: bool) -> Option<Window> {
    let requests: Vec<_> = served(forest).into_iter().map(|(_, tree, _)| (tree, forest.cost(tree))).collect();
    let (first, last) = (requests.first()?.0.arrived, requests.last()?.0);
    let mut by_route: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    requests.iter().for_each(|(tree, cost)| by_route.entry(&tree.label).or_default().push(*cost));
    let usual: BTreeMap<_, _> = by_route
        .into_iter()
        .map(|(label, costs)| (label, median(costs[costs.len() / 2..].iter().copied())))
        .collect();
    let level = |batch: &[(&Tree, f64)]| {
        median(batch.iter().map(|(tree, cost)| cost / usual[tree.label.as_str()].max(1e-6)))
    };
    let size = requests.len() / BATCHES;
    let skipped = match keeps_start || size < LEAST_IN_BATCH {
        true => 0,
        false => {
            (1..BATCHES / 2)
                .find(|batch| level(&requests[batch * size..][..2 * size]) <= WARM)
                .unwrap_or(BATCHES / 2)
                * size
        }
    };
    // A start among requests that queued would make them all arrive at once.
    let is_alone = |(tree, _): &(&Tree, f64)| tree.served().is_some_and(|one| one.ready.0 == one.ready.1);
    let kept = &requests[skipped
        + requests[skipped..][..size].iter().position(is_alone).filter(|_| !keeps_start).unwrap_or(0)..];
    let (from, third) = (kept[0].0.arrived, kept.len() / 3);
    let gap = if kept.len() > 1 { (last.arrived - from) / (kept.len() - 1) as f64 } else { 1000.0 };
    let cooling =
        if third < LEAST_IN_BATCH { 1.0 } else { level(&kept[..third]) / level(&kept[kept.len() - third..]) };
    Some(Window { times: from..last.arrived + gap.max(0.001), cooling, warm_up: from - first })
}

/// For each request, its number and when the one before it on its connection was answered, by connection.
fn by_connection(forest: &Forest, times: &Range<f64>) -> Vec<Vec<(usize, f64)>> {
    let requests: Vec<_> =
        served(forest).into_iter().filter(|(_, tree, _)| times.contains(&tree.arrived)).collect();
    let mut connections: BTreeMap<_, (f64, Vec<_>)> = BTreeMap::new();
    for &(index, tree, one) in &requests {
        let (answered, all) =
            connections.entry((tree.instance, one.connection)).or_insert((f64::NEG_INFINITY, Vec::new()));
        all.push((index, std::mem::replace(answered, one.answered)));
    }
    if 3 * connections.len() < requests.len() {
        return connections.into_values().map(|(_, all)| all).collect();
    }
    // Clients that connect anew each time: a request is taken to come from the one that has been free longest.
    let (mut clients, mut free) = (Vec::<Vec<_>>::new(), std::collections::BinaryHeap::new());
    for &(index, _, one) in &requests {
        let nanos = |ms: f64| (ms * 1e6) as i64;
        let known = free.peek().copied().filter(|&(at, _): &(i64, usize)| -at <= nanos(one.ready.1));
        let client = known.and_then(|_| free.pop()).map_or(clients.len(), |(_, client)| client);
        clients.resize_with(clients.len().max(client + 1), Vec::new);
        clients[client].push((index, known.map_or(f64::NEG_INFINITY, |(at, _)| -at as f64 / 1e6)));
        free.push((-nanos(one.answered), client));
    }
    clients
}

/// Finds out whether the senders waited for their answers, and gives each request the likeliest time of arrival.
pub(super) fn place_arrivals(forest: &mut Forest, times: &Range<f64>) -> Option<Clients> {
    let connections = by_connection(forest, times);
    let clients = closed_loop(forest, &connections, times);
    let mut batches: BTreeMap<_, Vec<(usize, f64)>> = BTreeMap::new();
    for &(index, answered) in connections.iter().flatten() {
        let tree = &forest.trees[index];
        let ready = tree.served().map(|one| (tree.instance, one.ready.0.to_bits(), one.ready.1.to_bits()));
        batches.entry(ready).or_default().push((index, answered));
    }
    let mut draws = (0..).map(spread);
    for mut batch in batches.into_values() {
        // Random arrivals fall evenly between two polls, and are served in order.
        let mut shares: Vec<_> = draws.by_ref().take(batch.len()).collect();
        shares.sort_by(f64::total_cmp);
        batch.sort_by_key(|(index, _)| *index);
        for ((index, answered), share) in batch.into_iter().zip(shares) {
            let Some(&Served { ready: (from, to), .. }) = forest.trees[index].served() else { continue };
            let likeliest = clients.map_or(from + share * (to - from), |clients| answered + clients.pause);
            forest.trees[index].arrived = likeliest.max(from).min(to).max(times.start);
        }
    }
    clients
}

/// Clients that wait for each answer keep a steady number of connections, and each of them busy nearly all the time.
fn closed_loop(forest: &Forest, connections: &[Vec<(usize, f64)>], times: &Range<f64>) -> Option<Clients> {
    let request = |index: usize| forest.trees[index].served();
    let in_use = |share: f64| {
        let at = times.start + share * (times.end - times.start);
        let span = |all: &[(usize, f64)]| Some(request(all[0].0)?.ready.0..request(all.last()?.0)?.answered);
        connections.iter().filter(|all| span(all).is_some_and(|span| span.contains(&at))).collect::<Vec<_>>()
    };
    // For each request but a connection's first: the least pause before it, its latency, and whether both are exact.
    let turns = |all: &Vec<(usize, f64)>| {
        let turn = |&(index, answered): &(usize, f64)| {
            let one = request(index).filter(|_| answered.is_finite())?;
            Some((
                (one.ready.0 - answered).max(0.0),
                one.answered - one.ready.0.max(answered),
                one.ready.0 == one.ready.1,
            ))
        };
        all.iter().filter_map(turn).collect::<Vec<_>>()
    };
    let [early, clients, late] = [0.25, 0.5, 0.75].map(in_use);
    let clients: Vec<_> = clients.into_iter().map(turns).collect();
    let is_eager = |turns: &&Vec<(f64, f64, bool)>| {
        mean(turns.iter().map(|turn| turn.0))
            <= LONGEST_PAUSE_MS.max(mean(turns.iter().map(|turn| turn.1)) / 4.0)
    };
    let all = || clients.iter().flatten();
    let is_steady = 5 * early.len().abs_diff(late.len()) <= clients.len() && all().count() >= 20;
    let is_closed = is_steady && 10 * clients.iter().filter(is_eager).count() >= 9 * clients.len();
    // Pauses are seen exactly only when the loop sleeps, which favours the long ones.
    let seen = median(all().filter(|turn| turn.2).map(|turn| turn.0));
    is_closed.then(|| Clients {
        count: clients.len() as u32,
        pause: mean(all().map(|turn| turn.0)).max(seen.min(0.1)),
    })
}
