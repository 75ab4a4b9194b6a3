//! Calling what a script hands over as a callback.

use std::cell::RefCell;
use std::rc::Rc;

use loopsim_core::{Argument, Callback, Completion, Distribution, Flow, Request, SiteId, Time};
use rhai::{Dynamic, EvalContext, FnPtr, ImmutableString, Map};

use crate::meter;
use crate::promise::{Promise, Resolver};
use crate::realm::{Listener, Realm};
use crate::values::{script_value, value_of};

/// The name of a function pointer that carries a [`Callable`] of ours as its one curried value.
pub const WRAPPER: &str = "__wrapped";

const FIRST_STAND_IN: u32 = 0xF0000;

/// A function value.
#[derive(Clone)]
pub enum Callable {
    Plain(FnPtr),
    Named(Rc<(ImmutableString, Callable)>),
    Async(Rc<Callable>),
    Resolve(Resolver),
    Reject(Resolver),
    Busy(Distribution),
}

thread_local! {
    static WRAPPER_POINTER: Option<FnPtr> = FnPtr::new(WRAPPER).ok();
    /// Values that may refer to themselves, which reference counts never free.
    static MAYBE_CYCLIC: RefCell<Vec<Dynamic>> = const { RefCell::new(Vec::new()) };
}

/// A `fn` that is handed straight to a scenario function is written as a character of Unicode's private
/// planes. That is a literal, where making a function value would take a call as costly as setting the timer.
pub fn stand_in(index: usize) -> Option<char> {
    char::from_u32(u32::try_from(index).ok()?.checked_add(FIRST_STAND_IN)?)
}

pub fn stood_for(letter: char) -> Option<usize> {
    u32::from(letter).checked_sub(FIRST_STAND_IN).map(|index| index as usize)
}

pub fn may_be_cyclic(value: Dynamic) {
    MAYBE_CYCLIC.with_borrow_mut(|values| values.push(value));
}

/// Empties every captured variable that can be reached from those values.
pub fn break_cycles() {
    let mut left = MAYBE_CYCLIC.take();
    while let Some(mut value) = left.pop() {
        if value.is_shared() {
            left.extend(value.write_lock::<Dynamic>().map(|mut cell| cell.take()));
        } else if value.is_array() {
            left.extend(value.into_array().unwrap_or_default());
        } else if value.is_map() {
            left.extend(value.cast::<rhai::Map>().into_values());
        } else if let Some(mut callable) = Callable::from_value(value).ok().as_ref() {
            while let Some(inner) = callable.inner() {
                callable = inner;
            }
            if let Callable::Plain(pointer) = callable {
                left.extend(pointer.iter_curry().cloned());
            }
        }
    }
}

impl Callable {
    #[inline]
    pub fn from_value(value: Dynamic) -> Result<Callable, Dynamic> {
        let pointer = value.try_cast_result::<FnPtr>()?;
        let wrapped = pointer.curry().first().filter(|_| pointer.fn_name() == WRAPPER);
        Ok(wrapped
            .and_then(|inner| inner.read_lock::<Callable>().map(|inner| inner.clone()))
            .unwrap_or_else(|| Callable::Plain(pointer)))
    }

    pub fn into_value(self) -> Dynamic {
        match (self, WRAPPER_POINTER.with(Clone::clone)) {
            (Callable::Plain(pointer), _) => pointer.into(),
            (ours, Some(mut wrapper)) => {
                wrapper.add_curry(Dynamic::from(ours));
                wrapper.into()
            }
            (_, None) => Dynamic::UNIT,
        }
    }

    fn inner(&self) -> Option<&Callable> {
        match self {
            Callable::Named(named) => Some(&named.1),
            Callable::Async(inner) => Some(inner),
            _ => None,
        }
    }

    /// `None` for a closure that has not been given one.
    pub fn name(&self) -> Option<ImmutableString> {
        match self {
            Callable::Plain(pointer) if !pointer.is_anonymous() => Some(pointer.fn_name().into()),
            Callable::Named(named) => Some(named.0.clone()),
            _ => self.inner()?.name(),
        }
    }

    pub fn is_async(&self) -> bool {
        matches!(self, Callable::Async(_)) || self.inner().is_some_and(Callable::is_async)
    }

    /// The same function with copies of its captured variables, for a worker.
    pub fn detached(&self) -> Callable {
        match self {
            Callable::Plain(pointer) => {
                let mut copy = pointer.clone();
                copy.iter_curry_mut().for_each(|captured| *captured = captured.flatten_clone().into_shared());
                Callable::Plain(copy)
            }
            Callable::Named(named) => Callable::Named(Rc::new((named.0.clone(), named.1.detached()))),
            Callable::Async(inner) => Callable::Async(Rc::new(inner.detached())),
            other => other.clone(),
        }
    }
}

impl Realm {
    #[inline]
    pub fn site_of(&self, callable: &Callable, line: u32) -> Flow<SiteId> {
        match callable {
            Callable::Plain(pointer) => self
                .site(self.script.functions.get(pointer.fn_name()).map(|function| (pointer, function)), line),
            Callable::Named(named) => self.named_site(&named.0, line),
            Callable::Async(inner) => self.site_of(inner, line),
            _ => self.site(None, line),
        }
    }

    /// `callable` as the host takes it, scheduled at `line`.
    #[inline]
    pub fn callback(self: &Rc<Self>, callable: Callable, line: u32) -> Flow<Callback> {
        let (site, realm) = (self.site_of(&callable, line)?, self.clone());
        let mut innermost = &callable;
        while let Callable::Named(named) = innermost {
            innermost = &named.1;
        }
        Ok(match innermost {
            Callable::Busy(cost) => Callback::busy(site, *cost),
            _ => Callback::new(site, move |_, argument| match argument {
                Argument::None => realm.invoke_afresh(&callable, &[], line).map(drop),
                Argument::Request(request) => serve(&realm, &callable, request, line),
                other => realm.invoke_afresh(&callable, &[value_of(other)], line).map(drop),
            }),
        })
    }

    pub fn listener(self: &Rc<Self>, callable: Callable, line: u32) -> Listener {
        let realm = self.clone();
        Rc::new(move |arguments| {
            let run = || realm.invoke_afresh(&callable, arguments, line).map(drop);
            realm.event_loop.attribute(run, || realm.site_of(&callable, line).ok())
        })
    }

    /// Calls a function for the host: outside any async function, whatever runs further down the stack.
    #[inline]
    pub fn invoke_afresh(
        self: &Rc<Self>,
        callable: &Callable,
        arguments: &[Dynamic],
        line: u32,
    ) -> Completion<Dynamic> {
        self.last_known_line.set(None);
        self.fibers.outside(|| self.invoke(callable, arguments, line))
    }

    /// Spare arguments are dropped and missing ones are `()`, as in JavaScript.
    pub fn invoke(
        self: &Rc<Self>,
        callable: &Callable,
        arguments: &[Dynamic],
        line: u32,
    ) -> Completion<Dynamic> {
        let first = || arguments.first().cloned().unwrap_or_default();
        match callable {
            Callable::Plain(pointer) => return self.invoke_plain(pointer, arguments, line),
            Callable::Named(named) => return self.invoke(&named.1, arguments, line),
            Callable::Async(inner) => {
                return Ok(Dynamic::from(self.call_async((**inner).clone(), arguments.to_vec(), line)?));
            }
            Callable::Resolve(resolver) => resolver.resolve(self, first(), line)?,
            Callable::Reject(resolver) => resolver.reject(self, self.reason(first(), line))?,
            Callable::Busy(cost) => {
                self.event_loop.work(Time::from_ms(self.event_loop.draw(cost).max(0.0)))?
            }
        }
        Ok(Dynamic::UNIT)
    }

    fn invoke_plain(
        self: &Rc<Self>,
        pointer: &FnPtr,
        arguments: &[Dynamic],
        line: u32,
    ) -> Completion<Dynamic> {
        let (name, offered) = (pointer.fn_name(), pointer.curry().len() + arguments.len());
        let function = self.script.functions.get(name);
        let arity = match function {
            Some(function) => function
                .arities
                .iter()
                .rfind(|arity| **arity <= offered)
                .unwrap_or(&function.arities[0])
                .to_owned(),
            None => self
                .script
                .scenario_functions
                .get(name)
                .map_or(offered, |known| offered.min(known.most_arguments)),
        };
        let given = pointer.iter_curry().chain(arguments).cloned().chain(std::iter::repeat(Dynamic::UNIT));
        let mut values: Vec<Dynamic> = given.take(arity).collect();
        let mut references: Vec<&mut Dynamic> = values.iter_mut().collect();

        self.activate();
        let mut interpreter = self.script.take_interpreter();
        let depth = self.fibers.descend();
        interpreter.global.level = depth;
        let mut context = EvalContext::new(
            &self.script.engine,
            &mut interpreter.global,
            &mut interpreter.caches,
            &mut interpreter.scope,
            None,
        );
        let result = context.call_fn_raw(name, false, false, &mut references);
        meter::leave_script(&self.event_loop);
        self.fibers.ascend_to(depth);
        interpreter.global.level = 0;
        self.script.return_interpreter(interpreter);
        match result {
            Ok(value) => Ok(value.flatten()),
            Err(error) => self.exit_or_abrupt(&error, function.map_or(line, |function| function.line)),
        }
    }
}

/// Calls an arrival's handler. A promise that it returns keeps the request open.
fn serve(realm: &Rc<Realm>, handler: &Callable, request: Request, line: u32) -> Completion {
    let row = request.columns().map(|columns| {
        columns.iter().map(|(name, value)| (name.as_ref().into(), script_value(value))).collect::<Map>()
    });
    let result =
        realm.invoke_afresh(handler, &[row.map_or((request.index as i64).into(), Dynamic::from)], line)?;
    if let Some(promise) = Promise::within(&result) {
        realm.event_loop.defer_request(&request);
        promise.chain(realm, (realm.site(None, line)?, line), move |realm, settled| {
            realm.event_loop.finish_request(&request, settled.is_err());
            Ok(settled?)
        })?;
    }
    Ok(())
}
