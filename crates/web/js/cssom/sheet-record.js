// A style sheet's life apart from the objects that pages see: being fetched, importing others, and having an owner.
const { slot } = require('../core/idl.js');

const MAX_IMPORT_DEPTH = 16;

/** @type {Slot<SheetRecord | null>} */
const ownedSheet = slot('OwnedStyleSheet');

/**
 * @param {number} id
 * @param {Partial<SheetRecord>} [fields]
 * @returns {SheetRecord}
 */
const makeRecord = (id, fields) => ({
  id,
  href: null,
  media: '',
  disabled: false,
  owner: null,
  imports: new Map(),
  ...fields,
});

/**
 * @param {DomNode} owner
 * @param {SheetRecord | null} record
 */
function setSheet(owner, record) {
  const old = ownedSheet.peek(owner);
  if (!old && !record) return;
  if (old) old.owner = null;
  ownedSheet.set(owner, record);
  if (record) {
    record.owner = owner;
    setMedia(record, owner.getAttribute('media') ?? '');
  }
  native.setOwnedSheet(owner, record?.id ?? null);
}

/**
 * @param {SheetRecord | null | undefined} record
 * @param {string} media
 */
function setMedia(record, media) {
  if (record && record.media !== media) native.setSheetMedia(record.id, (record.media = media));
}

/**
 * @param {SheetRecord | null | undefined} record
 * @param {boolean} disabled
 */
function setDisabled(record, disabled) {
  if (record) native.setSheetDisabled(record.id, (record.disabled = disabled));
}

/**
 * The `CSSStyleSheet` of an element, or null.
 * @param {DomNode} owner
 */
function sheetObjectOf(owner) {
  const record = ownedSheet.peek(owner);
  return record ? (record.object ?? require('./style-sheet.js').objectOf(record)) : null;
}

/**
 * Fetches a sheet and all that it imports.
 * @param {DomNode} document
 * @param {{ url: string, fallback?: string, [field: string]: any }} request `fallback` is an encoding.
 * @param {(record: SheetRecord | null, complete: boolean) => void} done
 * @param {SheetRecord} [parent]
 */
function fetchSheet(document, { fallback, ...request }, done, parent) {
  const { contentTypeOf, succeeded } = require('../core/loader.js');
  const { corsOf, loadResource } = require('../browsing/look-ahead.js');
  return loadResource({ destination: 'style', ...corsOf(null), ...request }, (response) => {
    if (!response || !succeeded(response)) return done(null, false);
    const { essence, charset } = contentTypeOf(response);
    const isCss = essence === 'text/css' || essence === '' || document.compatMode === 'BackCompat';
    const { decodeSheet, encodingOf } = require('../browsing/charset.js');
    const { encoding, text } = decodeSheet(response.body, charset, fallback ?? encodingOf(document));
    const id = native.createSheet(document, isCss ? text : '', response.url);
    const record = makeRecord(id, { href: request.url, encoding, parent, opaque: response.kind === 'opaque' });
    fetchImports(document, record, (complete) => done(record, complete));
  });
}

/**
 * Calls `done` once the sheet's `@import` rules have their sheets: at once, if none is missing.
 * @param {DomNode} document
 * @param {SheetRecord} record
 * @param {(complete: boolean) => void} done
 */
function fetchImports(document, record, done) {
  let pending = 1;
  let complete = true;
  const finishOne = () => {
    if (--pending === 0) done(complete);
  };
  for (const index of native.sheetImports(record.id)) {
    const [rule] = native.ruleAt(record.id, false, index) ?? [0];
    const url = native.rulePrelude(rule);
    if (!url || record.imports.has(url) || !mayImport(record, url)) continue;
    pending++;
    /** @type {Parameters<typeof fetchSheet>[2]} */
    const attach = (imported, whole) => {
      complete &&= whole;
      if (imported) {
        record.imports.set(url, imported);
        native.setImportedSheet(rule, imported.id);
      }
      finishOne();
    };
    fetchSheet(document, { url, fallback: record.encoding }, attach, record);
  }
  finishOne();
}

/**
 * @param {SheetRecord} record
 * @param {string} url
 */
function mayImport(record, url) {
  let depth = 0;
  for (let /** @type {SheetRecord | undefined} */ sheet = record; sheet; sheet = sheet.parent) {
    if (sheet.href === url || ++depth > MAX_IMPORT_DEPTH) return false;
  }
  return true;
}

/**
 * Holds back the document's load event and, for a sheet that the parser met, its scripts.
 * https://html.spec.whatwg.org/multipage/semantics.html#interactions-of-styling-and-scripting
 * @param {DomNode} element
 * @returns {() => void} Lets both go.
 */
function holdDocument(element) {
  const { blockScripts, delayLoad } = require('../browsing/lifecycle.js');
  const document = element.ownerDocument;
  const isParsed = document.readyState === 'loading' && !document.currentScript;
  const blocks = isParsed && native.matchesMedia(document, element.getAttribute('media') ?? '');
  const releases = blocks ? [blockScripts(document), delayLoad(document)] : [delayLoad(document)];
  return () => releases.splice(0).forEach((release) => release());
}

module.exports = {
  fetchImports,
  fetchSheet,
  holdDocument,
  makeRecord,
  ownedSheet,
  setDisabled,
  setMedia,
  setSheet,
  sheetObjectOf,
};
