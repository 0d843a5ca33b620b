//! Properties that Chromium has and this build of Stylo lacks. Each cascades as a custom property.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use style_traits::ToCss;
use surefoot_dom::Atom;

use crate::ComputedValues;

/// What the name of an extension's custom property starts with.
pub(crate) const PREFIX: &str = "--surefoot-";

pub(crate) struct Extension {
    pub name: &'static str,
    /// The custom property's name, without its dashes.
    pub atom: Atom,
    pub inherited: bool,
    pub initial: &'static str,
    /// Empty if any value is accepted.
    pub keywords: Vec<&'static str>,
}

pub(crate) static EXTENSIONS: LazyLock<Vec<Extension>> = LazyLock::new(|| {
    let lines = include_str!("extensions.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let mut extensions = Vec::new();
    for (names, values) in lines.filter_map(|line| line.split_once(": ")) {
        let (inherited, names) = names.strip_prefix("inherited ").map_or((false, names), |names| (true, names));
        let initial = values.split(" | ").next().unwrap_or_default();
        let keywords: Vec<_> = values.split(" | ").filter(|_| initial != values).collect();
        extensions.extend(names.split(' ').map(|name| Extension {
            name,
            atom: Atom::from(format!("{}{name}", &PREFIX[2..])),
            inherited,
            initial,
            keywords: keywords.clone(),
        }));
    }
    extensions
});

static BY_NAME: LazyLock<FxHashMap<&str, &Extension>> =
    LazyLock::new(|| EXTENSIONS.iter().map(|extension| (extension.name, extension)).collect());

/// Other names of properties.
pub(crate) const ALIASES: [(&str, &str); 25] = [
    ("-webkit-border-after", "border-block-end"),
    ("-webkit-border-before", "border-block-start"),
    ("-webkit-border-end", "border-inline-end"),
    ("-webkit-border-start", "border-inline-start"),
    ("-webkit-box-decoration-break", "box-decoration-break"),
    ("-webkit-column-break-inside", "break-inside"),
    ("-webkit-column-count", "column-count"),
    ("-webkit-column-gap", "column-gap"),
    ("-webkit-column-span", "column-span"),
    ("-webkit-column-width", "column-width"),
    ("-webkit-columns", "columns"),
    ("-webkit-logical-height", "block-size"),
    ("-webkit-logical-width", "inline-size"),
    ("-webkit-margin-after", "margin-block-end"),
    ("-webkit-margin-before", "margin-block-start"),
    ("-webkit-margin-end", "margin-inline-end"),
    ("-webkit-margin-start", "margin-inline-start"),
    ("-webkit-opacity", "opacity"),
    ("-webkit-padding-after", "padding-block-end"),
    ("-webkit-padding-before", "padding-block-start"),
    ("-webkit-padding-end", "padding-inline-end"),
    ("-webkit-padding-start", "padding-inline-start"),
    ("-webkit-text-size-adjust", "text-size-adjust"),
    ("-webkit-writing-mode", "writing-mode"),
    ("position-try", "position-try-fallbacks"),
];

/// Shorthands, with their longhands.
pub(crate) const SHORTHANDS: [(&str, &[&str]); 4] = [
    ("container", &["container-name", "container-type"]),
    ("scroll-margin", &["scroll-margin-top", "scroll-margin-right", "scroll-margin-bottom", "scroll-margin-left"]),
    ("scroll-padding", &["scroll-padding-top", "scroll-padding-right", "scroll-padding-bottom", "scroll-padding-left"]),
    ("text-wrap", &["text-wrap-mode", "text-wrap-style"]),
];

pub(crate) fn find(name: &str) -> Option<&'static Extension> {
    BY_NAME.get(name).copied()
}

/// The cascaded value of a property that Stylo lacks, as it was written; `None` for the initial value.
pub fn extension_value(style: &ComputedValues, name: &str) -> Option<String> {
    let extension = find(name)?;
    let custom = style.custom_properties();
    let values = if extension.inherited { &custom.inherited } else { &custom.non_inherited };
    Some(values.get(&extension.atom)?.to_css_string())
}

/// Whether the element has `content-visibility: hidden`.
pub fn skips_contents(style: &ComputedValues) -> bool {
    !style.custom_properties().non_inherited.is_empty()
        && extension_value(style, "content-visibility").is_some_and(|value| value == "hidden")
}

/// The most lines that a vertical `-webkit-box` shows.
pub fn line_clamp(style: &ComputedValues) -> Option<u32> {
    if style.custom_properties().non_inherited.is_empty() {
        return None;
    }
    let lines = extension_value(style, "-webkit-line-clamp")?.parse().ok().filter(|&lines| lines > 0)?;
    (extension_value(style, "-webkit-box-orient")? == "vertical").then_some(lines)
}

pub(crate) fn same_for_layout(old: &ComputedValues, new: &ComputedValues) -> bool {
    skips_contents(old) == skips_contents(new) && line_clamp(old) == line_clamp(new)
}
