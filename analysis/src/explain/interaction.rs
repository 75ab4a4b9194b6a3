//! Where the time of one interaction with a recorded page went.

use std::collections::BTreeMap;
use std::sync::Arc;

use loopsim_core::{Config, Failure, Outcome, Simulation};
use loopsim_replay::Program;
use loopsim_replay::page::{Interaction, Name, Page, Played, Stretch, Timing, inp, play};
use serde::Serialize;

use crate::recording::blame::{Share, Times, leading};
use crate::scenario::Scenario;

/// So many functions are named, if they have this share of the latency.
const MOST_FUNCTIONS: usize = 8;
const LEAST_SHARE: f64 = 0.02;
/// What goes on in each phase while the main thread does nothing.
const WAITS: [&str; 3] =
    ["reaching the main thread", "between handlers", "waiting for the frame and the screen"];

#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    /// From 1, in the order of the recording.
    pub interaction: usize,
    pub kind: &'static str,
    pub at_ms: f64,
    pub latency_ms: f64,
    pub delay_ms: f64,
    pub processing_ms: f64,
    pub presentation_ms: f64,
    /// Whether it had been shown when the run ended.
    pub finished: bool,
    /// They add up to the latency. The longest first.
    pub parts: Vec<Part>,
    pub functions: Vec<Function>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Part {
    /// Its phase.
    pub kind: &'static str,
    pub label: String,
    pub file: Option<String>,
    pub line: Option<u32>,
    pub ms: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Function {
    pub label: String,
    pub file: Option<String>,
    pub line: Option<u32>,
    /// With all that it called, and without.
    pub total_ms: f64,
    pub own_ms: f64,
}

/// A trace is no finer.
pub(crate) fn micros(ms: f64) -> f64 {
    (ms * 1000.0).round() / 1000.0
}

fn file(name: &Name) -> Option<String> {
    Some(name.file.clone()).filter(|file| !file.is_empty())
}

fn place(file: Option<&String>, line: Option<u32>) -> String {
    file.zip(line).map_or_else(String::new, |(file, line)| format!("{file}:{line}"))
}

impl Function {
    pub(crate) fn new(page: &Page, Share { function, total, own }: Share) -> Function {
        let name = &page.functions[function].name;
        Function {
            label: name.label.clone(),
            file: file(name),
            line: name.line,
            total_ms: micros(total),
            own_ms: micros(own),
        }
    }

    pub fn place(&self) -> String {
        place(self.file.as_ref(), self.line)
    }
}

impl Part {
    pub fn place(&self) -> String {
        place(self.file.as_ref(), self.line)
    }
}

/// The page that `scenario` replays, if it is a trace.
pub fn page_of(scenario: &Scenario) -> Option<&Arc<Page>> {
    if let Program::Page(page) = &scenario.recorded()?.program { Some(page) } else { None }
}

/// Replays `page` for the interaction with this number, or else for the one that sets its INP.
pub fn explain(
    page: &Arc<Page>,
    config: &Config,
    number: Option<usize>,
) -> Result<(Explanation, Outcome), Failure> {
    let Played { outcome, interactions, stretches } =
        play(page, config, Simulation::new(config.clone()), true);
    let chosen = number.map_or_else(
        || inp(&interactions),
        |number| interactions.iter().find(|one| one.number == number).copied(),
    );
    match (chosen, interactions.first().zip(interactions.last())) {
        _ if let Some(error) = &outcome.error => Err(error.clone()),
        (Some(chosen), _) => Ok((Explanation::new(page, chosen, &stretches), outcome)),
        (None, Some((first, last))) => Err(Failure::input(format!(
            "the run has only the interactions {} to {}",
            first.number, last.number
        ))),
        (None, None) => {
            Err(Failure::input("the run has no interaction; record the page while you click or type"))
        }
    }
}

/// The parts of `stretches` that lie between two times, each with its length.
fn within(stretches: &[Stretch], (from, to): (f64, f64)) -> impl Iterator<Item = (&Stretch, f64)> {
    let later = stretches[stretches.partition_point(|stretch| stretch.end <= from)..].iter();
    later
        .take_while(move |stretch| stretch.start < to)
        .map(move |stretch| (stretch, stretch.end.min(to) - stretch.start.max(from)))
}

impl Explanation {
    fn new(
        page: &Page,
        Interaction { number, kind, timing }: Interaction,
        stretches: &[Stretch],
    ) -> Explanation {
        let mut times = Times::new();
        within(stretches, (timing.happened, timing.shown))
            .for_each(|(stretch, ms)| *times.entry(stretch.stack).or_default() += ms);
        let mut shares = leading(page, &times);
        shares.retain(|share| share.total >= LEAST_SHARE * timing.latency());
        shares.truncate(MOST_FUNCTIONS);
        // The browser's work goes by its own name, and a script's by the outermost function that is worth one.
        let name = |stretch: &Stretch| {
            let native = page
                .calls(stretch.stack)
                .next()
                .filter(|function| !page.functions[*function].kind.is_script());
            let named = page
                .calls(stretch.stack)
                .filter(|function| shares.iter().any(|share| share.function == *function));
            native
                .or(named.last())
                .map_or(&page.names[page.steps[stretch.step].name], |function| &page.functions[function].name)
        };
        let mut parts = Vec::new();
        for ((kind, wait), (from, to)) in Timing::PHASES.into_iter().zip(WAITS).zip(timing.phases()) {
            let (mut by_name, idle) =
                (BTreeMap::<&Name, f64>::new(), Name { label: wait.to_owned(), ..Name::default() });
            within(stretches, (from, to))
                .for_each(|(stretch, ms)| *by_name.entry(name(stretch)).or_default() += ms);
            let busy: f64 = by_name.values().sum();
            by_name.insert(&idle, to - from - busy);
            let part = |(name, ms): (&Name, f64)| Part {
                kind,
                label: name.label.clone(),
                file: file(name),
                line: name.line,
                ms: micros(ms),
            };
            parts.extend(by_name.into_iter().map(part).filter(|part| part.ms > 0.0));
        }
        parts.sort_by(|a, b| b.ms.total_cmp(&a.ms));
        let [delay_ms, processing_ms, presentation_ms] = timing.phases().map(|(from, to)| micros(to - from));
        Explanation {
            interaction: number,
            kind,
            at_ms: micros(timing.happened),
            latency_ms: micros(timing.latency()),
            delay_ms,
            processing_ms,
            presentation_ms,
            finished: !timing.is_cut,
            parts,
            functions: shares.into_iter().map(|share| Function::new(page, share)).collect(),
        }
    }
}
