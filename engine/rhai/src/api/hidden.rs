//! What the translated source calls; see `syntax::rewrite`.

use std::rc::Rc;

use rhai::{Array, Dynamic};

use super::call::Hosts::All;
use super::call::{Answer, Call, Signature, function};
use crate::callable::{self, Callable, WRAPPER};

pub const FUNCTIONS: &[Signature] = &[
    function(All, "__await", "value", "", |call| call.realm.await_value(call.value(0), call.line)),
    function(All, "__async", "f", "", |call| Ok(Callable::Async(Rc::new(call.callable(0)?)).into_value())),
    function(All, "__copy", "value", "", |call| Ok(call.value(0))),
    function(All, "__share", "name, value", "", |call| {
        let (name, value) = (call.text(0)?, call.value(1));
        call.realm.constants.borrow_mut().insert(name, value.clone());
        Ok(value)
    }),
    function(All, "__global", "name", "", |call| {
        let name = call.text(0)?;
        let value = call.realm.constants.borrow().get(&name).cloned();
        value.ok_or_else(|| {
            call.mistake(format!(
                "`global::{name}` needs `const {name} = ...;` at the top level, above its first use"
            ))
        })
    }),
    function(All, "__fn", "index", "", |call| {
        let index = call.number(0)? as usize;
        Ok(call.realm.script.functions_by_name.get(index).cloned().map_or(Dynamic::UNIT, Dynamic::from))
    }),
    function(All, "__here", "value", "", |call| {
        call.realm.last_known_line.set(Some(call.line));
        Ok(call.value(0))
    }),
    function(All, "__enter", "name", "", |call| {
        Ok(Dynamic::from(call.realm.frames.enter(call.text(0)?, call.line)))
    }),
    function(All, "__cyclic", "f", "", |call| {
        callable::may_be_cyclic(call.value(0));
        Ok(call.value(0))
    }),
    function(All, "__call", "f, arguments", "", |call| {
        let (callee, arguments) = (call.value(0), call.typed::<Array>(1, "arguments")?);
        invoke(call, callee, &arguments)
    }),
    function(All, "__call_first", "arguments", "", |call| {
        let arguments = call.typed::<Array>(0, "arguments")?;
        invoke(call, arguments.first().cloned().unwrap_or_default(), arguments.get(1..).unwrap_or_default())
    }),
    // Reached when one of Rhai's own functions, such as `map`, calls a function of ours.
    function(All, WRAPPER, "f, a?, b?, c?", "", |call| {
        let arguments: Array = (1..call.arguments.len()).map(|at| call.value(at)).collect();
        call.realm.invoke(&call.typed(0, "a function")?, &arguments, call.line)
    }),
];

fn invoke(call: &Call, callee: Dynamic, arguments: &[Dynamic]) -> Answer {
    let not_callable = |given: Dynamic| {
        call.mistake(format!(
            "only a function can be called, and this is {}",
            if given.is_unit() { "()" } else { given.type_name() }
        ))
    };
    call.realm.invoke(&Callable::from_value(callee).map_err(not_callable)?, arguments, call.line)
}
