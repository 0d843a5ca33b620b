//! What the sheet and rule interfaces are built on: <https://drafts.csswg.org/cssom/#css-style-sheets>

use surefoot_bindings::{Api, Cx, Result};
use surefoot_dom::NodeId;
use surefoot_style::{RuleId, RuleList, SheetId, Sheets, Styles};

pub fn register(api: &mut Api) {
    register_sheets(api);
    register_rules(api);
}

/// Changes the sheets, and lets the rest of the engine know that the page may look different.
pub(super) fn edit<T>(cx: &Cx, change: impl FnOnce(&mut Sheets) -> T) -> T {
    cx.dom_mut().touch();
    read(cx, change)
}

fn read<T>(cx: &Cx, read: impl FnOnce(&mut Sheets) -> T) -> T {
    read(&mut cx.state::<Styles>().sheets)
}

fn register_sheets(api: &mut Api) {
    api.function("createSheet", |cx: &Cx, document: NodeId, text: String, url: Option<String>| {
        read(cx, |sheets| sheets.create(&cx.dom(), document, text, url.as_deref()))
    });
    api.function("createInlineSheet", |cx: &Cx, element: NodeId| {
        read(cx, |sheets| sheets.create(&cx.dom(), element, cx.dom().child_text(element), None))
    });
    api.function("exposeSheet", |cx: &Cx, sheet: SheetId| read(cx, |sheets| sheets.expose(sheet)));
    api.function("setOwnedSheet", |cx: &Cx, owner: NodeId, sheet: Option<SheetId>| {
        edit(cx, |sheets| sheets.set_owned(&cx.dom(), owner, sheet));
    });
    api.function("sheetOwners", |cx: &Cx, root: NodeId| read(cx, |sheets| sheets.owners(root)));
    api.function("setAdoptedSheets", |cx: &Cx, root: NodeId, adopted: Vec<SheetId>| {
        edit(cx, |sheets| sheets.set_adopted(root, adopted));
    });
    api.function("setSheetMedia", |cx: &Cx, sheet: SheetId, media: String| {
        edit(cx, |sheets| sheets.set_media(sheet, &media));
    });
    api.function("setSheetDisabled", |cx: &Cx, sheet: SheetId, disabled: bool| {
        edit(cx, |sheets| sheets.set_disabled(sheet, disabled));
    });
    api.function("replaceSheet", |cx: &Cx, sheet: SheetId, text: String| {
        edit(cx, |sheets| sheets.replace(sheet, text))
    });
    api.function("sheetImports", |cx: &Cx, sheet: SheetId| read(cx, |sheets| sheets.imports(sheet)));
    api.function("setImportedSheet", |cx: &Cx, rule: RuleId, sheet: SheetId| {
        edit(cx, |sheets| sheets.set_imported(rule, sheet));
    });
}

fn register_rules(api: &mut Api) {
    api.function("ruleCount", |cx: &Cx, id: u32, nested: bool| read(cx, |sheets| sheets.rule_count(list(id, nested))));
    api.function("ruleAt", |cx: &Cx, id: u32, nested: bool, index: u32| {
        read(cx, |sheets| sheets.rule_at(list(id, nested), index as usize))
    });
    api.function("insertRule", |cx: &Cx, id: u32, nested: bool, text: String, index: u32| -> Result<()> {
        Ok(edit(cx, |sheets| sheets.insert_rule(list(id, nested), &text, index as usize))?)
    });
    api.function("deleteRule", |cx: &Cx, id: u32, nested: bool, index: u32| -> Result<()> {
        Ok(edit(cx, |sheets| sheets.delete_rule(list(id, nested), index as usize))?)
    });
    api.function("ruleText", |cx: &Cx, rule: RuleId| read(cx, |sheets| sheets.rule_text(rule)));
    api.function("rulePrelude", |cx: &Cx, rule: RuleId| read(cx, |sheets| sheets.rule_prelude(rule)));
    api.function("setRulePrelude", |cx: &Cx, rule: RuleId, text: String| {
        edit(cx, |sheets| sheets.set_rule_prelude(rule, &text));
    });
    api.function("ruleKeyframes", |cx: &Cx, rule: RuleId| read(cx, |sheets| sheets.keyframes(rule)));
    api.function("setRuleKeyframes", |cx: &Cx, rule: RuleId, text: String| {
        edit(cx, |sheets| sheets.set_keyframes(rule, &text));
    });
}

fn list(id: u32, nested: bool) -> RuleList {
    if nested { RuleList::Rule(id) } else { RuleList::Sheet(id) }
}
