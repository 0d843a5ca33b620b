//! What a browser keeps from page to page, taken out of a session and put into one.

use serde::{Deserialize, Serialize};
use surefoot_net::Jar;
use surefoot_protocol::{Command, Reply};

use super::{Session, SessionError};

/// It holds logins, so it is only ever stored encrypted. The default is that of a new browser.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct BrowserState {
    cookies: Jar,
    /// Every origin's `localStorage` and IndexedDB, and the current tab's `sessionStorage`, as the page wrote them.
    storage: String,
}

impl Session {
    /// The inner error says why the page could not give its storage.
    pub async fn save_state(&mut self) -> Result<Result<BrowserState, String>, SessionError> {
        Ok(match self.command(Command::SaveStorage).await? {
            Reply::Text(storage) => Ok(BrowserState { cookies: self.people.of_actor().cookies(), storage }),
            other => Err(refusal(other)),
        })
    }

    /// Replaces all cookies and storage. A document that is open keeps what it has read, so open another next.
    pub async fn restore_state(&mut self, state: &BrowserState) -> Result<Result<(), String>, SessionError> {
        self.people.of_actor().set_cookies(state.cookies.clone());
        Ok(match self.command(Command::RestoreStorage { saved: state.storage.clone() }).await? {
            Reply::Done => Ok(()),
            other => Err(refusal(other)),
        })
    }
}

fn refusal(reply: Reply) -> String {
    match reply {
        Reply::Refused(reason) | Reply::Invalid(reason) => reason,
        _ => "the page's reply does not fit the command".into(),
    }
}
