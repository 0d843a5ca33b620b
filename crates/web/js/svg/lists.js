// The lists that attributes hold, for reading: https://svgwg.org/svg2-draft/types.html#ListInterfaces
const { domError, expose, illegal } = require('../core/idl.js');
const { makePoint } = require('./values.js');

const NUMBER = /[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/gi;

class SVGPointList {
  constructor() {
    illegal();
  }

  get length() {
    return Object.keys(this).length;
  }

  get numberOfItems() {
    return this.length;
  }

  /** @param {number} index */
  getItem(index) {
    if (!Object.hasOwn(this, index)) throw domError('IndexSizeError', `The index provided (${index}) is out of range.`);
    return Reflect.get(this, index);
  }

  [Symbol.iterator]() {
    return Object.values(this).values();
  }
}

/** @param {string | null} text The value of a `points` attribute. */
function pointList(text) {
  const numbers = (text?.match(NUMBER) ?? []).map(Number);
  const points = Array.from({ length: numbers.length >> 1 }, (_, index) =>
    makePoint(numbers.slice(2 * index, 2 * index + 2)),
  );
  return Object.assign(Object.create(SVGPointList.prototype), points);
}

expose({ SVGPointList });

module.exports = { pointList };
