//! Inline SVG. It is written out as a file of its own, with the page's styles and text in it, and resvg draws that.

mod values;

use std::fmt::Write;

use kurbo::{Affine, Rect, Size};
use resvg::tiny_skia::BlendMode;
use resvg::usvg::{ImageKind, roxmltree};
use rustc_hash::FxHashSet;
use style::values::computed::Overflow;
use surefoot_dom::{Dom, NodeId};
use surefoot_layout::{Placed, linked_file};
use surefoot_style::{Arc, ComputedValues};

use self::values::{fragment, value};
use crate::images::{embeddable, parse_svg};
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
        let (text, wanted, images, borrowed) = Default::default();
        let mut writer = Writer { painter: self, root, size: room.size(), text, wanted, images, borrowed };
        writer.element(root, None, 0);
        let Some(tree) = parse_svg(writer.text.as_bytes(), &writer.images) else { return };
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
    images: Vec<ImageKind>,
    /// The markup of what is used from other files.
    borrowed: String,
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
            self.attribute("xmlns:xlink", "http://www.w3.org/1999/xlink");
        } else {
            let [a, b, c, d, e, f] = studio.geometry.svg_transform(element).as_coeffs();
            let _ = write!(self.text, " transform='matrix({a} {b} {c} {d} {e} {f})'");
        }
        if let Some(href) = self.take_in_file(element) {
            written.insert("href");
            self.attribute("href", &href);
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

    /// Returns what an `<image>` or a `<use>` of another file has to refer to instead.
    fn take_in_file(&mut self, element: NodeId) -> Option<String> {
        let studio = self.painter.studio;
        let (address, id) = linked_file(studio.dom, element)?;
        let file = studio.subject.files.get(&address)?;
        if studio.dom.local_name(element).is_some_and(|name| &**name == "image") {
            self.images.push(embeddable(file)?);
            return Some((self.images.len() - 1).to_string());
        }
        let source = str::from_utf8(file).ok()?;
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let sheet = roxmltree::Document::parse_with_options(source, options).ok()?;
        self.borrowed += &source[sheet.descendants().find(|node| node.attribute("id") == Some(&id))?.range()];
        Some(format!("#{id}"))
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
        let _ = write!(self.text, "{}</defs>", self.borrowed);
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
