// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#the-domstringlist-interface
const { expose, illegal, slot } = require('../core/idl.js');

/** @type {Slot<string[]>} */
const stringsOf = slot('DOMStringList');

class DOMStringList {
  constructor() {
    illegal();
  }

  get length() {
    return stringsOf(this).length;
  }

  /** @param {number} index */
  item(index) {
    return stringsOf(this)[index >>> 0] ?? null;
  }

  /** @param {string} string */
  contains(string) {
    return stringsOf(this).includes(`${string}`);
  }
}

Object.defineProperty(DOMStringList.prototype, Symbol.iterator, {
  value: Array.prototype.values,
  writable: true,
  configurable: true,
});

/**
 * A list of names in sorted order.
 * @param {string[]} names
 */
function makeStringList(names) {
  const list = Object.create(DOMStringList.prototype);
  return Object.assign(list, stringsOf.set(list, names.toSorted()));
}

expose({ DOMStringList });
module.exports = { makeStringList };
