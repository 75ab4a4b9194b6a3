//! `async` and `await`: each call of an async function runs on a stack of its own.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ptr::NonNull;
use std::rc::Rc;
use std::sync::{Mutex, MutexGuard, PoisonError};

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};
use loopsim_core::{Completion, EventLoop, Limit};
use rhai::Dynamic;

use crate::callable::Callable;
use crate::meter;
use crate::promise::{Promise, Resolver, Settled};
use crate::realm::Realm;

/// Mapping and unmapping stacks is slow, so some are kept for the next run.
const STACKS_KEPT: usize = 1024;
/// A process can map about 32,000 stacks. A run that needs more than its share of half of them
/// takes turns with others like it, so that no result depends on how many run at once.
const STACKS_SHARED: usize = 10_000;
static MANY_STACKS: Mutex<()> = Mutex::new(());

/// What an `await` hands out: the promise, and its line.
type Awaited = (Promise, u32);
type Suspender = NonNull<Yielder<Option<Settled>, Awaited>>;
type Finish = Box<dyn FnOnce(&Rc<Realm>, Completion<Dynamic>) -> Completion>;

#[derive(Default)]
struct Stacks {
    spare: Vec<DefaultStack>,
    in_use: usize,
    turn: Option<MutexGuard<'static, ()>>,
}

thread_local! {
    static STACKS: RefCell<Stacks> = RefCell::default();
    static SHARE: usize = STACKS_SHARED / std::thread::available_parallelism().map_or(1, usize::from);
}

pub fn end_run() {
    STACKS.with_borrow_mut(|stacks| {
        stacks.spare.truncate(STACKS_KEPT.min(SHARE.with(|share| *share)));
        (stacks.in_use, stacks.turn) = (0, None);
    });
}

struct Fiber {
    coroutine: Coroutine<Option<Settled>, Awaited, Completion<Dynamic>>,
    finish: Finish,
}

/// Where the script is running.
#[derive(Clone, Copy)]
struct Place {
    suspender: Option<Suspender>,
    stack_floor: usize,
    /// Calls through the host, which Rhai's own count of levels does not see.
    depth: usize,
}

pub struct Fibers {
    place: Cell<Place>,
    suspended: RefCell<BTreeMap<u64, Fiber>>,
    suspensions: Cell<u64>,
}

impl Fibers {
    pub fn new(stack_floor: usize) -> Fibers {
        Fibers {
            place: Cell::new(Place { suspender: None, stack_floor, depth: 0 }),
            suspended: RefCell::default(),
            suspensions: Cell::new(0),
        }
    }

    #[inline]
    pub fn stack_floor(&self) -> usize {
        self.place.get().stack_floor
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
            meter::set_stack_floor(0);
            if let CoroutineResult::Return(_) = fiber.coroutine.resume(None) {
                give_back(fiber.coroutine.into_stack());
            }
        }
    }
}

fn give_back(stack: DefaultStack) {
    STACKS.with_borrow_mut(|stacks| {
        stacks.in_use -= 1;
        stacks.spare.push(stack);
    });
}

impl Realm {
    /// Calls `callable` as an async function: it runs until its first `await`, and its promise gets its result.
    pub fn call_async(
        self: &Rc<Self>,
        callable: Callable,
        arguments: Vec<Dynamic>,
        line: u32,
    ) -> Completion<Promise> {
        let resolver = Resolver::default();
        let promise = resolver.promise();
        let body = move |realm: &Rc<Realm>| realm.invoke(&callable, &arguments, line);
        self.run_as_fiber(line, body, move |realm, result| Ok(resolver.complete(realm, result, line)?))?;
        Ok(promise)
    }

    pub fn run_as_fiber(
        self: &Rc<Self>,
        line: u32,
        body: impl FnOnce(&Rc<Realm>) -> Completion<Dynamic> + 'static,
        finish: impl FnOnce(&Rc<Realm>, Completion<Dynamic>) -> Completion + 'static,
    ) -> Completion {
        let limits = &self.host.config().limits;
        let size = EventLoop::stack_bytes(limits) / 2;
        let stack = STACKS.with_borrow_mut(|stacks| {
            if stacks.in_use >= SHARE.with(|share| *share) && stacks.turn.is_none() {
                stacks.turn = Some(MANY_STACKS.lock().unwrap_or_else(PoisonError::into_inner));
            }
            let stack = stacks
                .spare
                .pop()
                .or_else(|| DefaultStack::new(size).ok())
                .filter(|_| (stacks.in_use as u64) < limits.suspended);
            stacks.in_use += usize::from(stack.is_some());
            stack
        });
        let stack = stack.ok_or_else(|| self.exceed(Limit::Suspended, line))?;
        let (realm, depth) = (self.clone(), self.fibers.place.get().depth);
        let coroutine = Coroutine::with_stack(stack, move |yielder: &Yielder<_, _>, _| {
            let (suspender, stack_floor) = (Some(NonNull::from(yielder)), meter::floor_of_stack(size));
            realm.fibers.place.set(Place { suspender, stack_floor, depth });
            body(&realm)
        });
        self.resume(Fiber { coroutine, finish: Box::new(finish) }, None)
    }

    fn resume(self: &Rc<Self>, mut fiber: Fiber, settled: Option<Settled>) -> Completion {
        let place = self.fibers.place.get();
        let step = fiber.coroutine.resume(settled);
        self.fibers.place.set(place);
        self.activate();
        match step {
            CoroutineResult::Return(result) => {
                give_back(fiber.coroutine.into_stack());
                (fiber.finish)(self, result)
            }
            CoroutineResult::Yield((promise, line)) => {
                let number = self.fibers.suspensions.replace(self.fibers.suspensions.get() + 1);
                self.fibers.suspended.borrow_mut().insert(number, fiber);
                Ok(promise.react(self, self.site(None, line)?, move |realm, settled| {
                    let fiber = realm.fibers.suspended.borrow_mut().remove(&number);
                    fiber.map_or(Ok(()), |fiber| realm.resume(fiber, Some(settled)))
                })?)
            }
        }
    }

    /// ECMAScript's `Await`: one microtask after `value` is settled.
    pub fn await_value(self: &Rc<Self>, value: Dynamic, line: u32) -> Completion<Dynamic> {
        let place = self.fibers.place.get();
        let outside =
            "`await` needs an async function: write `async || { ... }`, or pass the closure to `spawn_async`";
        let suspender = place.suspender.ok_or_else(|| self.mistake(line, outside))?;
        // SAFETY: `place` is that of the running fiber, whose yielder lives on its stack until it returns.
        let settled = unsafe { suspender.as_ref() }.suspend((Promise::from_value(value), line));
        self.fibers.place.set(place);
        self.last_mark.set(None);
        Ok(settled.ok_or_else(|| self.host.stop())??)
    }
}
