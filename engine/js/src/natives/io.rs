//! The network, arrivals and the pool.

use std::rc::Rc;

use loopsim_core::{Argument, Callback, Completion, EventLoop, PoolWork, Request, Route, Site, Time};

use super::call::{Answer, Call, Native, script_value, site_from};
use crate::realm::{Identified, Realm};
use crate::vm::{Attempt, Js};

pub const ALL: &[Native] = &[
    (c"route", route),
    (c"fetch", |call| {
        let response = call
            .event_loop
            .send_request(&call.text(0)?, false, call.flag(1), call.callback(3))
            .map_err(|abrupt| call.realm.rethrow(abrupt))?;
        let (number, mut responses) = (call.realm.handles.issue(), call.realm.handles.responses.borrow_mut());
        // Once the engine has let go of a response it has been delivered and loaded, and its number is enough.
        if responses.len() == responses.capacity() {
            responses.retain(|_, response| Rc::strong_count(response) > 1);
            let room = responses.len();
            responses.reserve(room);
        }
        responses.insert(number, response);
        call.give(number as f64)
    }),
    (c"readBody", |call| {
        let response = call.realm.handles.responses.borrow().get(&(call.number(0)? as u64)).cloned();
        call.done(response.map_or_else(
            || call.event_loop.read_loaded_body(call.callback(2)),
            |response| call.event_loop.read_body(&response, call.callback(2)),
        )?)
    }),
    (c"abortFetch", |call| {
        let response = call.realm.handles.responses.borrow().get(&(call.number(0)? as u64)).cloned();
        response.iter().for_each(|response| call.event_loop.abort_fetch(response));
        call.done(())
    }),
    (c"arrivals", |call| call.done(call.event_loop.arrivals(call.number(0)?, handler(call)?)?)),
    (c"arrivalsFrom", |call| call.done(call.event_loop.arrivals_from(&call.text(0)?, handler(call)?)?)),
    (c"finishRequest", |call| {
        let request = call.realm.handles.requests.borrow_mut().remove(&(call.number(0)? as u64));
        request.iter().for_each(|request| call.event_loop.finish_request(request, call.flag(1)));
        call.done(())
    }),
    (c"limiterSite", limiter_site),
    (c"passLimiter", |call| {
        call.event_loop.pass_limiter(site_from(&call.get(0)));
        call.done(())
    }),
    (c"queueAtLimiter", queue_at_limiter),
    (c"grantPermit", |call| {
        call.event_loop.grant_permit(call.number(0)? as u64);
        call.done(())
    }),
    (c"usePool", |call| call.done(call.node()?.use_pool(pool_work(call, 2)?, call.callback(1))?)),
    (c"blockOn", |call| {
        call.realm.locate_microtask(true);
        call.done(call.node()?.block_on(pool_work(call, 0)?)?)
    }),
];

/// Takes a path, a latency or a function that gives one, a status, a body and perhaps its size.
fn route(call: &Call) -> Answer {
    let latency: Rc<dyn Fn() -> Completion<Time>> = if call.get(1).is_function() {
        // The route outlives a worker, and must not keep its realm.
        let (realm, function) = (Rc::downgrade(call.realm), call.get(1));
        Rc::new(move || {
            let Some(realm) = realm.upgrade() else { return Ok(Time::ZERO) };
            let ms = realm.complete(function.call(None, &[]).and_then(|ms| ms.to_number()))?;
            Ok(EventLoop::cost("latency", ms).map_err(|message| realm.mistake(message))?)
        })
    } else {
        let fixed = call.time(1, "latency")?;
        Rc::new(move || Ok(fixed))
    };
    let bytes = call.get(4).as_number();
    call.checked(
        bytes
            .is_none_or(|bytes| bytes >= 0.0)
            .then_some(())
            .ok_or("a route's `bytes` must be zero or more".to_owned()),
    )?;
    call.event_loop.route(&call.text(0)?, Route::new(latency, call.number(2)? as u16, &call.text(3)?, bytes));
    call.done(())
}

/// The site of a new semaphore, which goes by its name or else by the line that makes it.
fn limiter_site(call: &Call) -> Answer {
    let (name, line) = (call.text(0)?, call.realm.frame().map_or(1, |frame| frame.line));
    let site = if name.is_empty() { Site::anonymous(line) } else { Site::named(&name) };
    call.give(call.event_loop.site(site)?.index() as f64)
}

/// Takes a semaphore's site and size. The wait is put at the line that asks.
fn queue_at_limiter(call: &Call) -> Answer {
    let mut site = site_from(&call.get(0));
    if let Some(frame) = call.event_loop.config().detail.then(|| call.realm.frame()).flatten() {
        site = call.event_loop.site_at(site, &frame.file, frame.line)?;
    }
    call.give(call.event_loop.queue_at_limiter(site, call.number(1)? as u64) as f64)
}

fn handler(call: &Call) -> Answer<Callback> {
    let (realm, function) =
        (call.realm.clone(), call.realm.call_glue("errors", "needFunction", &[call.get(1)])?);
    let Identified { identity, is_busy } = realm.identify(&function)?;
    let site = realm.site_of(identity)?;
    Ok(match is_busy.then(|| call.cost_of(&function)).transpose()? {
        Some(cost) => Callback::busy(site, cost),
        None => Callback::new(site, move |_, argument| match argument {
            Argument::Request(request) => realm.complete(serve(&realm, &function, request)),
            _ => Ok(()),
        }),
    })
}

/// Calls an arrival's handler. A promise that it returns keeps the request open.
fn serve(realm: &Rc<Realm>, handler: &Js, request: Request) -> Attempt<()> {
    let vm = &realm.vm;
    let given = match request.columns() {
        None => vm.number(request.index as f64),
        Some(columns) => {
            let row = vm.object()?;
            columns.iter().try_for_each(|(name, value)| row.set(name, script_value(vm, value)?))?;
            row
        }
    };
    realm.sync_context();
    let result = handler.call(None, &[given])?;
    if result.promise_state().is_some() {
        let number = realm.handles.issue();
        realm.event_loop.defer_request(&request);
        realm.handles.requests.borrow_mut().insert(number, request);
        realm.call_glue("sim", "finishWhenSettled", &[result, vm.number(number as f64)])?;
    }
    Ok(())
}

/// From a kind and its two numbers.
fn pool_work(call: &Call, at: usize) -> Answer<PoolWork> {
    let (kind, [size, more]) =
        (call.text(at)?, [at + 1, at + 2].map(|at| call.get(at).as_number().unwrap_or_default()));
    let latency = || call.checked(EventLoop::cost("a file's latency", more));
    Ok(match kind.as_str() {
        "compute" => PoolWork::Compute(call.time(at + 1, "poolJob")?),
        "fileCall" => PoolWork::FileCall { bytes: size, latency: latency()? },
        "readFile" => PoolWork::ReadFile { bytes: size, latency: latency()? },
        "writeFile" => PoolWork::WriteFile { bytes: size, latency: latency()? },
        "lookup" => PoolWork::Lookup,
        "pbkdf2" => PoolWork::Pbkdf2 { rounds: size, wide_digest: more > 0.0 },
        "scrypt" => PoolWork::Scrypt { cost: size },
        "deflate" => PoolWork::Deflate { input: size, output: more },
        "inflate" => PoolWork::Inflate { output: size },
        other => return Err(call.realm.mistake(format!("the pool job `{other}` is not modelled")).into()),
    })
}
