//! The plain style that puts a box beside its anchors, for one of its fallbacks.

use std::mem::swap;

use kurbo::{Axis, Rect, Size};
use style_traits::ToCss;
use surefoot_style::ComputedValues;
use taffy::{AlignItemsKeyword, AlignSelf, Dimension, LengthPercentageAuto};

use super::area::tracks;
use super::centers_on_anchor;
use super::functions::{Context, span};
use crate::boxes::{BoxStyle, LayoutBox, Style};

const AXES: [Axis; 2] = [Axis::Horizontal, Axis::Vertical];
/// Keeps rounding from making a box wrap, or overflow, in exactly its own size.
const SLACK: f32 = 0.01;

/// The box's own style, or an entry of its `position-try-fallbacks`.
pub(super) struct Trial {
    area: String,
    flips: [bool; 2],
}

impl Trial {
    /// Entries that name a `@position-try` rule or swap the axes are left out.
    pub fn all(style: &ComputedValues) -> impl Iterator<Item = Self> {
        let own = style.get_position().position_area.to_css_string();
        let fallbacks = style.get_position().position_try_fallbacks.to_css_string();
        let entries =
            fallbacks.split(", ").filter(|entry| !["none", "--", "flip-start"].iter().any(|word| entry.contains(word)));
        let trials = std::iter::once(&*own).chain(entries).map(|entry| Self {
            area: if entry.contains("flip-") { own.clone() } else { entry.to_owned() },
            flips: [["flip-inline", "flip-x"], ["flip-block", "flip-y"]]
                .map(|words| words.iter().any(|word| entry.contains(word))),
        });
        trials.collect::<Vec<_>>().into_iter()
    }
}

pub(super) struct Placement {
    pub style: Style,
    block: Size,
    /// On each axis, where the box's middle should be.
    centers: [Option<f64>; 2],
}

/// The fields of a style that concern one axis.
struct Sides<'a> {
    inset: [&'a mut LengthPercentageAuto; 2],
    margin: [&'a mut LengthPercentageAuto; 2],
    limits: [&'a mut LengthPercentageAuto; 2],
    size: &'a mut Dimension,
    alignment: &'a mut Option<AlignSelf>,
}

fn sides(style: &mut Style, axis: Axis) -> Sides<'_> {
    match axis {
        Axis::Horizontal => Sides {
            inset: [&mut style.inset.left, &mut style.inset.right],
            margin: [&mut style.margin.left, &mut style.margin.right],
            limits: [&mut style.min_size.width, &mut style.max_size.width],
            size: &mut style.size.width,
            alignment: &mut style.justify_self,
        },
        Axis::Vertical => Sides {
            inset: [&mut style.inset.top, &mut style.inset.bottom],
            margin: [&mut style.margin.top, &mut style.margin.bottom],
            limits: [&mut style.min_size.height, &mut style.max_size.height],
            size: &mut style.size.height,
            alignment: &mut style.align_self,
        },
    }
}

/// The computed values behind the lengths of [`Sides`]: the two insets, margins and limits, then the size.
fn values(style: &ComputedValues, axis: Axis) -> [String; 7] {
    let (position, margin) = (style.get_position(), style.get_margin());
    let (insets, margins, min, max, size) = match axis {
        Axis::Horizontal => (
            [&position.left, &position.right],
            [&margin.margin_left, &margin.margin_right],
            &position.min_width,
            &position.max_width,
            &position.width,
        ),
        Axis::Vertical => (
            [&position.top, &position.bottom],
            [&margin.margin_top, &margin.margin_bottom],
            &position.min_height,
            &position.max_height,
            &position.height,
        ),
    };
    let ([start, end], [before, after]) = (insets.map(ToCss::to_css_string), margins.map(ToCss::to_css_string));
    [start, end, before, after, min.to_css_string(), max.to_css_string(), size.to_css_string()]
}

fn mirrored(rect: Rect, block: Size, [across, down]: [bool; 2]) -> Rect {
    let (x0, x1) = if across { (block.width - rect.x1, block.width - rect.x0) } else { (rect.x0, rect.x1) };
    let (y0, y1) = if down { (block.height - rect.y1, block.height - rect.y0) } else { (rect.y0, rect.y1) };
    Rect::new(x0, y0, x1, y1)
}

impl Placement {
    /// `find` gives anchors in the space of the containing block. A flip places the box in a mirror, and mirrors that.
    pub fn new(own: &BoxStyle, block: Size, trial: &Trial, find: &dyn Fn(Option<&str>) -> Option<Rect>) -> Self {
        let find = |name: Option<&str>| Some(mirrored(find(name)?, block, trial.flips));
        let (anchor, rtl) = (find(None), own.text.rtl);
        let tracks = tracks(&trial.area, rtl).filter(|_| anchor.is_some());
        let [(x0, x1), (y0, y1)] = [0, 1].map(|index| {
            let length = span(block.to_rect(), AXES[index]).1;
            let (Some(tracks), Some(anchor)) = (&tracks, anchor) else { return (0.0, length) };
            let (start, end) = span(anchor, AXES[index]);
            let lines = [start.min(0.0), start, end, end.max(length)];
            (lines[tracks[index].start], lines[tracks[index].end])
        });
        let containing_block = Rect::new(x0, y0, x1, y1);

        let mut placement =
            Self { style: Style::clone(own.unanchored.as_ref().unwrap_or(&own.taffy)), block, centers: [None; 2] };
        for (index, axis) in AXES.into_iter().enumerate() {
            let context = |is_end| Context { find: &find, containing_block, axis, is_end, rtl };
            let mut sides = sides(&mut placement.style, axis);
            sides.resolve(&values(&own.computed, axis), [context(false), context(true)], tracks.is_some());

            let mut is_centered = centers_on_anchor(&own.computed)[index] && anchor.is_some();
            let is_reversed = rtl && axis == Axis::Horizontal;
            if let Some(tracks) =
                tracks.as_ref().filter(|_| sides.alignment.is_none_or(|own| own.keyword == AlignItemsKeyword::Normal))
            {
                // https://drafts.csswg.org/css-anchor-position/#position-area-alignment
                is_centered |= tracks[index] == (0..3);
                *sides.alignment = Some(match (tracks[index].start, tracks[index].end) {
                    (1, 2) => AlignSelf::CENTER,
                    (start, _) if (start == 0) != is_reversed => AlignSelf::END,
                    _ => AlignSelf::START,
                });
            }
            let length = span(block.to_rect(), axis).1;
            if tracks.is_some() || is_centered {
                let (start, end) = span(containing_block, axis);
                sides.confine([start as f32, (length - end) as f32]);
            }
            if let Some((start, end)) = anchor.filter(|_| is_centered).map(|anchor| span(anchor, axis)) {
                *sides.alignment = Some(AlignSelf::CENTER);
                let center = (start + end) / 2.0;
                placement.centers[index] = Some(if trial.flips[index] { length - center } else { center });
            }
            if trial.flips[index] {
                sides.flip();
            }
        }
        placement
    }

    /// The inset-modified containing block on one axis, and the length of the box's margin box.
    fn room(&self, placed: &LayoutBox, axis: Axis) -> (f32, f32, f32) {
        let (inset, layout) = (self.style.inset.map(length_or_zero), &placed.layout);
        let size = layout.size + layout.margin.sum_axes();
        match axis {
            Axis::Horizontal => (inset.left, self.block.width as f32 - inset.right, size.width),
            Axis::Vertical => (inset.top, self.block.height as f32 - inset.bottom, size.height),
        }
    }

    /// Whether the box fits, once it has been laid out with this style.
    pub fn holds(&self, placed: &LayoutBox) -> bool {
        AXES.into_iter().map(|axis| self.room(placed, axis)).all(|(start, end, size)| size <= end - start + SLACK)
    }

    /// The style that centres the box now that its size is known, if it is to be centred.
    /// <https://drafts.csswg.org/css-anchor-position/#anchor-center>
    pub fn centered(&self, placed: &LayoutBox) -> Option<Style> {
        let mut style = None;
        for (axis, center) in AXES.into_iter().zip(self.centers) {
            let (Some(center), (start, end, size)) = (center, self.room(placed, axis)) else { continue };
            let at = (center as f32 - size / 2.0).min(end - size).max(start);
            let [before, after] = sides(style.get_or_insert_with(|| self.style.clone()), axis).inset;
            *before = LengthPercentageAuto::length(at);
            *after = LengthPercentageAuto::length(span(self.block.to_rect(), axis).1 as f32 - at - size - SLACK);
        }
        style
    }
}

fn length_or_zero(length: LengthPercentageAuto) -> f32 {
    taffy::ResolveOrZero::resolve_or_zero(length, None::<f32>, crate::flow::calc)
}

impl Sides<'_> {
    /// Percentages in sizes are left to layout unless they refer to an area.
    fn resolve(&mut self, values: &[String; 7], contexts: [Context; 2], has_area: bool) {
        let is_needed = |value: &str, always| value.contains("anchor") || (always && value.contains('%'));
        let length =
            |at: usize, always| is_needed(&values[at], always).then(|| contexts[at % 2].length(&values[at]))?;
        for (pair, lengths, always) in
            [(0, &mut self.inset, true), (2, &mut self.margin, false), (4, &mut self.limits, has_area)]
        {
            for (side, field) in lengths.iter_mut().enumerate() {
                **field = length(pair + side, always).map_or(**field, LengthPercentageAuto::length);
            }
        }
        *self.size = length(6, has_area).map_or(*self.size, |size| Dimension::length(size.max(0.0)));
    }

    /// Makes the insets count from an area. Automatic insets and margins become zero.
    fn confine(&mut self, area: [f32; 2]) {
        for ((inset, margin), edge) in self.inset.iter_mut().zip(&mut self.margin).zip(area) {
            **inset = LengthPercentageAuto::length(edge + length_or_zero(**inset));
            if margin.is_auto() {
                **margin = LengthPercentageAuto::length(0.0);
            }
        }
    }

    fn flip(self) {
        for [start, end] in [self.inset, self.margin] {
            swap(start, end);
        }
        *self.alignment = self.alignment.map(|alignment| match alignment.keyword {
            AlignItemsKeyword::Start => AlignSelf::END,
            AlignItemsKeyword::End => AlignSelf::START,
            _ => alignment,
        });
    }
}
