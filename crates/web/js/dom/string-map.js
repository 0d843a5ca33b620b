// https://html.spec.whatwg.org/multipage/dom.html#domstringmap
const { domError, expose, illegal, slot } = require('../core/idl.js');

/** @type {Slot<DomNode>} */
const elementOf = slot('DOMStringMap');
const datasetOf = slot('dataset');

const DASH_AND_LETTER = /-([a-z])/g;

class DOMStringMap {
  constructor() {
    illegal();
  }
}

/**
 * The attribute that a property stands for, or null if there can be none.
 * @param {string | symbol} key
 */
function attributeFor(key) {
  if (typeof key !== 'string' || (key.includes('-') && key.search(DASH_AND_LETTER) >= 0)) return null;
  return `data-${key === key.toLowerCase() ? key : key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/**
 * @param {object} target
 * @param {string | symbol} key
 * @returns {string | null}
 */
function read(target, key) {
  const attribute = attributeFor(key);
  return attribute && elementOf(target).getAttribute(attribute);
}

/**
 * @param {object} target
 * @param {string | symbol} key
 * @param {any} value
 */
function write(target, key, value) {
  if (typeof key === 'symbol') return Reflect.set(target, key, value);
  const attribute = attributeFor(key);
  if (!attribute) throw domError('SyntaxError', `'${key}' is not a valid property name.`);
  elementOf(target).setAttribute(attribute, value);
  return true;
}

/** @type {ProxyHandler<any>} */
const HANDLER = {
  get: (target, key) => read(target, key) ?? target[key],
  has: (target, key) => read(target, key) !== null || key in target,
  set: write,
  defineProperty: (target, key, { value }) => write(target, key, value),
  preventExtensions: () => false,

  deleteProperty(target, key) {
    const attribute = attributeFor(key);
    if (attribute) elementOf(target).removeAttribute(attribute);
    return true;
  },

  getOwnPropertyDescriptor(target, key) {
    const value = read(target, key);
    return value === null ? undefined : { value, writable: true, enumerable: true, configurable: true };
  },

  ownKeys(target) {
    /** @type {string[]} */
    const names = elementOf(target).getAttributeNames();
    return names
      .filter((name) => /^data-[^A-Z]*$/.test(name))
      .map((name) => name.slice('data-'.length).replace(DASH_AND_LETTER, (_, letter) => letter.toUpperCase()));
  },
};

/** @param {DomNode} element */
function dataset(element) {
  const known = datasetOf.peek(element);
  if (known) return known;
  const target = Object.create(DOMStringMap.prototype);
  elementOf.set(target, element);
  return datasetOf.set(element, new Proxy(target, HANDLER));
}

expose({ DOMStringMap });
module.exports = { dataset };
