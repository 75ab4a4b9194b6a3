//! What the language's own built-ins need of the host.

use crate::apis::call::Native;

const SHORT_TEXT: u64 = 32 << 10;

macro_rules! math {
    ($name:literal, $function:path) => {
        ($name, |call| call.give($function(call.number(0)?)))
    };
}

pub const ALL: &[Native] = &[
    (c"recordWaiter", |call| {
        call.realm.record_waiter(&call.arguments.this());
        Ok(call.realm.glue_exports("host")?.get("Promise")?)
    }),
    (c"rewriteTrace", |call| Ok(call.vm.string(&call.realm.sources.rewrite(&call.text(0)?))?)),
    // A long text shows in the heap's growth, but many short ones, each soon freed, would not.
    (c"countText", |call| {
        let length = call.number(0)? as u64;
        let counts = length < SHORT_TEXT && call.realm.modules.loading.get() == 0;
        call.event_loop.count_bytes(if counts { length } else { 0 });
        call.done(())
    }),
    (c"promiseState", |call| match call.get(0).promise_state() {
        Some((state, result)) => Ok(call.vm.array([call.vm.number(state.into()), result])?),
        None => call.done(()),
    }),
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
