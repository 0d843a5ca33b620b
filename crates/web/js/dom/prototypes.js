// Chooses the interface of a node when it is first wrapped.
const { builtin } = require('../core/idl.js');
const { HTML, MATHML, NODE_TYPES, SVG } = require('./tree.js');

const INTERFACES = {
  [NODE_TYPES.ATTRIBUTE_NODE]: 'Attr',
  [NODE_TYPES.TEXT_NODE]: 'Text',
  [NODE_TYPES.CDATA_SECTION_NODE]: 'CDATASection',
  [NODE_TYPES.PROCESSING_INSTRUCTION_NODE]: 'ProcessingInstruction',
  [NODE_TYPES.COMMENT_NODE]: 'Comment',
  [NODE_TYPES.DOCUMENT_TYPE_NODE]: 'DocumentType',
};

/**
 * @param {string} namespace
 * @param {string} localName
 */
function elementInterface(namespace, localName) {
  if (namespace === HTML) return require('../html/interfaces.js').interfaceFor(localName);
  if (namespace === SVG) return require('../svg/interfaces.js').interfaceFor(localName);
  return builtin(namespace === MATHML ? 'MathMLElement' : 'Element');
}

/**
 * @param {number} nodeType
 * @param {string} namespace
 * @param {string} localName `#shadow-root` for a shadow root.
 * @param {string} contentType
 */
function prototypeFor(nodeType, namespace, localName, contentType) {
  switch (nodeType) {
    case NODE_TYPES.ELEMENT_NODE:
      return elementInterface(namespace, localName).prototype;
    case NODE_TYPES.DOCUMENT_NODE:
      return builtin(contentType.endsWith('xml') ? 'XMLDocument' : 'HTMLDocument').prototype;
    case NODE_TYPES.DOCUMENT_FRAGMENT_NODE:
      return builtin(localName === '#shadow-root' ? 'ShadowRoot' : 'DocumentFragment').prototype;
    default:
      return builtin(INTERFACES[nodeType]).prototype;
  }
}

module.exports = { prototypeFor };
