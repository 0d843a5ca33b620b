// One way to edit, for text controls and editable content alike.
// https://w3c.github.io/input-events/#event-order-during-composition
const { send } = require('../input/tree.js');

/** @typedef {import('./boundaries.js').Direction} Direction */
/** @typedef {import('./boundaries.js').Granularity} Granularity */

/**
 * What can be edited.
 * @typedef {object} Surface
 * @property {DomNode} element Where the events go.
 * @property {boolean} plainText
 * @property {boolean} readOnly
 * @property {(direction: Direction, granularity: Granularity, extend: boolean) => void} move
 * @property {() => void} selectAll
 * @property {() => { type: string, data: string }[]} copy The selection, as clipboard entries.
 * @property {(inputType: string) => object[]} targetRanges
 * @property {(inputType: string, data: string | null, html?: string) => { data: string | null } | null} apply
 *   Makes the edit and returns what was inserted, or null if nothing changed.
 */

/** @typedef {Surface & { perform: typeof perform, execute: typeof execute }} Editor */

const BREAKS = ['insertLineBreak', 'insertParagraph'];

/**
 * An edit as `execCommand` makes it, which the page hears of only afterwards.
 * @this {Surface}
 * @param {string} inputType
 * @param {string | null} [data]
 * @param {string} [html]
 */
function execute(inputType, data = null, html = undefined) {
  const change = this.readOnly ? null : this.apply(inputType, data, html);
  if (change)
    send(this.element, 'input', 'InputEvent', { inputType, data: change.data, cancelable: false, view: null });
  return change !== null;
}

/**
 * A person's edit, which the page may cancel.
 * @this {Surface}
 * @param {string} inputType
 * @param {string | null} [data]
 * @param {{ html?: string, dataTransfer: object }} [pasted]
 */
function perform(inputType, data = null, pasted = undefined) {
  if (this.readOnly) return;
  const carried = pasted && !this.plainText ? { dataTransfer: pasted.dataTransfer } : { data };
  /** @type {object} */
  const init = { inputType, targetRanges: this.targetRanges(inputType), view: null, ...carried };
  if (!send(this.element, 'beforeinput', 'InputEvent', init)) return;
  const typed = inputType === 'insertText' || (BREAKS.includes(inputType) && this.element.localName !== 'input');
  if (typed && !send(this.element, 'textInput', 'TextEvent', { data: data ?? '\n' })) return;
  // The listeners may have moved focus or changed the content.
  const focused = native.focused(realm.document) ?? this.element;
  editorFor(focused)?.execute(inputType, data, pasted?.html);
}

/**
 * @param {DomNode} element
 * @returns {Editor | null}
 */
function editorFor(element) {
  const isControl = element.localName === 'input' || element.localName === 'textarea';
  const surface = isControl
    ? require('./text-control.js').textControlSurface(element)
    : element.isContentEditable && require('./rich-text.js').richTextSurface(element);
  return surface ? { ...surface, perform, execute } : null;
}

module.exports = { editorFor };
