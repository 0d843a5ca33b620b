// https://drafts.fxtf.org/geometry/#DOMRect
const { expose, illegal, slot } = require('../core/idl.js');
const { defineFields, instantiate, pick } = require('./fields.js');

const FIELDS = ['x', 'y', 'width', 'height'];

/** @type {Slot<{ x: number, y: number, width: number, height: number }>} */
const state = slot('DOMRect');
/** @type {Slot<DOMRect[]>} */
const items = slot('DOMRectList');

class DOMRectReadOnly {
  constructor(x = 0, y = 0, width = 0, height = 0) {
    state.set(this, { x: +x, y: +y, width: +width, height: +height });
  }

  /** @param {any} [other] */
  static fromRect(other) {
    return new this(other?.x, other?.y, other?.width, other?.height);
  }

  get top() {
    const { y, height } = state(this);
    return Math.min(y, y + height);
  }

  get right() {
    const { x, width } = state(this);
    return Math.max(x, x + width);
  }

  get bottom() {
    const { y, height } = state(this);
    return Math.max(y, y + height);
  }

  get left() {
    const { x, width } = state(this);
    return Math.min(x, x + width);
  }

  toJSON() {
    return pick(this, [...FIELDS, 'top', 'right', 'bottom', 'left']);
  }
}
defineFields(DOMRectReadOnly, state, FIELDS);

class DOMRect extends DOMRectReadOnly {}
defineFields(DOMRect, state, FIELDS, Number);

class DOMRectList {
  constructor() {
    illegal();
  }

  get length() {
    return items(this).length;
  }

  /** @param {number} index */
  item(index) {
    return items(this)[index >>> 0] ?? null;
  }

  [Symbol.iterator]() {
    return items(this).values();
  }
}

/** @param {RectNumbers[]} rects */
function rectList(rects) {
  const list = rects.map((rect) => new DOMRect(...rect));
  return Object.assign(instantiate(DOMRectList, items, list), list);
}

expose({ DOMRectReadOnly, DOMRect, DOMRectList });
module.exports = { DOMRect, DOMRectReadOnly, rectList };
