//! Where the backgrounds, borders and outlines of boxes go.

use kurbo::{Insets, Rect};
use style::values::computed::Image;
use surefoot_dom::local_name;
use surefoot_style::ComputedValues;

use super::order::Phases;
use super::{Director, Item, Placed};
use crate::boxes::{BoxId, Kind, Level};
use crate::flow::Edges;
use crate::geometry::insets;

fn has_background(style: &ComputedValues) -> bool {
    let background = style.get_background();
    background.background_color.resolve_to_absolute(&style.get_inherited_text().color).alpha > 0.0
        || background.background_image.0.iter().any(|image| !matches!(image, Image::None))
}

fn add_background(placed: &Placed, items: &mut Vec<Item>) {
    let effects = placed.style.get_effects();
    if has_background(&placed.style) || !effects.box_shadow.0.is_empty() || !effects.backdrop_filter.0.is_empty() {
        items.push(Item::Background(placed.clone()));
    }
}

fn add_border(placed: &Placed, gap: Option<Rect>, items: &mut Vec<Item>) {
    if placed.border != Insets::ZERO {
        items.push(Item::Border(placed.clone(), gap));
    }
}

fn add_outline(placed: &Placed, items: &mut Vec<Item>) {
    if !placed.style.get_outline().outline_style.none_or_hidden() {
        items.push(Item::Outline(placed.clone()));
    }
}

impl Director<'_> {
    /// <https://drafts.csswg.org/css-backgrounds/#special-backgrounds>
    pub(super) fn canvas_source(&self) -> Option<BoxId> {
        let (dom, tree) = (self.geometry.dom, self.geometry.tree);
        let candidates = [dom.document_element(self.document), dom.body(self.document)];
        candidates
            .into_iter()
            .filter_map(|node| tree.box_of(node?))
            .find(|&id| has_background(&tree[id].style.computed))
    }

    pub(super) fn add_decorations(&mut self, id: BoxId, phases: &mut Phases) {
        let decorated = &self.geometry.tree[id];
        let mut placed = self.place(id);
        add_outline(&placed, &mut phases.outlines);
        let legend = self.legend_of(id);
        if let Some(legend) = legend {
            placed.rect.y0 += ((legend.height() - placed.border.y0) / 2.0).max(0.0);
        }
        if self.scene.canvas.as_ref().is_none_or(|canvas| canvas.node != placed.node) {
            add_background(&placed, &mut phases.blocks);
        }
        let is_in_grid = matches!(decorated.kind, Kind::Table | Kind::Section | Kind::Row | Kind::Cell);
        if !is_in_grid || !decorated.style.table.collapses_borders {
            return add_border(&placed, legend, &mut phases.blocks);
        }
        // A collapsed border is centred on the line between cells.
        let lines = if decorated.kind == Kind::Table { placed.padding_box() } else { placed.rect };
        placed.border = insets(decorated.style.table.border);
        placed.rect = lines + insets(decorated.style.table.border.map(|width| width / 2.0));
        add_border(&placed, None, &mut phases.collapsed_borders);
    }

    pub(super) fn add_inline_decorations(&mut self, id: BoxId, phases: &mut Phases) {
        let inline = &self.geometry.tree[id];
        let (whole, edges) = (self.place(id), Edges::of(&inline.style.taffy, None));
        for (index, fragment) in inline.fragments.iter().enumerate().filter(|(_, fragment)| !fragment.is_block) {
            let (continues, goes_on) = (index > 0, index + 1 < inline.fragments.len());
            let is_cut = if inline.style.text.rtl { (goes_on, continues) } else { (continues, goes_on) };
            let uncut = |sides: Insets| Insets {
                x0: if is_cut.0 { 0.0 } else { sides.x0 },
                x1: if is_cut.1 { 0.0 } else { sides.x1 },
                ..sides
            };
            let (border, padding) = (uncut(insets(edges.border)), uncut(insets(edges.padding)));
            let placed = Placed { rect: fragment.rect, border, padding, is_cut, ..whole.clone() };
            add_background(&placed, &mut phases.inlines);
            add_border(&placed, None, &mut phases.inlines);
            add_outline(&placed, &mut phases.outlines);
        }
    }

    /// <https://html.spec.whatwg.org/multipage/rendering.html#rendered-legend>
    fn legend_of(&self, id: BoxId) -> Option<Rect> {
        let (dom, tree) = (self.geometry.dom, self.geometry.tree);
        let fieldset = tree[id].source.node().filter(|&node| dom.is_html(node, &local_name!("fieldset")))?;
        let legend = dom.element_children(fieldset).find(|&child| dom.is_html(child, &local_name!("legend")))?;
        let legend = tree.box_of(legend).filter(|&legend| tree[legend].style.level == Level::Block)?;
        Some(tree[legend].border_box() + self.geometry.location(legend, id))
    }
}
