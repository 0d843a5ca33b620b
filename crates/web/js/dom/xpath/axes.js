// https://www.w3.org/TR/1999/REC-xpath-19991116/#axes
const { HTML, NODE_TYPES, isText } = require('../tree.js');

const SHOW_ALL = 0xffffffff;

/**
 * @param {DomNode | null} first
 * @param {(node: DomNode) => DomNode | null} next
 */
function chain(first, next) {
  const nodes = [];
  for (let node = first; node; node = next(node)) nodes.push(node);
  return nodes;
}

/** @param {DomNode} node */
const parentOf = (node) => node.parentNode ?? node.ownerElement ?? null;

/** @param {DomNode} root */
const subtree = (root) => chain(root, (node) => native.followingShown(node, root, false, SHOW_ALL));

/** @param {DomNode} node */
const later = (node) => chain(node.nextSibling, (sibling) => sibling.nextSibling);

/** @param {DomNode} node */
const earlier = (node) => chain(node.previousSibling, (sibling) => sibling.previousSibling);

/** @param {DomNode} node */
function attributesOf(node) {
  const attributes = [];
  const count = node.nodeType === NODE_TYPES.ELEMENT_NODE ? native.attributeCount(node) : 0;
  for (let index = 0; index < count; index++) attributes.push(native.attributeAt(node, index));
  return attributes;
}

/** @type {Record<string, (node: DomNode) => DomNode[]>} Each lists the nearest node first. */
const AXES = {
  self: (node) => [node],
  child: (node) => chain(node.firstChild, (child) => child.nextSibling),
  parent: (node) => chain(parentOf(node), () => null),
  attribute: attributesOf,
  ancestor: (node) => chain(parentOf(node), parentOf),
  'ancestor-or-self': (node) => chain(node, parentOf),
  descendant: (node) => subtree(node).slice(1),
  'descendant-or-self': subtree,
  'following-sibling': later,
  'preceding-sibling': earlier,
  following: (node) => chain(node, parentOf).flatMap(later).flatMap(subtree),
  preceding: (node) =>
    chain(node, parentOf)
      .flatMap(earlier)
      .flatMap((sibling) => subtree(sibling).reverse()),
  // The DOM has no namespace nodes.
  namespace: () => [],
};

/**
 * @param {DomNode} node
 * @param {import('./parser.js').Step} step
 */
function passesTest(node, { axis, test: { kind, name, namespace } }) {
  if (kind === 'node') return true;
  if (kind === 'text') return isText(node);
  const { nodeType } = node;
  if (kind === 'comment') return nodeType === NODE_TYPES.COMMENT_NODE;
  if (kind !== 'name') return nodeType === NODE_TYPES.PROCESSING_INSTRUCTION_NODE && (!name || node.target === name);
  if (nodeType !== (axis === 'attribute' ? NODE_TYPES.ATTRIBUTE_NODE : NODE_TYPES.ELEMENT_NODE)) return false;
  if (name === '*') return namespace === undefined || node.namespaceURI === namespace;
  if (namespace !== undefined) return node.namespaceURI === namespace && node.localName === name;
  // https://html.spec.whatwg.org/multipage/infrastructure.html#interactions-with-xpath-and-xslt
  if ((node.ownerElement ?? node).namespaceURI === HTML && node.ownerDocument.contentType === 'text/html') {
    return node.localName === name.toLowerCase();
  }
  return node.namespaceURI === null && node.localName === name;
}

module.exports = { AXES, passesTest };
