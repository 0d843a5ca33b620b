//! The browser's own style sheets, which give Chromium's computed values.

use std::fmt::Write;

use style::context::QuirksMode;
use style::media_queries::MediaList;
use style::stylesheets::Origin;
use style::stylist::Stylist;

use crate::device::{DEFAULT_VIEWPORT, new_device};
use crate::prefs::{locked, with_guards};
use crate::sheets::{Piece, new_piece};
use crate::syntax::Source;
use crate::syntax::extensions::{EXTENSIONS, PREFIX};
use crate::syntax::rules::parse_sheet;

thread_local! {
    static SHEETS: [Piece; 3] = [include_str!("elements.css"), include_str!("controls.css"), &registrations()].map(parse);
    static QUIRKS: Piece = parse(include_str!("quirks.css"));
}

/// Parses and indexes the sheets now, so that forked processes need not.
pub fn warm_up() {
    drop(new_stylist(DEFAULT_VIEWPORT, QuirksMode::NoQuirks, false));
}

pub(crate) fn new_stylist(viewport: (f32, f32), quirks: QuirksMode, touch: bool) -> Stylist {
    let mut sheets = SHEETS.with(|sheets| sheets.to_vec());
    sheets.extend((quirks == QuirksMode::Quirks).then(|| QUIRKS.with(Clone::clone)));
    let mut stylist = Stylist::new(new_device(viewport, quirks, touch), quirks);
    with_guards(|guards| {
        for sheet in sheets {
            stylist.append_stylesheet(sheet, guards.ua_or_user);
        }
        stylist.flush(guards);
    });
    stylist
}

fn parse(text: &str) -> Piece {
    let mut source = Source { origin: Origin::UserAgent, ..Source::blank() };
    let parsed = parse_sheet(&mut source, text);
    debug_assert_eq!(parsed.dropped.0, []);
    new_piece(&source, parsed.rules, locked(MediaList::empty()))
}

/// A custom property inherits unless it is registered.
fn registrations() -> String {
    let mut text = String::new();
    for extension in EXTENSIONS.iter().filter(|extension| !extension.inherited) {
        let _ = writeln!(text, "@property {PREFIX}{} {{ syntax: '*'; inherits: false }}", extension.name);
    }
    text
}
