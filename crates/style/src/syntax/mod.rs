//! Parsing CSS into Stylo's rules, including what Chromium accepts and this build of Stylo does not.
//!
//! Such syntax is *lowered* onto something that Stylo has, and [`raise`] undoes that in serialized text.

pub(crate) mod container_units;
pub(crate) mod declarations;
pub(crate) mod dropped;
pub(crate) mod extensions;
pub(crate) mod media;
pub(crate) mod rules;
pub(crate) mod selectors;
mod supports;

use std::borrow::Cow;

use style::context::QuirksMode;
use style::parser::ParserContext;
use style::stylesheets::{CssRuleType, Namespaces, Origin, UrlExtraData};
use style_traits::ParsingMode;
use surefoot_dom::{Dom, NodeId};
use url::Url;

pub use media::normalize_media;
pub use supports::{supports_condition, supports_declaration};

thread_local! {
    static BLANK: UrlExtraData = Url::parse("about:blank").expect("a valid URL").into();
}

/// Where some CSS comes from.
#[derive(Clone)]
pub(crate) struct Source {
    pub url: UrlExtraData,
    pub quirks: QuirksMode,
    pub origin: Origin,
    pub namespaces: Namespaces,
}

impl Source {
    pub fn blank() -> Self {
        let url = BLANK.with(Clone::clone);
        Self { url, quirks: QuirksMode::NoQuirks, origin: Origin::Author, namespaces: Namespaces::default() }
    }

    /// CSS that is written in a document.
    pub fn inline(dom: &Dom, node: NodeId) -> Self {
        Self { url: dom.base_url(node).into(), quirks: crate::device::quirks_mode(dom, node), ..Self::blank() }
    }

    pub fn context(&self) -> ParserContext<'_> {
        self.context_for(Some(CssRuleType::Style), ParsingMode::DEFAULT)
    }

    pub fn context_for(&self, rule: Option<CssRuleType>, mode: ParsingMode) -> ParserContext<'_> {
        crate::prefs::lock();
        let namespaces = Cow::Borrowed(&self.namespaces);
        ParserContext::new(self.origin, &self.url, rule, mode, self.quirks, namespaces, None, None, Default::default())
    }
}

/// Serialized CSS as its author would recognise it.
pub(crate) fn raise(text: String) -> String {
    let text = if text.contains(extensions::PREFIX) { text.replace(extensions::PREFIX, "") } else { text };
    media::raise(selectors::raise(text))
}

/// Consumes the rest of the input, and returns its text.
fn rest<'i>(input: &mut cssparser::Parser<'i>) -> &'i str {
    let start = input.position();
    while input.next().is_ok() {}
    input.slice_from(start).trim()
}
