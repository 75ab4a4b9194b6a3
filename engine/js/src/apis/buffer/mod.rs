//! What `Buffer` would do too slowly in JavaScript.

use crate::apis::call::Native;
use crate::vm::Js;

pub const ALL: &[Native] = &[(c"compareBytes", |call| {
    call.give(
        Js::read_views([call.get(0), call.get(1)], (), |[left, right], ()| left.cmp(right) as i8)?.into(),
    )
})];
