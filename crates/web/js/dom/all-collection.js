// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#the-htmlallcollection-interface
const { expose, illegal, slot } = require('../core/idl.js');
const { htmlCollection } = require('./collections.js');
const { indexed, iterateLikeArray, sourceOf, toIndex } = require('./indexed.js');

const NAMEABLE = 'a, button, embed, form, frame, frameset, iframe, img, input, map, meta, object, select, textarea';

const allOf = slot('AllCollection');

class HTMLAllCollection {
  constructor() {
    illegal();
  }

  get length() {
    return sourceOf(this).length();
  }

  item(nameOrIndex = /** @type {any} */ (undefined)) {
    if (nameOrIndex === undefined) return null;
    const index = toIndex(`${nameOrIndex}`);
    return index < 0 ? this.namedItem(nameOrIndex) : (sourceOf(this).item(index) ?? null);
  }

  /** @param {string} name */
  namedItem(name) {
    return sourceOf(this).named(`${name}`, this) ?? null;
  }
}

/** @param {DomNode} document */
function create(document) {
  const elements = document.getElementsByTagName('*');
  /** @param {string} name */
  function named(name) {
    const hasName = (/** @type {DomNode} */ element) =>
      element.id === name || (element.getAttribute('name') === name && element.matches(NAMEABLE));
    const found = htmlCollection(() => (name ? [...elements].filter(hasName) : []));
    return found.length > 1 ? found : found[0];
  }
  /** @type {any} */
  const callable = (/** @type {any} */ nameOrIndex) => HTMLAllCollection.prototype.item.call(callable, nameOrIndex);
  delete callable.name;
  delete callable.length;
  Object.setPrototypeOf(callable, HTMLAllCollection.prototype);
  const all = indexed(HTMLAllCollection, { ...sourceOf(elements), named }, callable);
  native.makeUndetectable(all);
  return all;
}

/** @param {DomNode} document */
const allCollection = (document) => allOf.peek(document) ?? allOf.set(document, create(document));

iterateLikeArray(HTMLAllCollection, { iterable: false });
expose({ HTMLAllCollection });
module.exports = { allCollection };
