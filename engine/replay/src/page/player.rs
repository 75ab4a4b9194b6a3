//! Plays one step: its work, where that gives way, and what it starts.

use std::rc::Rc;

use loopsim_core::{Argument, Callback, EventLoop, Flow, Scheduling, Source, Time};

use super::model::{Action, Wait};
use super::stage::{Stage, Stretch, browser};
use crate::given::HAND_OVER_MS;

/// What a task costs that only resumes split work, at the recording's speed. Measured in traces.
const RESUME_MS: f64 = 0.05;
/// Less work than this in one step is not worth a trip to another thread.
const LEAST_OFFLOAD_MS: f64 = 1.0;

/// How far a step has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub step: usize,
    pub action: usize,
    /// Of that action's work.
    pub done: f64,
    /// How much of its work is played.
    pub share: f64,
    /// A step that stands in for another starts nothing.
    pub is_stand_in: bool,
    pub has_given_way: bool,
    pub has_offloaded: bool,
    /// The input whose handlers these are, until they first give way.
    pub input: Option<usize>,
    /// How often its family had been restarted when it was asked for.
    pub restarts: u64,
    /// The end of its idle period.
    pub deadline: Option<f64>,
}

impl Place {
    pub fn of(step: usize) -> Place {
        Place { step, share: 1.0, ..Place::default() }
    }
}

/// Work is added up, and handed to the host only when something else happens.
struct Meter<'a> {
    stage: &'a Stage,
    event_loop: &'a EventLoop,
    step: usize,
    owed: f64,
}

impl Meter<'_> {
    fn add(&mut self, stack: usize, ms: f64) {
        if let Some(stretches) = &self.stage.stretches {
            let start = self.event_loop.now().ms() + self.owed * self.stage.slowdown;
            let end = start + ms * self.stage.slowdown;
            stretches.borrow_mut().push(Stretch { start, end, stack, step: self.step });
        }
        self.owed += ms;
    }

    fn pay(&mut self) -> Flow {
        self.event_loop.work(Time::from_ms(std::mem::take(&mut self.owed)))
    }
}

impl Stage {
    /// Runs a step from `place`. True if it came to its end, and false if it gave way or was dropped.
    pub fn go_on(self: &Rc<Self>, event_loop: &EventLoop, mut place: Place) -> Flow<bool> {
        let (step, all_work) = (&self.page.steps[place.step], self.what_if.stacks[0].cost);
        if step.family.is_some_and(|family| {
            self.restarts.borrow().get(&family).is_some_and(|now| *now > place.restarts)
        }) {
            return Ok(false);
        }
        let mut meter = Meter { stage: self, event_loop, step: place.step, owed: 0.0 };
        if place.has_given_way && step.slices.is_none() {
            meter.add(0, RESUME_MS * all_work);
        }
        // Both count the work since the step last gave way, and the clock does not slow with the processor.
        let (mut in_split, mut in_slice) = (0.0, 0.0);
        let slice = step.slices.map_or(f64::INFINITY, |slices| {
            let budget = place.deadline.map_or(slices.budget, |deadline| deadline - event_loop.now().ms());
            budget.max(0.0) / self.slowdown + (slices.overshoot * all_work).max(RESUME_MS)
        });
        while let Some(&action) = step.actions.get(place.action) {
            let next = Place { action: place.action + 1, done: 0.0, ..place };
            let Action::Work { stack, ms } = action else {
                meter.pay()?;
                self.act(&mut meter, action, place)?;
                place = next;
                continue;
            };
            let change = self.what_if.stacks[stack as usize];
            if change.offload && !place.has_offloaded && self.offload(&mut meter, place)? {
                return Ok(false);
            }
            let left = if change.offload && place.has_offloaded {
                0.0
            } else {
                ms * place.share * change.cost - place.done
            };
            let (until_split, until_slice) = (
                change.split.map_or(f64::INFINITY, |every| every / self.slowdown - in_split),
                slice - in_slice,
            );
            let now = left.min(until_split).min(until_slice).max(0.0);
            meter.add(stack as usize, now);
            if now < left {
                meter.pay()?;
                let own_way = step.slices.filter(|_| until_slice <= until_split).map(|slices| slices.resumes);
                let rest = Place { done: place.done + now, ..place };
                return self
                    .resume(event_loop, own_way.unwrap_or(self.what_if.split_with), rest)
                    .map(|()| false);
            }
            in_slice += now;
            in_split += if change.split.is_some() { now } else { 0.0 };
            place = next;
        }
        meter.pay()?;
        // A trace shows only the first change before a frame, so the last one of split work is assumed.
        if place.has_given_way && step.slices.is_none() && step.actions.contains(&Action::Change) {
            self.ask_for_frame(event_loop)?;
        }
        Ok(true)
    }

    fn act(self: &Rc<Self>, meter: &mut Meter, action: Action, place: Place) -> Flow {
        let event_loop = meter.event_loop;
        match action {
            Action::Work { .. } => {}
            Action::Block(ms) => {
                meter.add(0, ms / self.slowdown);
                meter.pay()?;
            }
            Action::Start { .. } | Action::Repeat(_) if place.is_stand_in => {}
            Action::Start { .. } | Action::Repeat(_) => self.start(event_loop, action)?,
            Action::Change => self.ask_for_frame(event_loop)?,
            Action::Render { step, share } => self.owe_rendering(event_loop, step as usize, share)?,
            Action::Handle | Action::Handled => place.input.iter().for_each(|input| {
                self.progress.borrow_mut()[*input][usize::from(action == Action::Handled)] =
                    Some(event_loop.now().ms());
            }),
        }
        Ok(())
    }

    /// Does `action` if it starts a step or a series.
    pub fn start(self: &Rc<Self>, event_loop: &EventLoop, action: Action) -> Flow {
        match action {
            Action::Repeat(series) => self.repeat(event_loop, series as usize),
            Action::Start { step, after } => {
                let (mut place, own) = (Place::of(step as usize), &self.page.steps[step as usize]);
                if let Some(family) = own.family {
                    let restarts = &mut *self.restarts.borrow_mut();
                    *restarts.entry(family).or_default() += u64::from(own.restarts);
                    place.restarts = restarts[&family];
                }
                self.schedule(event_loop, after, place)
            }
            _ => Ok(()),
        }
    }

    /// Sends all that is left of the step's offloaded work to one other thread, unless that is very little.
    fn offload(self: &Rc<Self>, meter: &mut Meter, place: Place) -> Flow<bool> {
        let moved = self.page.steps[place.step].actions[place.action..].iter().map(|action| match *action {
            Action::Work { stack, ms } if self.what_if.stacks[stack as usize].offload => {
                ms * place.share * self.what_if.stacks[stack as usize].cost
            }
            _ => 0.0,
        });
        let moved: f64 = moved.sum();
        if moved < LEAST_OFFLOAD_MS {
            return Ok(false);
        }
        meter.add(0, HAND_OVER_MS * self.what_if.stacks[0].cost);
        meter.pay()?;
        let now = meter.event_loop.now().ms();
        self.worker_free.set(self.worker_free.get().max(now) + moved * self.slowdown);
        let rest = Place { has_offloaded: true, has_given_way: true, input: None, ..place };
        let wait = Time::from_ms(self.worker_free.get() - now);
        meter.event_loop.await_outside_as(Source::Message, wait, self.callback(meter.event_loop, rest)?)?;
        Ok(true)
    }

    fn resume(self: &Rc<Self>, event_loop: &EventLoop, after: Wait, rest: Place) -> Flow {
        self.schedule(event_loop, after, Place { has_given_way: true, input: None, ..rest })
    }

    fn callback(self: &Rc<Self>, event_loop: &EventLoop, place: Place) -> Flow<Callback> {
        let stage = self.clone();
        Ok(Callback::new(self.site(event_loop, place.step)?, move |event_loop, argument| {
            let deadline =
                if let Argument::Idle { deadline, .. } = argument { Some(deadline.ms()) } else { None };
            Ok(stage.go_on(event_loop, Place { deadline, ..place }).map(drop)?)
        }))
    }

    fn schedule(self: &Rc<Self>, event_loop: &EventLoop, after: Wait, place: Place) -> Flow {
        let (browser, callback) = (browser(event_loop), self.callback(event_loop, place)?);
        let time = |ms: f32, factor: f64| Time::from_ms(f64::from(ms) * factor);
        match after {
            Wait::Task => browser.queue_task(Source::Dom, callback),
            Wait::Message => browser.queue_task(Source::Message, callback),
            Wait::Timer(ms) => event_loop.set_timeout(callback, ms.into()).map(drop),
            Wait::Frame => self.call_in_frame(event_loop, place),
            Wait::Posted(urgency, delay) => {
                let scheduling = Scheduling { urgency: Some(urgency), signal: None };
                browser.post_task(callback, scheduling, time(delay, 1.0)).map(drop)
            }
            Wait::Continuation => browser.post_continuation(callback).map(drop),
            Wait::Idle(timeout) => {
                browser.request_idle_callback(callback, Some(time(timeout, 1.0))).map(drop)
            }
            Wait::Service(service, ms) => {
                event_loop.await_outside(time(ms, self.what_if.waits[service as usize]), callback)
            }
            Wait::Worker(ms) => {
                let wait = time(ms, self.what_if.stacks[0].cost * self.slowdown);
                event_loop.await_outside_as(Source::Message, wait, callback)
            }
        }
    }
}
