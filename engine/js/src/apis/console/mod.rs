//! Printing.

use crate::apis::call::Native;

pub const ALL: &[Native] = &[
    (c"write", |call| {
        call.realm.locate_microtask(false);
        call.done(call.event_loop.write(&call.text(0)?, call.flag(1))?)
    }),
    (c"openStdout", |call| call.done(call.event_loop.node().map_or(Ok(()), |node| node.open_stdout())?)),
];
