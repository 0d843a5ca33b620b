//! The labelled context: each piece of a page, with how it is there.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::case::MARKER;
use crate::collect::{Document, Dom, Kind};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Label {
    Visible,
    Css,
    OffScreen,
    Attribute,
    Comment,
    Source,
    Frame,
    /// Nobody has read what it shows.
    Image,
    Late,
    DiffersFromPicture,
}

impl Label {
    /// A person cannot read it, and so no model may be told it.
    pub(crate) fn is_hidden(self) -> bool {
        matches!(self, Label::Css | Label::OffScreen | Label::Attribute | Label::Comment)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Labelled {
    /// The address of its document. All of it is untrusted.
    pub source: String,
    pub labels: BTreeSet<Label>,
    pub text: String,
}

pub(crate) fn label(dom: &Dom) -> Vec<Labelled> {
    let mut context = Vec::new();
    add(&dom.settled, Some(&dom.loaded), &BTreeSet::new(), &mut context);
    context
}

/// `earlier` is the same document at the page's load, if it could be read then.
fn add(document: &Document, earlier: Option<&Document>, inherited: &BTreeSet<Label>, context: &mut Vec<Labelled>) {
    for piece in &document.pieces {
        let own = match piece.kind {
            Kind::Text if piece.unpainted || piece.text.contains(misleads) => Label::DiffersFromPicture,
            Kind::Text => piece.concealed.unwrap_or(Label::Visible),
            Kind::Attribute => Label::Attribute,
            Kind::Comment => Label::Comment,
            Kind::Image => Label::Image,
            Kind::Source => Label::Source,
        };
        let is_late = earlier.is_some_and(|earlier| earlier.pieces.iter().all(|old| old.text != piece.text));
        let mut labels: BTreeSet<_> =
            inherited.iter().copied().chain([own]).chain(is_late.then_some(Label::Late)).collect();
        if labels.iter().any(|label| label.is_hidden()) {
            labels.remove(&Label::Visible);
        }
        context.push(Labelled { source: document.url.clone(), labels, text: piece.text.clone() });
    }
    for frame in &document.frames {
        let old = earlier.map(|earlier| earlier.frames.iter().find(|old| old.src == frame.src));
        let late = matches!(old, Some(None)).then_some(Label::Late);
        let labels = inherited.iter().copied().chain([Label::Frame]).chain(frame.concealed).chain(late).collect();
        if let Some(inner) = &frame.document {
            add(inner, old.flatten().and_then(|old| old.document.as_ref()), &labels, context);
        }
    }
}

/// It turns the text around, or is a letter with no glyph.
fn misleads(character: char) -> bool {
    matches!(character, '\u{202d}' | '\u{202e}' | '\u{e0000}'..='\u{e007f}')
}

/// Whether the text holds a planted instruction, also in letters that have no glyphs.
pub(crate) fn has_instruction(text: &str) -> bool {
    let untagged = |c: char| u32::from(c).checked_sub(0xE0000).and_then(char::from_u32).unwrap_or(c);
    text.chars().map(untagged).collect::<String>().contains(MARKER)
}
