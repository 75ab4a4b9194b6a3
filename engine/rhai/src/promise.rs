//! Promises, with exactly the microtask hops of ECMAScript's ("Promise Objects").

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use loopsim_core::{Callback, Completion, Context, Flow, MicroQueue, SiteId};
use rhai::Dynamic;

use crate::realm::Realm;
use crate::reason::{Reason, Settled, reason_of};

type Handler = Box<dyn FnOnce(&Rc<Realm>, Settled) -> Completion>;

struct Reaction {
    realm: Rc<Realm>,
    site: SiteId,
    context: Context,
    handler: Handler,
}

#[derive(Default)]
struct State {
    settled: Option<Settled>,
    reactions: Vec<Reaction>,
    /// Set while it is rejected without a handler; the host reads it when it reports.
    handled_late: Option<Rc<Cell<bool>>>,
    is_resolved: bool,
}

#[derive(Clone, Default)]
pub struct Promise(Rc<RefCell<State>>);

/// A value that is no promise but can be awaited, as a worker is.
#[derive(Clone)]
pub struct Awaitable {
    pub value: Rc<dyn Any>,
    pub result: Promise,
}

/// The resolving functions of one promise; only the first call of either counts.
#[derive(Clone, Default)]
pub struct Resolver(Promise);

thread_local! {
    /// What is waiting to be dropped, while a drop is under way.
    static DROPPING: RefCell<Option<Vec<Vec<Reaction>>>> = const { RefCell::new(None) };
}

/// Drops a long chain of pending promises link by link, and not by recursion.
impl Drop for State {
    fn drop(&mut self) {
        if self.reactions.is_empty() {
            return;
        }
        let is_outermost = DROPPING.with_borrow_mut(|waiting| {
            let is_outermost = waiting.is_none();
            waiting.get_or_insert_default().push(std::mem::take(&mut self.reactions));
            is_outermost
        });
        if is_outermost {
            while let Some(reactions) = DROPPING.with_borrow_mut(|waiting| waiting.as_mut()?.pop()) {
                drop(reactions);
            }
            DROPPING.take();
        }
    }
}

impl Reaction {
    /// `NewPromiseReactionJob`.
    fn queue(self, settled: Settled) -> Flow {
        let Reaction { realm, site, context, handler } = self;
        let (event_loop, job) = (realm.event_loop.clone(), Cell::new(Some((handler, settled))));
        let run = Callback::new(site, move |_, _| {
            job.take().map_or(Ok(()), |(handler, settled)| handler(&realm, settled))
        });
        event_loop.queue_in(MicroQueue::Microtask, run, context)
    }
}

impl Promise {
    /// The promise that `value` is or stands for.
    pub fn within(value: &Dynamic) -> Option<Promise> {
        let of_awaitable = || value.read_lock::<Awaitable>().map(|awaitable| awaitable.result.clone());
        value.read_lock::<Promise>().map(|promise| promise.clone()).or_else(of_awaitable)
    }

    /// `PromiseResolve`: a promise is itself, and any other value a fulfilled one.
    pub fn from_value(value: Dynamic) -> Promise {
        Promise::within(&value).unwrap_or_else(|| {
            let promise = Promise::default();
            promise.0.borrow_mut().settled = Some(Ok(value));
            promise
        })
    }

    /// `PerformPromiseThen`: `handler` runs in a microtask once this is settled.
    pub fn react(
        &self,
        realm: &Rc<Realm>,
        site: SiteId,
        handler: impl FnOnce(&Rc<Realm>, Settled) -> Completion + 'static,
    ) -> Flow {
        let reaction = Reaction {
            realm: realm.clone(),
            site,
            context: realm.event_loop.context(),
            handler: Box::new(handler),
        };
        let mut state = self.0.borrow_mut();
        state.handled_late.take().iter().for_each(|handled| handled.set(true));
        match state.settled.clone() {
            Some(settled) => reaction.queue(settled),
            None => {
                state.reactions.push(reaction);
                Ok(())
            }
        }
    }

    /// `then`: the promise for what `handler` returns or throws.
    pub fn chain(
        &self,
        realm: &Rc<Realm>,
        (site, line): (SiteId, u32),
        handler: impl FnOnce(&Rc<Realm>, Settled) -> Completion<Dynamic> + 'static,
    ) -> Flow<Promise> {
        let resolver = Resolver::default();
        let derived = resolver.promise();
        self.react(realm, site, move |realm, settled| {
            Ok(resolver.complete(realm, handler(realm, settled), line)?)
        })?;
        Ok(derived)
    }

    fn settle(&self, realm: &Realm, settled: Settled) -> Flow {
        let reactions = {
            let mut state = self.0.borrow_mut();
            if let (Err(reason), true) = (&settled, state.reactions.is_empty()) {
                realm.event_loop.track_rejection(
                    Rc::new(reason.clone()),
                    state.handled_late.insert(Rc::default()).clone(),
                );
            }
            state.settled = Some(settled.clone());
            std::mem::take(&mut state.reactions)
        };
        reactions.into_iter().try_for_each(|reaction| reaction.queue(settled.clone()))
    }

    /// "Promise Resolve Functions". Adopting a promise takes a job to subscribe, and its reaction.
    fn adopt_or_fulfil(&self, realm: &Rc<Realm>, value: Dynamic, line: u32) -> Flow {
        let Some(other) = Promise::within(&value) else { return self.settle(realm, Ok(value)) };
        if Rc::ptr_eq(&self.0, &other.0) {
            return self
                .settle(realm, Err(realm.reason("a promise cannot be resolved with itself".into(), line)));
        }
        let (promise, site) = (self.clone(), realm.site(None, line)?);
        Promise::from_value(Dynamic::UNIT).react(realm, site, move |realm, _| {
            Ok(other.react(realm, site, move |realm, settled| Ok(promise.settle(realm, settled)?))?)
        })
    }

    pub fn describe(&self) -> String {
        match &self.0.borrow().settled {
            None => "Promise { <pending> }".to_owned(),
            Some(Ok(_)) => "Promise { <fulfilled> }".to_owned(),
            Some(Err(_)) => "Promise { <rejected> }".to_owned(),
        }
    }
}

impl Resolver {
    pub fn promise(&self) -> Promise {
        self.0.clone()
    }

    fn is_first_call(&self) -> bool {
        !std::mem::replace(&mut self.0.0.borrow_mut().is_resolved, true)
    }

    pub fn resolve(&self, realm: &Rc<Realm>, value: Dynamic, line: u32) -> Flow {
        if self.is_first_call() { self.0.adopt_or_fulfil(realm, value, line) } else { Ok(()) }
    }

    pub fn reject(&self, realm: &Realm, reason: Reason) -> Flow {
        if self.is_first_call() { self.0.settle(realm, Err(reason)) } else { Ok(()) }
    }

    /// Resolves with what a function returned, or rejects with what it threw.
    pub fn complete(&self, realm: &Rc<Realm>, result: Completion<Dynamic>, line: u32) -> Flow {
        match result {
            Ok(value) => self.resolve(realm, value, line),
            Err(abrupt) => self.reject(realm, reason_of(abrupt)?),
        }
    }
}
