// https://html.spec.whatwg.org/multipage/form-elements.html#the-progress-element
// https://html.spec.whatwg.org/multipage/form-elements.html#the-meter-element
const { expose } = require('../core/idl.js');
const { HTMLElement } = require('../html/html-element.js');
const { clamp, parseFloatingPoint, toDouble } = require('../html/microsyntax.js');
const { converted, reflect } = require('../html/reflect.js');
const { LABELS, include } = require('./mixins.js');

class HTMLProgressElement extends HTMLElement {
  get position() {
    const { value, max } = progressOf(this);
    return this.hasAttribute('value') ? value / max : -1;
  }
}

class HTMLMeterElement extends HTMLElement {}

/**
 * @param {DomNode} gauge
 * @param {string} attribute
 */
const numberIn = (gauge, attribute) => parseFloatingPoint(gauge.getAttribute(attribute));

/** @param {DomNode} progress */
function progressOf(progress) {
  const max = Math.max(numberIn(progress, 'max') ?? 0, 0) || 1;
  return { max, value: clamp(numberIn(progress, 'value') ?? 0, 0, max) };
}

/** @param {DomNode} meter */
function meterOf(meter) {
  const min = numberIn(meter, 'min') ?? 0;
  const max = Math.max(numberIn(meter, 'max') ?? 1, min);
  const low = clamp(numberIn(meter, 'low') ?? min, min, max);
  return {
    min,
    max,
    low,
    high: clamp(numberIn(meter, 'high') ?? max, low, max),
    value: clamp(numberIn(meter, 'value') ?? 0, min, max),
    optimum: clamp(numberIn(meter, 'optimum') ?? (min + max) / 2, min, max),
  };
}

/**
 * A number that is read together with the others that bound it.
 * @param {(gauge: DomNode) => Record<string, number>} readAll
 * @returns {import('../html/reflect.js').Kind}
 */
const bounded = (readAll) => (attribute) =>
  converted(
    (_, gauge) => readAll(gauge)[attribute],
    (value) => `${toDouble(value)}`,
  )(attribute);

const [ofProgress, ofMeter] = [bounded(progressOf), bounded(meterOf)];
include(HTMLProgressElement, LABELS);
include(HTMLMeterElement, LABELS);
reflect(HTMLProgressElement, { value: ofProgress, max: ofProgress });
reflect(HTMLMeterElement, {
  value: ofMeter,
  min: ofMeter,
  max: ofMeter,
  low: ofMeter,
  high: ofMeter,
  optimum: ofMeter,
});

expose({ HTMLProgressElement, HTMLMeterElement });
