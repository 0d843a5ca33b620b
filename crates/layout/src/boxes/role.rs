//! Which kind of box an element makes. <https://drafts.csswg.org/css-display/#the-display-properties>

use style::computed_values::position::T as Position;
use style::properties::ComputedValues;
use style::values::specified::box_::{DisplayInside, DisplayOutside};
use surefoot_dom::{Dom, NodeId, local_name};

use super::Kind;
use crate::svg::svg_name;

/// How a box takes part in its parent's formatting context.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Block,
    Inline,
    Float,
    OutOfFlow,
}

/// What decides a box's place in the tree. A box is made anew when this changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Role {
    pub kind: Kind,
    pub level: Level,
}

impl Role {
    /// `element` is `None` for pseudo-elements. There is no role for `display: none` and `display: contents`.
    pub fn of(dom: &Dom, element: Option<NodeId>, style: &ComputedValues) -> Option<Self> {
        let display = style.clone_display();
        if display.is_none() || display.is_contents() {
            return None;
        }
        let name = element.and_then(|element| dom.html_name(element));
        if name == Some(&local_name!("br")) {
            return Some(Self { kind: Kind::Break, level: Level::Inline });
        }
        let is_foreign_object = element.is_some_and(|element| svg_name(dom, element) == Some("foreignObject"));
        let level = match style.clone_position() {
            _ if is_foreign_object => Level::Block,
            Position::Absolute | Position::Fixed => Level::OutOfFlow,
            _ if style.clone_float().is_floating() => Level::Float,
            _ if display.outside() == DisplayOutside::Inline => Level::Inline,
            _ => Level::Block,
        };
        let is_atomic = matches!(name, Some(&(local_name!("button") | local_name!("fieldset"))));
        let kind = match display.inside() {
            _ if element.is_some_and(|element| super::replaced::is_replaced(dom, element)) => Kind::Replaced,
            DisplayInside::Flex => Kind::Flex,
            DisplayInside::Grid => Kind::Grid,
            _ if is_atomic => Kind::Block,
            DisplayInside::Table => Kind::Table,
            DisplayInside::TableRowGroup | DisplayInside::TableHeaderGroup | DisplayInside::TableFooterGroup => {
                Kind::Section
            }
            DisplayInside::TableRow => Kind::Row,
            DisplayInside::TableCell => Kind::Cell,
            DisplayInside::TableColumnGroup => Kind::ColumnGroup,
            DisplayInside::TableColumn => Kind::Column,
            _ if display.outside() == DisplayOutside::TableCaption => Kind::Caption,
            DisplayInside::Flow if level == Level::Inline => Kind::Inline,
            _ => Kind::Block,
        };
        Some(Self { kind, level })
    }

    /// Whether an out-of-flow box has its static position within a line.
    pub fn was_inline(self, style: &ComputedValues) -> bool {
        self.level == Level::OutOfFlow && style.get_box().original_display.outside() == DisplayOutside::Inline
    }
}
