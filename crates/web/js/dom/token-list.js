// https://dom.spec.whatwg.org/#interface-domtokenlist
const { expose, illegal, slot } = require('../core/idl.js');
const { indexed, iterateLikeArray, sourceOf } = require('./indexed.js');

/** @type {Slot<Record<string, DOMTokenList>>} */
const listsOf = slot('tokenLists');

class TokenSource {
  /**
   * @param {DomNode} element
   * @param {string} attribute
   * @param {string[] | undefined} supported
   */
  constructor(element, attribute, supported) {
    this.element = element;
    this.attribute = attribute;
    this.supported = supported;
    /** @type {[number, string[]]} The tokens, and the version of the tree that they were read at. */
    this.known = [-1, []];
  }

  tokens() {
    const version = native.treeVersion();
    if (this.known[0] !== version) this.known = [version, native.tokens(this.element, this.attribute)];
    return this.known[1];
  }

  length() {
    return this.tokens().length;
  }

  /** @param {number} index */
  item(index) {
    return this.tokens()[index];
  }
}

const state = /** @type {Slot<TokenSource>} */ (sourceOf);

class DOMTokenList {
  constructor() {
    illegal();
  }

  get length() {
    return state(this).length();
  }

  get value() {
    const { element, attribute } = state(this);
    return element.getAttributeNS(null, attribute) ?? '';
  }

  set value(value) {
    const { element, attribute } = state(this);
    element.setAttributeNS(null, attribute, value);
  }

  /** @param {number} index */
  item(index) {
    return state(this).item(index >>> 0) ?? null;
  }

  /** @param {string} token */
  contains(token) {
    const { element, attribute } = state(this);
    return native.hasToken(element, attribute, token);
  }

  /** @param {...string} tokens */
  add(...tokens) {
    const { element, attribute } = state(this);
    native.addTokens(element, attribute, tokens);
  }

  /** @param {...string} tokens */
  remove(...tokens) {
    const { element, attribute } = state(this);
    native.removeTokens(element, attribute, tokens);
  }

  /**
   * @param {string} token
   * @param {boolean} [force]
   */
  toggle(token, force = undefined) {
    const { element, attribute } = state(this);
    const present = native.hasToken(element, attribute, token);
    const wanted = force === undefined ? !present : Boolean(force);
    if (wanted === present) native.validateTokens([token]);
    else (wanted ? native.addTokens : native.removeTokens)(element, attribute, [token]);
    return wanted;
  }

  /**
   * @param {string} token
   * @param {string} replacement
   */
  replace(token, replacement) {
    const { element, attribute } = state(this);
    return native.replaceToken(element, attribute, token, replacement);
  }

  /** @param {string} token */
  supports(token) {
    const { supported } = state(this);
    if (!supported) throw new TypeError('DOMTokenList has no supported tokens.');
    return supported.includes(`${token}`.toLowerCase());
  }

  toString() {
    return this.value;
  }
}

/**
 * The same list each time for an element's attribute.
 * @param {DomNode} element
 * @param {string} attribute
 * @param {string[]} [supported]
 */
function tokenList(element, attribute, supported) {
  const lists = listsOf.peek(element) ?? listsOf.set(element, {});
  return (lists[attribute] ??= indexed(DOMTokenList, new TokenSource(element, attribute, supported)));
}

iterateLikeArray(DOMTokenList, { iterable: true });
expose({ DOMTokenList });
module.exports = { tokenList };
