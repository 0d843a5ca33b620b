//! The geometry of SVG content. <https://svgwg.org/svg2-draft/coords.html>
//!
//! Only SVG roots and `<foreignObject>`s have boxes. The rest is worked out from the DOM when it is asked for, so the
//! many icons of a page cost nothing.

mod coordinates;
mod shapes;
mod text;

pub use coordinates::parse_transform_list;
pub(crate) use coordinates::{absolute_length, view_box};
use kurbo::{Affine, BezPath, ParamCurve, ParamCurveArclen, ParamCurveNearest, Point, Rect, Shape};
use style::computed_values::pointer_events::T as PointerEvents;
use style::computed_values::visibility::T as Visibility;
use style::values::generics::svg::{SVGLength, SVGPaintKind};
use surefoot_dom::{Dom, NodeId};

use crate::Geometry;
use crate::boxes::BoxId;
use crate::geometry::resolve;

/// How many levels of groups and `<use>` references are followed.
const MAX_NESTING: usize = 64;
/// How many `<use>` references are followed in a row.
const MAX_REFERENCES: usize = 3;
const ACCURACY: f64 = 1e-3;

/// The local name of an SVG element.
pub(crate) fn svg_name(dom: &Dom, node: NodeId) -> Option<&str> {
    dom.element(node).filter(|element| element.is_svg()).map(|element| &**element.local_name())
}

/// The address of the file that an `<image>` or a `<use>` shows, and the fragment of that address.
pub fn linked_file(dom: &Dom, element: NodeId) -> Option<(String, String)> {
    svg_name(dom, element).filter(|name| matches!(*name, "image" | "use"))?;
    let href = &dom.attributes(element).iter().find(|attribute| &*attribute.name.local == "href")?.value;
    let (file, fragment) = href.split_once('#').unwrap_or((href, ""));
    let is_linked = !file.is_empty() && !file.starts_with("data:");
    Some((is_linked.then(|| dom.base_url(element).join(file).ok())??.into(), fragment.into()))
}

pub(crate) fn is_container(name: &str) -> bool {
    matches!(name, "svg" | "g" | "a" | "switch")
}

fn is_text(name: &str) -> bool {
    matches!(name, "text" | "tspan" | "textPath")
}

fn is_graphic(name: &str) -> bool {
    matches!(name, "path" | "rect" | "circle" | "ellipse" | "line" | "polyline" | "polygon" | "image" | "use")
        || name == "foreignObject"
        || is_container(name)
        || is_text(name)
}

impl Geometry<'_> {
    /// The box of the SVG root that draws this element or text node.
    pub(crate) fn svg_root_of(&self, node: NodeId) -> Option<BoxId> {
        let mut element = node;
        if self.dom.is_text(node) {
            element = self.dom.parent(node).filter(|&parent| svg_name(self.dom, parent).is_some_and(is_text))?;
        }
        while self.is_drawn(element) {
            element = self.dom.parent(element)?;
            if let Some(id) = self.tree.box_of(element) {
                return self.tree[id].style.is_svg_root.then_some(id);
            }
        }
        None
    }

    fn is_drawn(&self, node: NodeId) -> bool {
        svg_name(self.dom, node).is_some_and(is_graphic)
            && self.styles.computed(node).is_some_and(|style| !style.clone_display().is_none())
    }

    /// The node's bounds in the space of its SVG root's box.
    pub(crate) fn svg_rect(&self, node: NodeId) -> Option<(BoxId, Rect)> {
        let root = self.svg_root_of(node)?;
        let element = if self.dom.is_text(node) { self.dom.parent(node)? } else { node };
        Some((root, self.user_space_to_root(element).transform_rect_bbox(self.svg_bounding_box(element))))
    }

    /// <https://svgwg.org/svg2-draft/coords.html#BoundingBoxes>
    pub fn svg_bounding_box(&self, element: NodeId) -> Rect {
        self.object_bounds(element, 0, 0).unwrap_or_default()
    }

    fn object_bounds(&self, element: NodeId, nesting: usize, references: usize) -> Option<Rect> {
        let name = svg_name(self.dom, element).filter(|_| nesting < MAX_NESTING)?;
        if is_text(name) {
            return self.svg_text_bounds(element);
        }
        if name == "use" {
            let target = self.referenced(element).filter(|_| references < MAX_REFERENCES)?;
            let bounds = self.object_bounds(target, nesting + 1, references + 1)?;
            return Some(self.reference_to_user_space(element, target).transform_rect_bbox(bounds));
        }
        if !is_container(name) && name != "symbol" {
            return self.outline(element).map(|outline| outline.bounding_box());
        }
        // What is referenced often lies in a hidden sprite sheet, which has no styles.
        let children = self.dom.element_children(element).filter(|&child| match references {
            0 => self.is_drawn(child),
            _ => svg_name(self.dom, child).is_some_and(is_graphic),
        });
        let placed = children.filter_map(|child| {
            let bounds = self.object_bounds(child, nesting + 1, references)?;
            Some(self.user_space_to_parent(child).transform_rect_bbox(bounds))
        });
        placed.reduce(|all, bounds| all.union(bounds))
    }

    fn referenced(&self, reference: NodeId) -> Option<NodeId> {
        let href = self.dom.attributes(reference).iter().find(|attribute| &*attribute.name.local == "href")?;
        self.dom.element_by_id(self.dom.root(reference), href.value.strip_prefix('#')?)
    }

    /// The elements under a point of the root's box, in paint order.
    pub(crate) fn svg_hits(&self, root: BoxId, point: Point) -> Vec<NodeId> {
        let mut hits = Vec::new();
        if let Some(element) = self.tree[root].source.node() {
            self.collect_svg_hits(element, self.user_space_to_root(element).inverse() * point, 0, &mut hits);
        }
        hits
    }

    fn collect_svg_hits(&self, parent: NodeId, point: Point, nesting: usize, hits: &mut Vec<NodeId>) {
        for child in self.dom.element_children(parent).filter(|&child| nesting < MAX_NESTING && self.is_drawn(child)) {
            let point = self.user_space_to_parent(child).inverse() * point;
            let name = svg_name(self.dom, child).unwrap_or_default();
            if !is_container(name) && name != "foreignObject" && self.is_svg_hit(child, name, point) {
                hits.push(child);
            }
            if is_container(name) || is_text(name) {
                self.collect_svg_hits(child, point, nesting + 1, hits);
            }
        }
    }

    /// <https://svgwg.org/svg2-draft/interact.html#PointerEventsProperty>
    fn is_svg_hit(&self, element: NodeId, name: &str, point: Point) -> bool {
        let Some(style) = self.styles.computed(element) else { return false };
        let paint = style.get_inherited_svg();
        let (fill, stroke) =
            (!matches!(paint.fill.kind, SVGPaintKind::None), !matches!(paint.stroke.kind, SVGPaintKind::None));
        if style.clone_pointer_events() == PointerEvents::None || style.clone_visibility() != Visibility::Visible {
            return false;
        }
        let Some(outline) = self.outline(element).filter(|_| name != "image") else {
            return self.svg_bounding_box(element).contains(point);
        };
        let reach = match &paint.stroke_width {
            SVGLength::LengthPercentage(width) => resolve(&width.0, 0.0) / 2.0,
            SVGLength::ContextValue => 0.5,
        };
        (fill && closed(&outline).contains(point))
            || (stroke
                && outline.segments().any(|segment| segment.nearest(point, ACCURACY).distance_sq <= reach * reach))
    }

    /// <https://svgwg.org/svg2-draft/types.html#__svg__SVGGeometryElement__getTotalLength>
    pub fn svg_path_length(&self, element: NodeId) -> f64 {
        self.outline(element).map_or(0.0, |outline| outline.perimeter(ACCURACY))
    }

    pub fn svg_point_at_length(&self, element: NodeId, length: f64) -> Option<Point> {
        let mut left = length.max(0.0);
        let mut end = None;
        for segment in self.outline(element)?.segments() {
            let whole = segment.arclen(ACCURACY);
            if left < whole {
                return Some(segment.eval(segment.inv_arclen(left, ACCURACY)));
            }
            left -= whole;
            end = Some(segment.end());
        }
        end
    }

    /// From the element's user space to the viewport of the document.
    pub fn svg_screen_matrix(&self, element: NodeId) -> Option<Affine> {
        let root = match self.tree.box_of(element) {
            Some(id) if self.tree[id].style.is_svg_root => id,
            _ => self.svg_root_of(element)?,
        };
        Some(self.to_viewport(root) * self.user_space_to_root(element))
    }
}

/// Filling closes every subpath.
fn closed(outline: &BezPath) -> BezPath {
    let mut path = BezPath::new();
    for element in outline.iter() {
        if matches!(element, kurbo::PathEl::MoveTo(_)) && !path.elements().is_empty() {
            path.close_path();
        }
        path.push(element);
    }
    path.close_path();
    path
}
