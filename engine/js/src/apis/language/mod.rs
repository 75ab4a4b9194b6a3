//! What the language's own built-ins need of the host.

use crate::apis::call::Native;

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
