//! Pictures of the current tab.

use serde::{Deserialize, Serialize};

use crate::{Rect, SemanticId};

/// The most pixels that a picture has. A larger area is painted at a smaller scale.
pub const MAX_PICTURE_PIXELS: u32 = 1 << 24;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub area: Area,
    /// Pixels of the picture for each CSS pixel.
    pub scale: f32,
    /// Texts that the picture must not show, whatever their case, and wherever elements or lines divide them.
    /// Password, card and one-time-code fields are always hidden.
    pub blot: Vec<String>,
    /// An element whose place is wanted in [`Picture::located`].
    pub locate: Option<SemanticId>,
}

impl Shot {
    pub fn new(area: Area, blot: Vec<String>) -> Self {
        Self { area, scale: 1.0, blot, locate: None }
    }
}

/// An area may lie outside the viewport. Nothing is scrolled for a picture.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Area {
    Viewport,
    /// All that the viewport can scroll to.
    Page,
    /// The element's bounds, with `margin` CSS pixels around them.
    Element {
        id: SemanticId,
        margin: f32,
    },
    Rect(Rect),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// Opaque RGBA, with 8 bits a channel.
    #[serde(with = "serde_bytes")]
    pub png: Vec<u8>,
    pub width: u32,
    pub height: u32,
    /// What it shows.
    pub area: Rect,
    pub located: Option<Rect>,
}
