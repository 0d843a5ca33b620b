//! The styles of all documents, and what layout and the semantic graph ask of them.

use rustc_hash::FxHashMap;
use style::stylist::Stylist;
use surefoot_dom::{Dom, NodeId, Reader};

use crate::device::{DEFAULT_VIEWPORT, new_device, quirks_mode};
use crate::prefs::with_guards;
use crate::sheets::Piece;
use crate::tree::{Node, Table};
use crate::{Animations, Arc, ComputedValues, Damage, PseudoElement, Sheets, user_agent};

/// A longer damage list collapses into damage to the root element.
const MAX_DAMAGE: usize = 1 << 16;

#[derive(Default)]
pub struct Styles {
    pub(crate) table: Table,
    pub(crate) documents: FxHashMap<NodeId, DocumentStyles>,
    pub sheets: Sheets,
    pub animations: Animations,
    /// For the `hover` and `pointer` media features of documents that are styled from now on.
    pub touch: bool,
}

pub(crate) struct DocumentStyles {
    pub stylist: Stylist,
    /// The author sheets that the stylist holds, in cascade order.
    pub applied: Vec<Piece>,
    pub damage: Vec<(NodeId, Damage)>,
    pub containers: Vec<NodeId>,
    /// The rules that were last reported.
    pub font_faces: Vec<crate::font_faces::SharedFontFace>,
}

impl Styles {
    /// Brings the styles of an active document up to date. Costs a few comparisons when nothing changed.
    pub fn update(&mut self, dom: &mut Dom, document: NodeId) {
        self.track_documents(dom);
        if dom.has_changes(Reader::Style) || self.sheets.has_changes() {
            let changes = dom.take_changes(Reader::Style);
            self.invalidate(dom, &changes);
        }
        for target in self.animations.take_stale_targets() {
            self.table.recascade(dom, target);
        }
        self.restyle(dom, document);
        if let Some(styles) = self.documents.get_mut(&document)
            && styles.damage.len() > MAX_DAMAGE
        {
            styles.damage = dom.document_element(document).map(|root| (root, Damage::Boxes)).into_iter().collect();
        }
    }

    /// The style of an element, as animated. There is none below `display: none` or outside the flat tree.
    #[inline]
    pub fn computed(&self, element: NodeId) -> Option<&Arc<ComputedValues>> {
        self.table.get(element)?.published.primary.as_ref()
    }

    /// The style of `::before`, `::after`, `::marker`, `::placeholder` or `::backdrop`, if the element has one.
    pub fn pseudo(&self, element: NodeId, pseudo: PseudoElement) -> Option<&Arc<ComputedValues>> {
        self.table.get(element)?.published.pseudo(pseudo)
    }

    /// The style of an anonymous box (one of the `PseudoElement::ServoAnonymous…` kinds) in an updated document.
    pub fn anonymous(&self, document: NodeId, kind: PseudoElement, parent: &ComputedValues) -> Arc<ComputedValues> {
        let Some(styles) = self.documents.get(&document) else { return parent.to_arc() };
        with_guards(|guards| styles.stylist.style_for_anonymous::<Node>(guards, &kind, parent))
    }

    /// The elements whose style changed since the last call, parents before their children.
    ///
    /// Of a newly styled subtree only the root is listed, with [`Damage::Boxes`].
    pub fn take_damage(&mut self, document: NodeId) -> Vec<(NodeId, Damage)> {
        self.documents.get_mut(&document).map(|styles| std::mem::take(&mut styles.damage)).unwrap_or_default()
    }

    /// Sizes the viewport of a frame's document. A tab's size is read from the [`surefoot_dom::Document`].
    pub fn set_viewport(&mut self, document: NodeId, width: f32, height: f32) {
        self.table.frame_viewports.insert(document, (width, height));
    }

    /// Sets the time of animations. Within one frame's length it stands still, as it does in a browser.
    pub fn set_time(&mut self, seconds: f64) {
        self.animations.approach(seconds * 1000.0);
    }

    /// The rendered elements with a `container-type` that queries size.
    pub fn containers(&self, document: NodeId) -> Vec<NodeId> {
        let known = self.documents.get(&document).map_or(&[][..], |styles| &styles.containers);
        known.iter().copied().filter(|&element| self.is_container(element)).collect()
    }

    /// Reports a container's content box. If this returns true, update styles and lay out again.
    pub fn set_container_size(&mut self, dom: &Dom, container: NodeId, width: f32, height: f32) -> bool {
        self.table.resize_container(dom, container, width, height)
    }

    pub(crate) fn is_container(&self, element: NodeId) -> bool {
        self.computed(element).is_some_and(|style| style.clone_container_type().is_size_container_type())
    }

    /// Gives each active document a stylist that fits its viewport and quirks mode, and forgets the others.
    pub(crate) fn track_documents(&mut self, dom: &Dom) {
        let active = dom.active_documents();
        for &document in active {
            let viewport = dom.document(document).viewport;
            let viewport =
                viewport.or_else(|| self.table.frame_viewports.get(&document).copied()).unwrap_or(DEFAULT_VIEWPORT);
            let quirks = quirks_mode(dom, document);
            match self.documents.get_mut(&document).filter(|styles| styles.stylist.quirks_mode() == quirks) {
                Some(styles) if styles.stylist.device().viewport_size().to_tuple() == viewport => {}
                Some(styles) => {
                    let device = new_device(viewport, quirks, self.touch);
                    let origins = with_guards(|guards| styles.stylist.set_device(device, guards));
                    styles.stylist.force_stylesheet_origins_dirty(origins);
                    self.sheets.touch_scopes(dom, document);
                    if let Some(root) = dom.document_element(document) {
                        self.table.restyle_subtree(dom, root);
                    }
                }
                None => {
                    let stylist = user_agent::new_stylist(viewport, quirks, self.touch);
                    let styles = DocumentStyles {
                        stylist,
                        applied: Vec::new(),
                        damage: Vec::new(),
                        containers: Vec::new(),
                        font_faces: Vec::new(),
                    };
                    self.documents.insert(document, styles);
                    self.table.begin_epoch(dom);
                    self.reset_subtree(dom, document);
                    self.sheets.touch_scopes(dom, document);
                }
            }
        }
        if self.documents.len() > active.len() {
            self.documents.retain(|document, _| active.contains(document));
            self.table.forget_inactive(dom);
            self.sheets.forget_freed(dom);
            self.animations.forget_inactive(active);
        }
    }
}
