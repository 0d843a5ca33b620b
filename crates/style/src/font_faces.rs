//! The `@font-face` rules of a document. Those in shadow trees are ignored, as in Chromium.
//! <https://drafts.csswg.org/css-fonts/#font-face-rule>

use style::font_face::{FontFaceRule, Source};
use style::shared_lock::{Locked, ToCssWithGuard};
use style::stylist::Stylist;
use style_traits::ToCss;
use surefoot_dom::NodeId;

use crate::prefs::lock;
use crate::{Arc, Styles};

pub(crate) type SharedFontFace = Arc<Locked<FontFaceRule>>;

const FORMATS: [&str; 5] = ["woff2", "woff", "truetype", "opentype", "collection"];

impl Styles {
    /// Whether the rules of an updated document differ from what they were at the last call.
    pub fn take_font_face_change(&mut self, document: NodeId) -> bool {
        let Some(styles) = self.documents.get_mut(&document) else { return false };
        let address = |rule: &SharedFontFace| std::ptr::from_ref(&**rule);
        if rules_in(&styles.stylist).map(address).eq(styles.font_faces.iter().map(address)) {
            return false;
        }
        styles.font_faces = rules_in(&styles.stylist).cloned().collect();
        true
    }

    /// The text of each rule that applies to an updated document, and the addresses to try for its font.
    pub fn font_faces(&self, document: NodeId) -> Vec<(String, Vec<String>)> {
        let guard = lock().read();
        let rules = self.documents.get(&document).into_iter().flat_map(|styles| rules_in(&styles.stylist));
        rules.map(|rule| rule.read_with(&guard)).map(|rule| (rule.to_css_string(&guard), addresses(rule))).collect()
    }
}

/// The addresses to try for a value of the `src` descriptor; `None` if it is not valid.
pub fn font_addresses(dom: &surefoot_dom::Dom, document: NodeId, src: &str) -> Option<Vec<String>> {
    let mut source = crate::syntax::Source::inline(dom, document);
    let sheet = crate::syntax::rules::parse_sheet(&mut source, &format!("@font-face {{ font-family: a; src: {src} }}"));
    let style::stylesheets::CssRule::FontFace(rule) = sheet.rules.first()? else { return None };
    let guard = lock().read();
    let rule = rule.read_with(&guard);
    rule.descriptors.src.is_some().then(|| addresses(rule))
}

fn rules_in(stylist: &Stylist) -> impl Iterator<Item = &SharedFontFace> {
    stylist.iter_extra_data_origins().flat_map(|(data, _)| data.font_faces.iter()).map(|(rule, _)| rule)
}

/// No `local()` font is ever found.
fn addresses(rule: &FontFaceRule) -> Vec<String> {
    let sources = rule.descriptors.src.iter().flat_map(|list| &list.0);
    let readable = sources.filter_map(|source| {
        let Source::Url(source) = source else { return None };
        let url = source.url.url()?.as_str();
        let is_readable = match source.format_hint.as_ref().map(|hint| hint.to_css_string().to_ascii_lowercase()) {
            Some(hint) => FORMATS.contains(&hint.trim_matches('"').trim_end_matches("-variations")),
            None => !url.ends_with(".eot"),
        };
        is_readable.then(|| url.to_owned())
    });
    readable.collect()
}
