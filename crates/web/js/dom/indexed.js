// Objects with live indexed and named properties: https://webidl.spec.whatwg.org/#js-legacy-platform-objects
const { slot } = require('../core/idl.js');

/**
 * Where such an object gets its properties.
 * @typedef {object} Source
 * @property {() => number} length
 * @property {(index: number) => any} item Null or undefined past the end.
 * @property {(name: string, object: any) => any} [named] Null or undefined for a name that it lacks.
 * @property {() => string[]} [names]
 * @property {(index: number, value: any) => void} [setItem]
 */

/** @type {Slot<Source>} */
const sourceOf = slot('Indexed');

const { get, set, defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
const { values, keys, entries, forEach } = Array.prototype;

/**
 * The array index that a property key spells, or -1.
 * @param {string | symbol} key
 */
function toIndex(key) {
  if (typeof key !== 'string' || key > ':') return -1;
  const index = +key >>> 0;
  return `${index}` === key ? index : -1;
}

/**
 * The value of an indexed or named property. Everything real hides a name.
 * @param {object} target
 * @param {string | symbol} key
 */
function supported(target, key) {
  const index = toIndex(key);
  if (index >= 0) return sourceOf(target).item(index) ?? undefined;
  if (typeof key !== 'string' || key in target) return undefined;
  return sourceOf(target).named?.(key, target) ?? undefined;
}

/** @type {ProxyHandler<any>} */
const HANDLER = {
  get: (target, key, receiver) => (key in target ? get(target, key, receiver) : supported(target, key)),
  has: (target, key) => key in target || supported(target, key) !== undefined,

  set(target, key, value, receiver) {
    const index = toIndex(key);
    if (index < 0) return set(target, key, value, typeof key === 'symbol' ? target : receiver);
    const source = sourceOf(target);
    source.setItem?.(index, value);
    return source.setItem !== undefined;
  },

  defineProperty: (target, key, descriptor) => toIndex(key) < 0 && defineProperty(target, key, descriptor),
  deleteProperty: (target, key) => supported(target, key) === undefined && deleteProperty(target, key),
  preventExtensions: () => false,

  getOwnPropertyDescriptor(target, key) {
    const value = supported(target, key);
    if (value === undefined) return getOwnPropertyDescriptor(target, key);
    return { value, writable: false, enumerable: toIndex(key) >= 0, configurable: true };
  },

  ownKeys(target) {
    const source = sourceOf(target);
    const indexes = Array.from({ length: source.length() }, (_, index) => `${index}`);
    const names = (source.names?.() ?? []).filter((name) => name !== '' && toIndex(name) < 0 && !(name in target));
    return [...indexes, ...new Set(names), ...ownKeys(target)];
  },
};

/**
 * @param {Function} Interface
 * @param {Source} source
 * @param {object} target
 */
function indexed(Interface, source, target = Object.create(Interface.prototype)) {
  sourceOf.set(target, source);
  return new Proxy(target, HANDLER);
}

/**
 * Gives an interface the iterator of arrays, and if it is declared `iterable`, their other walks too.
 * @param {Function} Interface
 * @param {{ iterable: boolean }} kind
 */
function iterateLikeArray({ prototype }, { iterable }) {
  defineProperty(prototype, Symbol.iterator, { value: values, writable: true, configurable: true });
  if (iterable) Object.assign(prototype, { entries, keys, values, forEach });
}

module.exports = { indexed, iterateLikeArray, sourceOf, toIndex };
