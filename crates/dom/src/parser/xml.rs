//! A strict, namespace-aware XML parser: <https://www.w3.org/TR/xml/>
//!
//! It loads nothing external, and the entities of an internal subset expand to plain text, once.

use html5ever::data::NAMED_ENTITIES;
use rustc_hash::FxHashMap;

use super::sink::MAX_DEPTH;
use crate::{Doctype, Dom, Effect, Hooks, Namespace, NodeId, QualName, ScriptFlags, names, ns};

/// The most text that the references in one document may expand to.
const MAX_EXPANSION: usize = 16 << 20;

type Parsed<T> = Result<T, String>;

struct OpenElement<'a> {
    node: NodeId,
    name: &'a str,
    bindings_before: usize,
}

struct XmlParser<'a> {
    dom: &'a mut Dom,
    rest: &'a str,
    root: NodeId,
    open: Vec<OpenElement<'a>>,
    /// Prefixes in scope, innermost last. The empty prefix is the default namespace.
    bindings: Vec<(String, Namespace)>,
    entities: FxHashMap<&'a str, &'a str>,
    expanded: usize,
    /// The doctype is one of XHTML's, which declare the entities of HTML.
    is_xhtml: bool,
}

impl Dom {
    /// Parses into a document or fragment, with the namespaces of `context` in scope. The error is for people.
    pub fn parse_xml(&mut self, root: NodeId, context: Option<NodeId>, source: &str) -> Parsed<()> {
        let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let mut bindings = context.map(|context| self.namespaces_in_scope(context)).unwrap_or_default();
        bindings.extend([("xml".to_owned(), ns!(xml)), ("xmlns".to_owned(), ns!(xmlns))]);
        let (open, entities) = Default::default();
        let mut parser =
            XmlParser { dom: self, rest: &source, root, open, bindings, entities, expanded: 0, is_xhtml: false };
        parser.parse().map_err(|reason| {
            let read = &source[..source.len() - parser.rest.len()];
            let column = read.chars().rev().take_while(|&c| c != '\n').count() + 1;
            format!("error on line {} at column {column}: {reason}", read.matches('\n').count() + 1)
        })
    }

    /// Each prefix that is bound at an element, innermost last. The empty prefix is the default namespace.
    pub fn namespaces_in_scope(&self, node: NodeId) -> Vec<(String, Namespace)> {
        let mut bindings = Vec::new();
        for element in self.inclusive_ancestors(node).filter_map(|ancestor| self.element(ancestor)) {
            if element.name.ns != ns!() {
                bindings.push((element.name.prefix.as_deref().unwrap_or_default().to_owned(), element.name.ns.clone()));
            }
            for declaration in element.attributes.iter().filter(|it| it.name.ns == ns!(xmlns)) {
                let prefix = if declaration.name.prefix.is_some() { &*declaration.name.local } else { "" };
                bindings.push((prefix.to_owned(), declaration.value.as_str().into()));
            }
        }
        bindings.reverse();
        bindings
    }
}

impl<'a> XmlParser<'a> {
    fn parse(&mut self) -> Parsed<()> {
        if self.eat("<?xml ") {
            self.until("?>")?;
        }
        while !self.rest.is_empty() {
            self.dom.ensure_room().map_err(|error| error.message)?;
            self.item()?;
        }
        match self.open.last() {
            Some(element) => Err(format!("Premature end of data in tag {}", element.name)),
            None if self.at_top_of_document() && self.dom.document_element(self.root).is_none() => {
                Err("Document is empty".into())
            }
            None => Ok(()),
        }
    }

    fn item(&mut self) -> Parsed<()> {
        let document = self.dom.owner_document(self.root);
        let node = if self.eat("<!--") {
            let text = self.until("--")?;
            self.expect(">")?;
            self.dom.create_comment(document, text)
        } else if self.eat("<![CDATA[") {
            let text = self.until("]]>")?;
            self.dom.create_cdata(document, text)
        } else if self.eat("<!DOCTYPE") {
            let doctype = self.doctype()?;
            self.dom.create_doctype(document, doctype)
        } else if self.eat("<?") {
            let (target, data) = (self.name()?, self.until("?>")?.trim_start());
            if target.eq_ignore_ascii_case("xml") {
                return Err("XML declaration allowed only at the start of the document".into());
            }
            self.dom.create_processing_instruction(document, target.into(), data.into())
        } else if self.eat("</") {
            return self.end_tag();
        } else if self.eat("<") {
            return self.start_tag(document);
        } else {
            let text = self.take_while(|c| c != '<');
            if self.at_top_of_document() && text.trim_ascii().is_empty() {
                return Ok(());
            }
            let text = self.expand(text)?;
            self.dom.create_text(document, text)
        };
        self.append(node)
    }

    fn at_top_of_document(&self) -> bool {
        self.open.is_empty() && self.dom.is_document(self.root)
    }

    fn append(&mut self, node: NodeId) -> Parsed<()> {
        let parent = self.open.last().map_or(self.root, |element| element.node);
        let parent = self.dom.template_contents(parent).unwrap_or(parent);
        self.dom.pre_insert(parent, node, None).map_err(|_| "Extra content outside the root element".into())
    }

    fn start_tag(&mut self, document: NodeId) -> Parsed<()> {
        if self.open.len() >= MAX_DEPTH {
            return Err("Excessive node nesting".into());
        }
        let (name, bindings_before) = (self.name()?, self.bindings.len());
        let mut attributes = Vec::new();
        while self.skip_space() && !self.rest.starts_with(['/', '>']) {
            let (name, value) = self.attribute()?;
            if let Some(prefix) = name.strip_prefix("xmlns:").or((name == "xmlns").then_some("")) {
                self.bindings.push((prefix.to_owned(), value.as_str().into()));
            }
            attributes.push((name, value));
        }
        let node = self.dom.create_element(document, self.resolve(name, true)?, None);
        for (written, value) in attributes {
            let name = self.resolve(written, false)?;
            if self.dom.attributes(node).iter().any(|other| other.name.expanded() == name.expanded()) {
                return Err(format!("Attribute {written} redefined"));
            }
            self.dom.set_attribute_ns(node, name, value);
        }
        if let Some(element) = self.dom.element_mut(node) {
            element.script_flags = ScriptFlags::ALREADY_STARTED;
        }
        self.append(node)?;
        self.open.push(OpenElement { node, name, bindings_before });
        if self.eat("/") {
            self.close(name)?;
        }
        self.expect(">")
    }

    fn attribute(&mut self) -> Parsed<(&'a str, String)> {
        let name = self.name()?;
        self.skip_space();
        self.expect("=")?;
        let value = self.quoted()?;
        if value.contains('<') {
            return Err("Unescaped '<' not allowed in attribute values".into());
        }
        Ok((name, self.expand(&value.replace(['\n', '\t'], " "))?))
    }

    fn end_tag(&mut self) -> Parsed<()> {
        let name = self.name()?;
        self.skip_space();
        self.expect(">")?;
        self.close(name)
    }

    fn close(&mut self, name: &str) -> Parsed<()> {
        let element = self.open.pop_if(|element| element.name == name);
        let element = element.ok_or_else(|| format!("Opening and ending tag mismatch: {name}"))?;
        self.bindings.truncate(element.bindings_before);
        self.dom.queue_effect(element.node, Hooks::PARSED, Effect::Parsed(element.node));
        Ok(())
    }

    fn resolve(&self, name: &str, is_element: bool) -> Parsed<QualName> {
        let bound = |prefix: &str| self.bindings.iter().rfind(|(it, _)| it == prefix).map(|(_, it)| it.clone());
        let Some((prefix, local)) = name.split_once(':') else {
            let namespace = if is_element { bound("") } else { (name == "xmlns").then_some(ns!(xmlns)) };
            return Ok(QualName::new(None, namespace.unwrap_or(ns!()), name.into()));
        };
        let namespace = bound(prefix).ok_or_else(|| format!("Namespace prefix {prefix} on {local} is not defined"))?;
        Ok(QualName::new(Some(prefix.into()), namespace, local.into()))
    }

    fn doctype(&mut self) -> Parsed<Doctype> {
        self.skip_space();
        let name = self.name()?.to_owned();
        self.skip_space();
        let public_id = if self.eat("PUBLIC") { Some(self.quoted()?) } else { None };
        self.is_xhtml = public_id.is_some_and(|id| id.starts_with("-//W3C//DTD XHTML"));
        let system_id = if public_id.is_some() || self.eat("SYSTEM") { self.quoted()? } else { "" };
        self.skip_space();
        if self.eat("[") {
            self.internal_subset()?;
        }
        self.until(">")?;
        Ok(Doctype { name, public_id: public_id.unwrap_or_default().into(), system_id: system_id.into() })
    }

    fn internal_subset(&mut self) -> Parsed<()> {
        loop {
            self.skip_space();
            if self.eat("]") {
                return Ok(());
            }
            if self.eat("<!ENTITY")
                && self.skip_space()
                && let (Ok(name), Ok(value)) = (self.name(), self.quoted())
            {
                self.entities.insert(name, value);
            }
            let end = if self.eat("<!--") { "-->" } else { ">" };
            self.until(end)?;
        }
    }

    /// Replaces character and entity references.
    fn expand(&mut self, text: &str) -> Parsed<String> {
        let mut pieces = text.split('&');
        let mut result = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, after) = piece.split_once(';').ok_or("EntityRef: expecting ';'")?;
            match (character_reference(name), self.entities.get(name)) {
                (Some(character), _) => result.push(character),
                (None, Some(value)) if self.expanded < MAX_EXPANSION => {
                    self.expanded += value.len();
                    result.push_str(value);
                }
                (None, Some(_)) => return Err("Maximum entity amplification exceeded".into()),
                (None, None) => {
                    let known = NAMED_ENTITIES.get(&format!("{name};")).filter(|_| self.is_xhtml);
                    let &(first, second) = known.ok_or_else(|| format!("Entity '{name}' not defined"))?;
                    result.extend([first, second].into_iter().filter(|&code| code != 0).filter_map(char::from_u32));
                }
            }
            result.push_str(after);
        }
        Ok(result)
    }

    fn name(&mut self) -> Parsed<&'a str> {
        let name = self.take_while(names::is_xml_name_char);
        if names::is_xml_name(name) { Ok(name) } else { Err("Invalid name".into()) }
    }

    fn quoted(&mut self) -> Parsed<&'a str> {
        self.skip_space();
        let quote = ["\"", "'"].into_iter().find(|quote| self.eat(quote)).ok_or("Expected a quoted value")?;
        self.until(quote)
    }

    fn take_while(&mut self, accepts: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|c| !accepts(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn skip_space(&mut self) -> bool {
        !self.take_while(|c| c.is_ascii_whitespace()).is_empty()
    }

    /// The text before `end`, which is consumed too.
    fn until(&mut self, end: &str) -> Parsed<&'a str> {
        let (taken, rest) = self.rest.split_once(end).ok_or_else(|| format!("Expected '{end}'"))?;
        self.rest = rest;
        Ok(taken)
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(format!("Expected '{text}'")) }
    }
}

fn character_reference(name: &str) -> Option<char> {
    let code = match name {
        "lt" => return Some('<'),
        "gt" => return Some('>'),
        "amp" => return Some('&'),
        "quot" => return Some('"'),
        "apos" => return Some('\''),
        _ => match name.strip_prefix("#x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        },
    };
    char::from_u32(code).filter(|&c| c != '\0')
}
