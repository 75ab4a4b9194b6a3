//! A machine, its values and its owner, which all refer to each other. The other files add their methods.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ptr::NonNull;
use std::rc::{Rc, Weak};

use rquickjs_sys as qjs;

use super::memory::Memory;

/// An exception is pending in the machine.
#[derive(Debug)]
pub struct Pending(pub(super) ());

pub type Attempt<T = Js> = Result<T, Pending>;

/// One runtime with one context. Every [`Js`] keeps it alive, so none outlives it.
pub struct Vm {
    pub(super) runtime: NonNull<qjs::JSRuntime>,
    pub(super) context: NonNull<qjs::JSContext>,
    /// Marker jobs belong to this empty context, which tells them from the script's before they run.
    pub(super) marker_context: NonNull<qjs::JSContext>,
    pub(super) slots_class: qjs::JSClassID,
    pub(super) watching_class: qjs::JSClassID,
    pub(super) hooks: RefCell<Option<Weak<dyn Hooks>>>,
    pub(super) myself: Weak<Vm>,
    pub memory: Rc<Memory>,
    /// The size of its heap at which `put_off_collection` has asked for the next.
    pub(super) collects_at: Cell<usize>,
    /// A panic that must not unwind through QuickJS waits here until QuickJS has returned.
    pub(super) panic: Cell<Option<Box<dyn Any + Send>>>,
    /// What takes a stack trace, whatever the script has done to `Error`; see `stack.rs`.
    pub(super) tracing: Cell<[qjs::JSValue; 5]>,
}

/// A property name that one machine has looked up.
#[derive(Clone, Copy)]
pub struct Atom {
    pub(super) runtime: NonNull<qjs::JSRuntime>,
    pub(super) raw: qjs::JSAtom,
}

/// One reference to a value. Giving it to another machine than its own panics.
pub struct Js {
    pub(super) vm: Rc<Vm>,
    pub(super) raw: qjs::JSValue,
}

pub enum PromiseEvent {
    Created,
    /// Its reactions are about to be queued.
    Fulfilled,
    RejectedUnhandled(Js),
    HandledLate,
}

/// The arguments of a native function, which are only borrowed.
pub struct Arguments<'a> {
    pub(super) vm: &'a Rc<Vm>,
    pub(super) this: qjs::JSValue,
    pub(super) values: &'a [qjs::JSValue],
}

impl Arguments<'_> {
    /// `undefined` past the end.
    #[inline]
    pub fn get(&self, at: usize) -> Js {
        Js::from_borrowed(self.vm, self.values.get(at).copied().unwrap_or(qjs::JS_UNDEFINED))
    }

    #[inline]
    pub fn from(&self, first: usize) -> Vec<Js> {
        if first >= self.values.len() {
            return Vec::new();
        }
        (first..self.values.len()).map(|at| self.get(at)).collect()
    }

    pub fn this(&self) -> Js {
        Js::from_borrowed(self.vm, self.this)
    }
}

/// What owns a machine. The defaults suit one that only compiles.
pub trait Hooks {
    /// Runs the native function with this number.
    fn native(self: Rc<Self>, _number: usize, arguments: &Arguments) -> Attempt {
        Ok(arguments.vm.undefined())
    }

    /// Runs a job that [`Vm::enqueue`] queued.
    fn job(self: Rc<Self>, arguments: &Arguments) -> Attempt {
        Ok(arguments.vm.undefined())
    }

    /// Asked every 10,000 calls and branches; true ends the script.
    fn should_interrupt(self: Rc<Self>) -> bool {
        false
    }

    fn promise(self: Rc<Self>, _event: PromiseEvent, _promise: Js) {}

    /// The name of the module that `importer` calls `specifier`.
    fn resolve(self: Rc<Self>, importer: &str, specifier: &str) -> Attempt<String>;

    /// That module, loaded and not yet run.
    fn load(self: Rc<Self>, name: &str) -> Attempt;

    /// An `import()`, a microtask after its call. `promise` has its `resolve` and `reject`.
    fn import_later(self: Rc<Self>, _importer: &str, _specifier: &str, promise: Js) -> Attempt {
        Ok(promise)
    }
}
