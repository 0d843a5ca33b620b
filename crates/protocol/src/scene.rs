//! A tab as a person sees it, which is all that a model is told of it.

use serde::{Deserialize, Serialize};

use crate::{Rect, SemanticId, States};

/// Unlike a [`Snapshot`](crate::Snapshot), it tells each text once, and no text that a person could not read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub url: String,
    pub title: String,
    /// In document order, frames in place.
    pub nodes: Vec<SceneNode>,
    /// How many nodes a modal dialog or menu keeps out of reach. They come after the others.
    pub behind: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SceneNode {
    /// The text that stands directly in a group or row has the id of that group or row.
    pub id: SemanticId,
    /// The group, row or list control that holds it.
    pub parent: Option<SemanticId>,
    pub part: ScenePart,
    /// An ARIA role, or `text`, `clickable`, `select`, `file` or `canvas`.
    pub role: String,
    pub name: String,
    pub value: Option<String>,
    pub states: States,
    pub bounds: Rect,
    /// It can be seen without scrolling.
    pub on_screen: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScenePart {
    Group,
    Row,
    Control,
    /// An option of a `<select>`.
    Choice,
    /// An image or a canvas.
    Picture,
    #[default]
    Text,
}

impl Scene {
    /// The nodes within reach, and those behind a modal.
    pub fn layers(&self) -> (&[SceneNode], &[SceneNode]) {
        self.nodes.split_at(self.nodes.len().saturating_sub(self.behind as usize))
    }
}

/// How one element looks, as far as can be told without painting it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Appearance {
    /// What clips leave of its box, or of its lines if it shows only text.
    pub ink: Vec<Rect>,
    /// In words, if a clip that nobody can scroll cuts off some of it.
    pub clipping: Option<String>,
    /// Its legible text.
    pub text: String,
    /// The texts that were drawn on its canvases, and have not been erased or covered.
    pub drawn: Vec<String>,
    /// It holds an image, or a canvas whose drawing calls may not tell all its text.
    pub has_pixels: bool,
}
