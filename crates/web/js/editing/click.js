// Where a press of the mouse puts the caret or the selection.
const { textControl } = require('../forms/user.js');
const { send } = require('../input/tree.js');
const { clicked } = require('./boundaries.js');

/** @typedef {import('../input/pointer.js').Hit} Hit */

/** A control's text is not laid out, so a position in it is estimated from these, in ems. */
const CHARACTER_WIDTH = 0.5;
const LINE_HEIGHT = 1.15;
const UNSELECTABLE = new Set(['button', 'input', 'select', 'summary', 'img', 'svg', 'canvas']);

/**
 * @param {Hit} at
 * @param {string} value
 * @param {boolean} multiline
 */
function offsetInControl({ target, x, y }, value, multiline) {
  const box = target.getBoundingClientRect();
  const [em, top, left] = ['font-size', 'padding-top', 'padding-left'].map((name) =>
    parseFloat(native.computedValue(target, name)),
  );
  if (!(em > 0)) return value.length;
  const lines = value.split('\n');
  const row = multiline ? Math.max(0, Math.floor((y - box.top - top) / (em * LINE_HEIGHT))) : 0;
  if (row >= lines.length) return value.length;
  const column = Math.max(0, Math.round((x - box.left - left) / (em * CHARACTER_WIDTH)));
  return lines.slice(0, row).reduce((sum, line) => sum + line.length + 1, 0) + Math.min(column, lines[row].length);
}

/**
 * The offset of the last caret position that is not after the point in reading order.
 * @param {InstanceType<typeof import('./flow.js').Flow>} flow
 * @param {Hit} at
 */
function offsetInFlow(flow, { x, y }) {
  const range = realm.document.createRange();
  /** @param {number} offset Whether the character there comes before the point. */
  const precedes = (offset) => {
    const [node, start] = flow.pointAt(offset, true);
    const isCharacter = node.nodeType === 3 && start < node.length;
    range.setStart(node, start);
    range.setEnd(node, isCharacter ? start + 1 : start);
    const box = (node.nodeType === 3 ? range : node).getBoundingClientRect();
    return box.bottom <= y || (isCharacter && box.top <= y && box.left + box.width / 2 <= x);
  };
  let [low, high] = [0, flow.text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (precedes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * @param {Hit} at
 * @param {DomNode[]} lineage
 * @param {number} clicks
 */
function selectByClick(at, lineage, clicks) {
  const { target } = at;
  const control = textControl(target);
  if (control) {
    const [start, end] = clicked(control.value, offsetInControl(at, control.value, control.multiline), clicks);
    control.select(start, end, 'forward');
    return;
  }
  const editable = target.isContentEditable;
  if (
    !editable &&
    (lineage.some((element) => UNSELECTABLE.has(element.localName)) ||
      native.computedValue(target, 'user-select') === 'none')
  )
    return;
  if (!send(target, 'selectstart', 'Event', { composed: false })) return;
  if (!editable && clicks === 1) {
    realm.document.getSelection().collapse(target.firstChild?.nodeType === 3 ? target.firstChild : target, 0);
    return;
  }
  const flow = new (require('./flow.js').Flow)(target, []);
  require('./rich-text.js').selectSpan(flow, clicked(flow.text, offsetInFlow(flow, at), clicks));
}

module.exports = { selectByClick };
