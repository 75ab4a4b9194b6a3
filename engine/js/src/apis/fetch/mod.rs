//! Routes and the requests that they answer.

use std::rc::Rc;

use loopsim_core::{Completion, EventLoop, Route, Time};

use crate::apis::call::{Answer, Call, Native};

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
    (c"isBodyAtHand", |call| {
        let response = call.realm.handles.responses.borrow().get(&(call.number(0)? as u64)).cloned();
        Ok(call.vm.boolean(response.is_none_or(|response| call.event_loop.is_body_at_hand(&response))))
    }),
    (c"abortFetch", |call| {
        let response = call.realm.handles.responses.borrow().get(&(call.number(0)? as u64)).cloned();
        response.iter().for_each(|response| call.event_loop.abort_fetch(response));
        call.done(())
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
