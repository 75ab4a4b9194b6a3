//! Making values, compiling and running code, and stepping the job queue.

use std::cell::{Cell, RefCell};
use std::ffi::{CString, c_int};
use std::ptr::{NonNull, null_mut};
use std::rc::{Rc, Weak};

use rquickjs_sys as qjs;

use super::memory::Memory;
use super::slots;
use super::types::{Atom, Attempt, Hooks, Js, Pending, Vm};

/// Compiled code. QuickJS trusts such bytes blindly, so only [`Vm::compile`] can make them.
pub struct Bytecode(Vec<u8>);

/// Plain data on its way to another machine; only [`Vm::serialize`] can make it.
pub struct Serialized(Vec<u8>);

/// How source is compiled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Script,
    Module,
}

/// The head of the job queue.
#[derive(PartialEq, Eq)]
pub enum NextJob {
    None,
    Marker,
    Script,
}

impl Drop for Vm {
    fn drop(&mut self) {
        // SAFETY: no `Js` is left, since each holds this machine; the runtime frees its own jobs.
        unsafe {
            self.tracing.get().into_iter().for_each(|value| qjs::JS_FreeValue(self.context(), value));
            qjs::JS_FreeContext(self.marker_context.as_ptr());
            qjs::JS_FreeContext(self.context.as_ptr());
            qjs::JS_FreeRuntime(self.runtime.as_ptr());
        }
    }
}

impl Vm {
    /// A machine that may use `stack_bytes` of the stack below its caller; `None` if memory is refused.
    pub fn new(memory: Rc<Memory>, stack_bytes: usize) -> Option<Rc<Vm>> {
        let runtime = memory.new_runtime()?;
        // SAFETY: the runtime is live. If a context is refused the runtime leaks, and the run ends.
        let (context, marker_context) = unsafe {
            qjs::JS_SetMaxStackSize(runtime.as_ptr(), stack_bytes as _);
            (
                NonNull::new(qjs::JS_NewContext(runtime.as_ptr()))?,
                NonNull::new(qjs::JS_NewContextRaw(runtime.as_ptr()))?,
            )
        };
        let (slots_class, watching_class) =
            (slots::register(runtime, false)?, slots::register(runtime, true)?);
        let vm = Rc::new_cyclic(|myself| Vm {
            runtime,
            context,
            marker_context,
            slots_class,
            watching_class,
            hooks: RefCell::default(),
            myself: myself.clone(),
            memory,
            collects_at: Cell::new(0),
            panic: Cell::new(None),
            tracing: Cell::new([qjs::JS_UNDEFINED; 5]),
        });
        vm.install_hooks();
        vm.put_off_collection();
        vm.prepare_tracing().ok()?;
        Some(vm)
    }

    /// QuickJS looks for cycles whenever its heap has grown by half, which is a fifth of the time of a script that
    /// holds many promises. After each such search, this lets the heap grow further, while there is room.
    pub(super) fn put_off_collection(&self) {
        // SAFETY: the runtime is live, here and below.
        let asked = unsafe { qjs::JS_GetGCThreshold(self.runtime.as_ptr()) } as usize;
        if asked != self.collects_at.get() {
            self.collects_at.set(asked + (3 * asked).min(self.memory.room() / 4));
            // SAFETY: as above.
            unsafe { qjs::JS_SetGCThreshold(self.runtime.as_ptr(), self.collects_at.get() as _) };
        }
    }

    #[inline]
    pub(super) fn context(&self) -> *mut qjs::JSContext {
        self.context.as_ptr()
    }

    /// A value for a QuickJS function that only borrows it.
    #[inline]
    pub(super) fn lend(&self, value: &Js) -> qjs::JSValue {
        assert!(std::ptr::eq(&*value.vm, self), "a value was given to another machine than its own");
        value.raw
    }

    /// A value for a QuickJS function that takes it over.
    #[inline]
    pub(super) fn take(&self, value: Js) -> qjs::JSValue {
        self.lend(&value);
        value.into_raw()
    }

    pub fn set_hooks(&self, hooks: Weak<dyn Hooks>) {
        self.hooks.replace(Some(hooks));
    }

    /// Takes over a value that a QuickJS function returned.
    #[inline]
    pub(super) fn own(self: &Rc<Self>, raw: qjs::JSValue) -> Attempt {
        let value = Js::from_owned(self, raw);
        if value.tag() == qjs::JS_TAG_EXCEPTION { Err(Pending(())) } else { Ok(value) }
    }

    pub fn globals(self: &Rc<Self>) -> Js {
        // SAFETY: the context is live, here and in every call below.
        Js::from_owned(self, unsafe { qjs::JS_GetGlobalObject(self.context()) })
    }

    #[inline]
    pub fn undefined(self: &Rc<Self>) -> Js {
        Js::from_owned(self, qjs::JS_UNDEFINED)
    }

    pub fn boolean(self: &Rc<Self>, truth: bool) -> Js {
        Js::from_owned(self, if truth { qjs::JS_TRUE } else { qjs::JS_FALSE })
    }

    #[inline]
    pub fn number(self: &Rc<Self>, number: f64) -> Js {
        let is_small = f64::from(number as i32).to_bits() == number.to_bits();
        Js::from_owned(
            self,
            if is_small {
                qjs::JS_MKVAL(qjs::JS_TAG_INT, number as i32)
            } else {
                qjs::__JS_NewFloat64(number)
            },
        )
    }

    pub fn string(self: &Rc<Self>, text: &str) -> Attempt {
        // SAFETY: the pointer and the length are those of `text`.
        let make = || unsafe { qjs::JS_NewStringLen(self.context(), text.as_ptr().cast(), text.len() as _) };
        self.own(self.memory.uncounted(make))
    }

    pub fn object(self: &Rc<Self>) -> Attempt {
        // SAFETY: the context is live.
        self.own(unsafe { qjs::JS_NewObject(self.context()) })
    }

    pub fn array(self: &Rc<Self>, items: impl IntoIterator<Item = Js>) -> Attempt {
        let items: Vec<_> = items.into_iter().map(|item| self.take(item)).collect();
        // SAFETY: the array takes over the items.
        self.own(unsafe { qjs::JS_NewArrayFrom(self.context(), items.len() as c_int, items.as_ptr()) })
    }

    pub fn array_buffer(self: &Rc<Self>, bytes: &[u8]) -> Attempt {
        // SAFETY: the pointer and the length are those of `bytes`, which are copied.
        let make = || unsafe { qjs::JS_NewArrayBufferCopy(self.context(), bytes.as_ptr(), bytes.len() as _) };
        self.own(self.memory.uncounted(make))
    }

    /// A new `Error`, whose stack is the script's present one.
    pub fn error(self: &Rc<Self>) -> Attempt {
        // SAFETY: the context is live.
        self.own(unsafe { qjs::JS_NewError(self.context()) })
    }

    pub fn atom(&self, name: &'static std::ffi::CStr) -> Atom {
        // SAFETY: the name ends in a zero. The atom lives until the runtime is freed.
        Atom { runtime: self.runtime, raw: unsafe { qjs::JS_NewAtom(self.context(), name.as_ptr()) } }
    }

    pub fn throw(&self, value: Js) -> Pending {
        // SAFETY: the context takes over the value.
        unsafe { qjs::JS_Throw(self.context(), self.take(value)) };
        Pending(())
    }

    /// Throws what no `catch` or `finally` can stop.
    pub fn throw_uncatchable(self: &Rc<Self>) -> Pending {
        self.error().map_or_else(
            |refused| refused,
            |error| {
                // SAFETY: the value is a live error.
                unsafe { qjs::JS_SetUncatchableError(self.context(), error.raw) };
                self.throw(error)
            },
        )
    }

    pub fn catch(self: &Rc<Self>, _: Pending) -> Js {
        // SAFETY: the context hands over its exception.
        let thrown = Js::from_owned(self, unsafe { qjs::JS_GetException(self.context()) });
        if thrown.tag() == qjs::JS_TAG_UNINITIALIZED { self.undefined() } else { thrown }
    }

    /// Compiles `source` and loads it, without running it.
    pub fn parse(self: &Rc<Self>, file: &str, source: &str, goal: Goal) -> Attempt {
        let (file, text) = (CString::new(file).unwrap_or_default(), [source.as_bytes(), b"\0"].concat());
        let flags = qjs::JS_EVAL_FLAG_COMPILE_ONLY
            | if goal == Goal::Module { qjs::JS_EVAL_TYPE_MODULE } else { qjs::JS_EVAL_TYPE_GLOBAL };
        // SAFETY: both strings end in a zero, as QuickJS needs.
        self.own(unsafe {
            qjs::JS_Eval(
                self.context(),
                text.as_ptr().cast(),
                source.len() as _,
                file.as_ptr(),
                flags as c_int,
            )
        })
    }

    /// Compiles `source` to bytecode. Without `lines` its functions have no place in stack traces.
    pub fn compile(self: &Rc<Self>, file: &str, source: &str, goal: Goal, lines: bool) -> Attempt<Bytecode> {
        let stripped = if lines { 0 } else { qjs::JS_WRITE_OBJ_STRIP_SOURCE | qjs::JS_WRITE_OBJ_STRIP_DEBUG };
        self.write(&self.parse(file, source, goal)?, qjs::JS_WRITE_OBJ_BYTECODE | stripped).map(Bytecode)
    }

    /// Loads what `compile` made.
    pub fn load(self: &Rc<Self>, bytecode: &Bytecode) -> Attempt {
        self.read(&bytecode.0, qjs::JS_READ_OBJ_BYTECODE)
    }

    /// Runs loaded code. A module's imports are loaded first, and its result is a promise.
    pub fn evaluate(self: &Rc<Self>, code: Js) -> Attempt {
        // SAFETY: resolving borrows a module, and ignores anything else.
        if unsafe { qjs::JS_ResolveModule(self.context(), self.lend(&code)) } < 0 {
            // QuickJS has freed the modules that it could not resolve.
            code.into_raw();
            return Err(Pending(()));
        }
        // SAFETY: evaluation takes over the code.
        self.own(unsafe { qjs::JS_EvalFunction(self.context(), code.into_raw()) })
    }

    /// A loaded module's `import.meta`.
    pub fn import_meta(self: &Rc<Self>, module: &Js) -> Attempt {
        self.lend(module);
        assert_eq!(module.tag(), qjs::JS_TAG_MODULE);
        // SAFETY: a value with that tag points at a module.
        self.own(unsafe { qjs::JS_GetImportMeta(self.context(), module.address() as *mut _) })
    }

    /// Plain data as bytes, for another machine.
    pub fn serialize(&self, data: &Js) -> Attempt<Serialized> {
        self.write(data, qjs::JS_WRITE_OBJ_REFERENCE).map(Serialized)
    }

    pub fn deserialize(self: &Rc<Self>, data: &Serialized) -> Attempt {
        self.read(&data.0, qjs::JS_READ_OBJ_REFERENCE)
    }

    fn write(&self, value: &Js, flags: u32) -> Attempt<Vec<u8>> {
        let mut length = 0;
        // SAFETY: the value is only borrowed.
        let block = NonNull::new(unsafe {
            qjs::JS_WriteObject(self.context(), &mut length, self.lend(value), flags as c_int)
        })
        .ok_or(Pending(()))?;
        // SAFETY: the block has `length` bytes, and is ours to free once they are copied.
        unsafe {
            let bytes = std::slice::from_raw_parts(block.as_ptr(), length as usize).to_vec();
            qjs::js_free(self.context(), block.as_ptr().cast());
            Ok(bytes)
        }
    }

    fn read(self: &Rc<Self>, bytes: &[u8], flags: u32) -> Attempt {
        // SAFETY: the bytes were written by `write`, as the types of this function's callers ensure.
        let read = || unsafe {
            qjs::JS_ReadObject(self.context(), bytes.as_ptr(), bytes.len() as _, flags as c_int)
        };
        self.own(self.memory.uncounted(read))
    }

    #[inline]
    pub fn next_job(&self) -> NextJob {
        // SAFETY: the runtime is live.
        match NonNull::new(unsafe { qjs::JS_GetPendingJobContext(self.runtime.as_ptr()) }) {
            None => NextJob::None,
            Some(owner) if owner == self.marker_context => NextJob::Marker,
            Some(_) => NextJob::Script,
        }
    }

    pub fn run_job(&self) -> Attempt<()> {
        let mut owner = null_mut();
        // SAFETY: the runtime is live, and `owner` is only written.
        if unsafe { qjs::JS_ExecutePendingJob(self.runtime.as_ptr(), &mut owner) } < 0 {
            Err(Pending(()))
        } else {
            Ok(())
        }
    }
}
