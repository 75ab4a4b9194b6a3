//! Finds a scenario's files and compiles each once. A file goes by the path that scripts see.

mod files;
mod for_await;
mod map;
mod outline;
pub mod parameters;
mod places;
mod typescript;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use loopsim_core::{EventLoop, Failure, Limits};
use rustc_hash::FxHashMap;

pub use files::{Files, Kind, Unresolved, has_extension};
use files::{Paths, folder_of, normalized, package_of};
pub use for_await::with_closing_awaited;
use map::Map;
pub use outline::Outline;
pub use places::Frame;

use crate::thrown::{Position, out_of_memory, syntax_failure};
use crate::vm::{Attempt, Bytecode, Goal, Hooks, Memory, Vm};

const WRAPPER: &str = "(function (exports, require, module, __filename, __dirname) {";

/// How a file runs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    /// A browser's classic script.
    Classic,
    /// A function of `exports`, `require`, `module`, `__filename` and `__dirname`.
    CommonJs,
    Module,
}

pub struct Unit {
    pub format: Format,
    pub bytecode: Bytecode,
    /// Whether it is a library's or has a source map, so that its lines are not the user's.
    pub is_foreign: bool,
    /// Whether it may read `RegExp.$1` or its kind.
    pub reads_last_match: bool,
}

/// A script that has been read.
struct File {
    name: String,
    /// As JavaScript.
    code: Arc<str>,
    map: Option<Map>,
    /// By format.
    units: [OnceCell<Result<Rc<Unit>, Failure>>; 3],
    outline: OnceCell<Rc<Outline>>,
    /// Whether it was last asked for as CommonJS.
    is_wrapped: Cell<bool>,
}

pub struct Sources {
    /// What stands before a file's name in errors: the scenario's folder as the user wrote it.
    folder: String,
    pub main: String,
    main_source: Arc<str>,
    pub files: Arc<dyn Files>,
    pub paths: Paths,
    limits: Limits,
    read: RefCell<FxHashMap<String, Rc<File>>>,
}

fn shown(folder: &str, name: &str) -> String {
    match name {
        _ if name.starts_with('/') => name.to_owned(),
        _ if name.starts_with("../") => normalized(&format!("{folder}{name}")),
        _ => format!("{folder}{name}"),
    }
}

fn folder_and_name(file: &str) -> (&str, &str) {
    file.split_at(file.rfind(std::path::is_separator).map_or(0, |at| at + 1))
}

/// The user's files that the scenario `file` was built from, as findings name them, with their texts. Bundlers put
/// the entry last.
pub fn originals(file: &str, source: &str, files: &dyn Files) -> Vec<(String, String)> {
    let (folder, name) = folder_and_name(file);
    let own = Map::originals(name, source, files).into_iter().filter(|(name, _)| package_of(name).is_none());
    own.map(|(name, text)| (shown(folder, &name), text)).collect()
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
        let (folder, name) = folder_and_name(file);
        let (folder, paths, limits) = (folder.to_owned(), Paths(files.place()), limits.clone());
        let (main, main_source) = (paths.path_of(name), source.into());
        let sources = Sources { folder, main, main_source, files, paths, limits, read: RefCell::default() };
        sources.outline(&sources.main)?;
        Ok(sources)
    }

    pub fn name_of(&self, path: &str) -> String {
        self.paths.name_of(path).unwrap_or_else(|| path.to_owned())
    }

    /// A file's name as findings and errors give it.
    pub fn shown(&self, name: &str) -> String {
        shown(&self.folder, name)
    }

    /// The file that the file `from` calls `specifier`. Code that has no file asks as the main one does.
    pub fn resolve(&self, from: &str, specifier: &str, conditions: &str) -> Result<String, Unresolved> {
        let url = url::Url::parse(specifier)
            .ok()
            .and_then(|url| url.to_file_path().ok().filter(|_| url.scheme() == "file"));
        let specifier = url.as_ref().and_then(|path| path.to_str()).unwrap_or(specifier);
        let name = if specifier.starts_with('/') {
            let name = self.paths.name_of(specifier).ok_or(Unresolved::Outside)?;
            self.files.resolve("", &format!("./{name}"), conditions)
        } else {
            let folder = self.paths.name_of(folder_of(from)).unwrap_or_default();
            self.files.resolve(&folder, specifier, conditions)
        };
        Ok(self.paths.path_of(&name?))
    }

    fn known(&self, path: &str) -> Option<Rc<File>> {
        self.read.borrow().get(path).cloned()
    }

    fn file(&self, path: &str) -> Result<Rc<File>, Failure> {
        if let Some(file) = self.known(path) {
            return Ok(file);
        }
        let name = self.name_of(path);
        let text =
            if path == self.main { Some(self.main_source.clone()) } else { self.files.source(&name)? };
        let text = text.ok_or_else(|| Failure::input(format!("there is no file `{name}`")))?;
        let file = Rc::new(self.prepare(name, text)?);
        self.read.borrow_mut().insert(path.to_owned(), file.clone());
        Ok(file)
    }

    fn prepare(&self, name: String, text: Arc<str>) -> Result<File, Failure> {
        let (code, map) = if has_extension(&name, &typescript::EXTENSIONS) {
            let (code, map) = typescript::to_javascript(&name, &text).map_err(|failure| {
                let line = failure.line;
                failure.at(&self.shown(&name), line)
            })?;
            let code = Arc::from(code);
            let map = map.map(|map| Map::new(&code, &map, vec![name.clone()]));
            (code, map)
        } else {
            // A library's map is not worth reading: nobody is sent to its lines.
            let map = package_of(&name).is_none().then(|| Map::of(&name, &text, &*self.files)).flatten();
            (text, map)
        };
        let (units, outline, is_wrapped) = Default::default();
        Ok(File { name, code, map, units, outline, is_wrapped })
    }

    pub fn outline(&self, path: &str) -> Result<Rc<Outline>, Failure> {
        let file = self.file(path)?;
        if let Some(outline) = file.outline.get() {
            return Ok(outline.clone());
        }
        // Which format it has may depend on the host, so here any will do.
        let formats = [Format::CommonJs, Format::Module];
        let compiled = file.units.iter().find_map(|unit| unit.get()?.clone().ok());
        let formats = &formats[has_extension(path, &["mjs", "mts"]).into()..];
        let unit = compiled.map_or_else(|| self.compiled(path, &file, formats), Ok)?;
        Ok(file
            .outline
            .get_or_init(|| Rc::new(Outline::of(&file.code, unit.format == Format::Module)))
            .clone())
    }

    /// Where the byte `offset` of a file's code is.
    pub fn place_in(&self, path: &str, offset: usize) -> Option<Frame> {
        let file = self.known(path)?;
        let before = file.code.get(..offset)?;
        let (line, column) =
            (before.matches('\n').count() + 1, offset - before.rfind('\n').map_or(0, |at| at + 1) + 1);
        Some(self.locate(Position { path, line: line as u32, column: column as u32 }))
    }

    /// The first line of the main file that is neither blank nor a comment.
    pub fn first_line_of_code(&self) -> u32 {
        let is_code = |text: &str| !text.trim().is_empty() && !text.trim().starts_with("//");
        self.main_source.lines().position(is_code).unwrap_or(0) as u32 + 1
    }

    /// The file, compiled. Node's rule tells a module: its extension, then `package.json`, then its syntax.
    /// A browser knows no `package.json`.
    pub fn unit(&self, path: &str, otherwise: Format) -> Result<Rc<Unit>, Failure> {
        let formats: &[Format] = match otherwise {
            _ if has_extension(path, &["mjs", "mts"]) => &[Format::Module],
            Format::Module => &[Format::Module],
            Format::Classic => &[Format::Classic, Format::Module],
            Format::CommonJs if has_extension(path, &["cjs"]) => &[Format::CommonJs],
            Format::CommonJs => match self.files.package_type(&self.name_of(path)).as_deref() {
                Some("module") if !has_extension(path, &["cts"]) => &[Format::Module],
                // TypeScript is written with `import` whatever it is compiled to.
                Some("commonjs") if !has_extension(path, &typescript::EXTENSIONS) => &[Format::CommonJs],
                _ => &[Format::CommonJs, Format::Module],
            },
        };
        self.compiled(path, &*self.file(path)?, formats)
    }

    /// A worker's source, which has no file.
    pub fn inline(&self, path: &str, source: &str, formats: &[Format]) -> Result<Rc<Unit>, Failure> {
        self.compiled(path, &self.prepare(path.to_owned(), source.into())?, formats)
    }

    /// In the first format that it fits. If none does, the error that comes latest is the real one.
    fn compiled(&self, path: &str, file: &File, formats: &[Format]) -> Result<Rc<Unit>, Failure> {
        let mut latest = Failure::input("");
        for &format in formats {
            file.is_wrapped.set(format == Format::CommonJs);
            match file.units[format as usize].get_or_init(|| self.compile(path, file, format)) {
                Ok(unit) => return Ok(unit.clone()),
                Err(failure) if failure.line > latest.line || latest.message.is_empty() => {
                    latest = failure.clone()
                }
                Err(_) => {}
            }
        }
        Err(latest)
    }

    fn compile(&self, path: &str, file: &File, format: Format) -> Result<Rc<Unit>, Failure> {
        let compiler = Rc::new(Compiler(new_vm(Memory::new(heap_bytes(&self.limits)), &self.limits)?));
        let (vm, hooks): (_, Weak<Compiler>) = (&compiler.0, Rc::downgrade(&compiler));
        vm.set_hooks(hooks);
        let code =
            file.code.strip_prefix("#!").map_or_else(|| file.code.to_string(), |rest| format!("//{rest}"));
        let compile = |code: &str| match format {
            Format::Module => vm.compile(path, code, Goal::Module, true),
            Format::Classic => vm.compile(path, code, Goal::Script, true),
            Format::CommonJs => vm.compile(path, &format!("{WRAPPER}{code}\n}})"), Goal::Script, true),
        };
        let compiled = compile(&code).and_then(|as_written| {
            with_closing_awaited(&code, format == Format::Module)
                .map_or(Ok(as_written), |code| compile(&code))
        });
        let bytecode = compiled.map_err(|pending| {
            let (failure, line, column) = syntax_failure(vm, pending, &self.limits);
            let frame =
                self.locate(Position { path, line: line.min(code.lines().count().max(1) as u32), column });
            failure.at(&frame.file, Some(frame.line))
        })?;
        Ok(Rc::new(Unit {
            format,
            bytecode,
            reads_last_match: ["$", "last", "left", "right", "input"]
                .iter()
                .any(|start| code.contains(&format!("RegExp.{start}"))),
            is_foreign: file.map.is_some() || package_of(&file.name).is_some(),
        }))
    }
}
