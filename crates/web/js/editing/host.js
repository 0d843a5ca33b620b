// https://html.spec.whatwg.org/multipage/interaction.html#editing-host

/**
 * The outermost element of the editable region that the node is in, or null.
 * @param {DomNode} node
 * @returns {DomNode | null}
 */
function editingHost(node) {
  let host = null;
  for (
    let element = node.nodeType === 1 ? node : node.parentElement;
    element?.isContentEditable;
    element = element.parentElement
  ) {
    host = element;
    if (element === element.ownerDocument.body) break;
  }
  return host;
}

/** @param {DomNode} node */
const isBlock = (node) =>
  node.nodeType === 1 && !/^(inline|contents|none|ruby|$)/.test(native.computedValue(node, 'display'));

/**
 * The innermost block around the node, at most the host.
 * @param {DomNode} node
 * @param {DomNode} host
 */
function blockOf(node, host) {
  let block = node;
  while (block !== host && !isBlock(block)) block = block.parentNode;
  return block;
}

/** @param {DomNode} element */
const keepsSpaces = (element) =>
  /^(preserve|break-spaces)$/.test(native.computedValue(element, 'white-space-collapse'));

/** @param {DomNode} node */
function indexOf(node) {
  let index = 0;
  for (let sibling = node.previousSibling; sibling; sibling = sibling.previousSibling) index++;
  return index;
}

module.exports = { blockOf, editingHost, indexOf, isBlock, keepsSpaces };
