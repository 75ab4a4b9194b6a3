//! The network, arrivals and semaphores.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use loopsim_core::{Callback, Completion, EventLoop, Route, Site, Time};
use rhai::{Dynamic, Engine, ImmutableString, Map};

use super::call::Hosts::All;
use super::call::{Answer, Call, NOTHING, Signature, function};
use crate::callable::Callable;
use crate::promise::{Promise, Resolver};
use crate::realm::Realm;
use crate::values::{Reply, as_number, number_value};

#[derive(Clone)]
struct Semaphore(Rc<RefCell<Permits>>);

struct Permits {
    all: u64,
    free: u64,
    name: Option<ImmutableString>,
    /// The line that made it, which stands for it if it has no name.
    line: u32,
    /// Each with the ticket for its wait.
    waiting: VecDeque<(u64, Resolver)>,
}

pub const FUNCTIONS: &[Signature] = &[
    function(
        All,
        "route",
        "path, reply?",
        "Says how fetch is answered: #{latency, status, body, bytes}.",
        route,
    ),
    function(All, "fetch", "path", "A promise for the whole response: status, ok, body and bytes.", |call| {
        let (answered, promise) = call.promised()?;
        call.event_loop.fetch(&call.text(0)?, true, answered)?;
        Ok(promise)
    }),
    function(All, "text", "response", "A promise for the body, read as the host reads it.", |call| {
        read_body(call, |_, body| Ok(body.into()))
    }),
    function(All, "json", "response", "A promise for the body as a map.", |call| {
        read_body(call, |realm, body| {
            let parsed = realm.script.engine.parse_json(body, true).map(Dynamic::from);
            parsed.map_err(|_| {
                "the response's body is no JSON object; give its route one, as in #{body: #{id: 1}}"
                    .to_owned()
            })
        })
    }),
    function(
        All,
        "arrivals",
        "per_second, f",
        "Calls f, with its number, for each arrival of a Poisson process.",
        |call| Ok(call.event_loop.arrivals(call.number(0)?, call.callback(1)?)?.into()),
    ),
    function(
        All,
        "arrivals_from",
        "csv_path, f",
        "Calls f at each time in a file, with the row's other columns.",
        |call| Ok(call.event_loop.arrivals_from(&call.text(0)?, call.callback(1)?)?.into()),
    ),
    function(
        All,
        "semaphore",
        "permits, name?",
        "Lets so many holders in at once; name labels its waits.",
        semaphore,
    ),
    function(All, "acquire", "semaphore", "A promise for a permit; first come, first served.", acquire),
    function(All, "release", "semaphore", "Gives a permit back.", |call| {
        let Semaphore(state) = call.typed(0, "a semaphore")?;
        let next = state.borrow_mut().waiting.pop_front();
        match next {
            Some((ticket, waiter)) => {
                call.event_loop.grant_permit(ticket);
                waiter.resolve(call.realm, Dynamic::UNIT, call.line)?;
            }
            None => state.borrow_mut().free += 1,
        }
        NOTHING
    }),
];

pub fn register_types(engine: &mut Engine) {
    engine.register_type_with_name::<Semaphore>("semaphore").register_type_with_name::<Reply>("response");
    engine.register_get("status", |reply: &mut Reply| i64::from(reply.0.status));
    engine.register_get("ok", |reply: &mut Reply| (200..300).contains(&reply.0.status));
    engine.register_get("body", |reply: &mut Reply| {
        let body = ImmutableString::from(&*reply.0.body);
        // The copy is the host's, and no uncosted work.
        Realm::current().iter().for_each(Realm::activate);
        body
    });
    engine.register_get("bytes", |reply: &mut Reply| number_value(reply.0.bytes));
}

fn semaphore(call: &mut Call) -> Answer {
    let (permits, name) = (call.number(0)?, call.has(1).then(|| call.text(1)).transpose()?);
    if permits < 0.0 || permits.fract() != 0.0 {
        return Err(call.mistake(format!("semaphore needs a whole number of permits, not {permits}")));
    }
    let (all, name) = (permits as u64, name.filter(|name| !name.is_empty()));
    let permits = Permits { all, free: all, name, line: call.line, waiting: VecDeque::new() };
    Ok(Dynamic::from(Semaphore(Rc::new(RefCell::new(permits)))))
}

fn acquire(call: &mut Call) -> Answer {
    let Semaphore(state) = call.typed(0, "a semaphore")?;
    let permits = &mut *state.borrow_mut();
    let site = match &permits.name {
        Some(name) => call.realm.named_site(name, call.line)?,
        None if permits.free > 0 => call.site()?,
        None => call.event_loop.site(Site::anonymous(permits.line).at(&call.realm.file, Some(call.line)))?,
    };
    if permits.free > 0 {
        permits.free -= 1;
        call.event_loop.pass_limiter(site);
        return Ok(Dynamic::from(Promise::from_value(Dynamic::UNIT)));
    }
    let resolver = Resolver::default();
    permits.waiting.push_back((call.event_loop.queue_at_limiter(site, permits.all), resolver.clone()));
    Ok(Dynamic::from(resolver.promise()))
}

fn route(call: &mut Call) -> Answer {
    let (path, reply) = (call.text(0)?, call.options(1, &["latency", "status", "body", "bytes"])?);
    let latency: Rc<dyn Fn() -> Completion<Time>> =
        match reply.get("latency").cloned().map(Callable::from_value) {
            Some(Ok(function)) => {
                let (realm, line) = (call.realm.clone(), call.line);
                Rc::new(move || {
                    let ms = as_number(&realm.invoke_afresh(&function, &[], line)?);
                    let ms = ms.ok_or_else(|| {
                        "a latency function must return a number; a `;` after its last expression discards it"
                            .to_owned()
                    });
                    Ok(ms
                        .and_then(|ms| EventLoop::cost("latency", ms))
                        .map_err(|message| realm.mistake(line, message))?)
                })
            }
            _ => {
                let fixed = call.time_option(&reply, "latency")?.unwrap_or_default();
                Rc::new(move || Ok(fixed))
            }
        };
    let count = |key: &str| {
        let checked = |value| {
            as_number(value)
                .filter(|count| *count >= 0.0)
                .ok_or_else(|| call.mistake(format!("a route's `{key}` must be zero or more, not {value}")))
        };
        reply.get(key).map(checked).transpose()
    };
    let body = reply.get("body").map_or_else(String::new, |body| {
        body.read_lock::<Map>().map_or_else(|| body.to_string(), |map| rhai::format_map_as_json(&map))
    });
    call.event_loop
        .route(&path, Route::new(latency, count("status")?.unwrap_or(200.0) as u16, &body, count("bytes")?));
    NOTHING
}

fn read_body(call: &mut Call, convert: fn(&Realm, &str) -> Result<Dynamic, String>) -> Answer {
    let (Reply(response), resolver) = (call.typed(0, "a response")?, Resolver::default());
    let (promise, realm, body, line) =
        (resolver.promise(), call.realm.clone(), response.body.clone(), call.line);
    let read = move |_: &EventLoop, _| {
        Ok(resolver.complete(
            &realm,
            convert(&realm, &body).map_err(|cause| realm.reason(cause.into(), line).into()),
            line,
        )?)
    };
    call.event_loop.read_body(&response, Callback::new(call.site()?, read))?;
    Ok(Dynamic::from(promise))
}
