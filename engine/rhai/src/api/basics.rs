//! Work, the clock, parameters, metrics, timers and chance.

use std::rc::Rc;

use loopsim_core::{Distribution, EventLoop, Failure, Value};
use rhai::{Array, Dynamic, Map};

use super::call::Hosts::All;
use super::call::{Answer, Call, NOTHING, Signature, function};
use crate::callable::Callable;
use crate::values::{as_number, script_value};

pub const FUNCTIONS: &[Signature] = &[
    function(All, "now", "", "Virtual milliseconds since the script started.", |call| {
        Ok(call.event_loop.read_clock()?.ms().into())
    }),
    function(All, "work", "ms", "Keeps the thread busy.", |call| {
        let cost = call.time(0)?;
        Ok(call.event_loop.work(cost)?.into())
    }),
    function(
        All,
        "busy",
        "cost",
        "A callback that only takes time: milliseconds, or #{dist: \"exponential\", mean: 5}.",
        busy,
    ),
    function(All, "param", "name, fallback", "A parameter that -p or a sweep can set.", param),
    function(All, "record", "name, value", "Adds a sample to a metric.", |call| {
        let (name, value) = (call.text(0)?, call.number(1)?);
        call.checked(EventLoop::check_sample(&name, value))?;
        Ok(call.event_loop.record(&name, value)?.into())
    }),
    function(All, "named", "name, f", "Names a callback, which gives it metrics of its own.", |call| {
        let (name, callable) = (call.text(0)?, call.callable(1)?);
        let inner = if let Callable::Named(named) = &callable { named.1.clone() } else { callable };
        Ok(Callable::Named(Rc::new((name, inner))).into_value())
    }),
    function(All, "label", "name", "Names the running task.", |call| {
        Ok(call.event_loop.label(&call.text(0)?)?.into())
    }),
    function(All, "beat", "name, period", "Counts a beat of a series, for timer.drift.", |call| {
        Ok(call.event_loop.beat(&call.text(0)?, call.time(1)?)?.into())
    }),
    function(
        All,
        "check",
        "condition, message?",
        "Makes the run fail, at its end, unless the condition holds.",
        check,
    ),
    function(All, "stop", "", "Ends the run.", |call| Err(call.event_loop.stop().into())),
    function(All, "host_name", "", "The built-in host that is running, such as \"node24\".", |call| {
        Ok(call.event_loop.config().profile.base().into())
    }),
    function(All, "set_timeout", "f, ms?", "Calls f once, and gives an id.", |call| {
        Ok((call.event_loop.set_timeout(call.callback(0)?, call.number_or_zero(1)?)? as i64).into())
    }),
    function(All, "set_interval", "f, ms?", "Calls f again and again, and gives an id.", |call| {
        Ok((call.event_loop.set_interval(call.callback(0)?, call.number_or_zero(1)?)? as i64).into())
    }),
    function(All, "clear_timeout", "id", "Clears a timer.", clear_timer),
    function(All, "clear_interval", "id", "Clears a timer.", clear_timer),
    function(All, "sleep", "ms?", "A promise that a timeout fulfils.", |call| {
        let (wake, promise) = call.promised()?;
        call.event_loop.set_timeout(wake, call.number_or_zero(0)?)?;
        Ok(promise)
    }),
    function(All, "random", "", "Uniform from 0 up to 1.", |call| Ok(call.event_loop.random().into())),
    function(All, "uniform", "lo, hi", "Uniform from lo up to hi.", |call| draw(call).map(Dynamic::from)),
    function(All, "uniform_int", "lo, hi", "A whole number from lo to hi, both included.", |call| {
        Ok((draw(call)? as i64).into())
    }),
    function(All, "exponential", "mean", "Exponentially distributed.", |call| draw(call).map(Dynamic::from)),
    function(All, "normal", "mean, sd", "Normally distributed; it can be negative.", |call| {
        draw(call).map(Dynamic::from)
    }),
    function(All, "lognormal", "median, sigma", "Its logarithm is normally distributed.", |call| {
        draw(call).map(Dynamic::from)
    }),
    function(All, "pareto", "min, shape", "At least min, with a heavy tail.", |call| {
        draw(call).map(Dynamic::from)
    }),
    function(All, "choose", "array", "One of its items.", |call| {
        let items: Array = call.typed(0, "an array")?;
        let chosen = items.get((call.event_loop.random() * items.len() as f64) as usize);
        chosen.cloned().ok_or_else(|| call.mistake("choose needs an array with at least one item"))
    }),
];

#[inline]
fn draw(call: &mut Call) -> loopsim_core::Completion<f64> {
    let parameters = [call.number(0)?, call.number_or_zero(1)?];
    Ok(call
        .event_loop
        .draw(&call.checked(Distribution::new(call.signature.name, &parameters[..call.signature.most]))?))
}

fn clear_timer(call: &mut Call) -> Answer {
    call.event_loop.clear_timer(call.number_or_zero(0)? as u64);
    NOTHING
}

fn busy(call: &mut Call) -> Answer {
    let cost = match call.value(0).try_cast_result::<Map>() {
        Err(_) => Distribution::new("constant", &[call.time(0)?.ms()]),
        Ok(mut fields) => {
            let name = fields.remove("dist").ok_or_else(|| {
                call.mistake("busy needs `dist`, as in busy(#{dist: \"exponential\", mean: 5})")
            })?;
            let numbers = fields.iter().map(|(key, value)| {
                Ok((key.to_string(), as_number(value).ok_or_else(|| call.wrong_type("numbers", value))?))
            });
            Distribution::from_fields(
                &name.to_string(),
                &numbers.collect::<loopsim_core::Completion<Vec<_>>>()?,
            )
        }
    };
    Ok(Callable::Busy(call.checked(cost)?).into_value())
}

fn param(call: &mut Call) -> Answer {
    let (name, given) = (call.text(0)?, call.value(1));
    let default = as_number(&given).map(Value::Number).or_else(|| given.as_bool().ok().map(Value::Bool));
    let default = default.or_else(|| given.is_string().then(|| Value::Text(given.to_string())));
    let default =
        default.ok_or_else(|| call.wrong_type("a number, a string, true or false as its default", &given))?;
    Ok(match call.event_loop.param(&name, default) {
        Value::Number(number) if given.is_float() => number.into(),
        other => script_value(&other),
    })
}

fn check(call: &mut Call) -> Answer {
    if !call.typed::<bool>(0, "true or false")? {
        let message =
            if call.has(1) { format!("check failed: {}", call.value(1)) } else { "check failed".to_owned() };
        call.event_loop.fail_check(Failure::new(message).at(&call.realm.file, Some(call.line)));
    }
    NOTHING
}
