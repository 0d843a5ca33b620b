// https://html.spec.whatwg.org/multipage/scripting.html#the-slot-element
const { builtin, expose } = require('../core/idl.js');
const { reflect, string } = require('../html/reflect.js');
const { HTML, NODE_TYPES, isText } = require('./tree.js');

class HTMLSlotElement extends builtin('HTMLElement') {
  /** @param {{ flatten?: boolean }} [options] */
  assignedNodes(options = undefined) {
    return options?.flatten ? flattened(this) : native.assignedNodes(this);
  }

  /** @param {{ flatten?: boolean }} [options] */
  assignedElements(options = undefined) {
    return (options?.flatten ? flattened(this) : native.assignedNodes(this)).filter(isElement);
  }

  /** @param {...DomNode} nodes */
  assign(...nodes) {
    if (!nodes.every(isSlottable)) throw new TypeError("The provided value is not of type '(Element or Text)'.");
    native.assignManually(this, nodes);
  }
}

/** @param {DomNode} node */
const isElement = (node) => node.nodeType === NODE_TYPES.ELEMENT_NODE;

/** @param {DomNode} node */
const isSlottable = (node) => isElement(node) || isText(node);

/** @param {DomNode} node */
const isShadowSlot = (node) =>
  node.localName === 'slot' && node.namespaceURI === HTML && native.shadowMode(node.getRootNode()) !== null;

/**
 * https://dom.spec.whatwg.org/#find-flattened-slotables
 * @param {DomNode} slot
 * @returns {DomNode[]}
 */
function flattened(slot) {
  if (!isShadowSlot(slot)) return [];
  const assigned = native.assignedNodes(slot);
  const nodes = assigned.length > 0 ? assigned : [...slot.childNodes].filter(isSlottable);
  return nodes.flatMap((node) => (isShadowSlot(node) ? flattened(node) : [node]));
}

reflect(HTMLSlotElement, { name: string });
expose({ HTMLSlotElement });
