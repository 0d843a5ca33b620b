// https://url.spec.whatwg.org/#url-class
const { expose, slot } = require('../core/idl.js');
const { objectUrls } = require('../core/loader.js');

/** @type {Slot<{ parts: any, params?: any }>} */
const state = slot('URL');
const PARTS = ['protocol', 'username', 'password', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'];

/**
 * @param {any} input
 * @param {any} base
 */
function resolve(input, base) {
  if (base === undefined) return native.urlResolve(`${input}`);
  return native.urlResolve(`${base}`) && native.urlResolve(`${input}`, `${base}`);
}

/**
 * @param {URL} url
 * @param {string} href
 */
function replace(url, href) {
  const current = state(url);
  const { search } = current.parts;
  current.parts = native.urlParts(href);
  if (current.params && current.parts.search !== search)
    require('./search-params.js').reset(current.params, current.parts.search);
}

class URL {
  /**
   * @param {any} input
   * @param {any} [base]
   */
  constructor(input, base = undefined) {
    const href = resolve(input, base);
    if (href === null) throw new TypeError("Failed to construct 'URL': Invalid URL");
    state.set(this, { parts: native.urlParts(href) });
  }

  /** @type {(input: any, base?: any) => boolean} */
  static canParse = (input, base = undefined) => resolve(input, base) !== null;

  /** @type {(input: any, base?: any) => URL | null} */
  static parse = (input, base = undefined) => (resolve(input, base) === null ? null : new URL(input, base));

  /** @param {any} blob */
  static createObjectURL(blob) {
    const bytes = require('../file/blob.js').bytesOf(blob);
    if (!bytes) throw new TypeError("Failed to execute 'createObjectURL' on 'URL': Overload resolution failed.");
    const hex = Array.from(native.randomBytes(16), (byte) => byte.toString(16).padStart(2, '0')).join('');
    const url = `blob:${realm.origin}/${hex.replace(/(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-')}`;
    objectUrls.set(url, { bytes, type: blob.type });
    return url;
  }

  /** @param {string} url */
  static revokeObjectURL(url) {
    objectUrls.delete(`${url}`);
  }

  get href() {
    return state(this).parts.href;
  }

  set href(value) {
    const href = native.urlResolve(`${value}`);
    if (href === null) throw new TypeError("Failed to set the 'href' property on 'URL': Invalid URL");
    replace(this, href);
  }

  get origin() {
    return state(this).parts.origin;
  }

  get searchParams() {
    const current = state(this);
    return (current.params ??= require('./search-params.js').linked(current.parts.search, (query) => {
      current.parts = native.urlParts(native.urlWith(current.parts.href, 'search', query));
    }));
  }

  toString() {
    return state(this).parts.href;
  }

  toJSON() {
    return state(this).parts.href;
  }
}

for (const part of PARTS) {
  Object.defineProperty(URL.prototype, part, {
    get() {
      return state(this).parts[part];
    },
    set(value) {
      replace(this, native.urlWith(state(this).parts.href, part, `${value}`));
    },
    configurable: true,
  });
}

expose({ URL, webkitURL: URL });

module.exports = { URL };
