//! What is the same for every route: keys and roles, errors, bodies, paging and retries.

mod access;
mod extract;
mod idempotency;
mod paging;
mod problem;

pub use access::{Caller, admit, needed_role};
pub use extract::{Json, MAX_BODY_BYTES, Path, Query};
pub use idempotency::{ForRetries, MAX_NAME_BYTES, see_through, takes_idempotency_key};
pub use paging::{MAX_PAGE, PageQuery, page_of};
pub use problem::{Mistake, PROBLEM_TYPE, Problem, Result};
