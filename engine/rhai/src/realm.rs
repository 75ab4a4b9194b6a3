//! The Rhai side of one event loop.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use loopsim_core::{Completion, EventLoop, Failure, Flow, Guest, Site, SiteId};
use rhai::{Dynamic, EvalAltResult, FnPtr, ImmutableString};
use rustc_hash::FxHashMap;

use crate::compiled::{Compiled, Function};
use crate::fiber::Fibers;
use crate::frames::Frames;
use crate::meter;

/// Calls a function of the script with these arguments.
pub type Listener = Rc<dyn Fn(&[Dynamic]) -> Completion>;
type Constants = Rc<RefCell<BTreeMap<ImmutableString, Dynamic>>>;

pub struct Realm {
    pub event_loop: EventLoop,
    pub script: Rc<Compiled>,
    pub file: Rc<str>,
    pub fibers: Fibers,
    pub frames: Frames,
    /// What `global::NAME` sees, in every callback.
    pub constants: Constants,
    /// The line of the running callback's latest loop or risky method call, for errors that Rhai gives no line.
    pub last_known_line: Cell<Option<u32>>,
    pub main_is_pending: Cell<bool>,
    pub listeners: RefCell<BTreeMap<ImmutableString, Vec<Listener>>>,
    pub mutation_observers: RefCell<Vec<Listener>>,
    pub mutations_are_queued: Cell<bool>,
    /// By function and the line that schedules it.
    sites: RefCell<FxHashMap<(u32, u32), SiteId>>,
    named_sites: RefCell<FxHashMap<(ImmutableString, u32), SiteId>>,
    workers: RefCell<Vec<Rc<Realm>>>,
}

thread_local! {
    static CURRENT: RefCell<Option<Rc<Realm>>> = const { RefCell::new(None) };
}

struct RhaiGuest(Rc<Realm>);

impl Guest for RhaiGuest {
    fn place(&self, failure: Failure) -> Failure {
        match self.0.last_known_line.get() {
            Some(line) => failure.at(&self.0.file, Some(line)),
            None => failure,
        }
    }

    fn main_is_pending(&self) -> bool {
        self.0.main_is_pending.get()
    }
}

impl Realm {
    /// Call it near the base of the stack that the loop will run on.
    pub fn new(event_loop: &EventLoop, script: Rc<Compiled>, parent: Option<&Realm>) -> Rc<Realm> {
        let realm = Rc::new(Realm {
            event_loop: event_loop.clone(),
            file: script.file.as_str().into(),
            script,
            fibers: Fibers::new(meter::floor_of_stack(EventLoop::stack_bytes(&event_loop.config().limits))),
            frames: Frames::default(),
            constants: parent.map(|parent| parent.constants.clone()).unwrap_or_default(),
            last_known_line: Cell::new(None),
            main_is_pending: Cell::new(false),
            listeners: RefCell::default(),
            mutation_observers: RefCell::default(),
            mutations_are_queued: Cell::new(false),
            sites: RefCell::default(),
            named_sites: RefCell::default(),
            workers: RefCell::default(),
        });
        parent.iter().for_each(|parent| parent.workers.borrow_mut().push(realm.clone()));
        realm
    }

    /// The realm whose script is running. Rhai gives its callbacks no other way to find it.
    #[inline]
    pub fn current() -> Option<Rc<Realm>> {
        CURRENT.with_borrow(Clone::clone)
    }

    /// Makes this the current realm: on entering its script, and after any call in which a worker may have run.
    #[inline]
    pub fn activate(self: &Rc<Self>) {
        CURRENT.with_borrow_mut(|current| {
            if !current.as_ref().is_some_and(|current| Rc::ptr_eq(current, self)) {
                *current = Some(self.clone());
            }
        });
        meter::enter_script(self.fibers.stack_floor());
    }

    /// See [`EventLoop::show_stack`].
    #[cold]
    pub fn show_stack(&self, since: Option<u64>, line: u32) {
        self.event_loop.show_stack(since, || self.frames.trace(&self.file, line, false));
    }

    pub fn guest(self: &Rc<Self>) -> Rc<dyn Guest> {
        Rc::new(RhaiGuest(self.clone()))
    }

    /// Rhai's `exit()` only ends the function that the host called.
    pub fn exit_or_abrupt(&self, error: &EvalAltResult, line: u32) -> Completion<Dynamic> {
        if matches!(error, EvalAltResult::Exit(..)) {
            Ok(Dynamic::UNIT)
        } else {
            Err(self.abrupt(error, line))
        }
    }

    /// The site of a script function, or of no function, scheduled at `line`.
    #[inline]
    pub fn site(&self, function: Option<(&FnPtr, &Function)>, line: u32) -> Flow<SiteId> {
        let key = (function.map_or(u32::MAX, |(_, function)| function.index), line);
        if let Some(site) = self.sites.borrow().get(&key) {
            return Ok(*site);
        }
        let site = match function {
            Some((pointer, function)) if !function.is_closure => Site::named(pointer.fn_name()),
            Some((_, closure)) => Site::anonymous(closure.line),
            None => Site::anonymous(line),
        };
        let site = self.event_loop.site(site.at(&self.file, Some(line)))?;
        self.sites.borrow_mut().insert(key, site);
        Ok(site)
    }

    pub fn named_site(&self, name: &ImmutableString, line: u32) -> Flow<SiteId> {
        let key = (name.clone(), line);
        if let Some(site) = self.named_sites.borrow().get(&key) {
            return Ok(*site);
        }
        let site = self.event_loop.site(Site::named(name).at(&self.file, Some(line)))?;
        self.named_sites.borrow_mut().insert(key, site);
        Ok(site)
    }

    /// Lets go of all that refers back to this realm, once the run is over.
    pub fn release(&self) {
        CURRENT.take();
        self.workers.take().iter().for_each(|worker| worker.release());
        self.fibers.abandon_all();
        drop((self.listeners.take(), self.mutation_observers.take(), self.constants.take()));
    }
}
