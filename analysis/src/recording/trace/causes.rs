//! Finds what started each piece: by the ids that the trace gives, or else by what came just before.

use std::collections::BTreeMap;

use loopsim_replay::page::{Input, Wait};

use super::events::{Api, Event, Ticket, What};
use super::pieces::{Cause, Piece, Role};

/// After more idle time than this, a task was not waiting for what ran before it.
const ADJACENT_MS: f64 = 2.0;
const CHORE_ADJACENT_MS: f64 = 0.5;
/// From the network's answer to the task, on an idle thread.
const RESPONSE_HOP_MS: f64 = 1.0;
/// A script runs within this much idle time of its arrival, unless it waits for something else.
const COMPILING_MS: f64 = 50.0;

struct Request {
    piece: usize,
    at: f64,
    url: u64,
    host: Option<u32>,
    /// Its answers come in order.
    last_ready: f64,
}

#[derive(Default)]
struct Known {
    asked: BTreeMap<Ticket, Cause>,
    requests: BTreeMap<Ticket, Request>,
    /// The piece that last brought a part of each URL.
    loaded: BTreeMap<u64, usize>,
    /// The last piece that ran script or brought an answer, the last such key or click, and each function's last message.
    last_active: Option<usize>,
    last_trigger: Option<usize>,
    last_message: BTreeMap<u32, usize>,
}

/// For each message that another thread of the page sent, the message that this thread had last received.
pub(super) fn replies<'a>(others: impl Iterator<Item = &'a [Event]>) -> BTreeMap<Ticket, (Ticket, f64)> {
    let mut replies = BTreeMap::new();
    for events in others {
        let mut received = None;
        for event in events {
            match event.what {
                What::Answer(ticket @ (Api::Message, _), _) => received = Some(ticket),
                What::Ask(ticket @ (Api::Message, _), _) => {
                    replies.extend(received.map(|asked| (ticket, (asked, event.at))))
                }
                _ => {}
            }
        }
    }
    replies
}

pub(super) fn find(pieces: &mut [Piece], inputs: &[Input], replies: &BTreeMap<Ticket, (Ticket, f64)>) {
    let mut known = Known::default();
    for index in 0..pieces.len() {
        if !pieces[index].is_taken {
            pieces[index].cause =
                known.stated(pieces, index, replies).or_else(|| known.guessed(pieces, index));
        }
        known.learn(&pieces[index], index, inputs);
    }
}

/// A port's message, and so all of React's scheduler, is a call with nothing around it.
fn bare_call(piece: &Piece) -> Option<u32> {
    match piece
        .events
        .iter()
        .map(|event| &event.what)
        .find(|what| !matches!(what, What::Task(..) | What::Input(_)))?
    {
        What::Call(frame, None) if piece.role == Role::Task => Some(*frame),
        _ => None,
    }
}

fn answers<'a>(piece: &'a Piece) -> impl Iterator<Item = (Ticket, Option<f64>)> + 'a {
    piece.events.iter().filter_map(|event| {
        if let What::Answer(ticket, ready) = event.what { Some((ticket, ready)) } else { None }
    })
}

impl Known {
    fn learn(&mut self, piece: &Piece, index: usize, inputs: &[Input]) {
        for Event { at, what, .. } in piece.events.iter().copied() {
            match *what {
                What::Ask(ticket, wait) => {
                    _ = self.asked.insert(ticket, Cause { piece: index, at: *at, wait, is_guess: false })
                }
                // A redirect sends the same request again.
                What::Send(ticket, url, host) => {
                    self.requests.entry(ticket).or_insert(Request {
                        piece: index,
                        at: *at,
                        url,
                        host,
                        last_ready: *at,
                    });
                }
                What::Answer(ticket, _) => {
                    self.loaded.extend(self.requests.get(&ticket).map(|request| (request.url, index)))
                }
                _ => {}
            }
        }
        if piece.runs_script() || answers(piece).next().is_some() {
            self.last_active = Some(index);
        }
        let is_key_or_click =
            matches!(piece.role, Role::Input(input) if matches!(inputs[input].kind, "keydown" | "click"));
        if is_key_or_click && piece.runs_script() && piece.changes().next().is_some() {
            self.last_trigger = Some(index);
        }
        self.last_message.extend(bare_call(piece).map(|frame| (frame, index)));
    }

    fn stated(
        &mut self,
        pieces: &[Piece],
        index: usize,
        replies: &BTreeMap<Ticket, (Ticket, f64)>,
    ) -> Option<Cause> {
        let (piece, (ticket, ready)) = (&pieces[index], answers(&pieces[index]).next()?);
        // A task that ended a sleep was ready just then. Any other may have waited.
        let has_waited = index > 0 && piece.start() - pieces[index - 1].end() < CHORE_ADJACENT_MS;
        let ready_from = |earliest: f64| if has_waited { earliest.min(piece.start()) } else { piece.start() };
        if let Some(request) = self.requests.get_mut(&ticket) {
            let earliest = ready
                .filter(|ready| *ready > request.at)
                .map_or(piece.start(), |ready| ready + RESPONSE_HOP_MS);
            request.last_ready = request.last_ready.max(ready_from(earliest));
            let ms = (request.last_ready - request.at) as f32;
            let wait = request.host.map_or(Wait::Worker(ms), |host| Wait::Service(host, ms));
            return Some(Cause { piece: request.piece, at: request.at, wait, is_guess: false });
        }
        if let Some((asked, sent)) = replies.get(&ticket) {
            let cause = self.asked.get(asked)?;
            return Some(Cause {
                wait: Wait::Worker((ready_from(*sent) - cause.at).max(0.0) as f32),
                ..*cause
            });
        }
        self.asked.remove(&ticket)
    }

    fn guessed(&self, pieces: &[Piece], index: usize) -> Option<Cause> {
        let piece = &pieces[index];
        let within = |ms: f64| move |earlier: &usize| piece.idle - pieces[*earlier].idle < ms;
        let after =
            |earlier: usize, wait| Cause { piece: earlier, at: pieces[earlier].end(), wait, is_guess: true };
        if piece.role == Role::Chore {
            let before = index
                .checked_sub(1)
                .filter(|before| piece.start() - pieces[*before].end() < CHORE_ADJACENT_MS);
            return before.map(|before| after(before, Wait::Task));
        }
        // A callback that was asked for before the recording began has no cause in it.
        if !piece.runs_script() || answers(piece).next().is_some() {
            return None;
        }
        if let Some(frame) = bare_call(piece) {
            let sender =
                self.last_trigger.max(self.last_message.get(&frame).copied()).filter(within(ADJACENT_MS));
            return sender
                .or(self.last_active.filter(within(ADJACENT_MS)))
                .map(|sender| after(sender, Wait::Message));
        }
        let script = piece
            .events
            .iter()
            .find_map(|event| if let What::Call(_, url) = event.what { url } else { None });
        let compiled = script.and_then(|url| self.loaded.get(&url).copied()).filter(within(COMPILING_MS));
        let compiled =
            compiled.map(|loaded| after(loaded, Wait::Worker((piece.idle - pieces[loaded].idle) as f32)));
        self.last_active.filter(within(ADJACENT_MS)).map(|earlier| after(earlier, Wait::Task)).or(compiled)
    }
}
