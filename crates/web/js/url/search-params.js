// https://url.spec.whatwg.org/#interface-urlsearchparams
const { expose, slot } = require('../core/idl.js');

/** @type {Slot<{ pairs: string[][], changed?: (query: string) => void }>} */
const state = slot('URLSearchParams');

/** @param {any} value */
const text = (value) => `${value}`.toWellFormed();
/** @param {string} query */
const parse = (query) => native.formParse(query.startsWith('?') ? query.slice(1) : query);
/** @param {string[][]} pairs */
const serialize = (pairs) =>
  pairs.map(([name, value]) => `${native.formEncode(name)}=${native.formEncode(value)}`).join('&');

/**
 * @param {any} name
 * @param {any} value
 * @returns {(pair: string[]) => boolean}
 */
const matching = (name, value) => (pair) => pair[0] === text(name) && (value === undefined || pair[1] === text(value));

/**
 * @param {URLSearchParams} params
 * @param {string[][]} pairs
 */
function update(params, pairs) {
  state(params).pairs = pairs;
  state(params).changed?.(serialize(pairs));
}

/** @param {any} init */
function pairsOf(init) {
  if (init === null || (typeof init !== 'object' && typeof init !== 'function')) return parse(text(init));
  if (!init[Symbol.iterator]) return Object.entries(init).map((pair) => pair.map(text));
  return Array.from(init, (/** @type {any} */ pair) => {
    const items = typeof pair === 'object' ? Array.from(pair, text) : [];
    if (items.length !== 2)
      throw new TypeError(
        "Failed to construct 'URLSearchParams': Sequence initializer must only contain pair elements",
      );
    return items;
  });
}

class URLSearchParams {
  /** @param {any} [init] */
  constructor(init = '') {
    state.set(this, { pairs: pairsOf(init) });
  }

  get size() {
    return state(this).pairs.length;
  }

  /**
   * @param {any} name
   * @param {any} value
   */
  append(name, value) {
    state(this).pairs.push([text(name), text(value)]);
    update(this, state(this).pairs);
  }

  /**
   * @param {any} name
   * @param {any} [value]
   */
  delete(name, value = undefined) {
    const matches = matching(name, value);
    update(
      this,
      state(this).pairs.filter((pair) => !matches(pair)),
    );
  }

  /** @param {any} name */
  get(name) {
    return state(this).pairs.find(matching(name, undefined))?.[1] ?? null;
  }

  /** @param {any} name */
  getAll(name) {
    return Array.from(state(this).pairs.filter(matching(name, undefined)), ([, value]) => value);
  }

  /**
   * @param {any} name
   * @param {any} [value]
   */
  has(name, value = undefined) {
    return state(this).pairs.some(matching(name, value));
  }

  /**
   * @param {any} name
   * @param {any} value
   */
  set(name, value) {
    const matches = matching(name, undefined);
    const first = state(this).pairs.findIndex(matches);
    const others = state(this).pairs.filter((pair) => !matches(pair));
    update(this, others.toSpliced(first < 0 ? others.length : first, 0, [text(name), text(value)]));
  }

  sort() {
    update(
      this,
      state(this).pairs.toSorted(([a], [b]) => Number(a > b) - Number(a < b)),
    );
  }

  /**
   * @param {(value: string, name: string, params: URLSearchParams) => void} callback
   * @param {any} [thisArg]
   */
  forEach(callback, thisArg = undefined) {
    for (const [name, value] of entriesOf(this)) callback.call(thisArg, value, name, this);
  }

  entries() {
    return entriesOf(this);
  }

  keys() {
    return entriesOf(this).map(([name]) => name);
  }

  values() {
    return entriesOf(this).map(([, value]) => value);
  }

  toString() {
    return serialize(state(this).pairs);
  }
}

/** @param {URLSearchParams} params */
function* entriesOf(params) {
  for (let i = 0; i < state(params).pairs.length; i++) yield [...state(params).pairs[i]];
}

Object.defineProperty(URLSearchParams.prototype, Symbol.iterator, {
  value: URLSearchParams.prototype.entries,
  writable: true,
  configurable: true,
});
expose({ URLSearchParams });

/**
 * The parameters of a URL, which `changed` keeps up to date.
 * @param {string} query
 * @param {(query: string) => void} changed
 */
function linked(query, changed) {
  const params = new URLSearchParams(query);
  state(params).changed = changed;
  return params;
}

/**
 * @param {URLSearchParams} params
 * @param {string} query
 */
function reset(params, query) {
  state(params).pairs = parse(query);
}

module.exports = { URLSearchParams, linked, reset };
