//! Arrivals and semaphores.

use std::rc::Rc;

use loopsim_core::{Argument, Callback, Request, Site};

use crate::apis::call::{Answer, Call, Native, script_value, site_from};
use crate::realm::{Identified, Realm};
use crate::vm::{Attempt, Js};

pub const ALL: &[Native] = &[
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
];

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
