//! Builds the tree that html5ever describes.

use std::borrow::Cow;
use std::cell::{Cell, Ref, RefCell};

use html5ever::tendril::StrTendril;
use html5ever::tree_builder::{ElementFlags, NodeOrText, TreeSink};

use crate::{
    Doctype, Dom, Effect, Hooks, NodeData, NodeId, QualName, QuirksMode, ScriptFlags, ShadowInit, local_name, ns,
};

/// As in Chromium, markup nested deeper than this becomes siblings.
pub(super) const MAX_DEPTH: usize = 512;

pub(super) struct Sink {
    /// The arena, lent for the length of one run. Between runs this is an empty one.
    pub dom: RefCell<Dom>,
    /// The document, or the fragment that stands in for it.
    root: NodeId,
    script_flags: ScriptFlags,
    allows_shadow_roots: bool,
    /// Templates that stand for a declarative shadow root.
    shadow_templates: RefCell<Vec<(NodeId, NodeId)>>,
    /// Elements that are owed [`Effect::Parsed`], in tree order.
    unfinished: RefCell<Vec<NodeId>>,
    /// The latest element that has a custom element definition waiting.
    pub upgradable: Cell<Option<NodeId>>,
}

impl Sink {
    pub fn new(root: NodeId, script_flags: ScriptFlags, allows_shadow_roots: bool) -> Self {
        Self {
            dom: RefCell::default(),
            root,
            script_flags,
            allows_shadow_roots,
            shadow_templates: RefCell::default(),
            unfinished: RefCell::default(),
            upgradable: Cell::default(),
        }
    }

    /// Lends the arena to the sink while `run` runs.
    pub fn with_dom<T>(&self, dom: &mut Dom, run: impl FnOnce() -> T) -> T {
        std::mem::swap(dom, &mut self.dom.borrow_mut());
        let result = run();
        std::mem::swap(dom, &mut self.dom.borrow_mut());
        result
    }

    /// Announces the elements that are no longer `open`, in the order of their end tags. html5ever does not report
    /// every pop, so this is worked out when it pauses.
    pub fn finish_elements(&self, dom: &mut Dom, open: &[NodeId]) {
        let mut unfinished = self.unfinished.borrow_mut();
        let mut enclosing: Vec<NodeId> = Vec::new();
        for node in unfinished.extract_if(.., |node| !open.contains(node)) {
            while let Some(closed) = enclosing.pop_if(|&mut outer| !dom.contains(outer, node)) {
                dom.effects.queue.push(Effect::Parsed(closed));
            }
            enclosing.push(node);
        }
        dom.effects.queue.extend(enclosing.into_iter().rev().map(Effect::Parsed));
    }

    pub fn shadow_roots(&self) -> Vec<NodeId> {
        self.shadow_templates.borrow().iter().map(|&(_, root)| root).collect()
    }

    fn insert(&self, parent: NodeId, child: NodeOrText<NodeId>, before: Option<NodeId>) {
        let dom = &mut *self.dom.borrow_mut();
        if dom.ensure_room().is_err() {
            return;
        }
        match child {
            NodeOrText::AppendNode(node) => {
                let too_deep = before.is_none() && dom.ancestors(parent).nth(MAX_DEPTH - 1).is_some();
                let parent = dom.parent(parent).filter(|_| too_deep).unwrap_or(parent);
                // Script may have rearranged the open elements so that the node no longer fits, and then it is dropped.
                dom.pre_insert(parent, node, before).ok();
            }
            NodeOrText::AppendText(text) => {
                match before.map_or(dom.last_child(parent), |before| dom.previous_sibling(before)) {
                    Some(previous) if matches!(dom.data(previous), NodeData::Text(_)) => {
                        dom.append_data(previous, &text)
                    }
                    _ if dom.is_document(parent) => {}
                    _ => {
                        let node = dom.create_text(dom.owner_document(parent), &*text);
                        dom.insert(parent, node, before);
                    }
                }
            }
        }
    }

    fn document(&self) -> NodeId {
        self.dom.borrow().owner_document(self.root)
    }
}

/// html5ever gives `xmlns` an empty prefix where the DOM has none.
fn without_empty_prefix(mut name: QualName) -> QualName {
    name.prefix.take_if(|prefix| prefix.is_empty());
    name
}

impl TreeSink for Sink {
    type Handle = NodeId;
    type Output = ();
    type ElemName<'a> = Ref<'a, QualName>;

    fn finish(self) {}

    fn parse_error(&self, _: Cow<'static, str>) {}

    fn get_document(&self) -> NodeId {
        self.root
    }

    fn elem_name<'a>(&'a self, target: &'a NodeId) -> Ref<'a, QualName> {
        Ref::map(self.dom.borrow(), |dom| dom.element(*target).expect("only elements are ever open").name())
    }

    fn create_element(&self, name: QualName, attributes: Vec<html5ever::Attribute>, _: ElementFlags) -> NodeId {
        let document = self.document();
        let dom = &mut *self.dom.borrow_mut();
        let is_script = name.local == local_name!("script");
        let is = attributes.iter().find(|it| &*it.name.local == "is" && name.ns == ns!(html));
        let node = dom.create_element(document, name, is.map(|is| is.value.to_string()));
        if let Some(element) = dom.element_mut(node) {
            element.attributes.reserve_exact(attributes.len());
            element.script_flags = if is_script { self.script_flags } else { ScriptFlags::empty() };
        }
        for attribute in attributes {
            dom.set_attribute_ns(node, without_empty_prefix(attribute.name), String::from(&*attribute.value));
        }
        if dom.wants(node, Hooks::PARSED) {
            self.unfinished.borrow_mut().push(node);
        }
        self.upgradable.set(dom.may_upgrade(node).then_some(node));
        node
    }

    fn create_comment(&self, text: StrTendril) -> NodeId {
        let document = self.document();
        self.dom.borrow_mut().create_comment(document, &*text)
    }

    fn create_pi(&self, target: StrTendril, data: StrTendril) -> NodeId {
        let document = self.document();
        self.dom.borrow_mut().create_processing_instruction(document, target.into(), data.into())
    }

    fn append(&self, parent: &NodeId, child: NodeOrText<NodeId>) {
        self.insert(*parent, child, None);
    }

    fn append_before_sibling(&self, sibling: &NodeId, child: NodeOrText<NodeId>) {
        let Some(parent) = self.dom.borrow().parent(*sibling) else { return };
        self.insert(parent, child, Some(*sibling));
    }

    fn append_based_on_parent_node(&self, element: &NodeId, previous: &NodeId, child: NodeOrText<NodeId>) {
        let has_parent = self.dom.borrow().parent(*element).is_some();
        if has_parent { self.append_before_sibling(element, child) } else { self.append(previous, child) }
    }

    fn append_doctype_to_document(&self, name: StrTendril, public_id: StrTendril, system_id: StrTendril) {
        let doctype = Doctype { name: name.into(), public_id: public_id.into(), system_id: system_id.into() };
        let document = self.document();
        let node = self.dom.borrow_mut().create_doctype(document, doctype);
        self.append(&self.root, NodeOrText::AppendNode(node));
    }

    fn get_template_contents(&self, template: &NodeId) -> NodeId {
        let shadow_root = self.shadow_templates.borrow().iter().rfind(|(it, _)| it == template).map(|&(_, root)| root);
        shadow_root.or_else(|| self.dom.borrow().template_contents(*template)).unwrap_or(*template)
    }

    fn same_node(&self, a: &NodeId, b: &NodeId) -> bool {
        a == b
    }

    fn set_quirks_mode(&self, mode: QuirksMode) {
        if self.root == self.document() {
            self.dom.borrow_mut().document_mut(self.root).quirks_mode = mode;
        }
    }

    fn add_attrs_if_missing(&self, target: &NodeId, attributes: Vec<html5ever::Attribute>) {
        let dom = &mut *self.dom.borrow_mut();
        for attribute in attributes {
            if !dom.has_attribute(*target, &attribute.name.local) {
                dom.set_attribute_ns(*target, attribute.name, attribute.value.into());
            }
        }
    }

    fn associate_with_form(&self, control: &NodeId, form: &NodeId, (parent, _): (&NodeId, Option<&NodeId>)) {
        let dom = &mut *self.dom.borrow_mut();
        if self.root == dom.owner_document(self.root) && !dom.contains(*form, *parent) {
            dom.set_parser_form(*control, *form);
        }
    }

    fn remove_from_parent(&self, target: &NodeId) {
        self.dom.borrow_mut().remove(*target);
    }

    fn reparent_children(&self, node: &NodeId, new_parent: &NodeId) {
        let dom = &mut *self.dom.borrow_mut();
        while let Some(child) = dom.first_child(*node) {
            dom.append(*new_parent, child);
        }
    }

    fn is_mathml_annotation_xml_integration_point(&self, node: &NodeId) -> bool {
        let dom = self.dom.borrow();
        let encoding = dom.attribute(*node, &local_name!("encoding")).unwrap_or_default();
        ["text/html", "application/xhtml+xml"].iter().any(|html| html.eq_ignore_ascii_case(encoding))
    }

    fn allow_declarative_shadow_roots(&self, _: &NodeId) -> bool {
        self.allows_shadow_roots
    }

    fn attach_declarative_shadow(&self, host: &NodeId, template: &NodeId, _: &[html5ever::Attribute]) -> bool {
        let dom = &mut *self.dom.borrow_mut();
        let has = |name| dom.attr(*template, name).is_some();
        let init = ShadowInit {
            closed: dom.attr(*template, "shadowrootmode").is_some_and(|mode| mode.eq_ignore_ascii_case("closed")),
            delegates_focus: has("shadowrootdelegatesfocus"),
            clonable: has("shadowrootclonable"),
            serializable: has("shadowrootserializable"),
            manual_slots: false,
            declarative: true,
        };
        let Ok(root) = dom.attach_shadow(*host, init) else { return false };
        self.shadow_templates.borrow_mut().push((*template, root));
        true
    }
}
