// https://drafts.csswg.org/cssom-view/#extensions-to-the-range-interface
const { partial } = require('../core/idl.js');
const { DOMRect, rectList } = require('./dom-rect.js');

const TEXT_NODE = 3;

/**
 * The rectangles of the outermost selected elements, and of all selected text.
 * @param {any} range
 */
function rectsOf(range) {
  const { startContainer, startOffset, endContainer, endOffset } = range;
  /** @type {RectNumbers[]} */
  const rects = [];
  /**
   * @param {DomNode} node
   * @param {boolean} insideSelected
   */
  function visit(node, insideSelected) {
    if (node.nodeType === TEXT_NODE) {
      const start = node === startContainer ? startOffset : 0;
      rects.push(...native.textRects(node, start, node === endContainer ? endOffset : node.length));
      return;
    }
    const isSelected = insideSelected || (!node.contains(startContainer) && !node.contains(endContainer));
    if (isSelected && !insideSelected) rects.push(...native.clientRects(node));
    for (let child = node.firstChild; child; child = child.nextSibling) {
      if (isSelected || range.intersectsNode(child)) visit(child, isSelected);
    }
  }
  visit(range.commonAncestorContainer, false);
  return rects;
}

partial('Range', {
  getClientRects() {
    return rectList(rectsOf(this));
  },

  getBoundingClientRect() {
    const all = rectsOf(this);
    const sized = all.filter(([, , width, height]) => width && height);
    if (!sized.length) return new DOMRect(...(all[0] ?? []));
    const left = Math.min(...sized.map(([x]) => x));
    const top = Math.min(...sized.map(([, y]) => y));
    const right = Math.max(...sized.map(([x, , width]) => x + width));
    const bottom = Math.max(...sized.map(([, y, , height]) => y + height));
    return new DOMRect(left, top, right - left, bottom - top);
  },
});
