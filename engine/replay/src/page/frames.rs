//! What a frame of the replay does: its callbacks, one rendering for all changes, and showing the inputs.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use loopsim_core::{Callback, EventLoop, Flow, Site, SiteId};

use super::model::Action;
use super::player::Place;
use super::series::Running;
use super::stage::{Stage, browser};

#[derive(Clone, Copy)]
enum Call {
    Step(Place),
    Animation(Running),
}

#[derive(Default)]
pub(super) struct NextFrame {
    is_requested: bool,
    /// What changes while a frame runs is rendered by that frame.
    is_running: bool,
    calls: Vec<Call>,
    /// The share that is owed of each step of rendering.
    owed: BTreeMap<usize, f64>,
    inputs: Vec<usize>,
    /// The steps of rendering that have been owed before, and so have started what follows them.
    rendered: BTreeSet<usize>,
}

impl Stage {
    fn request_frame(self: &Rc<Self>, event_loop: &EventLoop) -> Flow {
        if std::mem::replace(&mut self.frame.borrow_mut().is_requested, true) {
            // The host still counts the change, for the input that made it.
            return browser(event_loop).invalidate(&[], || Ok(SiteId::UNKNOWN));
        }
        let (stage, site) = (self.clone(), event_loop.site(Site::described("frame"))?);
        let frame = Callback::new(site, move |event_loop, _| Ok(stage.run_frame(event_loop)?));
        browser(event_loop).request_animation_frame(frame).map(drop)
    }

    pub fn ask_for_frame(self: &Rc<Self>, event_loop: &EventLoop) -> Flow {
        if self.frame.borrow().is_running { Ok(()) } else { self.request_frame(event_loop) }
    }

    pub fn owe_rendering(self: &Rc<Self>, event_loop: &EventLoop, step: usize, share: f64) -> Flow {
        *self.frame.borrow_mut().owed.entry(step).or_default() += share;
        self.ask_for_frame(event_loop)
    }

    pub fn call_in_frame(self: &Rc<Self>, event_loop: &EventLoop, place: Place) -> Flow {
        self.frame.borrow_mut().calls.push(Call::Step(place));
        self.request_frame(event_loop)
    }

    pub fn animate_in_frame(self: &Rc<Self>, event_loop: &EventLoop, animation: Running) -> Flow {
        self.frame.borrow_mut().calls.push(Call::Animation(animation));
        self.request_frame(event_loop)
    }

    /// False if no frame is on its way.
    pub fn wait_for_frame(&self, input: usize) -> bool {
        let frame = &mut *self.frame.borrow_mut();
        frame.inputs.extend(frame.is_requested.then_some(input));
        frame.is_requested
    }

    fn run_frame(self: &Rc<Self>, event_loop: &EventLoop) -> Flow {
        let calls = {
            let frame = &mut *self.frame.borrow_mut();
            (frame.is_requested, frame.is_running) = (false, true);
            std::mem::take(&mut frame.calls)
        };
        for call in calls {
            match call {
                Call::Step(place) => self.go_on(event_loop, place).map(drop)?,
                Call::Animation(animation) => self.animate(event_loop, animation)?,
            }
        }
        self.render(event_loop)?;
        let inputs = {
            let frame = &mut *self.frame.borrow_mut();
            frame.is_running = false;
            std::mem::take(&mut frame.inputs)
        };
        let now = event_loop.now().ms();
        inputs
            .into_iter()
            .try_for_each(|input| self.show(event_loop, input, now + self.page.inputs[input].drawing))
    }

    /// Changes that had a frame each and now share one cost only the dearest rendering.
    fn render(self: &Rc<Self>, event_loop: &EventLoop) -> Flow {
        let owed = std::mem::take(&mut self.frame.borrow_mut().owed);
        let cost = |(step, share): &(usize, f64)| self.page.steps[*step].work() * share;
        let shares = owed.iter().map(|(step, share)| (*step, share.min(1.0)));
        let dearest = shares.max_by(|a, b| cost(a).total_cmp(&cost(b)));
        if let Some((step, share)) = dearest.or(self.page.plain_frame.map(|step| (step, 1.0))) {
            self.go_on(event_loop, Place { share, is_stand_in: true, ..Place::of(step) })?;
        }
        for step in owed.into_keys() {
            if self.frame.borrow_mut().rendered.insert(step) {
                self.start_children(event_loop, step)?;
            }
        }
        Ok(())
    }

    /// What a step starts, without its work.
    pub fn start_children(self: &Rc<Self>, event_loop: &EventLoop, step: usize) -> Flow {
        self.page.steps[step].actions.iter().try_for_each(|action| match *action {
            Action::Render { step, share } => self.owe_rendering(event_loop, step as usize, share),
            action => self.start(event_loop, action),
        })
    }
}
