// Names and small checks that the files of this folder share.
const { HTML, MATHML, SVG } = require('../core/namespaces.js');

const NODE_TYPES = {
  ELEMENT_NODE: 1,
  ATTRIBUTE_NODE: 2,
  TEXT_NODE: 3,
  CDATA_SECTION_NODE: 4,
  ENTITY_REFERENCE_NODE: 5,
  ENTITY_NODE: 6,
  PROCESSING_INSTRUCTION_NODE: 7,
  COMMENT_NODE: 8,
  DOCUMENT_NODE: 9,
  DOCUMENT_TYPE_NODE: 10,
  DOCUMENT_FRAGMENT_NODE: 11,
  NOTATION_NODE: 12,
};

/** @param {DomNode} node */
const isText = ({ nodeType }) => nodeType === NODE_TYPES.TEXT_NODE || nodeType === NODE_TYPES.CDATA_SECTION_NODE;

/** @param {DomNode} node */
const isCharacterData = (node) =>
  isText(node) || node.nodeType === NODE_TYPES.COMMENT_NODE || node.nodeType === NODE_TYPES.PROCESSING_INSTRUCTION_NODE;

/**
 * @param {DomNode} node
 * @returns {DomNode}
 */
const documentOf = (node) => node.ownerDocument ?? node;

/**
 * Checks an argument of type `Node`.
 * @param {any} value
 * @returns {DomNode}
 */
function toNode(value) {
  if (!native.isNode(value)) throw new TypeError("parameter is not of type 'Node'.");
  return value;
}

/**
 * Gives a node that a constructor made the prototype of the subclass being constructed.
 * @param {DomNode} node
 * @param {Function} newTarget
 * @returns {any}
 */
const constructed = (node, newTarget) => Object.setPrototypeOf(node, newTarget.prototype);

const PARENT_METHODS = ['append', 'prepend', 'replaceChildren'];
const CHILD_METHODS = ['after', 'before', 'remove', 'replaceWith'];

/**
 * Hides members from the scope of `on*` attributes, so that `onclick="remove()"` still calls the page's function.
 * @param {Function} Interface
 * @param {string[]} names
 */
function unscopable(Interface, names) {
  const value = Object.setPrototypeOf(Object.fromEntries(names.map((name) => [name, true])), null);
  Object.defineProperty(Interface.prototype, Symbol.unscopables, { value, configurable: true });
}

/**
 * Adds a getter for each field of an object's internal state.
 * @param {Function} Interface
 * @param {(object: any) => any} stateOf
 * @param {string[]} names
 */
function fieldGetters(Interface, stateOf, names) {
  for (const name of names) {
    const get = /** @this {object} */ function () {
      return stateOf(this)[name];
    };
    Object.defineProperty(Interface.prototype, name, { get, configurable: true });
  }
}

module.exports = {
  CHILD_METHODS,
  HTML,
  MATHML,
  NODE_TYPES,
  PARENT_METHODS,
  SVG,
  constructed,
  documentOf,
  fieldGetters,
  isCharacterData,
  isText,
  toNode,
  unscopable,
};
