//! One call of a native function: its arguments, and the callbacks that it hands to the event loop.

use std::any::Any;
use std::ffi::CStr;
use std::rc::Rc;

use loopsim_core::{Argument, Callback, Distribution, EventLoop, SiteId, TaskKey, Time, Value};

use crate::realm::{Identified, Identity, Realm};
use crate::thrown::Stop;
use crate::vm::{Arguments, Attempt, Js, Serialized, Vm};

pub type Answer<T = Js> = Result<T, Stop>;
pub type Native = (&'static CStr, fn(&Call) -> Answer);

pub struct Call<'a> {
    pub realm: &'a Rc<Realm>,
    pub event_loop: &'a EventLoop,
    pub vm: &'a Rc<Vm>,
    pub arguments: &'a Arguments<'a>,
}

pub fn site_from(number: &Js) -> SiteId {
    SiteId::from_index(number.as_number().unwrap_or_default() as usize)
}

pub fn script_value(vm: &Rc<Vm>, value: &Value) -> Attempt {
    match value {
        Value::Number(number) => Ok(vm.number(*number)),
        Value::Bool(switch) => Ok(vm.boolean(*switch)),
        Value::Text(text) => vm.string(text),
    }
}

impl<'a> Call<'a> {
    pub fn node(&self) -> Answer<loopsim_core::Node<'a>> {
        Ok(self.event_loop.node().ok_or_else(|| self.realm.mistake("only Node has this function"))?)
    }

    pub fn browser(&self) -> Answer<loopsim_core::Browser<'a>> {
        Ok(self.event_loop.browser().ok_or_else(|| self.realm.mistake("only a browser has this function"))?)
    }

    #[inline]
    pub fn get(&self, at: usize) -> Js {
        self.arguments.get(at)
    }

    #[inline]
    pub fn number(&self, at: usize) -> Answer<f64> {
        Ok(self.get(at).to_number()?)
    }

    pub fn text(&self, at: usize) -> Answer<String> {
        Ok(self.get(at).to_text()?)
    }

    pub fn flag(&self, at: usize) -> bool {
        self.get(at).is_truthy()
    }

    #[inline]
    pub fn checked<T>(&self, result: Result<T, String>) -> Answer<T> {
        Ok(result.map_err(|message| self.realm.mistake(message))?)
    }

    /// A cost or a length of time, which cannot be negative.
    #[inline]
    pub fn time(&self, at: usize, what: &str) -> Answer<Time> {
        self.checked(EventLoop::cost(what, self.number(at)?))
    }

    #[inline]
    pub fn done(&self, (): ()) -> Answer {
        Ok(self.vm.undefined())
    }

    #[inline]
    pub fn give(&self, number: f64) -> Answer {
        Ok(self.vm.number(number))
    }

    pub fn site_here(&self) -> Answer<SiteId> {
        self.realm.site_of(Identity::Nothing)
    }

    /// The glue's function at `at`, whose site comes before it.
    pub fn callback(&self, at: usize) -> Callback {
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
    pub fn script_callback(&self, function: Js, this: Option<Js>, arguments: Vec<Js>) -> Answer<Callback> {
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

    pub fn cost_of(&self, busy: &Js) -> Answer<Distribution> {
        self.distribution(&busy.get_atom(self.realm.atoms.cost)?.items()?)
    }

    /// From its name and its parameters.
    pub fn distribution(&self, items: &[Js]) -> Answer<Distribution> {
        let name = items.first().map(Js::to_text).transpose()?.unwrap_or_default();
        let parameters = items.iter().skip(1).map(Js::to_number).collect::<Attempt<Vec<_>>>()?;
        self.checked(Distribution::new(&name, &parameters))
    }

    pub fn give_key(&self, key: TaskKey) -> Answer {
        let (id, slot) = key.to_parts();
        Ok(self.vm.array([self.vm.number(id as f64), self.vm.number(slot.into())])?)
    }

    /// A key that `give_key` gave, spread over two arguments.
    pub fn key(&self, at: usize) -> Answer<TaskKey> {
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
        Argument::Message(payload) => vec![unpack(vm, &payload)?],
        Argument::Exit(code, crash) => {
            vec![vm.number(code.into()), crash.map_or(Ok(vm.undefined()), |crash| vm.string(&crash.message))?]
        }
        _ => Vec::new(),
    })
}

/// A copy that the glue has made. It goes to another machine only as bytes.
pub enum Payload {
    Local(Js),
    Remote(Serialized),
}

fn unpack(vm: &Rc<Vm>, payload: &Rc<dyn Any>) -> Attempt {
    match payload.downcast_ref() {
        Some(Payload::Local(value)) => Ok(value.clone()),
        Some(Payload::Remote(bytes)) => vm.deserialize(bytes),
        None => Ok(vm.undefined()),
    }
}
