//! Turns the fragments of a text into runs, with their ellipses and decorations.

use kurbo::{Affine, Rect};
use style::values::specified::text::TextOverflowSide;
use surefoot_style::{Arc, ComputedValues};
use taffy::Overflow;

use super::{Director, Item, Run};
use crate::boxes::{BoxId, Kind, Level};
use crate::text::Line;

/// Ink and shadows may reach this far beyond a run.
const OVERHANG: f64 = 32.0;

impl Director<'_> {
    pub(super) fn add_text(&mut self, id: BoxId, items: &mut Vec<Item>) {
        let text = &self.geometry.tree[id];
        let first = self.scene.text.len();
        self.scene.text.extend(text.glyphs.iter().map(|glyph| glyph.character));
        let space = self.space(id);
        for (index, fragment) in text.fragments.iter().enumerate() {
            if !space.transform.transform_rect_bbox(fragment.rect).inflate(OVERHANG, OVERHANG).overlaps(self.wanted) {
                continue;
            }
            let mut placed = self.placed_in(id, space.transform, space.own, fragment.rect);
            let Rect { y0, x1, .. } = fragment.rect;
            let is_turned = text.style.computed.writing_mode.is_vertical()
                && (fragment.rect.width() - f64::from(text.style.text.font.height())).abs() < 0.1;
            if is_turned {
                placed.transform *= Affine::new([0.0, 1.0, -1.0, 0.0, x1, y0]);
                placed.rect = Rect::new(0.0, 0.0, fragment.rect.height(), fragment.rect.width());
            }
            let glyphs = text.glyphs.get(fragment.glyphs.clone()).unwrap_or_default().iter();
            let mut line = Line::new(text.style.text.font, glyphs.map(|glyph| (glyph.character, glyph.advance)));
            line.stretch_spaces_to(placed.rect.width() as f32);
            let mut shown = line.characters.len();
            if let Some(room) = self.room_before_ellipsis(id, index).filter(|_| !is_turned) {
                let mut fonts = self.geometry.layouts.fonts.borrow_mut();
                let Some(kept) = line.end_in_ellipsis(room, &mut fonts) else { continue };
                shown = kept;
            }
            let start = first + fragment.glyphs.start;
            items.push(Item::Text(Run { placed, line, source: start..start + shown, decorators: self.decorators(id) }));
        }
    }

    /// How wide a fragment may be, if it must end in an ellipsis.
    /// <https://drafts.csswg.org/css-overflow/#text-overflow>
    fn room_before_ellipsis(&self, id: BoxId, index: usize) -> Option<f32> {
        let tree = self.geometry.tree;
        let lines = &tree[tree.ancestors(id).find(|&ancestor| tree[ancestor].kind == Kind::Lines)?];
        let (block, rect) = (&tree[lines.parent?].style, tree[id].fragments[index].rect);
        let overflows = !block.is_anonymous
            && block.taffy.overflow.x != Overflow::Visible
            && block.computed.get_text().text_overflow.second != TextOverflowSide::Clip
            && rect.x1 as f32 > lines.layout.size.width + 0.5;
        let line = lines.line_bottoms.partition_point(|&bottom| bottom <= rect.center().y as f32);
        let is_clamped = lines.style.line_clamp == Some(line as u32 + 1) && index + 1 < tree[id].fragments.len();
        ((overflows || is_clamped) && !lines.style.text.rtl).then_some(lines.layout.size.width - rect.x0 as f32)
    }

    /// <https://drafts.csswg.org/css-text-decor/#line-decoration>
    fn decorators(&self, text: BoxId) -> Vec<Arc<ComputedValues>> {
        let tree = self.geometry.tree;
        let mut styles = Vec::new();
        for around in tree.ancestors(text).map(|id| &tree[id]).filter(|around| !around.style.is_anonymous) {
            if !around.style.computed.get_text().text_decoration_line.is_empty() {
                styles.push(around.style.computed.clone());
            }
            if around.kind != Kind::Inline && around.style.level != Level::Block {
                break;
            }
        }
        styles
    }
}
