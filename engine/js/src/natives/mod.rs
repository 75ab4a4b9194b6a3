//! The host's functions, as the glue sees them in `require('host')`. A few hot ones go to scripts as they are.

mod basics;
mod browser;
mod io;
mod messages;
mod timers;

use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::CStr;
use std::rc::Rc;
use std::sync::LazyLock;

use loopsim_core::{
    Argument, Callback, Distribution, EventLoop, Request, Response, SiteId, TaskKey, Time, Value,
};
use rustc_hash::FxHashMap;

use crate::errors::Stop;
use crate::realm::Realm;
use crate::sites::{Identified, Identity};
use crate::vm::{Arguments, Attempt, Js, Vm};

type Answer<T = Js> = Result<T, Stop>;
type Native = (&'static CStr, fn(&Call) -> Answer);

static ALL: LazyLock<Vec<Native>> =
    LazyLock::new(|| [basics::ALL, timers::ALL, browser::ALL, io::ALL, messages::ALL].concat());

/// A prototype, and one object of it, which keeps QuickJS from building their shape anew.
type Model = OnceCell<[Js; 2]>;

/// What the glue knows by a number.
#[derive(Default)]
pub struct Handles {
    issued: Cell<u64>,
    responses: RefCell<FxHashMap<u64, Rc<Response>>>,
    requests: RefCell<FxHashMap<u64, Request>>,
    timeout_model: Model,
    immediate_model: Model,
}

impl Handles {
    fn issue(&self) -> u64 {
        self.issued.replace(self.issued.get() + 1)
    }
}

struct Call<'a> {
    realm: &'a Rc<Realm>,
    event_loop: &'a EventLoop,
    vm: &'a Rc<Vm>,
    arguments: &'a Arguments<'a>,
}

pub fn host_object(realm: &Rc<Realm>) -> Attempt {
    let (vm, host) = (&realm.vm, realm.vm.object()?);
    for (number, (name, _)) in ALL.iter().enumerate() {
        host.define(vm.atom(name), vm.function(name, number)?)?;
    }
    host.set("hooks", vm.object()?)?;
    host.set("name", vm.string(realm.host.config().profile.base())?)?;
    host.set("isNode", vm.boolean(realm.host.node().is_some()))?;
    let settings = vm.object()?;
    for (name, value) in realm.host.node().iter().flat_map(|node| node.guest_settings()) {
        settings.set(name, vm.number(value))?;
    }
    host.set("settings", settings)?;
    host.set("thread", vm.number(realm.host.thread().into()))?;
    Ok(host)
}

#[inline]
pub fn run(realm: &Rc<Realm>, number: usize, arguments: &Arguments) -> Attempt {
    let call = Call { realm, event_loop: &realm.host, vm: &realm.vm, arguments };
    let since = realm.host.start_of_call();
    let answer = realm.check().map_err(Stop::from).and_then(|()| (ALL[number].1)(&call));
    if since.is_some() && !matches!(answer, Err(Stop::Threw(_))) {
        realm.show_stack(since);
    }
    answer.map_err(|stop| match stop {
        Stop::Threw(pending) => pending,
        Stop::Halted => realm.vm.throw_uncatchable(),
    })
}

pub fn site_from(number: &Js) -> SiteId {
    SiteId::from_index(number.as_number().unwrap_or_default() as usize)
}

fn script_value(vm: &Rc<Vm>, value: &Value) -> Attempt {
    match value {
        Value::Number(number) => Ok(vm.number(*number)),
        Value::Bool(switch) => Ok(vm.boolean(*switch)),
        Value::Text(text) => vm.string(text),
    }
}

impl<'a> Call<'a> {
    fn node(&self) -> Answer<loopsim_core::Node<'a>> {
        Ok(self.event_loop.node().ok_or_else(|| self.realm.mistake("only Node has this function"))?)
    }

    fn browser(&self) -> Answer<loopsim_core::Browser<'a>> {
        Ok(self.event_loop.browser().ok_or_else(|| self.realm.mistake("only a browser has this function"))?)
    }

    #[inline]
    fn get(&self, at: usize) -> Js {
        self.arguments.get(at)
    }

    #[inline]
    fn number(&self, at: usize) -> Answer<f64> {
        Ok(self.get(at).to_number()?)
    }

    fn text(&self, at: usize) -> Answer<String> {
        Ok(self.get(at).to_text()?)
    }

    fn flag(&self, at: usize) -> bool {
        self.get(at).is_truthy()
    }

    #[inline]
    fn checked<T>(&self, result: Result<T, String>) -> Answer<T> {
        Ok(result.map_err(|message| self.realm.mistake(message))?)
    }

    /// A cost or a length of time, which cannot be negative.
    #[inline]
    fn time(&self, at: usize, what: &str) -> Answer<Time> {
        self.checked(EventLoop::cost(what, self.number(at)?))
    }

    #[inline]
    fn done(&self, (): ()) -> Answer {
        Ok(self.vm.undefined())
    }

    #[inline]
    fn give(&self, number: f64) -> Answer {
        Ok(self.vm.number(number))
    }

    fn site_here(&self) -> Answer<SiteId> {
        self.realm.site_of(Identity::Nothing)
    }

    /// The glue's function at `at`, whose site comes before it.
    fn callback(&self, at: usize) -> Callback {
        let (realm, function) = (self.realm.clone(), self.get(at));
        Callback::new(site_from(&self.get(at - 1)), move |_, argument| {
            realm.sync_context();
            realm
                .complete(values_of(&realm, argument).and_then(|values| function.call(None, &values)))
                .map(drop)
        })
    }

    /// A script's own function, called with these arguments; the engine runs one made by `sim.busy` itself.
    #[inline]
    fn script_callback(&self, function: Js, this: Option<Js>, arguments: Vec<Js>) -> Answer<Callback> {
        let Identified { identity, is_busy } = self.realm.identify(&function)?;
        let site = self.realm.site_of(identity)?;
        if is_busy {
            let cost = self.cost_of(&function)?;
            return Ok(Callback::busy(site, cost));
        }
        let realm = self.realm.clone();
        Ok(Callback::new(site, move |_, _| {
            realm.sync_context();
            realm.complete(function.call(this.as_ref(), &arguments)).map(drop)
        }))
    }

    fn cost_of(&self, busy: &Js) -> Answer<Distribution> {
        self.distribution(&busy.get_atom(self.realm.atoms.cost)?.items()?)
    }

    /// From its name and its parameters.
    fn distribution(&self, items: &[Js]) -> Answer<Distribution> {
        let name = items.first().map(Js::to_text).transpose()?.unwrap_or_default();
        let parameters = items.iter().skip(1).map(Js::to_number).collect::<Attempt<Vec<_>>>()?;
        self.checked(Distribution::new(&name, &parameters))
    }

    fn give_key(&self, key: TaskKey) -> Answer {
        let (id, slot) = key.to_parts();
        Ok(self.vm.array([self.vm.number(id as f64), self.vm.number(slot.into())])?)
    }

    /// A key that `give_key` gave, spread over two arguments.
    fn key(&self, at: usize) -> Answer<TaskKey> {
        // A forged handle reads as 0, which would name a vacant slot.
        Ok(TaskKey::from_parts((self.number(at)? as u64).max(1), self.number(at + 1)? as u32))
    }
}

fn values_of(realm: &Rc<Realm>, argument: Argument) -> Attempt<Vec<Js>> {
    let vm = &realm.vm;
    Ok(match argument {
        Argument::Frame(time) | Argument::Input(time) => vec![vm.number(time.ms())],
        Argument::Idle { deadline, timed_out } => vec![vm.number(deadline.ms()), vm.boolean(timed_out)],
        Argument::Response(response) => vec![vm.number(response.status.into()), vm.string(&response.body)?],
        Argument::Message(payload) => vec![messages::unpack(vm, &payload)?],
        Argument::Exit(code, crash) => {
            vec![vm.number(code.into()), crash.map_or(Ok(vm.undefined()), |crash| vm.string(&crash.message))?]
        }
        _ => Vec::new(),
    })
}
