// What a press of the mouse does when the page lets it: focus, the caret, sliders and list boxes.
const { moduleFor } = require('./tree.js');

/** @typedef {import('./pointer.js').Hit} Hit */

const THUMB_WIDTH = 16;

/**
 * https://html.spec.whatwg.org/multipage/interaction.html#click-focusable
 * @param {DomNode} document
 * @param {DomNode[]} lineage
 */
function focusByClick(document, lineage) {
  const { blur, focus, isFocusable } = moduleFor(document, 'focus/focus.js');
  const target = lineage.find(
    (element) => element.isConnected && (isFocusable(element) || native.delegatesFocus(element)),
  );
  if (target) focus(target, { visible: false, preventScroll: true });
  else blur(document, lineage[0]);
}

/**
 * Moves a range input's thumb to the pointer. Returns whether the element is such a slider.
 * @param {DomNode} element
 * @param {Hit} at
 */
function slideDefault(element, at) {
  if (element.localName !== 'input' || element.type !== 'range' || native.hasState(element, 'disabled')) return false;
  const { left, width } = element.getBoundingClientRect();
  const share = Math.min(1, Math.max(0, (at.x - left - THUMB_WIDTH / 2) / Math.max(1, width - THUMB_WIDTH)));
  const [min, max] = [Number(element.min || 0), Number(element.max || 100)];
  moduleFor(element, 'forms/user.js').setValueAsUser(element, String(min + share * (max - min)));
  return true;
}

/**
 * @param {Hit} at
 * @param {DomNode[]} lineage
 * @param {number} clicks Zero for a button other than the main one.
 */
function pressDefault(at, lineage, clicks) {
  const { target } = at;
  focusByClick(at.document, lineage);
  if (clicks === 0 || !target.isConnected || slideDefault(target, at)) return;
  const list = target.localName === 'option' && !native.hasState(target, 'disabled') && target.closest('select');
  if (list) moduleFor(list, 'forms/user.js').chooseOptions(list, [target]);
  else moduleFor(target, 'editing/click.js').selectByClick(at, lineage, clicks);
}

module.exports = { pressDefault, slideDefault };
