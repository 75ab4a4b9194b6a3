//! Finds work that watches the clock. A slower processor gives it more slices, not longer ones.

use std::collections::BTreeMap;

use loopsim_replay::page::{Slices, Wait};

use super::events::{Api, What};
use super::functions::Functions;
use super::pieces::{Cause, Piece, Role, Span};
use super::repeats::{CLAMP_MS, chains};
use crate::recording::figures::median;

/// The times that programs give themselves. React's is 5 ms.
const BUDGETS_MS: [f64; 16] =
    [2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 12.0, 15.0, 16.0, 20.0, 25.0, 30.0, 40.0, 45.0, 50.0];
/// A page's clock is coarse, so a slice can be a little short.
const GRAIN_MS: f64 = 0.15;
/// An idle callback stops up to this much short of its deadline.
const IDLE_MARGIN_MS: f64 = 2.0;
/// Work that calls one of these may be watching the clock.
const CLOCKS: [&str; 5] =
    ["now", "shouldYieldToHost", "shouldYield", "timeRemaining", "performWorkUntilDeadline"];
const LEAST_SLICES: usize = 3;
const MANY_SLICES: usize = 8;

/// A job's pieces, and how it goes from one to the next.
pub(super) struct Job {
    pieces: Vec<usize>,
    slices: Slices,
}

fn deadline(piece: &Piece) -> Option<f64> {
    piece.events.iter().find_map(|event| {
        if let What::Answer((Api::Idle, _), deadline) = event.what { deadline } else { None }
    })
}

fn allowed(piece: &Piece, budget: f64) -> f64 {
    deadline(piece).map_or(budget, |deadline| deadline - piece.start())
}

fn is_full(piece: &Piece, budget: f64) -> bool {
    piece.ms() >= allowed(piece, budget) - deadline(piece).map_or(GRAIN_MS, |_| IDLE_MARGIN_MS)
}

/// The slices of these pieces, if they end just past a round time or their deadline and hardly ever before it,
/// which equal chunks of work do only by chance. Less is asked of work that was seen to read the clock.
fn slices(full: &[&Piece], resumes: Wait, functions: &Functions) -> Option<Slices> {
    let reads_clock = full.iter().any(|piece| functions.is_in_any(&CLOCKS, piece.start(), piece.end(), 0.0));
    let overshoots = |budget: f64| {
        let reach = move |ms: f64| if reads_clock { 0.3 * ms + 0.5 } else { 0.05 * ms + 0.4 };
        let near = full.iter().filter(move |piece| {
            is_full(piece, budget) && piece.ms() < allowed(piece, budget) + reach(allowed(piece, budget))
        });
        near.map(move |piece| (piece.ms() - allowed(piece, budget)).max(0.0))
    };
    // Of budgets that fit as well, the last is the nearest.
    let budget = BUDGETS_MS.into_iter().max_by_key(|budget| overshoots(*budget).count())?;
    let (near, short) =
        (overshoots(budget).count(), full.iter().filter(|piece| !is_full(piece, budget)).count());
    let one_in = if reads_clock { 5 } else { 3 };
    let is_edge = full.len() >= MANY_SLICES && 10 * short <= full.len() && one_in * near >= full.len();
    let is_most = 3 * near >= full.len() * if reads_clock { 1 } else { 2 };
    (near >= LEAST_SLICES && (is_edge || is_most)).then(|| Slices {
        budget,
        overshoot: median(overshoots(budget)),
        resumes,
    })
}

pub(super) fn find(pieces: &mut [Piece], functions: &Functions) -> Vec<Job> {
    let is_yield = |wait| match wait {
        Wait::Timer(ms) => ms <= CLAMP_MS,
        wait => matches!(wait, Wait::Message | Wait::Continuation | Wait::Posted(..) | Wait::Idle(_)),
    };
    let mut by_function: BTreeMap<_, Vec<Vec<usize>>> = BTreeMap::new();
    chains(pieces, is_yield)
        .into_iter()
        .for_each(|chain| by_function.entry(pieces[chain[0]].entry()).or_default().push(chain));
    let mut jobs = Vec::new();
    for chains in by_function.into_values() {
        let full = chains.iter().flat_map(|chain| &chain[..chain.len() - 1]).map(|index| &pieces[*index]);
        let full: Vec<_> = full.filter(|piece| piece.ms() >= BUDGETS_MS[0] - GRAIN_MS).collect();
        let Some(slices) = full.first().and_then(|first| slices(&full, first.cause?.wait, functions)) else {
            continue;
        };
        for chain in &chains {
            // A piece that is far longer did not watch the clock, as when React commits.
            let runs = chain
                .split(|index| pieces[*index].ms() > 2.0 * allowed(&pieces[*index], slices.budget) + 3.0);
            let from_full = |run: &[usize]| {
                let first = run.iter().position(|index| is_full(&pieces[*index], slices.budget))?;
                Some(Job { pieces: run[first..].to_vec(), slices })
            };
            let before = jobs.len();
            jobs.extend(runs.filter_map(from_full));
            if jobs.len() == before {
                continue;
            }
            // The first slice runs within whatever starts the job, unless that only posts a message.
            if let Some(Cause { piece: starter, wait: Wait::Continuation | Wait::Timer(_), .. }) =
                pieces[chain[0]].cause
                && is_full(&pieces[starter], slices.budget)
            {
                let overshoot = pieces[starter].ms() - slices.budget + GRAIN_MS;
                pieces[starter].slices = Some(Slices { overshoot, ..slices });
            }
            // React drops a render that it has not finished, when an input asks for a newer one.
            if slices.resumes == Wait::Message {
                chain.iter().for_each(|index| pieces[*index].family = Some(chains[0][0]));
                pieces[chain[0]].restarts = pieces[chain[0]]
                    .cause
                    .is_some_and(|cause| matches!(pieces[cause.piece].role, Role::Input(_)));
            }
        }
    }
    jobs.iter().flat_map(|job| &job.pieces[1..]).for_each(|index| pieces[*index].is_taken = true);
    jobs
}

/// Makes each job one piece. All marks have to be set by now.
pub(super) fn join(pieces: &mut [Piece], jobs: Vec<Job>) {
    for Job { pieces: members, slices } in jobs {
        for &index in &members[1..] {
            let emptied = Piece::new(Role::Chore, 0.0, Span { task: 0, from: 0.0, to: 0.0 });
            let later = std::mem::replace(&mut pieces[index], emptied);
            pieces[members[0]].absorb(later);
        }
        pieces[members[0]].slices = Some(slices);
    }
}
