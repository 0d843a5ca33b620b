//! What a document holds.

use url::Url;

use crate::{Change, Dom, ElementState, NodeData, NodeId, QuirksMode, local_name};

pub struct Document {
    pub url: Url,
    /// The base URL that an `about:blank` or `srcdoc` document takes from its creator.
    pub inherited_base_url: Option<Url>,
    pub quirks_mode: QuirksMode,
    pub content_type: String,
    /// Width and height in CSS pixels. Only tabs have one: a frame's size comes from layout.
    pub viewport: Option<(f32, f32)>,
    /// The realm in which wrappers of this document's nodes are made.
    pub realm: u32,
    pub(crate) active: bool,
    pub(crate) focused: Option<NodeId>,
    pub(crate) top_layer: Vec<NodeId>,
    pub(crate) frame_owner: Option<NodeId>,
    pub(crate) base_elements: Vec<NodeId>,
    pub(crate) title_elements: Vec<NodeId>,
    /// The document that owns the contents of this one's templates, and the link back from it.
    pub(crate) inert_document: Option<NodeId>,
    pub(crate) template_owner: Option<NodeId>,
}

impl Document {
    pub fn blank_url() -> Url {
        Url::parse("about:blank").expect("a valid URL")
    }

    pub fn is_html(&self) -> bool {
        self.content_type == "text/html"
    }

    pub fn is_active(&self) -> bool {
        self.active
    }
}

impl Dom {
    /// Makes an empty document that is not active.
    pub fn create_document(&mut self, content_type: &str, url: Url, realm: u32) -> NodeId {
        let data = Document {
            url,
            inherited_base_url: None,
            quirks_mode: QuirksMode::NoQuirks,
            content_type: content_type.to_owned(),
            viewport: None,
            realm,
            active: false,
            focused: None,
            top_layer: Vec::new(),
            frame_owner: None,
            base_elements: Vec::new(),
            title_elements: Vec::new(),
            inert_document: None,
            template_owner: None,
        };
        let document = self.allocate(None, NodeData::Document(Box::new(data)));
        let node = self.node_mut(document);
        node.connected = true;
        node.scope = Some(document);
        document
    }

    /// <https://html.spec.whatwg.org/#appropriate-template-contents-owner-document>
    pub(crate) fn inert_document(&mut self, document: NodeId) -> NodeId {
        let data = self.document(document);
        if let Some(inert) = data.inert_document.or(data.template_owner.and(Some(document))) {
            return inert;
        }
        let content_type = if data.is_html() { "text/html" } else { "application/xml" };
        let inert = self.create_document(content_type, Document::blank_url(), data.realm);
        self.document_mut(inert).template_owner = Some(document);
        self.document_mut(document).inert_document = Some(inert);
        inert
    }

    /// The data of the node document of any `node`.
    #[inline]
    pub fn document(&self, node: NodeId) -> &Document {
        match self.data(self.owner_document(node)) {
            NodeData::Document(document) => document,
            _ => unreachable!("a document outlives its nodes"),
        }
    }

    pub fn document_mut(&mut self, node: NodeId) -> &mut Document {
        match &mut self.node_mut(self.owner_document(node)).data {
            NodeData::Document(document) => document,
            _ => unreachable!("a document outlives its nodes"),
        }
    }

    /// Starts or stops journalling a document. Readers are told nothing of what it already holds.
    pub fn set_active(&mut self, document: NodeId, active: bool) {
        self.document_mut(document).active = active;
        self.active_documents.retain(|&other| other != document);
        if active {
            self.active_documents.push(document);
        }
        self.journals.generation += 1;
    }

    /// In order of activation.
    pub fn active_documents(&self) -> &[NodeId] {
        &self.active_documents
    }

    pub fn document_element(&self, document: NodeId) -> Option<NodeId> {
        self.element_children(document).next()
    }

    /// <https://html.spec.whatwg.org/#the-body-element-2>
    pub fn body(&self, document: NodeId) -> Option<NodeId> {
        self.children_of_html(document)
            .find(|&child| matches!(self.html_name(child), Some(&local_name!("body") | &local_name!("frameset"))))
    }

    pub fn head(&self, document: NodeId) -> Option<NodeId> {
        self.children_of_html(document).find(|&child| self.is_html(child, &local_name!("head")))
    }

    fn children_of_html(&self, document: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let html = self.document_element(document).filter(|&root| self.is_html(root, &local_name!("html")));
        html.into_iter().flat_map(|html| self.children(html))
    }

    /// <https://html.spec.whatwg.org/#document.title>
    pub fn title(&self, document: NodeId) -> String {
        let title = self.document(document).title_elements.iter().copied().min_by(|&a, &b| self.tree_order(a, b));
        let text = title.map(|title| self.child_text(title)).unwrap_or_default();
        text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The base URL of the node document of any `node`: <https://html.spec.whatwg.org/#document-base-url>
    pub fn base_url(&self, node: NodeId) -> Url {
        let document = self.document(node);
        let fallback = document.inherited_base_url.as_ref().unwrap_or(&document.url);
        let with_href = document.base_elements.iter().filter(|&&base| self.has_attribute(base, &local_name!("href")));
        with_href
            .min_by(|&&a, &&b| self.tree_order(a, b))
            .and_then(|&base| fallback.join(self.attribute(base, &local_name!("href"))?).ok())
            .unwrap_or_else(|| fallback.clone())
    }

    /// The focused element, which may be inside a shadow tree.
    pub fn focused(&self, document: NodeId) -> Option<NodeId> {
        self.document(document).focused
    }

    /// Moves the focus and keeps `FOCUS` and `FOCUS_WITHIN` in step. The old element also loses `FOCUS_VISIBLE`.
    pub fn set_focused(&mut self, document: NodeId, element: Option<NodeId>) {
        let old = std::mem::replace(&mut self.document_mut(document).focused, element);
        if old == element {
            return;
        }
        let chain = |start| std::iter::successors(start, |&node| self.flat_parent(node).or(self.parent_or_host(node)));
        let (old_chain, new_chain): (Vec<_>, Vec<_>) = (chain(old).collect(), chain(element).collect());
        let hosts: Vec<_> =
            std::iter::successors(element, |&node| self.host(self.containing_shadow_root(node)?)).collect();
        for &node in &old_chain {
            self.set_state(node, ElementState::FOCUS | ElementState::FOCUS_VISIBLE, false);
            self.set_state(node, ElementState::FOCUS_WITHIN, new_chain.contains(&node));
        }
        for node in new_chain {
            self.set_state(node, ElementState::FOCUS_WITHIN, true);
        }
        for node in hosts {
            self.set_state(node, ElementState::FOCUS, true);
        }
    }

    /// Bottom first: <https://drafts.csswg.org/css-position-4/#top-layer>
    pub fn top_layer(&self, document: NodeId) -> &[NodeId] {
        &self.document(document).top_layer
    }

    pub fn set_top_layer(&mut self, element: NodeId, member: bool) {
        let member = member && self.is_connected(element);
        let layer = &mut self.document_mut(element).top_layer;
        layer.retain(|&other| other != element);
        if member {
            layer.push(element);
        }
        self.set_state(element, ElementState::TOP_LAYER, member);
    }

    pub fn content_document(&self, frame: NodeId) -> Option<NodeId> {
        self.rare(frame)?.content_document.filter(|&document| self.is_alive(document))
    }

    pub fn frame_owner(&self, document: NodeId) -> Option<NodeId> {
        self.document(document).frame_owner.filter(|&frame| self.is_alive(frame))
    }

    /// Links a frame element and its document in both directions.
    pub fn set_content_document(&mut self, frame: NodeId, document: Option<NodeId>) {
        if let Some(old) = self.content_document(frame) {
            self.document_mut(old).frame_owner = None;
        }
        let Some(rare) = self.rare_mut(frame) else { return };
        rare.content_document = document;
        if let Some(document) = document {
            self.document_mut(document).frame_owner = Some(frame);
        }
        self.record(frame, Change::ContentDocument { node: frame });
    }
}
