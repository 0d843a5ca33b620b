//! What each side may send, and the terms of time and cause that they share.

use serde::{Deserialize, Serialize};

use crate::process::Script;
use crate::{Command, NetEvent, PersonId, Reply, Request, RequestId, SocketCommand};

/// Microseconds on the page's virtual clock since the run began.
pub type Micros = u64;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ToPage {
    /// The first message. Opens one tab on `about:blank`.
    Start(Setup),
    /// Answered by one [`FromPage::Reply`]. Tasks that the command starts carry `action` as their cause.
    Command { action: u32, command: Command },
    /// `wall_floor_ms` moves `Date` forward to that Unix time if it is behind; timers are not affected.
    Net { id: RequestId, event: NetEvent, wall_floor_ms: Option<f64> },
    /// Runs the timers and frames due up to `until` and leaves the clock there. Stops early, at the time reached,
    /// after a task that started a request or sent on a socket, so that the runner can decide whether time goes on.
    Advance { until: Micros },
    /// The answer to a [`FromPage::Call`]. Nothing else may be sent while a call is open.
    Answer(Answer),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum FromPage {
    Reply(Reply),
    /// Starts a fetch, or a WebSocket handshake.
    Request(Request),
    /// The page no longer wants the response.
    Abort(RequestId),
    Socket {
        id: RequestId,
        command: SocketCommand,
    },
    /// The page blocks until the runner sends [`ToPage::Answer`].
    Call(Call),
    Event {
        cause: Cause,
        at: Micros,
        event: PageEvent,
    },
    /// The page cannot go on (an endless script, too much memory) and is about to exit.
    Fatal(String),
    /// The page blocks until it is given the code, as a [compiler](crate::process::Role::Compiler) writes it. That is
    /// the same in every run, so neither goes on the tape.
    Compile(Script),
    /// Ends the page's turn.
    Idle(Activity),
    /// The requests and calls that follow are this person's. A run with one person never has it.
    Person(PersonId),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub viewport: (u32, u32),
    pub locale: String,
    /// An IANA name.
    pub timezone: String,
    /// Unix time in milliseconds when the virtual clock reads zero.
    pub epoch_ms: f64,
    /// Fixes `Math.random`.
    pub seed: u64,
    /// Fixes `crypto`.
    pub nonce: [u8; 32],
    pub user_agent: String,
    /// Asks for [`PageEvent::Probed`] and [`PageEvent::DroppedCss`].
    pub diagnose: bool,
}

/// Why a task ran. A task inherits the cause of the task that queued it, set its timer or made its request.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cause {
    /// The runner's number for the action at the root of the chain.
    pub action: u32,
    /// The chain passed through a `setInterval`, or a timer whose callback set itself again.
    pub repeating: bool,
    /// The latest request in the chain whose answer the page heard, or 0.
    pub response: RequestId,
    /// If that is a socket, which of its messages, counting from 1.
    pub message: u32,
    /// How long timers have waited since that answer, or since the action.
    pub waited_ms: u32,
}

/// What the page still has to do when its turn ends.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Activity {
    pub now: Micros,
    /// When the next task, timer or frame is due. At or before `now` when the page yielded with tasks still queued.
    pub next_due: Option<Micros>,
    /// The same, counting only what the latest action caused.
    pub next_caused: Option<Micros>,
    /// Changes whenever anything that a step could observe may have changed.
    pub generation: u64,
    /// A document of the current tab is still being fetched, parsed, or waiting for its `load` event.
    pub loading: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Call {
    /// Synchronous `XMLHttpRequest`, or `importScripts`. Answered by [`Answer::Fetched`].
    Fetch(Request),
    /// `top_url` is the tab's address, for SameSite. Answered by [`Answer::Cookies`].
    ReadCookies { url: String, top_url: String },
    /// Answered by [`Answer::Done`].
    WriteCookie { url: String, top_url: String, cookie: String },
    /// Answered by [`Answer::Dialog`].
    Dialog { kind: DialogKind, message: String, default: String },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// The whole exchange, from its head to its end or failure.
    Fetched(Vec<NetEvent>),
    Cookies(String),
    Dialog {
        accepted: bool,
        text: Option<String>,
    },
    Done,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DialogKind {
    Alert,
    Confirm,
    Prompt,
    BeforeUnload,
}

/// Something that happened in the page, which needs no answer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum PageEvent {
    /// `level` is the name of the `console` method.
    Console {
        level: String,
        text: String,
    },
    /// An exception or promise rejection that nothing handled.
    Exception {
        message: String,
        stack: String,
    },
    /// The page read a name that Chromium has and this engine lacks, and an exception followed in the same task.
    Unsupported {
        feature: String,
        stack: String,
    },
    /// The page looked for a name that Chromium has and this engine lacks.
    Probed {
        name: String,
        stack: String,
    },
    /// A rule or declaration that the cascade did not understand. `position` is `url:line:column`.
    DroppedCss {
        text: String,
        position: String,
    },
    /// A tab or frame now shows `url`.
    Navigated {
        tab: u32,
        top_level: bool,
        same_document: bool,
        url: String,
    },
    TabOpened {
        tab: u32,
    },
    TabClosed {
        tab: u32,
    },
    Download {
        name: String,
        url: String,
        #[serde(with = "serde_bytes")]
        content: Vec<u8>,
    },
    /// A file chooser opened. [`Command::ChooseFiles`] answers it.
    FileChooser {
        multiple: bool,
    },
    /// What a task did to the document, and how many further changes it made.
    Mutated {
        changes: Vec<Mutation>,
        more: u32,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mutation {
    /// `added`, `removed`, `text`, or a state or attribute such as `unchecked` or `aria-invalid=true`.
    pub how: String,
    /// Its opening tag.
    pub element: String,
    /// The start of the text in it.
    pub text: String,
}
