//! Loading the glue's parts and the scenario's files.

use crate::apis::call::{Answer, Call, Native};
use crate::sources::Format;

pub const ALL: &[Native] = &[
    (c"glue", |call| Ok(call.realm.glue_exports(&call.text(0)?)?)),
    (c"findFile", |call| {
        let found = call.realm.sources.find(&call.text(0)?, &call.text(1)?);
        Ok(call.vm.string(&found.map_err(|failure| call.event_loop.fail(call.realm.placed(failure)))?)?)
    }),
    (c"loadFile", load_file),
];

/// A JSON file's text, a CommonJS file's function, or what a classic script gives.
fn load_file(call: &Call) -> Answer {
    let (name, sources) = (call.text(0)?, &call.realm.sources);
    let refuse = |failure| call.event_loop.fail(call.realm.placed(failure));
    if name.ends_with(".json") {
        return Ok(call.vm.string(&sources.text(&name).map_err(refuse)?.unwrap_or_default())?);
    }
    let unit = sources
        .unit(&name, if call.event_loop.node().is_some() { Format::CommonJs } else { Format::Classic })
        .map_err(refuse)?;
    if unit.format == Format::Module {
        return Err(call
            .realm
            .mistake(format!("`{name}` is an ES module, and loading one this way is not modelled; import it"))
            .into());
    }
    Ok(call.vm.evaluate(call.vm.load(&unit.bytecode)?)?)
}
