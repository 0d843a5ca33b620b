// https://html.spec.whatwg.org/multipage/canvas.html#fill-and-stroke-styles
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { toDouble } = require('../html/microsyntax.js');
const { IDENTITY, matrixFrom } = require('./matrix.js');

const MAX_CACHED_COLORS = 1024;

/** @typedef {{ text: string, color: number[] }} Color */
/** @typedef {import('./bitmap.js').Picture} Picture */

/** @type {Slot<{ shape: Record<string, number[]>, stops: [number, number[]][] }>} */
const gradientOf = slot('CanvasGradient');
/** @type {Slot<{ picture: Picture, repeat: boolean[], matrix: import('./matrix.js').Matrix }>} */
const patternOf = slot('CanvasPattern');

/** @type {Map<string, Color | null>} */
const colors = new Map();

/**
 * https://html.spec.whatwg.org/multipage/canvas.html#serialisation-of-a-color
 * @param {number[]} color
 */
function serialize([red, green, blue, alpha]) {
  if (alpha === 255) return `#${[red, green, blue].map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
  const short = Number((alpha / 255).toFixed(2));
  return `rgba(${red}, ${green}, ${blue}, ${Math.round(short * 255) === alpha ? short : (alpha / 255).toFixed(3)})`;
}

/** @param {string} text */
function parseColor(text) {
  if (!colors.has(text)) {
    if (colors.size >= MAX_CACHED_COLORS) colors.clear();
    const color = native.parseColorBytes(text);
    colors.set(text, color && { text: serialize(color), color });
  }
  return colors.get(text) ?? undefined;
}

class CanvasGradient {
  constructor() {
    illegal();
  }

  /**
   * @param {number} offset
   * @param {string} color
   */
  addColorStop(offset, color) {
    const [position, parsed] = [toDouble(offset), parseColor(`${color}`)];
    if (position < 0 || position > 1)
      throw domError('IndexSizeError', `The provided value (${offset}) is outside the range (0.0, 1.0).`);
    if (!parsed) throw domError('SyntaxError', `The value provided ('${color}') could not be parsed as a color.`);
    const gradient = gradientOf(this);
    // A new list, since recorded drawings hold the old one.
    gradient.stops = [...gradient.stops, /** @type {[number, number[]]} */ ([position, parsed.color])].sort(
      (a, b) => a[0] - b[0],
    );
  }
}

class CanvasPattern {
  constructor() {
    illegal();
  }

  /** @param {object} [transform] */
  setTransform(transform = undefined) {
    patternOf(this).matrix = matrixFrom(transform);
  }
}

/**
 * @param {'linear' | 'radial' | 'conic'} kind
 * @param {number[]} geometry
 */
function makeGradient(kind, geometry) {
  const gradient = Object.create(CanvasGradient.prototype);
  gradientOf.set(gradient, { shape: { [kind]: geometry.map(toDouble) }, stops: [] });
  return gradient;
}

/**
 * @param {Picture} picture
 * @param {string} repetition
 */
function makePattern(picture, repetition) {
  if (!['', 'repeat', 'repeat-x', 'repeat-y', 'no-repeat'].includes(repetition)) {
    throw domError('SyntaxError', `The provided type ('${repetition}') is not a kind of repetition.`);
  }
  const pattern = Object.create(CanvasPattern.prototype);
  const repeat = ['repeat-x', 'repeat-y'].map((along) => ['', 'repeat', along].includes(repetition));
  patternOf.set(pattern, { picture, repeat, matrix: IDENTITY });
  return pattern;
}

/**
 * What `fillStyle` keeps for a value; undefined if it is to be ignored.
 * @param {any} value
 */
const toStyle = (value) => (gradientOf.peek(value) || patternOf.peek(value) ? value : parseColor(`${value}`));

/**
 * A style as the rasteriser takes it, frozen as it is now.
 * @param {any} style
 * @returns {{ paint: object, picture?: Picture }}
 */
function paintOf(style) {
  const gradient = gradientOf.peek(style);
  if (gradient) return { paint: { gradient: { ...gradient } } };
  const pattern = patternOf.peek(style);
  if (!pattern) return { paint: { color: style.color } };
  return { paint: { picture: { matrix: pattern.matrix, repeat: pattern.repeat } }, picture: pattern.picture };
}

expose({ CanvasGradient, CanvasPattern });
module.exports = { makeGradient, makePattern, paintOf, parseColor, toStyle };
