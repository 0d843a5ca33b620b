//! The rules for names: <https://dom.spec.whatwg.org/#namespaces>

use std::borrow::Cow;

use crate::{DomError, Namespace, QualName, Result, ns};

/// The prefix, a colon and the local name.
pub fn qualified_name(name: &QualName) -> Cow<'_, str> {
    match &name.prefix {
        Some(prefix) if !prefix.is_empty() => format!("{}:{}", &**prefix, &*name.local).into(),
        _ => Cow::Borrowed(&name.local),
    }
}

pub fn is_qualified_name(name: &QualName, text: &str) -> bool {
    qualified_name(name) == text
}

fn ends_a_name(c: char) -> bool {
    c.is_ascii_whitespace() || matches!(c, '\0' | '/' | '>')
}

/// <https://dom.spec.whatwg.org/#valid-element-local-name>
pub fn is_element_name(name: &str) -> bool {
    match name.chars().next() {
        Some(first) if first.is_ascii_alphabetic() => !name.contains(ends_a_name),
        Some('0'..='9' | '-' | '.') | None => false,
        Some(_) => name.chars().all(is_xml_name_char),
    }
}

/// <https://dom.spec.whatwg.org/#valid-attribute-local-name>
pub fn is_attribute_name(name: &str) -> bool {
    !name.is_empty() && !name.contains(|c| ends_a_name(c) || c == '=')
}

pub(crate) fn is_xml_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '.' | ':' | '_') || !c.is_ascii()
}

pub fn is_xml_name(name: &str) -> bool {
    !name.is_empty() && !name.starts_with(|c| matches!(c, '0'..='9' | '-' | '.')) && name.chars().all(is_xml_name_char)
}

/// <https://html.spec.whatwg.org/#valid-custom-element-name>
pub fn is_custom_element_name(name: &str) -> bool {
    #[rustfmt::skip]
    const RESERVED: [&str; 8] = [
        "annotation-xml", "color-profile", "font-face", "font-face-src", "font-face-uri", "font-face-format",
        "font-face-name", "missing-glyph",
    ];
    name.contains('-')
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && !name.contains(|c: char| c.is_ascii_uppercase() || ends_a_name(c))
        && !RESERVED.contains(&name)
}

/// <https://dom.spec.whatwg.org/#valid-shadow-host-name>
pub(crate) fn is_shadow_host_name(name: &str) -> bool {
    #[rustfmt::skip]
    const BUILT_IN: [&str; 18] = [
        "article", "aside", "blockquote", "body", "div", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header",
        "main", "nav", "p", "section", "span",
    ];
    BUILT_IN.contains(&name) || is_custom_element_name(name)
}

pub fn invalid_name(name: &str) -> DomError {
    DomError::new("InvalidCharacterError", format!("'{name}' is not a valid name."))
}

/// <https://dom.spec.whatwg.org/#validate-and-extract>
pub fn validate_and_extract(namespace: Option<&str>, name: &str, is_local_name: fn(&str) -> bool) -> Result<QualName> {
    let namespace = Namespace::from(namespace.unwrap_or_default());
    let (prefix, local) = name.split_once(':').map_or((None, name), |(prefix, local)| (Some(prefix), local));
    if prefix.is_some_and(|prefix| prefix.is_empty() || prefix.contains(ends_a_name)) || !is_local_name(local) {
        return Err(invalid_name(name));
    }
    if (prefix.is_some() && namespace == ns!())
        || (prefix == Some("xml") && namespace != ns!(xml))
        || (prefix.unwrap_or(local) == "xmlns") != (namespace == ns!(xmlns))
    {
        let message = format!("The namespace '{}' is not valid for the qualified name '{name}'.", &*namespace);
        return Err(DomError::new("NamespaceError", message));
    }
    Ok(QualName::new(prefix.map(Into::into), namespace, local.into()))
}
