//! Jobs for Node's thread pool.

use loopsim_core::{EventLoop, PoolWork};

use crate::apis::call::{Answer, Call, Native};

pub const ALL: &[Native] = &[
    (c"usePool", |call| call.done(call.node()?.use_pool(pool_work(call, 2)?, call.callback(1))?)),
    (c"blockOn", |call| {
        call.realm.locate_microtask(true);
        call.done(call.node()?.block_on(pool_work(call, 0)?)?)
    }),
];

/// From a kind and its two numbers.
fn pool_work(call: &Call, at: usize) -> Answer<PoolWork> {
    let (kind, [size, more]) =
        (call.text(at)?, [at + 1, at + 2].map(|at| call.get(at).as_number().unwrap_or_default()));
    let latency = || call.checked(EventLoop::cost("a file's latency", more));
    Ok(match kind.as_str() {
        "compute" => PoolWork::Compute(call.time(at + 1, "poolJob")?),
        "fileCall" => PoolWork::FileCall { bytes: size, latency: latency()? },
        "readFile" => PoolWork::ReadFile { bytes: size, latency: latency()? },
        "lookup" => PoolWork::Lookup,
        "pbkdf2" => PoolWork::Pbkdf2 { rounds: size, wide_digest: more > 0.0 },
        "scrypt" => PoolWork::Scrypt { cost: size },
        other => return Err(call.realm.mistake(format!("the pool job `{other}` is not modelled")).into()),
    })
}
