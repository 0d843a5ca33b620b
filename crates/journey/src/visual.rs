//! Expectations about how a page looks, rather than about what it means.

use std::path::{Path, PathBuf};

use serde::Serialize;
use surefoot_protocol::Target;

use crate::variables::Texts;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Visual {
    Overlaps {
        target: Target,
        other: Target,
        wanted: bool,
    },
    Clipped {
        target: Target,
        wanted: bool,
    },
    /// The text may be drawn on a canvas, or be part of an image.
    Shows {
        target: Target,
        text: String,
        wanted: bool,
    },
    /// Without a target it is the viewport. `file` is as it was written.
    Matches {
        target: Option<Target>,
        file: String,
        /// Where that file is, which is filled in when the journey is compiled.
        #[serde(skip)]
        path: PathBuf,
        /// The share of pixels that may differ, in per cent.
        tolerance: f32,
    },
}

impl Visual {
    pub(crate) fn locate(&mut self, folder: &Path) {
        if let Visual::Matches { file, path, .. } = self {
            *path = folder.join(file);
        }
    }

    /// The stored picture, if it has one.
    pub fn files(&self) -> &[String] {
        if let Visual::Matches { file, .. } = self { std::slice::from_ref(file) } else { &[] }
    }
}

impl Texts for Visual {
    fn texts(&mut self) -> Vec<&mut String> {
        match self {
            Visual::Overlaps { target, other, .. } => target.texts().into_iter().chain(other.texts()).collect(),
            Visual::Clipped { target, .. } => target.texts(),
            Visual::Shows { target, text, .. } => target.texts().into_iter().chain([text]).collect(),
            // A file's name is taken as it stands, so that no page can choose where a picture is written.
            Visual::Matches { target, .. } => target.iter_mut().flat_map(Texts::texts).collect(),
        }
    }
}
