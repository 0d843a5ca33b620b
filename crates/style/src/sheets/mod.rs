//! Style sheets, and the documents and shadow roots that use them: <https://drafts.csswg.org/cssom/#css-style-sheets>.

mod flush;
mod rules;

use std::sync::atomic::AtomicBool;

use rustc_hash::FxHashMap;
use style::context::QuirksMode;
use style::media_queries::MediaList;
use style::shared_lock::Locked;
use style::stylesheets::{AllowImportRules, CssRule, CssRules, DocumentStyleSheet, Stylesheet, StylesheetContents};
use surefoot_dom::{Dom, NodeId};

use crate::Arc;
use crate::prefs::{lock, locked};
use crate::syntax::dropped::{Dropped, DroppedList};
use crate::syntax::rules::parse_sheet;
use crate::syntax::{Source, media};
pub use rules::{RuleId, RuleList};

/// How many parsed texts are kept for other sheets with the same text, as the shadow roots of a component have.
const MAX_SHARED_TEXTS: usize = 512;

pub type SheetId = u32;

/// A fixed run of a sheet's rules, in the form that Stylo takes.
///
/// Stylo rebuilds its rule maps when a sheet changes, but only adds to them when one is appended. So rules that script
/// appends to a sheet reach it as a piece of their own.
pub(crate) type Piece = DocumentStyleSheet;

#[derive(Default)]
pub struct Sheets {
    sheets: FxHashMap<SheetId, Sheet>,
    last_id: SheetId,
    by_owner: FxHashMap<NodeId, SheetId>,
    scopes: FxHashMap<NodeId, Scope>,
    stale_scopes: Vec<NodeId>,
    shared: FxHashMap<String, SharedText>,
    handles: Vec<rules::Handle>,
    dropped: DroppedList,
}

struct Sheet {
    source: Source,
    /// The text, for as long as script has not looked at the rules. Until then they may be shared with other sheets.
    text: Option<String>,
    rules: Arc<Locked<CssRules>>,
    media: String,
    disabled: bool,
    /// Whether script holds the sheet, which must then outlive its owner.
    exposed: bool,
    importer: Option<RuleId>,
    /// The roots of the scopes that use the sheet.
    scopes: Vec<NodeId>,
    pieces: Vec<Piece>,
    rules_in_pieces: usize,
}

struct SharedText {
    url: String,
    quirks: QuirksMode,
    piece: Piece,
}

/// The sheets of a document or shadow root.
#[derive(Default)]
struct Scope {
    /// In the tree order of their owners.
    owned: Vec<(NodeId, SheetId)>,
    adopted: Vec<SheetId>,
    /// The rules that came, went or changed since the last flush.
    changed_rules: Vec<CssRule>,
    is_stale: bool,
}

pub(crate) fn new_piece(source: &Source, rules: Vec<CssRule>, media: Arc<Locked<MediaList>>) -> Piece {
    let Source { url, quirks, origin, .. } = source;
    let contents =
        StylesheetContents::from_str("", url.clone(), *origin, lock(), None, None, *quirks, AllowImportRules::No, None);
    let sheet = Stylesheet {
        contents: lock().wrap(contents),
        shared_lock: lock().clone(),
        media,
        disabled: AtomicBool::new(false),
    };
    let list = sheet.contents.read_with(&lock().read()).rules.clone();
    list.write_with(&mut lock().write()).0 = rules;
    DocumentStyleSheet(Arc::new(sheet))
}

impl Sheets {
    /// Makes a sheet that nothing uses yet. Its URLs are relative to `url`, or else to the document's base.
    pub fn create(&mut self, dom: &Dom, document: NodeId, text: String, url: Option<&str>) -> SheetId {
        let mut source = Source::inline(dom, document);
        if let Some(url) = url.and_then(|url| url::Url::parse(url).ok()) {
            source.url = url.into();
        }
        self.last_id += 1;
        let sheet = Sheet {
            source,
            text: Some(text),
            rules: CssRules::new(Vec::new(), lock()),
            media: String::new(),
            disabled: false,
            exposed: false,
            importer: None,
            scopes: Vec::new(),
            pieces: Vec::new(),
            rules_in_pieces: 0,
        };
        self.sheets.insert(self.last_id, sheet);
        self.last_id
    }

    /// Keeps the sheet for script, even after its owner has let go of it.
    pub fn expose(&mut self, id: SheetId) {
        if let Some(sheet) = self.sheets.get_mut(&id) {
            sheet.exposed = true;
        }
    }

    /// Gives a `<style>` or `<link>` element its sheet, or takes it away.
    pub fn set_owned(&mut self, dom: &Dom, owner: NodeId, sheet: Option<SheetId>) {
        if let Some(old) = self.by_owner.remove(&owner) {
            self.note_all_rules(old);
            for root in self.sheets.get_mut(&old).map(|sheet| std::mem::take(&mut sheet.scopes)).unwrap_or_default() {
                self.scope(root).owned.retain(|&(_, id)| id != old);
            }
            if self.sheets.get(&old).is_some_and(|sheet| !sheet.exposed) {
                self.sheets.remove(&old);
            }
        }
        let Some((id, sheet)) = sheet.and_then(|id| Some((id, self.sheets.get_mut(&id)?))) else { return };
        let root = dom.root(owner);
        sheet.scopes.push(root);
        self.by_owner.insert(owner, id);
        let owned = &mut self.scope(root).owned;
        let precedes = |&(other, _): &(NodeId, SheetId)| !dom.is_alive(other) || dom.tree_order(other, owner).is_lt();
        let index = if owned.last().is_none_or(precedes) { owned.len() } else { owned.partition_point(precedes) };
        owned.insert(index, (owner, id));
    }

    /// The elements in a document or shadow root that have sheets, in tree order.
    pub fn owners(&self, root: NodeId) -> Vec<NodeId> {
        self.scopes.get(&root).map(|scope| scope.owned.iter().map(|&(owner, _)| owner).collect()).unwrap_or_default()
    }

    pub fn set_adopted(&mut self, root: NodeId, adopted: Vec<SheetId>) {
        let old = std::mem::replace(&mut self.scope(root).adopted, adopted.clone());
        let kept = old.iter().zip(&adopted).take_while(|(old, new)| old == new).count();
        for id in &old[kept..] {
            self.note_all_rules(*id);
            self.sheets.get_mut(id).into_iter().for_each(|sheet| sheet.scopes.retain(|&scope| scope != root));
        }
        for id in adopted.iter().filter(|id| !old[..kept].contains(id) || old[kept..].contains(id)) {
            self.sheets.get_mut(id).into_iter().for_each(|sheet| sheet.scopes.push(root));
        }
    }

    pub fn set_media(&mut self, id: SheetId, media: &str) {
        if self.sheets.get(&id).is_some_and(|sheet| sheet.media != media) {
            self.edit_wholly(id, |sheet| sheet.media = media.to_owned());
        }
    }

    pub fn set_disabled(&mut self, id: SheetId, disabled: bool) {
        if self.sheets.get(&id).is_some_and(|sheet| sheet.disabled != disabled) {
            self.edit_wholly(id, |sheet| sheet.disabled = disabled);
        }
    }

    pub fn replace(&mut self, id: SheetId, text: String) {
        self.edit_wholly(id, |sheet| sheet.text = Some(text));
    }

    /// What was not understood in the sheets parsed since the last call.
    pub fn take_dropped(&mut self) -> Vec<Dropped> {
        std::mem::take(&mut self.dropped.0)
    }

    fn edit_wholly(&mut self, id: SheetId, edit: impl FnOnce(&mut Sheet)) {
        self.note_all_rules(id);
        let Some(sheet) = self.sheets.get_mut(&id) else { return };
        edit(sheet);
        sheet.discard_pieces();
        if let Some(importer) = sheet.importer {
            self.set_imported(importer, id);
        }
    }

    /// Has the scopes that use a sheet restyle whatever it has styled.
    fn note_all_rules(&mut self, id: SheetId) {
        let Some(sheet) = self.sheets.get(&id) else { return };
        let rules: Vec<_> = sheet.pieces.iter().flat_map(flush::rules_of).collect();
        self.note_rules(id, &rules);
    }

    fn note_rules(&mut self, id: SheetId, rules: &[CssRule]) {
        for root in self.sheets.get(&id).map(|sheet| sheet.scopes.clone()).unwrap_or_default() {
            self.scope(root).changed_rules.extend_from_slice(rules);
        }
    }

    /// The scope, about to be changed.
    fn scope(&mut self, root: NodeId) -> &mut Scope {
        let scope = self.scopes.entry(root).or_default();
        if !std::mem::replace(&mut scope.is_stale, true) {
            self.stale_scopes.push(root);
        }
        scope
    }

    /// The sheet, with rules of its own.
    fn parsed(&mut self, id: SheetId) -> Option<&mut Sheet> {
        if let Some(text) = self.sheets.get_mut(&id)?.text.take() {
            // What was matched against the shared rules must not keep them once these can differ.
            self.note_all_rules(id);
            let sheet = self.sheets.get_mut(&id)?;
            let parsed = parse_sheet(&mut sheet.source, &text);
            sheet.rules = CssRules::new(parsed.rules, lock());
            sheet.discard_pieces();
            self.dropped.append(parsed.dropped);
        }
        self.sheets.get_mut(&id)
    }
}

impl Sheet {
    fn discard_pieces(&mut self) {
        self.pieces.clear();
        self.rules_in_pieces = 0;
    }

    fn piece(&self, rules: Vec<CssRule>) -> Piece {
        new_piece(&self.source, rules, locked(media::parse(&self.media)))
    }
}
