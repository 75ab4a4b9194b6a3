//! `async` and `await`: each call of an async function runs on a stack of its own.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ptr::NonNull;
use std::rc::Rc;

use corosensei::{Coroutine, CoroutineResult, Yielder};
use loopsim_core::{Completion, Failure, Limit};
use rhai::Dynamic;

use crate::callable::Callable;
use crate::frames::SetAside;
use crate::meter;
use crate::promise::{Promise, Resolver, Settled};
use crate::realm::Realm;
use crate::stacks::{self, Lease};

/// What an `await` hands out: the promise, and its line.
type Awaited = (Promise, u32);
type Suspender = NonNull<Yielder<Option<Settled>, Awaited>>;
type Finish = Box<dyn FnOnce(&Rc<Realm>, Completion<Dynamic>) -> Completion>;

struct Fiber {
    coroutine: Coroutine<Option<Settled>, Awaited, Completion<Dynamic>>,
    lease: Lease,
    finish: Finish,
    frames: SetAside,
}

/// Where the script is running.
#[derive(Clone, Copy)]
struct Place {
    suspender: Option<Suspender>,
    stack_floor: usize,
    is_on_small_stack: bool,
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
                stacks::give_back(fiber.coroutine.into_stack(), &fiber.lease);
            }
        }
    }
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
        let suspended = stacks::in_use();
        if suspended as u64 >= self.host.config().limits.suspended {
            return Err(self.exceed(Limit::Suspended, line).into());
        }
        let (stack, lease) = stacks::take(self.host.config()).map_err(|error| {
            let failure = Failure::from_machine(format!(
                "the system refused a stack for one more async function, with {suspended} suspended: {error}. \
                 Allow more address space (ulimit -v) or more mappings (vm.max_map_count), or lower --jobs"
            ));
            self.host.fail(failure.at(&self.file, Some(line)))
        })?;
        let (realm, depth) = (self.clone(), self.fibers.place.get().depth);
        let coroutine = Coroutine::with_stack(stack, move |yielder: &Yielder<_, _>, _| {
            let (suspender, stack_floor) = (Some(NonNull::from(yielder)), meter::floor_of_stack(lease.bytes));
            realm.fibers.place.set(Place {
                suspender,
                stack_floor,
                is_on_small_stack: lease.is_small,
                depth,
            });
            body(&realm)
        });
        self.resume(Fiber { coroutine, lease, finish: Box::new(finish), frames: Vec::new() }, None)
    }

    fn resume(self: &Rc<Self>, mut fiber: Fiber, settled: Option<Settled>) -> Completion {
        let place = self.fibers.place.get();
        let depth = self.frames.put_back(std::mem::take(&mut fiber.frames));
        let step = fiber.coroutine.resume(settled);
        self.fibers.place.set(place);
        self.activate();
        match step {
            CoroutineResult::Return(result) => {
                stacks::give_back(fiber.coroutine.into_stack(), &fiber.lease);
                (fiber.finish)(self, result)
            }
            CoroutineResult::Yield((promise, line)) => {
                let number = self.fibers.suspensions.replace(self.fibers.suspensions.get() + 1);
                fiber.frames = self.frames.set_aside_from(depth);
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
        let show_stack = |is_resumed| {
            if self.host.wants_stacks() {
                self.host.show_stack(None, || self.frames.trace(&self.file, line, is_resumed));
            }
        };
        show_stack(false);
        // SAFETY: `place` is that of the running fiber, whose yielder lives on its stack until it returns.
        let settled = unsafe { suspender.as_ref() }.suspend((Promise::from_value(value), line));
        self.fibers.place.set(place);
        self.last_mark.set(None);
        settled.iter().for_each(|_| show_stack(true));
        Ok(settled.ok_or_else(|| self.host.stop())??)
    }
}
