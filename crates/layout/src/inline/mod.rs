//! Inline formatting contexts. <https://drafts.csswg.org/css-inline/>
//!
//! A [`Paragraph`] flattens the boxes under a `Lines` box into items; `breaking` cuts the items into lines, around
//! floats; `line_box` aligns one line and gives its boxes their fragments.

mod breaking;
mod intrinsic;
mod line_box;
mod paragraph;
mod stack;
mod vertical;
mod white_space;

use std::ops::Range;
use std::rc::Rc;

use taffy::{
    AvailableSpace, BlockContext, BlockFormattingContext, LayoutInput, LayoutOutput, RequestedAxis, RunMode, Size,
};

pub(crate) use self::white_space::line_width;
use crate::boxes::{BoxId, Prepared};
use crate::flow::Flow;

/// A character that survived white space processing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub character: char,
    /// Where it came from in the text node, in UTF-16 code units.
    pub offset: u32,
    pub advance: f32,
}

impl Glyph {
    /// Takes the place of a space that was found to end a line.
    pub const REMOVED: char = '\0';
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ItemKind {
    /// The start edge of an inline box.
    Open,
    Close,
    Word,
    /// Takes no room at the end of a line.
    CollapsibleSpace,
    /// May overflow the end of a line.
    PreservedSpace,
    Tab,
    ForcedBreak,
    Atomic,
    Float,
    OutOfFlow,
    /// A block inside an inline box, on a line of its own.
    Block,
}

#[derive(Clone, Debug)]
struct Item {
    kind: ItemKind,
    id: BoxId,
    glyphs: Range<usize>,
    /// Known beforehand for text, and filled in by each layout for the rest.
    width: f32,
    may_break_before: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Paragraph {
    items: Vec<Item>,
}

impl Flow<'_> {
    pub(crate) fn lay_out_lines(
        &mut self,
        id: BoxId,
        input: LayoutInput,
        context: Option<&mut BlockContext>,
    ) -> LayoutOutput {
        let paragraph = self.paragraph(id);
        if let Some(output) = self.lay_out_vertical_lines(id, &paragraph, input) {
            return output;
        }
        let width = input.known_dimensions.width.unwrap_or_else(|| {
            let narrowest = input.available_space.width == AvailableSpace::MinContent;
            self.intrinsic_width_of_lines(id, &paragraph, narrowest, input.parent_size.height)
        });
        if input.run_mode == RunMode::ComputeSize && input.axis == RequestedAxis::Horizontal {
            return LayoutOutput::from_outer_size(Size { width, height: 0.0 });
        }
        if let Some(context) = context {
            return stack::LineStack::lay_out(self, id, &paragraph, width, input, context);
        }
        let mut own = BlockFormattingContext::new();
        let mut context = own.root_block_context();
        context.set_width(width);
        stack::LineStack::lay_out(self, id, &paragraph, width, input, &mut context)
    }

    fn paragraph(&mut self, id: BoxId) -> Rc<Paragraph> {
        if let Prepared::Paragraph(paragraph) = &self.tree[id].prepared {
            return paragraph.clone();
        }
        let paragraph = Rc::new(Paragraph::new(self.tree, self.fonts, id));
        for item in &paragraph.items {
            if matches!(item.kind, ItemKind::Atomic | ItemKind::Float | ItemKind::OutOfFlow) {
                self.resolve_intrinsic_limits(item.id);
            }
        }
        self.tree[id].prepared = Prepared::Paragraph(paragraph.clone());
        paragraph
    }
}
