//! Reading HTTP messages, what they cost, the answers of routes, and `sim.load`.

mod head;
mod load;
mod reader;

use std::rc::Rc;

use head::{Fault, Fields, METHODS, Rules};
use loopsim_core::Time;
use reader::{Part, Reader};

use super::call::{Answer, Call, Native};
use crate::vm::{Attempt, Vm};

pub const ALL: &[Native] = &[
    (c"httpMethods", |call| Ok(call.vm.string(METHODS)?)),
    (c"httpOpen", |call| {
        let rules = Rules {
            reads_requests: call.flag(0),
            most_bytes: call.number(1)? as usize,
            is_lenient: call.flag(2),
        };
        let number = call.realm.handles.issue();
        call.realm.handles.http_readers.borrow_mut().insert(number, Box::new(Reader::new(rules)));
        call.give(number as f64)
    }),
    (c"httpFeed", |call| {
        let bytes = call.get(1).bytes()?;
        with_reader(call, |reader| reader.feed(&bytes))?;
        call.done(())
    }),
    (c"httpNext", |call| Ok(told(call.vm, with_reader(call, Reader::next_part)?)?)),
    (c"httpFinish", |call| Ok(told(call.vm, with_reader(call, Reader::finish)?)?)),
    (c"httpSkipBody", |call| {
        with_reader(call, |reader| reader.skip_body(call.flag(1)))?;
        call.done(())
    }),
    (c"httpUnread", |call| call.give(with_reader(call, |reader| reader.unread().len())?.unwrap_or(0) as f64)),
    (c"httpClose", |call| {
        let reader = call.realm.handles.http_readers.borrow_mut().remove(&(call.number(0)? as u64));
        Ok(call.vm.array_buffer(
            reader.as_ref().and_then(|reader| reader.downcast_ref()).map_or(&[], Reader::unread),
        )?)
    }),
    (c"payForHttp", |call| call.done(call.node()?.pay_for_http(call.flag(0))?)),
    (c"payForFetch", |call| call.done(call.event_loop.pay_for_fetch()?)),
    (c"payForResponse", |call| call.done(call.event_loop.pay_for_response()?)),
    (c"drainBetweenCalls", |call| {
        call.node()?.drain_between_calls()?;
        call.realm.sync_context();
        call.done(())
    }),
    (c"hasRoute", |call| Ok(call.vm.boolean(call.event_loop.find_route(&call.text(0)?).is_some()))),
    (c"askRoute", |call| {
        let asked = call.event_loop.ask_route(&call.text(0)?, call.callback(2));
        call.give_key(asked.map_err(|abrupt| call.realm.rethrow(abrupt))?)
    }),
    (c"inPollPhase", |call| call.done(call.event_loop.await_outside(Time::ZERO, call.callback(1))?)),
    (c"inClosingPhase", |call| call.done(call.node()?.on_close(call.callback(1))?)),
    (c"servedRequest", |call| {
        let request = call.event_loop.served_request().into_iter();
        Ok(call
            .vm
            .array(request.flat_map(|(ticket, id)| [ticket as f64, id as f64]).map(|n| call.vm.number(n)))?)
    }),
    (c"resumeRequest", |call| {
        let request = call.get(1).as_number().zip(call.get(2).as_number());
        let result = call.event_loop.resume_request(
            request.map(|(ticket, id)| (ticket as usize, id as u64)),
            || {
                call.realm.sync_context();
                call.get(0).call(None, &[])
            },
        )?;
        call.realm.sync_context();
        Ok(result)
    }),
    (c"sendLoad", load::send),
];

/// `None` for one that has been closed.
fn with_reader<T>(call: &Call, read: impl FnOnce(&mut Reader) -> T) -> Answer<Option<T>> {
    let number = call.number(0)? as u64;
    Ok(call
        .realm
        .handles
        .http_readers
        .borrow_mut()
        .get_mut(&number)
        .and_then(|reader| reader.downcast_mut())
        .map(read))
}

/// A part as `reader.js` takes it: a list that begins with its kind.
fn told(vm: &Rc<Vm>, part: Option<Result<Option<Part>, Fault>>) -> Attempt {
    let list = |fields: &Fields| {
        let texts = fields.iter().flat_map(|(name, value)| [vm.string(name), vm.string(value)]);
        vm.array(texts.collect::<Attempt<Vec<_>>>()?)
    };
    match part.and_then(Result::transpose) {
        None => Ok(vm.undefined()),
        Some(Err(Fault(code, reason))) => {
            vm.array([vm.string("fault")?, vm.string(code)?, vm.string(reason)?])
        }
        Some(Ok(Part::Body(bytes))) => vm.array([vm.string("body")?, vm.array_buffer(&bytes)?]),
        Some(Ok(Part::End(trailers))) => vm.array([vm.string("end")?, list(&trailers)?]),
        Some(Ok(Part::Head { head, keeps_alive, upgrades })) => vm.array([
            vm.string("head")?,
            if head.method.is_empty() { vm.number(head.status.into()) } else { vm.string(&head.method)? },
            vm.string(&head.text)?,
            vm.number(head.minor_version.into()),
            list(&head.fields)?,
            vm.boolean(keeps_alive),
            vm.boolean(upgrades),
        ]),
    }
}
