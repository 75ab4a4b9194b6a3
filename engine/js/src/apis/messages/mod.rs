//! Ports and workers.

use std::rc::Rc;

use loopsim_core::{MessageSize, PortId, Worker};

use crate::apis::call::{Answer, Call, Native, Payload};
use crate::realm::{Entry, Realm, WorkerSetup};

pub const ALL: &[Native] = &[
    (c"openChannel", |call| call.give(call.event_loop.open_channel()?.0.into())),
    (c"listenToPort", |call| {
        call.event_loop.listen_to_port(port(call)?, call.get(2).is_function().then(|| call.callback(2)));
        call.done(())
    }),
    (c"postToPort", |call| {
        let (from, size) = (port(call)?, MessageSize { bytes: call.number(2)?, values: call.number(3)? });
        let payload = if call.event_loop.leads_elsewhere(from) {
            Payload::Remote(call.vm.serialize(&call.get(1))?)
        } else {
            Payload::Local(call.get(1))
        };
        call.done(call.event_loop.post_to_port(from, Rc::new(payload), size, call.site_here()?)?)
    }),
    (c"onPortClose", |call| {
        call.event_loop.on_port_close(port(call)?, call.callback(2));
        call.done(())
    }),
    (c"closePort", |call| call.done(call.event_loop.close_port(port(call)?)?)),
    (c"referencePort", |call| {
        call.event_loop.reference_port(port(call)?, call.flag(1));
        call.done(())
    }),
    (c"spawnWorker", spawn),
    (c"internalPort", |call| call.give(port(call)?.internal().0.into())),
    (c"payForWorkerPrint", |call| call.done(call.node()?.pay_for_worker_print()?)),
    (c"leaveOutChoice", |call| {
        call.event_loop.leave_out_choice(&call.text(0)?);
        call.done(())
    }),
    (c"terminateWorker", |call| {
        call.event_loop.terminate_worker(worker(call)?);
        call.done(())
    }),
    (c"referenceWorker", |call| {
        call.event_loop.reference_worker(worker(call)?, call.flag(2));
        call.done(())
    }),
    (c"closeThread", |call| Err(call.event_loop.close_thread().into())),
    (c"workerSetup", |call| match &call.realm.worker_setup {
        Some(WorkerSetup { port, data }) => {
            Ok(call.vm.array([call.vm.number(port.0.into()), call.vm.deserialize(data)?])?)
        }
        None => call.done(()),
    }),
];

fn port(call: &Call) -> Answer<PortId> {
    Ok(PortId(call.number(0)? as u32))
}

fn worker(call: &Call) -> Answer<Worker> {
    Ok(Worker { port: port(call)?, thread: call.number(1)? as u32 })
}

/// Takes a site, the exit callback, a file or source, whether it is source, and the worker's data.
fn spawn(call: &Call) -> Answer {
    let (script, data) = (call.text(2)?, call.vm.serialize(&call.get(4))?);
    let (name, entry) = if call.flag(3) {
        ("worker".to_owned(), Entry::Source(script))
    } else {
        (script.clone(), Entry::File(script))
    };
    let (sources, memory) = (call.realm.sources.clone(), call.vm.memory.clone());
    let Worker { port, thread } =
        call.event_loop.spawn_worker(&name, call.callback(1), move |event_loop, port| {
            Realm::start(event_loop, sources, memory, entry, Some(WorkerSetup { port, data }))
        })?;
    Ok(call.vm.array([port.0, thread].map(|number| call.vm.number(number.into())))?)
}
