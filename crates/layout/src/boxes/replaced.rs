//! The natural dimensions of replaced elements. <https://html.spec.whatwg.org/multipage/rendering.html#replaced-elements>

use surefoot_dom::{Dom, NodeId};
use taffy::Size;

use super::{BoxId, Builder};
use crate::svg::{absolute_length, svg_name, view_box};

const BROKEN_IMAGE_ICON: f32 = 16.0;

/// Dimensions are those of the content box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Replaced {
    pub size: Size<Option<f32>>,
    pub ratio: Option<f32>,
    /// Of a control's text, which is centred in any other height.
    pub baseline: Option<f32>,
    /// The text inside decides the size.
    pub fits_content: bool,
}

impl Replaced {
    pub fn sized(size: Size<f32>) -> Self {
        Self { size: size.map(Some), ..Self::default() }
    }

    fn image(width: f32, height: f32) -> Self {
        Self { ratio: (width > 0.0 && height > 0.0).then(|| width / height), ..Self::sized(Size { width, height }) }
    }
}

pub(super) fn is_replaced(dom: &Dom, element: NodeId) -> bool {
    match dom.html_name(element).map(|name| &**name) {
        Some("img" | "canvas" | "video" | "audio" | "iframe" | "frame" | "embed" | "object") => true,
        Some("input" | "textarea" | "select" | "progress" | "meter") => true,
        Some(_) => false,
        None => svg_name(dom, element) == Some("svg"),
    }
}

impl Builder<'_> {
    pub(super) fn natural_dimensions(&mut self, id: BoxId, element: NodeId) -> Replaced {
        let (dom, style) = (self.dom, self.tree[id].style.clone());
        let loaded = dom.natural_size(element).map(|(width, height)| Replaced::image(width, height));
        let name = dom.local_name(element).map_or("", |name| &**name);
        let mut natural = match name {
            _ if name == "img" || dom.input_type(element) == Some("image") => {
                loaded.unwrap_or_else(|| match dom.attr(element, "alt").filter(|alt| !alt.is_empty()) {
                    Some(alt) => Replaced::sized(Size {
                        width: BROKEN_IMAGE_ICON + self.text_width(alt, &style.text),
                        height: style.text.line_height,
                    }),
                    None => Replaced::sized(Size::ZERO),
                })
            }
            "canvas" => {
                let length = |name, default| self.integer_attribute(element, name).unwrap_or(default) as f32;
                Replaced::image(length("width", 300), length("height", 150))
            }
            "svg" => self.svg_dimensions(element, style.text.font.size),
            "audio" => Replaced::sized(Size { width: 300.0, height: 54.0 }),
            "input" | "textarea" | "select" | "progress" | "meter" => self.control_dimensions(element, name, &style),
            _ => loaded.unwrap_or_default(),
        };
        if loaded.is_some() || matches!(name, "canvas" | "svg") {
            natural.size = natural.size.map(|length| Some(length? * style.computed.effective_zoom.value()));
        }
        // https://drafts.csswg.org/css-sizing-4/#aspect-ratio
        let preferred = style.computed.get_position().aspect_ratio;
        if !preferred.auto || natural.ratio.is_none() {
            natural.ratio = stylo_taffy::convert::aspect_ratio(preferred).or(natural.ratio);
        }
        natural
    }

    /// <https://svgwg.org/svg2-draft/coords.html#SizingSVGInCSS>
    fn svg_dimensions(&self, svg: NodeId, font_size: f32) -> Replaced {
        let length =
            |name| Some(absolute_length(self.dom.attr(svg, name)?.parse().ok()?, font_size.into())?.max(0.0) as f32);
        match (length("width"), length("height")) {
            (Some(width), Some(height)) => Replaced::image(width, height),
            (width, height) => Replaced {
                size: Size { width, height },
                ratio: view_box(self.dom, svg).map(|view| (view.width() / view.height()) as f32),
                ..Replaced::default()
            },
        }
    }
}
