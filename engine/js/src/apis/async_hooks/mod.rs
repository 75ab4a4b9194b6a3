//! The value that the running code hands down to whatever it schedules.

use crate::apis::call::Native;
use crate::vm::Js;

pub const ALL: &[Native] = &[
    (c"locals", |call| Ok(call.realm.locals().unwrap_or_else(|| call.vm.undefined()))),
    (c"setLocals", |call| {
        call.realm.jobs.sends_scouts.set(true);
        call.event_loop.set_locals(Some(call.get(0)).filter(Js::is_object));
        call.realm.sync_context();
        call.done(())
    }),
    (c"scoutHasArrived", |call| {
        call.realm.jobs.scouted.replace(Some(call.get(0)));
        call.done(())
    }),
];
