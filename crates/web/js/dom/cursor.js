// A position that the DOM keeps up to date as the tree changes, for as long as its owner lives.
const owners = new FinalizationRegistry(native.removeCursor);

/**
 * @param {object} owner
 * @param {DomNode} node
 */
function createCursor(owner, node) {
  const id = native.addCursor(node);
  owners.register(owner, id);
  return id;
}

module.exports = { createCursor };
