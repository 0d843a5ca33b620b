//! Looks at pixels, only where words and boxes cannot answer, and records each time why. See `docs/vision.md`.

mod comparing;
mod crops;
mod ocr;
mod reading;
mod stored;

use std::time::Duration;

use serde::Serialize;
use surefoot_journey::{Phrase, Visual};
use surefoot_protocol::{
    Appearance, Command, Element, Micros, Picture, Purpose, Rect, Reply, SemanticId, Shot, Target,
};

pub use self::crops::Crop;
use super::Run;
use super::finding::unexpected;
use super::halt::{Halt, Outcome, require};
use crate::evidence::{describe_element, shortened};

/// Later uses are still logged, but not listed in the report, and their pictures are not kept.
const MAX_GLIMPSES: usize = 200;
/// In pixels. Boxes that share less only touch.
const LEAST_OVERLAP: f32 = 1.0;
/// The least page time between two pictures for one expectation, so that an animation is not painted frame by frame.
const PICTURE_GAP: Duration = Duration::from_millis(500);

/// One use of vision.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Glimpse {
    pub step: String,
    pub reason: String,
    /// `boxes`, `draw_calls`, `ocr`, `comparison` or `crop`.
    pub method: &'static str,
    /// The element's id in the snapshot. None for the viewport.
    pub element: Option<SemanticId>,
    /// In CSS pixels from the top left of the viewport.
    pub area: Rect,
    pub page_ms: u64,
    /// The pictures in the bundle.
    pub files: Vec<String>,
}

#[derive(Default)]
pub(super) struct Vision {
    pub glimpses: Vec<Glimpse>,
    /// What was last painted for an expectation, when, and in which step.
    painted: Option<(Visual, Micros, String)>,
    /// The last picture that was read, and its words.
    read: Option<(Vec<u8>, ocr::Reading)>,
}

impl Run<'_> {
    pub(super) async fn observe_visual(&mut self, visual: &Visual) -> Outcome {
        if let Some((_, at, _)) =
            self.vision.painted.take().filter(|it| it.0 == *visual && it.2 == self.recorder.open_step())
        {
            let waited = Duration::from_micros(self.session.now().saturating_sub(at));
            self.session.pass_time(PICTURE_GAP.saturating_sub(waited)).await?;
        }
        match visual {
            Visual::Overlaps { target, other, wanted } => self.overlaps(target, other, *wanted).await,
            Visual::Clipped { target, wanted } => {
                let (element, appearance) = self.look_at(target).await?;
                self.glimpse("clipping", "boxes", Some(element.id), element.bounds, &[]);
                require(appearance.clipping.is_some() == *wanted, || match appearance.clipping {
                    Some(clipping) => format!("{} is clipped: {clipping}", describe_element(&element)),
                    None => format!("all of {} can be seen", describe_element(&element)),
                })
            }
            Visual::Shows { target, text, wanted } => {
                let outcome = self.shows_text(target, text, *wanted).await;
                self.note_painting(visual, outcome)
            }
            Visual::Matches { target, path, tolerance, .. } => {
                let outcome = self.matches_stored(target.as_ref(), path, *tolerance).await;
                self.note_painting(visual, outcome)
            }
        }
    }

    fn note_painting(&mut self, visual: &Visual, outcome: Outcome) -> Outcome {
        self.vision.painted = outcome.is_err().then(|| (visual.clone(), self.session.now(), self.recorder.open_step()));
        outcome
    }

    async fn overlaps(&mut self, target: &Target, other: &Target, wanted: bool) -> Outcome {
        let ((element, these), (other_element, those)) = (self.look_at(target).await?, self.look_at(other).await?);
        if element.id == other_element.id {
            return Err(Halt::Unknown(format!("{} and {} are one element", Phrase(target), Phrase(other))));
        }
        let shared = these.ink.iter().flat_map(|a| those.ink.iter().filter_map(move |b| shared(*a, *b)));
        let largest = shared.max_by(|a, b| (a.width * a.height).total_cmp(&(b.width * b.height)));
        self.glimpse("overlap", "boxes", Some(element.id), largest.unwrap_or(element.bounds), &[]);
        require(largest.is_some() == wanted, || match largest {
            Some(Rect { x, y, width, height }) => {
                format!("they share {width:.0} by {height:.0} pixels at {x:.0}, {y:.0}")
            }
            None => "they do not overlap".into(),
        })
    }

    async fn look_at(&mut self, target: &Target) -> Outcome<(Element, Appearance)> {
        let element = self.find(target, Purpose::Read).await?;
        let appearance = self.appearance(element.id).await?;
        Ok((element, appearance))
    }

    async fn appearance(&mut self, id: SemanticId) -> Outcome<Appearance> {
        match self.send(Command::Appearance { id }).await? {
            Reply::Appearance(appearance) => Ok(appearance),
            other => Err(unexpected(other)),
        }
    }

    /// With the secrets blotted out.
    pub(super) async fn paint(&mut self, area: surefoot_protocol::Area, scale: f32) -> Outcome<Picture> {
        let shot = Shot { scale, ..Shot::new(area, self.recorder.redactor.spellings()) };
        match self.send(Command::Paint(shot)).await? {
            Reply::Picture(picture) => Ok(picture),
            other => Err(unexpected(other)),
        }
    }

    /// Records a use, and keeps its pictures. A step that looks again while it waits leaves only its last look.
    fn glimpse(
        &mut self,
        reason: &str,
        method: &'static str,
        element: Option<SemanticId>,
        area: Rect,
        pictures: &[(&str, &[u8])],
    ) {
        let (step, reason) = (self.recorder.open_step(), shortened(&self.recorder.redactor.redact(reason), 200));
        let step = if step.is_empty() { self.step.to_string() } else { step };
        let is_repeat =
            |old: &mut Glimpse| method != "crop" && (&old.step, &old.reason, old.method) == (&step, &reason, method);
        if self.vision.glimpses.pop_if(is_repeat).is_none() {
            self.recorder.log(&format!("vision by {method}: {reason}"));
        }
        let number = self.vision.glimpses.len() + 1;
        if number <= MAX_GLIMPSES {
            let keep = |(kind, png): &(&str, &[u8])| {
                let name = format!("vision/{number}-{kind}.png");
                self.recorder.journal.attach(&name, png);
                name
            };
            let (files, page_ms) = (pictures.iter().map(keep).collect(), self.session.now() / 1000);
            self.vision.glimpses.push(Glimpse { step, reason, method, element, area, page_ms, files });
        }
    }
}

fn shared(a: Rect, b: Rect) -> Option<Rect> {
    let (x, y) = (a.x.max(b.x), a.y.max(b.y));
    let (width, height) = ((a.x + a.width).min(b.x + b.width) - x, (a.y + a.height).min(b.y + b.height) - y);
    (width > LEAST_OVERLAP && height > LEAST_OVERLAP).then_some(Rect { x, y, width, height })
}
