//! Plays one tree on a loop: its work, its waits and its permits.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use loopsim_core::{
    Argument, Callback, Context, EventLoop, Flow, MessageSize, MicroQueue, Node, PoolWork, PortId, Request,
    Site, SiteId, Time,
};

use super::recording::{Action, Recording, Step, Wait, coldness};
use super::what_if::{WhatIf, Yield};
use crate::given::HAND_OVER_MS;

#[derive(Default)]
struct Permits {
    site: SiteId,
    taken: u64,
    waiting: VecDeque<(u64, Callback, Context)>,
}

/// One process of the replay.
pub(crate) struct Instance {
    pub recording: Arc<Recording>,
    pub what_if: Rc<WhatIf>,
    pub sites: Vec<SiteId>,
    service_sites: Vec<SiteId>,
    aside_site: SiteId,
    limiters: Vec<RefCell<Permits>>,
    /// How long the loop had slept when the last step began.
    idle_before: Cell<Time>,
    port: Cell<Option<PortId>>,
}

type Then = Box<dyn FnOnce(&EventLoop) -> Flow>;

/// A tree that is being played.
pub(crate) struct Play {
    instance: Rc<Instance>,
    subject: usize,
    tree: usize,
    request: Option<Request>,
    /// What still has to happen before it counts as done: the answer, and the steps that precede it.
    outstanding: Cell<usize>,
    when_done: Cell<Option<Then>>,
}

/// How far a step has come.
#[derive(Clone, Copy, Default)]
struct Place {
    step: usize,
    action: usize,
    /// Of that action's work.
    done: f64,
    /// Its work's factor, once it has begun.
    factor: Option<f64>,
}

fn node(event_loop: &EventLoop) -> Node<'_> {
    event_loop.node().expect("a capture is played on Node only")
}

impl Instance {
    pub fn new(event_loop: &EventLoop, recording: Arc<Recording>, what_if: Rc<WhatIf>) -> Flow<Rc<Instance>> {
        let site = |label: &String| event_loop.site(Site::named(label));
        let permits = |label| Ok(RefCell::new(Permits { site: site(label)?, ..Permits::default() }));
        Ok(Rc::new(Instance {
            sites: recording.subjects.iter().map(|subject| site(&subject.label)).collect::<Flow<_>>()?,
            service_sites: recording.services.iter().map(site).collect::<Flow<_>>()?,
            aside_site: event_loop.site(Site::described("other threads"))?,
            limiters: recording
                .limiters
                .iter()
                .map(|limiter| permits(&limiter.label))
                .collect::<Flow<_>>()?,
            idle_before: Cell::default(),
            port: Cell::default(),
            recording,
            what_if,
        }))
    }

    /// Plays a tree from within a task. `when_done` follows its answer, or else its last step.
    pub fn play(
        self: &Rc<Self>,
        event_loop: &EventLoop,
        (subject, tree): (usize, usize),
        request: Option<Request>,
        when_done: Option<Then>,
    ) -> Flow {
        let steps = &self.recording.subjects[subject].trees[tree].steps;
        let awaited =
            steps.iter().filter(|step| step.precedes_answer).count() + usize::from(request.is_some());
        request.iter().for_each(|request| event_loop.defer_request(request));
        let (outstanding, when_done) = (Cell::new(awaited), Cell::new(when_done));
        Rc::new(Play { instance: self.clone(), subject, tree, request, outstanding, when_done })
            .go_on(event_loop, Place::default())
    }

    /// The waiters' callbacks hold this instance, so a run that ends has to drop them.
    pub fn clear(&self) {
        self.limiters.iter().for_each(|permits| drop(permits.take()));
    }

    fn acquire(&self, event_loop: &EventLoop, limiter: usize, callback: Callback) -> Flow {
        let (permits, size) = (&mut *self.limiters[limiter].borrow_mut(), self.what_if.limits[limiter]);
        if permits.taken < size {
            permits.taken += 1;
            event_loop.pass_limiter(permits.site);
            return event_loop.queue_microtask(callback);
        }
        permits.waiting.push_back((
            event_loop.queue_at_limiter(permits.site, size),
            callback,
            event_loop.context(),
        ));
        Ok(())
    }

    /// True if a waiter took the permit over.
    fn release(&self, event_loop: &EventLoop, limiter: usize) -> Flow<bool> {
        let permits = &mut *self.limiters[limiter].borrow_mut();
        let Some((ticket, callback, context)) = permits.waiting.pop_front() else {
            permits.taken -= 1;
            return Ok(false);
        };
        event_loop.grant_permit(ticket);
        event_loop.queue_in(MicroQueue::Microtask, callback, context).map(|()| true)
    }

    fn yield_to(&self, event_loop: &EventLoop, site: SiteId, rest: Callback) -> Flow {
        match self.what_if.split_with {
            Yield::Immediate => node(event_loop).set_immediate(rest).map(drop),
            Yield::Timeout => event_loop.set_timeout(rest, 0.0).map(drop),
            Yield::Message => {
                let port = self.port.get().map_or_else(|| open_port(event_loop), Ok)?;
                self.port.set(Some(port));
                event_loop.post_to_port(port, Rc::new(rest), MessageSize::default(), site)
            }
        }
    }
}

/// A port whose messages are callbacks to run.
fn open_port(event_loop: &EventLoop) -> Flow<PortId> {
    let port = event_loop.open_channel()?;
    let listener = Callback::new(SiteId::UNKNOWN, |event_loop, message| {
        let rest =
            if let Argument::Message(rest) = &message { rest.downcast_ref::<Callback>() } else { None };
        Ok(rest.map_or(Ok(()), |rest| event_loop.queue_microtask(rest.clone()))?)
    });
    event_loop.listen_to_port(port.peer(), Some(listener));
    Ok(port)
}

impl Play {
    fn step(&self, index: usize) -> &Step {
        &self.instance.recording.subjects[self.subject].trees[self.tree].steps[index]
    }

    fn site(&self) -> SiteId {
        self.instance.sites[self.subject]
    }

    fn callback(self: &Rc<Self>, place: Place) -> Callback {
        let play = self.clone();
        Callback::new(self.site(), move |event_loop, _| Ok(play.go_on(event_loop, place)?))
    }

    /// Runs a step from `place` until it ends or gives way.
    fn go_on(self: &Rc<Self>, event_loop: &EventLoop, mut place: Place) -> Flow {
        let (instance, step) = (&self.instance, self.step(place.step));
        let change = instance.what_if.subjects[self.subject];
        let slept = event_loop.idle_time() - instance.idle_before.replace(event_loop.idle_time());
        let factor = *place.factor.get_or_insert(change.cost * (1.0 + step.cold_gain * coldness(slept.ms())));
        let mut allowance = change.split.unwrap_or(f64::INFINITY);
        while let Some(&action) = step.actions.get(place.action) {
            let next = Place { action: place.action + 1, done: 0.0, ..place };
            match action {
                Action::Work(ms) if change.offload && ms * factor > HAND_OVER_MS => {
                    self.work(event_loop, HAND_OVER_MS)?;
                    let moved = PoolWork::Compute(Time::from_ms(ms * factor - HAND_OVER_MS));
                    return node(event_loop).use_pool(moved, self.callback(next));
                }
                Action::Work(ms) => {
                    let left = ms * factor - place.done;
                    self.work(event_loop, left.min(allowance))?;
                    if left > allowance {
                        let rest = self.callback(Place { done: place.done + allowance, ..place });
                        return instance.yield_to(event_loop, self.site(), rest);
                    }
                    allowance -= left;
                }
                Action::Block(ms) if change.offload => {
                    return node(event_loop).use_pool(waiting(ms), self.callback(next));
                }
                Action::Block(ms) => node(event_loop).block_on(waiting(ms))?,
                Action::Start { step, after } => self.start(event_loop, step, after)?,
                Action::Release(limiter) if instance.release(event_loop, limiter)? => {
                    return event_loop.queue_microtask(self.callback(next));
                }
                Action::Release(_) => {}
                Action::Answer => self.count_down(event_loop)?,
            }
            place = next;
        }
        if step.precedes_answer { self.count_down(event_loop) } else { Ok(()) }
    }

    fn work(&self, event_loop: &EventLoop, ms: f64) -> Flow {
        let aside = ms * self.instance.recording.aside_ratio;
        if aside > 0.0 {
            event_loop.compute_aside(self.instance.aside_site, Time::from_ms(aside));
        }
        event_loop.work(Time::from_ms(ms))
    }

    fn start(self: &Rc<Self>, event_loop: &EventLoop, step: usize, after: Wait) -> Flow {
        let (instance, what_if) = (&self.instance, &self.instance.what_if);
        let callback = self.callback(Place { step, ..Place::default() });
        match after {
            Wait::Immediate => node(event_loop).set_immediate(callback).map(drop),
            Wait::Timer(ms) => event_loop.set_timeout(callback, ms).map(drop),
            Wait::Other(ms) => event_loop.await_outside(Time::from_ms(ms), callback),
            Wait::Service { service, ms } => {
                // The wait goes by the service's name, and the work after it by the route's.
                let answered = Callback::new(instance.service_sites[service], move |event_loop, _| {
                    Ok(event_loop.queue_microtask(callback.clone())?)
                });
                event_loop.await_outside(Time::from_ms(ms * what_if.waits[service]), answered)
            }
            Wait::PoolCompute(ms) => {
                let cost = Time::from_ms(ms * what_if.subjects[self.subject].cost);
                node(event_loop).use_pool(PoolWork::Compute(cost), callback)
            }
            Wait::PoolWait(ms) => node(event_loop).use_pool(waiting(ms), callback),
            Wait::Permit(limiter) => instance.acquire(event_loop, limiter, callback),
        }
    }

    fn count_down(&self, event_loop: &EventLoop) -> Flow {
        self.outstanding.update(|count| count - 1);
        if self.outstanding.get() > 0 {
            return Ok(());
        }
        let failed = self.instance.recording.subjects[self.subject].trees[self.tree].failed;
        self.request.iter().for_each(|request| event_loop.finish_request(request, failed));
        self.when_done.take().map_or(Ok(()), |then| then(event_loop))
    }
}

fn waiting(ms: f64) -> PoolWork {
    PoolWork::FileCall { bytes: 0.0, latency: Time::from_ms(ms) }
}
