//! Presentational hints: <https://html.spec.whatwg.org/multipage/rendering.html> and
//! <https://svgwg.org/svg2-draft/styling.html#PresentationAttributes>.

use app_units::Au;
use euclid::default::Size2D;
use rustc_hash::FxHashMap;
use style::attr::{LengthOrPercentageOrAuto, parse_legacy_color, parse_length, parse_unsigned_integer};
use style::properties::{Importance, PropertyDeclarationBlock};
use style::shared_lock::Locked;
use style_traits::{ParsingMode, ToCss};
use surefoot_dom::{Dom, Element, LocalName, NodeId, local_name};

use crate::Arc;
use crate::prefs::locked;
use crate::syntax::declarations::parse_value;
use crate::syntax::{Source, container_units};

const MAX_CACHED_BLOCKS: usize = 4096;

const HTML_ATTRIBUTES: [&str; 21] = [
    "align",
    "bgcolor",
    "border",
    "cellspacing",
    "color",
    "cols",
    "face",
    "frameborder",
    "height",
    "hidden",
    "hspace",
    "marginheight",
    "marginwidth",
    "nowrap",
    "rows",
    "size",
    "text",
    "type",
    "valign",
    "vspace",
    "width",
];

const SVG_ATTRIBUTES: [&str; 30] = [
    "clip-path",
    "clip-rule",
    "color",
    "cursor",
    "direction",
    "display",
    "dominant-baseline",
    "fill",
    "fill-opacity",
    "fill-rule",
    "font-family",
    "font-size",
    "font-style",
    "font-weight",
    "letter-spacing",
    "opacity",
    "overflow",
    "pointer-events",
    "stop-color",
    "stop-opacity",
    "stroke",
    "stroke-dasharray",
    "stroke-dashoffset",
    "stroke-linecap",
    "stroke-linejoin",
    "stroke-opacity",
    "stroke-width",
    "text-anchor",
    "transform-origin",
    "visibility",
];

type Hints = Vec<(&'static str, String)>;

/// Elements with equal hints get the same block, without which they could not share a style.
#[derive(Default)]
pub(crate) struct HintCache(FxHashMap<Hints, Arc<Locked<PropertyDeclarationBlock>>>);

impl HintCache {
    pub fn block(
        &mut self,
        dom: &Dom,
        node: NodeId,
        container: Option<Size2D<Au>>,
    ) -> Option<Arc<Locked<PropertyDeclarationBlock>>> {
        let element = dom.element(node)?;
        let mut hints = if element.is_svg() { svg_hints(element) } else { html_hints(dom, node, element) };
        hints.extend(container.into_iter().flat_map(container_units::declarations));
        if hints.is_empty() {
            return None;
        }
        if self.0.len() >= MAX_CACHED_BLOCKS {
            self.0.clear();
        }
        Some(self.0.entry(hints).or_insert_with_key(parse).clone())
    }
}

/// Whether the attribute may be a hint on this element.
pub(crate) fn depends_on(dom: &Dom, element: NodeId, name: &LocalName) -> bool {
    HTML_ATTRIBUTES.binary_search(&&**name).is_ok()
        || dom.element(element).is_some_and(Element::is_svg) && SVG_ATTRIBUTES.binary_search(&&**name).is_ok()
}

fn parse(hints: &Hints) -> Arc<Locked<PropertyDeclarationBlock>> {
    let source = Source::blank();
    let context = source.context_for(Some(style::stylesheets::CssRuleType::Style), ParsingMode::ALLOW_UNITLESS_LENGTH);
    let mut block = PropertyDeclarationBlock::new();
    for mut parsed in hints.iter().filter_map(|(name, value)| parse_value(&context, name, value)) {
        block.extend(parsed.drain(), Importance::Normal);
    }
    locked(block)
}

fn svg_hints(element: &Element) -> Hints {
    let is_sized = matches!(&**element.local_name(), "svg" | "foreignObject" | "image" | "rect");
    let hints = element.attributes().iter().filter_map(|attribute| {
        let name = match &*attribute.name.local {
            "width" if is_sized => "width",
            "height" if is_sized => "height",
            name => SVG_ATTRIBUTES[SVG_ATTRIBUTES.binary_search(&name).ok()?],
        };
        Some((name, attribute.value.clone()))
    });
    hints.collect()
}

fn html_hints(dom: &Dom, node: NodeId, element: &Element) -> Hints {
    let mut hints = Hints::new();
    let tag = &**element.local_name();
    if matches!(tag, "td" | "th")
        && let Some(table) = dom.ancestors(node).take(3).find(|&node| dom.is_html(node, &local_name!("table")))
    {
        hints.extend(dom.attribute(table, &local_name!("cellpadding")).and_then(pixels).map(|size| ("padding", size)));
        if dom.attribute(table, &local_name!("border")).is_some_and(|border| pixels(border).as_deref() != Some("0px")) {
            hints.push(("border", "1px inset".into()));
        }
    }
    for attribute in element.attributes().iter().filter(|_| element.is_html()) {
        if HTML_ATTRIBUTES.binary_search(&&*attribute.name.local).is_ok() {
            let is_image = tag == "input" && dom.input_type(node) == Some("image");
            add_html_hint(if is_image { "img" } else { tag }, &attribute.name.local, &attribute.value, &mut hints);
        }
    }
    if matches!(tag, "img" | "video") {
        let number = |name| parse_unsigned_integer(element.attribute(&name).filter(|v| !v.contains('%'))?.chars()).ok();
        if let (Some(width), Some(height)) = (number(local_name!("width")), number(local_name!("height"))) {
            hints.push(("aspect-ratio", format!("auto {width} / {height}")));
        }
    }
    hints
}

fn add_html_hint(tag: &str, name: &str, value: &str, hints: &mut Hints) {
    let is_embedded = matches!(tag, "img" | "iframe" | "embed" | "object" | "video" | "marquee");
    let is_table_part = matches!(tag, "td" | "th" | "tr" | "thead" | "tbody" | "tfoot" | "col" | "colgroup");
    let mut add = |property, value: Option<String>| hints.extend(value.map(|value| (property, value)));
    let keyword = |keyword: &str| Some(keyword.to_owned());
    let nonzero = |size: Option<String>| size.filter(|size| size != "0px" && size != "0%");
    match (name, &*value.to_ascii_lowercase()) {
        ("hidden", "until-found") => add("content-visibility", keyword("hidden")),
        ("hidden", _) => add("display", keyword("none")),
        ("width", _) if is_embedded || tag == "hr" => add("width", dimension(value)),
        ("width", _) if is_table_part || tag == "table" => add("width", nonzero(dimension(value))),
        ("height", _) if is_embedded => add("height", dimension(value)),
        ("height", _) if is_table_part || tag == "table" => add("height", nonzero(dimension(value))),
        ("hspace", _) if is_embedded => add("margin-inline", dimension(value)),
        ("vspace", _) if is_embedded => add("margin-block", dimension(value)),
        ("marginwidth", _) if tag == "body" => add("margin-inline", pixels(value)),
        ("marginheight", _) if tag == "body" => add("margin-block", pixels(value)),
        ("align", side @ ("left" | "right")) if is_embedded || tag == "table" => add("float", keyword(side)),
        ("align", "center") if tag == "table" => add("margin-inline", keyword("auto")),
        ("align", "absmiddle" | "center") if is_embedded => add("vertical-align", keyword("middle")),
        ("align", position) if is_embedded => add("vertical-align", keyword(position)),
        ("align", side @ ("left" | "right" | "center")) if is_table_part || matches!(tag, "div" | "p") => {
            add("text-align", Some(format!("-webkit-{side}")));
        }
        ("align", side) if tag != "table" => add("text-align", keyword(side)),
        ("valign", position) if is_table_part => add("vertical-align", keyword(position)),
        ("nowrap", _) if is_table_part => add("white-space", keyword("nowrap")),
        ("bgcolor", _) if is_table_part || matches!(tag, "table" | "body") => add("background-color", color(value)),
        ("text", _) if tag == "body" => add("color", color(value)),
        ("color", _) if matches!(tag, "font" | "hr") => add("color", color(value)),
        ("face", _) if tag == "font" => add("font-family", keyword(value)),
        ("size", _) if tag == "font" => add("font-size", legacy_font_size(value)),
        ("cellspacing", _) if tag == "table" => add("border-spacing", pixels(value)),
        ("border", _) if tag == "table" => {
            add("border-width", pixels(value).or(keyword("1px")));
            add("border-style", keyword("outset").filter(|_| value != "0"));
        }
        ("border", _) if matches!(tag, "img" | "object") => add("border", pixels(value).map(|size| size + " solid")),
        ("frameborder", "0" | "no") if tag == "iframe" => add("border-width", keyword("0")),
        ("cols", _) if tag == "frameset" => add("grid-template-columns", Some(frame_tracks(value))),
        ("rows", _) if tag == "frameset" => add("grid-template-rows", Some(frame_tracks(value))),
        ("type", kind) if matches!(tag, "ol" | "ul" | "li") => add("list-style-type", keyword(list_type(value, kind))),
        _ => {}
    }
}

/// <https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#lists-of-dimensions>
fn frame_tracks(list: &str) -> String {
    let track = |size: &str| match size.trim().strip_suffix('*') {
        Some(share) => format!("minmax(0, {}fr)", share.trim().parse().unwrap_or(1u32)),
        None => dimension(size).unwrap_or_else(|| "minmax(0, 1fr)".to_owned()),
    };
    list.trim_end_matches(',').split(',').map(track).collect::<Vec<_>>().join(" ")
}

fn list_type<'a>(value: &str, lower_case: &'a str) -> &'a str {
    match value {
        "1" => "decimal",
        "a" => "lower-alpha",
        "A" => "upper-alpha",
        "i" => "lower-roman",
        "I" => "upper-roman",
        _ if matches!(lower_case, "disc" | "circle" | "square" | "none") => lower_case,
        _ => "",
    }
}

/// <https://html.spec.whatwg.org/multipage/rendering.html#rules-for-parsing-a-legacy-font-size>
fn legacy_font_size(value: &str) -> Option<String> {
    const SIZES: [&str; 7] = ["x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"];
    let number = i64::from(value.trim().parse::<i32>().ok()?);
    let size = if value.trim().starts_with(['+', '-']) { 3 + number } else { number };
    Some(SIZES[size.clamp(1, 7) as usize - 1].to_owned())
}

fn pixels(value: &str) -> Option<String> {
    parse_unsigned_integer(value.chars()).ok().map(|size| format!("{size}px"))
}

fn dimension(value: &str) -> Option<String> {
    match parse_length(value) {
        LengthOrPercentageOrAuto::Auto => None,
        LengthOrPercentageOrAuto::Percentage(fraction) => Some(format!("{}%", fraction * 100.0)),
        LengthOrPercentageOrAuto::Length(length) => Some(format!("{}px", length.to_f32_px())),
    }
}

fn color(value: &str) -> Option<String> {
    parse_legacy_color(value).ok().map(|color| color.to_css_string())
}
