//! The functions that a scenario can call. Each group has a table, from which the engine, the
//! argument checks and the editor definitions are all made.

mod basics;
mod browser;
mod call;
mod hidden;
mod load;
mod node;
mod promises;
mod standard;
mod workers;

use std::any::TypeId;
use std::fmt;

use call::{Answer, Call};
pub use load::serve;
use loopsim_core::Argument;
use rhai::{Dynamic, Engine, NativeCallContext};
pub use workers::WorkerHandle;

use crate::errors::{RhaiError, into_rhai};
use crate::realm::Realm;

/// Where a function exists.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Hosts {
    All,
    Node,
    Browser,
    /// A browser's main thread.
    Window,
}

/// A scenario function.
pub struct Signature {
    pub name: &'static str,
    /// As in `f, ms?`: those with a question mark may be left out.
    pub parameters: &'static str,
    pub about: &'static str,
    pub least: usize,
    pub most: usize,
    hosts: Hosts,
    run: fn(&mut Call) -> Answer,
}

const fn function(
    hosts: Hosts,
    name: &'static str,
    parameters: &'static str,
    about: &'static str,
    run: fn(&mut Call) -> Answer,
) -> Signature {
    let (bytes, mut at) = (parameters.as_bytes(), 0);
    let (mut most, mut optional) = (!parameters.is_empty() as usize, 0);
    while at < bytes.len() {
        most += (bytes[at] == b',') as usize;
        optional += (bytes[at] == b'?') as usize;
        at += 1;
    }
    Signature { name, parameters, about, least: most - optional, most, hosts, run }
}

fn every_function() -> impl Iterator<Item = &'static Signature> {
    let groups = [
        basics::FUNCTIONS,
        promises::FUNCTIONS,
        browser::FUNCTIONS,
        node::FUNCTIONS,
        load::FUNCTIONS,
        workers::FUNCTIONS,
        hidden::FUNCTIONS,
    ];
    groups.into_iter().flatten()
}

/// The functions that users call.
pub fn signatures() -> impl Iterator<Item = &'static Signature> {
    every_function().filter(|signature| !signature.name.starts_with("__"))
}

pub fn signature(name: &str) -> Option<&'static Signature> {
    signatures().find(|signature| signature.name == name)
}

/// Whether a method is one of ours, none of which changes its receiver.
pub fn takes_a_copy(method: &str) -> bool {
    every_function().any(|signature| signature.name == method)
}

impl fmt::Display for Signature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}({})", self.name.trim_start_matches('_'), self.parameters.replace('?', ""))
    }
}

impl Signature {
    /// Where it exists, as the start of a sentence.
    pub fn place(&self) -> &'static str {
        match self.hosts {
            Hosts::All => "",
            Hosts::Node => "Node: ",
            Hosts::Browser | Hosts::Window => "Browser: ",
        }
    }

    /// Where it takes a function.
    pub fn callback_position(&self) -> Option<usize> {
        self.parameters.split(", ").position(|parameter| parameter.trim_end_matches('?') == "f")
    }

    pub fn accepts(&self, count: usize) -> bool {
        (self.least..=self.most).contains(&count)
    }

    #[inline]
    fn call(
        &'static self,
        context: &NativeCallContext,
        arguments: &mut [&mut Dynamic],
    ) -> Result<Dynamic, RhaiError> {
        let realm = Realm::current().ok_or("no simulation is running")?;
        let line = context.call_position().line().unwrap_or(1) as u32;
        let mut call = Call { realm: &realm, event_loop: &realm.host, signature: self, arguments, line };
        let since = realm.host.start_of_call();
        let answer = if self.hosts == Hosts::All { Ok(()) } else { self.check_host(&call) }
            .and_then(|()| (self.run)(&mut call));
        // An `await` shows its own stack, which is another before it than after it.
        if since.is_some() && self.name != "__await" {
            realm.show_stack(since, line);
        }
        realm.activate();
        answer.and_then(|value| Ok(realm.host.check_watchdog().map(|()| value)?)).map_err(into_rhai)
    }

    fn check_host(&self, call: &Call) -> loopsim_core::Completion {
        if self.hosts == Hosts::Node { call.node().map(drop) } else { call.browser().map(drop) }?;
        if self.hosts == Hosts::Window && call.event_loop.thread() != 0 {
            return Err(call.mistake(format!("a worker has no page, and so no `{}`", self.name)));
        }
        Ok(())
    }
}

pub fn register(engine: &mut Engine) {
    for signature in every_function() {
        let run = move |context: NativeCallContext, arguments: &mut [&mut Dynamic]| {
            signature.call(&context, arguments)
        };
        for count in signature.least..=signature.most {
            engine.register_raw_fn(signature.name, vec![TypeId::of::<Dynamic>(); count], run);
        }
        // Rhai's own `sleep`, which takes real time, would be the better match for a number.
        if signature.name == "sleep" {
            engine.register_raw_fn("sleep", [TypeId::of::<i64>()], run).register_raw_fn(
                "sleep",
                [TypeId::of::<f64>()],
                run,
            );
        }
    }
    standard::register(engine);
    promises::register_types(engine);
    browser::register_types(engine);
    load::register_types(engine);
    workers::register_types(engine);
}

/// What a callback is given, as a script value.
pub fn value_of(argument: Argument) -> Dynamic {
    match argument {
        Argument::Frame(stamp) => stamp.ms().into(),
        Argument::Idle { deadline, timed_out } => Dynamic::from(browser::Deadline { deadline, timed_out }),
        Argument::Response(response) => Dynamic::from(load::Reply(response)),
        _ => Dynamic::UNIT,
    }
}
