// https://drafts.csswg.org/cssom-view/#the-caretposition-interface
const { expose, illegal, slot } = require('../core/idl.js');
const { DOMRect } = require('./dom-rect.js');
const { defineFields, instantiate } = require('./fields.js');

/** @type {Slot<{ offsetNode: DomNode, offset: number }>} */
const state = slot('CaretPosition');

class CaretPosition {
  constructor() {
    illegal();
  }

  getClientRect() {
    const { offsetNode, offset } = state(this);
    const [rect] = native.textRects(offsetNode, offset, offset);
    return rect ? new DOMRect(...rect) : null;
  }
}
defineFields(CaretPosition, state, ['offsetNode', 'offset']);

/**
 * @param {DomNode} offsetNode
 * @param {number} offset
 */
const caretPosition = (offsetNode, offset) => instantiate(CaretPosition, state, { offsetNode, offset });

expose({ CaretPosition });
module.exports = { caretPosition };
