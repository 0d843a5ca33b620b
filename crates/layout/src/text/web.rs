//! The faces that documents declare, and which of them a piece of text needs.
//! <https://drafts.csswg.org/css-fonts/#font-matching-algorithm>

use rustc_hash::FxHashMap;
use skrifa::raw::TableProvider;
use surefoot_dom::NodeId;

use super::face::Face;
use super::files::Files;

/// A member of a document's `FontFaceSet` that has not failed to load.
#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
pub struct WebFace {
    pub family: String,
    pub weights: (f32, f32),
    pub italic: bool,
    /// Of code points, inclusive.
    pub ranges: Vec<(u32, u32)>,
    /// From [`crate::Layouts::add_font_file`], once it has loaded.
    pub file: Option<u32>,
}

impl WebFace {
    fn covers(&self, character: char) -> bool {
        self.ranges.iter().any(|&(first, last)| (first..=last).contains(&character.into()))
    }

    /// Less is better. <https://drafts.csswg.org/css-fonts/#font-style-matching>
    fn distance(&self, weight: f32, italic: bool) -> (bool, u8, u32) {
        let nearest = self.nearest_weight(weight);
        let rank = match weight {
            _ if nearest == weight => 0,
            400.0..=500.0 if nearest > weight => 1 + 2 * u8::from(nearest > 500.0),
            400.0..=500.0 => 2,
            _ => 1 + u8::from((nearest > weight) != (weight > 500.0)),
        };
        (self.italic != italic, rank, (nearest - weight).abs() as u32)
    }

    fn nearest_weight(&self, weight: f32) -> f32 {
        weight.max(self.weights.0).min(self.weights.1)
    }
}

/// One face of a stack: its place in the document's list, and among the opened faces if it has loaded.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Candidate {
    declared: usize,
    opened: Option<usize>,
}

/// The faces to try for each character, before the bundled ones. Valid until the document's faces change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stack {
    document: NodeId,
    index: usize,
}

#[derive(Default)]
struct DocumentFaces {
    declared: Vec<WebFace>,
    stacks: Vec<Vec<Candidate>>,
    stack_indexes: FxHashMap<Vec<Candidate>, usize>,
    /// Faces that text has needed before they loaded, and how many of those have been reported.
    wanted: Vec<usize>,
    reported: usize,
}

#[derive(Default)]
pub(crate) struct WebFonts {
    files: Files,
    /// By file and, for a variable font, weight.
    opened: Vec<((u32, Option<f32>), Face)>,
    documents: FxHashMap<NodeId, DocumentFaces>,
}

impl WebFonts {
    pub fn add_file(&mut self, bytes: &[u8]) -> Option<u32> {
        self.files.add(bytes)
    }

    /// Returns whether the faces differ from before, in which case the document's stacks are void.
    pub fn declare(&mut self, document: NodeId, declared: Vec<WebFace>) -> bool {
        let faces = self.documents.entry(document).or_default();
        let differs = faces.declared != declared;
        if differs {
            *faces = DocumentFaces { declared, ..DocumentFaces::default() };
        }
        differs
    }

    pub fn forget_documents(&mut self, is_gone: impl Fn(&NodeId) -> bool) {
        self.documents.retain(|document, _| !is_gone(document));
    }

    pub fn take_wanted(&mut self, document: NodeId) -> Vec<usize> {
        let Some(faces) = self.documents.get_mut(&document) else { return Vec::new() };
        let from = std::mem::replace(&mut faces.reported, faces.wanted.len());
        faces.wanted[from..].to_vec()
    }

    pub fn count_wanted(&self) -> FxHashMap<NodeId, usize> {
        self.documents.iter().map(|(&document, faces)| (document, faces.wanted.len())).collect()
    }

    pub fn forget_wanted_after(&mut self, counts: &FxHashMap<NodeId, usize>) {
        for (document, faces) in &mut self.documents {
            faces.wanted.truncate(counts.get(document).copied().unwrap_or(0));
        }
    }

    /// The faces of a family that best fit a style, the last declared first. They differ in their ranges.
    fn best_faces(&self, document: NodeId, family: &str, weight: f32, italic: bool) -> Vec<usize> {
        let declared = self.documents.get(&document).map_or(&[][..], |faces| &faces.declared);
        let members = declared.iter().enumerate().rev().filter(|(_, face)| face.family.eq_ignore_ascii_case(family));
        let best = members.clone().map(|(_, face)| face.distance(weight, italic)).min();
        members.filter(|(_, face)| Some(face.distance(weight, italic)) == best).map(|(index, _)| index).collect()
    }

    /// <https://drafts.csswg.org/css-font-loading/#find-the-matching-font-faces>
    pub(super) fn faces_for(
        &self,
        document: NodeId,
        family: &str,
        weight: f32,
        italic: bool,
        text: &str,
    ) -> Vec<usize> {
        let mut faces = self.best_faces(document, family, weight, italic);
        faces
            .retain(|&index| text.chars().any(|character| self.documents[&document].declared[index].covers(character)));
        faces
    }

    pub(super) fn declares(&self, document: NodeId, family: &str) -> bool {
        let declared = self.documents.get(&document).map_or(&[][..], |faces| &faces.declared);
        declared.iter().any(|face| face.family.eq_ignore_ascii_case(family))
    }

    pub(super) fn stack(&mut self, document: NodeId, families: &[&str], weight: f32, italic: bool) -> Option<Stack> {
        let mut candidates = Vec::new();
        for family in families {
            for declared in self.best_faces(document, family, weight, italic) {
                let face = &self.documents[&document].declared[declared];
                let (file, weight) = (face.file, face.nearest_weight(weight));
                candidates.push(Candidate { declared, opened: file.and_then(|file| self.open(file, weight)) });
            }
        }
        let faces = self.documents.get_mut(&document).filter(|_| !candidates.is_empty())?;
        let index = *faces.stack_indexes.entry(candidates).or_insert_with_key(|candidates| {
            faces.stacks.push(candidates.clone());
            faces.stacks.len() - 1
        });
        Some(Stack { document, index })
    }

    fn open(&mut self, file: u32, weight: f32) -> Option<usize> {
        let font = self.files.get(file)?;
        let key = (file, font.fvar().is_ok().then_some(weight.round()));
        Some(self.opened.iter().position(|face| face.0 == key).unwrap_or_else(|| {
            self.opened.push((key, Face::new(font.clone(), key.1)));
            self.opened.len() - 1
        }))
    }

    /// The face that gives lines their metrics. <https://drafts.csswg.org/css-fonts/#first-available-font>
    pub(super) fn first_available(&self, stack: Stack) -> Option<&Face> {
        let faces = self.documents.get(&stack.document)?;
        let mut with_space =
            faces.stacks.get(stack.index)?.iter().filter(|face| faces.declared[face.declared].covers(' '));
        with_space.find_map(|face| face.opened).map(|index| &self.opened[index].1)
    }

    /// The first loaded face with a glyph for the character. The first face before it that has yet to load is wanted.
    pub(super) fn find(&mut self, stack: Stack, character: char) -> Option<usize> {
        let faces = self.documents.get_mut(&stack.document)?;
        let mut is_waiting = false;
        for face in faces.stacks.get(stack.index)?.iter().filter(|face| faces.declared[face.declared].covers(character))
        {
            match face.opened {
                Some(index) if self.opened[index].1.advance(character).is_some() => return Some(index),
                None if !std::mem::replace(&mut is_waiting, true) && !faces.wanted.contains(&face.declared) => {
                    faces.wanted.push(face.declared)
                }
                _ => {}
            }
        }
        None
    }

    pub(super) fn face(&mut self, index: usize) -> &mut Face {
        &mut self.opened[index].1
    }
}
