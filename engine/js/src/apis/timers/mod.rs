//! Timers, microtasks, ticks, immediates and Node's process.

use crate::apis::call::{Answer, Call, Native};
use crate::realm::Model;
use crate::vm::Js;

// The slots of Node's `Timeout`, which `timeout.js` reads too.
const ID: usize = 0;
const CALLBACK: usize = 1;
const DELAY: usize = 2;
const REPEATS: usize = 3;
const ARGUMENTS: usize = 4;

pub const ALL: &[Native] = &[
    (c"setTimeout", |call| set_timer(call, false)),
    (c"setInterval", |call| set_timer(call, true)),
    (c"clearTimeout", clear_timer),
    (c"clearInterval", clear_timer),
    (c"refreshTimer", refresh_timer),
    (c"slot", |call| Ok(call.vm.slot(&call.get(0), call.number(1)? as usize))),
    (c"referenceTimer", |call| {
        call.node()?.reference_timer(call.number(0)? as u64, call.flag(1));
        call.done(())
    }),
    (c"hasTimer", |call| Ok(call.vm.boolean(call.node()?.has_timer(call.number(0)? as u64)))),
    (c"afterDelay", after_delay),
    (c"queueMicrotask", |call| {
        let function = function(call)?;
        let site = call.realm.site_of(call.realm.identify(&function)?.identity)?;
        call.realm.sync_context();
        if call.event_loop.wants_stacks() {
            call.realm.show_stack(None);
        }
        call.done(call.vm.enqueue([&function, &call.vm.number(site.index() as f64)])?)
    }),
    (c"nextTick", |call| {
        call.done(call.node()?.next_tick(call.script_callback(
            function(call)?,
            None,
            call.arguments.from(1),
        )?)?)
    }),
    (c"setImmediate", set_immediate),
    (c"referenceImmediate", |call| {
        call.node()?.reference_immediate(call.key(1)?, call.flag(0));
        call.done(())
    }),
    (c"isPending", |call| Ok(call.vm.boolean(call.event_loop.is_pending(call.key(0)?)))),
    (c"cancelTask", |call| {
        call.event_loop.cancel_task(call.key(0)?);
        call.done(())
    }),
    (c"exitCode", |call| call.node()?.exit_code().map_or(call.done(()), |code| call.give(code.into()))),
    (c"setExitCode", |call| {
        call.node()?.set_exit_code(call.number(0)? as i32);
        call.done(())
    }),
    (c"exitProcess", |call| Err(call.node()?.exit_process().into())),
];

/// The first argument, which must be a function; the glue throws the host's own error if it is not.
#[inline]
fn function(call: &Call) -> Answer {
    let given = call.get(0);
    if given.is_function() {
        Ok(given)
    } else {
        Ok(call.realm.call_glue("errors", "needFunction", &[given])?)
    }
}

/// A browser gives a number. Node gives a `Timeout`, which is also the callback's `this`.
#[inline]
fn set_timer(call: &Call, repeats: bool) -> Answer {
    if call.event_loop.node().is_none() {
        let given = call.get(0);
        let function = if given.is_function() {
            given
        } else {
            call.realm.call_glue("errors", "compileHandler", &[given])?
        };
        let callback =
            call.script_callback(function, Some(call.realm.globals.clone()), call.arguments.from(2))?;
        return call.give(call.event_loop.start_timer(None, callback, call.number(1)?, repeats)? as f64);
    }
    let (function, delay, arguments, vm) =
        (function(call)?, call.number(1)?, call.arguments.from(2), call.vm);
    if !(0.0..=f64::from(i32::MAX)).contains(&delay) && !call.get(1).is_undefined() {
        call.realm.call_glue("timers/timeout", "warnOfDelay", &[vm.number(delay)])?;
    }
    let listed = if arguments.is_empty() { vm.undefined() } else { vm.array(arguments.clone())? };
    let slots = [vm.undefined(), function.clone(), vm.number(delay), vm.boolean(repeats), listed];
    let timeout = vm
        .object_with_slots(prototype_of(call, &call.realm.handles.timeout_model, "timers/timeout")?, slots)?;
    let callback = call.script_callback(function, Some(timeout.clone()), arguments)?;
    vm.set_slot(&timeout, ID, vm.number(call.event_loop.start_timer(None, callback, delay, repeats)? as f64));
    Ok(timeout)
}

/// A delay such as that of `AbortSignal.timeout`, which keeps nothing alive.
fn after_delay(call: &Call) -> Answer {
    let (callback, delay) = (call.callback(1), call.time(2, "the delay")?);
    let Some(node) = call.event_loop.node() else {
        return call.done(call.browser()?.after_delay(callback, delay)?);
    };
    node.reference_timer(node.set_timeout(callback, delay.ms())?, false);
    call.done(())
}

/// An `Immediate` has its task's key in its first two slots.
fn set_immediate(call: &Call) -> Answer {
    let (function, vm) = (function(call)?, call.vm);
    let prototype = prototype_of(call, &call.realm.handles.immediate_model, "timers/immediate")?;
    let immediate = vm.object_with_slots(prototype, std::array::from_fn(|_| vm.undefined()))?;
    let callback = call.script_callback(function, Some(immediate.clone()), call.arguments.from(1))?;
    let (id, slot) = call.node()?.set_immediate(callback)?.to_parts();
    vm.set_slot(&immediate, 0, vm.number(id as f64));
    vm.set_slot(&immediate, 1, vm.number(slot.into()));
    Ok(immediate)
}

/// The `prototype` that a part of the glue exports.
#[inline]
fn prototype_of<'a>(call: &Call, model: &'a Model, part: &str) -> Answer<&'a Js> {
    if let Some([prototype, _]) = model.get() {
        return Ok(prototype);
    }
    let prototype = call.realm.glue_exports(part)?.get("prototype")?;
    let kept = call.vm.object_with_slots(&prototype, std::array::from_fn(|_| call.vm.undefined()))?;
    Ok(&model.get_or_init(|| [prototype, kept])[0])
}

fn refresh_timer(call: &Call) -> Answer {
    let slot = |at| call.vm.slot(&call.get(0), at);
    let arguments = if slot(ARGUMENTS).is_object() { slot(ARGUMENTS).items()? } else { Vec::new() };
    let callback = call.script_callback(slot(CALLBACK), Some(call.get(0)), arguments)?;
    let (id, delay) = (slot(ID).to_number()? as u64, slot(DELAY).to_number()?);
    call.give(call.event_loop.start_timer(Some(id), callback, delay, slot(REPEATS).is_truthy())? as f64)
}

fn clear_timer(call: &Call) -> Answer {
    let mut id = call.get(0);
    if call.event_loop.node().is_some() && id.is_object() {
        call.vm.set_slot(&id, CALLBACK, call.vm.undefined());
        id = call.vm.slot(&id, ID);
    }
    call.event_loop.clear_timer(id.to_number()? as u64);
    call.done(())
}
