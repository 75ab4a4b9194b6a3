//! The boundary between a host and the script language that it runs.

use std::any::Any;
use std::rc::Rc;

use super::{Argument, EventLoop};
use crate::{Distribution, Failure, SiteId, Time};

/// The run, or this worker, is over. Return it to the host at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halt(pub(crate) ());

/// Whether a loop may go on.
pub type Flow<T = ()> = Result<T, Halt>;

/// A value that a script threw.
pub trait Thrown: Any {
    /// Its message and place.
    fn describe(&self) -> Failure;

    /// Whether it is what stopped the main script.
    fn stopped_the_script(&self) -> bool {
        false
    }
}

impl Thrown for Failure {
    fn describe(&self) -> Failure {
        self.clone()
    }
}

/// Why a callback did not return normally.
#[derive(Clone)]
pub enum Abrupt {
    /// It threw, and the host decides what follows.
    Threw(Rc<dyn Thrown>),
    /// It was told to halt.
    Halted(Halt),
}

impl From<Halt> for Abrupt {
    fn from(halt: Halt) -> Abrupt {
        Abrupt::Halted(halt)
    }
}

/// How a callback ended.
pub type Completion<T = ()> = Result<T, Abrupt>;

type Code = dyn Fn(&EventLoop, Argument) -> Completion;

/// Script code that the host may call, with the label and line that explain it.
#[derive(Clone)]
pub struct Callback {
    pub(crate) code: Rc<Code>,
    pub(crate) site: SiteId,
}

impl Callback {
    /// Wraps `code`; `site` comes from [`EventLoop::site`].
    pub fn new(site: SiteId, code: impl Fn(&EventLoop, Argument) -> Completion + 'static) -> Callback {
        Callback { code: Rc::new(code), site }
    }

    /// A callback that only takes time, drawn from `cost` in milliseconds.
    pub fn busy(site: SiteId, cost: Distribution) -> Callback {
        Callback::new(site, move |event_loop, _| {
            Ok(event_loop.work(Time::from_ms(event_loop.draw(&cost).max(0.0)))?)
        })
    }
}

/// An event at the end of a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Lifecycle {
    BeforeExit,
    Exit,
}

/// The parts of a script language that the host needs besides callbacks. The defaults suit a guest
/// that queues microtasks with [`EventLoop::queue_microtask`] and has no error listeners.
#[doc(hidden)]
pub trait Guest {
    fn has_microtask(&self, event_loop: &EventLoop) -> bool {
        event_loop.has_queued_microtask()
    }

    /// Runs the oldest microtask; there is one.
    fn run_microtask(&self, event_loop: &EventLoop) -> Completion {
        event_loop.run_queued_microtask()
    }

    /// An observer is about to be given an event: a guest with its own queue notes the position.
    fn mark_step(&self, _events_so_far: u64) {}

    /// Tells the script's listeners of an uncaught exception; true if one took care of it.
    fn uncaught(&self, _error: &Rc<dyn Thrown>, _from_rejection: bool) -> Completion<bool> {
        Ok(false)
    }

    /// Tells the script's listeners of an unhandled rejection; true if one took care of it.
    fn unhandled(&self, _reason: &Rc<dyn Thrown>) -> Completion<bool> {
        Ok(false)
    }

    /// `failure` at the script line that is running, if the guest can tell it.
    fn place(&self, failure: Failure) -> Failure {
        failure
    }

    /// The script's listeners for a process event, as one callback.
    fn listeners(&self, _event: Lifecycle) -> Option<Callback> {
        None
    }

    /// Whether the main module still waits at a top-level `await`.
    fn main_is_pending(&self) -> bool {
        false
    }
}

pub(crate) struct PlainGuest;

impl Guest for PlainGuest {}

/// What a loop starts with.
pub struct Program {
    pub(crate) main: Callback,
    pub(crate) guest: Rc<dyn Guest>,
    pub(crate) is_module: bool,
    /// The task that started this worker.
    pub(crate) cause: Option<crate::TaskId>,
}

impl Program {
    /// A program whose first task calls `main`.
    pub fn new(main: Callback) -> Program {
        Program::in_language(main, Rc::new(PlainGuest), false)
    }

    #[doc(hidden)]
    pub fn in_language(main: Callback, guest: Rc<dyn Guest>, is_module: bool) -> Program {
        Program { main, guest, is_module, cause: None }
    }
}
