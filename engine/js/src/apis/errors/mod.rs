//! Refusals, the findings about them, and reporting an exception.

use loopsim_core::{Concern, Site, unknown};

use crate::apis::call::{Answer, Call, Native};
use crate::vm::{Attempt, Js};

pub const ALL: &[Native] = &[
    (c"refuse", |call| Err(call.realm.mistake(call.text(0)?).into())),
    (c"unknownName", |call| {
        let known = call.get(2).items()?.iter().map(Js::to_text).collect::<Attempt<Vec<_>>>()?;
        Ok(call.vm.string(&unknown(&call.text(0)?, &call.text(1)?, known.iter().map(String::as_str)))?)
    }),
    (c"report", |call| {
        let thrown = call.realm.abrupt(call.vm.throw(call.get(0)));
        call.event_loop.report(Err(thrown))?;
        call.done(())
    }),
    (c"noteMainError", |call| {
        call.realm.modules.main_error.replace(Some(call.get(0)));
        call.done(())
    }),
    (c"noteNotModelled", |call| note(call, Concern::NotModelled)),
    (c"noteStandIn", |call| note(call, Concern::StandIn)),
    (c"watchMisses", |call| Ok(call.vm.watch_misses(&call.get(0), call.get(1))?)),
];

/// Takes a finding's message, and puts it at the script's line.
fn note(call: &Call, concern: Concern) -> Answer {
    let message = call.text(0)?;
    let place = call.realm.placed(loopsim_core::Failure::new(""));
    let site = Site::described(&message).at(&place.file.unwrap_or_default(), place.line);
    call.event_loop.add_finding(concern, call.event_loop.site(site)?, &message);
    call.done(())
}
