// https://drafts.csswg.org/cssom-view/#dom-mouseevent-offsetx
const { SVG } = require('../core/namespaces.js');

/** Whether the element is drawn by an `<svg>` around it, and so has no CSS box. @param {DomNode} element */
function isInsideSvg({ namespaceURI, parentNode }) {
  return namespaceURI === SVG && parentNode?.namespaceURI === SVG && parentNode.localName !== 'foreignObject';
}

/**
 * A point of the viewport, from the padding edge of an element's box and before any scaling.
 * @param {DomNode} element
 * @param {number} x
 * @param {number} y
 */
function localPoint(element, x, y) {
  let box = element;
  while (isInsideSvg(box)) box = box.parentNode;
  const [left, top, drawnWidth, drawnHeight] = native.boundingRect(box);
  const [, , , , width, height] = native.observedBoxes(box);
  return [
    (x - left) * (width && drawnWidth ? width / drawnWidth : 1) - box.clientLeft,
    (y - top) * (height && drawnHeight ? height / drawnHeight : 1) - box.clientTop,
  ];
}

module.exports = { localPoint };
