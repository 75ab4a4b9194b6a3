//! Signals, and the host's own computing.

use crate::apis::call::Native;

pub const ALL: &[Native] = &[
    (c"raiseSignal", |call| call.done(call.node()?.raise_signal(call.callback(1))?)),
    (c"computeForHost", |call| call.done(call.node()?.compute_for_host(call.time(0, "a cost")?)?)),
];
