//! Inline SVG. It is written out as a file of its own, with the page's styles and text in it, and resvg draws that.

use std::fmt::Write;

use kurbo::{Affine, Rect, Size};
use resvg::tiny_skia::{BlendMode, Color};
use rustc_hash::FxHashSet;
use style::values::computed::{Overflow, SVGPaint};
use style::values::generics::svg::SVGPaintKind;
use surefoot_dom::{Dom, NodeId};
use surefoot_layout::Placed;
use surefoot_style::{Arc, ComputedValues, computed_value};

use crate::color;
use crate::images::parse_svg;
use crate::painter::Painter;
use crate::space::Space;
use crate::surface::Surface;

const MAX_DEPTH: usize = 64;

/// They are written only where they change, so that what a `<use>` shows inherits from it.
const INHERITED: [&str; 11] = [
    "color",
    "fill",
    "fill-opacity",
    "fill-rule",
    "stroke",
    "stroke-dasharray",
    "stroke-dashoffset",
    "stroke-linecap",
    "stroke-linejoin",
    "stroke-opacity",
    "stroke-width",
];

pub(crate) fn may_overflow(dom: &Dom, placed: &Placed) -> bool {
    placed.style.clone_overflow_x() == Overflow::Visible
        && placed.node.and_then(|node| dom.element(node)).is_some_and(|element| element.is_svg())
}

impl Painter<'_> {
    pub fn paint_svg(&self, root: NodeId, placed: &Placed, space: &Space, surface: &mut Surface) {
        let room = space.snap(placed.content_box());
        let space = if may_overflow(self.studio.dom, placed) { space.clone() } else { space.clipped(&room.into()) };
        let mut writer = Writer { painter: self, root, size: room.size(), text: String::new(), wanted: Vec::new() };
        writer.element(root, None, 0);
        let Some(tree) = parse_svg(writer.text.as_bytes(), None) else { return };
        let Some(ink) = tree.root().abs_layer_bounding_box() else { return };
        let inner = space.then(Affine::translate(room.origin().to_vec2()));
        let ink = Rect::new(ink.left().into(), ink.top().into(), ink.right().into(), ink.bottom().into());
        let Some(mut layer) = surface.layer(&space, inner.to_pixels(ink).inflate(1.0, 1.0), 0.0) else { return };
        resvg::render(&tree, layer.matrix(inner.transform), &mut layer.pixmap.as_mut());
        surface.merge(&space, &layer, 1.0, BlendMode::SourceOver);
    }
}

struct Writer<'a> {
    painter: &'a Painter<'a>,
    root: NodeId,
    size: Size,
    text: String,
    /// The ids that have been referred to.
    wanted: Vec<String>,
}

impl Writer<'_> {
    /// What lies in a hidden sprite sheet has no style until it is asked for.
    fn style_of(&self, element: NodeId) -> Option<Arc<ComputedValues>> {
        self.painter.studio.subject.styles.resolve(self.painter.studio.dom, element, None)
    }

    fn element(&mut self, element: NodeId, parent: Option<&ComputedValues>, depth: usize) {
        let dom = self.painter.studio.dom;
        let Some(found) = dom.element(element).filter(|found| found.is_svg() && depth < MAX_DEPTH) else { return };
        let (name, Some(style)) = (&**found.local_name(), self.style_of(element)) else { return };
        let is_left_out = matches!(name, "style" | "script" | "foreignObject" | "title" | "desc" | "metadata");
        if is_left_out || !is_name(name) || (style.clone_display().is_none() && !matches!(name, "defs" | "symbol")) {
            return;
        }
        let tag = if matches!(name, "text" | "a") { "g" } else { name };
        let _ = write!(self.text, "<{tag}");
        self.attributes(element);
        let declarations = self.declarations(element, &style, parent);
        self.attribute("style", &declarations);
        self.text.push('>');
        if name == "text" {
            self.write_text(element, &style);
        } else {
            dom.element_children(element).for_each(|child| self.element(child, Some(&style), depth + 1));
        }
        if element == self.root {
            self.definitions();
        }
        let _ = write!(self.text, "</{tag}>");
    }

    fn attributes(&mut self, element: NodeId) {
        let (studio, is_root) = (self.painter.studio, element == self.root);
        let mut written = FxHashSet::from_iter(["style", "class", "xmlns", "transform", "transform-origin", "opacity"]);
        if is_root {
            written.extend(["width", "height", "x", "y"]);
            let Size { width, height } = self.size;
            let _ = write!(self.text, " xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'");
        } else {
            let [a, b, c, d, e, f] = studio.geometry.svg_transform(element).as_coeffs();
            let _ = write!(self.text, " transform='matrix({a} {b} {c} {d} {e} {f})'");
        }
        for attribute in studio.dom.attributes(element) {
            let (name, value) = (&*attribute.name.local, &*attribute.value);
            let name = name.strip_prefix("xlink:").unwrap_or(name);
            if is_name(name) && !INHERITED.contains(&name) && written.insert(name) {
                let reference = if name == "href" { value.strip_prefix('#') } else { fragment(value) };
                self.wanted.extend(reference.map(str::to_owned));
                self.attribute(name, value);
            }
        }
    }

    fn attribute(&mut self, name: &str, value: &str) {
        let value = value.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
        let _ = write!(self.text, " {name}=\"{}\"", value.replace(char::is_control, " "));
    }

    fn declarations(&mut self, element: NodeId, style: &ComputedValues, parent: Option<&ComputedValues>) -> String {
        let dom = self.painter.studio.dom;
        let mut text = String::new();
        for name in INHERITED {
            let own = value(style, name);
            let is_given = dom.attr(element, name).is_some_and(|given| given != "inherit");
            if is_given || parent.is_none_or(|parent| value(parent, name) != own) {
                self.wanted.extend(fragment(&own).map(str::to_owned));
                let _ = write!(text, "{name}:{own};");
            }
        }
        if parent.is_some_and(|parent| parent.clone_visibility() != style.clone_visibility()) {
            let _ = write!(text, "visibility:{};", value(style, "visibility"));
        }
        // The root's opacity belongs to its box.
        if element != self.root {
            let _ = write!(text, "opacity:{};", style.get_effects().opacity);
        }
        for name in ["stop-color", "stop-opacity"] {
            text.extend(surefoot_style::extension_value(style, name).map(|value| format!("{name}:{value};")));
        }
        text
    }

    /// Copies in what is referred to elsewhere in the document.
    fn definitions(&mut self) {
        let dom = self.painter.studio.dom;
        let mut copied = vec![self.root];
        self.text.push_str("<defs>");
        while let Some(id) = self.wanted.pop() {
            let target = dom.element_by_id(dom.root(self.root), &id);
            if let Some(target) = target.filter(|&target| !copied.iter().any(|&done| dom.contains(done, target))) {
                copied.push(target);
                let parent = dom.parent_element(target).and_then(|parent| self.style_of(parent));
                self.element(target, parent.as_deref(), 1);
            }
        }
        self.text.push_str("</defs>");
    }

    fn write_text(&mut self, element: NodeId, outer: &ComputedValues) {
        let studio = self.painter.studio;
        let runs: Vec<_> = studio.geometry.svg_text_runs(element).collect();
        let characters: Vec<char> = runs.iter().flat_map(|run| run.2.chars()).collect();
        let mut is_secret = &studio.secrets.find_in(&characters)[..];
        for (node, rect, text) in runs {
            let own;
            (own, is_secret) = is_secret.split_at(text.chars().count());
            let Some(span) = studio.dom.parent(node) else { continue };
            let Some(style) = self.style_of(span) else { continue };
            let line = studio.geometry.line(self.painter.document, &style, &text);
            let path =
                Affine::translate((rect.x0, rect.y0 + line.ascent())) * studio.ink(&line, &style, own).into_path();
            let declarations =
                if span == element { String::new() } else { self.declarations(span, &style, Some(outer)) };
            let _ = write!(self.text, "<path d='{}'", path.to_svg());
            self.attribute("style", &(declarations + "fill-rule:nonzero"));
            self.text.push_str("/>");
        }
    }
}

fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// The id in `url(#id)`.
fn fragment(value: &str) -> Option<&str> {
    value.strip_prefix("url(")?.rsplit_once('#')?.1.split([')', '"', '\'']).next()
}

fn value(style: &ComputedValues, name: &str) -> String {
    let computed = || computed_value(style, name, &mut |_| None);
    let paint = |paint: &SVGPaint| match &paint.kind {
        SVGPaintKind::Color(own) if own.is_currentcolor() => "currentColor".into(),
        SVGPaintKind::Color(own) => written(color::used(own, style)),
        _ => fragment(&computed()).map_or_else(computed, |id| format!("url(#{id})")),
    };
    match name {
        "color" => written(color::of_text(style)),
        "fill" => paint(&style.get_inherited_svg().fill),
        "stroke" => paint(&style.get_inherited_svg().stroke),
        _ => computed(),
    }
}

fn written(color: Color) -> String {
    let color = color.to_color_u8();
    format!("#{:02x}{:02x}{:02x}{:02x}", color.red(), color.green(), color.blue(), color.alpha())
}
