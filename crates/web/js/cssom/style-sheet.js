// https://drafts.csswg.org/cssom/#css-style-sheets
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { indexed, instantiate } = require('./indexed.js');
const { RuleList } = require('./rule-list.js');
const { fetchImports, makeRecord, setDisabled, setMedia, sheetObjectOf } = require('./sheet-record.js');

/** @type {Slot<{ record: SheetRecord, rules: InstanceType<typeof RuleList>, media?: any }>} */
const state = slot('CSSStyleSheet');

/** @type {Slot<DomNode>} */
const listRoot = slot('StyleSheetList');

class StyleSheet {
  constructor() {
    if (new.target === StyleSheet) illegal();
  }

  get type() {
    return 'text/css';
  }

  get href() {
    return state(this).record.href;
  }

  get ownerNode() {
    return state(this).record.owner;
  }

  get parentStyleSheet() {
    const { parent } = state(this).record;
    return parent ? objectOf(parent) : null;
  }

  get title() {
    return state(this).record.owner?.getAttribute('title') || null;
  }

  get media() {
    const { record } = state(this);
    const source = { read: () => record.media, write: (/** @type {string} */ text) => setMedia(record, text) };
    return (state(this).media ??= require('./media-list.js').makeMediaList(source));
  }

  set media(text) {
    this.media.mediaText = text;
  }

  get disabled() {
    return state(this).record.disabled;
  }

  set disabled(value) {
    setDisabled(state(this).record, !!value);
  }
}

/** @param {CSSStyleSheet} sheet */
function rulesOf(sheet) {
  const { record, rules } = state(sheet);
  if (record.opaque) throw domError('SecurityError', 'Cannot access rules');
  return rules;
}

class CSSStyleSheet extends StyleSheet {
  /** @param {{ baseURL?: string, media?: any, disabled?: boolean }} [options] */
  constructor(options = undefined) {
    super();
    const record = makeRecord(native.createSheet(realm.document, '', options?.baseURL), { constructed: true });
    attach(this, record);
    setMedia(record, `${options?.media ?? ''}`);
    if (options?.disabled) setDisabled(record, true);
  }

  get ownerRule() {
    const { parent } = state(this).record;
    return parent ? ([...objectOf(parent).cssRules].find((rule) => rule.styleSheet === this) ?? null) : null;
  }

  get cssRules() {
    return rulesOf(this).object;
  }

  get rules() {
    return rulesOf(this).object;
  }

  /**
   * @param {string} rule
   * @param {number} [index]
   */
  insertRule(rule, index = 0) {
    const text = `${rule}`;
    const { record } = state(this);
    const isImport = text.includes('@import') && /^\s*@import/.test(text);
    if (isImport && record.constructed)
      throw domError('SyntaxError', "Can't insert @import rules into a constructed stylesheet.");
    const inserted = rulesOf(this).insert(text, index);
    if (isImport) fetchImports(realm.document, record, () => {});
    return inserted;
  }

  /** @param {number} index */
  deleteRule(index) {
    rulesOf(this).delete(index);
  }

  /**
   * @param {string} [selector]
   * @param {string} [declarations]
   * @param {number} [index]
   */
  addRule(selector = 'undefined', declarations = 'undefined', index = rulesOf(this).length) {
    rulesOf(this).insert(`${selector} { ${declarations} }`, index);
    return -1;
  }

  removeRule(index = 0) {
    rulesOf(this).delete(index);
  }

  /** @param {string} text */
  async replace(text) {
    replaceRules(this, text);
    return this;
  }

  /** @param {string} text */
  replaceSync(text) {
    replaceRules(this, text);
  }
}

/**
 * @param {CSSStyleSheet} sheet
 * @param {string} text
 */
function replaceRules(sheet, text) {
  const { record, rules } = state(sheet);
  if (!record.constructed)
    throw domError('NotAllowedError', "Can't replace the rules of a non-constructed CSSStyleSheet.");
  native.replaceSheet(record.id, text);
  rules.forget();
}

class StyleSheetList {
  constructor() {
    illegal();
  }

  get length() {
    return native.sheetOwners(listRoot(this)).length;
  }

  /** @param {number} index */
  item(index) {
    const owner = native.sheetOwners(listRoot(this))[index >>> 0];
    return owner ? sheetObjectOf(owner) : null;
  }
}

expose({ StyleSheet, CSSStyleSheet, StyleSheetList });
indexed(StyleSheetList);

/**
 * @param {any} sheet
 * @param {SheetRecord} record
 */
function attach(sheet, record) {
  native.exposeSheet(record.id);
  state.set(sheet, { record, rules: new RuleList(record.id, sheet, null) });
  return (record.object = sheet);
}

/** @type {(record: SheetRecord) => any} */
const objectOf = (record) => record.object ?? attach(Object.create(CSSStyleSheet.prototype), record);

/** @type {(sheet: any) => SheetRecord | undefined} */
const recordOf = (sheet) => state.peek(sheet)?.record;

/** @param {DomNode} root */
const makeSheetList = (root) => instantiate(StyleSheetList, listRoot, root);

module.exports = { makeSheetList, objectOf, recordOf };
