//! Brings the boxes of changed elements up to date, invalidating layout only where something differs.

use rustc_hash::FxHashSet;
use style::properties::ComputedValues;
use style::servo_arc::Arc;
use surefoot_dom::{Dom, NodeId, QuirksMode, local_name};
use surefoot_style::Styles;
use taffy::{AlignContent, AlignContentKeyword, ContainingBlockClaims, Display, Overflow, Point, ResolveOrZero};

use super::subgrid::has_subgrid_columns;
use super::{BoxId, BoxStyle, BoxTree, Content, Kind, Level, Role, Source};
use crate::flow::{Edges, calc};
use crate::svg::svg_name;
use crate::text::Fonts;

const VISIBLE: Point<Overflow> = Point { x: Overflow::Visible, y: Overflow::Visible };

pub(crate) struct Builder<'a> {
    pub(super) tree: &'a mut BoxTree,
    pub(super) fonts: &'a mut Fonts,
    pub(super) dom: &'a Dom,
    pub(super) styles: &'a Styles,
    pub(super) document: NodeId,
    pub(super) viewport: kurbo::Size,
    /// Elements whose boxes are known to be current.
    updated: FxHashSet<NodeId>,
}

impl<'a> Builder<'a> {
    /// `changed` lists the nodes whose style, content or children may differ from what their boxes say.
    pub fn run(
        tree: &'a mut BoxTree,
        fonts: &'a mut Fonts,
        dom: &'a Dom,
        styles: &'a Styles,
        document: NodeId,
        viewport: kurbo::Size,
        changed: &[NodeId],
    ) {
        tree.begin_invalidation();
        fonts.document = Some(document);
        let mut builder = Self { tree, fonts, dom, styles, document, viewport, updated: FxHashSet::default() };
        builder.update_viewport();
        for &node in changed {
            if dom.is_alive(node) && dom.is_connected(node) && dom.owner_document(node) == document {
                builder.refresh(node);
            }
        }
        if let Some(root) = builder.tree.box_of(document).filter(|_| !builder.tree.counting.is_empty()) {
            builder.count_within(root, &mut Vec::new());
        }
    }

    fn update_viewport(&mut self) {
        let existing = self.tree.box_of(self.document);
        let Some(root) = self.dom.document_element(self.document).and_then(|root| self.styles.computed(root)) else {
            existing.into_iter().for_each(|viewport| self.tree.destroy(viewport));
            return;
        };
        let role = Role { kind: Kind::Viewport, level: Level::Block };
        let mut style = BoxStyle::new(root, role, self.fonts).inherit(role);
        style.claims = ContainingBlockClaims::ALL;
        let source = self.viewport_overflow_source().and_then(|element| self.styles.computed(element)).unwrap_or(root);
        style.taffy_mut().overflow =
            Point { x: source.clone_overflow_x(), y: source.clone_overflow_y() }.map(|overflow| {
                match stylo_taffy::convert::overflow(overflow) {
                    Overflow::Visible | Overflow::Scroll => Overflow::Scroll,
                    Overflow::Hidden | Overflow::Clip => Overflow::Hidden,
                }
            });
        let viewport = self.box_with_style(existing, Kind::Viewport, Source::Node(self.document), style, None);
        self.update_children(viewport);
    }

    /// <https://drafts.csswg.org/css-overflow/#overflow-propagation>
    fn viewport_overflow_source(&self) -> Option<NodeId> {
        let root = self.dom.document_element(self.document)?;
        let style = self.styles.computed(root)?;
        let overflow =
            Point { x: style.clone_overflow_x(), y: style.clone_overflow_y() }.map(stylo_taffy::convert::overflow);
        self.dom.body(self.document).filter(|_| overflow == VISIBLE).or(Some(root))
    }

    /// Updates the nearest box around a node that can stay where it is in the tree.
    fn refresh(&mut self, node: NodeId) {
        let dom = self.dom;
        for element in std::iter::once(node).chain(dom.flat_ancestors(node)).filter(|&node| dom.is_element(node)) {
            if self.updated.contains(&element) {
                return;
            }
            let (Some(id), Some(computed)) = (self.tree.box_of(element), self.styles.computed(element)) else {
                continue;
            };
            if Role::of(dom, Some(element), computed).is_some_and(|role| self.can_stay(id, role, computed)) {
                return self.update_element(id, element, computed);
            }
        }
    }

    pub(super) fn can_stay(&self, id: BoxId, role: Role, computed: &ComputedValues) -> bool {
        let existing = &self.tree[id];
        existing.kind == role.kind
            && existing.style.level == role.level
            && existing.style.order == computed.get_position().order
            && existing.style.was_inline == role.was_inline(computed)
    }

    /// The element's box under `owner`: the one it has if that still fits, or else a new one.
    pub(super) fn element_box(
        &mut self,
        owner: BoxId,
        element: NodeId,
        computed: &Arc<ComputedValues>,
        role: Role,
    ) -> BoxId {
        let existing = self
            .tree
            .box_of(element)
            .filter(|&id| self.tree[id].owner == Some(owner) && self.can_stay(id, role, computed));
        let id = existing.unwrap_or_else(|| {
            let style = self.element_style(element, computed, role);
            self.tree.create(role.kind, Source::Node(element), style, Some(owner))
        });
        if existing.is_none() || self.is_stale(id, element, computed) {
            self.update_element(id, element, computed);
        }
        id
    }

    fn is_stale(&self, id: BoxId, element: NodeId, computed: &Arc<ComputedValues>) -> bool {
        // These also depend on the viewport, or on the style of their parent.
        matches!(
            self.dom.html_name(element),
            Some(&(local_name!("html") | local_name!("body") | local_name!("legend")))
        ) || has_subgrid_columns(computed)
            || !Arc::ptr_eq(&self.tree[id].style.computed, computed)
    }

    fn update_element(&mut self, id: BoxId, element: NodeId, computed: &Arc<ComputedValues>) {
        self.updated.insert(element);
        if self.is_stale(id, element, computed) {
            let role = Role { kind: self.tree[id].kind, level: self.tree[id].style.level };
            let style = self.element_style(element, computed, role);
            self.set_style(id, style);
        }
        let content = match self.tree[id].kind {
            Kind::Replaced => Content::Replaced(self.natural_dimensions(id, element)),
            Kind::Cell => self.spans(element, "colspan"),
            Kind::Column | Kind::ColumnGroup => self.spans(element, "span"),
            _ => Content::None,
        };
        self.set_content(id, content);
        self.update_children(id);
    }

    /// <https://html.spec.whatwg.org/multipage/tables.html#attributes-common-to-td-and-th-elements>
    fn spans(&self, element: NodeId, columns: &str) -> Content {
        let span = |name| self.integer_attribute(element, name).unwrap_or(1) as usize;
        Content::Span { columns: span(columns).clamp(1, 1000), rows: span("rowspan").min(65534) }
    }

    pub(super) fn integer_attribute(&self, element: NodeId, name: &str) -> Option<u32> {
        self.dom
            .attr(element, name)?
            .trim_start()
            .split(|character: char| !character.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    }

    /// Adds what HTML's rendering section says beyond CSS. <https://html.spec.whatwg.org/multipage/rendering.html>
    fn element_style(&mut self, element: NodeId, computed: &Arc<ComputedValues>, role: Role) -> BoxStyle {
        let mut style = BoxStyle::new(computed, role, self.fonts);
        self.tree.images.note(self.document, computed);
        style.is_in_top_layer = self.is_in_top_layer(element);
        style.is_svg_root = svg_name(self.dom, element) == Some("svg");
        style.sits_on_border_edge = matches!(self.dom.input_type(element), Some("checkbox" | "radio" | "range"));
        style.line_clamp = surefoot_style::line_clamp(computed);
        let name = self.dom.html_name(element).map_or("", |name| &**name);
        let is_root = self.dom.parent(element) == Some(self.document);
        if is_root || (name == "body" && self.viewport_overflow_source() == Some(element)) {
            style.taffy_mut().overflow = VISIBLE;
        }
        if role.kind == Kind::Block && (is_root || matches!(name, "button" | "fieldset" | "legend")) {
            style.taffy_mut().display = Display::FlowRoot;
        }
        // Unlike an image, a field stretches over its grid area or between its insets.
        if matches!(name, "input" | "select" | "textarea") && self.dom.input_type(element) != Some("image") {
            style.taffy_mut().item_is_replaced = false;
        }
        if self.dom.document(self.document).quirks_mode == QuirksMode::Quirks && (is_root || name == "body") {
            self.fill_viewport(element, &mut style);
        }
        if role.kind == Kind::Grid && has_subgrid_columns(computed) {
            self.borrow_columns(element, &mut style);
        }
        let is_native_toggle = matches!(self.dom.input_type(element), Some("checkbox" | "radio"))
            && crate::properties::has_native_appearance(computed);
        match name {
            "button" => {
                style.is_button = true;
                let taffy = style.taffy_mut();
                // Which makes Taffy leave an automatic width to the box itself.
                taffy.item_is_compressible_replaced = true;
                if role.kind == Kind::Block && taffy.align_content.keyword == AlignContentKeyword::Normal {
                    taffy.align_content = AlignContent { safety: taffy::AlignmentSafety::Safe, ..AlignContent::CENTER };
                }
            }
            "input" if is_native_toggle => {
                let taffy = style.taffy_mut();
                (taffy.padding, taffy.border) = (taffy::Rect::zero(), taffy::Rect::zero());
            }
            "legend" if role.level == Level::Block => self.lift_legend(element, &mut style),
            _ if svg_name(self.dom, element) == Some("foreignObject") => style.claims = ContainingBlockClaims::ALL,
            _ => {}
        }
        style
    }

    /// <https://quirks.spec.whatwg.org/#the-body-element-fills-the-html-element-quirk>
    fn fill_viewport(&self, element: NodeId, style: &mut BoxStyle) {
        if style.level != Level::Block || !style.taffy.size.height.is_auto() || !style.taffy.min_size.height.is_auto() {
            return;
        }
        let own = Edges::of(&style.taffy, None);
        let root =
            self.dom.parent(element).filter(|&parent| parent != self.document).and_then(|root| self.tree.box_of(root));
        let around = root.map(|root| Edges::of(&self.tree[root].style.taffy, None));
        let mut taken = around.map_or(0.0, |root| (root.margin + root.inset()).vertical_axis_sum())
            + own.margin.vertical_axis_sum();
        if style.taffy.box_sizing == taffy::BoxSizing::ContentBox {
            taken += own.inset_size().height;
        }
        style.taffy_mut().min_size.height =
            taffy::LengthPercentageAuto::length((self.viewport.height as f32 - taken).max(0.0));
    }

    /// Moves a legend up over its fieldset's border. <https://html.spec.whatwg.org/multipage/rendering.html#the-fieldset-and-legend-elements>
    fn lift_legend(&self, legend: NodeId, style: &mut BoxStyle) {
        let fieldset = self.dom.parent(legend).filter(|&parent| self.dom.is_html(parent, &local_name!("fieldset")));
        let Some(fieldset) = fieldset.and_then(|fieldset| self.tree.box_of(fieldset)) else { return };
        let edges = Edges::of(&self.tree[fieldset].style.taffy, None);
        let taffy = style.taffy_mut();
        taffy.item_is_compressible_replaced = true;
        taffy.margin.top = taffy::LengthPercentageAuto::length(-edges.inset().top);
        taffy.margin.bottom = taffy::LengthPercentageAuto::length(
            taffy.margin.bottom.resolve_or_zero(None::<f32>, calc) + edges.padding.top,
        );
    }

    pub(super) fn is_in_top_layer(&self, element: NodeId) -> bool {
        self.dom.has_state(element, surefoot_dom::ElementState::TOP_LAYER)
    }

    pub(super) fn box_with_style(
        &mut self,
        existing: Option<BoxId>,
        kind: Kind,
        source: Source,
        style: BoxStyle,
        owner: Option<BoxId>,
    ) -> BoxId {
        let Some(id) = existing else { return self.tree.create(kind, source, style, owner) };
        self.set_style(id, style);
        id
    }

    pub(super) fn set_style(&mut self, id: BoxId, style: BoxStyle) {
        let old = std::mem::replace(&mut self.tree[id].style, style);
        self.tree.enlist(id);
        let new = &self.tree[id].style;
        if !new.lays_out_like(&old) {
            self.tree.invalidate(id);
        } else if old.has_transform || new.has_transform {
            self.tree.forget_extents(id);
        }
    }

    pub(super) fn set_content(&mut self, id: BoxId, content: Content) {
        if self.tree[id].content != content {
            self.tree[id].content = content;
            self.tree.invalidate(id);
        }
    }
}
