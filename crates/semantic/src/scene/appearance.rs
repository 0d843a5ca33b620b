//! Where an element leaves ink, and whether all of that can be seen.

use surefoot_dom::NodeId;
use surefoot_protocol::{Appearance, Rect, SemanticId};

use crate::Page;
use crate::geometry::Area;
use crate::outline::{Index, Run};
use crate::sight::Sight;
use crate::words::excerpt;

const MAX_RECTS: usize = 1000;
/// In pixels. Less is rounding.
const LEAST_CUT: f32 = 1.0;
/// A line is taller than its letters, so it can lose this share of its height before they lose any.
const LINE_SLACK: f32 = 0.25;

impl Page<'_> {
    /// Also gives the canvases in it, whose drawings only script knows.
    pub fn appearance(&self, id: SemanticId) -> Result<(Appearance, Vec<NodeId>), String> {
        let own = self.resolve(id)?;
        let index = self.stand_ins(own).first().copied().unwrap_or(own);
        let seen = || self.outline.subtree(index).filter(|&inner| self.sight(inner) == Sight::Seen);
        let is_image =
            |inner| matches!(self.tag(inner), "img" | "video") || self.entry(inner).look.has_background_image;
        let boxes: Vec<_> = seen().filter(|&inner| self.has_ink(inner)).collect();
        let runs: Vec<_> = self.legible_runs(index).filter(|run| !self.outline.is_blank(&run.text)).collect();
        let boxes = if boxes.is_empty() && runs.is_empty() { vec![index] } else { boxes };
        let nodes = boxes.iter().map(|&inner| self.node(inner)).chain(runs.iter().map(|run| run.node));
        let appearance = Appearance {
            ink: nodes.flat_map(|node| self.unclipped_rects(node)).take(MAX_RECTS).collect(),
            clipping: self.clipping(index, &runs),
            text: self.join(self.legible_runs(index)),
            drawn: Vec::new(),
            has_pixels: seen().any(is_image),
        };
        Ok((appearance, seen().filter(|&inner| self.tag(inner) == "canvas").map(|it| self.node(it)).collect()))
    }

    /// Whether its whole box shows, rather than only its text.
    fn has_ink(&self, index: Index) -> bool {
        let look = self.entry(index).look;
        look.has_background_color
            || look.has_background_image
            || matches!(self.tag(index), "img" | "svg" | "canvas" | "video" | "iframe" | "button")
            || self.is_native_field(index)
    }

    fn unclipped_rects(&self, node: NodeId) -> Vec<Rect> {
        let Some(left) = self.rendering.left_by_clips(node) else { return Vec::new() };
        let left = left.shifted(self.origin(node));
        self.rects(node).iter().filter_map(|rect| rect.intersection(&left)).collect()
    }

    fn clipping(&self, index: Index, runs: &[&Run]) -> Option<String> {
        let cut = |node: NodeId, slack: f32| {
            let (across, down) = self.rendering.cut_off(node);
            let height = self.rects(node).first().map_or(0.0, |rect| rect.height);
            match () {
                () if across > LEAST_CUT => Some(format!("{across:.0} pixels of its width")),
                () if down > LEAST_CUT.max(height * slack) => Some(format!("{down:.0} pixels of its height")),
                () => None,
            }
        };
        let of_box = cut(self.node(index), 0.0).filter(|_| runs.is_empty() || self.has_ink(index));
        of_box.map(|amount| format!("it loses {amount}")).or_else(|| {
            runs.iter().find_map(|&run| {
                let amount = cut(run.node, LINE_SLACK)?;
                Some(format!("the text \"{}\" loses {amount}", excerpt(&self.join(std::iter::once(run)))))
            })
        })
    }
}
