// What a key does when the page lets it. Runs in the realm of the focused element.
const { editorFor } = require('../editing/editor.js');
const { lineage, send } = require('./tree.js');

/** @typedef {import('./keyboard.js').Modifiers} Modifiers */

const BUTTON_INPUTS = new Set(['button', 'submit', 'reset', 'image', 'file', 'color']);
const TOGGLE_INPUTS = new Set(['checkbox', 'radio']);

const forms = () => require('../forms/user.js');
const dateFields = () => require('../editing/date-fields.js');

/** @param {DomNode} element */
function isButton({ localName, type }) {
  return localName === 'button' || localName === 'summary' || (localName === 'input' && BUTTON_INPUTS.has(type));
}

/** @param {DomNode} element */
const isToggle = ({ localName, type }) => localName === 'input' && TOGGLE_INPUTS.has(type);

/** @param {DomNode} element */
const isLink = (element) => (element.localName === 'a' || element.localName === 'area') && element.hasAttribute('href');

/**
 * @param {DomNode} element
 * @param {Modifiers} modifiers
 */
function click(element, modifiers) {
  if (!native.hasState(element, 'disabled')) send(element, 'click', 'PointerEvent', { pointerId: -1, ...modifiers });
}

/**
 * Returns whether the key is used up, so that no `keypress` follows.
 * @param {DomNode} target
 * @param {string} key
 * @param {Modifiers} modifiers
 */
function onKeyDown(target, key, modifiers) {
  agent.focusedByPointer = false;
  const plain = !modifiers.ctrlKey && !modifiers.altKey && !modifiers.metaKey;
  // A listener may have moved focus, and editing follows it.
  const focused = native.focused(realm.document) ?? target;
  if (plain && focused.localName === 'input' && dateFields().onKey(focused, key, modifiers.shiftKey)) return true;
  if (key === 'Tab' && plain) require('../focus/focus.js').focusNext(realm.document, modifiers.shiftKey);
  else if (key === 'Escape' && isFilledSearch(focused)) clearSearch(focused);
  else if (key === 'Escape') require('../html/close.js').requestClose(realm.document);
  else if (key === 'Enter' && isLink(target)) click(target, modifiers);
  else if (key.length > 1 && key !== 'Enter' && plain && forms().keyDefault(target, key)) return true;
  else if (key.length === 1 && plain) return false;
  else return require('../editing/shortcuts.js').runShortcut(focused, key, modifiers) || scroll(target, key);
  return true;
}

/**
 * @param {DomNode} target
 * @param {string} key
 */
function scroll(target, key) {
  const start = native.focused(realm.document) ? target : (agent.pointer?.over.at(-1)?.target ?? target);
  return require('./key-scrolling.js').scrollByKey(
    lineage(start.ownerDocument === realm.document ? start : target),
    key,
  );
}

/**
 * @param {DomNode} target
 * @param {string} key
 * @param {Modifiers} modifiers
 */
function onKeyPress(target, key, modifiers) {
  const editor = editorFor(target);
  if (key === 'Enter') {
    if (isButton(target)) return click(target, modifiers);
    editor?.perform(modifiers.shiftKey || editor.plainText ? 'insertLineBreak' : 'insertParagraph');
    if (target.localName === 'input') forms().implicitSubmit(target);
  } else if (editor) editor.perform('insertText', key);
  else if (target.localName === 'input' && !isButton(target) && !isToggle(target))
    dateFields().onCharacter(target, key);
  else if (target.localName === 'select') forms().keyDefault(target, key);
  else if (key === ' ' && !isButton(target) && !isToggle(target))
    scroll(target, modifiers.shiftKey ? 'PageUp' : 'PageDown');
}

/**
 * @param {DomNode} target
 * @param {string} key
 * @param {Modifiers} modifiers
 */
function onKeyUp(target, key, modifiers) {
  if (key !== ' ' || (target.type === 'radio' && native.hasState(target, 'checked'))) return;
  if (isButton(target) || isToggle(target)) click(target, modifiers);
}

/** @param {DomNode} element */
function isFilledSearch(element) {
  return (
    element.localName === 'input' &&
    element.type === 'search' &&
    !element.readOnly &&
    native.controlValue(element) !== ''
  );
}

/** @param {DomNode} input */
function clearSearch(input) {
  const { fire } = require('../events/event-target.js');
  forms().textControl(input).edit('', 0);
  fire(input, 'input', { bubbles: true, composed: true });
  fire(input, 'search', { bubbles: true });
}

module.exports = { onKeyDown, onKeyPress, onKeyUp };
