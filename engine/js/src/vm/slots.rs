//! Objects with a few hidden values, which cost a third as much to make as the same in properties.

use std::ptr::{NonNull, null_mut};
use std::rc::Rc;

use rquickjs_sys as qjs;

use super::types::{Attempt, Js, Vm};

pub const SLOTS: usize = 5;

type Slots = [qjs::JSValue; SLOTS];

/// # Safety
/// `object` is a live object of the class that `register` made.
unsafe fn slots_of(object: qjs::JSValue) -> Option<NonNull<Slots>> {
    // SAFETY: by the rule above.
    NonNull::new(unsafe { qjs::JS_GetAnyOpaque(object, &mut 0) }.cast())
}

unsafe extern "C" fn finalize(runtime: *mut qjs::JSRuntime, object: qjs::JSValue) {
    // SAFETY: QuickJS calls this once, for an object of the class, which owns its slots and their values.
    unsafe {
        if let Some(slots) = slots_of(object) {
            let slots = Box::from_raw(slots.as_ptr());
            let counted = slots.iter().filter(|value| qjs::JS_VALUE_HAS_REF_COUNT(**value));
            counted.for_each(|value| qjs::JS_FreeValueRT(runtime, *value));
        }
    }
}

unsafe extern "C" fn mark(runtime: *mut qjs::JSRuntime, object: qjs::JSValue, marker: qjs::JS_MarkFunc) {
    // SAFETY: QuickJS calls this for a live object of the class.
    unsafe {
        for value in slots_of(object).into_iter().flat_map(|slots| slots.read()) {
            qjs::JS_MarkValue(runtime, value, marker);
        }
    }
}

/// Makes the class; `None` if memory is refused.
pub(super) fn register(runtime: NonNull<qjs::JSRuntime>) -> Option<qjs::JSClassID> {
    let definition = qjs::JSClassDef {
        class_name: c"Object".as_ptr(),
        finalizer: Some(finalize),
        gc_mark: Some(mark),
        call: None,
        exotic: null_mut(),
    };
    // SAFETY: the runtime is live, and copies the definition.
    unsafe {
        let class = qjs::JS_NewClassID(runtime.as_ptr(), &mut 0);
        (qjs::JS_NewClass(runtime.as_ptr(), class, &definition) == 0).then_some(class)
    }
}

impl Vm {
    #[inline]
    pub fn object_with_slots(self: &Rc<Self>, prototype: &Js, values: [Js; SLOTS]) -> Attempt {
        // SAFETY: the prototype is only borrowed.
        let object = self.own(unsafe {
            qjs::JS_NewObjectProtoClass(self.context(), self.lend(prototype), self.slots_class)
        })?;
        let slots = Box::into_raw(Box::new(values.map(|value| self.take(value))));
        // SAFETY: the object is of the class, and takes over the slots and their values.
        unsafe { qjs::JS_SetOpaque(object.raw, slots.cast()) };
        Ok(object)
    }

    #[inline]
    fn slots(&self, object: &Js) -> Option<NonNull<Slots>> {
        // SAFETY: the value is live; any but an object of the class gives null.
        NonNull::new(unsafe { qjs::JS_GetOpaque(self.lend(object), self.slots_class) }.cast())
    }

    /// `undefined` if there is no such slot.
    pub fn slot(self: &Rc<Self>, object: &Js, at: usize) -> Js {
        // SAFETY: the object keeps its slots and their values live.
        let value = self.slots(object).and_then(|slots| unsafe { slots.read() }.get(at).copied());
        Js::from_borrowed(self, value.unwrap_or(qjs::JS_UNDEFINED))
    }

    #[inline]
    pub fn set_slot(self: &Rc<Self>, object: &Js, at: usize, value: Js) {
        // SAFETY: the object keeps its slots live, and no other reference to them is in use.
        if let Some(slot) = self.slots(object).and_then(|mut slots| unsafe { slots.as_mut() }.get_mut(at)) {
            drop(Js::from_owned(self, std::mem::replace(slot, self.take(value))));
        }
    }
}
