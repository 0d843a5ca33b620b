//! The pictures in a bundle, and `pictures/index.json`, which says what each shows.

use std::path::Path;

use serde::{Deserialize, Serialize};
use surefoot_protocol::Rect;

use crate::BundleError;
use crate::bundle::manifest::is_inside;
use crate::bundle::{FORMAT, add_file, read, read_json};

pub const FOLDER: &str = "pictures";
pub const VIDEO: &str = "pictures/video.png";
const INDEX: &str = "pictures/index.json";
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Moment {
    /// Just before the step's first input, with its target scrolled into view.
    Action,
    End,
    /// Only the target, at the end of the step.
    Crop,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub step: String,
    /// How many steps with this label had ended before it, as when a recovery runs twice.
    pub repeat: u32,
    pub moment: Moment,
    /// Where the step's target is in the picture.
    pub target: Option<Rect>,
    /// Frames that look the same share a file.
    pub file: String,
    #[serde(skip)]
    pub png: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Index {
    format: u32,
    frames: Vec<Frame>,
}

/// The name in a bundle for a picture of a step, such as `pictures/step-4.2-action.png`.
pub fn file_name(step: &str, repeat: u32, kind: &str) -> String {
    let words: Vec<_> =
        step.split(|c: char| !c.is_ascii_alphanumeric() && c != '.').filter(|it| !it.is_empty()).collect();
    let label = words.join("-");
    let again = if repeat == 0 { String::new() } else { format!("-again-{repeat}") };
    format!("{FOLDER}/step-{}{again}{kind}.png", &label[label.len().saturating_sub(60)..])
}

pub fn store(bundle: &Path, frames: &[Frame]) -> Result<(), BundleError> {
    for (index, frame) in frames.iter().enumerate() {
        if !frames[..index].iter().any(|earlier| earlier.file == frame.file) {
            add_file(bundle, &frame.file, &frame.png)?;
        }
    }
    let index = serde_json::json!({ "format": FORMAT, "frames": frames });
    add_file(bundle, INDEX, format!("{index:#}\n").as_bytes())
}

/// Empty if the bundle has no pictures. A frame whose file is not a PNG in the bundle is left out.
pub fn load(bundle: &Path) -> Result<Vec<Frame>, BundleError> {
    let index: Option<Index> = read_json(&bundle.join(INDEX))?;
    let mut frames = index.map_or(Vec::new(), |index| index.frames);
    for frame in frames.iter_mut().filter(|frame| is_inside(bundle, &frame.file)) {
        frame.png = read(&bundle.join(&frame.file))?.unwrap_or_default();
    }
    frames.retain(|frame| frame.png.starts_with(PNG));
    Ok(frames)
}
