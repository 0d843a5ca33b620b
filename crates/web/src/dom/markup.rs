//! Markup in and out of elements: <https://html.spec.whatwg.org/#dom-parsing-and-serialization>

use surefoot_bindings::{Api, Cx, FromJs, Result, Value};
use surefoot_dom::{Dom, DomError, FragmentOptions, NodeId, ShadowSerialization, local_name};

use super::element::adjacent_place;
use super::removal::{blur_children, blur_subtree};
use super::{NullIsEmpty, try_mutate};

pub fn register(api: &mut Api) {
    for interface in ["Element", "ShadowRoot"] {
        api.interface(interface)
            .getter("innerHTML", |cx: &Cx, this: NodeId| cx.dom().inner_markup(this))
            .setter("innerHTML", |cx: &Cx, this: NodeId, markup: NullIsEmpty| {
                set_inner(cx, this, &markup.0, FragmentOptions::default())
            })
            .method("setHTMLUnsafe", |cx: &Cx, this: NodeId, markup: String| {
                set_inner(cx, this, &markup, FragmentOptions { allows_shadow_roots: true, ..Default::default() })
            })
            .method("getHTML", get_html);
    }
    api.interface("Element")
        .getter("outerHTML", |cx: &Cx, this: NodeId| cx.dom().outer_markup(this))
        .setter("outerHTML", |cx: &Cx, this: NodeId, markup: NullIsEmpty| {
            blur_subtree(cx, this)?;
            try_mutate(cx, |dom| {
                let Some(parent) = dom.parent(this).filter(|&it| !dom.is_document(it)) else { return Err(no_parent()) };
                let fragment = parse_inside(dom, parent, &markup.0, FragmentOptions::default())?;
                dom.replace_child(parent, fragment, this)
            })
        })
        .method("insertAdjacentHTML", |cx: &Cx, this: NodeId, position: String, markup: String| {
            try_mutate(cx, |dom| {
                let place = adjacent_place(dom, this, &position)?.filter(|&(parent, _)| !dom.is_document(parent));
                let (parent, before) = place.ok_or_else(no_parent)?;
                let fragment = parse_inside(dom, parent, &markup, FragmentOptions::default())?;
                dom.pre_insert(parent, fragment, before)
            })
        });
    api.function("contextualFragment", |cx: &Cx, context: NodeId, markup: String| {
        let options = FragmentOptions { runnable_scripts: true, ..Default::default() };
        try_mutate(cx, |dom| parse_inside(dom, context, &markup, options))
    });
    api.function("serializeXml", |cx: &Cx, node: NodeId| cx.dom().serialize_xml(node));
}

fn no_parent() -> DomError {
    DomError::new("NoModificationAllowedError", "The element has no parent element.")
}

/// Parses markup that will become children of `parent`. Where that is no ordinary element, a body stands in.
fn parse_inside(dom: &mut Dom, parent: NodeId, markup: &str, options: FragmentOptions) -> surefoot_dom::Result<NodeId> {
    let needs_body = !dom.is_element(parent) || dom.is_html(parent, &local_name!("html"));
    let context = if needs_body { dom.create_html_element(dom.owner_document(parent), "body") } else { parent };
    dom.parse_fragment(context, markup, options)
}

fn set_inner(cx: &Cx, this: NodeId, markup: &str, options: FragmentOptions) -> Result<()> {
    blur_children(cx, this)?;
    try_mutate(cx, |dom| {
        let context = dom.host(this).unwrap_or(this);
        let yields_nodes = !markup.is_empty() || dom.is_html(context, &local_name!("html"));
        let fragment = yields_nodes.then(|| dom.parse_fragment(context, markup, options)).transpose()?;
        dom.replace_all(dom.template_contents(this).unwrap_or(this), fragment);
        Ok(())
    })
}

fn get_html(cx: &Cx, this: NodeId, options: Option<Value>) -> Result<String> {
    let mut shadows = ShadowSerialization::default();
    if let Some(options) = options {
        shadows.serializable = cx.realm.to_bool(&cx.realm.get(&options, c"serializableShadowRoots")?);
        shadows.roots = Option::from_js(cx, &cx.realm.get(&options, c"shadowRoots")?)?.unwrap_or_default();
    }
    Ok(cx.dom().inner_html(this, &shadows))
}
