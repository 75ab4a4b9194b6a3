//! A folder per API. Its `mod.rs` has the natives: the host's functions, which the glue finds in `require('host')`.
//! Its `*.js` files are that glue, as `require('NAME/file')`, and `index.js` as `require('NAME')`.
//!
//! A global is a line in `boot/index.js`, and one of Node's modules a line in `module/built-in.js`.

mod async_hooks;
mod browser;
mod buffer;
mod call;
mod console;
mod crypto;
mod encoding;
mod errors;
mod fetch;
mod http;
mod inspect;
mod language;
mod messages;
mod module;
mod net;
mod pool;
mod process;
mod sim;
mod timers;
mod url;
mod zlib;

use std::rc::Rc;
use std::sync::LazyLock;

pub use call::site_from;
use call::{Answer, Call, Native};
use rustc_hash::FxHashMap;
pub use zlib::Codec;

use crate::realm::Realm;
use crate::thrown::Stop;
use crate::vm::{Arguments, Attempt};

const BY_API: &[&[Native]] = &[
    &[(c"makeNative", make_native)],
    async_hooks::ALL,
    browser::ALL,
    buffer::ALL,
    console::ALL,
    crypto::ALL,
    encoding::ALL,
    errors::ALL,
    fetch::ALL,
    http::ALL,
    inspect::ALL,
    language::ALL,
    messages::ALL,
    module::ALL,
    net::ALL,
    pool::ALL,
    process::ALL,
    sim::ALL,
    sim::load::ALL,
    timers::ALL,
    zlib::ALL,
    url::ALL,
];

static ALL: LazyLock<Vec<Native>> = LazyLock::new(|| BY_API.concat());

static NUMBERS: LazyLock<FxHashMap<&[u8], usize>> =
    LazyLock::new(|| ALL.iter().enumerate().map(|(number, (name, _))| (name.to_bytes(), number)).collect());

/// A script needs few of the natives, so each is made when the host object misses it. The lookup that is under way
/// goes on to the end of the chain, and later ones stop at its start.
fn make_native(call: &Call) -> Answer {
    let name = call.get(0);
    if let Some(&number) =
        name.is_string().then(|| name.to_text()).transpose()?.and_then(|name| NUMBERS.get(name.as_bytes()))
    {
        let (name, vm) = (ALL[number].0, call.vm);
        let (host, function) = (call.realm.glue_exports("host")?, vm.function(name, number)?);
        host.define(vm.atom(name), function.clone())?;
        host.get("made")?.define(vm.atom(name), function)?;
    }
    call.done(())
}

pub fn host_object(realm: &Rc<Realm>) -> Attempt {
    let (vm, host, made) = (&realm.vm, realm.vm.object()?, realm.vm.object()?);
    host.set("made", made.clone())?;
    host.set("hooks", vm.object()?)?;
    host.set("name", vm.string(realm.event_loop.config().profile.base())?)?;
    host.set("isNode", vm.boolean(realm.event_loop.node().is_some()))?;
    let settings = vm.object()?;
    for (name, value) in realm.event_loop.node().iter().flat_map(|node| node.guest_settings()) {
        settings.set(name, vm.number(value))?;
    }
    host.set("settings", settings)?;
    host.set("thread", vm.number(realm.event_loop.thread().into()))?;
    host.set("__proto__", vm.watch_misses(&made, vm.function(c"makeNative", 0)?)?)?;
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
