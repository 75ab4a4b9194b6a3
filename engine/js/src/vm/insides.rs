//! What a value holds that a script can reach only slowly, or not at all.

use std::rc::Rc;

use rquickjs_sys as qjs;

use super::types::{Attempt, Js, Pending, Vm};

impl Js {
    /// Reads what a `Uint8Array` shows. `read` is a plain function, and so can reach no script that might detach it.
    pub fn read_views<const N: usize, A, T>(
        views: [Js; N],
        given: A,
        read: fn([&[u8]; N], A) -> T,
    ) -> Attempt<T> {
        let mut all = [&[][..]; N];
        for (view, bytes) in views.iter().zip(&mut all) {
            let mut length = 0;
            // SAFETY: the value is only borrowed; anything but such an array throws.
            let start = unsafe { qjs::JS_GetUint8Array(view.vm.context(), &mut length, view.raw) };
            if start.is_null() {
                return Err(Pending(()));
            }
            // SAFETY: the array has `length` bytes, and `views` keeps it until `read` has returned.
            *bytes = unsafe { std::slice::from_raw_parts(start, length as usize) };
        }
        Ok(read(all, given))
    }

    /// ECMAScript's `ToString`, lone surrogates included.
    pub fn to_code_units(&self) -> Attempt<Vec<u16>> {
        let (context, mut length) = (self.vm.context(), 0);
        // SAFETY: the value is only borrowed.
        let start = unsafe { qjs::JS_ToCStringLenUTF16(context, &mut length, self.raw) };
        if start.is_null() {
            return Err(Pending(()));
        }
        // SAFETY: the string has `length` units, and is ours to free once they are copied.
        unsafe {
            let units = std::slice::from_raw_parts(start, length as usize).to_vec();
            qjs::JS_FreeCStringUTF16(context, start);
            Ok(units)
        }
    }

    /// The name of an object's class within QuickJS, such as `Map`, whatever its prototype and its tag say.
    pub fn class_name(&self) -> Attempt {
        let (vm, context) = (&self.vm, self.vm.context());
        if !self.is_object() {
            return Ok(vm.undefined());
        }
        // SAFETY: the value is a live object, and its class's name is ours to free.
        unsafe {
            if qjs::JS_IsProxy(self.raw) {
                return vm.string("Proxy");
            }
            let name = qjs::JS_GetClassName(vm.runtime.as_ptr(), qjs::JS_GetClassID(self.raw));
            let text = vm.own(qjs::JS_AtomToString(context, name));
            qjs::JS_FreeAtom(context, name);
            text
        }
    }

    /// Of a proxy, its target and its handler.
    pub fn proxy_parts(&self) -> Attempt<[Js; 2]> {
        let (vm, context) = (&self.vm, self.vm.context());
        // SAFETY: the value is only borrowed; anything but a live proxy throws.
        unsafe {
            Ok([
                vm.own(qjs::JS_GetProxyTarget(context, self.raw))?,
                vm.own(qjs::JS_GetProxyHandler(context, self.raw))?,
            ])
        }
    }

    /// Has a promise call `reaction` however it settles, and reads none of its properties.
    pub fn when_settled(&self, reaction: &Js) -> Attempt<()> {
        let reaction = self.vm.lend(reaction);
        // SAFETY: the values are only borrowed; anything but a promise throws.
        self.vm.own(unsafe { qjs::JS_PromiseThen(self.vm.context(), self.raw, reaction, reaction) }).map(drop)
    }
}

impl Vm {
    pub fn string_of_code_units(self: &Rc<Self>, units: &[u16]) -> Attempt {
        // SAFETY: the pointer and the length are those of `units`, which are copied.
        let make = || unsafe { qjs::JS_NewStringUTF16(self.context(), units.as_ptr(), units.len() as _) };
        self.own(self.memory.uncounted(make))
    }

    pub fn holds(&self, value: &Js) -> bool {
        std::ptr::eq(&*value.vm, self)
    }
}
