//! Flattens inline content into items, and marks where lines may break.
//! <https://drafts.csswg.org/css-text/#line-break-details>

use std::ops::Range;

use super::white_space::{Preceding, glyphs_of};
use super::{Item, ItemKind, Paragraph};
use crate::boxes::{BoxId, BoxTree, Content, Kind, Level};
use crate::text::{Fonts, TextStyle, ceil_to_grid, may_break_between};

/// Stands for an atomic inline among the characters.
const OBJECT: char = '\u{fffc}';

struct Builder<'a> {
    tree: &'a mut BoxTree,
    fonts: &'a mut Fonts,
    items: Vec<Item>,
    preceding: Preceding,
    /// The last character on the line, and whether its box wraps.
    previous: Option<(char, bool)>,
    /// The depth of the innermost box around both that character and the next, and whether it wraps.
    common_ancestor: (usize, bool),
}

impl Paragraph {
    pub(super) fn new(tree: &mut BoxTree, fonts: &mut Fonts, lines: BoxId) -> Self {
        let mut builder = Builder {
            tree,
            fonts,
            items: Vec::new(),
            preceding: Preceding::LINE_START,
            previous: None,
            common_ancestor: (usize::MAX, false),
        };
        builder.add_children(lines, 0);
        builder.end_line();
        Self { items: builder.items }
    }
}

impl Builder<'_> {
    fn add_children(&mut self, parent: BoxId, depth: usize) {
        let wraps = self.tree[parent].style.text.wraps;
        for index in 0..self.tree[parent].children.len() {
            if depth < self.common_ancestor.0 {
                self.common_ancestor = (depth, wraps);
            }
            let id = self.tree[parent].children[index];
            match (self.tree[id].kind, self.tree[id].style.level) {
                (Kind::Text, _) => self.add_text(id),
                (Kind::Break, _) => {
                    self.end_line();
                    self.push(ItemKind::ForcedBreak, id, 0..0, 0.0);
                }
                (Kind::Inline, _) => {
                    self.push(ItemKind::Open, id, 0..0, 0.0);
                    self.add_children(id, depth + 1);
                    self.push(ItemKind::Close, id, 0..0, 0.0);
                }
                (_, Level::Float) => self.push(ItemKind::Float, id, 0..0, 0.0),
                (_, Level::OutOfFlow) => self.push(ItemKind::OutOfFlow, id, 0..0, 0.0),
                (_, Level::Block) => {
                    self.end_line();
                    self.push(ItemKind::Block, id, 0..0, 0.0);
                }
                (_, Level::Inline) => {
                    self.push(ItemKind::Atomic, id, 0..0, 0.0);
                    self.mark_break(OBJECT, OBJECT, &self.tree[parent].style.text.clone());
                    self.preceding = Preceding::OBJECT;
                }
            }
        }
    }

    fn add_text(&mut self, id: BoxId) {
        let Content::Text(text) = &self.tree[id].content else { return };
        let style = self.tree[id].style.text;
        let glyphs = glyphs_of(text, &style, self.fonts, &mut self.preceding);
        self.tree[id].glyphs = glyphs;
        self.tree[id].fragments.clear();
        self.tree[id].extent.set(None);

        let (mut start, mut total) = (0, 0.0);
        while let Some(first) = self.tree[id].glyphs.get(start).map(|glyph| glyph.character) {
            let rest = &self.tree[id].glyphs[start..];
            let (kind, length) = match first {
                '\n' => (ItemKind::ForcedBreak, 1),
                '\t' => (ItemKind::Tab, 1),
                ' ' if style.collapses_spaces() => (ItemKind::CollapsibleSpace, 1),
                ' ' => (ItemKind::PreservedSpace, rest.iter().take_while(|glyph| glyph.character == ' ').count()),
                _ => {
                    let joined = rest.windows(2).take_while(|pair| {
                        let (before, after) = (pair[0].character, pair[1].character);
                        let is_space = matches!(after, ' ' | '\t' | '\n');
                        !(is_space || (style.wraps && may_break_between(before, after, style.word_break)))
                    });
                    (ItemKind::Word, joined.count() + 1)
                }
            };
            let last = rest[length - 1].character;
            // Rounding the running total makes the whole run as wide as Chromium makes it.
            let before = ceil_to_grid(total);
            total += rest[..length].iter().map(|glyph| glyph.advance).sum::<f32>();
            if kind == ItemKind::ForcedBreak {
                self.remove_trailing_space();
                self.previous = None;
            }
            self.push(kind, id, start..start + length, ceil_to_grid(total) - before);
            if kind != ItemKind::ForcedBreak {
                self.mark_break(first, last, &style);
                self.common_ancestor.1 = style.wraps;
            }
            start += length;
        }
    }

    fn push(&mut self, kind: ItemKind, id: BoxId, glyphs: Range<usize>, width: f32) {
        self.items.push(Item { kind, id, glyphs, width, may_break_before: false });
    }

    /// Decides whether a line may break before the item just pushed, which runs from `first` to `last`.
    fn mark_break(&mut self, first: char, last: char, style: &TextStyle) {
        let may_break = match self.previous {
            _ if matches!(first, ' ' | '\t') => false,
            None => false,
            Some((' ' | '\t', space_wraps)) => space_wraps || self.common_ancestor.1,
            Some((previous, _)) => {
                self.common_ancestor.1
                    && (previous == OBJECT || first == OBJECT || may_break_between(previous, first, style.word_break))
            }
        };
        if may_break {
            // Boxes that open just before the item go to the next line with it.
            let before = &self.items[..self.items.len() - 1];
            let opening = before.iter().rev().take_while(|item| item.kind == ItemKind::Open).count();
            let index = before.len() - opening;
            self.items[index].may_break_before = true;
        }
        self.previous = Some((last, style.wraps));
        self.common_ancestor.0 = usize::MAX;
    }

    fn end_line(&mut self) {
        self.remove_trailing_space();
        self.preceding = Preceding::LINE_START;
        self.previous = None;
    }

    fn remove_trailing_space(&mut self) {
        use ItemKind::{Close, CollapsibleSpace, Float, Open, OutOfFlow};
        let last = self.items.iter().rposition(|item| !matches!(item.kind, Open | Close | Float | OutOfFlow));
        if let Some(index) = last.filter(|&index| self.items[index].kind == CollapsibleSpace) {
            let space = self.items.remove(index);
            let glyph = &mut self.tree[space.id].glyphs[space.glyphs.start];
            glyph.character = super::Glyph::REMOVED;
            glyph.advance = 0.0;
        }
    }
}
