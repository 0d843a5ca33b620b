//! The small operations from which the executor builds a step. Each applies to the current tab.

use serde::{Deserialize, Serialize};

use crate::{
    Appearance, Element, Field, Picture, Point, Purpose, Scene, Scope, SemanticId, Shot, Snapshot, SnapshotChange,
    Surveyed, Target,
};

/// Tapes store these by position, so a new one goes last.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Navigate {
        url: String,
    },
    Traverse {
        delta: i32,
    },
    Reload,
    /// Replies [`Reply::Tabs`].
    ListTabs,
    SwitchTab {
        tab: u32,
    },
    /// Closes the current tab; the newest one left becomes current.
    CloseTab,
    /// Sets `navigator.onLine` in every tab, and fires the event. It is the runner that fails the requests.
    SetOffline {
        offline: bool,
    },
    /// From now on, every timer that has a delay fires this much later.
    DelayTimers {
        ms: u32,
    },

    /// Replies [`Reply::Found`], [`Reply::Missing`] or [`Reply::Ambiguous`].
    Find {
        target: Target,
        purpose: Purpose,
    },
    /// As `Find` with [`Purpose::See`], but spares the search for what comes nearest to a missing target.
    Glance {
        target: Target,
    },
    /// Replies [`Reply::Count`].
    CountRows {
        scopes: Vec<Scope>,
    },
    /// Replies [`Reply::Snapshot`]. Only a `scored` one has actionability, which takes hit tests.
    Snapshot {
        scored: bool,
    },
    /// Replies [`Reply::Survey`].
    Survey,
    /// From now on, notes which of these are visible at any frame. Replaces the earlier list and its sightings.
    Watch {
        targets: Vec<Target>,
    },
    /// Replies [`Reply::Sightings`], in the order of the latest `Watch`.
    Sightings,

    ScrollIntoView {
        id: SemanticId,
    },
    /// Scrolls the element into view and replies [`Reply::Point`] with a place where the pointer reaches it.
    Aim {
        id: SemanticId,
    },
    Mouse(Mouse),
    /// Presses and releases a key or chord, such as `a`, `Enter` or `Control+K`.
    Press {
        key: String,
    },
    /// Focuses the element, with the caret at its end.
    FocusEnd {
        id: SemanticId,
    },
    /// Focuses the element and replaces its content, as a paste would.
    Fill {
        id: SemanticId,
        text: String,
    },
    /// Chooses options of a `<select>` by label.
    SelectOptions {
        id: SemanticId,
        labels: Vec<String>,
    },
    /// Gives files to a file input or, with no `id`, to the open file chooser.
    ChooseFiles {
        id: Option<SemanticId>,
        files: Vec<UploadFile>,
    },
    /// Takes focus from the focused element.
    Blur,
    /// Runs a script in the tab's top document and replies [`Reply::Text`] with its result as JSON.
    Evaluate {
        source: String,
    },
    /// Replies [`Reply::Picture`]. No task runs in its turn, and no time passes.
    Paint(Shot),
    /// Replies [`Reply::Appearance`].
    Appearance {
        id: SemanticId,
    },
    /// Replies [`Reply::Scene`].
    Scene,
    /// Replies [`Reply::Targets`] with some that find this element and no other, best first.
    Designate {
        id: SemanticId,
        purpose: Purpose,
    },

    /// Replies [`Reply::Text`] with every origin's `localStorage` and IndexedDB, and the tab's `sessionStorage`.
    SaveStorage,
    /// Replaces all of those with what `SaveStorage` gave. The empty text empties them.
    RestoreStorage {
        saved: String,
    },
    /// Replies [`Reply::Field`] for the element or, with no `id`, for whatever has the focus.
    Examine {
        id: Option<SemanticId>,
    },
    /// For the test of the sandbox. A debug build replies [`Reply::Text`] with what came of each.
    Attempt(Attempts),
    /// Replies [`Reply::Changes`]: from the reply with that number if it was the page's latest, or else from nothing.
    Changes {
        since: Option<u32>,
    },

    /// Later commands apply to this person's tabs and storage. A new one starts with a tab on `about:blank`.
    SwitchPerson {
        person: PersonId,
    },
    /// For the documents that are opened from now on. `mobile` has them heed `<meta name="viewport">`.
    Emulate {
        touch: bool,
        mobile: bool,
    },
    /// Starts a step's script in the tab's top document.
    StartScript {
        source: String,
    },
    /// Replies [`Reply::Script`] about the latest `StartScript`.
    ScriptState,
    /// Replies [`Reply::Problems`] with what is wrong for accessibility.
    Audit {
        scopes: Vec<Scope>,
    },
}

/// Someone with cookies, storage and tabs of their own. The first is 0.
pub type PersonId = u32;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ScriptState {
    Pending,
    /// A string as it is, and any other value as JSON. None for `undefined`.
    Gave(Option<String>),
    Threw(String),
    /// It does not parse, or its result cannot be had.
    Unusable(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Mouse {
    Move(Point),
    /// `button` is as in `MouseEvent.button`; `clicks` is 2 for the second press of a double click.
    Down {
        button: u8,
        clicks: u8,
    },
    Up {
        button: u8,
        clicks: u8,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UploadFile {
    pub name: String,
    pub media_type: String,
    #[serde(with = "serde_bytes")]
    pub content: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Done,
    /// The command could not be carried out, and why, in words: `it is covered by <div class="backdrop">`.
    Refused(String),
    /// The command can never work, such as one with a bad selector or key name.
    Invalid(String),
    Tabs {
        tabs: Vec<Tab>,
        current: Option<u32>,
    },
    Found(Box<Element>),
    /// Nothing visible matches. `nearest` describes close candidates and what rules each out.
    Missing {
        nearest: Vec<String>,
    },
    Ambiguous(Vec<Element>),
    Count(u32),
    Snapshot(Snapshot),
    Survey(Vec<Surveyed>),
    Sightings(Vec<bool>),
    Point(Point),
    Text(String),
    Picture(Picture),
    Appearance(Appearance),
    Scene(Scene),
    Targets(Vec<Target>),
    Field(Field),
    Changes(SnapshotChange),
    Script(ScriptState),
    /// The first few in words, and how many there are.
    Problems {
        first: Vec<String>,
        count: u32,
    },
}

/// Tabs are numbered from 0 in the order that they were opened.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tab {
    pub id: u32,
    pub url: String,
    pub title: String,
}

/// A file to open, a loopback port to connect to, a program to start and a process to signal.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attempts {
    pub file: String,
    pub port: u16,
    pub program: String,
    pub process: i32,
}
