//! The natural size of an image, from its header: <https://drafts.csswg.org/css-images/#natural-dimensions>

use surefoot_bindings::{Api, Bytes, Cx};

/// <https://drafts.csswg.org/css-images/#default-object-size>
const DEFAULT_SIZE: (f64, f64) = (300.0, 150.0);
/// How far into a file its `<svg>` tag is looked for.
const MAX_SVG_PROLOG: usize = 16 * 1024;

pub fn register(api: &mut Api) {
    api.function("imageSize", |_: &Cx, bytes: Bytes| match imagesize::blob_size(&bytes.0) {
        Ok(size) => Some((size.width as f64, size.height as f64)),
        Err(_) => svg_size(&String::from_utf8_lossy(&bytes.0[..bytes.0.len().min(MAX_SVG_PROLOG)])),
    });
}

fn svg_size(source: &str) -> Option<(f64, f64)> {
    let (prolog, rest) = source.split_once("<svg")?;
    // A server that answers every path with its home page has not sent an image.
    if prolog.contains("<html") {
        return None;
    }
    let tag = rest.split('>').next()?;
    let length = |name| attribute(tag, name)?.trim_end_matches("px").parse::<f64>().ok();
    let ratio = attribute(tag, "viewBox").and_then(|view_box| {
        let mut numbers = view_box.split([' ', ',']).filter_map(|number| number.parse::<f64>().ok()).skip(2);
        Some(numbers.next()? / numbers.next()?).filter(|ratio| ratio.is_normal())
    });
    let (default_width, default_height) = DEFAULT_SIZE;
    Some(match (length("width"), length("height"), ratio) {
        (Some(width), None, Some(ratio)) => (width, width / ratio),
        (None, Some(height), Some(ratio)) => (height * ratio, height),
        (None, None, Some(ratio)) => {
            (default_width.min(default_height * ratio), default_height.min(default_width / ratio))
        }
        (width, height, _) => (width.unwrap_or(default_width), height.unwrap_or(default_height)),
    })
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    tag.match_indices(name).find_map(|(start, _)| {
        let value = tag[start + name.len()..].trim_start().strip_prefix('=')?.trim_start();
        tag[..start].ends_with(char::is_whitespace).then(|| value.split(['"', '\'']).nth(1))?
    })
}

#[cfg(test)]
mod tests {
    use super::svg_size;

    #[test]
    fn an_svg_is_sized_by_its_attributes_then_its_ratio() {
        assert_eq!(svg_size(r#"<svg stroke-width="2" width="40px" height='30'>"#), Some((40.0, 30.0)));
        assert_eq!(svg_size(r#"<svg width="40" viewBox="0 0 20 10">"#), Some((40.0, 20.0)));
        assert_eq!(svg_size(r#"<svg viewBox="0 0 24 24">"#), Some((150.0, 150.0)));
        assert_eq!(svg_size("<html><body><svg>"), None);
    }
}
