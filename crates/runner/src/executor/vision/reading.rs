//! Text in a canvas or an image: from the drawing calls where they tell, and only otherwise from the pixels.

use surefoot_protocol::{Area, Rect, SemanticId, Target};

use super::ocr::{self, Reading};
use crate::evidence::{describe_element, shortened};
use crate::executor::Run;
use crate::executor::comparing::folded;
use crate::executor::halt::{Halt, Outcome, require};

pub(super) const REASON: &str = "text in a canvas or image";
/// Tesseract wants letters taller than a page has them, but takes long over a large picture.
const OCR_SCALE: f32 = 3.0;
const OCR_PIXELS: f32 = 4e6;
const QUOTED_CHARACTERS: usize = 200;

/// Whether `content` has the words, and not as a part of longer ones: a chart's `420` is not its `42`.
fn has(content: &str, words: &str) -> bool {
    let (content, words) = (folded(content), folded(words));
    let is_letter = |c: char| c.is_ascii_alphanumeric();
    content.match_indices(&words).any(|(at, _)| {
        let runs_in = words.starts_with(is_letter) && content[..at].ends_with(is_letter);
        !(runs_in || (words.ends_with(is_letter) && content[at + words.len()..].starts_with(is_letter)))
    })
}

impl Run<'_> {
    pub(super) async fn shows_text(&mut self, target: &Target, text: &str, wanted: bool) -> Outcome {
        let (element, appearance) = self.look_at(target).await?;
        // A text may be drawn a word or a letter at a time.
        let known = [appearance.text, appearance.drawn.join(" "), appearance.drawn.concat()];
        let mut is_shown = known.iter().any(|content| has(content, text));
        let mut content = known[..2].join(" ");
        if is_shown || !appearance.has_pixels {
            self.glimpse(REASON, "draw_calls", Some(element.id), element.bounds, &[]);
        } else {
            let reading = self.read_pixels(element.id, element.bounds).await?;
            is_shown = has(&reading.text, text);
            content = format!("{content} {}", reading.text);
            if !is_shown && !reading.is_sure {
                let (what, read) = (describe_element(&element), shortened(&reading.text, QUOTED_CHARACTERS));
                return Err(Halt::Ambiguous(format!("OCR could not read {what} for sure; it made out \"{read}\"")));
            }
        }
        require(is_shown == wanted, || {
            format!("{} shows \"{}\"", describe_element(&element), shortened(content.trim(), QUOTED_CHARACTERS))
        })
    }

    pub(super) async fn read_pixels(&mut self, id: SemanticId, bounds: Rect) -> Outcome<Reading> {
        let scale = OCR_SCALE.min((OCR_PIXELS / (bounds.width * bounds.height).max(1.0)).sqrt());
        let picture = self.paint(Area::Element { id, margin: 0.0 }, scale).await?;
        self.glimpse(REASON, "ocr", Some(id), picture.area, &[("read", &picture.png)]);
        let reading = match self.vision.read.take().filter(|(png, _)| *png == picture.png) {
            Some((_, reading)) => reading,
            None => ocr::read(&picture.png).await.map_err(Halt::Unknown)?,
        };
        self.vision.read = Some((picture.png, reading.clone()));
        Ok(reading)
    }
}

#[cfg(test)]
mod tests {
    use super::has;

    #[test]
    fn a_number_is_not_found_in_a_longer_one() {
        assert!(has("Q1 420 Q2  42", "q2 42") && has("Total: $42.", "$42") && has("売上合計", "合計"));
        assert!(!has("Q1 420 142", "42"));
    }
}
