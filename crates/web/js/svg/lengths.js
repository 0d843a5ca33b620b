// https://svgwg.org/svg2-draft/types.html#InterfaceSVGLength
const { constants, expose, illegal, slot } = require('../core/idl.js');
const { defineFields, instantiate } = require('../view/fields.js');

/** The suffix of each unit, in the order of the `SVG_LENGTHTYPE` constants after the unknown one. */
const UNITS = ['', '%', 'em', 'ex', 'px', 'cm', 'mm', 'in', 'pt', 'pc'];

/** @type {Slot<{ element: DomNode, attribute: string }>} */
const state = slot('SVGLength');
const animated = slot('SVGAnimated');

/** @param {SVGLength} length */
function textOf(length) {
  const { element, attribute } = state(length);
  const fills = element.localName === 'svg' && (attribute === 'width' || attribute === 'height');
  return element.getAttribute(attribute)?.trim() ?? (fills ? '100%' : '0');
}

class SVGLength {
  constructor() {
    illegal();
  }

  get unitType() {
    return UNITS.indexOf(textOf(this).replace(/^.*\d/, '')) + 1;
  }

  get value() {
    const { element, attribute } = state(this);
    if (element.localName === 'svg' && !element.ownerSVGElement && textOf(this).endsWith('%')) {
      return native.observedBoxes(element)[attribute === 'width' ? 2 : 3];
    }
    return native.svgLength(element, attribute) ?? 0;
  }

  set value(value) {
    this.valueAsString = `${+value}`;
  }

  get valueInSpecifiedUnits() {
    return parseFloat(textOf(this)) || 0;
  }

  set valueInSpecifiedUnits(value) {
    this.newValueSpecifiedUnits(this.unitType, value);
  }

  get valueAsString() {
    return textOf(this);
  }

  set valueAsString(text) {
    const { element, attribute } = state(this);
    element.setAttribute(attribute, text);
  }

  /**
   * @param {number} unitType
   * @param {number} value
   */
  newValueSpecifiedUnits(unitType, value) {
    this.valueAsString = `${+value}${UNITS[unitType - 1] ?? ''}`;
  }
}
const UNIT_NAMES = ['UNKNOWN', 'NUMBER', 'PERCENTAGE', 'EMS', 'EXS', 'PX', 'CM', 'MM', 'IN', 'PT', 'PC'];
constants(SVGLength, Object.fromEntries(UNIT_NAMES.map((name, index) => [`SVG_LENGTHTYPE_${name}`, index])));

class SVGAnimatedLength {
  constructor() {
    illegal();
  }
}
defineFields(SVGAnimatedLength, animated, ['baseVal', 'animVal']);

/**
 * @param {DomNode} element
 * @param {string} attribute
 */
function animatedLength(element, attribute) {
  const length = instantiate(SVGLength, state, { element, attribute });
  return instantiate(SVGAnimatedLength, animated, { baseVal: length, animVal: length });
}

expose({ SVGLength, SVGAnimatedLength });
module.exports = { animatedLength };
