//! Aligns the items of one line, and turns them into fragments. <https://drafts.csswg.org/css2/#line-height>

use kurbo::Rect;
use style::values::computed::TextAlign;
use taffy::{AxisStaticEdge, AxisStaticPosition, OofCandidate, Point};

use super::breaking::Line;
use super::stack::LineStack;
use super::{Item, ItemKind};
use crate::boxes::{BoxId, Fragment, Kind, LayoutBox, VerticalAlign};
use crate::flow::Edges;
use crate::text::Font;

/// Boxes that are aligned to one baseline: the line's own, or those under a `top` or `bottom` aligned box.
struct Group {
    align: VerticalAlign,
    above: f32,
    below: f32,
}

/// Where a box's baseline is: `shift` below that of its group.
#[derive(Clone, Copy)]
struct Anchor {
    group: usize,
    shift: f32,
}

/// The vertical arrangement of a line.
struct Alignment {
    groups: Vec<Group>,
    /// For each box that was open at the start of the line, then for each item.
    anchors: Vec<Anchor>,
}

impl Alignment {
    /// Adds a box that reaches `above` and `below` its baseline. <https://drafts.csswg.org/css2/#propdef-vertical-align>
    fn add(&mut self, align: VerticalAlign, (parent, font): (Anchor, Font), above: f32, below: f32) -> Anchor {
        let shift = match align {
            VerticalAlign::Top | VerticalAlign::Bottom => {
                self.groups.push(Group { align, above, below });
                return Anchor { group: self.groups.len() - 1, shift: 0.0 };
            }
            VerticalAlign::Raised(length) => -length,
            VerticalAlign::Sub => font.size / 5.0 + 1.0,
            VerticalAlign::Super => -(font.size / 3.0 + 1.0),
            VerticalAlign::Middle => (above - below - font.x_height) / 2.0,
            VerticalAlign::TextTop => above - font.ascent,
            VerticalAlign::TextBottom => font.descent - below,
        } + parent.shift;
        let group = &mut self.groups[parent.group];
        group.above = group.above.max(above - shift);
        group.below = group.below.max(below + shift);
        Anchor { group: parent.group, shift }
    }

    fn add_inline(&mut self, inline: &LayoutBox, parent: (Anchor, Font)) -> (Anchor, Font) {
        let text = &inline.style.text;
        let above = text.above_baseline();
        (self.add(inline.style.vertical_align, parent, above, text.line_height - above), text.font)
    }

    /// Grows the line until the `top` and `bottom` aligned groups fit.
    fn settle(&mut self) {
        let Some((root, others)) = self.groups.split_first_mut() else { return };
        let mut others: Vec<&Group> = others.iter().collect();
        others.sort_by(|a, b| (b.above + b.below).total_cmp(&(a.above + a.below)));
        for group in others {
            let excess = (group.above + group.below - root.above - root.below).max(0.0);
            *(if group.align == VerticalAlign::Top { &mut root.below } else { &mut root.above }) += excess;
        }
    }

    fn height(&self) -> f32 {
        self.groups[0].above + self.groups[0].below
    }

    /// From the top of the line.
    fn baseline(&self, anchor: Anchor) -> f32 {
        let group = &self.groups[anchor.group];
        anchor.shift + if group.align == VerticalAlign::Bottom { self.height() - group.below } else { group.above }
    }
}

/// Turns distances from the start of a line into coordinates.
#[derive(Clone, Copy)]
struct Ruler {
    origin: f32,
    rtl: bool,
}

impl Ruler {
    fn rect(self, start: f32, end: f32, top: f32, bottom: f32) -> Rect {
        let end = end.max(start);
        let (left, right) = if self.rtl { (-end, -start) } else { (start, end) };
        Rect::new((self.origin + left).into(), top.into(), (self.origin + right).into(), bottom.into())
    }
}

impl LineStack<'_, '_, '_> {
    /// Returns the line's baseline and bottom, or nothing if it is empty and so takes no room.
    pub(super) fn build_line(&mut self, line: &Line) -> Option<(f32, f32)> {
        let is_empty = self.items[line.items.clone()].iter().all(|item| match item.kind {
            ItemKind::Open | ItemKind::Close => item.width == 0.0,
            kind => matches!(kind, ItemKind::Float | ItemKind::OutOfFlow),
        });
        let alignment = self.align_vertically(line);
        let ruler = self.align_horizontally(line);
        if self.places {
            self.place_items(line, (!is_empty).then_some(&alignment), ruler);
        }
        for item in &self.items[line.items.clone()] {
            match item.kind {
                ItemKind::Open => self.open.push(item.id),
                ItemKind::Close => drop(self.open.pop()),
                _ => {}
            }
        }
        (!is_empty).then(|| (line.slot.y + alignment.groups[0].above, line.slot.y + alignment.height()))
    }

    fn align_vertically(&self, line: &Line) -> Alignment {
        let tree = &*self.flow.tree;
        let strut = &tree[self.lines].style.text;
        let above = strut.above_baseline();
        let mut alignment = Alignment {
            groups: vec![Group { align: VerticalAlign::BASELINE, above, below: strut.line_height - above }],
            anchors: Vec::with_capacity(self.open.len() + line.items.len()),
        };
        let mut parent = (Anchor { group: 0, shift: 0.0 }, strut.font);
        let mut outer = Vec::new();
        let continued = self.open.iter().map(|&id| (ItemKind::Open, id));
        for (kind, id) in continued.chain(self.items[line.items.clone()].iter().map(|item| (item.kind, item.id))) {
            let mut anchor = parent.0;
            match kind {
                ItemKind::Open => {
                    outer.push(parent);
                    parent = alignment.add_inline(&tree[id], parent);
                    anchor = parent.0;
                }
                ItemKind::Close => parent = outer.pop().unwrap_or(parent),
                ItemKind::Atomic => {
                    let (above, height) = self.atomic_extent(id);
                    anchor = alignment.add(tree[id].style.vertical_align, parent, above, height - above);
                }
                _ => {}
            }
            alignment.anchors.push(anchor);
        }
        alignment.settle();
        alignment
    }

    /// The baseline and the height of an atomic inline's margin box.
    fn atomic_extent(&self, id: BoxId) -> (f32, f32) {
        let (atomic, object) = (&self.flow.tree[id], &self.objects[&id]);
        let height = object.output.size.height + object.margin.vertical_axis_sum();
        let baseline = match atomic.kind {
            Kind::Block if atomic.style.is_button => atomic.baselines.last.or_else(|| {
                Some(object.output.size.height - Edges::of(&atomic.style.taffy, Some(self.width)).inset().bottom)
            }),
            Kind::Block if atomic.style.is_scroll_container() => None,
            Kind::Replaced if atomic.style.sits_on_border_edge => Some(object.output.size.height),
            _ => atomic.baselines.last,
        };
        (baseline.map_or(height, |baseline| baseline + object.margin.top), height)
    }

    /// <https://drafts.csswg.org/css-text/#text-align-property>
    fn align_horizontally(&mut self, line: &Line) -> Ruler {
        let items = &mut self.items[line.items.clone()];
        let mut hanging = 0.0;
        for item in items.iter_mut().rev() {
            match item.kind {
                ItemKind::CollapsibleSpace => item.width = 0.0,
                ItemKind::PreservedSpace => hanging += item.width,
                ItemKind::Open | ItemKind::Close | ItemKind::Float | ItemKind::OutOfFlow => {}
                _ => break,
            }
        }
        let is_forced = items.iter().any(|item| item.kind == ItemKind::ForcedBreak);
        let used = line.indent + items.iter().map(|item| item.width).sum::<f32>();
        let is_last = is_forced || self.items.get(line.items.end).is_none_or(|next| next.kind == ItemKind::Block);
        let free = (line.slot.width - used + if is_last { 0.0 } else { hanging }).max(0.0);

        let style = &self.flow.tree[self.lines].style.text;
        let offset = match (style.align, style.rtl) {
            (TextAlign::Center | TextAlign::MozCenter, _) => free / 2.0,
            (TextAlign::End, _)
            | (TextAlign::Right | TextAlign::MozRight, false)
            | (TextAlign::Left | TextAlign::MozLeft, true) => free,
            (TextAlign::Justify, _) if !is_last => {
                justify(&mut self.items[line.items.clone()], free);
                0.0
            }
            _ => 0.0,
        } + line.indent;
        Ruler { origin: line.slot.x + if style.rtl { line.slot.width - offset } else { offset }, rtl: style.rtl }
    }

    /// `alignment` is `None` for an empty line, whose boxes have no height.
    fn place_items(&mut self, line: &Line, alignment: Option<&Alignment>, ruler: Ruler) {
        let top = line.slot.y;
        let baseline_of = |index: usize| alignment.map(|alignment| top + alignment.baseline(alignment.anchors[index]));
        // The open inline boxes, each with where it starts and the index of its anchor.
        let mut open: Vec<_> = self.open.iter().enumerate().map(|(anchor, &id)| (id, 0.0, anchor)).collect();
        let mut previous_text = None;
        let mut x = 0.0;
        for (anchor, index) in (self.open.len()..).zip(line.items.clone()) {
            let item = self.items[index].clone();
            let baseline = baseline_of(anchor).unwrap_or(top);
            let end = x + item.width;
            match item.kind {
                ItemKind::Open => open.push((item.id, x + self.margin_at(&item), anchor)),
                ItemKind::Close => {
                    if let Some((id, start, anchor)) = open.pop() {
                        self.add_inline_fragment(
                            id,
                            ruler,
                            start..end - self.margin_at(&item),
                            baseline_of(anchor),
                            top,
                        );
                    }
                }
                ItemKind::Atomic => {
                    let margin = self.objects[&item.id].margin;
                    let left = if ruler.rtl { ruler.origin - end } else { ruler.origin + x };
                    let y = baseline - self.atomic_extent(item.id).0 + margin.top;
                    self.place_object(item.id, Point { x: left + margin.left, y });
                }
                ItemKind::OutOfFlow => {
                    let below = top + alignment.filter(|_| x > 0.0).map_or(0.0, Alignment::height);
                    self.add_candidate(item.id, ruler.rect(x, x, top, below), ruler.rtl);
                }
                ItemKind::Float | ItemKind::Block => {}
                ItemKind::CollapsibleSpace if item.width == 0.0 => {}
                _ => {
                    let text = &mut self.flow.tree[item.id];
                    let font = text.style.text.font;
                    let rect = ruler.rect(x, end, baseline - font.ascent, baseline + font.descent);
                    match text.fragments.last_mut().filter(|_| previous_text == Some(item.id)) {
                        Some(last) => (last.rect, last.glyphs.end) = (last.rect.union(rect), item.glyphs.end),
                        None => text.fragments.push(Fragment { rect, glyphs: item.glyphs, is_block: false }),
                    }
                    previous_text = Some(item.id);
                }
            }
            x = end;
        }
        for (id, start, anchor) in open {
            self.add_inline_fragment(id, ruler, start..x, baseline_of(anchor), top);
        }
    }

    fn margin_at(&self, edge: &Item) -> f32 {
        let style = &self.flow.tree[edge.id].style;
        let margin = Edges::of(&style.taffy, Some(self.width)).margin;
        if (edge.kind == ItemKind::Open) != style.text.rtl { margin.left } else { margin.right }
    }

    fn add_inline_fragment(
        &mut self,
        id: BoxId,
        ruler: Ruler,
        span: std::ops::Range<f32>,
        baseline: Option<f32>,
        top: f32,
    ) {
        let inline = &mut self.flow.tree[id];
        let (font, inset) = (inline.style.text.font, Edges::of(&inline.style.taffy, Some(self.width)).inset());
        let (top, bottom) = baseline.map_or((top, top), |baseline| {
            (baseline - font.ascent - inset.top, baseline + font.descent + inset.bottom)
        });
        inline.fragments.push(Fragment {
            rect: ruler.rect(span.start, span.end, top, bottom),
            glyphs: 0..0,
            is_block: false,
        });
    }

    /// `caret` spans the line at the box's place in it. <https://drafts.csswg.org/css-position/#staticpos-rect>
    fn add_candidate(&mut self, id: BoxId, caret: Rect, rtl: bool) {
        let style = &self.flow.tree[id].style;
        let (x, y) = match style.was_inline {
            true => (caret.x0 as f32, caret.y0 as f32),
            false => (if rtl { self.width } else { 0.0 }, caret.y1 as f32),
        };
        let static_position = Point {
            x: AxisStaticPosition::from_edge(x, if rtl { AxisStaticEdge::End } else { AxisStaticEdge::Start }),
            y: AxisStaticPosition::from_edge(y, AxisStaticEdge::Start),
        };
        let candidate = OofCandidate { node: id.into(), order: 0, position: style.taffy.position, static_position };
        self.candidates_beside(id).push(candidate);
    }
}

fn justify(items: &mut [Item], free: f32) {
    let stretches = |item: &Item| item.kind == ItemKind::CollapsibleSpace && item.width > 0.0;
    let count = items.iter().filter(|item| stretches(item)).count() as f32;
    items.iter_mut().filter(|item| stretches(item)).for_each(|space| space.width += free / count);
}
