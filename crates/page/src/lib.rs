//! The page process: one run's tabs and frames, on one thread, behind one channel.

mod browser;
mod page;
pub mod process;

pub use page::Page;
pub use surefoot_bindings::STACK_BYTES;

// Stands in until src/inspect lands: replace it with `mod inspect;`.
mod inspect {
    use surefoot_protocol::{Command, Reply};
    pub fn handle(_: &surefoot_bindings::Cx, _: surefoot_dom::NodeId, _: &Command) -> Reply {
        Reply::Invalid("not available".into())
    }
    pub fn after_frame(_: &surefoot_bindings::Cx, _: surefoot_dom::NodeId) {}
}
