//! QuickJS calling Rust.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr::null_mut;
use std::rc::Rc;

use rquickjs_sys as qjs;

use super::types::{Arguments, Attempt, Hooks, Js, Pending, PromiseEvent, Vm};

/// # Safety
/// `opaque` is the pointer that `install_hooks` gave QuickJS.
#[inline]
unsafe fn owner(opaque: *mut c_void) -> Option<(Rc<Vm>, Rc<dyn Hooks>)> {
    // SAFETY: a machine outlives its runtime. While it is being dropped, `myself` no longer upgrades.
    let vm = unsafe { &*opaque.cast::<Vm>() };
    Some((vm.myself.upgrade()?, vm.hooks.borrow().as_ref()?.upgrade()?))
}

/// # Safety
/// QuickJS is calling a function or a job with these arguments.
#[inline]
unsafe fn answer(
    context: *mut qjs::JSContext,
    (this, count, values): (qjs::JSValue, c_int, *mut qjs::JSValue),
    run: impl FnOnce(Rc<dyn Hooks>, &Arguments) -> Attempt,
) -> qjs::JSValue {
    // SAFETY: the context's opaque pointer is its machine.
    let Some((vm, hooks)) = (unsafe { owner(qjs::JS_GetContextOpaque(context)) }) else {
        return qjs::JS_UNDEFINED;
    };
    // SAFETY: there are `count` values, which live until this returns.
    let values = if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(values, count as usize) } };
    let result =
        vm.holding_panic(|| run(hooks, &Arguments { vm: &vm, this, values }).map(|value| vm.take(value)));
    result.unwrap_or_else(|| Err(vm.throw_uncatchable())).unwrap_or(qjs::JS_EXCEPTION)
}

unsafe extern "C" fn native(
    context: *mut qjs::JSContext,
    this: qjs::JSValue,
    count: c_int,
    values: *mut qjs::JSValue,
    number: c_int,
) -> qjs::JSValue {
    // SAFETY: only QuickJS calls this.
    unsafe {
        answer(context, (this, count, values), |hooks, arguments| hooks.native(number as usize, arguments))
    }
}

unsafe extern "C" fn job(
    context: *mut qjs::JSContext,
    count: c_int,
    values: *mut qjs::JSValue,
) -> qjs::JSValue {
    // SAFETY: only QuickJS calls this.
    unsafe { answer(context, (qjs::JS_UNDEFINED, count, values), Hooks::job) }
}

extern "C" fn marker(_: *mut qjs::JSContext, _: c_int, _: *mut qjs::JSValue) -> qjs::JSValue {
    qjs::JS_UNDEFINED
}

unsafe extern "C" fn interrupt(_: *mut qjs::JSContext, opaque: *mut c_void) -> c_int {
    // SAFETY: QuickJS passes back the pointer that it was given, here and below.
    unsafe { owner(opaque) }
        .inspect(|(vm, _)| vm.put_off_collection())
        .and_then(|(vm, hooks)| vm.holding_panic(|| hooks.should_interrupt()))
        .unwrap_or(true)
        .into()
}

unsafe extern "C" fn promise(
    _: *mut qjs::JSContext,
    kind: qjs::JSPromiseHookType,
    promise: qjs::JSValue,
    _: qjs::JSValue,
    opaque: *mut c_void,
) {
    let event = match kind {
        qjs::JSPromiseHookType_JS_PROMISE_HOOK_INIT => PromiseEvent::Created,
        qjs::JSPromiseHookType_JS_PROMISE_HOOK_RESOLVE => PromiseEvent::Fulfilled,
        _ => return,
    };
    // SAFETY: as above.
    if let Some((vm, hooks)) = unsafe { owner(opaque) } {
        vm.holding_panic(|| hooks.promise(event, Js::from_borrowed(&vm, promise)));
    }
}

unsafe extern "C" fn rejection(
    _: *mut qjs::JSContext,
    promise: qjs::JSValue,
    reason: qjs::JSValue,
    is_handled: bool,
    opaque: *mut c_void,
) {
    // SAFETY: as above.
    if let Some((vm, hooks)) = unsafe { owner(opaque) } {
        let event = if is_handled {
            PromiseEvent::HandledLate
        } else {
            PromiseEvent::RejectedUnhandled(Js::from_borrowed(&vm, reason))
        };
        vm.holding_panic(|| hooks.promise(event, Js::from_borrowed(&vm, promise)));
    }
}

unsafe extern "C" fn resolve(
    context: *mut qjs::JSContext,
    importer: *const c_char,
    specifier: *const c_char,
    opaque: *mut c_void,
) -> *mut c_char {
    // SAFETY: as above; both names end in a zero.
    let (found, [importer, specifier]) =
        unsafe { (owner(opaque), [importer, specifier].map(|name| CStr::from_ptr(name).to_string_lossy())) };
    let name = found.and_then(|(vm, hooks)| {
        CString::new(vm.holding_panic(|| hooks.resolve(&importer, &specifier))?.ok()?).ok()
    });
    // SAFETY: the name ends in a zero, and QuickJS frees the copy.
    name.map_or(null_mut(), |name| unsafe { qjs::js_strdup(context, name.as_ptr()) })
}

unsafe extern "C" fn load(
    _: *mut qjs::JSContext,
    name: *const c_char,
    opaque: *mut c_void,
    _: qjs::JSValue,
) -> *mut qjs::JSModuleDef {
    // SAFETY: as above; the name ends in a zero.
    let (found, name) = unsafe { (owner(opaque), CStr::from_ptr(name).to_string_lossy()) };
    // The context keeps its modules, so the address outlives this reference.
    let module = found
        .and_then(|(vm, hooks)| {
            vm.holding_panic(|| hooks.load(&name).inspect(|module| _ = vm.lend(module)))?.ok()
        })
        .filter(|module| module.tag() == qjs::JS_TAG_MODULE);
    module.map_or(null_mut(), |module| module.address() as *mut _)
}

unsafe extern "C" fn import_later(
    context: *mut qjs::JSContext,
    importer: *const c_char,
    specifier: *const c_char,
    promise: qjs::JSValue,
    _: qjs::JSValue,
    opaque: *mut c_void,
) {
    // SAFETY: as above; both names end in a zero.
    let (found, [importer, specifier]) =
        unsafe { (owner(opaque), [importer, specifier].map(|name| CStr::from_ptr(name).to_string_lossy())) };
    // SAFETY: the promise's functions are ours to free.
    let Some((vm, hooks)) = found else { return unsafe { qjs::JS_FreeValue(context, promise) } };
    // The hook rejects the promise itself, and so fails only once the run is over.
    let result = vm.holding_panic(|| hooks.import_later(&importer, &specifier, Js::from_owned(&vm, promise)));
    drop(result.and_then(Result::err).map(|pending| vm.catch(pending)));
}

impl Vm {
    /// `None` if `hook` panicked.
    #[inline]
    fn holding_panic<T>(&self, hook: impl FnOnce() -> T) -> Option<T> {
        catch_unwind(AssertUnwindSafe(hook)).map_err(|panic| self.panic.set(Some(panic))).ok()
    }

    /// Goes on with the panic of a hook, if there was one.
    #[inline]
    pub fn resume_panic(&self) {
        if let Some(panic) = self.panic.take() {
            resume_unwind(panic);
        }
    }

    pub(super) fn install_hooks(self: &Rc<Self>) {
        let (runtime, opaque) = (self.runtime.as_ptr(), Rc::as_ptr(self) as *mut c_void);
        // SAFETY: the machine frees the runtime before its own memory goes, so `opaque` stays valid.
        unsafe {
            qjs::JS_SetContextOpaque(self.context(), opaque);
            qjs::JS_SetInterruptHandler(runtime, Some(interrupt), opaque);
            qjs::JS_SetPromiseHook(runtime, Some(promise), opaque);
            qjs::JS_SetHostPromiseRejectionTracker(runtime, Some(rejection), opaque);
            qjs::JS_SetModuleLoaderFunc2(runtime, Some(resolve), Some(load), None, opaque);
            qjs::JS_SetDynamicImportFunc(runtime, Some(import_later), opaque);
        }
    }

    /// A function that calls [`Hooks::native`] with `number`.
    pub fn function(self: &Rc<Self>, name: &CStr, number: usize) -> Attempt {
        let with_number: qjs::JSCFunctionMagic = Some(native);
        // SAFETY: QuickJS keeps all kinds of function in one union, and calls this kind with its number.
        self.own(unsafe {
            let function = std::mem::transmute::<qjs::JSCFunctionMagic, qjs::JSCFunction>(with_number);
            qjs::JS_NewCFunction2(
                self.context(),
                function,
                name.as_ptr(),
                0,
                qjs::JSCFunctionEnum_JS_CFUNC_generic_magic,
                number as c_int,
            )
        })
    }

    /// Queues a job that calls [`Hooks::job`] with `arguments`.
    pub fn enqueue(&self, arguments: [&Js; 2]) -> Attempt<()> {
        let mut values = arguments.map(|value| self.lend(value));
        // SAFETY: the job takes its own references to the values.
        if unsafe { qjs::JS_EnqueueJob(self.context(), Some(job), 2, values.as_mut_ptr()) } < 0 {
            Err(Pending(()))
        } else {
            Ok(())
        }
    }

    /// Queues a job that does nothing but hold a place; false if memory was refused.
    pub fn enqueue_marker(&self) -> bool {
        // SAFETY: the job has no arguments.
        unsafe { qjs::JS_EnqueueJob(self.marker_context.as_ptr(), Some(marker), 0, null_mut()) >= 0 }
    }
}
