//! Work, the clock, labels, parameters, metrics and chance.

pub mod load;

use std::cell::Cell;

use loopsim_core::{Distribution, EventLoop, Failure, Site, Value};

use crate::apis::call::{Answer, Call, Native, script_value};
use crate::vm::Js;

pub const ALL: &[Native] = &[
    (c"now", |call| call.give(call.event_loop.read_clock()?.ms())),
    (c"peekClock", |call| call.give(call.event_loop.now().ms())),
    (c"idleTime", |call| call.give(call.event_loop.idle_time().ms())),
    (c"work", |call| {
        let cost = call.time(0, "work")?;
        call.realm.locate_work(cost);
        let work = || call.event_loop.work_at(cost, || call.realm.site_of_work());
        if call.realm.sites.has_foreign_code.get() {
            call.event_loop.attribute(work, || call.realm.site_behind_library(cost))?;
        } else {
            work()?;
        }
        call.done(call.event_loop.check_watchdog()?)
    }),
    (c"site", |call| {
        call.give(call.realm.site_of(call.realm.identify(&call.get(0))?.identity)?.index() as f64)
    }),
    (c"callListener", call_listener),
    (c"describedSite", |call| {
        call.give(call.event_loop.site(Site::described(&call.text(0)?))?.index() as f64)
    }),
    (c"param", param),
    (c"record", |call| {
        let (name, value) = (call.text(0)?, call.number(1)?);
        call.checked(EventLoop::check_sample(&name, value))?;
        call.done(call.event_loop.record(&name, value)?)
    }),
    (c"label", |call| {
        call.realm.sites.costliest_work.set(None);
        call.done(call.event_loop.label(&call.text(0)?)?)
    }),
    (c"beat", |call| call.done(call.event_loop.beat(&call.text(0)?, call.time(1, "beat's period")?)?)),
    (c"check", |call| {
        if !call.flag(0) {
            let message = if call.get(1).is_undefined() {
                "check failed".to_owned()
            } else {
                format!("check failed: {}", call.text(1)?)
            };
            call.event_loop.fail_check(call.realm.placed(Failure::new(message)));
        }
        call.done(())
    }),
    (c"stop", |call| Err(call.event_loop.stop().into())),
    (c"checkpoint", |call| {
        call.event_loop.checkpoint()?;
        call.realm.sync_context();
        call.done(())
    }),
    (c"cleanUpAfterScript", |call| {
        call.event_loop.clean_up_after_script()?;
        call.realm.sync_context();
        call.done(())
    }),
    (c"random", |call| call.give(call.event_loop.random())),
    (c"draw", |call| call.give(call.event_loop.draw(&call.distribution(&call.arguments.from(0))?))),
    (c"costFromFields", cost_from_fields),
];

/// Takes the function that a listener is known by, the listener, its `this` and its arguments.
fn call_listener(call: &Call) -> Answer {
    let run = || {
        let result = call.get(1).call(Some(&call.get(2)), &call.arguments.from(3))?;
        Ok(call.realm.check().map(|()| result)?)
    };
    // With an exception pending, nothing can be asked of the script.
    let has_returned = Cell::new(false);
    call.event_loop.attribute(
        || run().inspect(|_| has_returned.set(true)),
        || has_returned.get().then(|| call.realm.site_of_listener(&call.get(0))).flatten(),
    )
}

fn param(call: &Call) -> Answer {
    let (name, given) = (call.text(0)?, call.get(1));
    let default = match given.as_number() {
        Some(number) => Value::Number(number),
        None if given.is_boolean() => Value::Bool(given.is_truthy()),
        None if given.is_string() || call.event_loop.config().params.contains_key(&name) => {
            Value::Text(given.to_text()?)
        }
        None => return Ok(given),
    };
    Ok(script_value(call.vm, &call.event_loop.param(&name, default))?)
}

/// From a distribution's name and its fields as pairs, its name and its parameters in order.
fn cost_from_fields(call: &Call) -> Answer {
    let name = call.text(0)?;
    let field = |pair: &Js| Ok((pair.get("0")?.to_text()?, pair.get("1")?.to_number()?));
    let fields = call.get(1).items()?.iter().map(field).collect::<Answer<Vec<_>>>()?;
    let parameters = call.checked(Distribution::from_fields(&name, &fields))?.parameters();
    Ok(call.vm.array(
        [call.get(0)].into_iter().chain(parameters.into_iter().map(|number| call.vm.number(number))),
    )?)
}
