//! The realms that are in use. A discarded realm runs no more tasks, and lasts only while script refers to it.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;
use surefoot_dom::NodeId;
use surefoot_script::{Realm, Value};

use crate::{Api, Cx, Json, Result};

#[derive(Default)]
pub(crate) struct Realms {
    live: RefCell<FxHashMap<u32, Realm>>,
    last_id: Cell<u32>,
}

impl Realms {
    /// A booted realm and its `realm` object. The first realm is given no agent, and makes it.
    pub fn create(&self, agent: Value) -> Result<(Cx, Value)> {
        let id = self.last_id.get() + 1;
        self.last_id.set(id);
        let cx = Cx::of(&Realm::new(id));
        self.live.borrow_mut().insert(id, cx.realm.clone());
        let (module, record) = (cx.realm.object(), cx.realm.object());
        cx.realm.set_data(record.clone());
        cx.realm.define(&record, &cx.string("id"), id.into())?;
        let native = cx.engine.api.get().expect("declared before any realm").instantiate(&cx)?;
        let boot = cx.engine.builtins.instantiate(&cx, "core/boot.js")?;
        let promise = cx.realm.get(&cx.realm.global(), c"Promise")?;
        cx.realm.call(&boot, &Value::UNDEFINED, &[Value::UNDEFINED, module, native, record.clone(), agent, promise])?;
        Ok((cx, record))
    }
}

impl Cx {
    /// The engine seen from another realm, unless that has been discarded.
    pub fn in_realm(&self, id: u32) -> Option<Cx> {
        self.engine.realms.live.borrow().get(&id).map(Cx::of)
    }

    /// The engine seen from the realm of the node's document, or from this one if that is gone.
    pub fn in_realm_of(&self, node: NodeId) -> Cx {
        let dom = self.dom();
        self.in_realm(dom.document(dom.owner_document(node)).realm).unwrap_or_else(|| self.clone())
    }
}

pub(crate) fn register(api: &mut Api) {
    api.function("createRealm", |cx: &Cx, agent: Value| cx.engine.realms.create(agent).map(|(_, record)| record))
        .function("discardRealm", |cx: &Cx, id: u32| {
            cx.schedule().forget_realm(id);
            cx.note_discarded();
            let realm = cx.engine.realms.live.borrow_mut().remove(&id);
            drop(realm);
        })
        .function("notePageLeft", |cx: &Cx| cx.note_page_left())
        .function("builtinFile", |cx: &Cx, path: String| cx.engine.builtins.instantiate(cx, &path))
        .function("manifest", |cx: &Cx| Json(&cx.engine.builtins.manifest))
        .function("installMembers", |cx: &Cx, interface: String, prototype: Value| {
            cx.engine.api.get().expect("declared before any realm").install(cx, &interface, &prototype)
        })
        .function("privateSymbol", |cx: &Cx, description: String| cx.realm.private_symbol(&description))
        .function("isNode", |cx: &Cx, value: Value| cx.node(&value).is_some())
        .function("lookupObject", |cx: &Cx, prototype: Value| cx.realm.new_lookup(&prototype))
        .function("namedGetter", |cx: &Cx, holder: Value, getter: Value, setter: Option<Value>| -> Result<()> {
            if let Some(setter) = setter {
                cx.realm.define(&holder, &cx.named_setter_key(), setter)?;
            }
            Ok(cx.realm.define(&holder, &cx.named_getter_key(), getter)?)
        });
}
