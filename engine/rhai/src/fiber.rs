//! The stacks that a script runs on: each call of an async function has one of its own.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ptr::NonNull;

use corosensei::{Coroutine, CoroutineResult, Yielder};
use loopsim_core::Completion;
use rhai::{Dynamic, ImmutableString};

use crate::frames::SuspendedFrames;
use crate::meter;
use crate::reason::Settled;
use crate::stacks::{self, StackSize};

/// What an `await` hands out: the value that it waits for, and its line.
pub type Awaited = (Dynamic, u32);
pub type Suspender = NonNull<Yielder<Option<Settled>, Awaited>>;
pub type Finish = Box<dyn FnOnce(Completion<Dynamic>) -> Completion>;

pub struct Fiber {
    /// That of its function, which labels what follows each `await`.
    pub name: Option<ImmutableString>,
    pub coroutine: Coroutine<Option<Settled>, Awaited, Completion<Dynamic>>,
    pub size: StackSize,
    pub finish: Finish,
    pub frames: SuspendedFrames,
}

/// Where the script is running.
#[derive(Clone, Copy)]
pub struct Place {
    pub suspender: Option<Suspender>,
    pub stack_floor: usize,
    pub is_on_small_stack: bool,
    /// Calls through the host, which Rhai's own count of levels does not see.
    pub depth: usize,
}

pub struct Fibers {
    pub place: Cell<Place>,
    pub suspended: RefCell<BTreeMap<u64, Fiber>>,
    pub suspensions: Cell<u64>,
}

impl Fibers {
    pub fn new(stack_floor: usize) -> Fibers {
        Fibers {
            place: Cell::new(Place { suspender: None, stack_floor, is_on_small_stack: false, depth: 0 }),
            suspended: RefCell::default(),
            suspensions: Cell::new(0),
        }
    }

    #[inline]
    pub fn stack_floor(&self) -> usize {
        self.place.get().stack_floor
    }

    pub fn is_on_small_stack(&self) -> bool {
        self.place.get().is_on_small_stack
    }

    /// Runs `code` where `await` is not allowed.
    #[inline]
    pub fn outside<T>(&self, code: impl FnOnce() -> T) -> T {
        let place = self.place.replace(Place { suspender: None, ..self.place.get() });
        let result = code();
        self.place.set(place);
        result
    }

    #[inline]
    pub fn descend(&self) -> usize {
        self.place.replace(Place { depth: self.place.get().depth + 1, ..self.place.get() }).depth
    }

    #[inline]
    pub fn ascend_to(&self, depth: usize) {
        self.place.set(Place { depth, ..self.place.get() });
    }

    /// Resumes each suspended function with no result, so that it returns instead of being unwound.
    pub fn abandon_all(&self) {
        for mut fiber in self.suspended.take().into_values() {
            meter::enter_script(0);
            if let CoroutineResult::Return(_) = fiber.coroutine.resume(None) {
                stacks::give_back(fiber.coroutine.into_stack(), &fiber.size);
            }
        }
    }
}
