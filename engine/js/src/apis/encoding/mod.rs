//! Between text and bytes.

use crate::apis::call::Native;

pub const ALL: &[Native] = &[
    (c"encodeUtf8", |call| Ok(call.vm.array_buffer(call.text(0)?.as_bytes())?)),
    (c"decodeUtf8", |call| Ok(call.vm.string(&String::from_utf8_lossy(&call.get(0).bytes()?))?)),
];
