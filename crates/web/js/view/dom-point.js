// https://drafts.fxtf.org/geometry/#DOMPoint
const { expose, slot } = require('../core/idl.js');
const { defineFields, pick } = require('./fields.js');

const FIELDS = ['x', 'y', 'z', 'w'];

/** @type {Slot<{ x: number, y: number, z: number, w: number }>} */
const state = slot('DOMPoint');

class DOMPointReadOnly {
  constructor(x = 0, y = 0, z = 0, w = 1) {
    state.set(this, { x: +x, y: +y, z: +z, w: +w });
  }

  /** @param {any} [other] */
  static fromPoint(other) {
    return new this(other?.x, other?.y, other?.z, other?.w);
  }

  /**
   * @param {any} [matrix]
   * @returns {DOMPoint}
   */
  matrixTransform(matrix) {
    return require('./dom-matrix.js').DOMMatrix.fromMatrix(matrix).transformPoint(state(this));
  }

  toJSON() {
    return pick(this, FIELDS);
  }
}
defineFields(DOMPointReadOnly, state, FIELDS);

class DOMPoint extends DOMPointReadOnly {}
defineFields(DOMPoint, state, FIELDS, Number);

expose({ DOMPointReadOnly, DOMPoint });
module.exports = { DOMPoint };
