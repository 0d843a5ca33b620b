// https://html.spec.whatwg.org/multipage/canvas.html#drawing-text-to-the-bitmap
const { expose, illegal, slot } = require('../core/idl.js');

/** The height of capitals and the depth of descenders, in ems: the ink is estimated, not traced. */
const [INK_ASCENT, INK_DESCENT] = [0.72, 0.21];

/** @type {Slot<Record<string, number>>} */
const metricsOf = slot('TextMetrics');

class TextMetrics {
  constructor() {
    illegal();
  }
}

for (const name of [
  'width',
  'actualBoundingBoxLeft',
  'actualBoundingBoxRight',
  'actualBoundingBoxAscent',
  'actualBoundingBoxDescent',
  'fontBoundingBoxAscent',
  'fontBoundingBoxDescent',
  'alphabeticBaseline',
]) {
  Object.defineProperty(TextMetrics.prototype, name, {
    get() {
      return metricsOf(this)[name];
    },
    configurable: true,
  });
}

/**
 * Measures a line, and finds its left end and its baseline from the point it is drawn at.
 * @param {string} text
 * @param {Record<string, any>} state
 */
function placeText(text, { font, textAlign, textBaseline, direction, letterSpacing }, maxWidth = Infinity) {
  const measured = native.measureText(text.replace(/[\t\n\f\r]/g, ' '), font.text, realm.document);
  const { ascent, descent } = measured;
  const width = Math.min(measured.width + parseFloat(letterSpacing) * text.length, maxWidth);
  const atRight = textAlign === 'right' || textAlign === (direction === 'rtl' ? 'start' : 'end');
  const top = (font.size * ascent) / (ascent + descent || 1);
  /** @type {Record<string, number>} */
  const drops = {
    top,
    hanging: 0.8 * ascent,
    middle: top - font.size / 2,
    ideographic: -descent,
    bottom: top - font.size,
  };
  return {
    width,
    ascent,
    descent,
    left: textAlign === 'center' ? -width / 2 : atRight ? -width : 0,
    drop: drops[textBaseline] ?? 0,
  };
}

/**
 * @param {string} text
 * @param {Record<string, any>} state
 */
function measure(text, state) {
  const { width, ascent, descent, left, drop } = placeText(text, state);
  const inked = text.trim() ? state.font.size : 0;
  const metrics = Object.create(TextMetrics.prototype);
  metricsOf.set(metrics, {
    width,
    actualBoundingBoxLeft: 0 - left,
    actualBoundingBoxRight: left + width,
    actualBoundingBoxAscent: inked * INK_ASCENT - drop,
    actualBoundingBoxDescent: (/[gjpqy,;()]/.test(text) ? inked * INK_DESCENT : 0) + drop,
    fontBoundingBoxAscent: ascent - drop,
    fontBoundingBoxDescent: descent + drop,
    alphabeticBaseline: 0 - drop,
  });
  return metrics;
}

expose({ TextMetrics });
module.exports = { measure, placeText };
