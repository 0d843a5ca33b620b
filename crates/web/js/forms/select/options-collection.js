// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#the-htmloptionscollection-interface
const { builtin, domError, expose, slot } = require('../../core/idl.js');
const { htmlCollection } = require('../../dom/collections.js');
const { sameObject } = require('../../html/collections.js');
const { isHtml } = require('../../html/tree.js');
const { selectOnly } = require('./selectedness.js');

/** Chromium ignores a length above this. */
const MAX_OPTIONS = 100_000;

/** @type {Slot<DomNode>} */
const selectOf = slot('HTMLOptionsCollection');

class HTMLOptionsCollection extends builtin('HTMLCollection') {
  get length() {
    return super.length;
  }

  set length(value) {
    setLength(selectOf(this), value);
  }

  get selectedIndex() {
    return native.selectedIndex(selectOf(this));
  }

  set selectedIndex(index) {
    selectIndex(selectOf(this), index);
  }

  /**
   * @param {DomNode} element
   * @param {DomNode | number | null} before
   */
  add(element, before = null) {
    addOption(selectOf(this), element, before);
  }

  /** @param {number} index */
  remove(index) {
    this[index | 0]?.remove();
  }
}

/**
 * @param {DomNode} select
 * @returns {any}
 */
function optionsCollection(select) {
  return sameObject(select, 'options', () => {
    const options = htmlCollection(
      () => native.optionsOf(select),
      HTMLOptionsCollection,
      (/** @type {number} */ index, /** @type {DomNode | null} */ option) => setOption(select, index, option),
    );
    selectOf.set(options, select);
    return options;
  });
}

/**
 * @param {DomNode} select
 * @param {number} value
 */
function setLength(select, value) {
  const length = value >>> 0;
  if (length > MAX_OPTIONS) return;
  const options = native.optionsOf(select);
  for (const option of options.slice(length).reverse()) option.remove();
  for (let count = options.length; count < length; count++) select.append(select.ownerDocument.createElement('option'));
}

/**
 * @param {DomNode} select
 * @param {number} index
 * @param {DomNode | null} option
 */
function setOption(select, index, option) {
  const options = optionsCollection(select);
  const old = options[index];
  if (!option) return old?.remove();
  if (old) return old.replaceWith(option);
  if (index > options.length) setLength(select, index);
  select.append(option);
}

/**
 * @param {DomNode} select
 * @param {number} index
 */
function selectIndex(select, index) {
  const option = optionsCollection(select)[index | 0];
  selectOnly(select, option ? [option] : []);
}

/**
 * @param {DomNode} select
 * @param {DomNode} element
 * @param {any} before An element, an index or null.
 */
function addOption(select, element, before) {
  if (!isHtml(element, 'option') && !isHtml(element, 'optgroup')) {
    throw new TypeError("The provided value is not of type '(HTMLOptGroupElement or HTMLOptionElement)'.");
  }
  const next = before === null || native.isNode(before) ? before : (optionsCollection(select)[before | 0] ?? null);
  if (next && !select.contains(next))
    throw domError('NotFoundError', 'The element to insert before is not in the list.');
  if (next !== element) (next?.parentNode ?? select).insertBefore(element, next);
}

expose({ HTMLOptionsCollection });
module.exports = { addOption, optionsCollection, selectIndex, setLength };
