//! The types on the channel between the runner and a page process.
//!
//! The two sides move in lock step. The runner sends one [`ToPage`]; the page does all that it can without moving
//! its clock, sending any number of [`FromPage`] messages, and ends its turn with [`FromPage::Idle`]. The page has no
//! other input, so the list of `ToPage` messages is the whole run: the tape.

mod command;
mod message;
mod net;
mod picture;
pub mod process;
mod scene;
mod semantic;
mod target;
pub mod wire;

pub use command::*;
pub use message::*;
pub use net::*;
pub use picture::*;
pub use scene::*;
pub use semantic::*;
pub use target::*;
