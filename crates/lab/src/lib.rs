//! The security lab.
