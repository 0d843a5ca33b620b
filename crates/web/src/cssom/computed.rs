//! <https://drafts.csswg.org/cssom/#dom-window-getcomputedstyle>

use surefoot_bindings::{Api, Cx};
use surefoot_dom::NodeId;
use surefoot_style::{Arc, ComputedValues, PseudoElement, Styles, computed_property_names, computed_value};

use super::{pseudo_element, update_style};
use crate::view;

pub fn register(api: &mut Api) {
    api.function("computedValue", |cx: &Cx, element: NodeId, name: String, pseudo: Option<String>| {
        let pseudo = pseudo.as_deref().and_then(pseudo_element);
        let Some(style) = resolve(cx, element, pseudo) else { return String::new() };
        computed_value(&style, &name, &mut |longhand| {
            if let Some(value) = keyword_in_use(cx, element, pseudo, &style, longhand) {
                return Some(value.to_owned());
            }
            let asks_layout = pseudo.is_none() && depends_on_layout(&style, longhand);
            asks_layout.then(|| view::resolved_value(cx, element, longhand))?
        })
    });
    api.function("computedNames", |cx: &Cx, element: NodeId| {
        resolve(cx, element, None).map_or_else(Vec::new, |_| computed_property_names())
    });
}

fn resolve(cx: &Cx, element: NodeId, pseudo: Option<PseudoElement>) -> Option<Arc<ComputedValues>> {
    let document = cx.dom().owner_document(element);
    update_style(cx, document);
    if !cx.state::<Styles>().containers(document).is_empty() {
        view::update_layout(cx, document);
    }
    cx.state::<Styles>().resolve(&cx.dom(), element, pseudo)
}

/// <https://drafts.csswg.org/cssom/#resolved-values>. Layout is dear, so a length that is already known skips it.
fn depends_on_layout(style: &ComputedValues, longhand: &str) -> bool {
    let is_length =
        || computed_value(style, longhand, &mut |_| None).strip_suffix("px").is_some_and(|n| n.parse::<f32>().is_ok());
    match longhand {
        "width" | "height" | "transform-origin" | "perspective-origin" => true,
        "grid-template-columns" | "grid-template-rows" => true,
        "transform" => !style.get_box().transform.0.is_empty(),
        "top" | "right" | "bottom" | "left" => !is_length(),
        _ => (longhand.starts_with("margin-") || longhand.starts_with("padding-")) && !is_length(),
    }
}

/// What `normal` content and an `auto` minimum size mean for this box.
fn keyword_in_use(
    cx: &Cx,
    element: NodeId,
    pseudo: Option<PseudoElement>,
    style: &ComputedValues,
    longhand: &str,
) -> Option<&'static str> {
    let is = |keyword| computed_value(style, longhand, &mut |_| None) == keyword;
    let is_item = || {
        let (dom, styles) = (cx.dom(), cx.state::<Styles>());
        let parent =
            dom.flat_ancestors(element).map_while(|node| styles.computed(node)).find(|it| !it.is_display_contents());
        parent.is_some_and(|parent| parent.clone_display().is_item_container())
    };
    match longhand {
        "content" if pseudo.is_some_and(|pseudo| pseudo.is_before_or_after()) && is("normal") => Some("none"),
        "min-width" | "min-height" if is("auto") && !is_item() => Some("0px"),
        _ => None,
    }
}
