//! Models that plan, and the bounded context that they see.

mod context;
mod model;
mod planner;
mod prompts;
pub mod proposal;
mod providers;
mod task;
pub mod view;

use surefoot_files::shortened;

pub use context::{Conversation, History, Pinned, Spent, Taken};
pub use model::{Call, Ending, Failure, Model, Reply, Replying, Request, Scripted, Tool, Turn, Usage};
pub use planner::{Limits, Planner, Prices};
pub use providers::{Provider, Remote};
pub use task::Task;
