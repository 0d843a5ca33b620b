// https://fetch.spec.whatwg.org/#headers-class
const { expose, slot } = require('../core/idl.js');
const lists = require('./header-list.js');
const { iteratePairs } = require('./pair-iterator.js');

/** @typedef {import('./header-list.js').HeaderList} HeaderList */
/** @typedef {'none' | 'request' | 'request-no-cors' | 'response' | 'immutable'} Guard */

/** @type {Slot<{ list: HeaderList, guard: Guard, sorted: HeaderList | null }>} */
const state = slot('Headers');

class Headers {
  /** @param {any} [init] */
  constructor(init = undefined) {
    state.set(this, { list: [], guard: 'none', sorted: null });
    if (init !== undefined) fillHeaders(this, init);
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  append(name, value) {
    append(this, name, value);
  }

  /** @param {string} name */
  delete(name) {
    const key = checkName(name);
    if (allows(this, key, '')) remove(this, key);
  }

  /** @param {string} name */
  get(name) {
    return lists.getHeader(state(this).list, checkName(name));
  }

  getSetCookie() {
    return state(this).list.flatMap(([name, value]) => (name === 'set-cookie' ? [value] : []));
  }

  /** @param {string} name */
  has(name) {
    return lists.getHeader(state(this).list, checkName(name)) !== null;
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    const [key, text] = [checkName(name), checkValue(value)];
    if (!allows(this, key, text)) return;
    remove(this, key);
    state(this).list.push([key, text]);
  }
}

iteratePairs(Headers, (headers) => (state(headers).sorted ??= lists.sortAndCombine(state(headers).list)));

/** @param {unknown} name */
function checkName(name) {
  const text = `${name}`;
  if (!lists.isToken(text)) throw new TypeError(`Invalid header name: '${text}'`);
  return text.toLowerCase();
}

/** @param {unknown} value */
function checkValue(value) {
  const text = lists.normalizeValue(`${value}`);
  if (!lists.isValue(text)) throw new TypeError('Invalid header value');
  return text;
}

/**
 * https://fetch.spec.whatwg.org/#headers-validate
 * @param {Headers} headers
 * @param {string} name
 * @param {string} value
 */
function allows(headers, name, value) {
  const { guard } = state(headers);
  if (guard === 'immutable') throw new TypeError('Headers are immutable');
  if (guard === 'request') return !lists.isForbiddenName(name);
  if (guard === 'request-no-cors') return lists.isSafelisted(name, value || 'text/plain');
  return guard === 'none' || (name !== 'set-cookie' && name !== 'set-cookie2');
}

/**
 * @param {Headers} headers
 * @param {unknown} name
 * @param {unknown} value
 */
function append(headers, name, value) {
  const [key, text] = [checkName(name), checkValue(value)];
  if (!allows(headers, key, text)) return;
  state(headers).list.push([key, text]);
  state(headers).sorted = null;
}

/**
 * @param {Headers} headers
 * @param {string} name
 */
function remove(headers, name) {
  const own = state(headers);
  own.list = own.list.filter(([key]) => key !== name);
  own.sorted = null;
}

/**
 * https://fetch.spec.whatwg.org/#concept-headers-fill
 * @param {Headers} headers
 * @param {any} init
 */
function fillHeaders(headers, init) {
  if (Object(init) !== init) throw new TypeError("The provided value is not of type 'HeadersInit'.");
  for (const pair of init[Symbol.iterator] ? init : Object.entries(init)) {
    const items = Object(pair) === pair ? [...pair] : [];
    if (items.length !== 2) throw new TypeError('A header must be a pair of a name and a value.');
    append(headers, items[0], items[1]);
  }
}

/**
 * @param {Guard} guard
 * @param {HeaderList} list Taken as it is.
 * @returns {Headers}
 */
function makeHeaders(guard, list = []) {
  const headers = Object.create(Headers.prototype);
  state.set(headers, { list, guard, sorted: null });
  return headers;
}

/** @param {Headers} headers */
const cloneHeaders = (headers) => makeHeaders(state(headers).guard, [...state(headers).list]);

/** @param {Headers} headers */
const listOf = (headers) => state(headers).list;

/**
 * @param {Headers} headers
 * @param {string | null} type
 */
function defaultContentType(headers, type) {
  if (type && lists.getHeader(listOf(headers), 'content-type') === null) append(headers, 'content-type', type);
}

expose({ Headers });
module.exports = {
  Headers,
  cloneHeaders,
  defaultContentType,
  fillHeaders,
  listOf,
  makeHeaders,
};
