// https://dom.spec.whatwg.org/#interface-namednodemap
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { indexed, iterateLikeArray } = require('./indexed.js');

/** @type {Slot<DomNode>} */
const elementOf = slot('NamedNodeMap');

class NamedNodeMap {
  constructor() {
    illegal();
  }

  get length() {
    return native.attributeCount(elementOf(this));
  }

  /** @param {number} index */
  item(index) {
    return native.attributeAt(elementOf(this), index);
  }

  /** @param {string} name */
  getNamedItem(name) {
    return elementOf(this).getAttributeNode(name);
  }

  /**
   * @param {string | null} namespace
   * @param {string} name
   */
  getNamedItemNS(namespace, name) {
    return elementOf(this).getAttributeNodeNS(namespace, name);
  }

  /** @param {DomNode} attribute */
  setNamedItem(attribute) {
    return elementOf(this).setAttributeNode(attribute);
  }

  /** @param {DomNode} attribute */
  setNamedItemNS(attribute) {
    return elementOf(this).setAttributeNode(attribute);
  }

  /** @param {string} name */
  removeNamedItem(name) {
    return remove(this.getNamedItem(name), name);
  }

  /**
   * @param {string | null} namespace
   * @param {string} name
   */
  removeNamedItemNS(namespace, name) {
    return remove(this.getNamedItemNS(namespace, name), name);
  }
}

/**
 * @param {DomNode | null} attribute
 * @param {string} name
 */
function remove(attribute, name) {
  if (!attribute) throw domError('NotFoundError', `No item with name '${name}' was found.`);
  return attribute.ownerElement.removeAttributeNode(attribute);
}

/** @param {DomNode} element */
function namedNodeMap(element) {
  const map = indexed(NamedNodeMap, {
    length: () => native.attributeCount(element),
    item: (index) => native.attributeAt(element, index),
    named: (name) => element.getAttributeNode(name),
    names: () => element.getAttributeNames(),
  });
  elementOf.set(map, element);
  return map;
}

iterateLikeArray(NamedNodeMap, { iterable: false });
expose({ NamedNodeMap });
module.exports = { namedNodeMap };
