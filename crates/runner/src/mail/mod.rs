//! The email that an app has sent, as Mailpit keeps it.

mod content;
mod mailpit;

pub(crate) use self::content::{Choice, Email};
pub(crate) use self::mailpit::{Envelope, Mailpit};
