//! The running script's stack, as the `CallSite` objects of V8's stack trace API.

use std::ffi::c_int;
use std::rc::Rc;

use rquickjs_sys as qjs;

use super::types::{Attempt, Js, Vm};

/// The most that QuickJS gives.
const FRAMES: f64 = 64.0;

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

    /// Innermost first, whatever the script has set its own traces to.
    pub fn call_sites(self: &Rc<Self>) -> Attempt<Vec<Js>> {
        let [error, prepare] = self.tracing.get().map(|value| Js::from_borrowed(self, value));
        let swap = |name, value| error.get(name).and_then(|old| error.set(name, value).map(|()| old));
        let (limit, prepare) =
            (swap("stackTraceLimit", self.number(FRAMES))?, swap("prepareStackTrace", prepare)?);
        let traced = self.error();
        swap("stackTraceLimit", limit)?;
        swap("prepareStackTrace", prepare)?;
        traced?.get("stack")?.items()
    }
}
