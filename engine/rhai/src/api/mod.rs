//! The functions that a scenario can call. Each group has a table, from which the engine, the
//! argument checks and the editor definitions are all made.

mod basics;
mod browser;
mod call;
mod hidden;
mod load;
mod node;
mod promises;
mod standard;
mod workers;

use std::any::TypeId;

use call::Signature;
use rhai::{Dynamic, Engine, NativeCallContext};

fn every_function() -> impl Iterator<Item = &'static Signature> {
    let groups = [
        basics::FUNCTIONS,
        promises::FUNCTIONS,
        browser::FUNCTIONS,
        node::FUNCTIONS,
        load::FUNCTIONS,
        workers::FUNCTIONS,
        hidden::FUNCTIONS,
    ];
    groups.into_iter().flatten()
}

/// The functions that users call.
pub fn signatures() -> impl Iterator<Item = &'static Signature> {
    every_function().filter(|signature| !signature.name.starts_with("__"))
}

pub fn signature(name: &str) -> Option<&'static Signature> {
    signatures().find(|signature| signature.name == name)
}

/// Whether a method is one of ours, none of which changes its receiver.
pub fn takes_a_copy(method: &str) -> bool {
    every_function().any(|signature| signature.name == method)
}

pub fn register(engine: &mut Engine) {
    for signature in every_function() {
        let run = move |context: NativeCallContext, arguments: &mut [&mut Dynamic]| {
            signature.call(&context, arguments)
        };
        for count in signature.least..=signature.most {
            engine.register_raw_fn(signature.name, vec![TypeId::of::<Dynamic>(); count], run);
        }
        // Rhai's own `sleep`, which takes real time, would be the better match for a number.
        if signature.name == "sleep" {
            engine.register_raw_fn("sleep", [TypeId::of::<i64>()], run).register_raw_fn(
                "sleep",
                [TypeId::of::<f64>()],
                run,
            );
        }
    }
    standard::register(engine);
    promises::register_types(engine);
    browser::register_types(engine);
    load::register_types(engine);
    workers::register_types(engine);
}
