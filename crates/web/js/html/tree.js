// Small questions about the tree that HTML's algorithms keep asking.
const { HTML } = require('../core/namespaces.js');

/**
 * @param {DomNode | null | undefined} node
 * @param {string} localName
 */
const isHtml = (node, localName) => node?.localName === localName && node.namespaceURI === HTML;

/**
 * @param {DomNode} parent
 * @param {...string} localNames
 */
function childrenNamed(parent, ...localNames) {
  /** @type {DomNode[]} */
  const found = [];
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
    if (localNames.includes(child.localName)) found.push(child);
  }
  return found;
}

/**
 * @param {DomNode} parent
 * @param {string} localName
 * @returns {DomNode | null}
 */
function firstChildNamed(parent, localName) {
  let child = parent.firstElementChild;
  while (child && !isHtml(child, localName)) child = child.nextElementSibling;
  return child;
}

/**
 * The descendants that match, as an array.
 * @param {DomNode} root
 * @param {string} selector
 * @returns {DomNode[]}
 */
const queryAll = (root, selector) => Array.from(root.querySelectorAll(selector));

/**
 * The first element with this id in the same tree as `node`, connected or not.
 * @param {DomNode} node
 * @param {string} id
 * @returns {DomNode | null}
 */
function elementById(node, id) {
  const root = node.getRootNode();
  if (root.nodeType !== 1) return root.getElementById(id);
  return [root, ...queryAll(root, '[id]')].find((element) => element.getAttribute('id') === id) ?? null;
}

/**
 * Whether `node` is `ancestor` or lies under it in the flat tree.
 * @param {DomNode} ancestor
 * @param {DomNode | null} node
 */
function flatContains(ancestor, node) {
  while (node && node !== ancestor) node = native.flatParent(node);
  return node !== null;
}

/**
 * https://infra.spec.whatwg.org/#strip-and-collapse-ascii-whitespace
 * @param {string} text
 */
const collapseWhitespace = (text) => text.replace(/[\t\n\f\r ]+/g, ' ').replace(/^ | $/g, '');

module.exports = {
  childrenNamed,
  collapseWhitespace,
  elementById,
  firstChildNamed,
  flatContains,
  isHtml,
  queryAll,
};
