//! The attribute methods of `Element`, and `Attr`: <https://dom.spec.whatwg.org/#interface-attr>

use surefoot_bindings::{Api, Cx, Error, Result, Value};
use surefoot_dom::{Dom, NodeId, QualName, names, ns};

use super::node::{node_name, node_value};
use super::{mutate, nullable, try_mutate};

pub fn register(api: &mut Api) {
    api.interface("Element")
        .method("hasAttributes", |cx: &Cx, this: NodeId| !cx.dom().attributes(this).is_empty())
        .method("getAttributeNames", |cx: &Cx, this: NodeId| -> Vec<Value> {
            cx.dom().attributes(this).iter().map(|it| cx.string(&names::qualified_name(&it.name))).collect()
        })
        .method("getAttribute", |cx: &Cx, this: NodeId, name: String| {
            nullable(cx, cx.dom().attribute_by_qualified_name(this, &name).map(|it| it.value.as_str()))
        })
        .method("hasAttribute", |cx: &Cx, this: NodeId, name: String| {
            cx.dom().attribute_by_qualified_name(this, &name).is_some()
        })
        .method("setAttribute", |cx: &Cx, this: NodeId, name: String, value: String| {
            try_mutate(cx, |dom| name_to_set(dom, this, &name).map(|name| dom.set_attribute_ns(this, name, value)))
        })
        .method("removeAttribute", |cx: &Cx, this: NodeId, name: String| {
            let name = existing_name(&cx.dom(), this, &name);
            name.map_or(Ok(()), |name| remove(cx, this, &name))
        })
        .method("toggleAttribute", toggle)
        .method("getAttributeNode", |cx: &Cx, this: NodeId, name: String| {
            let name = existing_name(&cx.dom(), this, &name)?;
            cx.dom_mut().attr_node(this, &name)
        });
    register_namespaced(api);
    register_nodes(api);
}

fn register_namespaced(api: &mut Api) {
    fn expanded(namespace: Option<String>, local: String) -> QualName {
        QualName::new(None, namespace.unwrap_or_default().into(), local.into())
    }
    fn get(cx: &Cx, this: NodeId, namespace: Option<String>, local: String) -> Value {
        let name = expanded(namespace, local);
        nullable(cx, cx.dom().element(this).and_then(|element| element.attribute_ns(&name.ns, &name.local)))
    }
    api.interface("Element")
        .method("getAttributeNS", get)
        .method("hasAttributeNS", |cx: &Cx, this: NodeId, namespace: Option<String>, local: String| {
            !get(cx, this, namespace, local).is_null()
        })
        .method("setAttributeNS", |cx: &Cx, this: NodeId, namespace: Option<String>, name: String, value: String| {
            let name = names::validate_and_extract(namespace.as_deref(), &name, names::is_attribute_name)?;
            mutate(cx, |dom| dom.set_attribute_ns(this, name, value))
        })
        .method("removeAttributeNS", |cx: &Cx, this: NodeId, namespace: Option<String>, local: String| {
            remove(cx, this, &expanded(namespace, local))
        })
        .method("getAttributeNodeNS", |cx: &Cx, this: NodeId, namespace: Option<String>, local: String| {
            cx.dom_mut().attr_node(this, &expanded(namespace, local))
        });
}

fn register_nodes(api: &mut Api) {
    api.interface("Element").method("setAttributeNode", set_node).method("setAttributeNodeNS", set_node).method(
        "removeAttributeNode",
        |cx: &Cx, this: NodeId, node: NodeId| {
            let name = cx.dom().attr_data(node).filter(|attr| attr.owner == Some(this)).map(|attr| attr.name.clone());
            let name =
                name.ok_or_else(|| Error::dom("NotFoundError", "The node provided is owned by another element."))?;
            remove(cx, this, &name).map(|()| node)
        },
    );
    api.interface("Attr")
        .getter("name", node_name)
        .getter("value", node_value)
        .setter("value", |cx: &Cx, this: NodeId, value: String| mutate(cx, |dom| dom.set_attr_value(this, value)))
        .getter("ownerElement", |cx: &Cx, this: NodeId| cx.dom().attr_data(this).and_then(|attr| attr.owner))
        .getter("specified", |_: &Cx, _: NodeId| true);
    api.function("attributeCount", |cx: &Cx, element: NodeId| cx.dom().attributes(element).len());
    api.function("attributeAt", |cx: &Cx, element: NodeId, index: u32| {
        let name = cx.dom().attributes(element).get(index as usize)?.name.clone();
        cx.dom_mut().attr_node(element, &name)
    });
}

fn existing_name(dom: &Dom, element: NodeId, name: &str) -> Option<QualName> {
    dom.attribute_by_qualified_name(element, name).map(|attribute| attribute.name.clone())
}

/// The name of the attribute that `setAttribute` changes or adds.
fn name_to_set(dom: &Dom, element: NodeId, name: &str) -> surefoot_dom::Result<QualName> {
    if !names::is_attribute_name(name) {
        return Err(names::invalid_name(name));
    }
    let added = || QualName::new(None, ns!(), dom.fold_attribute_name(element, name).into());
    Ok(existing_name(dom, element, name).unwrap_or_else(added))
}

fn remove(cx: &Cx, element: NodeId, name: &QualName) -> Result<()> {
    mutate(cx, |dom| dom.remove_attribute_ns(element, &name.ns, &name.local))
}

fn toggle(cx: &Cx, this: NodeId, name: String, force: Value) -> Result<bool> {
    let present = cx.dom().attribute_by_qualified_name(this, &name).is_some();
    let name = name_to_set(&cx.dom(), this, &name)?;
    let wanted = if force.is_undefined() { !present } else { cx.realm.to_bool(&force) };
    match (present, wanted) {
        (false, true) => mutate(cx, |dom| dom.set_attribute_ns(this, name, String::new()))?,
        (true, false) => remove(cx, this, &name)?,
        _ => {}
    }
    Ok(wanted)
}

fn set_node(cx: &Cx, this: NodeId, node: NodeId) -> Result<Option<NodeId>> {
    if cx.dom().attr_data(node).is_none() {
        return Err(Error::type_error("parameter 1 is not of type 'Attr'."));
    }
    try_mutate(cx, |dom| dom.set_attr_node(this, node))
}
