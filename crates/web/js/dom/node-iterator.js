// https://dom.spec.whatwg.org/#interface-nodeiterator
const { expose, illegal, slot } = require('../core/idl.js');
const { ACCEPT, judge, traversal } = require('./node-filter.js');
const { fieldGetters } = require('./tree.js');

const { createCursor } = agent.realm.require('dom/shared.js');

/** @type {Slot<import('./node-filter.js').Traversal & { id: number }>} */
const state = slot('NodeIterator');

class NodeIterator {
  constructor() {
    illegal();
  }

  get referenceNode() {
    return native.iteratorPosition(state(this).id)[0];
  }

  get pointerBeforeReferenceNode() {
    return native.iteratorPosition(state(this).id)[1];
  }

  nextNode() {
    return traverse(this, false);
  }

  previousNode() {
    return traverse(this, true);
  }

  /** Does nothing, by specification. */
  detach() {}
}

/**
 * @param {DomNode} node
 * @param {DomNode} root
 */
function preceding(node, root) {
  if (node === root) return null;
  let previous = node.previousSibling;
  while (previous?.lastChild) previous = previous.lastChild;
  return previous ?? node.parentNode;
}

/**
 * https://dom.spec.whatwg.org/#concept-nodeiterator-traverse
 * @param {NodeIterator} iterator
 * @param {boolean} backwards
 */
function traverse(iterator, backwards) {
  const own = state(iterator);
  const step = (/** @type {DomNode} */ node) =>
    backwards ? preceding(node, own.root) : native.followingShown(node, own.root, false, own.whatToShow);
  const [reference, before] = native.iteratorPosition(own.id);
  let node = before === backwards ? step(reference) : reference;
  while (node && judge(own, node) !== ACCEPT) node = step(node);
  if (node) native.setIterator(own.id, own.root, node, backwards);
  return node;
}

/**
 * @param {DomNode} root
 * @param {number} whatToShow
 * @param {any} filter
 */
function createNodeIterator(root, whatToShow, filter) {
  const iterator = Object.create(NodeIterator.prototype);
  const { id } = state.set(iterator, { ...traversal(root, whatToShow, filter), id: createCursor(iterator, root) });
  native.setIterator(id, root, root, true);
  return iterator;
}

fieldGetters(NodeIterator, state, ['root', 'whatToShow', 'filter']);
expose({ NodeIterator });
module.exports = { createNodeIterator };
