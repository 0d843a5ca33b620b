// https://dom.spec.whatwg.org/#interface-range
const { constants, domError, expose, slot } = require('../core/idl.js');
const { AbstractRange, boundariesOf } = require('./static-range.js');
const { NODE_TYPES, isCharacterData, isText, toNode } = require('./tree.js');

const { createCursor } = agent.realm.require('dom/shared.js');

/** @typedef {[DomNode, number]} Point */

/** @type {Slot<{ id: number, onChange: (() => void) | null }>} `onChange` is set while a selection holds the range. */
const rangeState = slot('Range');

const HOW = { START_TO_START: 0, START_TO_END: 1, END_TO_END: 2, END_TO_START: 3 };

class Range extends AbstractRange {
  constructor() {
    super();
    const id = createCursor(this, realm.document);
    rangeState.set(this, { id, onChange: null });
    boundariesOf.set(this, readersFor(id));
  }

  get commonAncestorContainer() {
    return require('./range-contents.js').commonAncestor(this.startContainer, this.endContainer);
  }

  /**
   * @param {DomNode} node
   * @param {number} offset
   */
  setStart(node, offset) {
    setStart(this, checkedPoint(node, offset));
  }

  /**
   * @param {DomNode} node
   * @param {number} offset
   */
  setEnd(node, offset) {
    setEnd(this, checkedPoint(node, offset));
  }

  /** @param {DomNode} node */
  setStartBefore(node) {
    setStart(this, beside(node, 0));
  }

  /** @param {DomNode} node */
  setStartAfter(node) {
    setStart(this, beside(node, 1));
  }

  /** @param {DomNode} node */
  setEndBefore(node) {
    setEnd(this, beside(node, 0));
  }

  /** @param {DomNode} node */
  setEndAfter(node) {
    setEnd(this, beside(node, 1));
  }

  collapse(toStart = false) {
    const point = pointOf(this, !toStart);
    place(this, point, point);
  }

  /** @param {DomNode} node */
  selectNode(node) {
    place(this, beside(node, 0), beside(node, 1));
  }

  /** @param {DomNode} node */
  selectNodeContents(node) {
    place(this, checkedPoint(node, 0), [node, native.nodeLength(node)]);
  }

  /**
   * @param {number} how
   * @param {Range} source
   */
  compareBoundaryPoints(how, source) {
    how &= 0xffff;
    if (how > HOW.END_TO_START) throw domError('NotSupportedError', 'The comparison method provided is not valid.');
    const own = pointOf(this, how === HOW.START_TO_END || how === HOW.END_TO_END);
    const order = compare(own, pointOf(source, how >= HOW.END_TO_END));
    if (order === null)
      throw domError('WrongDocumentError', 'The source range is in a different tree than this range.');
    return order;
  }

  deleteContents() {
    takeContents(this, 'delete');
  }

  extractContents() {
    return takeContents(this, 'extract');
  }

  cloneContents() {
    return require('./range-contents.js').processContents(pointOf(this, false), pointOf(this, true), 'clone');
  }

  /** @param {DomNode} node */
  insertNode(node) {
    const after = require('./range-contents.js').insertAt(pointOf(this, false), toNode(node));
    if (this.collapsed) setEnd(this, after);
  }

  /** @param {DomNode} parent */
  surroundContents(parent) {
    const ancestor = this.commonAncestorContainer;
    const cutsElement = (/** @type {DomNode} */ node) =>
      node !== ancestor && !(isText(node) && node.parentNode === ancestor);
    if (cutsElement(this.startContainer) || cutsElement(this.endContainer)) {
      throw domError('InvalidStateError', 'The Range has partially selected a non-Text node.');
    }
    if (toNode(parent).nodeType >= NODE_TYPES.DOCUMENT_NODE) throw invalidType(parent);
    const contents = this.extractContents();
    if (parent.hasChildNodes()) parent.replaceChildren();
    this.insertNode(parent);
    parent.appendChild(contents);
    this.selectNode(parent);
  }

  cloneRange() {
    return createRange(...pointOf(this, false), ...pointOf(this, true));
  }

  /** Does nothing, by specification. */
  detach() {}

  /**
   * @param {DomNode} node
   * @param {number} offset
   */
  isPointInRange(node, offset) {
    return toNode(node).getRootNode() === this.startContainer.getRootNode() && this.comparePoint(node, offset) === 0;
  }

  /**
   * @param {DomNode} node
   * @param {number} offset
   */
  comparePoint(node, offset) {
    if (toNode(node).getRootNode() !== this.startContainer.getRootNode()) {
      throw domError('WrongDocumentError', 'The node provided and the Range are not in the same tree.');
    }
    const point = checkedPoint(node, offset);
    return compare(point, pointOf(this, false)) < 0 ? -1 : Number(compare(point, pointOf(this, true)) > 0);
  }

  /** @param {DomNode} node */
  intersectsNode(node) {
    if (toNode(node).getRootNode() !== this.startContainer.getRootNode()) return false;
    if (!node.parentNode) return true;
    return compare(beside(node, 0), pointOf(this, true)) < 0 && compare(beside(node, 1), pointOf(this, false)) > 0;
  }

  /** @param {string} markup */
  createContextualFragment(markup) {
    const node = this.startContainer;
    return native.contextualFragment((isCharacterData(node) && node.parentElement) || node, markup);
  }

  toString() {
    return require('./range-contents.js').textBetween(pointOf(this, false), pointOf(this, true));
  }
}

/**
 * Made outside the constructor so that the closures do not keep the range alive.
 * @param {number} id
 */
const readersFor = (id) => ({
  node: (/** @type {boolean} */ atEnd) => native.rangeNode(id, atEnd),
  offset: (/** @type {boolean} */ atEnd) => native.rangeOffset(id, atEnd),
});

/**
 * @param {Range} range
 * @param {boolean} atEnd
 * @returns {Point}
 */
function pointOf(range, atEnd) {
  const { id } = rangeState(range);
  return [native.rangeNode(id, atEnd), native.rangeOffset(id, atEnd)];
}

/**
 * -1, 0 or 1, and null for points in different trees.
 * @param {Point} a
 * @param {Point} b
 */
const compare = (a, b) => native.comparePoints(a[0], a[1], b[0], b[1]);

/** @param {DomNode} node */
const invalidType = (node) => domError('InvalidNodeTypeError', `The node provided is of type '${node.nodeName}'.`);

/**
 * @param {DomNode} node
 * @param {number} offset
 * @returns {Point}
 */
function checkedPoint(node, offset) {
  offset >>>= 0;
  if (toNode(node).nodeType === NODE_TYPES.DOCUMENT_TYPE_NODE) throw invalidType(node);
  const length = native.nodeLength(node);
  if (offset > length)
    throw domError('IndexSizeError', `The offset ${offset} is larger than the node's length (${length}).`);
  return [node, offset];
}

/**
 * @param {DomNode} node
 * @param {0 | 1} side Before or after.
 * @returns {Point}
 */
function beside(node, side) {
  if (!toNode(node).parentNode) throw domError('InvalidNodeTypeError', 'the given Node has no parent.');
  return [node.parentNode, native.nodeIndex(node) + side];
}

/**
 * @param {Range} range
 * @param {Point} start
 * @param {Point} end
 */
function place(range, start, end) {
  const { id, onChange } = rangeState(range);
  native.setRange(id, start[0], start[1], end[0], end[1]);
  onChange?.();
}

/**
 * @param {Range} range
 * @param {Point} start
 */
function setStart(range, start) {
  const end = pointOf(range, true);
  place(range, start, (compare(start, end) ?? 1) > 0 ? start : end);
}

/**
 * @param {Range} range
 * @param {Point} end
 */
function setEnd(range, end) {
  const start = pointOf(range, false);
  place(range, (compare(start, end) ?? 1) > 0 ? end : start, end);
}

/**
 * Removes what the range holds, and collapses it to where that was.
 * @param {Range} range
 * @param {'delete' | 'extract'} action
 */
function takeContents(range, action) {
  const { processContents } = require('./range-contents.js');
  const [start, end] = [pointOf(range, false), pointOf(range, true)];
  let outermost = start[0];
  while (outermost.parentNode && !outermost.parentNode.contains(end[0])) outermost = outermost.parentNode;
  const remaining = start[0].contains(end[0]) ? start : beside(outermost, 1);
  place(range, remaining, remaining);
  return processContents(start, end, action);
}

/**
 * @param {DomNode} startNode
 * @param {number} startOffset
 * @param {DomNode} endNode
 * @param {number} endOffset
 */
function createRange(startNode, startOffset, endNode, endOffset) {
  const range = new Range();
  place(range, [startNode, startOffset], [endNode, endOffset]);
  return range;
}

constants(Range, HOW);
expose({ Range });
module.exports = { beside, checkedPoint, compare, createRange, pointOf, rangeState };
