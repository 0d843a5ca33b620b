// https://html.spec.whatwg.org/multipage/canvas.html#the-canvas-element
const { behavior } = require('../core/behavior.js');
const { domError, expose, slot } = require('../core/idl.js');
const { invoke, queueTask } = require('../core/loop.js');
const { EventTarget } = require('../events/event-target.js');
const { HTMLElement } = require('../html/html-element.js');
const { parseInteger } = require('../html/microsyntax.js');
const { reflect, unsigned } = require('../html/reflect.js');
const { isHtml } = require('../html/tree.js');
const { Bitmap } = require('./bitmap.js');

/** @type {Slot<{ bitmap: InstanceType<typeof Bitmap>, context: object | null }>} */
const state = slot('Canvas');

/**
 * @param {object} canvas
 * @param {number} width
 * @param {number} height
 */
function resize(canvas, width, height) {
  const surface = state.peek(canvas) ?? state.set(canvas, { bitmap: new Bitmap(), context: null });
  surface.bitmap.resize(width, height);
  if (surface.context) require('./context.js').resetContext(surface.context);
  return surface;
}

/** @param {DomNode} canvas */
function followAttributes(canvas) {
  /** @type {(name: string, fallback: number) => number} */
  const read = (name, fallback) => {
    const size = parseInteger(canvas.getAttribute(name)) ?? -1;
    return size < 0 ? fallback : size;
  };
  return resize(canvas, read('width', 300), read('height', 150));
}

/** @param {any} canvas */
const surfaceOf = (canvas) => state.peek(canvas) ?? followAttributes(canvas);

/**
 * The bitmap of either kind of canvas; undefined for anything else.
 * @param {any} value
 */
const bitmapOf = (value) => (isHtml(value, 'canvas') ? surfaceOf(value) : state.peek(value))?.bitmap;

/**
 * @param {object} canvas
 * @param {string} kind
 */
function getContext(canvas, kind) {
  if (/webgl/.test(kind)) for (const name of [`${kind}`, 'WebGL']) require('../core/unsupported.js').noteSought(name);
  if (`${kind}` !== '2d') return null;
  const surface = surfaceOf(canvas);
  return (surface.context ??= require('./context.js').makeContext(canvas, surface.bitmap));
}

/**
 * PNG stands in for every other type, as the standard allows. Null for a canvas with no pixels.
 * @param {object} canvas
 */
function encode(canvas) {
  const picture = surfaceOf(canvas).bitmap.snapshot();
  return picture.width && picture.height ? native.encodePng(picture.pixels(), picture.width) : null;
}

/** @param {object} canvas */
function toBlob(canvas) {
  const bytes = encode(canvas);
  return bytes && require('../file/blob.js').makeBlob(bytes, 'image/png');
}

class HTMLCanvasElement extends HTMLElement {
  /** @param {string} kind */
  getContext(kind) {
    return getContext(this, kind);
  }

  toDataURL() {
    const bytes = encode(this);
    return bytes ? `data:image/png;base64,${native.toBase64(bytes)}` : 'data:,';
  }

  /** @param {(blob: object | null) => void} callback */
  toBlob(callback) {
    if (typeof callback !== 'function') throw new TypeError('The callback provided as parameter 1 is not a function.');
    const blob = toBlob(this);
    queueTask(() => invoke(callback, undefined, blob));
  }
}

reflect(HTMLCanvasElement, { width: unsigned(300), height: unsigned(150) });

behavior('canvas', {
  /** @type {AttributeChanged} */
  attributeChanged(canvas, name) {
    if ((name === 'width' || name === 'height') && state.peek(canvas)) followAttributes(canvas);
  },
});

// https://html.spec.whatwg.org/multipage/canvas.html#the-offscreencanvas-interface
class OffscreenCanvas extends EventTarget {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    super();
    resize(this, width >>> 0, height >>> 0);
  }

  get width() {
    return state(this).bitmap.width;
  }

  set width(width) {
    resize(this, width >>> 0, state(this).bitmap.height);
  }

  get height() {
    return state(this).bitmap.height;
  }

  set height(height) {
    resize(this, state(this).bitmap.width, height >>> 0);
  }

  /** @param {string} kind */
  getContext(kind) {
    return getContext(this, kind);
  }

  transferToImageBitmap() {
    const { bitmap } = state(this);
    const picture = bitmap.snapshot();
    bitmap.clear();
    return require('./sources.js').makeImageBitmap(picture);
  }

  async convertToBlob() {
    const blob = toBlob(this);
    if (!blob) throw domError('IndexSizeError', 'The size of the OffscreenCanvas is zero.');
    return blob;
  }
}

expose({ HTMLCanvasElement, OffscreenCanvas });
module.exports = { bitmapOf };
