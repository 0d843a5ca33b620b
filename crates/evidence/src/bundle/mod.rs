//! A run's folder: its types, its reader and its writer.

mod event;
pub mod har;
pub mod manifest;
mod reader;
mod receipts;
mod remarks;
mod run;
mod state;
mod steps;
mod writer;

use std::path::PathBuf;

use serde::Serialize;

pub use self::event::{Change, Decision, Event, EventId, Receipt, Response, Source, Target, What};
pub use self::manifest::add_file;
pub use self::reader::BundleError;
pub(crate) use self::reader::{read, read_json};
pub use self::remarks::{Opinion, Remarks};
pub use self::run::{Graph, GraphEdge, GraphNode, Run, Summary, Tokens, Verdict};
pub use self::state::{Node, Piece, State, StateChange};
pub use self::steps::Step;
pub use self::writer::Writer;

/// Of each file that states one. It goes up when a field changes its meaning or is removed.
pub const FORMAT: u32 = 1;

pub const SUMMARY: &str = "summary.json";
pub const EVENTS: &str = "events.jsonl";
pub const NETWORK: &str = "network.har";
pub const MANIFEST: &str = "manifest.json";
pub const REMARKS: &str = "remarks.json";
pub const LOG: &str = "log.txt";
pub const CONSOLE: &str = "console.txt";
pub const SNAPSHOT: &str = "snapshot.txt";

/// A run's evidence, read into memory. No text in it holds a secret, but any may be hostile.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Bundle {
    #[serde(skip)]
    pub folder: PathBuf,
    pub run: Run,
    /// None if the run was killed.
    pub summary: Option<Summary>,
    #[serde(skip)]
    pub remarks: Remarks,
    /// In the order in which they began.
    pub steps: Vec<Step>,
    pub events: Vec<Event>,
    /// Empty if the run was killed; `events` still has each request and its status.
    pub network: Vec<har::Entry>,
    /// The bundle has no `events.jsonl`. Its events were made from its receipts, and each has its step as its cause.
    pub receipts_only: bool,
}

impl Bundle {
    pub fn new(run: Run, events: Vec<Event>, network: Vec<har::Entry>) -> Self {
        let mut bundle = Self { run, steps: steps::of(&events), events, network, ..Self::default() };
        for event in &bundle.events {
            if let What::Version { name, version } = &event.what {
                bundle.run.versions.insert(name.clone(), version.clone());
            }
        }
        bundle
    }

    pub fn event(&self, id: EventId) -> Option<&Event> {
        self.events.get(id as usize)
    }

    /// The event, its cause, that one's cause, and so on.
    pub fn causes(&self, id: EventId) -> impl Iterator<Item = &Event> {
        std::iter::successors(self.event(id), |event| self.event(event.cause.filter(|cause| *cause < event.id)?))
    }

    /// The page as it was last seen at the time of that event.
    pub fn state_at(&self, id: EventId) -> State {
        let mut state = State::default();
        for event in self.events.iter().take((id as usize).saturating_add(1)) {
            if let What::State(change) = &event.what {
                state.apply(change);
            }
        }
        state
    }

    /// The headers and bodies of the request with this event.
    pub fn exchange(&self, request: EventId) -> Option<&har::Entry> {
        self.network.binary_search_by_key(&request, |entry| entry.event).ok().map(|index| &self.network[index])
    }

    /// None if the run was killed before it had one.
    pub fn verdict(&self) -> Option<Verdict> {
        self.events.iter().rev().find_map(|event| match event.what {
            What::Verdict { verdict, .. } => Some(verdict),
            _ => None,
        })
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
