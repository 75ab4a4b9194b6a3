//! Cuts the tasks into the pieces that move as one.

use loopsim_replay::page::{Action, Input, Kind, Slices, Wait};

use super::events::{Api, Event, What};
use super::functions::outermost;

/// Older Chrome rounds an input's times to whole milliseconds.
const ROUNDING_MS: f64 = 1.5;
/// The browser's own tiny tasks are joined, while they follow within the gap, up to the sum.
const CHORE_MS: f64 = 1.0;
const CHORE_GAP_MS: f64 = 0.5;
const CHORES_MS: f64 = 2.0;
/// How long other tasks may wait for the frame after an input (user_model.h).
const HOLD_MS: f64 = 50.0;

pub(super) struct Task<'a> {
    pub event: &'a Event,
    pub inner: &'a [Event],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Task,
    Chore,
    Input(usize),
    /// A frame's callback, and the rest of a frame.
    Callback,
    Render,
}

/// A part of one task.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub task: usize,
    pub from: f64,
    pub to: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cause {
    pub piece: usize,
    pub at: f64,
    pub wait: Wait,
    /// The trace does not say so; the piece only came right after it.
    pub is_guess: bool,
}

pub(super) struct Piece<'a> {
    pub role: Role,
    pub spans: Vec<Span>,
    pub events: Vec<&'a Event>,
    /// How long the thread had been idle in all when it began. A wait for an input's frame does not count.
    pub idle: f64,
    pub cause: Option<Cause>,
    /// What it does besides working, each at its time.
    pub marks: Vec<(f64, Action)>,
    /// Set if a series, a frame or a longer piece plays it, so that nothing has to start it.
    pub is_taken: bool,
    pub slices: Option<Slices>,
    pub family: Option<usize>,
    pub restarts: bool,
}

impl<'a> Piece<'a> {
    pub fn new(role: Role, idle: f64, span: Span) -> Piece<'a> {
        Piece {
            role,
            spans: vec![span],
            events: Vec::new(),
            idle,
            cause: None,
            marks: Vec::new(),
            is_taken: role != Role::Task && role != Role::Chore && role != Role::Callback,
            slices: None,
            family: None,
            restarts: false,
        }
    }

    /// One that does no work, and only has `mark` happen by the clock.
    pub fn marking(at: f64, mark: Action) -> Piece<'a> {
        Piece { marks: vec![(at, mark)], ..Piece::new(Role::Chore, 0.0, Span { task: 0, from: at, to: at }) }
    }

    pub fn start(&self) -> f64 {
        self.spans[0].from
    }

    pub fn end(&self) -> f64 {
        self.spans[self.spans.len() - 1].to
    }

    pub fn ms(&self) -> f64 {
        self.spans.iter().map(|span| span.to - span.from).sum()
    }

    pub fn has(&self, is_wanted: impl Fn(&What) -> bool) -> bool {
        self.events.iter().any(|event| is_wanted(&event.what))
    }

    pub fn runs_script(&self) -> bool {
        self.has(|what| matches!(what, What::Call(..) | What::Microtasks | What::Native(Kind::Parsing)))
    }

    /// The frame of the function that the browser called for longest.
    pub fn entry(&self) -> Option<u32> {
        let calls = self.events.iter().filter_map(|event| {
            if let What::Call(frame, _) = event.what { Some((frame, event.ms)) } else { None }
        });
        calls.reduce(|longest, call| if call.1 > longest.1 { call } else { longest }).map(|call| call.0)
    }

    /// When it changed the page. A layout that it forced leaves the painting to a frame.
    pub fn changes(&self) -> impl DoubleEndedIterator<Item = f64> {
        let changes = self
            .events
            .iter()
            .filter(|event| matches!(event.what, What::Change | What::Native(Kind::Layout)));
        changes.map(|event| event.at)
    }
}

pub(super) fn tasks<'a>(events: &'a [Event], tasks: Vec<&'a Event>) -> Vec<Task<'a>> {
    let before = |time: f64| events.partition_point(|event| event.at < time);
    tasks
        .into_iter()
        .map(|event| Task { event, inner: &events[before(event.at)..before(event.end())] })
        .collect()
}

impl Task<'_> {
    pub fn is_frame(&self) -> bool {
        self.inner.iter().any(|event| matches!(event.what, What::Frame | What::Answer((Api::Frame, _), _)))
    }

    /// Without the recorder's own work.
    pub fn ms(&self) -> f64 {
        self.event.ms
            - self
                .inner
                .iter()
                .filter(|event| event.what == What::SamplerStart)
                .map(|event| event.ms)
                .sum::<f64>()
    }

    /// When each of its pieces begins. The inputs are those that it handled.
    fn cuts(&self, inputs: &[(usize, &Input)]) -> Vec<(f64, Role)> {
        let (start, end, is_frame) = (self.event.at, self.event.end(), self.is_frame());
        let (mut cuts, mut handled) = (Vec::new(), start);
        for (index, input) in inputs {
            // Newer Chrome takes an input between the stages of a frame, whose work before it is not the input's.
            let interrupts = is_frame && input.arrived > start + ROUNDING_MS;
            let is_first = cuts.is_empty() && !interrupts;
            let began = if is_first { start } else { input.recorded.started.clamp(start, end) };
            if interrupts {
                cuts.extend(self.rendering(handled, began));
            }
            cuts.push((began, Role::Input(*index)));
            handled = input.recorded.ended.clamp(start, end);
        }
        if is_frame {
            cuts.extend(self.rendering(handled, end));
        } else if cuts.is_empty() {
            let is_plain = self
                .inner
                .iter()
                .all(|event| matches!(event.what, What::Task(..) | What::Input(_) | What::Dispatch));
            cuts.push((start, if is_plain && self.event.ms < CHORE_MS { Role::Chore } else { Role::Task }));
        }
        cuts
    }

    /// The cuts of a frame between two times in which it handled no input.
    fn rendering(&self, from: f64, to: f64) -> impl Iterator<Item = (f64, Role)> {
        let callbacks = outermost(self.inner, |what| matches!(what, What::Answer((Api::Frame, _), _)));
        let cuts =
            callbacks.filter(move |callback| (from..to).contains(&callback.at)).flat_map(move |callback| {
                [(callback.at, Role::Callback), (callback.end().min(to), Role::Render)]
            });
        [(from.min(to), Role::Render)].into_iter().chain(cuts)
    }

    /// Its pieces in order, but for its rendering, which comes last.
    fn pieces(&self, index: usize, inputs: &[(usize, &Input)], idle: f64) -> Vec<Piece<'_>> {
        let cuts = self.cuts(inputs);
        let (mut pieces, mut render, mut events) = (Vec::new(), None::<Piece>, self.inner.iter().peekable());
        for (nth, (from, role)) in cuts.iter().enumerate() {
            let to = cuts.get(nth + 1).map_or(self.event.end(), |next| next.0).max(*from);
            let mut piece = Piece::new(*role, idle, Span { task: index, from: *from, to });
            piece.events.extend(
                std::iter::from_fn(|| events.next_if(|event| event.at < to)).filter(|_| *role != Role::Chore),
            );
            match (&mut render, role) {
                (Some(render), Role::Render) => render.absorb(piece),
                (None, Role::Render) => render = Some(piece),
                _ => pieces.push(piece),
            }
        }
        pieces.extend(render);
        pieces
    }
}

impl Piece<'_> {
    pub fn absorb(&mut self, later: Self) {
        self.spans.extend(later.spans);
        self.events.extend(later.events);
        self.marks.extend(later.marks);
    }
}

/// Also tells each input its piece.
pub(super) fn cut<'a>(tasks: &'a [Task<'a>], inputs: &mut [Input]) -> Vec<Piece<'a>> {
    let (mut pieces, mut idle, mut held_until) = (Vec::<Piece>::new(), 0.0, f64::MIN);
    let mut waiting = inputs.iter().enumerate().peekable();
    // A trace that was thinned may lack an input's task.
    let bare = |(index, input): (usize, &Input), idle| {
        Piece::new(
            Role::Input(index),
            idle,
            Span { task: 0, from: input.recorded.started, to: input.recorded.started },
        )
    };
    for (index, task) in tasks.iter().enumerate() {
        let (start, end) = (task.event.at, task.event.end());
        let gap = start - index.checked_sub(1).map_or(start, |before| tasks[before].event.end());
        idle += gap.min(start - held_until).max(0.0);
        let is_missed = |(_, input): &(usize, &Input)| input.recorded.started < start - ROUNDING_MS;
        pieces.extend(std::iter::from_fn(|| waiting.next_if(is_missed)).map(|input| bare(input, idle)));
        let dispatches = task.inner.iter().any(|event| event.what == What::Dispatch);
        let is_own = |(_, input): &(usize, &Input)| {
            let Input { recorded, .. } = input;
            recorded.started < end
                && (dispatches
                    || recorded.started >= start
                        && recorded.ended <= end
                        && recorded.ended > recorded.started)
        };
        let own: Vec<_> = std::iter::from_fn(|| waiting.next_if(is_own)).collect();
        held_until = match (task.is_frame(), own.is_empty()) {
            (true, _) => f64::MIN,
            (_, false) => end + HOLD_MS,
            _ => held_until,
        };
        for piece in task.pieces(index, &own, idle) {
            match pieces.last_mut() {
                Some(last)
                    if (last.role, piece.role) == (Role::Chore, Role::Chore)
                        && gap < CHORE_GAP_MS
                        && piece.end() - last.start() < CHORES_MS =>
                {
                    last.absorb(piece);
                }
                _ => pieces.push(piece),
            }
        }
    }
    pieces.extend(waiting.map(|input| bare(input, idle)));
    for (index, piece) in pieces.iter_mut().enumerate() {
        if let Role::Input(input) = piece.role {
            let (input, start, end) = (&mut inputs[input], piece.start(), piece.end());
            input.step = index;
            let times = [input.recorded.started, input.recorded.ended].map(|time| time.clamp(start, end));
            piece.marks.extend(times.into_iter().zip([Action::Handle, Action::Handled]));
        }
    }
    pieces
}
