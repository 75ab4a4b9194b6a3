//! A JavaScript value that Rust holds.

use std::ffi::{CString, c_int};
use std::mem::ManuallyDrop;
use std::rc::Rc;

use rquickjs_sys as qjs;

use super::types::{Atom, Attempt, Js, Pending, Vm};

impl Clone for Js {
    #[inline]
    fn clone(&self) -> Js {
        Js::from_borrowed(&self.vm, self.raw)
    }
}

impl Drop for Js {
    #[inline]
    fn drop(&mut self) {
        if self.is_counted() {
            // SAFETY: this is the reference that `self` owns, and its machine is live.
            unsafe { qjs::JS_FreeValue(self.vm.context(), self.raw) };
        }
    }
}

impl Js {
    #[inline]
    pub(super) fn from_owned(vm: &Rc<Vm>, raw: qjs::JSValue) -> Js {
        Js { vm: vm.clone(), raw }
    }

    #[inline]
    pub(super) fn from_borrowed(vm: &Rc<Vm>, raw: qjs::JSValue) -> Js {
        let value = Js::from_owned(vm, raw);
        if value.is_counted() {
            // SAFETY: the caller's reference keeps the value live while this one is added.
            unsafe { qjs::JS_DupValue(vm.context(), raw) };
        }
        value
    }

    #[inline]
    fn name(&self, atom: Atom) -> qjs::JSAtom {
        assert!(atom.runtime == self.vm.runtime, "an atom was given to another machine than its own");
        atom.raw
    }

    #[inline]
    pub(super) fn into_raw(self) -> qjs::JSValue {
        let mut kept = ManuallyDrop::new(self);
        // SAFETY: the field is dropped once, and not used again; the value's reference goes to the caller.
        unsafe { std::ptr::drop_in_place(&raw mut kept.vm) };
        kept.raw
    }

    #[inline]
    pub(super) fn tag(&self) -> c_int {
        // SAFETY: every value has a tag.
        unsafe { qjs::JS_VALUE_GET_NORM_TAG(self.raw) }
    }

    #[inline]
    fn is_counted(&self) -> bool {
        self.tag() < 0
    }

    /// Tells one live object or string from another; 0 for other values.
    #[inline]
    pub fn address(&self) -> usize {
        // SAFETY: a counted value holds a pointer.
        if self.is_counted() { unsafe { qjs::JS_VALUE_GET_PTR(self.raw) as usize } } else { 0 }
    }

    #[inline]
    pub fn is_undefined(&self) -> bool {
        self.tag() == qjs::JS_TAG_UNDEFINED
    }

    #[inline]
    pub fn is_object(&self) -> bool {
        self.tag() == qjs::JS_TAG_OBJECT
    }

    pub fn is_string(&self) -> bool {
        matches!(self.tag(), qjs::JS_TAG_STRING | qjs::JS_TAG_STRING_ROPE)
    }

    pub fn is_boolean(&self) -> bool {
        self.tag() == qjs::JS_TAG_BOOL
    }

    #[inline]
    pub fn is_function(&self) -> bool {
        // SAFETY: the value is live, here and in every call below, which only borrow it.
        unsafe { qjs::JS_IsFunction(self.vm.context(), self.raw) }
    }

    pub fn is_async_function(&self) -> bool {
        // SAFETY: as above.
        unsafe { qjs::JS_IsAsyncFunction(self.raw) }
    }

    pub fn is_error(&self) -> bool {
        // SAFETY: as above.
        unsafe { qjs::JS_IsError(self.raw) }
    }

    /// Of a promise: 0 pending, 1 fulfilled, 2 rejected, with its result.
    pub fn promise_state(&self) -> Option<(i32, Js)> {
        // SAFETY: as above; the result is a new reference.
        unsafe {
            let context = self.vm.context();
            qjs::JS_IsPromise(self.raw).then(|| {
                (
                    qjs::JS_PromiseState(context, self.raw) as i32,
                    Js::from_owned(&self.vm, qjs::JS_PromiseResult(context, self.raw)),
                )
            })
        }
    }

    pub fn is_truthy(&self) -> bool {
        // SAFETY: as above.
        unsafe { qjs::JS_ToBool(self.vm.context(), self.raw) > 0 }
    }

    /// The number, if it is one.
    #[inline]
    pub fn as_number(&self) -> Option<f64> {
        // SAFETY: the tag says what the value holds.
        unsafe {
            match self.tag() {
                qjs::JS_TAG_INT => Some(qjs::JS_VALUE_GET_INT(self.raw).into()),
                qjs::JS_TAG_FLOAT64 => Some(qjs::JS_VALUE_GET_FLOAT64(self.raw)),
                _ => None,
            }
        }
    }

    /// ECMAScript's `ToNumber`.
    #[inline]
    pub fn to_number(&self) -> Attempt<f64> {
        if let Some(number) = self.as_number() {
            return Ok(number);
        }
        let mut number = 0.0;
        // SAFETY: the value is only borrowed, and `number` only written.
        succeeded(unsafe { qjs::JS_ToFloat64(self.vm.context(), &mut number, self.raw) }).map(|()| number)
    }

    /// ECMAScript's `ToString`; a lone surrogate is replaced.
    pub fn to_text(&self) -> Attempt<String> {
        let mut length = 0;
        // SAFETY: the value is only borrowed.
        let bytes = unsafe { qjs::JS_ToCStringLen2(self.vm.context(), &mut length, self.raw, false) };
        if bytes.is_null() {
            return Err(Pending(()));
        }
        // SAFETY: the string has `length` bytes, and is ours to free once they are copied.
        unsafe {
            let text = without_surrogates(std::slice::from_raw_parts(bytes.cast(), length as usize));
            qjs::JS_FreeCString(self.vm.context(), bytes);
            Ok(text)
        }
    }

    /// A copy of what an `ArrayBuffer` holds.
    pub fn bytes(&self) -> Attempt<Vec<u8>> {
        let mut length = 0;
        // SAFETY: the value is only borrowed; anything but a buffer throws.
        let start = unsafe { qjs::JS_GetArrayBuffer(self.vm.context(), &mut length, self.raw) };
        // SAFETY: the buffer has `length` bytes, and no script runs while they are copied.
        (!start.is_null())
            .then(|| unsafe { std::slice::from_raw_parts(start, length as usize) }.to_vec())
            .ok_or(Pending(()))
    }

    pub fn get(&self, name: &str) -> Attempt {
        let name = CString::new(name).unwrap_or_default();
        // SAFETY: the name ends in a zero.
        self.vm.own(unsafe { qjs::JS_GetPropertyStr(self.vm.context(), self.raw, name.as_ptr()) })
    }

    #[inline]
    pub fn get_atom(&self, name: Atom) -> Attempt {
        // SAFETY: an atom lives as long as its machine.
        self.vm.own(unsafe { qjs::JS_GetProperty(self.vm.context(), self.raw, self.name(name)) })
    }

    pub fn set(&self, name: &str, value: Js) -> Attempt<()> {
        let name = CString::new(name).unwrap_or_default();
        // SAFETY: the name ends in a zero, and the object takes over the value.
        succeeded(unsafe {
            qjs::JS_SetPropertyStr(self.vm.context(), self.raw, name.as_ptr(), self.vm.take(value))
        })
    }

    /// Gives an object a property of its own, without looking for a setter.
    #[inline]
    pub fn define(&self, name: Atom, value: Js) -> Attempt<()> {
        // SAFETY: the object takes over the value.
        succeeded(unsafe {
            qjs::JS_DefinePropertyValue(
                self.vm.context(),
                self.raw,
                self.name(name),
                self.vm.take(value),
                qjs::JS_PROP_C_W_E as c_int,
            )
        })
    }

    /// The items of an array.
    pub fn items(&self) -> Attempt<Vec<Js>> {
        let length = self
            .get_atom(Atom { runtime: self.vm.runtime, raw: qjs::JS_ATOM_length as qjs::JSAtom })?
            .to_number()? as u32;
        // SAFETY: the value is only borrowed.
        let item = |index| unsafe { qjs::JS_GetPropertyUint32(self.vm.context(), self.raw, index) };
        (0..length).map(|index| self.vm.own(item(index))).collect()
    }

    #[inline]
    pub fn call(&self, this: Option<&Js>, arguments: &[Js]) -> Attempt {
        let mut raw: Vec<_> = arguments.iter().map(|value| self.vm.lend(value)).collect();
        let this = this.map_or(qjs::JS_UNDEFINED, |this| self.vm.lend(this));
        // SAFETY: the callee, `this` and the arguments are live for the call, which only borrows them.
        self.vm.own(unsafe {
            qjs::JS_Call(self.vm.context(), self.raw, this, raw.len() as c_int, raw.as_mut_ptr())
        })
    }
}

fn succeeded(status: c_int) -> Attempt<()> {
    if status < 0 { Err(Pending(())) } else { Ok(()) }
}

/// QuickJS writes a lone surrogate as three bytes, of which only the first is 0xED.
fn without_surrogates(bytes: &[u8]) -> String {
    let replacement = |invalid: &[u8]| if invalid.first() == Some(&0xED) { "\u{fffd}" } else { "" };
    bytes.utf8_chunks().flat_map(|chunk| [chunk.valid(), replacement(chunk.invalid())]).collect()
}
