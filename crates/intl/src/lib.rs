//! Locale data and text algorithms for `Intl`, from ICU4X and the time zone database.
//!
//! ICU4X's own formatters cannot express every ECMA-402 option, so this crate hands out CLDR's names and patterns,
//! and the engine's JavaScript fills them in.

pub mod collation;
mod data;
pub mod dates;
pub mod locale;
pub mod names;
pub mod numbers;
pub mod plurals;
pub mod text;
pub mod units;
pub mod zones;
