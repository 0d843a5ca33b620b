// https://dom.spec.whatwg.org/#interface-treewalker
const { expose, illegal, slot } = require('../core/idl.js');
const { ACCEPT, REJECT, SKIP, judge, traversal } = require('./node-filter.js');
const { fieldGetters, toNode } = require('./tree.js');

/** @typedef {import('./node-filter.js').Traversal & { current: DomNode }} Walk */

/** @type {Slot<Walk>} */
const state = slot('TreeWalker');

const FORWARDS = { child: 'firstChild', sibling: 'nextSibling' };
const BACKWARDS = { child: 'lastChild', sibling: 'previousSibling' };

class TreeWalker {
  constructor() {
    illegal();
  }

  get currentNode() {
    return state(this).current;
  }

  set currentNode(node) {
    state(this).current = toNode(node);
  }

  parentNode() {
    const walk = state(this);
    for (let node = walk.current; node !== walk.root && node.parentNode;) {
      node = node.parentNode;
      if (judge(walk, node) === ACCEPT) return (walk.current = node);
    }
    return null;
  }

  firstChild() {
    return toChild(state(this), FORWARDS);
  }

  lastChild() {
    return toChild(state(this), BACKWARDS);
  }

  previousSibling() {
    return toSibling(state(this), BACKWARDS);
  }

  nextSibling() {
    return toSibling(state(this), FORWARDS);
  }

  previousNode() {
    const walk = state(this);
    for (let node = walk.current; node !== walk.root;) {
      const sibling = node.previousSibling;
      node = sibling ?? node.parentNode;
      if (!node) break;
      let verdict = judge(walk, node);
      while (sibling && verdict !== REJECT && node.lastChild) verdict = judge(walk, (node = node.lastChild));
      if (verdict === ACCEPT) return (walk.current = node);
    }
    return null;
  }

  nextNode() {
    const walk = state(this);
    let verdict = SKIP;
    let node = walk.current;
    while ((node = native.followingShown(node, walk.root, verdict === REJECT, walk.whatToShow))) {
      verdict = walk.filter ? judge(walk, node) : ACCEPT;
      if (verdict === ACCEPT) return (walk.current = node);
    }
    return null;
  }
}

/**
 * https://dom.spec.whatwg.org/#concept-traverse-children
 * @param {Walk} walk
 * @param {typeof FORWARDS} direction
 */
function toChild(walk, { child, sibling }) {
  let node = walk.current[child];
  while (node) {
    const verdict = judge(walk, node);
    if (verdict === ACCEPT) return (walk.current = node);
    if (verdict === SKIP && node[child]) {
      node = node[child];
      continue;
    }
    while (!node[sibling]) {
      node = node.parentNode;
      if (!node || node === walk.root || node === walk.current) return null;
    }
    node = node[sibling];
  }
  return null;
}

/**
 * https://dom.spec.whatwg.org/#concept-traverse-siblings
 * @param {Walk} walk
 * @param {typeof FORWARDS} direction
 */
function toSibling(walk, { child, sibling }) {
  let node = walk.current;
  if (node === walk.root) return null;
  do {
    for (let next = node[sibling]; next;) {
      node = next;
      const verdict = judge(walk, node);
      if (verdict === ACCEPT) return (walk.current = node);
      next = (verdict !== REJECT && node[child]) || node[sibling];
    }
    node = node.parentNode;
  } while (node && node !== walk.root && judge(walk, node) !== ACCEPT);
  return null;
}

/**
 * @param {DomNode} root
 * @param {number} whatToShow
 * @param {any} filter
 */
function createTreeWalker(root, whatToShow, filter) {
  const walker = Object.create(TreeWalker.prototype);
  state.set(walker, { ...traversal(root, whatToShow, filter), current: root });
  return walker;
}

fieldGetters(TreeWalker, state, ['root', 'whatToShow', 'filter']);
expose({ TreeWalker });
module.exports = { createTreeWalker };
