//! A small picture for a model, with the ids, places and time that tie it to a view.

use surefoot_planner::view::{Viewer, quoted};
use surefoot_protocol::{Area, Rect, ScenePart, SemanticId};

use super::shared;
use crate::executor::Run;
use crate::executor::halt::{Halt, Outcome, require};

/// In CSS pixels: enough to show what stands beside an icon.
const MARGIN: f32 = 16.0;
/// In pixels of the picture.
const LONGEST_SIDE: f32 = 768.0;
const MAX_IDS: usize = 12;
const MAX_TEXT: usize = 400;
const MAX_CROPS: usize = 50;

#[derive(Debug, Clone)]
pub struct Crop {
    pub png: Vec<u8>,
    /// What it shows and when, the controls in it, and any text that only its pixels have.
    pub caption: String,
    /// In CSS pixels from the top left of the viewport.
    pub area: Rect,
    pub page_ms: u64,
}

fn place(Rect { x, y, width, height }: Rect) -> String {
    format!("{x:.0},{y:.0} {width:.0}x{height:.0}")
}

impl Run<'_> {
    /// Of an element, or else of the viewport. [`Halt::Unmet`] tells why there is none.
    pub(in crate::executor) async fn crop(
        &mut self,
        element: Option<SemanticId>,
        reason: &str,
        viewer: &mut Viewer,
    ) -> Outcome<Crop> {
        let taken = self.vision.glimpses.iter().filter(|glimpse| glimpse.method == "crop").count();
        require(taken < MAX_CROPS && self.vision.glimpses.len() < super::MAX_GLIMPSES, || {
            format!("a run takes at most {MAX_CROPS} crops")
        })?;
        require(!reason.trim().is_empty(), || "a crop needs its reason".into())?;
        let scene = self.page_state().await?.scene;
        let (width, height) = self.journey.settings.viewport;
        let bounds = match element {
            Some(id) => scene.layers().0.iter().find(|node| node.id == id).map(|node| node.bounds),
            None => Some(Rect { x: 0.0, y: 0.0, width: width as f32, height: height as f32 }),
        };
        let bounds = bounds.ok_or_else(|| Halt::Unmet("it is no longer within reach".into()))?;
        let area = element.map_or(Area::Viewport, |id| Area::Element { id, margin: MARGIN });
        // The painter rounds each side outwards.
        let scale = (LONGEST_SIDE / (bounds.width.max(bounds.height) + 2.0 * MARGIN + 2.0)).min(2.0);
        let picture = self.paint(area, scale).await?;
        self.glimpse(reason, "crop", element, picture.area, &[("crop", &picture.png)]);

        let page_ms = self.session.now() / 1000;
        let subject = element.map_or("the viewport".into(), |id| format!("#{}", viewer.short_id(id)));
        let mut lines =
            vec![format!("crop (untrusted) of {subject}: {} at {page_ms} ms, scale {scale:.2}", place(picture.area))];
        let controls = scene.layers().0.iter().filter(|node| node.part == ScenePart::Control);
        let mut controls: Vec<_> = controls.filter(|node| shared(node.bounds, picture.area).is_some()).collect();
        // Those without a name are what a picture is most often wanted for.
        controls.sort_by_key(|node| !node.name.is_empty());
        let places =
            controls.iter().take(MAX_IDS).map(|node| format!("#{} {}", viewer.short_id(node.id), place(node.bounds)));
        let more = (controls.len() > MAX_IDS).then(|| format!("+{}", controls.len() - MAX_IDS));
        let places: Vec<_> = places.chain(more).collect();
        lines.extend((!places.is_empty()).then(|| places.join("; ")));
        if let Some(id) = element {
            lines.extend(self.pictured_text(id, bounds).await?);
        }
        Ok(Crop { png: picture.png, caption: lines.join("\n"), area: picture.area, page_ms })
    }

    async fn pictured_text(&mut self, id: SemanticId, bounds: Rect) -> Outcome<Vec<String>> {
        let appearance = self.appearance(id).await?;
        let mut texts = vec![("drawn", appearance.drawn.join(" | "))];
        if appearance.has_pixels {
            texts.push(match self.read_pixels(id, bounds).await {
                Ok(reading) => (if reading.is_sure { "OCR" } else { "unsure OCR" }, reading.text),
                Err(Halt::Unknown(reason)) => ("no OCR:", reason),
                Err(other) => return Err(other),
            });
        }
        texts.retain(|(_, text)| !text.is_empty());
        let line = |(source, text): &(&str, String)| {
            format!("{source} {}", quoted(&self.recorder.redactor.redact(text), MAX_TEXT))
        };
        Ok(texts.iter().map(line).collect())
    }
}
