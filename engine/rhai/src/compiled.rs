//! A scenario as Rhai has compiled it.

use std::cell::RefCell;

use rhai::{AST, Caches, Engine, FnPtr, GlobalRuntimeState, ImmutableString, Scope};
use rustc_hash::FxHashMap;

pub struct Compiled {
    pub file: String,
    pub engine: Engine,
    pub ast: AST,
    /// Whether the top level has an `await`.
    pub awaits: bool,
    pub scenario_functions: FxHashMap<&'static str, ScenarioFunction>,
    pub functions: FxHashMap<ImmutableString, Function>,
    pub functions_by_name: Vec<FnPtr>,
    /// Interpreter states that are not in use. Their caches stay warm from call to call and run to run.
    #[expect(clippy::vec_box, reason = "each is large, and moves in and out for every callback")]
    pub idle_interpreters: RefCell<Vec<Box<Interpreter>>>,
}

/// A `fn` or a closure of the script.
pub struct Function {
    pub index: u32,
    /// With captured variables; a `fn` may be defined for several counts.
    pub arities: Vec<usize>,
    pub line: u32,
    pub is_closure: bool,
}

pub struct Interpreter {
    pub global: GlobalRuntimeState,
    pub caches: Caches,
    pub scope: Scope<'static>,
}

/// One of the functions that loopsim gives a script.
pub struct ScenarioFunction {
    pub most_arguments: usize,
    /// As in `set_timeout(f, ms)`.
    pub usage: String,
}

impl Compiled {
    #[inline]
    pub fn take_interpreter(&self) -> Box<Interpreter> {
        self.idle_interpreters.borrow_mut().pop().unwrap_or_else(|| {
            let mut global = self.engine.new_global_runtime_state();
            global.lib.push(self.ast.shared_lib().clone());
            Box::new(Interpreter { global, caches: Caches::new(), scope: Scope::new() })
        })
    }

    #[inline]
    pub fn return_interpreter(&self, interpreter: Box<Interpreter>) {
        const KEPT: usize = 256;
        let mut idle = self.idle_interpreters.borrow_mut();
        if idle.len() < KEPT {
            idle.push(interpreter);
        }
    }
}
