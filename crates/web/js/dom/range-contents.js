// The algorithms that read and change what lies between two boundary points: https://dom.spec.whatwg.org/#concept-range-extract
const { domError } = require('../core/idl.js');
const { NODE_TYPES, documentOf, isCharacterData, isText } = require('./tree.js');

/** @typedef {import('./range.js').Point} Point */
/** @typedef {'clone' | 'extract' | 'delete'} Action */

const SHOW_ALL = 0xffffffff;

/**
 * @param {DomNode} a
 * @param {DomNode} b
 */
function commonAncestor(a, b) {
  while (!a.contains(b)) a = a.parentNode;
  return a;
}

/**
 * The child of `ancestor` that holds `node`. Null when they are the same.
 * @param {DomNode} ancestor
 * @param {DomNode} node
 */
function childTowards(ancestor, node) {
  if (node === ancestor) return null;
  while (node.parentNode !== ancestor) node = node.parentNode;
  return node;
}

/**
 * Returns a fragment, which is empty for `delete`.
 * @param {Point} start
 * @param {Point} end
 * @param {Action} action
 * @returns {DomNode}
 */
function processContents(start, end, action) {
  const [[startNode, startOffset], [endNode, endOffset]] = [start, end];
  const fragment = documentOf(startNode).createDocumentFragment();
  if (startNode === endNode && startOffset === endOffset) return fragment;
  const ancestor = commonAncestor(startNode, endNode);
  if (isCharacterData(ancestor)) {
    processPart(fragment, ancestor, start, end, action);
    return fragment;
  }
  const [first, last] = [childTowards(ancestor, startNode), childTowards(ancestor, endNode)];
  const stop = last ?? native.childAt(ancestor, endOffset, false);
  const contained = [];
  let child = first ? first.nextSibling : native.childAt(ancestor, startOffset, false);
  for (; child !== stop; child = child.nextSibling) contained.push(child);
  if (action !== 'delete' && contained.some((node) => node.nodeType === NODE_TYPES.DOCUMENT_TYPE_NODE)) {
    throw domError('HierarchyRequestError', 'The Range contains a doctype node.');
  }

  if (first) processPart(fragment, first, start, [first, native.nodeLength(first)], action);
  for (const node of contained) {
    if (action === 'delete') node.parentNode?.removeChild(node);
    else fragment.appendChild(action === 'clone' ? node.cloneNode(true) : node);
  }
  if (last) processPart(fragment, last, [last, 0], end, action);
  return fragment;
}

/**
 * Handles a node that the range covers only part of.
 * @param {DomNode} fragment
 * @param {DomNode} node
 * @param {Point} start
 * @param {Point} end
 * @param {Action} action
 */
function processPart(fragment, node, start, end, action) {
  const copy = action === 'delete' ? null : fragment.appendChild(node.cloneNode(false));
  if (isCharacterData(node)) {
    if (copy) copy.data = node.data.slice(start[1], end[1]);
    if (action !== 'clone') node.deleteData(start[1], end[1] - start[1]);
  } else {
    const contents = processContents(start, end, action);
    copy?.appendChild(contents);
  }
}

/**
 * Returns the point after what it inserted: https://dom.spec.whatwg.org/#concept-range-insert
 * @param {Point} point
 * @param {DomNode} node
 * @returns {Point}
 */
function insertAt([container, offset], node) {
  const splits = isText(container);
  const parent = splits ? container.parentNode : container;
  if (!parent || isCharacterData(parent) || container === node || node.contains(parent)) {
    throw domError('HierarchyRequestError', 'The node may not be inserted at the start of this range.');
  }
  let before = splits ? container.splitText(offset) : native.childAt(container, offset, false);
  if (before === node) before = node.nextSibling;
  parent.insertBefore(node, before);
  return [parent, before?.parentNode === parent ? native.nodeIndex(before) : native.nodeLength(parent)];
}

/**
 * The nodes that start between two points, in tree order, and the character data that each point is inside.
 * @param {Point} start
 * @param {Point} end
 */
function* nodesBetween([startNode, startOffset], [endNode, endOffset]) {
  const root = startNode.getRootNode();
  const nodeAfter = (/** @type {DomNode} */ node, /** @type {number} */ offset) =>
    native.childAt(node, offset, false) ?? native.followingShown(node, root, true, SHOW_ALL);
  const stop = nodeAfter(endNode, endOffset);
  let node = isCharacterData(startNode) ? startNode : nodeAfter(startNode, startOffset);
  for (; node && node !== stop; node = native.followingShown(node, root, false, SHOW_ALL)) yield node;
}

/**
 * The part of a text node's data that lies between two points.
 * @param {DomNode} text
 * @param {Point} start
 * @param {Point} end
 * @returns {string}
 */
const dataBetween = (text, start, end) =>
  text.data.slice(text === start[0] ? start[1] : 0, text === end[0] ? end[1] : undefined);

/**
 * @param {Point} start
 * @param {Point} end
 */
const textBetween = (start, end) =>
  [...nodesBetween(start, end)]
    .filter(isText)
    .map((text) => dataBetween(text, start, end))
    .join('');

module.exports = { commonAncestor, insertAt, processContents, textBetween };
