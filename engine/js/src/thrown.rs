//! Reads what QuickJS has thrown: its text, its place, and the limit behind it.

use std::rc::Rc;

use loopsim_core::{Failure, Halt, Limit, Limits};

use crate::vm::{Attempt, Js, Memory, Pending, Refusal, Vm};

/// The innermost frame of the user's own code.
#[derive(Clone)]
pub struct Frame {
    pub function: String,
    pub file: String,
    pub line: u32,
}

impl Frame {
    /// Reads `at name (file:line:column)` or `at file:line:column`. The glue's frames have no file.
    pub fn first_in(stack: &str) -> Option<Frame> {
        stack.lines().find_map(|entry| {
            let entry = entry.trim_start().strip_prefix("at ")?;
            let (function, place) =
                entry.strip_suffix(')').and_then(|entry| entry.split_once(" (")).unwrap_or(("", entry));
            let mut parts = place.rsplitn(3, ':').skip(1);
            let (line, file) =
                (parts.next()?.parse().ok()?, parts.next().filter(|file| !file.starts_with('<'))?);
            let function = if function.starts_with('<') { "" } else { function };
            Some(Frame { function: function.to_owned(), file: file.to_owned(), line })
        })
    }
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

pub fn frame_of(vm: &Rc<Vm>, error: &Js) -> Option<Frame> {
    error.is_error().then(|| Frame::first_in(&text_of(vm, error.get("stack")))).flatten()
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

pub fn syntax_failure(vm: &Rc<Vm>, pending: Pending, limits: &Limits, file: &str, lines: usize) -> Failure {
    let error = vm.catch(pending);
    let message = match limit_behind(vm, &error) {
        _ if vm.memory.refusal().is_some() => return out_of_memory(&vm.memory, limits).at(file, Some(1)),
        Some(_) => format!(
            "the source is nested too deeply for the parser's stack; raise --{} to give it more",
            Limit::Nesting.flag()
        ),
        None => text_of(vm, Ok(error.clone())),
    };
    Failure::input(message)
        .at(file, Some(frame_of(vm, &error).map_or(1, |frame| frame.line.min(lines.max(1) as u32))))
}
