//! The running script's stack, as text or as the `CallSite` objects of V8's stack trace API.

use std::ffi::c_int;
use std::rc::Rc;

use loopsim_core::CallStack;
use rquickjs_sys as qjs;

use super::types::{Attempt, Js, Vm};

const CALLS_PER_INTERRUPT: u32 = 10_000;

/// The places in `Vm::tracing`.
#[derive(Clone, Copy)]
enum Kept {
    Error,
    /// A `prepareStackTrace` that gives the call sites as they are.
    SecondArgument,
    GetPrepare,
    SetPrepare,
    GetStack,
}

unsafe extern "C" fn second_argument(
    context: *mut qjs::JSContext,
    _: qjs::JSValue,
    _: c_int,
    values: *mut qjs::JSValue,
) -> qjs::JSValue {
    // SAFETY: QuickJS pads the arguments to the function's length, which is two.
    unsafe { qjs::JS_DupValue(context, *values.add(1)) }
}

impl Vm {
    pub(super) fn prepare_tracing(self: &Rc<Self>) -> Attempt<()> {
        let kind = qjs::JSCFunctionEnum_JS_CFUNC_generic;
        // SAFETY: the function is of that kind, and its name ends in a zero.
        let prepare = self.own(unsafe {
            qjs::JS_NewCFunction2(self.context(), Some(second_argument), c"".as_ptr(), 2, kind, 0)
        })?;
        let error = self.globals().get("Error")?;
        let [get_prepare, set_prepare] = self.accessors(&error, c"prepareStackTrace");
        let [get_stack, _] = self.accessors(&error.get("prototype")?, c"stack");
        self.tracing.set([error, prepare, get_prepare, set_prepare, get_stack].map(Js::into_raw));
        Ok(())
    }

    fn accessors(self: &Rc<Self>, owner: &Js, name: &'static std::ffi::CStr) -> [Js; 2] {
        let none = qjs::JS_UNDEFINED;
        let mut found = qjs::JSPropertyDescriptor { flags: 0, value: none, getter: none, setter: none };
        // SAFETY: the owner is only borrowed, and the descriptor is given new references or left as it is.
        unsafe { qjs::JS_GetOwnProperty(self.context(), &mut found, self.lend(owner), self.atom(name).raw) };
        let [_, getter, setter] =
            [found.value, found.getter, found.setter].map(|raw| Js::from_owned(self, raw));
        [getter, setter]
    }

    fn kept(self: &Rc<Self>, which: Kept) -> Js {
        Js::from_borrowed(self, self.tracing.get()[which as usize])
    }

    /// An error's trace as QuickJS made it.
    pub fn trace_of(self: &Rc<Self>, error: &Js) -> Attempt {
        self.kept(Kept::GetStack).call(Some(error), &[])
    }

    /// Has the next call or branch ask [`Hooks::should_interrupt`](super::Hooks::should_interrupt). QuickJS's
    /// countdown cannot be set, so calls use it up until the hook `was_asked`, and then all but one of the next.
    pub fn interrupt_next(self: &Rc<Self>, was_asked: impl Fn() -> bool) -> Attempt<()> {
        let harmless = self.kept(Kept::SecondArgument);
        while !was_asked() {
            harmless.call(None, &[])?;
        }
        (1..CALLS_PER_INTERRUPT).try_for_each(|_| harmless.call(None, &[]).map(drop))
    }

    /// Innermost first, whatever the script has set its own traces to.
    pub fn call_sites(self: &Rc<Self>) -> Attempt<Vec<Js>> {
        self.deep_trace(self.kept(Kept::SecondArgument))?.items()
    }

    /// The same as text.
    pub fn deep_text(self: &Rc<Self>) -> Attempt<String> {
        self.deep_trace(self.undefined())?.to_text()
    }

    fn deep_trace(self: &Rc<Self>, prepare: Js) -> Attempt {
        let error = self.kept(Kept::Error);
        let set = |limit, prepare| {
            error.set("stackTraceLimit", limit)?;
            self.kept(Kept::SetPrepare).call(Some(&error), &[prepare])
        };
        let (old_limit, old_prepare) =
            (error.get("stackTraceLimit")?, self.kept(Kept::GetPrepare).call(Some(&error), &[])?);
        set(self.number(CallStack::DEEPEST as f64), prepare)?;
        let traced = self.error();
        set(old_limit, old_prepare)?;
        self.trace_of(&traced?)
    }
}
