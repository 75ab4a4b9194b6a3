//! ES modules. `require` is in the glue.

use std::fmt::Write;
use std::rc::Rc;

use loopsim_core::{Completion, Failure};

use crate::realm::Realm;
use crate::sources::{Format, ROOT, Unit};
use crate::vm::{Attempt, Goal, Js, Pending};

const BUILT_IN: &str = "node:";

impl Realm {
    fn refuse(&self, failure: Failure, importer: &str) -> Pending {
        self.event_loop.fail(if self.frame().is_some() || failure.file.is_some() {
            self.placed(failure)
        } else {
            failure.at(importer, None)
        });
        self.vm.throw_uncatchable()
    }

    /// The line of `file` that first mentions `text`: an import has no stack.
    fn import_site(&self, file: &str, text: &str, failure: Failure) -> Failure {
        let source = self
            .sources
            .text(file.strip_prefix(&self.sources.folder).unwrap_or(file))
            .ok()
            .flatten()
            .unwrap_or_default();
        let line =
            source.lines().position(|line| !line.trim_start().starts_with("//") && line.contains(text));
        if failure.file.is_some() { failure } else { failure.at(file, line.map(|index| index as u32 + 1)) }
    }

    pub fn resolve_import(self: &Rc<Self>, importer: &str, specifier: &str) -> Attempt<String> {
        let found = if specifier.starts_with(['.', '/']) || specifier.starts_with("file:") {
            self.sources
                .find(importer.strip_prefix(&self.sources.folder).unwrap_or(importer), specifier)
                .map(|name| self.sources.shown(&name))
        } else {
            let refusal = self.call_glue("module", "refusalOf", &[self.vm.string(specifier)?])?;
            if refusal.is_string() {
                Err(Failure::input(refusal.to_text()?))
            } else {
                Ok(format!("{BUILT_IN}{}", specifier.trim_start_matches(BUILT_IN)))
            }
        };
        found.map_err(|failure| self.refuse(self.import_site(importer, specifier, failure), importer))
    }

    pub fn load_import(self: &Rc<Self>, shown: &str) -> Attempt {
        let name = shown.strip_prefix(&self.sources.folder).unwrap_or(shown);
        if shown.starts_with(BUILT_IN) {
            return self.wrap_exports(shown, self.vm.undefined());
        }
        if !name.ends_with(".json") {
            let unit = self
                .sources
                .unit(name, if self.event_loop.node().is_some() { Format::CommonJs } else { Format::Module });
            let unit = unit.map_err(|failure| self.refuse(failure, shown))?;
            if unit.format == Format::Module {
                return self.load_module(name, &unit);
            }
        }
        self.wrap_exports(name, self.vm.string(&self.sources.text(name).ok().flatten().unwrap_or_default())?)
    }

    fn load_module(&self, name: &str, unit: &Unit) -> Attempt {
        let module = self.vm.load(&unit.bytecode)?;
        let (meta, path) = (self.vm.import_meta(&module)?, format!("{ROOT}{name}"));
        meta.set("url", self.vm.string(&format!("file://{path}"))?)?;
        meta.set("dirname", self.vm.string(path.rsplit_once('/').unwrap_or_default().0)?)?;
        meta.set("filename", self.vm.string(&path)?)?;
        Ok(module)
    }

    /// An ES module for a built-in module, or for a file of another kind with this `text`.
    fn wrap_exports(self: &Rc<Self>, name: &str, text: Js) -> Attempt {
        let mut parts =
            self.call_glue("module", "asImport", &[self.vm.string(name)?, text])?.items()?.into_iter();
        let load = parts.next().unwrap_or_else(|| self.vm.undefined());
        let mut source = "const all = import.meta.load(); export default all;".to_owned();
        for (index, key) in parts.enumerate() {
            let key = key.to_text()?;
            let _ = write!(source, "const e{index} = all.{key}; export {{ e{index} as {key} }};");
        }
        let module = self.vm.parse(&format!("<{name}>"), &source, Goal::Module)?;
        self.vm.import_meta(&module)?.set("load", load)?;
        Ok(module)
    }

    pub fn run_main_module(self: &Rc<Self>, name: &str, unit: &Unit) -> Completion {
        let evaluation = self.load_module(name, unit).and_then(|module| self.vm.evaluate(module));
        let evaluation = self.complete(evaluation).map_err(|abrupt| match abrupt {
            // Evaluation rejects; only linking throws.
            loopsim_core::Abrupt::Threw(error) => {
                let message = error.describe().message;
                let (missing, module) = (
                    message.split('\'').nth(1).unwrap_or_default(),
                    message.split('\'').nth(3).unwrap_or_default(),
                );
                let message = module.strip_prefix("<node:").map_or(message.clone(), |module| {
                    format!("`{missing}` of `node:{}` is not modelled", module.trim_end_matches('>'))
                });
                self.event_loop
                    .fail(self.import_site(&self.sources.shown(name), missing, Failure::input(message)))
                    .into()
            }
            halted => halted,
        })?;
        self.evaluation.replace(Some(evaluation.clone()));
        self.complete(self.call_glue("boot", "watchMain", &[evaluation])).map(drop)
    }
}
