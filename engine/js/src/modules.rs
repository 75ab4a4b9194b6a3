//! ES modules. `require`, and when an `import()` happens, are in `apis/module`.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::rc::Rc;

use loopsim_core::{Abrupt, Completion, Failure};

use crate::realm::Realm;
use crate::sources::{Format, Unit, has_extension};
use crate::vm::{Attempt, Goal, Pending};

const BUILT_IN: &str = "node:";
/// The module that imports another for `require` or `import()`.
const ENTRANCE: &str = "<import>";

impl Realm {
    /// Ends the run for a file that cannot be read or compiled.
    pub fn refuse(&self, failure: Failure) -> Pending {
        self.event_loop.fail(self.placed(failure));
        self.vm.throw_uncatchable()
    }

    /// The file, compiled as `otherwise` unless something says how.
    pub fn unit(self: &Rc<Self>, path: &str, otherwise: Format) -> Attempt<Rc<Unit>> {
        let unit = self.sources.unit(path, otherwise).map_err(|failure| self.refuse(failure))?;
        self.prepare_for(&unit).map(|()| unit)
    }

    /// Turns on what only some files need.
    pub fn prepare_for(self: &Rc<Self>, unit: &Unit) -> Attempt<()> {
        self.sites.has_foreign_code.update(|has| has || unit.is_foreign);
        unit.reads_last_match.then(|| self.glue_exports("language/last-match")).transpose().map(drop)
    }

    /// An ES module goes by its path. What is wrapped to look like one goes by its name in `<>`, which keeps the
    /// wrapper out of stack traces.
    fn module_name(self: &Rc<Self>, found: String) -> Attempt<String> {
        let otherwise = if self.event_loop.node().is_some() { Format::CommonJs } else { Format::Module };
        let is_script = !found.starts_with(BUILT_IN) && !has_extension(&found, &["json", "node"]);
        let is_module = is_script && self.unit(&found, otherwise)?.format == Format::Module;
        Ok(if is_module { found } else { format!("<{found}>") })
    }

    /// A built-in module's name lists what its importer takes of it, so that nothing else of it is loaded.
    pub fn resolve_import(self: &Rc<Self>, importer: &str, specifier: &str) -> Attempt<String> {
        if importer == ENTRANCE {
            return self.module_name(specifier.to_owned());
        }
        let outline = importer.starts_with('/').then(|| self.sources.outline(importer).ok()).flatten();
        let imports = || outline.iter().flat_map(|it| &it.imports).filter(|it| it.specifier == specifier);
        // An import has no stack to tell its line.
        let place = imports().next().map(|import| (importer.to_owned(), import.offset));
        self.modules.importing.replace(place);
        let found = self.call_glue(
            "module/import",
            "resolve",
            &[self.vm.string(specifier)?, self.vm.string(importer)?],
        );
        let mut found = found?.to_text()?;
        let names: Option<Vec<_>> = imports().map(|import| import.names.as_deref()).collect();
        if let Some(names) = names.filter(|names| found.starts_with(BUILT_IN) && !names.is_empty()) {
            let names = names.concat().join(",");
            self.call_glue(
                "module/import",
                "checkNames",
                &[self.vm.string(&found)?, self.vm.string(&names)?],
            )?;
            found = format!("{found}?{names}");
        }
        self.modules.importing.take();
        let name = self.module_name(found)?;
        self.modules.imports.borrow_mut().entry(importer.to_owned()).or_default().insert(name.clone());
        Ok(name)
    }

    pub fn load_import(self: &Rc<Self>, name: &str) -> Attempt {
        let Some(id) = name.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) else {
            return self.load_module(name, &*self.unit(name, Format::Module)?);
        };
        if !id.starts_with(BUILT_IN) {
            let is_script = !has_extension(id, &["json", "node"]);
            return self.wrap_exports(
                name,
                id,
                if is_script { self.exports_of(id)? } else { BTreeSet::new() },
            );
        }
        let (id, keys) = match id.split_once('?') {
            Some((id, taken)) => (id, taken.to_owned()),
            None => (id, self.call_glue("module/import", "namesOf", &[self.vm.string(id)?])?.to_text()?),
        };
        self.wrap_exports(name, id, keys.split(',').map(str::to_owned).collect())
    }

    /// The names that an ES module can import from a CommonJS file.
    fn exports_of(self: &Rc<Self>, path: &str) -> Attempt<BTreeSet<String>> {
        let (mut names, mut files, mut next) = (BTreeSet::new(), vec![path.to_owned()], 0);
        let conditions = self.glue_exports("module")?.get("REQUIRING")?.to_text()?;
        while let Some(file) = files.get(next).cloned() {
            next += 1;
            let Ok(outline) = self.sources.outline(&file) else { continue };
            names.extend(outline.exports.iter().cloned());
            for specifier in &outline.passes_on {
                let other = self.sources.resolve(&file, specifier, &conditions).ok();
                files.extend(
                    other.filter(|other| !files.contains(other) && !has_extension(other, &["json", "node"])),
                );
            }
        }
        Ok(names)
    }

    fn load_module(self: &Rc<Self>, path: &str, unit: &Unit) -> Attempt {
        self.modules.fresh.borrow_mut().push(path.to_owned());
        let module = self.vm.load(&unit.bytecode)?;
        if self.sources.outline(path).is_ok_and(|outline| outline.reads_meta) || !path.starts_with('/') {
            self.call_glue(
                "module/import",
                "describe",
                &[self.vm.import_meta(&module)?, self.vm.string(path)?],
            )?;
        }
        Ok(module)
    }

    /// An ES module called `name` that has what `require(id)` gives.
    fn wrap_exports(self: &Rc<Self>, name: &str, id: &str, keys: BTreeSet<String>) -> Attempt {
        let mut source =
            format!("const all = import.meta.load({}); export default all;", serde_json::json!(id));
        for (index, key) in keys.iter().filter(|key| !["default", ""].contains(&key.as_str())).enumerate() {
            let key = serde_json::json!(key);
            let _ = write!(source, "const e{index} = all?.[{key}]; export {{ e{index} as {key} }};");
        }
        let module = self.vm.memory.uncounted(|| self.vm.parse(name, &source, Goal::Module))?;
        self.vm.import_meta(&module)?.set("load", self.glue_exports("module/import")?.get("exportsOf")?)?;
        Ok(module)
    }

    /// Loads the module at `path` with all that it imports. Running the result hands its namespace to the glue.
    pub fn enter_module(self: &Rc<Self>, path: &str) -> Attempt {
        let source =
            format!("import * as all from {0}; import.meta.receive({0}, all);", serde_json::json!(path));
        let entrance = self.vm.parse(ENTRANCE, &source, Goal::Module)?;
        self.vm
            .import_meta(&entrance)?
            .set("receive", self.glue_exports("module/import")?.get("receive")?)?;
        Ok(entrance)
    }

    /// Whether `path` imports, however indirectly, a module that is running. QuickJS must not link such a one again.
    pub fn leads_to_running_module(&self, path: &str) -> bool {
        let (running, imports) = (self.running_modules(), self.modules.imports.borrow());
        let wrapper = format!("<{path}>");
        let (mut seen, mut left) = (BTreeSet::from([path, &wrapper]), vec![path]);
        while let Some(next) = left.pop() {
            left.extend(
                imports.get(next).into_iter().flatten().map(String::as_str).filter(|it| seen.insert(*it)),
            );
        }
        running.iter().any(|module| seen.contains(module.as_str()))
    }

    pub fn run_main_module(self: &Rc<Self>, path: &str, unit: &Unit) -> Completion {
        let evaluation = self.load_module(path, unit).and_then(|module| self.vm.evaluate(module));
        let evaluation = self.complete(evaluation).map_err(|abrupt| match abrupt {
            // Evaluation rejects; only loading and linking throw.
            Abrupt::Threw(error) => self.event_loop.fail(self.at_import(error.describe().message)).into(),
            halted => halted,
        })?;
        self.evaluation.replace(Some(evaluation.clone()));
        self.complete(self.call_glue("boot", "watchMain", &[evaluation])).map(drop)
    }

    /// An error of loading at the import that was being resolved, or at one that asks for the name that it misses.
    fn at_import(&self, message: String) -> Failure {
        let (missing, module) = (message.split('\'').nth(1), message.split('\'').nth(3).unwrap_or_default());
        let asks = |(importer, found): (&String, &BTreeSet<String>)| {
            // QuickJS cuts a long name short.
            let outline = self
                .sources
                .outline(importer)
                .ok()
                .filter(|_| found.iter().any(|it| it.starts_with(module)))?;
            let takes_it = |names: &Vec<String>| names.iter().any(|name| Some(name.as_str()) == missing);
            let import = outline.imports.iter().find(|import| import.names.as_ref().is_some_and(takes_it))?;
            Some((importer.clone(), import.offset))
        };
        let place =
            self.modules.importing.take().or_else(|| self.modules.imports.borrow().iter().find_map(asks));
        let failure = Failure::input(message.strip_prefix("Error: ").unwrap_or(&message));
        match place.and_then(|(path, offset)| self.sources.place_in(&path, offset)) {
            Some(frame) => failure.at(&frame.file, Some(frame.line)),
            None => self.placed(failure),
        }
    }
}
