//! What stops a command before it has a verdict.

use surefoot_journey::Mistakes;

use crate::output;

pub type Result<T> = std::result::Result<T, Error>;

pub enum Error {
    /// A bad flag, file or configuration. Nothing ran.
    Usage(String),
    Journeys(Mistakes),
    /// Something outside the user's files, such as an app that does not start.
    Trouble(String),
}

impl Error {
    /// Prints the error, and returns the exit code.
    pub fn report(self) -> u8 {
        let code = if matches!(self, Error::Trouble(_)) { 3 } else { 2 };
        match self {
            Error::Usage(message) | Error::Trouble(message) => output::note(&format!("error: {message}")),
            Error::Journeys(mistakes) => {
                // Unwrapped, so that `file:line` stays in one piece for editors and for grep.
                let options = || miette::MietteHandlerOpts::new().wrap_lines(false).build();
                let _ = miette::set_hook(Box::new(move |_| Box::new(options())));
                mistakes.into_iter().for_each(|mistake| output::note(&format!("{:?}", miette::Report::new(mistake))));
            }
        }
        code
    }
}

impl From<surefoot_runner::session::SessionError> for Error {
    fn from(error: surefoot_runner::session::SessionError) -> Self {
        Error::Trouble(error.to_string())
    }
}
