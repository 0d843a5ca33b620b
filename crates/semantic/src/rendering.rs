//! All that this crate asks of style and layout.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use style::computed_values::pointer_events::T as PointerEvents;
use style::computed_values::visibility::T as Visibility;
use style::values::computed::font::SingleFontFamily;
use style::values::computed::ui::CursorKind;
use style::values::computed::{Content, ContentItem, Filter, Image, Overflow};
use style::values::specified::box_::DisplayOutside;
use surefoot_dom::{Dom, NodeId};
use surefoot_layout::{Geometry, Layouts};
use surefoot_protocol::{Point, Rect};
use surefoot_style::{ComputedValues, PseudoElement, Styles, skips_contents};

use crate::geometry::Area;
use crate::piercing::Piercing;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Display {
    #[default]
    None,
    Contents,
    Inline,
    /// A box of its own within a line, such as an `inline-block`.
    Atomic,
    Block,
}

/// The styles of an element that bear on its meaning. The default is for what is not rendered.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Look {
    pub display: Display,
    pub visible: bool,
    pub opacity: f32,
    pub skips_contents: bool,
    pub scrolls: bool,
    pub takes_pointer: bool,
    pub pointer_cursor: bool,
    pub transparent_text: bool,
    /// Its text is in a font that draws words such as `delete` as icons.
    pub icon_font: bool,
    pub has_background_color: bool,
    pub has_background_image: bool,
    /// A digest of the text of `::before` and `::after`; zero if they have none.
    pub generated: u64,
}

impl Look {
    /// Changes with anything here that a name depends on.
    pub fn digest(&self) -> u64 {
        digest((self.display, self.visible, self.generated))
    }
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

#[derive(Clone, Copy)]
pub(crate) enum Side {
    Before,
    After,
}

/// Whether scrolling could bring some of a node into view, or why not.
#[derive(Clone, Copy)]
pub(crate) enum Reach {
    Reachable,
    Clipped,
    OffScreen,
    Empty,
}

/// The styles and boxes of documents that are up to date.
pub struct Rendering<'a> {
    pub(crate) dom: &'a Dom,
    styles: &'a Styles,
    pub(crate) layouts: &'a Layouts,
    geometry: Geometry<'a>,
}

fn display_of(style: &ComputedValues) -> Display {
    match style.get_box().display {
        display if display.is_none() => Display::None,
        display if display.is_contents() => Display::Contents,
        display if display.is_inline_flow() => Display::Inline,
        display if display.outside() == DisplayOutside::Inline => Display::Atomic,
        _ => Display::Block,
    }
}

fn opacity_of(style: &ComputedValues) -> f32 {
    let effects = style.get_effects();
    let filtered =
        effects.filter.0.iter().map(|filter| if let Filter::Opacity(share) = filter { share.0 } else { 1.0 });
    effects.opacity * filtered.product::<f32>()
}

fn has_icon_font(style: &ComputedValues) -> bool {
    let Some(SingleFontFamily::FamilyName(family)) = style.get_font().font_family.families.iter().next() else {
        return false;
    };
    ["Icon", "Symbols"].iter().any(|word| family.name.contains(word))
}

impl<'a> Rendering<'a> {
    pub fn new(dom: &'a Dom, styles: &'a Styles, layouts: &'a Layouts) -> Self {
        Self { dom, styles, layouts, geometry: layouts.geometry(dom, styles) }
    }

    pub(crate) fn styles(&self) -> &Styles {
        self.styles
    }

    pub(crate) fn look(&self, element: NodeId) -> Look {
        let Some(style) = self.styles.computed(element) else { return Look::default() };
        let (boxed, background, ui) = (style.get_box(), style.get_background(), style.get_inherited_ui());
        let generated = [Side::Before, Side::After].map(|side| self.generated(element, side));
        Look {
            display: display_of(style),
            visible: style.get_inherited_box().visibility == Visibility::Visible,
            opacity: opacity_of(style),
            skips_contents: skips_contents(style),
            scrolls: [boxed.overflow_x, boxed.overflow_y]
                .iter()
                .any(|overflow| matches!(overflow, Overflow::Auto | Overflow::Scroll)),
            takes_pointer: ui.pointer_events != PointerEvents::None,
            pointer_cursor: ui.cursor.keyword == CursorKind::Pointer,
            transparent_text: style.get_inherited_text().color.is_transparent(),
            icon_font: has_icon_font(style),
            has_background_color: background.background_color.as_absolute().is_none_or(|color| !color.is_transparent()),
            has_background_image: background.background_image.0.iter().any(|image| !matches!(image, Image::None)),
            generated: if generated.iter().all(String::is_empty) { 0 } else { digest(generated) | 1 },
        }
    }

    /// The text of `::before` or `::after`, or its alternative, with spaces around it unless it is inline.
    pub(crate) fn generated(&self, element: NodeId, side: Side) -> String {
        let pseudo = match side {
            Side::Before => PseudoElement::Before,
            Side::After => PseudoElement::After,
        };
        let Some(style) = self.styles.pseudo(element, pseudo) else { return String::new() };
        let Content::Items(content) = &style.get_counters().content else { return String::new() };
        let (shown, alternative) = content.items.split_at(content.alt_start.min(content.items.len()));
        let texts = if alternative.is_empty() { shown } else { alternative }.iter().filter_map(|item| match item {
            ContentItem::String(text) => Some(&**text),
            _ => None,
        });
        let text: String = texts.collect();
        match display_of(style) {
            _ if text.is_empty() || style.get_inherited_box().visibility != Visibility::Visible => String::new(),
            Display::None => String::new(),
            Display::Inline | Display::Contents => text,
            Display::Atomic | Display::Block => format!(" {text} "),
        }
    }

    pub(crate) fn selector(&self, text: &str) -> Option<impl Fn(NodeId) -> bool> {
        let selectors = Piercing::parse(text)?;
        Some(move |element| selectors.matches(self.dom, element))
    }

    /// In the viewport of the node's own document.
    pub(crate) fn rects(&self, node: NodeId) -> Vec<Rect> {
        let rects = self.geometry.client_rects(node).into_iter();
        rects
            .map(|rect| Rect {
                x: rect.x0 as f32,
                y: rect.y0 as f32,
                width: rect.width() as f32,
                height: rect.height() as f32,
            })
            .collect()
    }

    /// What clips and scroll ports leave of the node's bounds, in the viewport of its own document.
    pub(crate) fn left_by_clips(&self, node: NodeId) -> Option<Rect> {
        let everywhere = self.geometry.bounding_rect(node)?;
        let left = self.geometry.intersection(node, self.dom.owner_document(node), everywhere)?;
        Some(Rect { x: left.x0 as f32, y: left.y0 as f32, width: left.width() as f32, height: left.height() as f32 })
    }

    /// The pixels, across and down, that no scrolling would show.
    pub(crate) fn cut_off(&self, node: NodeId) -> (f32, f32) {
        let lost = self.geometry.cut_off(node);
        (lost.width as f32, lost.height as f32)
    }

    pub(crate) fn reach(&self, node: NodeId) -> Reach {
        if self.geometry.is_perceivable(node) {
            return Reach::Reachable;
        }
        let viewport = self.viewport(self.dom.owner_document(node));
        match self.rects(node).iter().find(|rect| rect.width > 0.0 && rect.height > 0.0) {
            None => Reach::Empty,
            Some(rect) if rect.intersection(&viewport).is_some() => Reach::Clipped,
            Some(_) => Reach::OffScreen,
        }
    }

    pub(crate) fn viewport(&self, document: NodeId) -> Rect {
        let size = self.geometry.viewport_size(document);
        Rect { x: 0.0, y: 0.0, width: size.width as f32, height: size.height as f32 }
    }

    pub(crate) fn frame_origin(&self, frame: NodeId) -> Point {
        self.geometry
            .frame_origin(frame)
            .map_or(Point::default(), |origin| Point { x: origin.x as f32, y: origin.y as f32 })
    }

    pub(crate) fn hit(&self, document: NodeId, point: Point) -> Option<NodeId> {
        self.geometry.hit_test(document, point.x.into(), point.y.into())
    }
}
