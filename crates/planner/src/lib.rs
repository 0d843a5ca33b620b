//! Models that plan, and the bounded context that they see.

pub mod view;
