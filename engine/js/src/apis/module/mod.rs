//! Loading the glue's parts and the scenario's files, and reading its project.

use loopsim_core::Failure;

use crate::apis::call::{Answer, Call, Native};
use crate::sources::{Format, Kind, Unresolved, has_extension};
use crate::vm::Attempt;

pub const ALL: &[Native] = &[
    (c"glue", |call| Ok(call.realm.glue_exports(&call.text(0)?)?)),
    (c"mainFile", |call| Ok(call.vm.string(&call.realm.sources.main)?)),
    (c"shownFile", |call| {
        let sources = &call.realm.sources;
        Ok(call.vm.string(&sources.shown(&sources.name_of(&call.text(0)?)))?)
    }),
    (c"resolveFile", resolve_file),
    (c"findFile", find_file),
    (c"loadFile", load_file),
    (c"isCommonJs", |call| {
        let outline = call.realm.sources.outline(&call.text(0)?);
        Ok(call.vm.boolean(outline.is_ok_and(|outline| outline.is_common_js && !outline.has_module_syntax)))
    }),
    (c"leadsToRunningModule", |call| Ok(call.vm.boolean(call.realm.leads_to_running_module(&call.text(0)?)))),
    (c"linkModule", link_module),
    (c"runModule", |call| Ok(call.vm.evaluate(call.realm.enter_module(&call.text(0)?)?)?)),
    (c"asLoading", |call| {
        let depth = &call.realm.modules.loading;
        depth.update(|depth| depth + 1);
        let result =
            call.vm.memory.uncounted(|| call.get(0).call(Some(&call.get(1)), &call.arguments.from(2)));
        depth.update(|depth| depth - 1);
        Ok(result?)
    }),
    // These three take an absolute path as scripts see it, and give `undefined` if the project has no such thing.
    // A file's size, or -1 for a folder.
    (c"realSize", |call| match real_name(call)?.and_then(|name| call.realm.sources.files.kind(&name)) {
        Some(Kind::File { bytes }) => call.give(bytes as f64),
        Some(Kind::Folder) => call.give(-1.0),
        None => call.done(()),
    }),
    (c"realBytes", |call| {
        let files = &call.realm.sources.files;
        let name = real_name(call)?.filter(|name| matches!(files.kind(name), Some(Kind::File { .. })));
        let bytes =
            name.map(|name| files.data(&name)).transpose().map_err(|failure| call.realm.refuse(failure))?;
        bytes.flatten().map_or(call.done(()), |bytes| Ok(call.vm.array_buffer(&bytes)?))
    }),
    (c"realNames", |call| {
        let files = &call.realm.sources.files;
        let Some(name) = real_name(call)?.filter(|name| matches!(files.kind(name), Some(Kind::Folder)))
        else {
            return call.done(());
        };
        Ok(call
            .vm
            .array(files.list(&name).iter().map(|name| call.vm.string(name)).collect::<Attempt<Vec<_>>>()?)?)
    }),
];

fn real_name(call: &Call) -> Answer<Option<String>> {
    Ok(call.realm.sources.paths.name_of(&call.text(0)?))
}

fn outside(specifier: &str) -> String {
    format!("`{specifier}` is outside the scenario's project, and a scenario can read nothing there")
}

/// Takes a specifier, the file that asks, and conditions. Gives a path, or else an error's code and perhaps its reason.
fn resolve_file(call: &Call) -> Answer {
    let (specifier, vm) = (call.text(0)?, call.vm);
    let words = match call.realm.sources.resolve(&call.text(1)?, &specifier, &call.text(2)?) {
        Ok(path) => return Ok(vm.string(&path)?),
        Err(Unresolved::Outside) => return Err(call.realm.mistake(outside(&specifier)).into()),
        Err(Unresolved::Missing) => vec!["missing"],
        Err(Unresolved::Ignored) => vec!["ignored"],
        Err(Unresolved::Refused(code, reason)) => vec![code, reason],
    };
    Ok(vm.array(words.into_iter().map(|word| vm.string(word)).collect::<Attempt<Vec<_>>>()?)?)
}

/// A worker's script, from the scenario's folder or else from its project's. Takes the file that asks, and a path.
fn find_file(call: &Call) -> Answer {
    let (path, sources) = (call.text(1)?, &call.realm.sources);
    let specifier =
        if path.starts_with(['.', '/']) || path.starts_with("file:") { path } else { format!("./{path}") };
    let find = |from: &str| sources.resolve(from, &specifier, "node,import");
    match find(&call.text(0)?).or_else(|first| find("/app/").map_err(|_| first)) {
        Ok(found) => Ok(call.vm.string(&found)?),
        Err(Unresolved::Outside) => Err(call.realm.mistake(outside(&specifier)).into()),
        Err(_) => {
            Err(call.realm.mistake(format!("cannot find `{specifier}` in the scenario's folder")).into())
        }
    }
}

/// A JSON file's text, a CommonJS file's function, what a classic script gives, or `undefined` for Node's ES module.
fn load_file(call: &Call) -> Answer {
    let (path, realm) = (call.text(0)?, call.realm);
    if has_extension(&path, &["json"]) {
        let bytes = realm
            .sources
            .files
            .data(&realm.sources.name_of(&path))
            .map_err(|failure| realm.refuse(failure))?;
        return Ok(call.vm.string(&encoding_rs::UTF_8.decode(&bytes.unwrap_or_default()).0)?);
    }
    let is_node = call.event_loop.node().is_some();
    let unit = realm.unit(&path, if is_node { Format::CommonJs } else { Format::Classic })?;
    match unit.format {
        Format::Module if is_node => call.done(()),
        Format::Module => {
            Err(realm.refuse(Failure::input(format!("`{path}` is an ES module; import it"))).into())
        }
        _ => Ok(call.vm.evaluate(call.vm.load(&unit.bytecode)?)?),
    }
}

/// Loads a module with its imports, without running any. Gives the paths of the ES modules that are new.
fn link_module(call: &Call) -> Answer {
    let fresh = &call.realm.modules.fresh;
    fresh.take();
    let entrance = call.realm.enter_module(&call.text(0)?);
    call.realm.modules.importing.take();
    entrance?;
    Ok(call.vm.array(fresh.take().iter().map(|path| call.vm.string(path)).collect::<Attempt<Vec<_>>>()?)?)
}
