//! A scenario function, and one call of it, whose arguments are read with JavaScript's tolerance.

use std::fmt;
use std::rc::Rc;

use loopsim_core::{
    Abrupt, Argument, Browser, Callback, Completion, EventLoop, Node, Profile, SiteId, Time, unknown,
};
use rhai::{Dynamic, ImmutableString, Map, NativeCallContext};

use crate::callable::{self, Callable};
use crate::promise::Resolver;
use crate::realm::Realm;
use crate::reason::{RhaiError, into_rhai};
use crate::values::{as_number, value_of};

pub struct Call<'a, 'v> {
    pub realm: &'a Rc<Realm>,
    pub event_loop: &'a EventLoop,
    pub signature: &'static Signature,
    pub arguments: &'a mut [&'v mut Dynamic],
    pub line: u32,
}

/// The result of a scenario function.
pub type Answer = Completion<Dynamic>;

pub const NOTHING: Answer = Ok(Dynamic::UNIT);

impl<'a> Call<'a, '_> {
    pub fn node(&self) -> Completion<Node<'a>> {
        self.event_loop.node().ok_or_else(|| self.wrong_host(true))
    }

    pub fn browser(&self) -> Completion<Browser<'a>> {
        self.event_loop.browser().ok_or_else(|| self.wrong_host(false))
    }

    fn wrong_host(&self, wants_node: bool) -> Abrupt {
        let owners =
            Profile::built_in().map(|(name, _)| name).filter(|name| name.starts_with("node") == wants_node);
        let (host, owners) = (self.event_loop.config().profile.base(), owners.collect::<Vec<_>>().join(", "));
        let name = self.signature.name;
        self.mistake(format!("{host} has no `{name}`; these hosts have it: {owners}. Choose one with --host"))
    }

    pub fn mistake(&self, message: impl Into<String>) -> Abrupt {
        self.realm.mistake(self.line, message).into()
    }

    pub fn checked<T>(&self, result: Result<T, String>) -> Completion<T> {
        result.map_err(|message| self.mistake(message))
    }

    #[cold]
    pub fn wrong_type(&self, wanted: &str, given: &Dynamic) -> Abrupt {
        let given = match self.realm.script.engine.map_type_name(given.type_name()) {
            "()" => "nothing",
            "i64" | "f64" => "a number",
            "Fn" => "a function",
            other => &format!("a value of type {other}"),
        };
        self.mistake(format!("{} needs {wanted}, but got {given}", self.signature))
    }

    #[inline]
    pub fn has(&self, at: usize) -> bool {
        self.arguments.get(at).is_some_and(|value| !value.is_unit())
    }

    /// Rhai lends the first argument, and gives the others away.
    #[inline]
    pub fn value(&mut self, at: usize) -> Dynamic {
        match self.arguments.get_mut(at) {
            Some(value) if at > 0 => value.take().flatten(),
            Some(value) => value.flatten_clone(),
            None => Dynamic::UNIT,
        }
    }

    pub fn typed<T: Clone + 'static>(&mut self, at: usize, wanted: &str) -> Completion<T> {
        self.value(at).try_cast_result().map_err(|given| self.wrong_type(wanted, &given))
    }

    #[inline]
    pub fn number(&mut self, at: usize) -> Completion<f64> {
        let number = self.arguments.get(at).and_then(|value| as_number(value));
        number.ok_or_else(|| {
            let given = self.value(at);
            self.wrong_type("a number", &given)
        })
    }

    #[inline]
    pub fn number_or_zero(&mut self, at: usize) -> Completion<f64> {
        if self.has(at) { self.number(at) } else { Ok(0.0) }
    }

    /// A cost or a length of time, which cannot be negative.
    #[inline]
    pub fn time(&mut self, at: usize) -> Completion<Time> {
        let ms = self.number(at)?;
        self.checked(EventLoop::cost(self.signature.name, ms))
    }

    pub fn text(&mut self, at: usize) -> Completion<ImmutableString> {
        self.typed(at, "a string")
    }

    #[inline]
    pub fn callable(&mut self, at: usize) -> Completion<Callable> {
        let by_name = self
            .arguments
            .get(at)
            .filter(|given| given.is_char())
            .and_then(|given| given.as_char().ok())
            .and_then(callable::stood_for);
        if let Some(function) = by_name.and_then(|index| self.realm.script.functions_by_name.get(index)) {
            return Ok(Callable::Plain(function.clone()));
        }
        Callable::from_value(self.value(at)).map_err(|given| {
            self.wrong_type("a function (a closure, or a `fn` by its name without brackets)", &given)
        })
    }

    #[inline]
    pub fn callback(&mut self, at: usize) -> Completion<Callback> {
        let callable = self.callable(at)?;
        Ok(self.realm.callback(callable, self.line)?)
    }

    pub fn site(&self) -> Completion<SiteId> {
        Ok(self.realm.site(None, self.line)?)
    }

    /// A promise, and the callback that fulfils it with what the host gives.
    pub fn promised(&self) -> Completion<(Callback, Dynamic)> {
        let (resolver, realm, line) = (Resolver::default(), self.realm.clone(), self.line);
        let promise = Dynamic::from(resolver.promise());
        let fulfil = move |_: &EventLoop, argument: Argument| {
            Ok(resolver.resolve(&realm, value_of(argument), line)?)
        };
        Ok((Callback::new(self.site()?, fulfil), promise))
    }

    /// The callback at `at` if there is one, and else a promise.
    pub fn callback_or_promise(&mut self, at: usize) -> Completion<(Callback, Dynamic)> {
        if self.has(at) { Ok((self.callback(at)?, Dynamic::UNIT)) } else { self.promised() }
    }

    /// An optional map with no other keys than `known`.
    pub fn options(&mut self, at: usize, known: &[&str]) -> Completion<Map> {
        let options: Map =
            if self.has(at) { self.typed(at, "a map such as #{ key: value }")? } else { Map::new() };
        match options.keys().find(|key| !known.contains(&key.as_str())) {
            Some(stray) => Err(self.mistake(unknown(
                &format!("option of {}", self.signature.name),
                stray,
                known.iter().copied(),
            ))),
            None => Ok(options),
        }
    }

    pub fn time_option(&self, options: &Map, key: &str) -> Completion<Option<Time>> {
        let Some(value) = options.get(key) else { return Ok(None) };
        let ms = as_number(value).ok_or_else(|| self.wrong_type(&format!("a number for `{key}`"), value))?;
        self.checked(EventLoop::cost(key, ms)).map(Some)
    }
}

/// Where a function exists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hosts {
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

pub const fn function(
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
    pub fn call(
        &'static self,
        context: &NativeCallContext,
        arguments: &mut [&mut Dynamic],
    ) -> Result<Dynamic, RhaiError> {
        let realm = Realm::current().ok_or("no simulation is running")?;
        let line = context.call_position().line().unwrap_or(1) as u32;
        let mut call =
            Call { realm: &realm, event_loop: &realm.event_loop, signature: self, arguments, line };
        let since = realm.event_loop.start_of_call();
        let answer = if self.hosts == Hosts::All { Ok(()) } else { self.check_host(&call) }
            .and_then(|()| (self.run)(&mut call));
        // An `await` shows its own stack, which is another before it than after it.
        if since.is_some() && self.name != "__await" {
            realm.show_stack(since, line);
        }
        realm.activate();
        answer.and_then(|value| Ok(realm.event_loop.check_watchdog().map(|()| value)?)).map_err(into_rhai)
    }

    fn check_host(&self, call: &Call) -> loopsim_core::Completion {
        if self.hosts == Hosts::Node { call.node().map(drop) } else { call.browser().map(drop) }?;
        if self.hosts == Hosts::Window && call.event_loop.thread() != 0 {
            return Err(call.mistake(format!("a worker has no page, and so no `{}`", self.name)));
        }
        Ok(())
    }
}
