//! Compiles a Markdown journey to steps and to a graph.
//!
//! Every mistake that can be found without a browser is found here, before anything runs. Variables stay as
//! `{{name}}` inside the parsed steps, so a value can never change what a step means.

pub mod api;
mod compile;
mod duration;
pub mod editing;
mod error;
pub mod fixtures;
mod front_matter;
mod goal;
pub mod graph;
pub mod lock;
mod mail;
mod markdown;
mod model;
pub mod playwright;
mod script;
mod sentence;
mod settings;
mod start;
pub mod variables;
mod visual;
mod wording;
mod yaml;

pub use compile::{
    Fence, MAX_FILE_BYTES, UNWRITTEN, compile, compile_fenced, compile_goals, compile_goals_fenced, load, load_goals,
};
pub use duration::parse_duration;
pub use error::{Mistake, Mistakes};
pub use goal::Goal;
pub use mail::{Link, Mail, MailUse};
pub use model::*;
pub use script::{Evaluation, Program};
pub use sentence::loose_target;
pub use settings::{Pace, Settings};
pub use start::Start;
pub use visual::Visual;
pub use wording::{Phrase, scopes_phrase};
