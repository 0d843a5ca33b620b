// https://w3c.github.io/IndexedDB/#key-construct
const { domError } = require('../core/idl.js');
const { viewOf } = require('../encoding/bytes.js');

/**
 * A key belongs to no realm. Numbers and strings stand for themselves.
 * @typedef {any} Key
 * @typedef {string | string[]} KeyPath
 */

/** The types of key, in their order. */
const [NUMBER, DATE, STRING, BINARY, ARRAY] = [0, 1, 2, 3, 4];
const IDENTIFIER = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;

/**
 * https://w3c.github.io/IndexedDB/#convert-value-to-key
 * @param {any} value
 * @param {any[]} [parents]
 * @returns {Key | undefined} Undefined if the value is not a valid key.
 */
function toKey(value, parents = []) {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return Number.isNaN(value) ? undefined : value;
  if (typeof value !== 'object' || value === null) return undefined;
  if (Array.isArray(value)) {
    if (parents.includes(value)) return undefined;
    const data = Array.from(value, (item) => toKey(item, [...parents, value]));
    return data.includes(undefined) ? undefined : { type: ARRAY, data };
  }
  if (native.className(value) === 'Date')
    return Number.isNaN(value.getTime()) ? undefined : { type: DATE, data: value.getTime() };
  const bytes = viewOf(value);
  return bytes && { type: BINARY, data: bytes.slice() };
}

/** @param {any} value */
function validKey(value) {
  const key = toKey(value);
  if (key === undefined) throw domError('DataError', 'The parameter is not a valid key.');
  return key;
}

/**
 * @param {Key | undefined} key
 * @returns {any}
 */
function toValue(key) {
  if (typeof key !== 'object') return key;
  if (key.type === DATE) return new Date(key.data);
  return key.type === BINARY ? new Uint8Array(key.data).buffer : Array.from(key.data, toValue);
}

/** @param {Key} key */
const typeOf = (key) => (typeof key === 'number' ? NUMBER : typeof key === 'string' ? STRING : key.type);

/**
 * https://w3c.github.io/IndexedDB/#compare-two-keys
 * @param {Key} left
 * @param {Key} right
 * @returns {number}
 */
function compare(left, right) {
  const type = typeOf(left);
  if (type !== typeOf(right)) return Math.sign(type - typeOf(right));
  if (type === NUMBER || type === STRING) return left < right ? -1 : left > right ? 1 : 0;
  if (type === DATE) return Math.sign(left.data - right.data);
  for (let index = 0; index < left.data.length && index < right.data.length; index++) {
    const order = compare(left.data[index], right.data[index]);
    if (order !== 0) return order;
  }
  return Math.sign(left.data.length - right.data.length);
}

/**
 * @param {any} given
 * @returns {KeyPath}
 */
function toKeyPath(given) {
  const path = typeof given === 'object' && given?.[Symbol.iterator] ? Array.from(given, String) : `${given}`;
  const paths = [path].flat();
  if (
    paths.length === 0 ||
    !paths.every((text) => text === '' || text.split('.').every((name) => IDENTIFIER.test(name)))
  ) {
    throw domError('SyntaxError', 'The keyPath is not a valid key path.');
  }
  return path;
}

/**
 * https://w3c.github.io/IndexedDB/#evaluate-a-key-path-on-a-value
 * @param {any} value A clone, so it has no getters of the page's.
 * @param {KeyPath} path
 * @returns {any}
 */
function valueAt(value, path) {
  if (typeof path !== 'string') return path.map((item) => valueAt(value, item));
  return path === '' ? value : path.split('.').reduce((owner, name) => owner?.[name], value);
}

/**
 * Puts a generated key into a clone. False if something on the path is not an object.
 * @param {any} value
 * @param {string} path
 * @param {number | undefined} key
 */
function inject(value, path, key) {
  const names = path.split('.');
  let owner = value;
  for (const name of names.slice(0, -1)) {
    if (Object(owner) !== owner) return false;
    if (!Object.hasOwn(owner, name)) owner[name] = {};
    owner = owner[name];
  }
  return Object(owner) === owner && Reflect.set(owner, names.at(-1), key);
}

/**
 * The keys under which an index lists a value.
 * @param {any} value
 * @param {{ keyPath: KeyPath, multiEntry: boolean }} index
 * @returns {Key[]}
 */
function indexKeys(value, { keyPath, multiEntry }) {
  const found = valueAt(value, keyPath);
  const keys = (multiEntry && Array.isArray(found) ? found : [found])
    .map((item) => toKey(item))
    .filter((key) => key !== undefined);
  return keys.sort(compare).filter((key, index) => index === 0 || compare(key, keys[index - 1]) !== 0);
}

module.exports = { compare, indexKeys, inject, toKey, toKeyPath, toValue, validKey, valueAt };
