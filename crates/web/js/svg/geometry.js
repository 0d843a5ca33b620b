// The members of SVG elements that measure them: https://svgwg.org/svg2-draft/types.html#InterfaceSVGGraphicsElement
const { domError, partial, slot } = require('../core/idl.js');

const IDENTITY = [1, 0, 0, 1, 0, 0];

/** @type {Slot<Record<string, object>>} */
const reflected = slot('animatedGeometry');
const values = () => require('./values.js');

/**
 * The same object each time for an element's attribute.
 * @param {DomNode} element
 * @param {string} attribute
 * @param {(element: DomNode, attribute: string) => object} make
 */
function reflect(element, attribute, make) {
  const known = reflected.peek(element) ?? reflected.set(element, {});
  return (known[attribute] ??= make(element, attribute));
}

/** @param {string[]} attributes */
function lengths(...attributes) {
  const members = {};
  for (const attribute of attributes) {
    Object.defineProperty(members, attribute, {
      get() {
        return reflect(this, attribute, require('./lengths.js').animatedLength);
      },
      enumerable: true,
      configurable: true,
    });
  }
  return members;
}

partial(
  ['SVGSVGElement', 'SVGRectElement', 'SVGImageElement', 'SVGUseElement', 'SVGForeignObjectElement'],
  lengths('x', 'y', 'width', 'height'),
);
partial(['SVGRectElement', 'SVGEllipseElement'], lengths('rx', 'ry'));
partial(['SVGCircleElement', 'SVGEllipseElement'], lengths('cx', 'cy'));
partial('SVGCircleElement', lengths('r'));
partial(['SVGLineElement', 'SVGLinearGradientElement'], lengths('x1', 'y1', 'x2', 'y2'));
partial(['SVGPatternElement', 'SVGMaskElement', 'SVGFilterElement'], lengths('x', 'y', 'width', 'height'));
partial('SVGRadialGradientElement', lengths('cx', 'cy', 'r', 'fx', 'fy', 'fr'));
partial('SVGMarkerElement', lengths('refX', 'refY', 'markerWidth', 'markerHeight'));

partial(['SVGPolygonElement', 'SVGPolylineElement'], {
  get points() {
    return require('./lists.js').pointList(this.getAttribute('points'));
  },
});

partial(['SVGSVGElement', 'SVGSymbolElement', 'SVGMarkerElement', 'SVGPatternElement'], {
  get viewBox() {
    return values().animatedRect(this.getAttribute('viewBox'));
  },
});

partial('SVGGraphicsElement', {
  get transform() {
    return reflect(this, 'transform', require('./transforms.js').animatedTransformList);
  },

  get nearestViewportElement() {
    return this.viewportElement;
  },

  getBBox() {
    return values().makeRect(native.svgBoundingBox(this));
  },

  getCTM() {
    return values().makeMatrix(native.svgViewportMatrix(this));
  },

  getScreenCTM() {
    return values().makeMatrix(native.svgScreenMatrix(this));
  },
});

partial('SVGGeometryElement', {
  getTotalLength() {
    return native.svgPathLength(this);
  },

  /** @param {number} distance */
  getPointAtLength(distance) {
    const point = native.svgPointAtLength(this, distance);
    if (!point) throw domError('InvalidStateError', "The element's path is empty.");
    return values().makePoint(point);
  },
});

partial('SVGTextContentElement', {
  getNumberOfChars() {
    return this.textContent.trim().replace(/\s+/g, ' ').length;
  },

  getComputedTextLength() {
    return native.svgTextLength(this);
  },

  /**
   * @param {number} start
   * @param {number} count
   */
  getSubStringLength(start, count) {
    const text = this.textContent.trim().replace(/\s+/g, ' ');
    if (start >= text.length) throw domError('IndexSizeError', `The charnum provided (${start}) is out of range.`);
    const font = ['style', 'weight', 'size', 'family'].map((part) => native.computedValue(this, `font-${part}`));
    return native.measureText(text.slice(start, start + count), font.join(' '), realm.document).width;
  },
});

partial('SVGSVGElement', {
  createSVGPoint() {
    return values().makePoint([0, 0]);
  },

  createSVGLength() {
    return require('./lengths.js').animatedLength(this.ownerDocument.createElementNS(this.namespaceURI, 'rect'), 'x')
      .baseVal;
  },

  createSVGRect() {
    return values().makeRect([0, 0, 0, 0]);
  },

  createSVGMatrix() {
    return values().makeMatrix(IDENTITY);
  },

  createSVGTransform() {
    return require('./transforms.js').fromMatrix(values().makeMatrix(IDENTITY));
  },

  /** @param {any} matrix */
  createSVGTransformFromMatrix(matrix) {
    return require('./transforms.js').fromMatrix(matrix);
  },
});
