//! Turns pieces into the steps that the replay plays.

use indexmap::IndexSet;
use loopsim_replay::page::{Action, Kind, Name, Page, Step};

use super::events::{Api, Event, What};
use super::functions::Functions;
use super::pieces::{Piece, Role, Span, Task};
use crate::recording::blame::main_function;

/// A task was waiting if it was off the processor for this long, and called one of these or had a request
/// answered within it. Other gaps come from a busy machine, and grow with the work.
const BLOCKED_MS: f64 = 10.0;
const BLOCKING_CALLS: [&str; 5] = ["alert", "confirm", "prompt", "print", "send"];
/// A step with less work keeps the name of what the browser called.
const NAMED_MS: f64 = 5.0;
/// Each name of a function gets metrics of its own.
const MOST_NAMES: usize = 1000;

pub(super) struct Builder<'a> {
    pub functions: Functions<'a>,
    tasks: &'a [Task<'a>],
    current: Current,
}

/// What is known of the task that was last asked for.
#[derive(Default)]
struct Current {
    task: Option<usize>,
    stacks: Vec<(f64, Option<usize>)>,
    computing: f64,
}

impl<'a> Builder<'a> {
    pub fn new(functions: Functions<'a>, tasks: &'a [Task<'a>]) -> Builder<'a> {
        Builder { functions, tasks, current: Current::default() }
    }

    pub fn step(&mut self, piece: &mut Piece) -> Step {
        piece.marks.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut actions, mut marks) = (Vec::new(), piece.marks.iter().peekable());
        for mut span in piece.spans.iter().copied() {
            while let Some((at, action)) = marks.next_if(|(at, _)| *at <= span.to) {
                let to = at.max(span.from);
                self.work(Span { to, ..span }, &mut actions);
                actions.push(*action);
                span.from = to;
            }
            self.work(span, &mut actions);
        }
        actions.extend(marks.map(|(_, action)| *action));
        actions.shrink_to_fit();
        Step { name: 0, actions, slices: piece.slices, family: piece.family, restarts: piece.restarts }
    }

    /// The share of a task that was not spent waiting for a dialog or a synchronous request.
    fn computing(&self, task: &Event, inner: &[Event]) -> f64 {
        let is_answered =
            |ticket| inner.iter().any(|event| matches!(event.what, What::Answer(own, _) if own == ticket));
        let waits = || {
            self.functions.is_in_any(&BLOCKING_CALLS, task.at, task.end(), task.ms / 2.0)
                || inner
                    .iter()
                    .any(|event| matches!(event.what, What::Send(ticket, ..) if is_answered(ticket)))
        };
        match task.what {
            What::Task(_, Some(cpu))
                if task.ms - f64::from(cpu) > BLOCKED_MS.max(task.ms / 2.0) && waits() =>
            {
                f64::from(cpu).max(0.0) / task.ms
            }
            _ => 1.0,
        }
    }

    fn work(&mut self, Span { task, from, to }: Span, actions: &mut Vec<Action>) {
        let Some(Task { event, inner }) = self.tasks.get(task).filter(|_| to > from) else { return };
        if self.current.task.replace(task) != Some(task) {
            (self.current.stacks, self.current.computing) =
                (self.functions.stacks_within(event, inner), self.computing(event, inner));
        }
        let Current { stacks, computing, .. } = &self.current;
        let changes = &stacks[stacks.partition_point(|change| change.0 <= from).saturating_sub(1)..];
        for (nth, (start, stack)) in changes.iter().enumerate().take_while(|(_, change)| change.0 < to) {
            let own = (changes.get(nth + 1).map_or(to, |next| next.0.min(to)) - start.max(from)) * computing;
            match (stack.filter(|_| own > 0.0).map(|stack| stack as u32), actions.last_mut()) {
                (Some(stack), Some(Action::Work { stack: last, ms })) if *last == stack => *ms += own,
                (Some(stack), _) => actions.push(Action::Work { stack, ms: own }),
                (None, _) => {}
            }
        }
        actions.extend((*computing < 1.0).then_some(Action::Block((to - from) * (1.0 - computing))));
    }

    /// Names the steps of `page`, which were made of `pieces`.
    pub fn name(&self, page: &mut Page, pieces: &[Piece]) {
        let described = |label: &str| Name { label: label.to_owned(), ..Name::default() };
        let mut names = IndexSet::from([described("browser")]);
        for (index, piece) in pieces.iter().enumerate() {
            let (step, entry) =
                (&page.steps[index], piece.entry().map(|frame| self.functions.name_of(frame)));
            // A timer goes by its callback, as its period does. Any other entry point may be a framework's.
            let is_timer = piece.has(|what| matches!(what, What::Answer((Api::Timer, _), _)));
            let main = (!is_timer && step.work() >= NAMED_MS).then(|| main_function(page, step)).flatten();
            let name =
                main.map(|function| page.functions[function].name.clone()).or(entry).unwrap_or_else(|| {
                    described(match piece.role {
                        Role::Input(input) => page.inputs[input].kind,
                        Role::Render | Role::Callback => "frame",
                        _ if piece.has(|what| *what == What::Native(Kind::Parsing)) => "parsing",
                        _ if piece.has(|what| matches!(what, What::Answer((Api::Request, _), _))) => {
                            "response"
                        }
                        _ if piece.runs_script() => "microtasks",
                        _ => "browser",
                    })
                });
            let has_room = names.len() < MOST_NAMES || names.contains(&name);
            page.steps[index].name = names.insert_full(if has_room { name } else { described("script") }).0;
        }
        page.names = names.into_iter().collect();
    }
}
