//! Workers, and the messages between them and their parent.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use loopsim_core::{
    Argument, Callback, Completion, EventLoop, Flow, MessageSize, PortId, Program, SiteId, Worker,
};
use rhai::{Array, Blob, Dynamic, Engine, Map};

use super::call::Hosts::All;
use super::call::{Answer, Call, NOTHING, Signature, function};
use crate::callable::Callable;
use crate::promise::{Awaitable, Resolver};
use crate::realm::Realm;
use crate::reason::{Settled, reason_of};

/// One end of the channel between a worker and its parent.
#[derive(Clone)]
struct Endpoint {
    port: PortId,
    thread: u32,
    listeners: Rc<RefCell<Vec<Callable>>>,
}

/// What `worker` gives, within an [`Awaitable`] for the result of the worker's function.
#[derive(Clone)]
struct WorkerHandle {
    endpoint: Endpoint,
    worker: Worker,
}

enum Message {
    Data(Dynamic),
    Result(Settled),
}

pub const FUNCTIONS: &[Signature] = &[
    function(
        All,
        "worker",
        "f",
        "Runs f on a loop of its own, with its port. Await the worker for f's result.",
        spawn,
    ),
    function(
        All,
        "post",
        "port, value?",
        "Sends a copy of a value to a worker, or from its port to its parent.",
        |call| {
            let (endpoint, value) = (endpoint(call)?, call.value(1));
            let size = size_of(&value).ok_or_else(|| {
                call.mistake("a message can hold only numbers, strings, switches, blobs, arrays and maps")
            })?;
            Ok(call
                .event_loop
                .post_to_port(endpoint.port, Rc::new(Message::Data(value)), size, call.site()?)?
                .into())
        },
    ),
    function(
        All,
        "on_message",
        "port, f",
        "Calls f with each message from a worker, or to its port.",
        listen,
    ),
    function(All, "terminate", "worker", "Stops a worker wherever it is.", |call| {
        call.event_loop.terminate_worker(
            handle(call)
                .ok_or_else(|| {
                    let given = call.value(0);
                    call.wrong_type("a worker", &given)
                })?
                .worker,
        );
        NOTHING
    }),
];

pub fn register_types(engine: &mut Engine) {
    engine.register_type_with_name::<Awaitable>("worker").register_type_with_name::<Endpoint>("port");
}

fn handle(call: &mut Call) -> Option<WorkerHandle> {
    call.value(0).try_cast::<Awaitable>()?.value.downcast_ref().cloned()
}

fn endpoint(call: &mut Call) -> Completion<Endpoint> {
    let endpoint = match handle(call) {
        Some(handle) => handle.endpoint,
        None => call.typed(0, "a worker or its port")?,
    };
    if endpoint.thread == call.event_loop.thread() {
        Ok(endpoint)
    } else {
        Err(call.mistake("this port belongs to another thread"))
    }
}

/// `None` for what cannot be copied to another thread.
fn size_of(value: &Dynamic) -> Option<MessageSize> {
    let of_all = |mut items: &mut dyn Iterator<Item = &Dynamic>| {
        (&mut items).try_fold(MessageSize::default(), |sum, item| {
            size_of(item).map(|size| MessageSize {
                bytes: sum.bytes + size.bytes,
                values: sum.values + size.values + 1.0,
            })
        })
    };
    let bytes = |bytes: usize| Some(MessageSize { bytes: bytes as f64, values: 0.0 });
    match value {
        _ if value.is_array() => of_all(&mut value.read_lock::<Array>()?.iter()),
        _ if value.is_map() => of_all(&mut value.read_lock::<Map>()?.values()),
        _ if value.is_blob() => bytes(value.read_lock::<Blob>()?.len()),
        _ if value.is_string() => bytes(value.as_immutable_string_ref().ok()?.len()),
        _ if value.is_variant() || value.is_fnptr() => None,
        _ => bytes(0),
    }
}

fn receiver(
    realm: &Rc<Realm>,
    endpoint: &Endpoint,
    result: Resolver,
    (site, line): (SiteId, u32),
) -> Callback {
    let (realm, listeners) = (realm.clone(), endpoint.listeners.clone());
    Callback::new(site, move |_, argument| {
        let Argument::Message(message) = argument else { return Ok(()) };
        match (&*message as &dyn Any).downcast_ref() {
            Some(Message::Result(settled)) => {
                Ok(result.complete(&realm, settled.clone().map_err(Into::into), line)?)
            }
            Some(Message::Data(value)) => {
                let listeners = listeners.borrow().clone();
                listeners.iter().try_for_each(|listener| {
                    realm.invoke_afresh(listener, std::slice::from_ref(value), line).map(drop)
                })
            }
            None => Ok(()),
        }
    })
}

fn listen(call: &mut Call) -> Answer {
    let (endpoint, listener) = (endpoint(call)?, call.callable(1)?);
    // A parent listens from the start; a worker's first listener opens its port and keeps it alive.
    if call.value(0).is::<Endpoint>() {
        let place = (call.realm.site_of(&listener, call.line)?, call.line);
        call.event_loop.reference_port(endpoint.port, true);
        call.event_loop
            .listen_to_port(endpoint.port, Some(receiver(call.realm, &endpoint, Resolver::default(), place)));
    }
    endpoint.listeners.borrow_mut().push(listener);
    NOTHING
}

fn spawn(call: &mut Call) -> Answer {
    let (body, result, line) = (call.callable(0)?.detached(), Resolver::default(), call.line);
    let name = if let Callable::Named(named) = &body { named.0.to_string() } else { "worker".to_owned() };
    let (site, parent, of_crash) = (call.realm.site_of(&body, line)?, call.realm.clone(), call.realm.clone());
    let on_exit = Callback::new(call.site()?, move |_, exit| match exit {
        Argument::Exit(_, Some(crash)) => {
            Err(of_crash.reason(crash.message.clone().into(), crash.line.unwrap_or(line)).into())
        }
        _ => Ok(()),
    });
    let worker = call.event_loop.spawn_worker(&name, on_exit, move |event_loop: &EventLoop, port| {
        let realm = Realm::new(event_loop, parent.script.clone(), Some(&parent));
        let guest = realm.guest();
        Ok(Program::in_language(
            Callback::new(site, move |_, _| run_body(&realm, body.clone(), port, (site, line))),
            guest,
            false,
        ))
    })?;
    let endpoint = Endpoint { port: worker.port, thread: call.event_loop.thread(), listeners: Rc::default() };
    call.event_loop.listen_to_port(
        worker.port,
        Some(receiver(call.realm, &endpoint, result.clone(), (call.site()?, line))),
    );
    Ok(Dynamic::from(Awaitable {
        value: Rc::new(WorkerHandle { endpoint, worker }),
        result: result.promise(),
    }))
}

/// Calls the worker's function as an async one, and sends its result to the parent.
fn run_body(realm: &Rc<Realm>, body: Callable, port: PortId, (site, line): (SiteId, u32)) -> Completion {
    let endpoint =
        Dynamic::from(Endpoint { port, thread: realm.event_loop.thread(), listeners: Rc::default() });
    let send = move |realm: &Rc<Realm>, settled: Settled| -> Flow {
        let size = settled.as_ref().ok().and_then(size_of).unwrap_or_default();
        realm.event_loop.post_to_port(port, Rc::new(Message::Result(settled)), size, site)
    };
    match realm.call_async(body, vec![endpoint], line) {
        Ok(promise) => Ok(promise.react(realm, site, move |realm, settled| Ok(send(realm, settled)?))?),
        Err(abrupt) => Ok(send(realm, Err(reason_of(abrupt)?))?),
    }
}
