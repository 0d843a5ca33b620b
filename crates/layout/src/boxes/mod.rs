//! The box tree, and how it follows the DOM and its styles. <https://drafts.csswg.org/css-display/#intro>

mod anonymous;
mod builder;
mod children;
mod controls;
mod counters;
mod images;
mod replaced;
mod role;
mod style;
mod subgrid;
mod tree;

pub(crate) use self::style::{BoxStyle, IntrinsicSize, Stacking, Style, VerticalAlign, is_percentage};
pub(crate) use builder::Builder;
pub use children::MAX_DEPTH;
pub(crate) use counters::{generated_text, represent};
pub(crate) use replaced::Replaced;
pub(crate) use role::{Level, Role};
pub(crate) use tree::{BoxId, BoxTree, Content, Fragment, Generated, Kind, LayoutBox, Prepared, Source};
