// The live collections of a node's descendants: https://dom.spec.whatwg.org/#interface-parentnode
const { partial, slot } = require('../core/idl.js');

const childrenOf = slot('children');
/** @type {Slot<Map<string, object>>} */
const searchesOf = slot('searches');

/** A node keeps this many collections for reuse. */
const MAX_SEARCHES = 64;

/**
 * The same collection each time for the same `key`, so that its members are found once for each change to the tree.
 * @param {DomNode} root
 * @param {string} key
 * @param {() => DomNode[]} search
 * @param {() => number} version
 */
function searchCollection(root, key, search, version) {
  const searches = searchesOf.peek(root) ?? searchesOf.set(root, new Map());
  let collection = searches.get(key);
  if (!collection) {
    if (searches.size === MAX_SEARCHES) searches.clear();
    searches.set(key, (collection = require('./collections.js').searchCollection(search, version)));
  }
  return collection;
}

partial(['Document', 'DocumentFragment', 'Element'], {
  get children() {
    return childrenOf.peek(this) ?? childrenOf.set(this, require('./collections.js').childCollection(this));
  },
});

partial(['Document', 'Element'], {
  /** @param {string} name */
  getElementsByTagName(name) {
    return searchCollection(this, `<${name}`, () => native.elementsByTagName(this, name), native.structureVersion);
  },

  /**
   * @param {string | null} namespace
   * @param {string} name
   */
  getElementsByTagNameNS(namespace, name) {
    const search = () => native.elementsByTagNameNS(this, namespace ?? '', name);
    return searchCollection(this, `|${name} ${namespace ?? ''}`, search, native.structureVersion);
  },

  /** @param {string} names */
  getElementsByClassName(names) {
    return searchCollection(this, `.${names}`, () => native.elementsByClassName(this, names), native.treeVersion);
  },
});

module.exports = { searchCollection };
