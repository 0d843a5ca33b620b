// https://html.spec.whatwg.org/multipage/canvas.html#canvasrenderingcontext2d
const { builtin, domError, expose, illegal } = require('../core/idl.js');
const { include } = require('../forms/mixins.js');
const { lazyPicture } = require('./bitmap.js');
const draw = require('./draw.js');
const { INITIAL_STATE, STATE_PROPERTIES, contextOf } = require('./drawing-state.js');
const { ImageData, crop, imageDataOf, normalized } = require('./image-data.js');
const { IDENTITY, finiteNumbers, matrixFrom, multiply } = require('./matrix.js');
const { makeGradient, makePattern } = require('./paints.js');
const { PathBuilder } = require('./path-builder.js');
const { CANVAS_PATH, pathOf } = require('./path.js');

/** @typedef {Record<string, (this: object, ...args: any[]) => any>} Methods */

/** Deeper saves are dropped. */
const MAX_SAVED_STATES = 16_384;

/**
 * @param {object} context
 * @param {import('./matrix.js').Matrix | null} matrix
 */
function setMatrix(context, matrix) {
  if (matrix?.every(Number.isFinite)) contextOf(context).state.matrix = pathOf(context).matrix = matrix;
}

/**
 * @param {object} context
 * @param {...any} values
 */
function transform(context, ...values) {
  setMatrix(context, multiply(contextOf(context).state.matrix, values.map(Number)));
}

/** @param {object} context */
function resetContext(context) {
  Object.assign(contextOf(context), { state: { ...INITIAL_STATE }, saved: [] }).bitmap.clear();
  pathOf.set(context, new PathBuilder());
}

/** @type {Methods} */
const STATE = {
  save() {
    const { state, saved } = contextOf(this);
    if (saved.length < MAX_SAVED_STATES) saved.push({ ...state });
  },
  restore() {
    const context = contextOf(this);
    context.state = context.saved.pop() ?? context.state;
    pathOf(this).matrix = context.state.matrix;
  },
  reset() {
    resetContext(this);
  },
  isContextLost: () => false,
  scale(x, y) {
    transform(this, x, 0, 0, y, 0, 0);
  },
  rotate(angle) {
    transform(this, Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0);
  },
  translate(x, y) {
    transform(this, 1, 0, 0, 1, x, y);
  },
  transform(a, b, c, d, e, f) {
    transform(this, a, b, c, d, e, f);
  },
  getTransform() {
    return new (builtin('DOMMatrix'))(contextOf(this).state.matrix);
  },
  setTransform(...args) {
    setMatrix(this, args.length < 6 ? matrixFrom(args[0]) : finiteNumbers(...args.slice(0, 6)));
  },
  resetTransform() {
    setMatrix(this, IDENTITY);
  },
  getLineDash() {
    return [...contextOf(this).state.dash];
  },
  setLineDash(segments) {
    const dash = finiteNumbers(...segments);
    if (dash?.every((length) => length >= 0)) contextOf(this).state.dash = dash.length % 2 ? [...dash, ...dash] : dash;
  },
  createLinearGradient: (x0, y0, x1, y1) => makeGradient('linear', [x0, y0, x1, y1]),
  createRadialGradient(x0, y0, r0, x1, y1, r1) {
    if (r0 < 0 || r1 < 0) throw domError('IndexSizeError', `The ${r0 < 0 ? 'r0' : 'r1'} provided is less than 0.`);
    return makeGradient('radial', [x0, y0, r0, x1, y1, r1]);
  },
  createConicGradient: (angle, x, y) => makeGradient('conic', [angle, x, y]),
  createPattern(image, repetition) {
    const picture = require('./sources.js').pictureOf(image);
    return picture && makePattern(picture, `${repetition ?? ''}`);
  },
};

/** @type {Methods} */
const SHAPES = {
  clearRect(x, y, width, height) {
    draw.clearRectangle(this, [x, y, width, height]);
  },
  fillRect(...rectangle) {
    draw.fillShape(this, draw.rectangleShape(contextOf(this).state.matrix, rectangle));
  },
  strokeRect(...rectangle) {
    draw.strokeShape(this, draw.rectangleShape(contextOf(this).state.matrix, rectangle));
  },
  beginPath() {
    pathOf(this).data = [];
  },
  fill(...args) {
    draw.fillShape(this, draw.pathShape(this, args));
  },
  stroke(...args) {
    draw.strokeShape(this, draw.pathShape(this, args));
  },
  clip(...args) {
    const { state } = contextOf(this);
    state.clips = [...state.clips, draw.pathShape(this, args)];
  },
  isPointInPath(...args) {
    return native.shapeContains(draw.pathShape(this, args), args[0], args[1]);
  },
  isPointInStroke(...args) {
    const { state } = contextOf(this);
    return native.shapeContains(
      { ...draw.pathShape(this, args), pen: draw.penOf(state), matrix: state.matrix },
      args[0],
      args[1],
    );
  },
  fillText(...args) {
    draw.fillShape(this, draw.textShape(this, args));
  },
  strokeText(...args) {
    draw.strokeShape(this, draw.textShape(this, args));
  },
  measureText(text) {
    return require('./text.js').measure(`${text}`, contextOf(this).state);
  },
};

/** @type {Methods} */
const IMAGES = {
  drawImage(image, ...args) {
    const picture = require('./sources.js').pictureOf(image);
    const numbers = finiteNumbers(...args);
    if (!picture || !numbers) return;
    const whole = [0, 0, picture.width, picture.height];
    if (numbers.length >= 8) draw.drawPicture(this, picture, numbers.slice(0, 4), numbers.slice(4));
    else draw.drawPicture(this, picture, whole, [...numbers, picture.width, picture.height]);
  },
  createImageData(width, height) {
    const like = imageDataOf.peek(width);
    return like ? new ImageData(like.width, like.height) : new ImageData(Math.abs(width), Math.abs(height));
  },
  getImageData(x, y, width, height) {
    const area = normalized([x, y, width, height]);
    const picture = contextOf(this).bitmap.snapshot();
    return new ImageData(new Uint8ClampedArray(crop(picture.pixels(), picture.width, area).buffer), area[2], area[3]);
  },
  putImageData(imageData, x, y, ...dirty) {
    const { width, height, data } = imageDataOf(imageData);
    const [dirtyX, dirtyY, dirtyWidth, dirtyHeight] = dirty.length >= 4 ? normalized(dirty) : [0, 0, width, height];
    const [left, top] = [Math.max(dirtyX, 0), Math.max(dirtyY, 0)];
    const [across, down] = [Math.min(dirtyX + dirtyWidth, width) - left, Math.min(dirtyY + dirtyHeight, height) - top];
    if (across <= 0 || down <= 0) return;
    const pixels = crop(data, width, [left, top, across, down]);
    draw.putPicture(
      this,
      lazyPicture(across, down, () => pixels),
      (x | 0) + left,
      (y | 0) + top,
    );
  },
};

const CANVAS = {
  get canvas() {
    return contextOf(this).canvas;
  },
};

class CanvasRenderingContext2D {
  constructor() {
    illegal();
  }
}

class OffscreenCanvasRenderingContext2D {
  constructor() {
    illegal();
  }
}

for (const Context of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
  include(Context, CANVAS, STATE_PROPERTIES, STATE, CANVAS_PATH, SHAPES, IMAGES);
}

/**
 * @param {object} canvas
 * @param {import('./bitmap.js').CanvasBitmap} bitmap
 */
function makeContext(canvas, bitmap) {
  const Context = native.isNode(canvas) ? CanvasRenderingContext2D : OffscreenCanvasRenderingContext2D;
  const context = Object.create(Context.prototype);
  contextOf.set(context, { canvas, bitmap, state: {}, saved: [] });
  resetContext(context);
  return context;
}

expose({ CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D });
module.exports = { makeContext, resetContext };
