//! The bullets and numbers of list items. <https://drafts.csswg.org/css-lists/#markers>

use kurbo::Rect;
use style::computed_values::list_style_position::T as ListStylePosition;
use style_traits::ToCss;
use surefoot_dom::{Dom, NodeId, local_name};
use surefoot_style::PseudoElement;

use super::order::Phases;
use super::{Director, Item, Placed, Run};
use crate::boxes::{BoxId, generated_text, represent};

impl Director<'_> {
    pub(super) fn add_inside_marker(&mut self, id: BoxId, item: NodeId, phases: &mut Phases) {
        let placed = self.place(id);
        let (end, baseline) = (placed.rect.x1, placed.rect.y1);
        self.add_marker(placed, item, |width| end - width, baseline, phases);
    }

    pub(super) fn add_outside_marker(&mut self, id: BoxId, phases: &mut Phases) {
        let item = &self.geometry.tree[id];
        let style = &item.style.computed;
        let has_one =
            style.clone_display().is_list_item() && style.get_list().list_style_position == ListStylePosition::Outside;
        let Some(element) = item.source.node().filter(|_| has_one) else { return };
        let placed = Placed { clip: self.space(id).inner, ..self.place(id) };
        let first_line = placed.content_box().y0 + f64::from(item.style.text.above_baseline());
        let (rect, baseline) = (placed.rect, item.baselines.first.map_or(first_line, f64::from));
        let start = |width| if item.style.text.rtl { rect.x1 + width / 3.0 } else { rect.x0 - width };
        self.add_marker(placed, element, start, baseline, phases);
    }

    /// `start` gives the left end of a marker from its width.
    fn add_marker(
        &self,
        item: Placed,
        element: NodeId,
        start: impl Fn(f64) -> f64,
        baseline: f64,
        phases: &mut Phases,
    ) {
        if !item.transform.transform_rect_bbox(item.rect.inflate(100.0, 0.0)).overlaps(self.wanted) {
            return;
        }
        let style = self.geometry.styles.pseudo(element, PseudoElement::Marker).unwrap_or(&item.style).clone();
        let content = generated_text(&style, &[]);
        let text = match item.style.get_list().list_style_type.to_css_string().as_str() {
            _ if !content.is_empty() => content,
            "none" => return,
            "disc" => "•  ".into(),
            "circle" => "◦  ".into(),
            "square" => "▪  ".into(),
            "disclosure-closed" => "▶ ".into(),
            "disclosure-open" => "▼ ".into(),
            quoted if quoted.starts_with('"') => quoted.trim_matches('"').into(),
            format => represent(ordinal(self.geometry.dom, element), format) + ". ",
        };
        let line = self.geometry.line(self.document, &style, &text);
        let left = start(line.width());
        let rect = Rect::new(left, baseline - line.ascent(), left + line.width(), baseline + line.descent());
        let placed = Placed { style, rect, ..item };
        phases.inlines.push(Item::Text(Run { placed, line, source: 0..0, decorators: Vec::new() }));
    }
}

/// <https://html.spec.whatwg.org/multipage/grouping-content.html#ordinal-value>
fn ordinal(dom: &Dom, item: NodeId) -> i32 {
    let Some(list) = dom.parent(item) else { return 1 };
    let number = |node, name| dom.attr(node, name)?.trim().parse::<i32>().ok();
    let items = || dom.element_children(list).filter(|&child| child == item || dom.is_html(child, &local_name!("li")));
    let step = if dom.attr(list, "reversed").is_some() { -1 } else { 1 };
    let mut next = number(list, "start").unwrap_or_else(|| if step < 0 { items().count() as i32 } else { 1 });
    for sibling in items() {
        next = number(sibling, "value").unwrap_or(next);
        if sibling == item {
            break;
        }
        next = next.saturating_add(step);
    }
    next
}
