//! <https://dom.spec.whatwg.org/#scope-match-a-selectors-string>

use std::rc::Rc;

use rustc_hash::FxHashMap;
use surefoot_bindings::{Api, Cx, Error, IntoJs, Result, Value};
use surefoot_dom::NodeId;
use surefoot_style::Selectors;

const MAX_CACHED_SELECTORS: usize = 1024;

#[derive(Default)]
struct Cache(FxHashMap<String, Rc<Selectors>>);

pub fn register(api: &mut Api) {
    for interface in ["Document", "DocumentFragment", "Element"] {
        api.interface(interface)
            .method("querySelector", move |cx: &Cx, this: NodeId, text: String| -> Result<Option<NodeId>> {
                Ok(parse(cx, text, "querySelector", interface)?.first(&cx.dom(), this))
            })
            .method("querySelectorAll", move |cx: &Cx, this: NodeId, text: String| -> Result<Value> {
                let found = parse(cx, text, "querySelectorAll", interface)?.all(&cx.dom(), this);
                cx.call_module("dom/collections.js", "staticNodeList", &[found.into_js(cx)?])
            });
    }
    for name in ["matches", "webkitMatchesSelector"] {
        api.interface("Element").method(name, move |cx: &Cx, this: NodeId, text: String| -> Result<bool> {
            Ok(parse(cx, text, name, "Element")?.matches(&cx.dom(), this))
        });
    }
    api.interface("Element").method("closest", |cx: &Cx, this: NodeId, text: String| -> Result<Option<NodeId>> {
        Ok(parse(cx, text, "closest", "Element")?.closest(&cx.dom(), this))
    });
}

fn parse(cx: &Cx, text: String, method: &str, interface: &str) -> Result<Rc<Selectors>> {
    let Cache(cache) = &mut *cx.state::<Cache>();
    if let Some(selectors) = cache.get(&text) {
        return Ok(selectors.clone());
    }
    let selectors = Selectors::parse(&text).map(Rc::new).ok_or_else(|| {
        let message = format!("Failed to execute '{method}' on '{interface}': '{text}' is not a valid selector.");
        Error::dom("SyntaxError", message)
    })?;
    if cache.len() >= MAX_CACHED_SELECTORS {
        cache.clear();
    }
    cache.insert(text, selectors.clone());
    Ok(selectors)
}
