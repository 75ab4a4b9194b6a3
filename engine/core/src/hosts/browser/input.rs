//! Input events (main_thread_event_queue.cc) and the frame that answers them (user_model.h).

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::Browser;
use crate::chance::{Family, Stream};
use crate::kernel::Origin;
use crate::ledger::Metric;
use crate::{
    Argument, Callback, Distribution, Failure, Flow, Hold, Limit, Purpose, Site, SiteId, Source, TaskKey,
    Time,
};

struct InputEvent {
    kind: Rc<str>,
    happened: Time,
    site: SiteId,
}

struct InputStream {
    kind: String,
    site: SiteId,
    gap: Distribution,
    stream: Stream,
}

#[derive(Default)]
pub(super) struct Input {
    listeners: BTreeMap<String, Callback>,
    /// Events arrive in the order they happened, whatever their jitter: those under way, by time and number.
    under_way: BTreeMap<(Time, u64), InputEvent>,
    sent: u64,
    /// How many streams of input have been started.
    streams: u64,
    waiting: VecDeque<InputEvent>,
    task: Option<TaskKey>,
    /// Handled events that wait for the frame they asked for.
    unanswered: Vec<InputEvent>,
    held_until: Option<Time>,
}

impl Browser<'_> {
    /// Sets what is called for input of one type. It stands for all of the script's listeners.
    pub fn listen_to_input(&self, kind: &str, listener: Callback) {
        let _replaced = self.state.borrow_mut().input.listeners.insert(kind.to_owned(), listener);
    }

    /// The user will do `kind` after `delay`.
    pub fn inject_input(&self, kind: &str, delay: Time, site: SiteId) -> Flow {
        let (world, event_loop, happened) = (self.world(), self.event_loop.clone(), self.now() + delay);
        let input = &mut self.state.borrow_mut().input;
        if (input.under_way.len() + input.waiting.len()) as u64 >= world.config.limits.pending {
            return Err(world.exceed(Limit::Pending, site));
        }
        input.sent += 1;
        input.under_way.insert((happened, input.sent), InputEvent { kind: kind.into(), happened, site });
        world.at(happened + world.jitter(Purpose::Input, self.settings.input_hop), move |_| {
            _ = event_loop.browser().map(|browser| browser.receive_input())
        });
        Ok(())
    }

    /// The user does `kind` at the times of a Poisson process with this rate, however busy the loop is.
    pub fn inject_inputs(&self, kind: &str, per_second: f64, site: SiteId) -> Flow {
        let world = self.world();
        if !(0.0..f64::INFINITY).contains(&per_second) {
            let failure =
                Failure::input(format!("inputs needs a finite rate of zero or more, not {per_second}"));
            return Err(self.fail(world.place(failure, site)));
        }
        let number = self.state.borrow().input.streams;
        if per_second.max(number as f64) > world.config.limits.pending as f64 {
            return Err(world.exceed(Limit::Pending, site));
        }
        self.state.borrow_mut().input.streams += 1;
        if per_second > 0.0 {
            let stream = Stream::new(world.config.seed, Family::InputTimes, number, 0);
            let gap = Distribution::exponential((1000.0 / per_second).min(f64::MAX));
            self.await_next_input(Box::new(InputStream { kind: kind.to_owned(), site, gap, stream }));
        }
        Ok(())
    }

    fn await_next_input(&self, mut inputs: Box<InputStream>) {
        let (event_loop, gap) = (self.event_loop.clone(), inputs.gap.sample(&mut inputs.stream));
        self.world().at(self.now() + Time::from_ms(gap), move |_| {
            if let Some(browser) = event_loop.browser()
                && browser.inject_input(&inputs.kind, Time::ZERO, inputs.site).is_ok()
            {
                browser.await_next_input(inputs);
            }
        });
    }

    fn receive_input(&self) -> Flow {
        let Some((_, mut event)) = self.state.borrow_mut().input.under_way.pop_first() else {
            return Ok(());
        };
        let listener = self.state.borrow().input.listeners.get(&*event.kind).map(|listener| listener.site);
        let mut place = self.world().sites.borrow()[listener.unwrap_or(event.site)].clone();
        if !place.named {
            place = Site::described(&event.kind).at(&place.file, place.line);
        }
        event.site = self.site(place)?;
        let (site, happened, is_continuous) =
            (event.site, event.happened, self.settings.continuous_input.contains(&event.kind));
        let has_task = {
            let input = &mut self.state.borrow_mut().input;
            if !(is_continuous && input.waiting.back().is_some_and(|last| last.kind == event.kind)) {
                input.waiting.push_back(event);
            }
            input.task.is_some()
        };
        if is_continuous {
            return self.request_frame(site);
        }
        if !has_task {
            let mut task =
                self.draft(Source::Input, site, Browser::steps(|browser| browser.run_input_task()));
            (task.info.cause, task.info.scheduled, task.info.due, task.info.hold) =
                (None, happened, happened, Hold::Transit);
            task.context = crate::Context::default();
            let key = self.schedule(task)?;
            self.state.borrow_mut().input.task = Some(key);
            self.accept(key, Origin::Outside);
        }
        Ok(())
    }

    /// One task delivers all that waits. Then frames come first, and hold other tasks if one is wanted.
    fn run_input_task(&self) -> Flow {
        let settings = self.settings;
        self.state.borrow_mut().input.task = None;
        self.deliver_waiting_input()?;
        self.promote_frames(settings.input_frame_priority);
        if self.frame_is_expected() {
            self.state.borrow_mut().input.held_until = Some(self.now() + settings.input_hold);
        }
        Ok(())
    }

    pub(super) fn deliver_waiting_input(&self) -> Flow {
        let (world, count) = (self.world(), self.state.borrow().input.waiting.len());
        for _ in 0..count {
            self.compute(self.settings.input_dispatch)?;
            let Some(event) = self.state.borrow_mut().input.waiting.pop_front() else { break };
            world.sample(Metric::InputDelay, event.site, self.now() - event.happened);
            let (listener, requests) = {
                let browser = self.state.borrow();
                (browser.input.listeners.get(&*event.kind).cloned(), browser.frames.requests)
            };
            let handled =
                listener.map_or(Ok(()), |listener| self.call(&listener, Argument::Input(event.happened)));
            let browser = &mut *self.state.borrow_mut();
            if browser.frames.requests > requests || handled.is_err() {
                browser.input.unanswered.push(event);
            } else {
                world.sample(Metric::InputToFrame, event.site, self.now() - event.happened);
            }
            handled?;
        }
        Ok(())
    }

    pub(super) fn frame_answers_input(&self) {
        let input = &mut self.state.borrow_mut().input;
        input.held_until = None;
        for event in input.unanswered.drain(..) {
            self.world().sample(Metric::InputToFrame, event.site, self.now() - event.happened);
        }
    }

    /// `navigator.scheduling.isInputPending`.
    #[doc(hidden)]
    pub fn is_input_pending(&self, includes_continuous: bool) -> bool {
        let input = &self.state.borrow().input;
        input.task.is_some() || (includes_continuous && !input.waiting.is_empty())
    }

    pub(super) fn is_held_for_frame(&self) -> bool {
        self.end_of_hold() != Time::NEVER
    }

    pub(super) fn end_of_hold(&self) -> Time {
        self.state.borrow().input.held_until.filter(|until| *until > self.now()).unwrap_or(Time::NEVER)
    }

    /// All that may run during a hold, the older first.
    pub(super) fn input_or_frame(&self) -> Option<TaskKey> {
        let input = self.state.borrow().input.task;
        input.into_iter().chain(self.queued_frame()).min_by_key(|key| self.info(*key).map(|task| task.ready))
    }

    pub(super) fn wind_up_input(&self) {
        let (world, input) = (self.world(), &self.state.borrow().input);
        if world.was_cut_short() {
            input
                .waiting
                .iter()
                .for_each(|event| world.censor(Metric::InputDelay, event.site, event.happened));
            input
                .waiting
                .iter()
                .chain(&input.unanswered)
                .for_each(|event| world.censor(Metric::InputToFrame, event.site, event.happened));
        }
    }
}
