//! Reads what QuickJS has thrown: its text, its place, and the limit behind it.

use std::rc::Rc;

use loopsim_core::{Failure, Halt, Limit, Limits};

use crate::vm::{Attempt, Js, Memory, Pending, Refusal, Vm};

/// A place in the code that runs, as QuickJS counts.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub path: &'a str,
    pub line: u32,
    pub column: u32,
}

/// Each `at name (file:line:column)` or `at file:line:column` of a stack trace, but not the glue's, which have no file.
pub fn positions_in(stack: &str) -> impl Iterator<Item = (&str, Position<'_>)> {
    stack.lines().filter_map(|entry| {
        let entry = entry.trim_start().strip_prefix("at ")?;
        let (function, place) =
            entry.strip_suffix(')').and_then(|entry| entry.split_once(" (")).unwrap_or(("", entry));
        let mut parts = place.rsplitn(3, ':');
        let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        let path = parts.next().filter(|file| !file.starts_with('<'))?;
        Some((if function.starts_with('<') { "" } else { function }, Position { path, line, column }))
    })
}

/// Why a native function did not return.
pub enum Stop {
    Threw(Pending),
    Halted,
}

impl From<Pending> for Stop {
    fn from(pending: Pending) -> Stop {
        Stop::Threw(pending)
    }
}

impl From<Halt> for Stop {
    fn from(_: Halt) -> Stop {
        Stop::Halted
    }
}

pub fn text_of(vm: &Rc<Vm>, attempt: Attempt) -> String {
    attempt.and_then(|value| value.to_text()).unwrap_or_else(|pending| {
        vm.catch(pending);
        "a value that cannot be shown".to_owned()
    })
}

/// Empty for what is no error.
pub fn trace_of(vm: &Rc<Vm>, error: &Js) -> String {
    if error.is_error() { text_of(vm, vm.trace_of(error)) } else { String::new() }
}

pub fn is_reference_error(vm: &Rc<Vm>, value: &Js) -> bool {
    value.is_error() && text_of(vm, value.get("name")) == "ReferenceError"
}

/// QuickJS's own errors for running out of stack or of room.
pub fn limit_behind(vm: &Rc<Vm>, error: &Js) -> Option<Limit> {
    match error.is_error().then(|| text_of(vm, Ok(error.clone())))?.as_str() {
        "RangeError: Maximum call stack size exceeded" | "InternalError: stack overflow" => {
            Some(Limit::Recursion)
        }
        "RangeError: invalid string length"
        | "InternalError: string too long"
        | "InternalError: out of memory" => Some(Limit::Heap),
        _ => None,
    }
}

pub fn out_of_memory(memory: &Memory, limits: &Limits) -> Failure {
    match memory.refusal() {
        Some(Refusal::System) => Failure::from_machine("the system refused the script more memory"),
        _ => Limit::Heap.failure(limits),
    }
}

/// With its line and column.
pub fn syntax_failure(vm: &Rc<Vm>, pending: Pending, limits: &Limits) -> (Failure, u32, u32) {
    let error = vm.catch(pending);
    let message = match limit_behind(vm, &error) {
        _ if vm.memory.refusal().is_some() => return (out_of_memory(&vm.memory, limits), 1, 1),
        Some(_) => format!(
            "the source is nested too deeply for the parser's stack; raise --{} to give it more",
            Limit::Nesting.flag()
        ),
        None => text_of(vm, Ok(error.clone())),
    };
    let trace = trace_of(vm, &error);
    let (line, column) = positions_in(&trace).next().map_or((1, 1), |(_, place)| (place.line, place.column));
    (Failure::input(message), line, column)
}
