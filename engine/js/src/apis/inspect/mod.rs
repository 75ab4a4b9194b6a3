//! What a value really is.

use crate::apis::call::Native;

pub const ALL: &[Native] = &[
    (c"classOf", |call| Ok(call.get(0).class_name()?)),
    (c"proxyParts", |call| Ok(call.vm.array(call.get(0).proxy_parts()?)?)),
];
