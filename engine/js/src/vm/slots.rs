//! Objects with a few hidden values, which cost a third as much to make as the same in properties.

use std::ffi::c_int;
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

/// Tells the function in the first slot of the name, and has QuickJS go on to the prototype.
unsafe extern "C" fn tell_of_miss(
    context: *mut qjs::JSContext,
    _: *mut qjs::JSPropertyDescriptor,
    object: qjs::JSValue,
    name: qjs::JSAtom,
) -> c_int {
    // SAFETY: QuickJS calls this for a live object of the class. Both new values are freed.
    unsafe {
        let Some(slots) = slots_of(object) else { return 0 };
        let mut name = qjs::JS_AtomToValue(context, name);
        let result = qjs::JS_Call(context, slots.read()[0], qjs::JS_UNDEFINED, 1, &mut name);
        let has_thrown = qjs::JS_IsException(result);
        [name, result].into_iter().for_each(|value| qjs::JS_FreeValue(context, value));
        -c_int::from(has_thrown)
    }
}

static WATCHING: qjs::JSClassExoticMethods = qjs::JSClassExoticMethods {
    get_own_property: Some(tell_of_miss),
    get_own_property_names: None,
    delete_property: None,
    define_own_property: None,
    has_property: None,
    get_property: None,
    set_property: None,
};

/// Makes the class, or that of [`Vm::watch_misses`]; `None` if memory is refused.
pub(super) fn register(runtime: NonNull<qjs::JSRuntime>, watches: bool) -> Option<qjs::JSClassID> {
    let definition = qjs::JSClassDef {
        class_name: c"Object".as_ptr(),
        finalizer: Some(finalize),
        gc_mark: Some(mark),
        call: None,
        exotic: if watches { (&raw const WATCHING).cast_mut() } else { null_mut() },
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
        self.object_of(self.slots_class, prototype, values)
    }

    /// An empty link for a chain of prototypes. It calls `watcher` with each name that is looked up through it.
    /// Unlike a `Proxy`, it leaves an unknown global a `ReferenceError`.
    pub fn watch_misses(self: &Rc<Self>, prototype: &Js, watcher: Js) -> Attempt {
        self.object_of(self.watching_class, prototype, std::array::from_fn(|_| watcher.clone()))
    }

    #[inline]
    fn object_of(self: &Rc<Self>, class: qjs::JSClassID, prototype: &Js, values: [Js; SLOTS]) -> Attempt {
        // SAFETY: the prototype is only borrowed.
        let object =
            self.own(unsafe { qjs::JS_NewObjectProtoClass(self.context(), self.lend(prototype), class) })?;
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
