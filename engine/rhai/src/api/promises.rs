//! Microtasks, promises and their combinators.

use std::cell::RefCell;
use std::rc::Rc;

use loopsim_core::{Completion, Flow, SiteId};
use rhai::{Array, Dynamic, Engine, Map};

use super::call::Hosts::All;
use super::call::{Answer, Call, Signature, function};
use crate::callable::Callable;
use crate::promise::{Promise, Resolver};
use crate::realm::Realm;
use crate::reason::{Settled, reason_of};

pub const FUNCTIONS: &[Signature] = &[
    function(All, "queue_microtask", "f", "Queues a microtask.", |call| {
        Ok(call.event_loop.queue_microtask(call.callback(0)?)?.into())
    }),
    function(All, "checkpoint", "", "Runs microtasks now, until none is left.", |call| {
        let callers = call.realm.frames.set_aside_from(0);
        let drained = call.event_loop.checkpoint();
        call.realm.frames.put_back(callers);
        Ok(drained?.into())
    }),
    function(
        All,
        "promise",
        "executor",
        "A new promise: executor is called at once with resolve and reject.",
        new_promise,
    ),
    function(All, "resolved", "value?", "A fulfilled promise, or the promise that it is given.", |call| {
        Ok(Dynamic::from(Promise::from_value(call.value(0))))
    }),
    function(All, "rejected", "reason?", "A rejected promise.", |call| {
        let resolver = Resolver::default();
        resolver.reject(call.realm, call.realm.reason(call.value(0), call.line))?;
        Ok(Dynamic::from(resolver.promise()))
    }),
    function(
        All,
        "then",
        "promise, on_value, on_error?",
        "Calls a function when the promise is settled.",
        |call| {
            let (on_value, on_error) = (optional(call, 1)?, optional(call, 2)?);
            then(call, on_value, on_error)
        },
    ),
    function(All, "__catch", "promise, f", "", |call| {
        let on_error = optional(call, 1)?;
        then(call, None, on_error)
    }),
    function(
        All,
        "finally",
        "promise, f",
        "Calls f however the promise is settled, and passes that on.",
        finally,
    ),
    function(All, "promise_all", "promises", "All their values, or the first rejection.", |call| {
        combine(call, Combinator::All)
    }),
    function(All, "promise_race", "promises", "The first to be settled.", |call| {
        combine(call, Combinator::Race)
    }),
    function(
        All,
        "promise_any",
        "promises",
        "The first value, or #{name, errors} if all are rejected.",
        |call| combine(call, Combinator::Any),
    ),
    function(
        All,
        "promise_all_settled",
        "promises",
        "For each, #{status, value} or #{status, reason}.",
        |call| combine(call, Combinator::AllSettled),
    ),
    function(All, "spawn_async", "f", "Calls f as an async function, and gives its promise.", spawn),
    function(All, "__spawn", "name, f", "", |call| {
        let body = Callable::Named(Rc::new((call.text(0)?, call.callable(1)?)));
        call.realm.call_async(body, Vec::new(), call.line).map(Dynamic::from)
    }),
];

pub fn register_types(engine: &mut Engine) {
    engine.register_type_with_name::<Promise>("promise");
    for name in ["to_string", "to_debug"] {
        engine.register_fn(name, |promise: &mut Promise| promise.describe());
    }
}

fn optional(call: &mut Call, at: usize) -> Completion<Option<Callable>> {
    call.has(at).then(|| call.callable(at)).transpose()
}

fn receiver(call: &mut Call) -> Completion<Promise> {
    let value = call.value(0);
    Promise::within(&value).ok_or_else(|| call.wrong_type("a promise", &value))
}

fn new_promise(call: &mut Call) -> Answer {
    let (executor, resolver) = (call.callable(0)?, Resolver::default());
    let functions =
        [Callable::Resolve(resolver.clone()), Callable::Reject(resolver.clone())].map(Callable::into_value);
    if let Err(abrupt) = call.realm.fibers.outside(|| call.realm.invoke(&executor, &functions, call.line)) {
        resolver.reject(call.realm, reason_of(abrupt)?)?;
    }
    Ok(Dynamic::from(resolver.promise()))
}

fn spawn(call: &mut Call) -> Answer {
    match call.callable(0)? {
        already if already.is_async() => call.realm.invoke(&already, &[], call.line),
        plain => call.realm.call_async(plain, Vec::new(), call.line).map(Dynamic::from),
    }
}

fn place(call: &Call, handler: Option<&Callable>) -> Completion<(SiteId, u32)> {
    Ok((
        handler.map_or_else(|| call.site(), |handler| Ok(call.realm.site_of(handler, call.line)?))?,
        call.line,
    ))
}

fn then(call: &mut Call, on_value: Option<Callable>, on_error: Option<Callable>) -> Answer {
    let (place, line) = (place(call, on_value.as_ref().or(on_error.as_ref()))?, call.line);
    let derived =
        receiver(call)?.chain(call.realm, place, move |realm, settled| match (settled, on_value, on_error) {
            (Ok(value), Some(handler), _) => realm.invoke_afresh(&handler, &[value], line),
            (Err(reason), _, Some(handler)) => realm.invoke_afresh(&handler, &[reason.value], line),
            (settled, ..) => Ok(settled?),
        });
    Ok(Dynamic::from(derived?))
}

/// `Promise.prototype.finally`: the handler returns a promise for the outcome, and adopting it takes two more hops.
fn finally(call: &mut Call) -> Answer {
    let handler = call.callable(1)?;
    let place = place(call, Some(&handler))?;
    let derived = receiver(call)?.chain(call.realm, place, move |realm, outcome| {
        let cleaned_up = Promise::from_value(realm.invoke_afresh(&handler, &[], place.1)?);
        Ok(Dynamic::from(cleaned_up.chain(realm, place, move |_, own| Ok(own.and(outcome)?))?))
    });
    Ok(Dynamic::from(derived?))
}

#[derive(Clone, Copy, PartialEq)]
enum Combinator {
    All,
    AllSettled,
    Any,
    Race,
}

struct Gathering {
    combinator: Combinator,
    resolver: Resolver,
    /// What has been gathered, and how many are still missing.
    results: RefCell<(Array, usize)>,
    line: u32,
}

fn record(fields: [(&str, Dynamic); 2]) -> Dynamic {
    fields.into_iter().map(|(key, value)| (key.into(), value)).collect::<Map>().into()
}

impl Gathering {
    fn take(&self, realm: &Rc<Realm>, index: usize, settled: Settled) -> Flow {
        let gathered = match (self.combinator, settled) {
            (Combinator::Race | Combinator::Any, Ok(value)) => {
                return self.resolver.resolve(realm, value, self.line);
            }
            (Combinator::Race | Combinator::All, Err(reason)) => return self.resolver.reject(realm, reason),
            (Combinator::All, Ok(value)) => value,
            (Combinator::Any, Err(reason)) => reason.value,
            (Combinator::AllSettled, Ok(value)) => record([("status", "fulfilled".into()), ("value", value)]),
            (Combinator::AllSettled, Err(reason)) => {
                record([("status", "rejected".into()), ("reason", reason.value)])
            }
        };
        {
            let (results, missing) = &mut *self.results.borrow_mut();
            (results[index], *missing) = (gathered, *missing - 1);
        }
        self.finish_if_complete(realm)
    }

    fn finish_if_complete(&self, realm: &Rc<Realm>) -> Flow {
        if self.results.borrow().1 > 0 || self.combinator == Combinator::Race {
            return Ok(());
        }
        let results = Dynamic::from(self.results.take().0);
        if self.combinator == Combinator::Any {
            return self.resolver.reject(
                realm,
                realm.reason(record([("name", "AggregateError".into()), ("errors", results)]), self.line),
            );
        }
        self.resolver.resolve(realm, results, self.line)
    }
}

/// Each settles one hop after the input that decides it.
fn combine(call: &mut Call, combinator: Combinator) -> Answer {
    let (inputs, site) = (call.typed::<Array>(0, "an array")?, call.site()?);
    let results = RefCell::new((vec![Dynamic::UNIT; inputs.len()], inputs.len()));
    let gathering =
        Rc::new(Gathering { combinator, resolver: Resolver::default(), results, line: call.line });
    gathering.finish_if_complete(call.realm)?;
    for (index, input) in inputs.into_iter().enumerate() {
        let gathering = gathering.clone();
        Promise::from_value(input)
            .react(call.realm, site, move |realm, settled| Ok(gathering.take(realm, index, settled)?))?;
    }
    Ok(Dynamic::from(gathering.resolver.promise()))
}
