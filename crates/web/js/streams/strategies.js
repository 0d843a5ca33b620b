// https://streams.spec.whatwg.org/#qs
const { expose, slot } = require('../core/idl.js');

/** @type {Slot<number>} */
const markOf = slot('QueuingStrategy');

const one = () => 1;
const byteLength = (/** @type {ArrayBufferView} */ chunk) => chunk.byteLength;

/** @param {{ highWaterMark: number }} init */
function readMark(init) {
  if (init?.highWaterMark === undefined) throw new TypeError('Required member highWaterMark is undefined.');
  return Number(init.highWaterMark);
}

class CountQueuingStrategy {
  /** @param {{ highWaterMark: number }} init */
  constructor(init) {
    markOf.set(this, readMark(init));
  }

  get highWaterMark() {
    return markOf(this);
  }

  get size() {
    return one;
  }
}

class ByteLengthQueuingStrategy {
  /** @param {{ highWaterMark: number }} init */
  constructor(init) {
    markOf.set(this, readMark(init));
  }

  get highWaterMark() {
    return markOf(this);
  }

  get size() {
    return byteLength;
  }
}

expose({ ByteLengthQueuingStrategy, CountQueuingStrategy });
