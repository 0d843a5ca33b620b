//! Hands changed sheets to Stylo, and restyles the elements that the changed rules may match.

use rustc_hash::FxHashSet;
use style::author_styles::AuthorStyles;
use style::invalidation::stylesheets::StylesheetInvalidationSet;
use style::media_queries::MediaList;
use style::selector_parser::SnapshotMap;
use style::stylesheets::{CssRule, StylesheetInDocument};
use surefoot_dom::{Dom, NodeId};

use super::{MAX_SHARED_TEXTS, Piece, SharedText, SheetId, Sheets, new_piece};
use crate::Styles;
use crate::prefs::{lock, locked, with_guards};
use crate::styles::DocumentStyles;
use crate::syntax::Source;
use crate::syntax::rules::parse_sheet;
use crate::tree::{Node, enter};

pub(super) fn rules_of(piece: &Piece) -> Vec<CssRule> {
    let guard = lock().read();
    piece.contents(&guard).rules(&guard).to_vec()
}

impl Sheets {
    pub(crate) fn has_changes(&self) -> bool {
        !self.stale_scopes.is_empty()
    }

    /// Has a shadow root's rules built again, if it has any.
    pub(crate) fn touch_scope(&mut self, root: NodeId) {
        if self.scopes.contains_key(&root) {
            self.scope(root);
        }
    }

    /// Has the rules of a document and all its shadow roots built again.
    pub(crate) fn touch_scopes(&mut self, dom: &Dom, document: NodeId) {
        let roots =
            self.scopes.keys().copied().filter(|&root| dom.is_alive(root) && dom.owner_document(root) == document);
        for root in roots.chain([document]).collect::<Vec<_>>() {
            self.scope(root);
        }
    }

    pub(crate) fn forget_freed(&mut self, dom: &Dom) {
        self.scopes.retain(|&root, _| dom.is_alive(root));
        self.by_owner.retain(|&owner, id| dom.is_alive(owner) || self.sheets.remove(id).is_none());
    }

    /// The sheets of a scope in cascade order, and the rules that changed since the last call.
    fn take_scope(&mut self, root: NodeId) -> (Vec<Piece>, Vec<CssRule>) {
        let Some(scope) = self.scopes.get_mut(&root) else { return Default::default() };
        scope.is_stale = false;
        let changed = std::mem::take(&mut scope.changed_rules);
        let ids: Vec<_> = scope.owned.iter().map(|&(_, id)| id).chain(scope.adopted.iter().copied()).collect();
        let mut pieces = Vec::new();
        for id in ids {
            pieces.extend_from_slice(self.pieces(id).unwrap_or_default());
        }
        (pieces, changed)
    }

    fn pieces(&mut self, id: SheetId) -> Option<&[Piece]> {
        let sheet = self.sheets.get_mut(&id).filter(|sheet| !sheet.disabled)?;
        match &sheet.text {
            Some(_) if !sheet.pieces.is_empty() => {}
            Some(text) => {
                let (url, quirks) = (sheet.source.url.as_str(), sheet.source.quirks);
                let shared = self.shared.get(text).filter(|shared| shared.url == url && shared.quirks == quirks);
                let piece = shared.map(|shared| shared.piece.clone()).unwrap_or_else(|| {
                    let parsed = parse_sheet(&mut sheet.source.clone(), text);
                    self.dropped.append(parsed.dropped);
                    let piece = new_piece(&sheet.source, parsed.rules, locked(MediaList::empty()));
                    if self.shared.len() >= MAX_SHARED_TEXTS {
                        self.shared.clear();
                    }
                    self.shared.insert(text.clone(), SharedText { url: url.to_owned(), quirks, piece: piece.clone() });
                    piece
                });
                sheet.pieces.push(if sheet.media.is_empty() { piece } else { sheet.piece(rules_of(&piece)) });
            }
            None => {
                let added = sheet.rules.read_with(&lock().read()).0[sheet.rules_in_pieces..].to_vec();
                if !added.is_empty() {
                    sheet.rules_in_pieces += added.len();
                    sheet.pieces.push(sheet.piece(added));
                }
            }
        }
        Some(&sheet.pieces)
    }
}

impl Styles {
    pub(crate) fn flush_sheets(&mut self, dom: &Dom, snapshots: &SnapshotMap) {
        for root in std::mem::take(&mut self.sheets.stale_scopes) {
            if !dom.is_alive(root) {
                self.sheets.scopes.remove(&root);
            } else if !dom.is_in_active_document(root) {
                let scope = self.sheets.scopes.entry(root).or_default();
                scope.is_stale = false;
                scope.changed_rules.clear();
            } else if let Some(host) = dom.host(root) {
                self.flush_shadow_root(dom, root);
                self.table.restyle_subtree(dom, host);
            } else {
                self.flush_document(dom, root, snapshots);
            }
        }
    }

    fn flush_shadow_root(&mut self, dom: &Dom, root: NodeId) {
        let (pieces, _) = self.sheets.take_scope(root);
        let Some(styles) = self.documents.get_mut(&dom.owner_document(root)) else { return };
        let guard = lock().read();
        let mut rules = AuthorStyles::new();
        for piece in without_repeats(pieces) {
            rules.stylesheets.append_stylesheet(None, &Default::default(), piece, &guard);
        }
        rules.flush(&mut styles.stylist, &guard);
        if self.table.shadow_rules.insert(root, rules.data).is_some() {
            styles.stylist.remove_unique_author_data_cache_entries();
        }
    }

    fn flush_document(&mut self, dom: &Dom, document: NodeId, snapshots: &SnapshotMap) {
        let (pieces, mut changed) = self.sheets.take_scope(document);
        let Some(styles) = self.documents.get_mut(&document) else { return };
        let pieces = without_repeats(pieces);
        changed.extend(newly_applied(&styles.applied, &pieces));
        apply(styles, pieces);
        let Some(root) = dom.document_element(document) else { return };

        // Stylo would restyle everything for new keyframes, which libraries add one component at a time.
        changed.retain(|rule| !matches!(rule, CssRule::Keyframes(_)));
        self.animations.retry_missing_keyframes();
        let changed = new_piece(&Source::blank(), changed, locked(MediaList::empty()));
        let mut invalidations = StylesheetInvalidationSet::new();
        invalidations.collect_invalidations_for(styles.stylist.device(), &Default::default(), &changed, &lock().read());
        enter(dom, Some(&self.table), || invalidations.process_style(Node(root), Some(snapshots)));
    }
}

/// The rules that `new` has and `old` has not.
fn newly_applied(old: &[Piece], new: &[Piece]) -> Vec<CssRule> {
    let (old, new) = differing(old, new);
    let known: FxHashSet<_> = old.iter().flat_map(rules_of).filter_map(|rule| identity(&rule)).collect();
    new.iter().flat_map(rules_of).filter(|rule| identity(rule).is_none_or(|id| !known.contains(&id))).collect()
}

/// Tells apart the kinds of rule that sheets have many of.
fn identity(rule: &CssRule) -> Option<*const ()> {
    match rule {
        CssRule::Style(rule) => Some(std::ptr::from_ref(&**rule).cast()),
        CssRule::Media(rule) => Some(std::ptr::from_ref(&**rule).cast()),
        CssRule::Keyframes(rule) => Some(std::ptr::from_ref(&**rule).cast()),
        _ => None,
    }
}

/// The parts of two lists between what they start and end with in common.
fn differing<'a>(old: &'a [Piece], new: &'a [Piece]) -> (&'a [Piece], &'a [Piece]) {
    let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[start..], &new[start..]);
    let end = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    (&old[..old.len() - end], &new[..new.len() - end])
}

/// Stylo takes each sheet once. Of two equal ones the later wins the cascade.
fn without_repeats(mut pieces: Vec<Piece>) -> Vec<Piece> {
    let mut seen = FxHashSet::default();
    pieces.reverse();
    pieces.retain(|piece| seen.insert(std::ptr::from_ref(&*piece.0)));
    pieces.reverse();
    pieces
}

fn apply(styles: &mut DocumentStyles, pieces: Vec<Piece>) {
    let (removed, added) = differing(&styles.applied, &pieces);
    let next = added.last().and_then(|last| pieces.iter().skip_while(|piece| *piece != last).nth(1));
    with_guards(|guards| {
        for piece in removed {
            styles.stylist.remove_stylesheet(piece.clone(), guards.author);
        }
        for piece in added.iter().cloned() {
            match next {
                Some(next) => styles.stylist.insert_stylesheet_before(piece, next.clone(), guards.author),
                None => styles.stylist.append_stylesheet(piece, guards.author),
            }
        }
        styles.stylist.flush(guards);
    });
    styles.applied = pieces;
}
