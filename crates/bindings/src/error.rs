//! What a native function throws.

use surefoot_dom::DomError;
use surefoot_script::{Thrown, Value};

use crate::Cx;

#[derive(Debug)]
pub enum Error {
    Type(String),
    Range(String),
    Dom { name: &'static str, message: String },
    Thrown(Thrown),
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn type_error(message: impl Into<String>) -> Error {
        Error::Type(message.into())
    }

    pub fn range_error(message: impl Into<String>) -> Error {
        Error::Range(message.into())
    }

    /// A `DOMException` with this name.
    pub fn dom(name: &'static str, message: impl Into<String>) -> Error {
        Error::Dom { name, message: message.into() }
    }

    /// The value that script sees.
    pub fn into_value(self, cx: &Cx) -> Value {
        match self {
            Error::Type(message) => cx.realm.type_error(&message).0,
            Error::Range(message) => cx.realm.range_error(&message).0,
            Error::Dom { name, message } => cx
                .call_module("core/idl.js", "domError", &[cx.string(name), cx.string(&message)])
                .unwrap_or_else(|error| error.into_value(cx)),
            Error::Thrown(thrown) => thrown.0,
        }
    }
}

impl From<Thrown> for Error {
    fn from(thrown: Thrown) -> Error {
        Error::Thrown(thrown)
    }
}

impl From<DomError> for Error {
    fn from(error: DomError) -> Error {
        Error::dom(error.name, error.message)
    }
}
