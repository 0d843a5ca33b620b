//! What an element holds.

use bitflags::bitflags;
use smallvec::SmallVec;

use crate::aria::ScriptedAria;
use crate::{Atom, Dom, ElementState, LocalName, Namespace, NodeId, QualName, ns};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Attribute {
    pub name: QualName,
    pub value: String,
}

bitflags! {
    /// The kinds of event that an element has ever had a listener for.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Listeners: u8 {
        const CLICK = 1;
        /// A button going down or up.
        const PRESS = 1 << 1;
        const HOVER = 1 << 2;
        const KEY = 1 << 3;
        const INPUT = 1 << 4;
        const DRAG = 1 << 5;
        const SCROLL = 1 << 6;
    }

    /// <https://html.spec.whatwg.org/#script-processing-model>
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct ScriptFlags: u8 {
        const PARSER_INSERTED = 1;
        const ALREADY_STARTED = 1 << 1;
    }
}

impl Listeners {
    pub fn for_event(event_type: &str) -> Self {
        match event_type {
            "click" | "dblclick" | "auxclick" | "contextmenu" => Self::CLICK,
            "mousedown" | "mouseup" | "pointerdown" | "pointerup" | "touchstart" | "touchend" => Self::PRESS,
            "mouseover" | "mouseenter" | "mousemove" | "pointerover" | "pointerenter" | "pointermove" => Self::HOVER,
            "keydown" | "keyup" | "keypress" => Self::KEY,
            "input" | "beforeinput" | "change" => Self::INPUT,
            "dragstart" | "dragover" | "drop" => Self::DRAG,
            "scroll" | "wheel" => Self::SCROLL,
            _ => Self::empty(),
        }
    }
}

pub struct Element {
    pub(crate) name: QualName,
    pub(crate) attributes: Vec<Attribute>,
    pub(crate) id: Option<Atom>,
    pub(crate) classes: SmallVec<[Atom; 2]>,
    pub(crate) state: ElementState,
    /// Whether script wants [`crate::Effect`]s for this element.
    pub(crate) watched: bool,
    /// Whether a custom element constructor has run for it.
    pub(crate) custom: bool,
    pub listeners: Listeners,
    pub script_flags: ScriptFlags,
    pub(crate) rare: Option<Box<RareData>>,
}

/// The fields that few elements use.
#[derive(Default)]
pub(crate) struct RareData {
    pub shadow_root: Option<NodeId>,
    pub template_contents: Option<NodeId>,
    pub content_document: Option<NodeId>,
    pub attr_nodes: Vec<NodeId>,
    pub assigned_nodes: Vec<NodeId>,
    pub manually_assigned_nodes: Vec<NodeId>,
    pub dirty_value: Option<String>,
    pub natural_size: Option<(f32, f32)>,
    pub is_value: Option<String>,
    pub parser_form: Option<NodeId>,
    pub custom_states: Vec<String>,
    pub aria: Vec<ScriptedAria>,
}

impl Element {
    #[inline]
    pub fn name(&self) -> &QualName {
        &self.name
    }

    #[inline]
    pub fn local_name(&self) -> &LocalName {
        &self.name.local
    }

    #[inline]
    pub fn namespace(&self) -> &Namespace {
        &self.name.ns
    }

    #[inline]
    pub fn is_html(&self) -> bool {
        self.name.ns == ns!(html)
    }

    #[inline]
    pub fn is_svg(&self) -> bool {
        self.name.ns == ns!(svg)
    }

    #[inline]
    pub fn attributes(&self) -> &[Attribute] {
        &self.attributes
    }

    /// The attribute with this name and no namespace.
    #[inline]
    pub fn attribute(&self, name: &LocalName) -> Option<&str> {
        self.attribute_ns(&ns!(), name)
    }

    #[inline]
    pub fn attribute_ns(&self, namespace: &Namespace, name: &LocalName) -> Option<&str> {
        self.position(namespace, name).map(|index| self.attributes[index].value.as_str())
    }

    #[inline]
    pub fn has_attribute(&self, name: &LocalName) -> bool {
        self.attribute(name).is_some()
    }

    #[inline]
    pub(crate) fn position(&self, namespace: &Namespace, name: &LocalName) -> Option<usize> {
        self.attributes.iter().position(|attribute| attribute.name.local == *name && attribute.name.ns == *namespace)
    }

    #[inline]
    pub fn id(&self) -> Option<&Atom> {
        self.id.as_ref()
    }

    #[inline]
    pub fn classes(&self) -> &[Atom] {
        &self.classes
    }

    #[inline]
    pub fn state(&self) -> ElementState {
        self.state
    }

    /// <https://dom.spec.whatwg.org/#concept-element-is-value>
    pub fn is_value(&self) -> Option<&str> {
        self.rare.as_ref()?.is_value.as_deref()
    }

    pub(crate) fn rare_mut(&mut self) -> &mut RareData {
        self.rare.get_or_insert_default()
    }
}

impl Dom {
    #[inline]
    pub(crate) fn rare(&self, node: NodeId) -> Option<&RareData> {
        self.element(node)?.rare.as_deref()
    }

    pub(crate) fn rare_mut(&mut self, node: NodeId) -> Option<&mut RareData> {
        self.element_mut(node).map(Element::rare_mut)
    }

    pub fn template_contents(&self, template: NodeId) -> Option<NodeId> {
        self.rare(template)?.template_contents
    }

    pub fn listeners(&self, node: NodeId) -> Listeners {
        self.element(node).map_or(Listeners::empty(), |element| element.listeners)
    }

    pub fn note_listener(&mut self, node: NodeId, event_type: &str) {
        let kind = Listeners::for_event(event_type);
        if let Some(element) = self.element_mut(node).filter(|element| !element.listeners.contains(kind)) {
            element.listeners |= kind;
            self.record_listeners(node);
        }
    }

    /// The width and height of the image or other content that a replaced element shows.
    pub fn natural_size(&self, element: NodeId) -> Option<(f32, f32)> {
        self.rare(element)?.natural_size
    }

    pub fn set_natural_size(&mut self, element: NodeId, size: Option<(f32, f32)>) {
        let Some(rare) = self.rare_mut(element) else { return };
        if std::mem::replace(&mut rare.natural_size, size) != size {
            self.record(element, crate::Change::NaturalSize { node: element });
        }
    }
}
