//! <https://dom.spec.whatwg.org/#interface-document>

use surefoot_bindings::{Api, Cx, Error, FromJs, Result, Value};
use surefoot_dom::{Doctype, Document, Dom, NodeId, QualName, QuirksMode, names, ns};
use url::Url;

use super::node::clone_into;
use super::{mutate, try_mutate};

pub fn register(api: &mut Api) {
    let url = |cx: &Cx, this: NodeId| cx.string(cx.dom().document(this).url.as_str());
    api.interface("Document")
        .getter("URL", url)
        .getter("documentURI", url)
        .getter("contentType", |cx: &Cx, this: NodeId| cx.string(&cx.dom().document(this).content_type))
        .getter("compatMode", |cx: &Cx, this: NodeId| match cx.dom().document(this).quirks_mode {
            QuirksMode::Quirks => "BackCompat",
            _ => "CSS1Compat",
        })
        .getter("doctype", |cx: &Cx, this: NodeId| {
            let dom = cx.dom();
            dom.children(this).find(|&child| dom.node_type(child) == 10)
        })
        .getter("documentElement", |cx: &Cx, this: NodeId| cx.dom().document_element(this))
        .getter("head", |cx: &Cx, this: NodeId| cx.dom().head(this))
        .getter("body", |cx: &Cx, this: NodeId| cx.dom().body(this))
        .setter("body", set_body)
        .method("importNode", |cx: &Cx, this: NodeId, node: NodeId, deep: bool| {
            refuse_document(cx, node).and_then(|()| clone_into(cx, node, this, deep))
        })
        .method("adoptNode", adopt);
    register_factories(api);

    api.function("createDocument", |cx: &Cx, content_type: String, url: Option<String>| {
        let url = url.and_then(|url| Url::parse(&url).ok()).unwrap_or_else(Document::blank_url);
        create(cx, |dom| dom.create_document(&content_type, url, cx.realm.id()))
    });
    api.function("createDoctype", |cx: &Cx, document: NodeId, name: String, public_id: String, system_id: String| {
        if name.contains(|c: char| c.is_ascii_whitespace() || c == '\0' || c == '>') {
            return Err(names::invalid_name(&name).into());
        }
        create(cx, |dom| dom.create_doctype(dom.owner_document(document), Doctype { name, public_id, system_id }))
    });
    api.function("setDocumentUrl", |cx: &Cx, document: NodeId, url: String| -> Result<()> {
        cx.dom_mut().document_mut(document).url = Url::parse(&url).map_err(|it| Error::type_error(it.to_string()))?;
        Ok(())
    });
    api.function("makeUndetectable", |cx: &Cx, object: Value| cx.realm.make_undetectable(&object));
    api.function("isCustomElementName", |_: &Cx, name: String| names::is_custom_element_name(&name));
}

fn register_factories(api: &mut Api) {
    api.interface("Document")
        .method("createElement", create_element)
        .method("createElementNS", |cx: &Cx, this: NodeId, namespace: Option<String>, name: String, options: Value| {
            let name = names::validate_and_extract(namespace.as_deref(), &name, names::is_element_name)?;
            create_named(cx, this, name, &options)
        })
        .method("createDocumentFragment", |cx: &Cx, this: NodeId| {
            create(cx, |dom| dom.create_fragment(dom.owner_document(this)))
        })
        .method("createTextNode", |cx: &Cx, this: NodeId, data: String| {
            create(cx, |dom| dom.create_text(dom.owner_document(this), data))
        })
        .method("createComment", |cx: &Cx, this: NodeId, data: String| {
            create(cx, |dom| dom.create_comment(dom.owner_document(this), data))
        })
        .method("createCDATASection", |cx: &Cx, this: NodeId, data: String| {
            if cx.dom().document(this).is_html() {
                return Err(Error::dom("NotSupportedError", "This operation is not supported for HTML documents."));
            }
            refuse_delimiter(&data, "]]>")?;
            create(cx, |dom| dom.create_cdata(dom.owner_document(this), data))
        })
        .method("createProcessingInstruction", |cx: &Cx, this: NodeId, target: String, data: String| {
            if !names::is_xml_name(&target) {
                return Err(names::invalid_name(&target).into());
            }
            refuse_delimiter(&data, "?>")?;
            create(cx, |dom| dom.create_processing_instruction(dom.owner_document(this), target, data))
        })
        .method("createAttribute", |cx: &Cx, this: NodeId, name: String| {
            let name = QualName::new(None, ns!(), local_name_in(cx, this, name, names::is_attribute_name)?);
            create(cx, |dom| dom.create_attr(dom.owner_document(this), name, String::new()))
        })
        .method("createAttributeNS", |cx: &Cx, this: NodeId, namespace: Option<String>, name: String| {
            let name = names::validate_and_extract(namespace.as_deref(), &name, names::is_attribute_name)?;
            create(cx, |dom| dom.create_attr(dom.owner_document(this), name, String::new()))
        });
}

fn create(cx: &Cx, make: impl FnOnce(&mut Dom) -> NodeId) -> Result<NodeId> {
    try_mutate(cx, |dom| dom.ensure_room().map(|()| make(dom)))
}

/// Checks a name, and lowers its case for an HTML document.
fn local_name_in(
    cx: &Cx,
    document: NodeId,
    mut name: String,
    is_valid: fn(&str) -> bool,
) -> Result<surefoot_dom::LocalName> {
    if !is_valid(&name) {
        return Err(names::invalid_name(&name).into());
    }
    if cx.dom().document(document).is_html() {
        name.make_ascii_lowercase();
    }
    Ok(name.into())
}

fn create_element(cx: &Cx, this: NodeId, name: String, options: Value) -> Result<Value> {
    let local = local_name_in(cx, this, name, names::is_element_name)?;
    let is_html = matches!(cx.dom().document(this).content_type.as_str(), "text/html" | "application/xhtml+xml");
    create_named(cx, this, QualName::new(None, if is_html { ns!(html) } else { ns!() }, local), &options)
}

/// <https://dom.spec.whatwg.org/#concept-create-element>, with the synchronous custom elements flag.
fn create_named(cx: &Cx, document: NodeId, name: QualName, options: &Value) -> Result<Value> {
    let is = is_option(cx, options)?;
    let may_be_custom = name.ns == ns!(html) && name.prefix.is_none() && cx.dom().is_custom_name_defined(&name.local);
    if may_be_custom && cx.dom().document(document).is_active() {
        let owner = cx.in_realm_of(document);
        let element = owner.call_module("dom/custom-elements.js", "constructNamed", &[owner.string(&name.local)])?;
        if element.is_object() {
            return Ok(element);
        }
    }
    create(cx, |dom| dom.create_element(dom.owner_document(document), name, is)).map(|element| cx.wrap(element))
}

fn is_option(cx: &Cx, options: &Value) -> Result<Option<String>> {
    if options.is_object() { Option::from_js(cx, &cx.realm.get(options, c"is")?) } else { Ok(None) }
}

fn refuse_delimiter(data: &str, delimiter: &str) -> Result<()> {
    if data.contains(delimiter) {
        return Err(Error::dom("InvalidCharacterError", format!("The data provided contains '{delimiter}'.")));
    }
    Ok(())
}

fn refuse_document(cx: &Cx, node: NodeId) -> Result<()> {
    if cx.dom().is_document(node) {
        return Err(Error::dom(
            "NotSupportedError",
            "The node provided is a document, which may not change documents.",
        ));
    }
    Ok(())
}

fn adopt(cx: &Cx, this: NodeId, node: NodeId) -> Result<NodeId> {
    refuse_document(cx, node)?;
    if cx.dom().host(node).is_some() {
        return Err(Error::dom(
            "HierarchyRequestError",
            "The node provided is a shadow root, which may not be adopted.",
        ));
    }
    mutate(cx, |dom| {
        if let Some((owner, name)) = dom.attr_data(node).and_then(|attr| Some((attr.owner?, attr.name.clone()))) {
            dom.remove_attribute_ns(owner, &name.ns, &name.local);
        }
        dom.adopt(node, dom.owner_document(this));
        node
    })
}

/// <https://html.spec.whatwg.org/#dom-document-body>
fn set_body(cx: &Cx, this: NodeId, body: NodeId) -> Result<()> {
    let is_body = cx.dom().html_name(body).is_some_and(|name| matches!(&**name, "body" | "frameset"));
    let Some(root) = cx.dom().document_element(this).filter(|_| is_body) else {
        return Err(Error::dom("HierarchyRequestError", "The body must be a body or frameset in a root element."));
    };
    try_mutate(cx, |dom| match dom.body(this) {
        Some(old) if old == body => Ok(()),
        Some(old) => dom.replace_child(root, body, old),
        None => dom.pre_insert(root, body, None),
    })
}
