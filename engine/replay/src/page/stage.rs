//! The state of one replay, and what comes to it from outside: inputs, and tasks by the clock.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use loopsim_core::{Browser, Callback, EventLoop, Flow, Site, SiteId, Source, Time};

use super::AS_RECORDED;
use super::frames::NextFrame;
use super::interactions::{LATENCY, Timing, to_micros};
use super::model::Page;
use super::player::Place;
use super::what_if::WhatIf;

/// So many tasks by the clock are on the agenda at a time.
const AHEAD: usize = 2000;
/// How far a replication may shift the inputs either way: some frames at least, and at most.
const SHIFT_MS: [f64; 2] = [50.0, 1000.0];
/// A timer whose beats are shorter makes no luck for an input.
const FELT_MS: f64 = 4.0;

/// A time in which the thread worked on one stack.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    pub start: f64,
    pub end: f64,
    pub stack: usize,
    pub step: usize,
}

/// When an input's handlers began and ended, and when it was shown.
pub(super) type Progress = [Option<f64>; 3];

pub(super) struct Stage {
    pub page: Arc<Page>,
    pub what_if: WhatIf,
    /// The host's own factor on all work.
    pub slowdown: f64,
    /// How much later than recorded the inputs come.
    shift: f64,
    sites: RefCell<Vec<Option<SiteId>>>,
    pub progress: RefCell<Vec<Progress>>,
    inputs_taken: Cell<usize>,
    inputs_shown: Cell<usize>,
    /// For each interaction, how many of its inputs have yet to be shown, and its latency so far.
    unfinished: RefCell<BTreeMap<usize, (usize, f64)>>,
    pub frame: RefCell<NextFrame>,
    /// How often each family has been restarted.
    pub restarts: RefCell<BTreeMap<usize, u64>>,
    /// When the thread that takes offloaded work is free.
    pub worker_free: Cell<f64>,
    pub stretches: Option<RefCell<Vec<Stretch>>>,
}

pub(super) fn browser(event_loop: &EventLoop) -> Browser<'_> {
    event_loop.browser().expect("a page is played in a browser only")
}

/// Uniform over the longest period of a timer that an input could run into, and never before the start.
fn shift(page: &Page, event_loop: &EventLoop) -> f64 {
    let felt = page.series.iter().filter(|series| page.steps[series.typical].work() >= FELT_MS);
    let longest = felt.filter_map(|series| series.cadence.period()).fold(0.0, f64::max);
    let reach = (longest / 2.0).clamp(SHIFT_MS[0], SHIFT_MS[1]);
    match page.inputs.iter().map(|input| input.recorded.happened).reduce(f64::min) {
        Some(first) if event_loop.config().seed != AS_RECORDED => {
            2.0 * reach * event_loop.random() - reach.min(first.max(0.0))
        }
        _ => 0.0,
    }
}

impl Stage {
    pub fn new(page: Arc<Page>, what_if: WhatIf, event_loop: &EventLoop, keeps_stretches: bool) -> Stage {
        let mut unfinished = BTreeMap::new();
        for interaction in page.inputs.iter().filter_map(|input| input.interaction) {
            unfinished.entry(interaction).or_insert((0, 0.0)).0 += 1;
        }
        Stage {
            slowdown: event_loop.config().profile.number("cpu_slowdown").unwrap_or(1.0),
            shift: shift(&page, event_loop),
            sites: RefCell::new(vec![None; page.names.len()]),
            progress: RefCell::new(vec![[None; 3]; page.inputs.len()]),
            inputs_taken: Cell::new(0),
            inputs_shown: Cell::new(0),
            unfinished: RefCell::new(unfinished),
            frame: RefCell::default(),
            restarts: RefCell::default(),
            worker_free: Cell::new(0.0),
            stretches: keeps_stretches.then(RefCell::default),
            page,
            what_if,
        }
    }

    pub fn begin(self: &Rc<Self>, event_loop: &EventLoop) -> Flow {
        let browser = browser(event_loop);
        for kind in self.page.inputs.iter().map(|input| input.kind).collect::<BTreeSet<_>>() {
            let (stage, site) = (self.clone(), event_loop.site(Site::described(kind))?);
            browser.listen_to_input(
                kind,
                Callback::new(site, move |event_loop, _| Ok(stage.handle(event_loop)?)),
            );
        }
        for input in &self.page.inputs {
            let delay = Time::from_ms((input.arrived + self.shift).max(0.0));
            browser.inject_input(input.kind, delay, SiteId::UNKNOWN)?;
        }
        (0..AHEAD).try_for_each(|nth| self.await_clock(event_loop, nth))?;
        // The run lasts at least as long as the recording.
        let end = Callback::new(event_loop.site(Site::described("end of the recording"))?, |_, _| Ok(()));
        event_loop.await_outside_as(Source::Dom, Time::from_ms(self.end()), end)
    }

    fn end(&self) -> f64 {
        self.page.span + self.shift.max(0.0)
    }

    /// Whether what would go on for ever may stop.
    pub fn is_over(&self, event_loop: &EventLoop) -> bool {
        event_loop.now().ms() >= self.end() && self.has_shown_all()
    }

    pub fn has_shown_all(&self) -> bool {
        self.inputs_shown.get() == self.page.inputs.len()
    }

    fn await_clock(self: &Rc<Self>, event_loop: &EventLoop, nth: usize) -> Flow {
        let Some(&(at, step)) = self.page.by_clock.get(nth) else { return Ok(()) };
        let stage = self.clone();
        let callback = Callback::new(self.site(event_loop, step)?, move |event_loop, _| {
            stage.await_clock(event_loop, nth + AHEAD)?;
            Ok(stage.go_on(event_loop, Place::of(step)).map(drop)?)
        });
        event_loop.await_outside_as(
            Source::Dom,
            (Time::from_ms(at) - event_loop.now()).max(Time::ZERO),
            callback,
        )
    }

    pub fn site(&self, event_loop: &EventLoop, step: usize) -> Flow<SiteId> {
        let index = self.page.steps[step].name;
        if let Some(site) = self.sites.borrow()[index] {
            return Ok(site);
        }
        let name = &self.page.names[index];
        let site = if name.file.is_empty() { Site::described(&name.label) } else { Site::named(&name.label) };
        let site = event_loop.site(site.at(&name.file, name.line))?;
        self.sites.borrow_mut()[index] = Some(site);
        Ok(site)
    }

    /// Names the running task after `step`, if that is a function of the page.
    pub fn name_task(&self, event_loop: &EventLoop, step: usize) -> Flow {
        if !self.page.names[self.page.steps[step].name].file.is_empty() {
            event_loop.rename_task(self.site(event_loop, step)?);
        }
        Ok(())
    }

    /// The host delivers the inputs in the order of their arrival.
    fn handle(self: &Rc<Self>, event_loop: &EventLoop) -> Flow {
        let index = self.inputs_taken.replace(self.inputs_taken.get() + 1);
        let (input, began) = (&self.page.inputs[index], event_loop.now().ms());
        self.name_task(event_loop, input.step)?;
        let has_ended = self.go_on(event_loop, Place { input: Some(index), ..Place::of(input.step) })?;
        if input.was_drawn && !has_ended {
            self.ask_for_frame(event_loop)?;
        }
        let ended = {
            let [started, ended, _] = &mut self.progress.borrow_mut()[index];
            started.get_or_insert(began);
            *ended.get_or_insert(event_loop.now().ms())
        };
        // An input that finds no frame on its way ends with its handlers (Event Timing's fallback time).
        let unseen = if self.page.plain_frame.is_none() { input.drawing } else { 0.0 };
        if self.wait_for_frame(index) { Ok(()) } else { self.show(event_loop, index, ended + unseen) }
    }

    pub fn show(&self, event_loop: &EventLoop, index: usize, at: f64) -> Flow {
        let input = &self.page.inputs[index];
        self.progress.borrow_mut()[index][2] = Some(at);
        self.inputs_shown.update(|count| count + 1);
        let unfinished = &mut *self.unfinished.borrow_mut();
        let Some((left, latency)) = input.interaction.and_then(|own| unfinished.get_mut(&own)) else {
            return Ok(());
        };
        (*left, *latency) = (*left - 1, latency.max(at - input.recorded.happened - self.shift));
        if *left == 0 { event_loop.record(LATENCY, to_micros(*latency)) } else { Ok(()) }
    }

    /// The timing of each input that had happened by `end`, and the stretches.
    pub fn results(&self, end: f64) -> (Vec<Option<Timing>>, Vec<Stretch>) {
        let progress = self.progress.borrow();
        let timings = self.page.inputs.iter().zip(progress.iter()).map(|(input, progress)| {
            let (happened, [started, ended, shown]) =
                (input.recorded.happened + self.shift, progress.map(|moment| moment.unwrap_or(end)));
            (happened < end).then_some(Timing {
                happened,
                started,
                ended,
                shown,
                is_cut: progress[2].is_none(),
            })
        });
        (timings.collect(), self.stretches.as_ref().map(RefCell::take).unwrap_or_default())
    }
}
