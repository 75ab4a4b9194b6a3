//! Charges the built-in functions that go through a whole array or string, which QuickJS counts as one call.

use std::ffi::{CStr, c_int};
use std::rc::Rc;

use rquickjs::qjs;

use self::Reach::{Argument, Between, Found, Missed, Returned, Tail, Whole};
use super::hooks::answer;
use super::value::LENGTH;
use super::{Arguments, Attempt, Js, Vm};

/// Which items a function goes through.
#[derive(Clone, Copy)]
enum Reach {
    Whole,
    /// From the index in this argument to that in the next.
    Between(usize),
    /// From the index in the first argument on.
    Tail,
    /// From the index in the second argument to the one that it gives.
    Found,
    /// All, if it finds nothing.
    Missed,
    /// Those of its first argument.
    Argument,
    /// Those of what it gives.
    Returned,
}

/// A function, and how many bytes take as long to allocate as one of its items takes.
type Scan = (&'static CStr, Reach, usize);

/// By the path from the global object to their owner.
const SCANS: [(&str, &[Scan]); 4] = [
    (
        "Array.prototype",
        &[
            (c"indexOf", Found, 4),
            (c"lastIndexOf", Missed, 4),
            (c"includes", Missed, 4),
            (c"shift", Whole, 2),
            (c"unshift", Whole, 4),
            (c"splice", Tail, 4),
            (c"copyWithin", Between(1), 4),
            (c"slice", Between(0), 2),
            (c"concat", Whole, 2),
            (c"reverse", Whole, 2),
            (c"fill", Between(1), 16),
            (c"flat", Whole, 32),
            (c"join", Whole, 48),
            (c"sort", Whole, 256),
        ],
    ),
    (
        "Int8Array.prototype.__proto__",
        &[
            (c"indexOf", Found, 1),
            (c"includes", Missed, 1),
            (c"set", Argument, 1),
            (c"fill", Between(1), 1),
            (c"reverse", Whole, 1),
            (c"sort", Whole, 128),
        ],
    ),
    (
        "String.prototype",
        &[
            (c"indexOf", Found, 2),
            (c"lastIndexOf", Missed, 2),
            (c"includes", Missed, 4),
            (c"split", Whole, 1),
            (c"replaceAll", Whole, 1),
        ],
    ),
    ("JSON", &[(c"parse", Argument, 32), (c"stringify", Returned, 32)]),
];

/// A function's number is its owner's, then its own in this many bits.
const SCAN_BITS: usize = 8;

impl Vm {
    /// Replaces each with a function that charges for it, and is otherwise the same.
    pub fn meter_scans(self: &Rc<Self>) -> Attempt<()> {
        for (group, (path, scans)) in SCANS.iter().enumerate() {
            let owner = path.split('.').try_fold(self.globals(), |object, name| object.get(name))?;
            for (number, (name, ..)) in scans.iter().enumerate() {
                let original = owner.get_atom(self.atom(name))?;
                let (length, number) =
                    (length_of(&original)? as c_int, (group << SCAN_BITS | number) as c_int);
                let mut data = original.raw();
                // SAFETY: the name ends in a zero, and the function takes its own reference to the one value.
                let replacement = self.own(unsafe {
                    qjs::JS_NewCFunctionData2(
                        self.context(),
                        Some(metered),
                        name.as_ptr(),
                        length,
                        number,
                        1,
                        &mut data,
                    )
                })?;
                owner.set(&name.to_string_lossy(), replacement)?;
            }
        }
        Ok(())
    }
}

unsafe extern "C" fn metered(
    context: *mut qjs::JSContext,
    this: qjs::JSValue,
    count: c_int,
    values: *mut qjs::JSValue,
    number: c_int,
    original: *mut qjs::JSValue,
) -> qjs::JSValue {
    let scan = SCANS[number as usize >> SCAN_BITS].1[number as usize % (1 << SCAN_BITS)];
    // SAFETY: the original is this function's one value, and the call only borrows what it is given.
    let call = || unsafe { qjs::JS_Call(context, *original, this, count, values) };
    // SAFETY: only QuickJS calls this.
    unsafe { answer(context, (this, count, values), |_, arguments| charged(scan, arguments, call)) }
}

/// Where it can it charges first, since one call on a sparse array may take minutes.
fn charged((_, reach, weight): Scan, arguments: &Arguments, call: impl FnOnce() -> qjs::JSValue) -> Attempt {
    let vm = arguments.vm;
    let charge = |items: f64| {
        if vm.memory.charge((items * weight as f64) as usize) { Ok(()) } else { Err(vm.throw_uncatchable()) }
    };
    let length = length_of(&if matches!(reach, Argument) { arguments.get(0) } else { arguments.this() })?;
    let index = |at: usize, otherwise: f64| {
        let given = arguments.get(at).as_number().unwrap_or(otherwise);
        if given < 0.0 { (length + given).max(0.0) } else { given.min(length) }
    };
    match reach {
        Whole | Argument => charge(length)?,
        Between(at) => charge(index(at + 1, length) - index(at, 0.0))?,
        Tail => charge(length - index(0, 0.0))?,
        Found | Missed | Returned => {}
    }
    let result = vm.own(call())?;
    let found = result.as_number().filter(|at| *at >= 0.0);
    match reach {
        Found => charge(found.unwrap_or(length) - index(1, 0.0))?,
        Missed if found.is_none() && !(result.is_boolean() && result.is_truthy()) => charge(length)?,
        Returned => charge(length_of(&result)?)?,
        _ => {}
    }
    Ok(result)
}

/// 0 for what has none, and for a proxy, which would notice the question.
fn length_of(value: &Js) -> Attempt<f64> {
    // SAFETY: the value is only borrowed.
    let has_one = value.is_string() || (value.is_object() && !unsafe { qjs::JS_IsProxy(value.raw()) });
    Ok(if has_one { value.get_atom(LENGTH)?.as_number().unwrap_or(0.0) } else { 0.0 })
}
