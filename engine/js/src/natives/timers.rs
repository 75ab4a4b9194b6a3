//! Timers, microtasks, ticks, immediates and Node's process.

use super::{Answer, Call, Native};

pub const ALL: &[Native] = &[
    (c"setTimeout", |call| set_timer(call, false)),
    (c"setInterval", |call| set_timer(call, true)),
    (c"clearTimeout", clear_timer),
    (c"clearInterval", clear_timer),
    (c"refreshTimer", |call| {
        let (timeout, atoms) = (call.get(0), &call.realm.atoms);
        let (id, delay) = (
            timeout.get_atom(atoms.id)?.to_number()? as u64,
            timeout.get_atom(atoms.idle_timeout)?.to_number()?,
        );
        let callback =
            call.script_callback(timeout.get_atom(atoms.on_timeout)?, Some(timeout), call.arguments.from(2))?;
        call.give(call.host.start_timer(Some(id), callback, delay, call.flag(1))? as f64)
    }),
    (c"referenceTimer", |call| {
        call.host.reference_timer(call.number(0)? as u64, call.flag(1));
        call.done(())
    }),
    (c"hasTimer", |call| Ok(call.vm.boolean(call.host.has_timer(call.number(0)? as u64)))),
    (c"afterDelay", |call| call.done(call.host.after_delay(call.callback(1), call.time(2, "the delay")?)?)),
    (c"queueMicrotask", |call| {
        let function = function(call)?;
        let site = call.realm.site_of(call.realm.identify(&function)?.identity)?;
        call.realm.sync_context();
        call.done(call.vm.enqueue([&function, &call.vm.number(site.index() as f64)])?)
    }),
    (c"nextTick", |call| {
        call.done(call.host.next_tick(call.script_callback(
            function(call)?,
            None,
            call.arguments.from(1),
        )?)?)
    }),
    (c"setImmediate", |call| {
        call.give_key(call.host.set_immediate(call.script_callback(
            function(call)?,
            Some(call.get(1)),
            call.arguments.from(2),
        )?)?)
    }),
    (c"referenceImmediate", |call| {
        call.host.reference_immediate(call.key(1)?, call.flag(0));
        call.done(())
    }),
    (c"isPending", |call| Ok(call.vm.boolean(call.host.is_pending(call.key(0)?)))),
    (c"cancelTask", |call| {
        call.host.cancel_task(call.key(0)?);
        call.done(())
    }),
    (c"exitCode", |call| call.host.given_exit_code().map_or(call.done(()), |code| call.give(code.into()))),
    (c"setExitCode", |call| {
        call.host.set_exit_code(call.number(0)? as i32);
        call.done(())
    }),
    (c"exitProcess", |call| Err(call.host.exit_process().into())),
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
    if !call.host.is_node() {
        let given = call.get(0);
        let function = if given.is_function() {
            given
        } else {
            call.realm.call_glue("errors", "compileHandler", &[given])?
        };
        let callback =
            call.script_callback(function, Some(call.realm.globals.clone()), call.arguments.from(2))?;
        return call.give(call.host.start_timer(None, callback, call.number(1)?, repeats)? as f64);
    }
    let (function, delay, arguments, atoms) =
        (function(call)?, call.number(1)?, call.arguments.from(2), &call.realm.atoms);
    if !(0.0..=f64::from(i32::MAX)).contains(&delay) && !call.get(1).is_undefined() {
        call.realm.call_glue("node/timeout", "warnOfDelay", &[call.vm.number(delay)])?;
    }
    let timeout = new_timeout(call)?;
    timeout.define(atoms.on_timeout, function.clone())?;
    timeout.define(atoms.idle_timeout, call.vm.number(delay))?;
    if repeats {
        timeout.set("_period", call.vm.number(delay))?;
    }
    if !arguments.is_empty() {
        timeout.set("_timerArgs", call.vm.array(arguments.clone())?)?;
    }
    let id = call.host.start_timer(
        None,
        call.script_callback(function, Some(timeout.clone()), arguments)?,
        delay,
        repeats,
    )?;
    timeout.define(atoms.id, call.vm.number(id as f64))?;
    Ok(timeout)
}

#[inline]
fn new_timeout(call: &Call) -> Answer {
    let (models, atoms) = (&call.realm.handles.timeout_models, &call.realm.atoms);
    if let Some(models) = models.get() {
        return Ok(call.vm.object(Some(&models[0]))?);
    }
    let mut made = vec![call.realm.glue_exports("node/timeout")?.get("prototype")?];
    let fields = [atoms.on_timeout, atoms.idle_timeout, atoms.id];
    for count in 0..=fields.len() {
        let model = call.vm.object(Some(&made[0]))?;
        fields[..count].iter().try_for_each(|field| model.define(*field, call.vm.undefined()))?;
        made.push(model);
    }
    Ok(call.vm.object(Some(&models.get_or_init(|| made)[0]))?)
}

fn clear_timer(call: &Call) -> Answer {
    let (mut id, atoms) = (call.get(0), &call.realm.atoms);
    if call.host.is_node() && id.is_object() {
        if !id.get_atom(atoms.on_timeout)?.is_function() {
            return call.done(());
        }
        id.define(atoms.on_timeout, call.vm.undefined())?;
        id = id.get_atom(atoms.id)?;
    }
    call.host.clear_timer(id.to_number()? as u64);
    call.done(())
}
