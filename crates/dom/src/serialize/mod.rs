//! Turning trees back into markup. Both serializers keep their own stack, so depth is no danger.

mod html;
mod xml;

pub use html::ShadowSerialization;

use crate::{Dom, Element, NodeId};

/// What a serializer has yet to write. `End` is what it needs to close a node.
enum Step<End> {
    Node(NodeId),
    /// A node and then its following siblings.
    Siblings(NodeId),
    End(End),
}

impl Dom {
    /// `innerHTML`, in the syntax of the node's document.
    pub fn inner_markup(&self, node: NodeId) -> String {
        if self.document(node).is_html() {
            return self.inner_html(node, &ShadowSerialization::default());
        }
        self.children(self.template_contents(node).unwrap_or(node)).map(|child| self.serialize_xml(child)).collect()
    }

    /// `outerHTML`, in the syntax of the node's document.
    pub fn outer_markup(&self, node: NodeId) -> String {
        if self.document(node).is_html() { self.outer_html(node) } else { self.serialize_xml(node) }
    }

    fn plan_siblings<End>(&self, first: NodeId, steps: &mut Vec<Step<End>>) {
        steps.extend(self.next_sibling(first).map(Step::Siblings));
        steps.push(Step::Node(first));
    }

    fn first_serialized_child(&self, node: NodeId) -> Option<NodeId> {
        self.first_child(self.template_contents(node).unwrap_or(node))
    }
}

/// <https://html.spec.whatwg.org/#serializes-as-void>
fn is_void(element: &Element) -> bool {
    #[rustfmt::skip]
    const VOID: [&str; 18] = [
        "area", "base", "basefont", "bgsound", "br", "col", "embed", "frame", "hr", "img", "input", "keygen", "link",
        "meta", "param", "source", "track", "wbr",
    ];
    element.is_html() && VOID.contains(&&**element.local_name())
}

/// Appends `text` with `&`, `<`, `>` and the characters in `also` as references.
fn escape(out: &mut String, text: &str, also: &[char]) {
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            _ if !also.contains(&c) => out.push(c),
            '"' => out.push_str("&quot;"),
            '\u{a0}' => out.push_str("&nbsp;"),
            _ => out.push_str(&format!("&#{};", u32::from(c))),
        }
    }
}
