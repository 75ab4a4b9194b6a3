//! Loads the JavaScript in `apis/`. Each part is a CommonJS module, compiled once per process when a script first needs it.

use std::rc::Rc;
use std::sync::{LazyLock, OnceLock};

use rust_embed::Embed;
use rustc_hash::FxHashMap;

use crate::realm::Realm;
use crate::sources::{new_vm, with_closing_awaited};
use crate::vm::{Attempt, Bytecode, Goal, Js, Memory, Vm};

#[derive(Embed)]
#[folder = "src/apis"]
struct Parts;

/// Each part's file and its code.
static BYTECODE: LazyLock<FxHashMap<String, (String, OnceLock<Bytecode>)>> = LazyLock::new(|| {
    let name_of = |file: &str| Some(file.strip_suffix(".js")?.trim_end_matches("/index").to_owned());
    Parts::iter().filter_map(|file| Some((name_of(&file)?, (file.into_owned(), OnceLock::new())))).collect()
});

impl Realm {
    /// The exports of a part, named by its path within `apis/`. Parts do not require each other in a circle.
    pub fn glue_exports(self: &Rc<Self>, name: &str) -> Attempt {
        if let Some(exports) = self.glue.borrow().get(name) {
            return Ok(exports.clone());
        }
        let Some((file, cached)) = BYTECODE.get(name) else {
            return Err(self.vm.throw(self.vm.string(&format!("the glue has no part `{name}`"))?));
        };
        let bytecode = match cached.get() {
            Some(bytecode) => bytecode,
            None => {
                let file = Parts::get(file).expect("every listed part has a file");
                let text = String::from_utf8_lossy(&file.data);
                let text = with_closing_awaited(&text, false).map_or(text, Into::into);
                let compiled = self.compile_part(&format!("(function (module, require) {{{text}\n}})"))?;
                cached.get_or_init(|| compiled)
            }
        };
        let (module, require) = (self.vm.object()?, self.glue_exports("host")?.get("glue")?);
        let run = || self.vm.evaluate(self.vm.load(bytecode)?)?.call(None, &[module.clone(), require]);
        self.vm.memory.uncounted(run)?;
        let exports = module.get("exports")?;
        self.glue.borrow_mut().insert(name.to_owned(), exports.clone());
        Ok(exports)
    }

    /// On a machine of its own, so that a process's first run is charged no more than its others.
    /// If that fails, as at the end of the stack, the script's machine tries, and so throws the real error.
    fn compile_part(&self, source: &str) -> Attempt<Bytecode> {
        let start = || new_vm(Memory::new(usize::MAX), &self.event_loop.config().limits).ok();
        let compiler = self.glue_compiler.get_or_init(start).as_ref();
        let compile = |vm: &Rc<Vm>| vm.compile("<glue>", source, Goal::Script, false);
        compiler.and_then(|vm| compile(vm).ok()).map_or_else(|| compile(&self.vm), Ok)
    }

    pub fn call_glue(self: &Rc<Self>, part: &str, function: &str, arguments: &[Js]) -> Attempt {
        self.glue_exports(part)?.get(function)?.call(None, arguments)
    }
}
