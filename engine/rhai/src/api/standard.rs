//! Changes to Rhai's standard library: whole numbers where floats are expected, the same results on
//! every machine, and a look at the limits where one call can do a great deal.

use loopsim_core::Limit;
use rhai::{Array, Blob, Dynamic, Engine, ImmutableString, NativeCallContext};

use crate::meter;
use crate::realm::Realm;
use crate::reason::{RhaiError, into_rhai};

type Math = fn(f64) -> f64;

const MATH: &[(&str, Math)] = &[
    ("sqrt", f64::sqrt),
    ("exp", libm::exp),
    ("ln", libm::log),
    ("log", libm::log10),
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("atan", libm::atan),
];

fn reserve(context: &NativeCallContext, count: i64, bytes_each: usize) -> Result<usize, RhaiError> {
    match Realm::current() {
        Some(realm) if count.saturating_mul(bytes_each as i64) > meter::heap_left() => Err(into_rhai(
            realm.exceed(Limit::Heap, context.call_position().line().unwrap_or(1) as u32).into(),
        )),
        _ => Ok(count.max(0) as usize),
    }
}

fn pad_text(
    context: &NativeCallContext,
    text: &mut ImmutableString,
    length: i64,
    padding: &str,
) -> Result<(), RhaiError> {
    let missing = reserve(context, length, padding.len().min(4))?.saturating_sub(text.chars().count());
    text.make_mut().push_str(&padding.chars().cycle().take(missing).collect::<String>());
    Ok(())
}

pub fn register(engine: &mut Engine) {
    for (name, function) in MATH {
        engine.register_fn(*name, *function).register_fn(*name, |whole: i64| function(whole as f64));
    }
    engine.register_fn("ceil", f64::ceil);
    for name in ["floor", "ceil", "ceiling", "round", "to_int"] {
        engine.register_fn(name, |whole: i64| whole);
    }
    engine.register_fn("to_float", |number: f64| number);
    let join = |items: &mut Array, between: &str| {
        items.iter().map(Dynamic::to_string).collect::<Vec<_>>().join(between)
    };
    engine.register_fn("join", join).register_fn("join", move |items: &mut Array| join(items, ","));
    register_bounded(engine);
}

fn register_bounded(engine: &mut Engine) {
    engine.register_fn(
        "pad",
        |context: NativeCallContext, text: &mut ImmutableString, length: i64, padding: &str| {
            pad_text(&context, text, length, padding)
        },
    );
    engine.register_fn(
        "pad",
        |context: NativeCallContext, text: &mut ImmutableString, length: i64, padding: char| {
            pad_text(&context, text, length, &padding.to_string())
        },
    );
    engine.register_fn("pad", |context: NativeCallContext, items: &mut Array, length: i64, item: Dynamic| {
        let length = reserve(&context, length, size_of::<Dynamic>())?;
        while items.len() < length {
            items.push(item.clone());
            reserve(&context, 0, 0)?;
        }
        Ok::<_, RhaiError>(())
    });
    engine.register_fn("pad", |context: NativeCallContext, bytes: &mut Blob, length: i64, byte: i64| {
        reserve(&context, length, 1).map(|length| bytes.resize(length.max(bytes.len()), byte as u8))
    });
    let blob = |context: NativeCallContext, length: i64, byte: i64| {
        reserve(&context, length, 1).map(|length| vec![byte as u8; length])
    };
    engine
        .register_fn("blob", blob)
        .register_fn("blob", move |context: NativeCallContext, length: i64| blob(context, length, 0));
    engine.register_fn(
        "replace",
        |context: NativeCallContext, text: &mut ImmutableString, old: &str, new: &str| {
            reserve(&context, text.matches(old).count() as i64, new.len())
                .map(|_| *text = text.replace(old, new).into())
        },
    );
}
