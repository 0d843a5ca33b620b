//! <https://w3c.github.io/DOM-Parsing/#xml-serialization>

use super::{Step, escape, is_void};
use crate::names::qualified_name;
use crate::{Attribute, Doctype, Dom, Element, NodeData, NodeId, QualName, ns};

struct EndTag {
    name: String,
    bindings_before: usize,
}

struct Writer {
    out: String,
    /// Prefixes and their namespaces, innermost last. The empty prefix is the default namespace.
    bindings: Vec<(String, String)>,
    generated_prefixes: u32,
}

impl Dom {
    pub fn serialize_xml(&self, root: NodeId) -> String {
        let bindings = vec![(String::new(), String::new()), ("xml".to_owned(), ns!(xml).to_string())];
        let mut writer = Writer { out: String::new(), bindings, generated_prefixes: 0 };
        let mut steps = vec![Step::Node(root)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Siblings(node) => self.plan_siblings(node, &mut steps),
                Step::Node(node) => {
                    let first_child = self.first_serialized_child(node);
                    steps.extend(writer.start(self.data(node), first_child.is_some()).map(Step::End));
                    steps.extend(first_child.map(Step::Siblings));
                }
                Step::End(EndTag { name, bindings_before }) => {
                    writer.out.extend(["</", &name, ">"]);
                    writer.bindings.truncate(bindings_before);
                }
            }
        }
        writer.out
    }
}

impl Writer {
    /// Returns the tag that closes what it opened.
    fn start(&mut self, data: &NodeData, has_children: bool) -> Option<EndTag> {
        match data {
            NodeData::Element(element) => return self.start_tag(element, has_children),
            NodeData::Text(text) => escape(&mut self.out, text, &[]),
            NodeData::CData(text) => self.out.extend(["<![CDATA[", text, "]]>"]),
            NodeData::Comment(text) => self.out.extend(["<!--", text, "-->"]),
            NodeData::ProcessingInstruction { target, data } => self.out.extend(["<?", target, " ", data, "?>"]),
            NodeData::Doctype(doctype) => self.doctype(doctype),
            _ => {}
        }
        None
    }

    fn doctype(&mut self, Doctype { name, public_id, system_id }: &Doctype) {
        self.out.extend(["<!DOCTYPE ", name]);
        if !public_id.is_empty() {
            self.out.extend([" PUBLIC \"", public_id, "\""]);
        }
        if !system_id.is_empty() {
            self.out.extend([if public_id.is_empty() { " SYSTEM \"" } else { " \"" }, system_id, "\""]);
        }
        self.out.push('>');
    }

    fn start_tag(&mut self, element: &Element, has_children: bool) -> Option<EndTag> {
        let bindings_before = self.bindings.len();
        let prefix = element.name.prefix.as_deref().unwrap_or_default();
        // A declaration that contradicts the element's own name cannot be written.
        let contradicts = |it: &Attribute| declared_prefix(&it.name) == Some(prefix) && it.value != *element.name.ns;
        let attributes = element.attributes.iter().filter(|it| !contradicts(it));
        for attribute in attributes.clone() {
            self.bindings.extend(declared_prefix(&attribute.name).map(|it| (it.to_owned(), attribute.value.clone())));
        }
        let name = qualified_name(&element.name).into_owned();
        self.out.extend(["<", &name]);
        self.declare(prefix, &element.name.ns);
        for attribute in attributes {
            let name = self.attribute_name(&attribute.name);
            self.attribute(&name, &attribute.value);
        }
        if has_children || (element.is_html() && !is_void(element)) {
            self.out.push('>');
            return Some(EndTag { name, bindings_before });
        }
        self.out.push_str(if element.is_html() { " />" } else { "/>" });
        self.bindings.truncate(bindings_before);
        None
    }

    /// Declares a prefix for the attribute's namespace when none is in scope.
    fn attribute_name(&mut self, name: &QualName) -> String {
        if name.ns == ns!() || name.ns == ns!(xmlns) {
            return qualified_name(name).into_owned();
        }
        let is_usable = |prefix: &&str| !prefix.is_empty() && self.namespace_of(prefix) == Some(&name.ns);
        let in_scope = self.bindings.iter().map(|(prefix, _)| prefix.as_str()).rfind(is_usable);
        let own = name.prefix.as_deref().filter(|prefix| self.namespace_of(prefix).is_none());
        let prefix = in_scope.or(own).or((name.ns == ns!(xlink)).then_some("xlink")).map(str::to_owned);
        let prefix = prefix.unwrap_or_else(|| {
            self.generated_prefixes += 1;
            format!("ns{}", self.generated_prefixes)
        });
        self.declare(&prefix, &name.ns);
        format!("{prefix}:{}", &*name.local)
    }

    fn namespace_of(&self, prefix: &str) -> Option<&str> {
        self.bindings.iter().rfind(|(other, _)| other == prefix).map(|(_, namespace)| namespace.as_str())
    }

    fn declare(&mut self, prefix: &str, namespace: &str) {
        if self.namespace_of(prefix) != Some(namespace) {
            self.bindings.push((prefix.to_owned(), namespace.to_owned()));
            self.attribute(&if prefix.is_empty() { "xmlns".to_owned() } else { format!("xmlns:{prefix}") }, namespace);
        }
    }

    fn attribute(&mut self, name: &str, value: &str) {
        self.out.extend([" ", name, "=\""]);
        escape(&mut self.out, value, &['"', '\t', '\n', '\r']);
        self.out.push('"');
    }
}

/// The prefix that an `xmlns` attribute binds, even one that `setAttribute` made without its namespace.
fn declared_prefix(name: &QualName) -> Option<&str> {
    match &*name.local {
        "xmlns" => Some(""),
        local if name.ns == ns!(xmlns) => Some(local),
        local => local.strip_prefix("xmlns:"),
    }
}
