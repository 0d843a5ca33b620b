// https://w3c.github.io/IndexedDB/#keyrange
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { compare, toValue, validKey } = require('./keys.js');

/** @typedef {{ lower?: any, upper?: any, lowerOpen: boolean, upperOpen: boolean }} Range */

/** @type {Slot<Range>} */
const state = slot('IDBKeyRange');
/** @type {Range} */
const UNBOUNDED = { lowerOpen: true, upperOpen: true };

class IDBKeyRange {
  constructor() {
    illegal();
  }

  /** @param {any} value */
  static only(value) {
    return wrap(only(validKey(value)));
  }

  /** @param {any} lower */
  static lowerBound(lower, open = false) {
    return wrap({ lower: validKey(lower), lowerOpen: Boolean(open), upperOpen: true });
  }

  /** @param {any} upper */
  static upperBound(upper, open = false) {
    return wrap({ upper: validKey(upper), lowerOpen: true, upperOpen: Boolean(open) });
  }

  /**
   * @param {any} lower
   * @param {any} upper
   */
  static bound(lower, upper, lowerOpen = false, upperOpen = false) {
    const range = {
      lower: validKey(lower),
      upper: validKey(upper),
      lowerOpen: Boolean(lowerOpen),
      upperOpen: Boolean(upperOpen),
    };
    const order = compare(range.lower, range.upper);
    if (order > 0 || (order === 0 && (lowerOpen || upperOpen))) throw domError('DataError', 'The range is empty.');
    return wrap(range);
  }

  get lower() {
    return toValue(state(this).lower);
  }

  get upper() {
    return toValue(state(this).upper);
  }

  get lowerOpen() {
    return state(this).lowerOpen;
  }

  get upperOpen() {
    return state(this).upperOpen;
  }

  /** @param {any} value */
  includes(value) {
    const key = validKey(value);
    return !isBelow(key, state(this)) && !isAbove(key, state(this));
  }
}

/** @param {Range} range */
function wrap(range) {
  const object = Object.create(IDBKeyRange.prototype);
  state.set(object, range);
  return object;
}

/** @type {(key: any) => Range} */
const only = (key) => ({ lower: key, upper: key, lowerOpen: false, upperOpen: false });
/** @type {(key: any, range: Range) => boolean} */
const isBelow = (key, { lower, lowerOpen }) => lower !== undefined && compare(key, lower) < Number(lowerOpen);
/** @type {(key: any, range: Range) => boolean} */
const isAbove = (key, { upper, upperOpen }) => upper !== undefined && compare(upper, key) < Number(upperOpen);

/**
 * https://w3c.github.io/IndexedDB/#convert-a-value-to-a-key-range
 * @param {any} query
 */
function toRange(query, required = false) {
  if (query !== undefined && query !== null) return state.peek(query) ?? only(validKey(query));
  if (required) throw domError('DataError', 'No key or key range specified.');
  return UNBOUNDED;
}

expose({ IDBKeyRange });
module.exports = { UNBOUNDED, isAbove, isBelow, only, toRange };
