//! Reading and editing rules for script: <https://drafts.csswg.org/cssom/#css-rules>.

use selectors::parser::ParseRelative;
use style::properties::PropertyDeclarationBlock;
use style::shared_lock::{Locked, ToCssWithGuard};
use style::stylesheets::import_rule::ImportSheet;
use style::stylesheets::{CssRule, CssRules, RulesMutateError, StyleRule};
use style_traits::ToCss;
use surefoot_dom::{DomError, Result};

use super::{SheetId, Sheets, new_piece};
use crate::prefs::{lock, locked};
use crate::syntax::{self, Source, media, raise};
use crate::{Arc, Declarations, Edit};

pub type RuleId = u32;

/// The top-level rules of a sheet, or the children of a rule.
#[derive(Debug, Clone, Copy)]
pub enum RuleList {
    Sheet(SheetId),
    Rule(RuleId),
}

/// A rule that script has asked for.
#[derive(Clone)]
pub(super) struct Handle {
    rule: CssRule,
    sheet: SheetId,
    /// The top-level rule that holds this one, or the rule itself.
    top: CssRule,
    /// How the selectors of its children are read.
    relative: ParseRelative,
}

impl Sheets {
    pub fn rule_count(&mut self, list: RuleList) -> usize {
        self.list(list).map_or(0, |rules| rules.read_with(&lock().read()).0.len())
    }

    /// A new handle for a rule, with the rule's `type`.
    pub fn rule_at(&mut self, list: RuleList, index: usize) -> Option<(RuleId, u32)> {
        let rule = self.list(list)?.read_with(&lock().read()).0.get(index)?.clone();
        let (sheet, top, relative) = match list {
            RuleList::Sheet(sheet) => (sheet, rule.clone(), ParseRelative::No),
            RuleList::Rule(parent) => self.handle(parent).map(|parent| (parent.sheet, parent.top, parent.relative))?,
        };
        let relative = match rule {
            CssRule::Style(_) => ParseRelative::ForNesting,
            CssRule::Scope(_) => ParseRelative::ForScope,
            _ => relative,
        };
        let kind = rule.rule_type() as u32;
        self.handles.push(Handle { rule, sheet, top, relative });
        Some((self.handles.len() as RuleId - 1, kind))
    }

    /// <https://drafts.csswg.org/cssom/#insert-a-css-rule>
    pub fn insert_rule(&mut self, list: RuleList, text: &str, index: usize) -> Result<()> {
        let rules = self.list(list).ok_or_else(|| error(RulesMutateError::InvalidState))?;
        let count = rules.read_with(&lock().read()).0.len();
        if index > count {
            return Err(error(RulesMutateError::IndexSize));
        }
        let (sheet, relative) = match list {
            RuleList::Sheet(sheet) => (sheet, ParseRelative::No),
            RuleList::Rule(parent) => self.handle(parent).map_or((0, ParseRelative::No), |p| (p.sheet, p.relative)),
        };
        let rule = self.sheets.get(&sheet).and_then(|sheet| syntax::rules::parse_rule(&sheet.source, text, relative));
        let rule = rule.ok_or_else(|| DomError::new("SyntaxError", format!("Failed to parse the rule '{text}'.")))?;
        if !may_insert(&rules.read_with(&lock().read()).0, &rule, index) {
            return Err(error(RulesMutateError::HierarchyRequest));
        }
        rules.write_with(&mut lock().write()).0.insert(index, rule);
        match list {
            RuleList::Sheet(id) => self.rules_changed(id, index, &[]),
            RuleList::Rule(parent) => self.rule_changed(parent),
        }
        Ok(())
    }

    /// <https://drafts.csswg.org/cssom/#remove-a-css-rule>
    pub fn delete_rule(&mut self, list: RuleList, index: usize) -> Result<()> {
        let rules = self.list(list).ok_or_else(|| error(RulesMutateError::InvalidState))?;
        let rule = rules.read_with(&lock().read()).0.get(index).cloned();
        rules.write_with(&mut lock().write()).remove_rule(index).map_err(error)?;
        match list {
            RuleList::Sheet(id) => self.rules_changed(id, index, rule.as_slice()),
            RuleList::Rule(parent) => {
                self.note_rules(self.handle(parent).map_or(0, |parent| parent.sheet), rule.as_slice());
                self.rule_changed(parent);
            }
        }
        Ok(())
    }

    pub fn rule_text(&self, id: RuleId) -> String {
        self.handle(id).map(|handle| raise(handle.rule.to_css_string(&lock().read()))).unwrap_or_default()
    }

    /// What stands before the rule's block: its selectors, its condition, its name or its URL.
    pub fn rule_prelude(&self, id: RuleId) -> String {
        let Some(handle) = self.handle(id) else { return String::new() };
        let guard = lock().read();
        raise(match &handle.rule {
            CssRule::Style(rule) => cssparser::ToCss::to_css_string(&rule.read_with(&guard).selectors),
            CssRule::Media(rule) => rule.media_queries.read_with(&guard).to_css_string(),
            CssRule::Supports(rule) => rule.condition.to_css_string(),
            CssRule::Container(rule) => rule.conditions.to_css_string(),
            CssRule::Keyframes(rule) => rule.read_with(&guard).name.as_atom().to_string(),
            CssRule::LayerBlock(rule) => rule.name.as_ref().map(ToCss::to_css_string).unwrap_or_default(),
            CssRule::LayerStatement(rule) => rule.names.iter().map(ToCss::to_css_string).collect::<Vec<_>>().join(","),
            CssRule::Property(rule) => rule.name.to_css_string(),
            CssRule::Namespace(rule) => rule.url.0.to_string(),
            CssRule::Import(rule) => rule.read_with(&guard).url.as_str().to_owned(),
            _ => String::new(),
        })
    }

    /// Replaces the selectors of a style rule, or the queries of a media rule.
    pub fn set_rule_prelude(&mut self, id: RuleId, text: &str) {
        let Some(handle) = self.handle(id) else { return };
        match &handle.rule {
            CssRule::Style(rule) => {
                let source = self.source(handle.sheet);
                let Some(selectors) = syntax::selectors::parse(text, &source.context(), ParseRelative::No) else {
                    return;
                };
                let selectors = std::mem::replace(&mut rule.write_with(&mut lock().write()).selectors, selectors);
                let guard = lock().read();
                let rule = rule.read_with(&guard);
                let (block, rules, source_location) = (rule.block.clone(), rule.rules.clone(), rule.source_location);
                self.note_rules(
                    handle.sheet,
                    &[CssRule::Style(locked(StyleRule { selectors, block, rules, source_location }))],
                );
            }
            CssRule::Media(rule) => {
                self.note_rules(handle.sheet, handle.rule.children(&lock().read()));
                let queries = media::parse(text);
                *rule.media_queries.write_with(&mut lock().write()) = queries;
            }
            _ => return,
        }
        self.rule_changed(id);
    }

    /// The declarations of a style rule.
    pub fn rule_declarations(&self, id: RuleId) -> Option<Declarations> {
        self.block(id).map(Declarations)
    }

    pub fn edit_rule(&mut self, id: RuleId, edit: &Edit) {
        let (Some(handle), Some(block)) = (self.handle(id), self.block(id)) else { return };
        let mut edited = block.read_with(&lock().read()).clone();
        if edit.apply(&self.source(handle.sheet), &mut edited) {
            *block.write_with(&mut lock().write()) = edited;
            self.rule_changed(id);
        }
    }

    /// The selector and the declarations of each keyframe of a `@keyframes` rule.
    pub fn keyframes(&self, id: RuleId) -> Vec<(String, String)> {
        let Some(Handle { rule: CssRule::Keyframes(rule), .. }) = self.handle(id) else { return Vec::new() };
        let guard = lock().read();
        let keyframes = rule.read_with(&guard).keyframes.iter().map(|keyframe| keyframe.read_with(&guard));
        keyframes.map(|frame| (frame.selector.to_css_string(), Declarations(frame.block.clone()).text())).collect()
    }

    /// Replaces the keyframes of a `@keyframes` rule by those in `text`.
    pub fn set_keyframes(&mut self, id: RuleId, text: &str) {
        let Some(Handle { rule: CssRule::Keyframes(rule), sheet, .. }) = self.handle(id) else { return };
        let parsed =
            syntax::rules::parse_rule(&self.source(sheet), &format!("@keyframes k {{{text}}}"), ParseRelative::No);
        if let Some(CssRule::Keyframes(parsed)) = parsed {
            let keyframes = parsed.read_with(&lock().read()).keyframes.clone();
            rule.write_with(&mut lock().write()).keyframes = keyframes;
            self.rule_changed(id);
        }
    }

    fn source(&self, sheet: SheetId) -> Source {
        self.sheets.get(&sheet).map_or_else(Source::blank, |sheet| sheet.source.clone())
    }

    /// The indexes of the sheet's `@import` rules that should be fetched.
    pub fn imports(&mut self, id: SheetId) -> Vec<usize> {
        if self.sheets.get(&id).and_then(|sheet| sheet.text.as_ref()).is_some_and(|text| !text.contains("@import")) {
            return Vec::new();
        }
        let Some(rules) = self.list(RuleList::Sheet(id)) else { return Vec::new() };
        let guard = lock().read();
        let is_wanted = |rule: &CssRule| matches!(rule, CssRule::Import(rule) if rule.read_with(&guard).stylesheet.as_sheet().is_some());
        rules
            .read_with(&guard)
            .0
            .iter()
            .enumerate()
            .filter(|(_, rule)| is_wanted(rule))
            .map(|(index, _)| index)
            .collect()
    }

    /// Gives an `@import` rule the sheet that was fetched for it.
    pub fn set_imported(&mut self, importer: RuleId, id: SheetId) {
        let Some(Handle { rule: CssRule::Import(rule), .. }) = self.handle(importer) else { return };
        let Some(media) = rule.read_with(&lock().read()).stylesheet.as_sheet().map(|sheet| sheet.media.clone()) else {
            return;
        };
        let Some(sheet) = self.parsed(id) else { return };
        sheet.importer = Some(importer);
        let rules = if sheet.disabled { Vec::new() } else { sheet.rules.read_with(&lock().read()).0.clone() };
        let piece = new_piece(&sheet.source, rules, media);
        rule.write_with(&mut lock().write()).stylesheet = ImportSheet::Sheet(piece.0);
        self.rule_changed(importer);
    }

    fn handle(&self, id: RuleId) -> Option<Handle> {
        self.handles.get(id as usize).cloned()
    }

    fn block(&self, id: RuleId) -> Option<Arc<Locked<PropertyDeclarationBlock>>> {
        let guard = lock().read();
        match self.handle(id)?.rule {
            CssRule::Style(rule) => Some(rule.read_with(&guard).block.clone()),
            CssRule::NestedDeclarations(rule) => Some(rule.read_with(&guard).block.clone()),
            _ => None,
        }
    }

    fn list(&mut self, list: RuleList) -> Option<Arc<Locked<CssRules>>> {
        let rule = match list {
            RuleList::Sheet(id) => return Some(self.parsed(id)?.rules.clone()),
            RuleList::Rule(id) => self.handle(id)?.rule,
        };
        Some(match rule {
            CssRule::Style(rule) => {
                let empty = CssRules::new(Vec::new(), lock());
                rule.write_with(&mut lock().write()).rules.get_or_insert(empty).clone()
            }
            CssRule::Media(rule) => rule.rules.clone(),
            CssRule::Supports(rule) => rule.rules.clone(),
            CssRule::Container(rule) => rule.rules.clone(),
            CssRule::LayerBlock(rule) => rule.rules.clone(),
            CssRule::Scope(rule) => rule.rules.clone(),
            CssRule::StartingStyle(rule) => rule.rules.clone(),
            _ => return None,
        })
    }

    fn rule_changed(&mut self, id: RuleId) {
        if let Some(handle) = self.handle(id) {
            self.rules_changed(handle.sheet, 0, &[handle.top]);
        }
    }

    /// The sheet's rules from `index` on are no longer what they were. A flush finds the inserted ones itself.
    fn rules_changed(&mut self, id: SheetId, index: usize, changed: &[CssRule]) {
        self.note_rules(id, changed);
        let Some(sheet) = self.sheets.get_mut(&id) else { return };
        if index < sheet.rules_in_pieces {
            sheet.discard_pieces();
        }
        if let Some(importer) = sheet.importer {
            self.note_rules(self.handle(importer).map_or(0, |handle| handle.sheet), changed);
            self.set_imported(importer, id);
        }
    }
}

/// `@import` rules come before all others but `@layer` statements.
fn may_insert(rules: &[CssRule], rule: &CssRule, index: usize) -> bool {
    match rule {
        CssRule::Import(_) => {
            rules[..index].iter().all(|r| matches!(r, CssRule::Import(_) | CssRule::LayerStatement(_)))
        }
        CssRule::LayerStatement(_) => true,
        _ => !matches!(rules.get(index), Some(CssRule::Import(_))),
    }
}

fn error(error: RulesMutateError) -> DomError {
    match error {
        RulesMutateError::Syntax => DomError::new("SyntaxError", "Failed to parse the rule."),
        RulesMutateError::IndexSize => DomError::new("IndexSizeError", "The index is larger than the maximum index."),
        RulesMutateError::HierarchyRequest => DomError::new("HierarchyRequestError", "Failed to insert the rule."),
        RulesMutateError::InvalidState => DomError::new("InvalidStateError", "The rule list cannot be changed."),
    }
}
