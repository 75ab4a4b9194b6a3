//! Work, the clock, parameters, metrics, printing, chance, errors and files.

use std::cell::Cell;

use loopsim_core::{Distribution, EventLoop, Failure, Site, Value, unknown};

use super::call::{Answer, Call, Native, script_value};
use crate::sources::Format;
use crate::vm::{Attempt, Js};

macro_rules! math {
    ($name:literal, $function:path) => {
        ($name, |call| call.give($function(call.number(0)?)))
    };
}

pub const ALL: &[Native] = &[
    (c"now", |call| call.give(call.event_loop.read_clock()?.ms())),
    (c"peekClock", |call| call.give(call.event_loop.now().ms())),
    (c"idleTime", |call| call.give(call.event_loop.idle_time().ms())),
    (c"work", |call| {
        let cost = call.time(0, "work")?;
        call.realm.locate_work(cost);
        call.event_loop.work(cost)?;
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
    (c"write", |call| {
        call.realm.locate_microtask(false);
        call.done(call.event_loop.write(&call.text(0)?, call.flag(1))?)
    }),
    (c"openStdout", |call| call.done(call.event_loop.node().map_or(Ok(()), |node| node.open_stdout())?)),
    (c"refuse", |call| Err(call.realm.mistake(call.text(0)?).into())),
    (c"unknownName", |call| {
        let known = call.get(2).items()?.iter().map(Js::to_text).collect::<Attempt<Vec<_>>>()?;
        Ok(call.vm.string(&unknown(&call.text(0)?, &call.text(1)?, known.iter().map(String::as_str)))?)
    }),
    (c"encodeUtf8", |call| Ok(call.vm.array_buffer(call.text(0)?.as_bytes())?)),
    (c"decodeUtf8", |call| Ok(call.vm.string(&String::from_utf8_lossy(&call.get(0).bytes()?))?)),
    (c"report", |call| {
        let thrown = call.realm.abrupt(call.vm.throw(call.get(0)));
        call.event_loop.report(Err(thrown))?;
        call.done(())
    }),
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
    (c"recordWaiter", |call| {
        call.realm.record_waiter(&call.arguments.this());
        Ok(call.realm.glue_exports("host")?.get("Promise")?)
    }),
    (c"promiseState", |call| match call.get(0).promise_state() {
        Some((state, result)) => Ok(call.vm.array([call.vm.number(state.into()), result])?),
        None => call.done(()),
    }),
    (c"random", |call| call.give(call.event_loop.random())),
    (c"draw", |call| call.give(call.event_loop.draw(&call.distribution(&call.arguments.from(0))?))),
    (c"costFromFields", cost_from_fields),
    (c"glue", |call| Ok(call.realm.glue_exports(&call.text(0)?)?)),
    (c"findFile", |call| {
        let found = call.realm.sources.find(&call.text(0)?, &call.text(1)?);
        Ok(call.vm.string(&found.map_err(|failure| call.event_loop.fail(call.realm.placed(failure)))?)?)
    }),
    (c"loadFile", load_file),
    // The platform's own differ in the last digit from one machine to another.
    math!(c"exp", libm::exp),
    math!(c"log", libm::log),
    math!(c"log2", libm::log2),
    math!(c"log10", libm::log10),
    math!(c"sin", libm::sin),
    math!(c"cos", libm::cos),
    math!(c"tan", libm::tan),
    math!(c"atan", libm::atan),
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

/// A JSON file's text, a CommonJS file's function, or what a classic script gives.
fn load_file(call: &Call) -> Answer {
    let (name, sources) = (call.text(0)?, &call.realm.sources);
    let refuse = |failure| call.event_loop.fail(call.realm.placed(failure));
    if name.ends_with(".json") {
        return Ok(call.vm.string(&sources.text(&name).map_err(refuse)?.unwrap_or_default())?);
    }
    let unit = sources
        .unit(&name, if call.event_loop.node().is_some() { Format::CommonJs } else { Format::Classic })
        .map_err(refuse)?;
    if unit.format == Format::Module {
        return Err(call
            .realm
            .mistake(format!("`{name}` is an ES module, and loading one this way is not modelled; import it"))
            .into());
    }
    Ok(call.vm.evaluate(call.vm.load(&unit.bytecode)?)?)
}
