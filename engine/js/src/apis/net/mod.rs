//! Sockets, which the glue knows by their numbers.

use std::rc::Rc;

use loopsim_core::{Address, Argument, Callback, SocketError, SocketEvent, SocketId};

use super::call::{Answer, Call, Native, site_from};
use crate::vm::{Attempt, Js, Vm};

pub const ALL: &[Native] = &[
    (c"socketListen", |call| match call.node()?.listen(address(call)?, listener(call))? {
        Ok(id) => call.give(id.0 as f64),
        Err(error) => Ok(code(call.vm, Some(error))?),
    }),
    (c"socketConnect", |call| call.give(call.node()?.connect(&address(call)?, listener(call))?.0 as f64)),
    (c"socketRead", |call| call.done(call.node()?.read_socket(socket(call)?, call.flag(1))?)),
    (c"socketWrite", |call| match call.node()?.write_socket(socket(call)?, call.get(1).bytes()?)? {
        Ok(is_sent) => Ok(call.vm.boolean(is_sent)),
        Err(error) => Ok(code(call.vm, Some(error))?),
    }),
    (c"socketShutDown", |call| call.done(call.node()?.shut_down_socket(socket(call)?)?)),
    (c"socketClose", |call| call.done(call.node()?.close_socket(socket(call)?, call.flag(1))?)),
    (c"socketRef", |call| {
        call.node()?.reference_socket(socket(call)?, call.flag(1));
        call.done(())
    }),
    (c"socketRename", |call| {
        call.node()?.rename_socket(socket(call)?, site_from(&call.get(1)));
        call.done(())
    }),
    (c"socketAddresses", addresses),
    (c"isListenedTo", |call| Ok(call.vm.boolean(call.event_loop.is_listened_to(&address(call)?)))),
];

fn socket(call: &Call) -> Answer<SocketId> {
    Ok(SocketId(call.number(0)? as u64))
}

/// From a host and a port, or a path alone.
fn address(call: &Call) -> Answer<Address> {
    Ok(Address { host: call.text(0)?, port: call.get(1).as_number().map(|port| port as u16) })
}

/// The own host and port, and then those of the other end.
fn addresses(call: &Call) -> Answer {
    let mut items = Vec::new();
    for (local, remote) in call.event_loop.socket_addresses(socket(call)?).into_iter() {
        for Address { host, port } in [Some(local), remote].iter().flatten().map(Rc::as_ref) {
            let port = port.map_or(call.vm.undefined(), |port| call.vm.number(port.into()));
            items.extend([call.vm.string(host)?, port]);
        }
    }
    Ok(call.vm.array(items)?)
}

fn code(vm: &Rc<Vm>, error: Option<SocketError>) -> Attempt {
    error.map_or(Ok(vm.undefined()), |error| vm.string(error.code()))
}

/// The function that follows an address and a site. It is given a socket, an event's name, and a value.
fn listener(call: &Call) -> Callback {
    let (realm, function) = (call.realm.clone(), call.get(3));
    Callback::new(site_from(&call.get(2)), move |_, argument| {
        let Argument::Message(told) = argument else { return Ok(()) };
        let Some((id, event)) = told.downcast_ref() else { return Ok(()) };
        realm.sync_context();
        realm
            .complete(values_of(&realm.vm, *id, event).and_then(|values| function.call(None, &values)))
            .map(drop)
    })
}

fn values_of(vm: &Rc<Vm>, id: SocketId, event: &SocketEvent) -> Attempt<[Js; 3]> {
    let (name, value) = match event {
        SocketEvent::Accepted(new) => ("accepted", vm.number(new.0 as f64)),
        SocketEvent::Connected(error) => ("connected", code(vm, *error)?),
        SocketEvent::Read(Ok(bytes)) if !bytes.is_empty() => ("received", vm.array_buffer(bytes)?),
        SocketEvent::Read(end) => ("ended", code(vm, end.as_ref().err().copied())?),
        SocketEvent::Written(error) => ("written", code(vm, *error)?),
        SocketEvent::ShutDown => ("written", vm.undefined()),
        SocketEvent::Closed => ("closed", vm.undefined()),
    };
    Ok([vm.number(id.0 as f64), vm.string(name)?, value])
}
