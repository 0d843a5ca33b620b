//! The semantic graph as the runner sees it.

use serde::{Deserialize, Serialize};

/// Survives a re-render of the same control, and never moves to another record's.
pub type SemanticId = u32;

/// In CSS pixels, from the top left of the tab's viewport.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct States {
    pub disabled: bool,
    pub read_only: bool,
    pub required: bool,
    pub invalid: bool,
    pub loading: bool,
    pub focused: bool,
    pub selected: bool,
    /// None where the role has no such state.
    pub checked: Option<bool>,
    pub expanded: Option<bool>,
}

impl States {
    /// Those that hold.
    pub fn words(&self) -> impl Iterator<Item = &'static str> + use<> {
        let words = [
            (self.disabled, "disabled"),
            (self.read_only, "read-only"),
            (self.required, "required"),
            (self.invalid, "invalid"),
            (self.loading, "loading"),
            (self.focused, "focused"),
            (self.selected, "selected"),
            (self.checked == Some(true), "checked"),
            (self.expanded == Some(true), "expanded"),
        ];
        words.into_iter().filter_map(|(holds, word)| holds.then_some(word))
    }
}

/// One element, as a step finds it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Element {
    pub id: SemanticId,
    pub tag: String,
    pub role: String,
    pub name: String,
    /// Its visible text, with white space folded.
    pub text: String,
    pub value: Option<String>,
    /// The labels of a `<select>`'s chosen options.
    pub chosen: Vec<String>,
    pub states: States,
    pub control: Control,
    /// Where it is, in words that a journey could use: `in the row containing "Acme"`.
    pub place: String,
    pub bounds: Rect,
}

/// How the executor has to work an element.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    /// A text-like `<input>`, a `<textarea>`, or editable content.
    Text,
    NativeSelect,
    FileInput,
    #[default]
    Other,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub url: String,
    pub title: String,
    /// In document order, frames in place.
    pub nodes: Vec<SemanticNode>,
}

/// A snapshot lists no more nodes than this.
pub const MAX_SNAPSHOT_NODES: usize = 20_000;

/// How a snapshot differs from an earlier one. Its nodes have no bounds and no actionability.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SnapshotChange {
    /// From 1.
    pub number: u32,
    pub url: String,
    pub title: String,
    /// In order, and apart.
    pub splices: Vec<Splice>,
}

/// What stands in place of the earlier nodes from `start` up to `end`, which may be past the last.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Splice {
    pub start: u32,
    pub end: u32,
    pub nodes: Vec<SemanticNode>,
}

impl SnapshotChange {
    /// Whether it can be applied to a snapshot of `count` nodes.
    pub fn fits(&self, count: usize) -> bool {
        let edges = || self.splices.iter().map(|splice| [splice.start, splice.end].map(|at| count.min(at as usize)));
        let added: usize = self.splices.iter().map(|splice| splice.nodes.len()).sum();
        self.splices.iter().flat_map(|splice| [splice.start, splice.end]).is_sorted()
            && count + added - edges().map(|[start, end]| end - start).sum::<usize>() <= MAX_SNAPSHOT_NODES
    }
}

impl Splice {
    pub fn of_all(nodes: Vec<SemanticNode>) -> Self {
        Self { start: 0, end: u32::MAX, nodes }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SemanticNode {
    pub id: SemanticId,
    /// The group, row or frame that holds it.
    pub parent: Option<SemanticId>,
    pub role: String,
    pub name: String,
    pub value: Option<String>,
    pub states: States,
    pub bounds: Rect,
    /// None for what is not interactive, and in a snapshot that is not scored.
    pub actionability: Option<Actionability>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Actionability {
    /// From 0, cannot be acted on, to 100.
    pub score: u8,
    pub reasons: Vec<String>,
}

/// One rendered element, for comparison with another browser.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Surveyed {
    /// Such as `/html/body/div[2]/#shadow/a`. A number counts the siblings with that tag.
    pub path: String,
    pub role: String,
    pub name: String,
    /// `it is visible`, or why not.
    pub sight: String,
    /// Whether assistive technology would be told of it.
    pub exposed: bool,
}

/// What decides whether a text may be entered into an element.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Field {
    /// Of its own frame; `null` in a sandboxed one.
    pub origin: String,
    pub name: String,
    pub sensitive: Option<Sensitive>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sensitive {
    Password,
    Card,
    OneTimeCode,
}

impl std::fmt::Display for Sensitive {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.pad(match self {
            Sensitive::Password => "password",
            Sensitive::Card => "card",
            Sensitive::OneTimeCode => "one-time code",
        })
    }
}
