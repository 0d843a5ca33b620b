// https://dom.spec.whatwg.org/#old-style-collections
const { expose, illegal, slot } = require('../core/idl.js');
const { indexed, iterateLikeArray, sourceOf } = require('./indexed.js');
const { HTML } = require('./tree.js');

/** @typedef {import('./indexed.js').Source} Source */

/** @type {Slot<number>} Only a static list has it. Its members are plain properties, which are far quicker to read. */
const staticLength = slot('StaticNodeList');

class NodeList {
  constructor() {
    illegal();
  }

  get length() {
    return staticLength.peek(this) ?? sourceOf(this).length();
  }

  /** @param {number} index */
  item(index) {
    return /** @type {any} */ (this)[index >>> 0] ?? null;
  }
}

class HTMLCollection {
  constructor() {
    illegal();
  }

  get length() {
    return sourceOf(this).length();
  }

  /** @param {number} index */
  item(index) {
    return sourceOf(this).item(index >>> 0) ?? null;
  }

  /** @param {string} name */
  namedItem(name) {
    name = `${name}`;
    return (name && membersOf(sourceOf(this)).find((element) => namesOf(element).includes(name))) || null;
  }
}

/**
 * @param {Source} source
 * @returns {DomNode[]}
 */
const membersOf = (source) => Array.from({ length: source.length() }, (_, index) => source.item(index));

/**
 * @param {DomNode} element
 * @returns {string[]}
 */
const namesOf = (element) => [
  element.getAttribute('id') ?? '',
  (element.namespaceURI === HTML && element.getAttribute('name')) || '',
];

/**
 * Remembers a result until the version moves.
 * @template T
 * @param {() => T} compute
 * @param {() => number} version
 */
function cached(compute, version) {
  let known = -1;
  /** @type {T} */
  let value;
  return () => {
    const current = version();
    if (current !== known) value = compute();
    known = current;
    return value;
  };
}

/**
 * @param {() => DomNode[]} search
 * @param {() => number} version
 * @returns {Source}
 */
function searchSource(search, version) {
  const members = cached(search, version);
  return { length: () => members().length, item: (index) => members()[index] };
}

/**
 * @param {Source} source
 * @param {Function} Interface
 */
function withNames(source, Interface) {
  source.named = (name, collection) => Interface.prototype.namedItem.call(collection, name);
  source.names = () => membersOf(source).flatMap(namesOf);
  return indexed(Interface, source);
}

/** @param {DomNode[]} nodes */
function staticNodeList(nodes) {
  const list = Object.create(NodeList.prototype);
  staticLength.set(list, nodes.length);
  for (let index = 0; index < nodes.length; index++) list[index] = nodes[index];
  return list;
}

/**
 * @param {() => DomNode[]} search May depend on the tree, attributes and checkedness.
 * @param {Function} Interface
 */
const liveNodeList = (search, Interface = NodeList) => indexed(Interface, searchSource(search, native.treeVersion));

/**
 * @param {() => DomNode[]} search May depend on the tree, attributes and checkedness.
 * @param {Function} Interface
 * @param {Source['setItem']} [setItem]
 */
const htmlCollection = (search, Interface = HTMLCollection, setItem = undefined) =>
  withNames({ ...searchSource(search, native.treeVersion), setItem }, Interface);

/**
 * @param {() => DomNode[]} search
 * @param {() => number} version
 */
const searchCollection = (search, version) => withNames(searchSource(search, version), HTMLCollection);

/** @param {DomNode} parent */
const childNodeList = (parent) =>
  indexed(NodeList, {
    length: () => native.childCount(parent, false),
    item: (index) => native.childAt(parent, index, false),
  });

/** @param {DomNode} parent */
function childCollection(parent) {
  const length = cached(() => native.childCount(parent, true), native.structureVersion);
  return withNames({ length, item: (index) => native.childAt(parent, index, true) }, HTMLCollection);
}

/** @param {DomNode} owner A table or one of its sections. */
const rowCollection = (owner) =>
  withNames({ length: () => native.rowCount(owner), item: (index) => native.rowAt(owner, index) }, HTMLCollection);

iterateLikeArray(NodeList, { iterable: true });
iterateLikeArray(HTMLCollection, { iterable: false });
expose({ NodeList, HTMLCollection });
module.exports = {
  childCollection,
  childNodeList,
  htmlCollection,
  liveNodeList,
  rowCollection,
  searchCollection,
  staticNodeList,
};
