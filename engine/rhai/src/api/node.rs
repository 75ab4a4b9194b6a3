//! Node's functions.

use loopsim_core::{PoolWork, TaskKey, Time};
use rhai::Dynamic;

use super::call::Hosts::Node;
use super::call::{Answer, Call, NOTHING, Signature, function};

pub const FUNCTIONS: &[Signature] = &[
    function(Node, "next_tick", "f", "process.nextTick.", |call| {
        Ok(call.node()?.next_tick(call.callback(0)?)?.into())
    }),
    function(
        Node,
        "set_immediate",
        "f?",
        "Calls f in the check phase; without f, gives a promise.",
        |call| {
            let (callback, promise) = call.callback_or_promise(0)?;
            let key = call.node()?.set_immediate(callback)?;
            Ok(if promise.is_unit() { Dynamic::from(key) } else { promise })
        },
    ),
    function(Node, "clear_immediate", "id", "Withdraws an immediate.", |call| {
        call.event_loop.cancel_task(call.typed(0, "what set_immediate gave")?);
        NOTHING
    }),
    function(Node, "read_file", "bytes, f?", "Reads a file: four trips through the pool, or more.", |call| {
        let bytes = call.number(0)?;
        call.checked(
            (bytes >= 0.0)
                .then_some(())
                .ok_or_else(|| format!("read_file needs zero or more bytes, not {bytes}")),
        )?;
        use_pool(call, PoolWork::ReadFile { bytes, latency: Time::ZERO }, 1)
    }),
    function(Node, "stat", "f?", "One trip through the pool.", |call| {
        use_pool(call, PoolWork::FileCall { bytes: 0.0, latency: Time::ZERO }, 0)
    }),
    function(
        Node,
        "dns_lookup",
        "f?",
        "A name lookup, which takes host.lookup_ms on a pool thread.",
        |call| use_pool(call, PoolWork::Lookup, 0),
    ),
    function(Node, "pool_job", "ms, f?", "Computes on a pool thread.", |call| {
        let cost = call.time(0)?;
        use_pool(call, PoolWork::Compute(cost), 1)
    }),
    function(Node, "unref", "id", "Stops a timer or an immediate from keeping the loop alive.", |call| {
        match call.value(0).try_cast::<TaskKey>() {
            Some(immediate) => call.node()?.reference_immediate(immediate, false),
            None => call.node()?.reference_timer(call.number(0)? as u64, false),
        }
        NOTHING
    }),
    function(Node, "on_close", "f", "Calls f in the closing phase.", |call| {
        Ok(call.node()?.on_close(call.callback(0)?)?.into())
    }),
];

fn use_pool(call: &mut Call, work: PoolWork, callback_at: usize) -> Answer {
    let (callback, promise) = call.callback_or_promise(callback_at)?;
    call.node()?.use_pool(work, callback)?;
    Ok(promise)
}
