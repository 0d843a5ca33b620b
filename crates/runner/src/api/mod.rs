//! What a step's call to an API sends, and how its answer is read.

mod answer;
mod request;

pub(crate) use self::answer::Answer;
pub(crate) use self::request::{Unfilled, request};
