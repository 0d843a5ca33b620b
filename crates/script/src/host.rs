//! Objects that stand for something in Rust, and their collection.
//!
//! A table holds one reference to every host object, so none dies by chance. For a collection, the embedder names
//! groups that live or die whole. The table lends each member's reference to the member before it, making a ring,
//! and the cycle collector frees the rings that nothing else reaches.

use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_void};
use std::ptr::null_mut;

use rquickjs_sys as qjs;

use crate::realm::ffi;
use crate::{Realm, Value, runtime};

struct Entry {
    object: qjs::JSValue,
    key: u64,
    /// During a collection: the references that this object owns.
    next: qjs::JSValue,
    kept: qjs::JSValue,
}

#[derive(Clone, Copy)]
struct Classes {
    plain: qjs::JSClassID,
    named: qjs::JSClassID,
    realm_data: qjs::JSClassID,
}

thread_local! {
    static TABLE: RefCell<Vec<Option<Entry>>> = const { RefCell::new(Vec::new()) };
    static CLASSES: Cell<Classes> = const { Cell::new(Classes { plain: 0, named: 0, realm_data: 0 }) };
}

/// Host objects, by slot, that live or die together.
pub struct Group {
    pub members: Vec<usize>,
    /// A host object outside the group that lives as long as the group does.
    pub keeps: Option<usize>,
}

pub(crate) fn register_classes() {
    let named = Box::leak(Box::new(qjs::JSClassExoticMethods {
        get_own_property: Some(named_property),
        get_own_property_names: None,
        delete_property: None,
        define_own_property: Some(define_named_property),
        has_property: None,
        get_property: None,
        set_property: None,
    }));
    let register = |exotic| {
        let class = qjs::JSClassDef {
            class_name: c"Object".as_ptr(),
            finalizer: Some(finalize),
            gc_mark: Some(mark),
            call: None,
            exotic,
        };
        let mut id = 0;
        // SAFETY: the runtime is live and copies the definition; the exotic methods are never freed.
        unsafe { qjs::JS_NewClass(runtime::raw(), qjs::JS_NewClassID(runtime::raw(), &mut id), &class) };
        id
    };
    CLASSES.set(Classes { plain: register(null_mut()), named: register(named), realm_data: register(null_mut()) });
}

/// A class with no instances: its per-realm prototype slot holds [`Realm::data`].
pub(crate) fn realm_data_class() -> qjs::JSClassID {
    CLASSES.get().realm_data
}

impl Realm {
    /// A host object for an empty `slot`. With `named`, names that it lacks go to [`crate::Embedder::look_up`].
    pub fn new_host(&self, prototype: &Value, slot: usize, key: u64, named: bool) -> Value {
        let class = if named { CLASSES.get().named } else { CLASSES.get().plain };
        let object = self.made(ffi!(self, JS_NewObjectProtoClass(prototype.raw(), class)));
        // SAFETY: the opaque pointer is only ever read back as a number.
        unsafe { qjs::JS_SetOpaque(object.raw(), (slot + 1) as *mut c_void) };
        TABLE.with_borrow_mut(|table| {
            if table.len() <= slot {
                table.resize_with(slot + 1, || None);
            }
            assert!(table[slot].is_none(), "a slot holds one host object");
            let (next, kept) = (qjs::JS_UNDEFINED, qjs::JS_UNDEFINED);
            table[slot] = Some(Entry { object: object.clone().into_raw(), key, next, kept });
        });
        object
    }

    /// An ordinary object, except that names it lacks go to [`crate::Embedder::look_up`].
    pub fn new_lookup(&self, prototype: &Value) -> Value {
        self.made(ffi!(self, JS_NewObjectProtoClass(prototype.raw(), CLASSES.get().named)))
    }
}

impl Value {
    /// The key given to [`Realm::new_host`], if this is a host object.
    #[inline]
    pub fn host_key(&self) -> Option<u64> {
        let slot = slot_of(self.raw())?;
        TABLE.with_borrow(|table| table[slot].as_ref().map(|entry| entry.key))
    }
}

#[inline]
pub fn host_object(slot: usize) -> Option<Value> {
    TABLE.with_borrow(|table| table.get(slot)?.as_ref().map(|entry| Value::borrowed(entry.object)))
}

/// Frees unreachable cycles, and the groups that script no longer reaches. Returns whether each group is still alive.
pub fn collect(groups: &[Group]) -> Vec<bool> {
    TABLE.with_borrow_mut(|table| {
        let object =
            |table: &[Option<Entry>], slot: usize| table[slot].as_ref().expect("members are host objects").object;
        for Group { members, keeps } in groups {
            for (position, &slot) in members.iter().enumerate() {
                let next = object(table, members[(position + 1) % members.len()]);
                let kept = keeps.filter(|_| position == 0).map(|kept| Value::borrowed(object(table, kept)));
                let entry = table[slot].as_mut().expect("members are host objects");
                (entry.next, entry.kept) = (next, kept.unwrap_or_default().into_raw());
            }
        }
    });
    // SAFETY: the runtime is live, and `mark` reports exactly the references that each entry owns.
    unsafe { qjs::JS_RunGC(runtime::raw()) };
    TABLE.with_borrow_mut(|table| {
        for &slot in groups.iter().flat_map(|group| &group.members) {
            if let Some(entry) = &mut table[slot] {
                // The table takes back the ring's reference. It also holds what was kept, so no finalizer runs here.
                entry.next = qjs::JS_UNDEFINED;
                drop(Value::owned(std::mem::replace(&mut entry.kept, qjs::JS_UNDEFINED)));
            }
        }
        groups.iter().map(|group| group.members.iter().any(|&slot| table[slot].is_some())).collect()
    })
}

#[inline]
fn slot_of(object: qjs::JSValue) -> Option<usize> {
    let mut class = 0;
    // SAFETY: accepts any value, and the result is used only for our own classes.
    let opaque = unsafe { qjs::JS_GetAnyOpaque(object, &mut class) } as usize;
    let Classes { plain, named, .. } = CLASSES.get();
    if class == plain || class == named { opaque.checked_sub(1) } else { None }
}

unsafe extern "C" fn mark(runtime: *mut qjs::JSRuntime, object: qjs::JSValue, visit: qjs::JS_MarkFunc) {
    let owned =
        slot_of(object).and_then(|slot| TABLE.with_borrow(|table| table[slot].as_ref().map(|e| [e.next, e.kept])));
    for value in owned.into_iter().flatten() {
        // SAFETY: the entry owns a reference to the value.
        unsafe { qjs::JS_MarkValue(runtime, value, visit) };
    }
}

unsafe extern "C" fn finalize(_: *mut qjs::JSRuntime, object: qjs::JSValue) {
    if let Some(entry) = slot_of(object).and_then(|slot| TABLE.with_borrow_mut(|table| table[slot].take())) {
        drop((Value::owned(entry.next), Value::owned(entry.kept)));
    }
}

unsafe extern "C" fn named_property(
    context: *mut qjs::JSContext,
    descriptor: *mut qjs::JSPropertyDescriptor,
    object: qjs::JSValue,
    atom: qjs::JSAtom,
) -> c_int {
    let realm = Realm::lent(context);
    let name = realm.made(ffi!(realm, JS_AtomToValue(atom)));
    if !name.is_string() {
        return 0;
    }
    match runtime::embedder().look_up(&realm, &Value::borrowed(object), name) {
        Ok(value) if value.is_undefined() => 0,
        Ok(value) => {
            if !descriptor.is_null() {
                let flags = (qjs::JS_PROP_CONFIGURABLE | qjs::JS_PROP_WRITABLE) as c_int;
                let (getter, setter) = (qjs::JS_UNDEFINED, qjs::JS_UNDEFINED);
                // SAFETY: the interpreter passed a descriptor to fill, and takes over the value.
                unsafe {
                    descriptor.write(qjs::JSPropertyDescriptor { flags, value: value.into_raw(), getter, setter })
                };
            }
            1
        }
        Err(thrown) => {
            realm.throw(thrown);
            -1
        }
    }
}

unsafe extern "C" fn define_named_property(
    context: *mut qjs::JSContext,
    object: qjs::JSValue,
    atom: qjs::JSAtom,
    value: qjs::JSValue,
    getter: qjs::JSValue,
    setter: qjs::JSValue,
    flags: c_int,
) -> c_int {
    let realm = Realm::lent(context);
    let name = realm.made(ffi!(realm, JS_AtomToValue(atom)));
    if name.is_string() && flags & qjs::JS_PROP_HAS_VALUE as c_int != 0 {
        match runtime::embedder().assign(&realm, &Value::borrowed(object), name, Value::borrowed(value)) {
            Ok(true) => return 1,
            Ok(false) => {}
            Err(thrown) => {
                realm.throw(thrown);
                return -1;
            }
        }
    }
    let ordinary = flags | qjs::JS_PROP_NO_EXOTIC as c_int;
    // SAFETY: the interpreter lent these arguments for the call, and this function only borrows them in turn.
    unsafe { qjs::JS_DefineProperty(context, object, atom, value, getter, setter, ordinary) }
}
