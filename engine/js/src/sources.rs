//! Finds a scenario's files and compiles each once.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use loopsim_core::{EventLoop, Failure, Limits};
use rustc_hash::FxHashMap;

use crate::thrown::{out_of_memory, syntax_failure};
use crate::vm::{Attempt, Bytecode, Goal, Hooks, Memory, Vm};

/// Where scripts believe their folder to be, so that no result depends on where it is.
pub const ROOT: &str = "/app/";

/// The files beside a scenario, by their names within its folder.
pub trait Files: Send + Sync {
    /// `None` if there is no such file.
    fn source(&self, name: &str) -> Result<Option<Arc<str>>, Failure>;
    fn exists(&self, name: &str) -> Result<bool, Failure>;
    /// The `type` of the `package.json` that governs a file.
    fn package_type(&self, name: &str) -> Option<String>;
}

/// How a file runs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    /// A browser's classic script.
    Classic,
    /// A function of `exports`, `require`, `module`, `__filename` and `__dirname`.
    CommonJs,
    Module,
}

type Formats = &'static [Format];

pub struct Unit {
    pub format: Format,
    pub bytecode: Bytecode,
}

pub struct Sources {
    /// What stands before a file's name in errors: the scenario's folder as the user wrote it.
    pub folder: String,
    pub main: String,
    main_source: Arc<str>,
    files: Arc<dyn Files>,
    limits: Limits,
    /// By name, and the formats that were tried.
    units: RefCell<FxHashMap<(String, Formats), Rc<Unit>>>,
}

fn has_extension(name: &str, wanted: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(wanted))
}

pub fn heap_bytes(limits: &Limits) -> usize {
    usize::try_from(limits.heap_mb.saturating_mul(1 << 20)).unwrap_or(usize::MAX)
}

/// A machine for `limits`, on this stack.
pub fn new_vm(memory: Rc<Memory>, limits: &Limits) -> Result<Rc<Vm>, Failure> {
    Vm::new(memory.clone(), EventLoop::stack_bytes(limits) / 4).ok_or_else(|| out_of_memory(&memory, limits))
}

/// QuickJS loads a module's imports as it compiles it. Here each is an empty module.
struct Compiler(Rc<Vm>);

impl Hooks for Compiler {
    fn resolve(self: Rc<Self>, _: &str, _: &str) -> Attempt<String> {
        Ok("\u{1}import".to_owned())
    }

    fn load(self: Rc<Self>, name: &str) -> Attempt {
        self.0.parse(name, "", Goal::Module)
    }
}

impl Sources {
    /// Compiles the scenario's own file, so that a mistake in it is found before any run.
    pub fn new(file: &str, source: &str, files: Arc<dyn Files>, limits: &Limits) -> Result<Sources, Failure> {
        let (folder, main) = file.split_at(file.rfind(std::path::is_separator).map_or(0, |at| at + 1));
        let (folder, main, limits) = (folder.to_owned(), main.to_owned(), limits.clone());
        let main_is_module = has_extension(&main, "mjs");
        let sources =
            Sources { folder, main, main_source: source.into(), files, limits, units: RefCell::default() };
        // Which format it has depends on the host, so here any will do.
        let formats =
            if main_is_module { &[Format::Module][..] } else { &[Format::CommonJs, Format::Module] };
        sources.compiled(&sources.main, formats)?;
        Ok(sources)
    }

    /// The name, within the scenario's folder, of the file that the file `from` calls `path`.
    pub fn find(&self, from: &str, path: &str) -> Result<String, Failure> {
        let local = path.strip_prefix("file://").unwrap_or(path);
        let (mut parts, rest): (Vec<_>, _) = match local.strip_prefix(ROOT) {
            Some(rest) => (Vec::new(), rest),
            None if local.starts_with('/') => {
                return Err(Failure::input(format!(
                    "`{path}` is outside the scenario's folder, and a scenario can read nothing there"
                )));
            }
            None => (from.split('/').rev().skip(1).collect::<Vec<_>>().into_iter().rev().collect(), local),
        };
        for part in rest.split('/').filter(|part| !matches!(*part, "" | ".")) {
            if part == ".." && parts.last().is_some_and(|last| *last != "..") {
                parts.pop();
            } else {
                parts.push(part);
            }
        }
        let name = parts.join("/");
        for candidate in ["", ".js", ".json", "/index.js"].map(|ending| format!("{name}{ending}")) {
            if self.exists(candidate.trim_start_matches('/'))? {
                return Ok(candidate.trim_start_matches('/').to_owned());
            }
        }
        Err(Failure::input(format!("cannot find `{path}` in the scenario's folder")))
    }

    pub fn text(&self, name: &str) -> Result<Option<Arc<str>>, Failure> {
        if name == self.main { Ok(Some(self.main_source.clone())) } else { self.files.source(name) }
    }

    pub fn exists(&self, name: &str) -> Result<bool, Failure> {
        Ok(name == self.main || self.files.exists(name)?)
    }

    pub fn shown(&self, name: &str) -> String {
        format!("{}{name}", self.folder)
    }

    /// The file `name`, compiled. Node's rule tells a module: its extension, then `package.json`, then its syntax.
    /// A browser knows no `package.json`.
    pub fn unit(&self, name: &str, otherwise: Format) -> Result<Rc<Unit>, Failure> {
        let formats: Formats = match otherwise {
            _ if has_extension(name, "mjs") => &[Format::Module],
            Format::Module => &[Format::Module],
            Format::Classic => &[Format::Classic, Format::Module],
            Format::CommonJs if has_extension(name, "cjs") => &[Format::CommonJs],
            Format::CommonJs => match self.files.package_type(name).as_deref() {
                Some("module") => &[Format::Module],
                Some("commonjs") => &[Format::CommonJs],
                _ => &[Format::CommonJs, Format::Module],
            },
        };
        self.compiled(name, formats)
    }

    fn compiled(&self, name: &str, formats: Formats) -> Result<Rc<Unit>, Failure> {
        if let Some(unit) = self.units.borrow().get(&(name.to_owned(), formats)) {
            return Ok(unit.clone());
        }
        let source = self
            .text(name)?
            .ok_or_else(|| Failure::input(format!("there is no file `{name}` in the scenario's folder")))?;
        let unit = Rc::new(self.compile(&self.shown(name), &source, formats)?);
        self.units.borrow_mut().insert((name.to_owned(), formats), unit.clone());
        Ok(unit)
    }

    /// Compiles `source` in the first format that it fits. If none does, the error that comes latest is the real one.
    pub fn compile(&self, shown: &str, source: &str, formats: &[Format]) -> Result<Unit, Failure> {
        let compiler = Rc::new(Compiler(new_vm(Memory::new(heap_bytes(&self.limits)), &self.limits)?));
        let (vm, hooks): (_, Weak<Compiler>) = (&compiler.0, Rc::downgrade(&compiler));
        vm.set_hooks(hooks);
        let source = source.strip_prefix("#!").map_or_else(|| source.to_owned(), |rest| format!("//{rest}"));
        let mut latest = Failure::input("");
        for &format in formats {
            let compiled = match format {
                Format::Module => vm.compile(shown, &source, Goal::Module, true),
                Format::Classic => vm.compile(shown, &source, Goal::Script, true),
                Format::CommonJs => vm.compile(
                    shown,
                    &format!("(function (exports, require, module, __filename, __dirname) {{{source}\n}})"),
                    Goal::Script,
                    true,
                ),
            };
            match compiled {
                Ok(bytecode) => return Ok(Unit { format, bytecode }),
                Err(pending) => {
                    let failure = syntax_failure(vm, pending, &self.limits, shown, source.lines().count());
                    latest = if failure.line > latest.line || latest.message.is_empty() {
                        failure
                    } else {
                        latest
                    };
                }
            }
        }
        Err(latest)
    }
}
