//! Finds a scenario's calls of `sim.param`, so that its parameters are known before a run.

use loopsim_core::Parameter;

use super::files::{has_extension, package_of};
use super::{Sources, typescript};

/// Those of the main file and of the user's files that it names, in order, with repeats.
pub fn declared(sources: &Sources) -> Vec<Parameter> {
    let is_own_script = |path: &String| {
        package_of(&sources.name_of(path)).is_none()
            && (has_extension(path, &["js", "mjs", "cjs"]) || has_extension(path, &typescript::EXTENSIONS))
    };
    let (mut files, mut found, mut next) = (vec![sources.main.clone()], Vec::new(), 0);
    while let Some(path) = files.get(next).cloned() {
        next += 1;
        // A file that does not compile is a mistake only if it is loaded.
        let Ok(outline) = sources.outline(&path) else { continue };
        found.extend(outline.parameters.iter().cloned());
        for specifier in &outline.paths {
            let other = sources.resolve(&path, specifier, "node,import").ok().filter(is_own_script);
            files.extend(other.filter(|other| !files.contains(other)));
        }
    }
    found
}
