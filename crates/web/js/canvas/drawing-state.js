// https://html.spec.whatwg.org/multipage/canvas.html#drawing-state
const { slot } = require('../core/idl.js');
const { IDENTITY } = require('./matrix.js');
const { parseColor, toStyle } = require('./paints.js');

/**
 * `state` holds the properties below, with `matrix`, `dash` and `clips`. Its values are replaced, never changed.
 * @typedef {{ canvas: any, bitmap: import('./bitmap.js').CanvasBitmap, state: Record<string, any>, saved: Record<string, any>[] }} Context
 */

/** @type {Slot<Context>} */
const contextOf = slot('CanvasRenderingContext2D');

/** @type {(accepts: (number: number) => boolean) => (value: any) => number | undefined} */
const number = (accepts) => (value) => (Number.isFinite(+value) && accepts(+value) ? +value : undefined);

/** @type {(keywords: string) => (value: any) => string | undefined} */
const oneOf = (keywords) => {
  const known = keywords.split(/\s+/);
  return (value) => (known.includes(`${value}`) ? `${value}` : undefined);
};

const FONT = /^\s*((?:[\w-]+\s+)*?)([\d.]+)(px|pt|r?em|%)(?:\s*\/\s*\S+)?\s+(\S.*)$/i;
/** @type {Record<string, number>} */
const PIXELS_IN = { px: 1, pt: 4 / 3, em: 10, rem: 16, '%': 0.1 };

/**
 * Reads the `font` shorthand, and writes it as the getter gives it.
 * @param {any} value
 */
function toFont(value) {
  const [, prefix, amount, unit, family] = FONT.exec(`${value}`) ?? [];
  if (!family) return undefined;
  const size = Number((Number(amount) * PIXELS_IN[unit.toLowerCase()]).toFixed(4));
  const words = prefix.split(/\s+/).filter((word) => word && word !== 'normal' && word !== '400');
  const families = family
    .replace(/'/g, '"')
    .replace(/"([\w-]+)"/g, '$1')
    .replace(/\s*,\s*/g, ', ');
  return {
    size,
    text: [...words.map((word) => (word === '700' ? 'bold' : word)), `${size}px`, families.trim()].join(' '),
  };
}

const anyNumber = number(() => true);
const positive = number((value) => value > 0);
/** @param {any} value */
const length = (value) => (/^-?[\d.]+[a-z]+$/.test(value) ? `${value}` : undefined);

/**
 * Each property's first value, and what it makes of an assigned one: undefined to ignore it.
 * @type {Record<string, [any, (value: any) => any]>}
 */
const PROPERTIES = {
  fillStyle: ['black', toStyle],
  strokeStyle: ['black', toStyle],
  globalAlpha: [1, number((value) => value >= 0 && value <= 1)],
  globalCompositeOperation: [
    'source-over',
    oneOf(`source-over source-in source-out source-atop destination-over destination-in destination-out destination-atop
      lighter copy xor multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference
      exclusion hue saturation color luminosity`),
  ],
  imageSmoothingEnabled: [true, Boolean],
  imageSmoothingQuality: ['low', oneOf('low medium high')],
  lineWidth: [1, positive],
  lineCap: ['butt', oneOf('butt round square')],
  lineJoin: ['miter', oneOf('miter round bevel')],
  miterLimit: [10, positive],
  lineDashOffset: [0, anyNumber],
  shadowOffsetX: [0, anyNumber],
  shadowOffsetY: [0, anyNumber],
  shadowBlur: [0, number((value) => value >= 0)],
  shadowColor: ['transparent', (value) => parseColor(`${value}`)],
  font: ['10px sans-serif', toFont],
  textAlign: ['start', oneOf('start end left right center')],
  textBaseline: ['alphabetic', oneOf('top hanging middle alphabetic ideographic bottom')],
  direction: ['ltr', oneOf('ltr rtl inherit')],
  letterSpacing: ['0px', length],
  wordSpacing: ['0px', length],
  fontKerning: ['auto', oneOf('auto normal none')],
  textRendering: ['auto', oneOf('auto optimizeSpeed optimizeLegibility geometricPrecision')],
};

/** @type {Record<string, any>} */
const INITIAL_STATE = { matrix: IDENTITY, dash: [], clips: [] };
const STATE_PROPERTIES = {};

for (const [name, [initial, convert]] of Object.entries(PROPERTIES)) {
  INITIAL_STATE[name] = convert(initial);
  Object.defineProperty(STATE_PROPERTIES, name, {
    get() {
      const value = contextOf(this).state[name];
      return value.text ?? value;
    },
    set(value) {
      const { state } = contextOf(this);
      state[name] = convert(value) ?? state[name];
    },
    enumerable: true,
    configurable: true,
  });
}

module.exports = { INITIAL_STATE, STATE_PROPERTIES, contextOf };
