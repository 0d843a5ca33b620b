//! The cascade: Stylo over the [`surefoot_dom::Dom`], restyled incrementally from its change journal.
//!
//! Only rendered elements keep a style: those in the flat tree of an active document with no `display: none` ancestor.

mod animation;
mod computed;
mod damage;
mod declarations;
mod device;
mod font_faces;
mod hints;
mod prefs;
mod query;
mod restyle;
mod sheets;
mod styles;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;
mod user_agent;

pub use animation::{
    AnimationEvent, AnimationId, AnimationStatus, Animations, Command, KeyframeInit, TimingInit, is_valid_easing,
};
pub use computed::{computed_property_names, computed_value};
pub use damage::Damage;
pub use declarations::{Declarations, Edit, is_property, property_names};
pub use font_faces::font_addresses;
pub use query::Selectors;
pub use sheets::{RuleId, RuleList, SheetId, Sheets};
pub use style::properties::ComputedValues;
pub use style::selector_parser::PseudoElement;
pub use style::servo_arc::Arc;
pub use styles::Styles;
pub use syntax::dropped::Dropped;
pub use syntax::extensions::{extension_value, line_clamp, skips_contents};
pub use syntax::{normalize_media, supports_condition, supports_declaration};
pub use user_agent::warm_up;
