//! The running script's stack, as the `CallSite` objects of V8's stack trace API.

use std::ffi::c_int;
use std::rc::Rc;

use loopsim_core::CallStack;
use rquickjs_sys as qjs;

use super::types::{Attempt, Js, Vm};

const CALLS_PER_INTERRUPT: u32 = 10_000;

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
        self.tracing.set([self.globals().get("Error")?, prepare].map(Js::into_raw));
        Ok(())
    }

    /// Has the next call or branch ask [`Hooks::should_interrupt`](super::Hooks::should_interrupt). QuickJS's
    /// countdown cannot be set, so calls use it up until the hook `was_asked`, and then all but one of the next.
    pub fn interrupt_next(self: &Rc<Self>, was_asked: impl Fn() -> bool) -> Attempt<()> {
        let harmless = Js::from_borrowed(self, self.tracing.get()[1]);
        while !was_asked() {
            harmless.call(None, &[])?;
        }
        (1..CALLS_PER_INTERRUPT).try_for_each(|_| harmless.call(None, &[]).map(drop))
    }

    /// Innermost first, whatever the script has set its own traces to.
    pub fn call_sites(self: &Rc<Self>) -> Attempt<Vec<Js>> {
        let [error, prepare] = self.tracing.get().map(|value| Js::from_borrowed(self, value));
        let swap = |name, value| error.get(name).and_then(|old| error.set(name, value).map(|()| old));
        let (limit, prepare) = (
            swap("stackTraceLimit", self.number(CallStack::DEEPEST as f64))?,
            swap("prepareStackTrace", prepare)?,
        );
        let traced = self.error();
        swap("stackTraceLimit", limit)?;
        swap("prepareStackTrace", prepare)?;
        traced?.get("stack")?.items()
    }
}
