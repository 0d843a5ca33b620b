// https://w3c.github.io/uievents/#events-keyboard-event-order
const { keyTarget, moduleFor, send } = require('./tree.js');

/** @typedef {import('./keys.js').Key} Key */
/** @typedef {{ shiftKey: boolean, ctrlKey: boolean, altKey: boolean, metaKey: boolean }} Modifiers */

/** @type {Map<string, keyof Modifiers>} */
const MODIFIER_FLAGS = new Map([
  ['Shift', 'shiftKey'],
  ['Control', 'ctrlKey'],
  ['Alt', 'altKey'],
  ['Meta', 'metaKey'],
]);

/**
 * Fires a key event at whatever has focus. Returns the element to act on, unless the event was cancelled.
 * @param {string} type
 * @param {Key} key
 * @param {Modifiers} modifiers
 */
function sendKey(type, { key, code, location = 0, keyCode, text }, modifiers) {
  const target = keyTarget(realm.document);
  const charCode = type === 'keypress' ? (text?.codePointAt(0) ?? 0) : 0;
  const which = charCode || keyCode;
  const init = { key, code, location, keyCode: which, which, charCode, ...modifiers };
  return target && send(target, type, 'KeyboardEvent', init) ? target : null;
}

/** @param {DomNode} target */
const defaultsFor = (target) => moduleFor(target, 'input/key-defaults.js');

/**
 * Returns the element on which the key went down, if the page did not cancel that.
 * @param {Key} key
 * @param {Modifiers} modifiers
 */
function keyDown(key, modifiers) {
  const target = sendKey('keydown', key, modifiers);
  if (!target || defaultsFor(target).onKeyDown(target, key.key, modifiers)) return target;
  if (key.text === undefined || modifiers.ctrlKey || modifiers.altKey || modifiers.metaKey) return target;
  const typedInto = sendKey('keypress', key, modifiers);
  if (typedInto) defaultsFor(typedInto).onKeyPress(typedInto, key.key, modifiers);
  return target;
}

/**
 * Presses the keys in order and releases them in reverse.
 * @param {Key[]} keys
 */
function pressKeys(keys) {
  const modifiers = { shiftKey: false, ctrlKey: false, altKey: false, metaKey: false };
  /** @type {(key: Key, held: boolean) => void} */
  const hold = ({ key }, held) => {
    const flag = MODIFIER_FLAGS.get(key);
    if (flag) modifiers[flag] = held;
  };
  const presses = keys.map((key) => {
    hold(key, true);
    return { key, pressedOn: keyDown(key, modifiers) };
  });
  for (const { key, pressedOn } of presses.reverse()) {
    hold(key, false);
    const target = sendKey('keyup', key, modifiers);
    if (target && target === pressedOn) defaultsFor(target).onKeyUp(target, key.key, modifiers);
  }
}

module.exports = { pressKeys };
