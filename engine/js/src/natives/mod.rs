//! The host's functions, as the glue sees them in `require('host')`. A few hot ones go to scripts as they are.

mod basics;
mod browser;
mod call;
mod io;
mod messages;
mod timers;

use std::rc::Rc;
use std::sync::LazyLock;

pub use call::site_from;
use call::{Call, Native};

use crate::realm::Realm;
use crate::thrown::Stop;
use crate::vm::{Arguments, Attempt};

static ALL: LazyLock<Vec<Native>> =
    LazyLock::new(|| [basics::ALL, timers::ALL, browser::ALL, io::ALL, messages::ALL].concat());

pub fn host_object(realm: &Rc<Realm>) -> Attempt {
    let (vm, host) = (&realm.vm, realm.vm.object()?);
    for (number, (name, _)) in ALL.iter().enumerate() {
        host.define(vm.atom(name), vm.function(name, number)?)?;
    }
    host.set("hooks", vm.object()?)?;
    host.set("name", vm.string(realm.event_loop.config().profile.base())?)?;
    host.set("isNode", vm.boolean(realm.event_loop.node().is_some()))?;
    let settings = vm.object()?;
    for (name, value) in realm.event_loop.node().iter().flat_map(|node| node.guest_settings()) {
        settings.set(name, vm.number(value))?;
    }
    host.set("settings", settings)?;
    host.set("thread", vm.number(realm.event_loop.thread().into()))?;
    Ok(host)
}

#[inline]
pub fn run(realm: &Rc<Realm>, number: usize, arguments: &Arguments) -> Attempt {
    let call = Call { realm, event_loop: &realm.event_loop, vm: &realm.vm, arguments };
    let since = realm.event_loop.start_of_call();
    let answer = realm.check().map_err(Stop::from).and_then(|()| (ALL[number].1)(&call));
    if since.is_some() && !matches!(answer, Err(Stop::Threw(_))) {
        realm.show_stack(since);
    }
    answer.map_err(|stop| match stop {
        Stop::Threw(pending) => pending,
        Stop::Halted => realm.vm.throw_uncatchable(),
    })
}
