// https://dom.spec.whatwg.org/#interface-nodefilter
const { constants, domError, expose, illegal } = require('../core/idl.js');

/**
 * What tree walkers and node iterators share.
 * @typedef {{ root: DomNode, whatToShow: number, filter: any, active: boolean }} Traversal
 */

const [ACCEPT, REJECT, SKIP] = [1, 2, 3];

const NodeFilter = () => illegal();

constants(NodeFilter, {
  FILTER_ACCEPT: ACCEPT,
  FILTER_REJECT: REJECT,
  FILTER_SKIP: SKIP,
  SHOW_ALL: 0xffffffff,
  SHOW_ELEMENT: 0x1,
  SHOW_ATTRIBUTE: 0x2,
  SHOW_TEXT: 0x4,
  SHOW_CDATA_SECTION: 0x8,
  SHOW_ENTITY_REFERENCE: 0x10,
  SHOW_ENTITY: 0x20,
  SHOW_PROCESSING_INSTRUCTION: 0x40,
  SHOW_COMMENT: 0x80,
  SHOW_DOCUMENT: 0x100,
  SHOW_DOCUMENT_TYPE: 0x200,
  SHOW_DOCUMENT_FRAGMENT: 0x400,
  SHOW_NOTATION: 0x800,
});

/**
 * @param {DomNode} root
 * @param {number} whatToShow
 * @param {any} filter
 * @returns {Traversal}
 */
const traversal = (root, whatToShow, filter) => ({ root, whatToShow: whatToShow >>> 0, filter, active: false });

/**
 * https://dom.spec.whatwg.org/#concept-node-filter
 * @param {Traversal} state
 * @param {DomNode} node
 */
function judge(state, node) {
  const { filter } = state;
  if (state.active) throw domError('InvalidStateError', "Filter function can't be recursive");
  if (!(state.whatToShow & (1 << (node.nodeType - 1)))) return SKIP;
  if (!filter) return ACCEPT;
  state.active = true;
  try {
    return (typeof filter === 'function' ? filter(node) : filter.acceptNode(node)) & 0xffff;
  } finally {
    state.active = false;
  }
}

expose({ NodeFilter });
module.exports = { ACCEPT, REJECT, SKIP, judge, traversal };
