// https://drafts.csswg.org/cssom-view/#extensions-to-the-document-interface
const { partial } = require('../core/idl.js');

/**
 * @param {DomNode} scope A document or shadow root.
 * @param {number} x
 * @param {number} y
 */
function elementsAt(scope, x, y) {
  if (!Number.isFinite(+x + +y)) throw new TypeError('The provided double value is non-finite.');
  const hits = native.hitTestAll(scope.ownerDocument ?? scope, x, y);
  return [...new Set(hits.map((element) => retarget(element, scope)))];
}

/**
 * https://dom.spec.whatwg.org/#retarget
 * @param {DomNode} node
 * @param {DomNode} scope
 * @returns {DomNode}
 */
function retarget(node, scope) {
  const root = node.getRootNode();
  let around = scope;
  while (around !== root && around.nodeType === 11) around = around.host.getRootNode();
  return around === root || root.nodeType !== 11 ? node : retarget(root.host, scope);
}

partial(['Document', 'ShadowRoot'], {
  /**
   * @param {number} x
   * @param {number} y
   */
  elementFromPoint(x, y) {
    return elementsAt(this, x, y)[0] ?? null;
  },

  /**
   * @param {number} x
   * @param {number} y
   */
  elementsFromPoint(x, y) {
    return elementsAt(this, x, y);
  },
});

partial('Document', {
  caretRangeFromPoint(x = 0, y = 0) {
    const caret = native.caretAt(this, x, y);
    if (!caret) return null;
    const range = this.createRange();
    range.setStart(...caret);
    range.collapse(true);
    return range;
  },

  /**
   * @param {number} x
   * @param {number} y
   */
  caretPositionFromPoint(x, y) {
    const caret = native.caretAt(this, x, y);
    return caret && require('./caret-position.js').caretPosition(...caret);
  },
});
