//! The page process: one run's tabs and frames, on one thread, behind one channel.

mod browser;
mod inspect;
mod mutations;
mod page;
pub mod process;

pub use page::Page;
pub use surefoot_protocol::process::STACK_BYTES;
