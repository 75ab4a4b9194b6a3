//! `async` and `await`.

use std::ptr::NonNull;
use std::rc::Rc;

use corosensei::{Coroutine, CoroutineResult, Yielder};
use loopsim_core::{Completion, Failure, Limit};
use rhai::{Dynamic, ImmutableString};

use crate::callable::Callable;
use crate::fiber::{Fiber, Place};
use crate::promise::{Promise, Resolver};
use crate::realm::Realm;
use crate::reason::Settled;
use crate::{meter, stacks};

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
        let name = callable.name();
        let body = move |realm: &Rc<Realm>| realm.invoke(&callable, &arguments, line);
        self.run_as_fiber(
            name,
            line,
            body,
            move |realm, result| Ok(resolver.complete(realm, result, line)?),
        )?;
        Ok(promise)
    }

    pub fn run_as_fiber(
        self: &Rc<Self>,
        name: Option<ImmutableString>,
        line: u32,
        body: impl FnOnce(&Rc<Realm>) -> Completion<Dynamic> + 'static,
        finish: impl FnOnce(&Rc<Realm>, Completion<Dynamic>) -> Completion + 'static,
    ) -> Completion {
        let suspended = stacks::in_use();
        if suspended as u64 >= self.event_loop.config().limits.suspended {
            return Err(self.exceed(Limit::Suspended, line).into());
        }
        let (stack, size) = stacks::take(self.event_loop.config()).map_err(|error| {
            let failure = Failure::from_machine(format!(
                "the system refused a stack for one more async function, with {suspended} suspended: {error}. \
                 Allow more address space (ulimit -v) or more mappings (vm.max_map_count), or lower --jobs"
            ));
            self.event_loop.fail(failure.at(&self.file, Some(line)))
        })?;
        let (realm, depth) = (self.clone(), self.fibers.place.get().depth);
        let coroutine = Coroutine::with_stack(stack, move |yielder: &Yielder<_, _>, _| {
            let (suspender, stack_floor) = (Some(NonNull::from(yielder)), meter::floor_of_stack(size.bytes));
            realm.fibers.place.set(Place { suspender, stack_floor, is_on_small_stack: size.is_small, depth });
            body(&realm)
        });
        let realm = self.clone();
        let finish = Box::new(move |result| finish(&realm, result));
        self.resume(Fiber { name, coroutine, size, finish, frames: Vec::new() }, None)
    }

    fn resume(self: &Rc<Self>, mut fiber: Fiber, settled: Option<Settled>) -> Completion {
        let place = self.fibers.place.get();
        let depth = self.frames.put_back(std::mem::take(&mut fiber.frames));
        let step = fiber.coroutine.resume(settled);
        self.fibers.place.set(place);
        self.activate();
        match step {
            CoroutineResult::Return(result) => {
                stacks::give_back(fiber.coroutine.into_stack(), &fiber.size);
                (fiber.finish)(result)
            }
            CoroutineResult::Yield((value, line)) => {
                let number = self.fibers.suspensions.replace(self.fibers.suspensions.get() + 1);
                fiber.frames = self.frames.set_aside_from(depth);
                let site = fiber
                    .name
                    .as_ref()
                    .map_or_else(|| self.site(None, line), |name| self.named_site(name, line))?;
                self.fibers.suspended.borrow_mut().insert(number, fiber);
                Ok(Promise::from_value(value).react(self, site, move |realm, settled| {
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
            if self.event_loop.wants_stacks() {
                self.event_loop.show_stack(None, || self.frames.trace(&self.file, line, is_resumed));
            }
        };
        show_stack(false);
        // SAFETY: `place` is that of the running fiber, whose yielder lives on its stack until it returns.
        let settled = unsafe { suspender.as_ref() }.suspend((value, line));
        self.fibers.place.set(place);
        self.last_known_line.set(None);
        settled.iter().for_each(|_| show_stack(true));
        Ok(settled.ok_or_else(|| self.event_loop.stop())??)
    }
}
