//! Sorts what boxes show into the phases of painting. Hit testing has the same order in `geometry/paint_order.rs`.

use style::computed_values::mix_blend_mode::T as MixBlendMode;
use style::computed_values::visibility::T as Visibility;
use style::values::computed::Image;

use super::{Director, Item};
use crate::boxes::{BoxId, BoxStyle, Generated, Kind, Level, Source, Stacking};

/// What is painted as one, in the order of these fields.
#[derive(Default)]
pub(super) struct Phases {
    pub blocks: Vec<Item>,
    pub collapsed_borders: Vec<Item>,
    floats: Vec<Item>,
    pub inlines: Vec<Item>,
    pub outlines: Vec<Item>,
}

/// The positioned descendants of a stacking context, by `z-index`.
type Stack = Vec<(i64, Vec<Item>)>;

fn needs_group(style: &BoxStyle) -> bool {
    let effects = style.computed.get_effects();
    !style.is_anonymous
        && (effects.opacity < 1.0
            || !effects.filter.0.is_empty()
            || effects.mix_blend_mode != MixBlendMode::Normal
            || style.computed.get_svg().mask_image.0.iter().any(|image| !matches!(image, Image::None)))
}

impl Director<'_> {
    pub(super) fn context(&mut self, id: BoxId) -> Vec<Item> {
        let style = &self.geometry.tree[id].style;
        if !style.is_anonymous && style.computed.get_effects().opacity == 0.0 {
            return Vec::new();
        }
        let mut stack = Stack::new();
        let (mut items, flow) = self.atomic(id, &mut stack);
        stack.sort_by_key(|layer| layer.0);
        let above = stack.split_off(stack.partition_point(|layer| layer.0 < 0));
        items.extend(stack.into_iter().flat_map(|layer| layer.1));
        items.extend(flow);
        items.extend(above.into_iter().flat_map(|layer| layer.1));
        if needs_group(style) { vec![Item::Group(self.place(id), items)] } else { items }
    }

    /// The box's own background and border, and the rest of it but for what it adds to the stack.
    fn atomic(&mut self, id: BoxId, stack: &mut Stack) -> (Vec<Item>, Vec<Item>) {
        let mut phases = Phases::default();
        self.add_box(id, &mut phases);
        let own = std::mem::take(&mut phases.blocks);
        self.add_children(id, &mut phases, stack);
        let Phases { blocks, collapsed_borders, floats, inlines, outlines } = phases;
        (own, [blocks, collapsed_borders, floats, inlines, outlines].into_iter().flatten().collect())
    }

    fn whole(&mut self, id: BoxId, stack: &mut Stack) -> Vec<Item> {
        let (mut items, flow) = self.atomic(id, stack);
        items.extend(flow);
        items
    }

    fn add_children(&mut self, parent: BoxId, phases: &mut Phases, stack: &mut Stack) {
        let tree = self.geometry.tree;
        let is_item = matches!(tree[parent].kind, Kind::Flex | Kind::Grid);
        for &id in &tree[parent].children {
            let (kind, style) = (tree[id].kind, &tree[id].style);
            match style.stacking(is_item) {
                _ if tree[parent].kind == Kind::Viewport => stack.push((0, self.context(id))),
                Stacking::Context(z) => stack.push((z.into(), self.context(id))),
                _ if needs_group(style) => stack.push((0, self.context(id))),
                Stacking::Positioned => {
                    let place = stack.len();
                    stack.push((0, Vec::new()));
                    stack[place].1 = self.whole(id, stack);
                }
                Stacking::None if style.level == Level::Float => phases.floats.extend(self.whole(id, stack)),
                Stacking::None
                    if !kind.is_fragmented() && (is_item || style.level == Level::Inline || kind == Kind::Replaced) =>
                {
                    phases.inlines.extend(self.whole(id, stack))
                }
                Stacking::None => {
                    self.add_box(id, phases);
                    self.add_children(id, phases, stack);
                }
            }
        }
    }

    fn add_box(&mut self, id: BoxId, phases: &mut Phases) {
        let shown = &self.geometry.tree[id];
        if shown.style.computed.clone_visibility() != Visibility::Visible {
            return;
        }
        match (shown.kind, shown.source) {
            (Kind::Text, _) => self.add_text(id, &mut phases.inlines),
            (_, Source::Generated(element, Generated::Marker)) => self.add_inside_marker(id, element, phases),
            _ if shown.style.is_anonymous => {}
            (Kind::Break, _) => {}
            (Kind::Inline, _) => self.add_inline_decorations(id, phases),
            (kind, _) => {
                self.add_decorations(id, phases);
                if kind == Kind::Replaced {
                    phases.inlines.push(Item::Replaced(self.place(id)));
                }
                self.add_outside_marker(id, phases);
            }
        }
    }
}
