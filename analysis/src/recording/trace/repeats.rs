//! Finds what repeats: intervals, timeouts and animations that set themselves again, and debounced timers.

use std::collections::{BTreeMap, BTreeSet};

use loopsim_replay::page::{Action, Beat, Cadence, Series, Wait};

use super::events::{Api, Ticket, What};
use super::functions::Functions;
use super::pieces::{Cause, Piece, Role, Span};
use crate::recording::figures::median;

/// A chain of fewer links is no series, and one of shorter timeouts is a job in pieces.
const LEAST_BEATS: usize = 3;
pub(super) const CLAMP_MS: f32 = 4.0;
/// A series has ended if the thread was later idle for two of its periods and this long.
const SLACK_MS: f64 = 40.0;

/// The chains of pieces in which each started the next, in the same way and with the same function.
pub(super) fn chains(pieces: &[Piece], is_link: impl Fn(Wait) -> bool) -> Vec<Vec<usize>> {
    let (mut chains, mut by_last) = (Vec::<Vec<usize>>::new(), BTreeMap::new());
    for (index, piece) in pieces.iter().enumerate() {
        let Some(cause) = piece.cause.filter(|cause| !piece.is_taken && is_link(cause.wait)) else {
            continue;
        };
        let way =
            (piece.entry(), if let Wait::Timer(ms) = cause.wait { ms.max(CLAMP_MS).to_bits() } else { 0 });
        let chain = by_last.remove(&(cause.piece, way)).unwrap_or_else(|| {
            chains.push(Vec::new());
            chains.len() - 1
        });
        chains[chain].push(index);
        by_last.insert((index, way), chain);
    }
    chains
}

#[derive(Default)]
struct Timer {
    /// The piece that set it, when, and its delay.
    set: Option<(usize, f64, f32)>,
    repeats: bool,
    fired: Vec<usize>,
    /// The piece that cleared it, and when.
    cleared: Option<(usize, f64)>,
}

fn timers(pieces: &[Piece]) -> Vec<Timer> {
    let (mut all, mut by_id) = (Vec::<Timer>::new(), BTreeMap::<Ticket, usize>::new());
    for (index, piece) in pieces.iter().enumerate() {
        for event in &piece.events {
            match event.what {
                // Another document may use an id again.
                What::Ask(id, Wait::Timer(ms)) | What::SetInterval(id, ms) => {
                    by_id.insert(id, all.len());
                    let repeats = matches!(event.what, What::SetInterval(..));
                    all.push(Timer { set: Some((index, event.at, ms)), repeats, ..Timer::default() });
                }
                What::Answer(id @ (Api::Timer, _), _) if piece.role == Role::Task => {
                    let known = *by_id.entry(id).or_insert(all.len());
                    all.resize_with(all.len().max(known + 1), Timer::default);
                    all[known].fired.push(index);
                }
                What::Cancel(id) if let Some(known) = by_id.get(&id) => {
                    _ = all[*known].cleared.get_or_insert((index, event.at))
                }
                _ => {}
            }
        }
    }
    all
}

struct Finder<'a, 'b> {
    pieces: &'a mut Vec<Piece<'b>>,
    functions: &'a Functions<'a>,
    series: Vec<Series>,
    origin: f64,
    all_idle: f64,
}

pub(super) fn find(pieces: &mut Vec<Piece>, functions: &Functions, origin: f64) -> Vec<Series> {
    let (timers, all_idle) = (timers(pieces), pieces.iter().map(|piece| piece.idle).fold(0.0, f64::max));
    let mut finder = Finder { pieces, functions, series: Vec::new(), origin, all_idle };
    timers.iter().for_each(|timer| finder.interval(timer));
    for chain in
        chains(finder.pieces, |wait| wait == Wait::Frame || matches!(wait, Wait::Timer(ms) if ms > CLAMP_MS))
    {
        if let Some(cause) = finder.pieces[chain[0]].cause.filter(|_| chain.len() >= LEAST_BEATS) {
            let cadence =
                if let Wait::Timer(ms) = cause.wait { Cadence::Chain(ms.into()) } else { Cadence::Frames };
            finder.add(Some(cause.piece), cause.at, cadence, &chain, false);
        }
    }
    let series = finder.series;
    debounce(pieces, &timers);
    series
}

impl Finder<'_, '_> {
    fn interval(&mut self, Timer { set, repeats, fired, cleared }: &Timer) {
        let starts = || fired.iter().map(|index| self.pieces[*index].start());
        match *set {
            Some((piece, at, ms)) if *repeats && !fired.is_empty() => {
                self.add(
                    Some(piece),
                    at,
                    Cadence::Interval { period: f64::from(ms).max(1.0), lead: 0.0 },
                    fired,
                    cleared.is_some(),
                );
            }
            // One that was set before the recording shows only by its id coming again. No beat is early.
            None if fired.len() > 1 => {
                let has_slept = |index: &usize| {
                    *index > 0 && self.pieces[*index].idle > self.pieces[index - 1].idle + 0.5
                };
                let gap = |pair: &[usize]| self.pieces[pair[1]].start() - self.pieces[pair[0]].start();
                let on_time = || fired.windows(2).filter(|pair| pair.iter().all(has_slept));
                let period = if on_time().count() > 0 {
                    median(on_time().map(gap))
                } else {
                    median(fired.windows(2).map(gap))
                };
                let period = period.round().max(1.0);
                let due = starts()
                    .enumerate()
                    .map(|(nth, start)| start - nth as f64 * period)
                    .fold(f64::MAX, f64::min);
                let at = (due - period).max(self.origin);
                self.add(
                    None,
                    at,
                    Cadence::Interval { period, lead: (at + period - due).clamp(0.0, period) },
                    fired,
                    cleared.is_some(),
                );
            }
            _ => {}
        }
    }

    fn add(&mut self, starter: Option<usize>, at: f64, cadence: Cadence, beats: &[usize], was_cleared: bool) {
        let (pieces, mark) = (&mut *self.pieces, Action::Repeat(self.series.len() as u32));
        match starter {
            Some(piece) => pieces[piece].marks.push((at, mark)),
            None => pieces.push(Piece::marking(at, mark)),
        }
        beats.iter().for_each(|beat| pieces[*beat].is_taken = true);
        let mut by_cost = beats.to_vec();
        by_cost.sort_by(|a, b| pieces[*a].ms().total_cmp(&pieces[*b].ms()));
        let (typical, last) = (by_cost[(beats.len() - 1) / 2], &pieces[beats[beats.len() - 1]]);
        let name = pieces[typical]
            .entry()
            .filter(|_| cadence != Cadence::Frames)
            .map(|frame| self.functions.name_of(frame));
        self.series.push(Series {
            label: name.map(|name| name.label),
            cadence,
            beats: beats.iter().map(|step| Beat { at: pieces[*step].start() - at, step: *step }).collect(),
            typical,
            is_open: !was_cleared
                && self.all_idle - last.idle < 2.0 * cadence.period().unwrap_or(0.0) + SLACK_MS,
        });
    }
}

/// Timeouts of one delay that take each other's place. With other timing, others of them would be the ones to fire.
fn debounce(pieces: &mut Vec<Piece>, timers: &[Timer]) {
    let mut by_delay: BTreeMap<u32, Vec<(&Timer, usize, f64)>> = BTreeMap::new();
    for timer in timers
        .iter()
        .filter(|timer| !timer.repeats && timer.fired.iter().all(|fired| !pieces[*fired].is_taken))
    {
        timer
            .set
            .iter()
            .for_each(|(piece, at, ms)| by_delay.entry(ms.to_bits()).or_default().push((timer, *piece, *at)));
    }
    for (delay, members) in by_delay {
        let end = |timer: &Timer| {
            timer.fired.first().map(|fired| pieces[*fired].start()).or(timer.cleared.map(|cleared| cleared.1))
        };
        let pairs = || members.iter().zip(&members[1..]);
        let is_replaced = |((old, ..), (_, piece, _)): &(&(&Timer, _, _), &(_, usize, _))| {
            old.fired.is_empty() && old.cleared.is_some_and(|cleared| cleared.0 == *piece)
        };
        let fired: Vec<_> = members.iter().flat_map(|(timer, ..)| timer.fired.first().copied()).collect();
        let functions: BTreeSet<_> = fired.iter().map(|fired| pieces[*fired].entry()).collect();
        let take_turns = pairs().all(|((old, ..), (_, _, at))| end(old).is_some_and(|end| end <= *at));
        if !(functions.len() == 1 && take_turns && pairs().any(|pair| is_replaced(&pair))) {
            continue;
        }
        let replaced: Vec<_> = pairs().filter(is_replaced).map(|(old, _)| *old).collect();
        for (_, piece, at) in replaced {
            // It would have done the work of the next one that fired.
            let model = &pieces[fired[fired.partition_point(|fired| *fired <= piece).min(fired.len() - 1)]];
            let is_drawing =
                |(_, action): &&(f64, Action)| matches!(action, Action::Change | Action::Render { .. });
            pieces.push(Piece {
                spans: model.spans.clone(),
                events: model
                    .events
                    .iter()
                    .copied()
                    .filter(|event| matches!(event.what, What::Call(..)))
                    .collect(),
                marks: model.marks.iter().filter(is_drawing).copied().collect(),
                cause: Some(Cause { piece, at, wait: Wait::Timer(f32::from_bits(delay)), is_guess: false }),
                family: Some(fired[0]),
                restarts: true,
                ..Piece::new(Role::Task, 0.0, Span { task: 0, from: at, to: at })
            });
        }
        fired
            .iter()
            .for_each(|index| (pieces[*index].family, pieces[*index].restarts) = (Some(fired[0]), true));
    }
}
