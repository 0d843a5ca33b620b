//! <https://html.spec.whatwg.org/#serialising-html-fragments>

use super::{Step, escape, is_void};
use crate::names::qualified_name;
use crate::{Dom, Element, NodeData, NodeId, ShadowInit};

/// The shadow roots that `getHTML` includes.
#[derive(Default)]
pub struct ShadowSerialization {
    pub serializable: bool,
    pub roots: Vec<NodeId>,
}

impl Dom {
    pub fn inner_html(&self, node: NodeId, shadows: &ShadowSerialization) -> String {
        let mut steps = Vec::new();
        if !self.element(node).is_some_and(is_void) {
            self.plan_html_contents(node, shadows, &mut steps);
        }
        self.write_html(steps, shadows)
    }

    pub fn outer_html(&self, node: NodeId) -> String {
        self.write_html(vec![Step::Node(node)], &ShadowSerialization::default())
    }

    fn plan_html_contents(&self, node: NodeId, shadows: &ShadowSerialization, steps: &mut Vec<Step<NodeId>>) {
        let is_included = |root: &NodeId| {
            shadows.roots.contains(root)
                || self.shadow(*root).is_some_and(|it| shadows.serializable && it.init.serializable)
        };
        steps.extend(self.first_serialized_child(node).map(Step::Siblings));
        steps.extend(self.shadow_root(node).filter(is_included).map(Step::Node));
    }

    fn write_html(&self, mut steps: Vec<Step<NodeId>>, shadows: &ShadowSerialization) -> String {
        let mut out = String::new();
        while let Some(step) = steps.pop() {
            match step {
                Step::Siblings(node) => self.plan_siblings(node, &mut steps),
                Step::Node(node) => {
                    self.write_html_start(&mut out, node);
                    if !self.element(node).is_some_and(is_void) {
                        steps.push(Step::End(node));
                        self.plan_html_contents(node, shadows, &mut steps);
                    }
                }
                Step::End(node) => match self.data(node) {
                    NodeData::Element(element) => out.extend(["</", &qualified_name(&element.name), ">"]),
                    NodeData::ShadowRoot(_) => out.push_str("</template>"),
                    _ => {}
                },
            }
        }
        out
    }

    fn write_html_start(&self, out: &mut String, node: NodeId) {
        match self.data(node) {
            NodeData::Element(element) => write_start_tag(out, element),
            NodeData::ShadowRoot(shadow) => write_shadow_template(out, shadow.init),
            NodeData::Text(text) if self.is_raw_text(node) => out.push_str(text),
            NodeData::Text(text) | NodeData::CData(text) => escape(out, text, &['\u{a0}']),
            NodeData::Comment(text) => out.extend(["<!--", text, "-->"]),
            NodeData::ProcessingInstruction { target, data } => out.extend(["<?", target, " ", data, ">"]),
            NodeData::Doctype(doctype) => out.extend(["<!DOCTYPE ", &doctype.name, ">"]),
            NodeData::Document(_) | NodeData::Fragment { .. } | NodeData::Attr(_) => {}
        }
    }

    fn is_raw_text(&self, text: NodeId) -> bool {
        match self.parent(text).and_then(|parent| self.html_name(parent)).map(|name| &**name) {
            Some("style" | "script" | "xmp" | "iframe" | "noembed" | "noframes" | "plaintext") => true,
            Some("noscript") => self.document(text).active,
            _ => false,
        }
    }
}

fn write_start_tag(out: &mut String, element: &Element) {
    out.extend(["<", &qualified_name(&element.name)]);
    let mut write_attribute = |name: &str, value| {
        out.extend([" ", name, "=\""]);
        escape(out, value, &['"', '\u{a0}']);
        out.push('"');
    };
    if let Some(is) = element.is_value().filter(|_| !element.has_attribute(&"is".into())) {
        write_attribute("is", is);
    }
    for attribute in &element.attributes {
        write_attribute(&qualified_name(&attribute.name), &attribute.value);
    }
    out.push('>');
}

fn write_shadow_template(out: &mut String, init: ShadowInit) {
    out.extend(["<template shadowrootmode=\"", if init.closed { "closed" } else { "open" }, "\""]);
    let flags =
        [("delegatesfocus", init.delegates_focus), ("serializable", init.serializable), ("clonable", init.clonable)];
    for (name, _) in flags.into_iter().filter(|&(_, set)| set) {
        out.extend([" shadowroot", name, "=\"\""]);
    }
    out.push('>');
}
