// https://svgwg.org/svg2-draft/types.html#InterfaceSVGElement
const { builtin, expose, illegal, slot } = require('../core/idl.js');

/** @type {Slot<{ element: DomNode, attribute: string }>} */
const state = slot('SVGAnimatedString');
/** @type {Slot<Record<string, SVGAnimatedString>>} */
const stringsOf = slot('animatedStrings');

class SVGAnimatedString {
  constructor() {
    illegal();
  }

  get baseVal() {
    const { element, attribute } = state(this);
    return element.getAttribute(attribute) ?? element.getAttribute(`xlink:${attribute}`) ?? '';
  }

  set baseVal(value) {
    const { element, attribute } = state(this);
    element.setAttribute(attribute, value);
  }

  get animVal() {
    return this.baseVal;
  }
}

/**
 * The same object each time for an element's attribute.
 * @param {DomNode} element
 * @param {string} attribute
 */
function animatedString(element, attribute) {
  const strings = stringsOf.peek(element) ?? stringsOf.set(element, {});
  if (!strings[attribute])
    state.set((strings[attribute] = Object.create(SVGAnimatedString.prototype)), { element, attribute });
  return strings[attribute];
}

class SVGElement extends builtin('Element') {
  get className() {
    return animatedString(this, 'class');
  }

  get ownerSVGElement() {
    return nearestAncestor(this, ['svg']);
  }

  get viewportElement() {
    return nearestAncestor(this, ['svg', 'symbol']);
  }
}

/**
 * Stops at a `foreignObject`, whose contents start anew.
 * @param {DomNode} element
 * @param {string[]} names
 */
function nearestAncestor(element, names) {
  for (let node = element.parentElement; node && node.localName !== 'foreignObject'; node = node.parentElement) {
    if (node.namespaceURI === element.namespaceURI && names.includes(node.localName)) return node;
  }
  return null;
}

class SVGGraphicsElement extends SVGElement {}

class SVGGeometryElement extends SVGGraphicsElement {}

expose({ SVGAnimatedString, SVGElement, SVGGraphicsElement, SVGGeometryElement });
module.exports = { SVGElement, SVGGeometryElement, SVGGraphicsElement, animatedString };
