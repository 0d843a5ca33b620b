//! Expectations about a page's look, as JavaScript statements.

use super::locators::{Use, locator, plain, text};
use crate::Visual;

pub(super) fn expectation(visual: &Visual) -> String {
    let element = |target| locator(target, Use::Text);
    let poll = |question: String, wanted| format!("await expect.poll(async () => {question}).toBe({wanted});");
    match visual {
        Visual::Overlaps { target, other, wanted } => {
            poll(format!("overlap({}, {})", element(target), element(other)), wanted)
        }
        Visual::Clipped { target, wanted } => poll(format!("clipped({})", element(target)), wanted),
        Visual::Shows { target, text: words, wanted } => {
            poll(format!("shows({}, {})", element(target), text(words)), wanted)
        }
        // Chromium's pixels are not Surefoot's, so Playwright keeps a picture of its own under the same name.
        Visual::Matches { target, file, tolerance, .. } => format!(
            "await expect({}).toHaveScreenshot({}, {{ maxDiffPixelRatio: {} }});",
            target.as_ref().map_or("page".into(), element),
            plain(file.rsplit('/').next().unwrap_or(file)),
            tolerance / 100.0,
        ),
    }
}
