// https://html.spec.whatwg.org/multipage/canvas.html#pixel-manipulation
const { domError, expose, slot } = require('../core/idl.js');
const { blankPixels } = require('./bitmap.js');

/** @type {Slot<{ width: number, height: number, data: Uint8ClampedArray }>} */
const imageDataOf = slot('ImageData');

class ImageData {
  /** @param {...any} args A width and a height, which the data may come before. */
  constructor(...args) {
    const given = ArrayBuffer.isView(args[0]) ? args.shift() : null;
    const width = args[0] >>> 0;
    const height = given && args[1] === undefined ? given.length / 4 / width : args[1] >>> 0;
    if (!width || !height) throw domError('IndexSizeError', 'The source width or height is zero or not a number.');
    if (given && (!Number.isInteger(height) || given.length !== width * height * 4)) {
      throw domError('IndexSizeError', 'The input data length is not equal to (4 * width * height).');
    }
    imageDataOf.set(this, { width, height, data: given ?? new Uint8ClampedArray(blankPixels(width, height).buffer) });
  }

  get width() {
    return imageDataOf(this).width;
  }

  get height() {
    return imageDataOf(this).height;
  }

  get data() {
    return imageDataOf(this).data;
  }

  get colorSpace() {
    return 'srgb';
  }
}

/**
 * A rectangle of whole pixels with its sides made positive.
 * @param {number[]} rectangle
 */
function normalized(rectangle) {
  const [x, y, width, height] = rectangle.map((number) => number | 0);
  return [Math.min(x, x + width), Math.min(y, y + height), Math.abs(width), Math.abs(height)];
}

/**
 * Copies a rectangle of pixels. What lies outside the source is transparent.
 * @param {Uint8Array | Uint8ClampedArray} pixels
 * @param {number} stride The source's width.
 * @param {number[]} rectangle
 */
function crop(pixels, stride, [x, y, width, height]) {
  const part = blankPixels(width, height);
  const [left, right] = [Math.max(x, 0), Math.min(x + width, stride)];
  for (let row = Math.max(y, 0); left < right && row < y + height; row++) {
    part.set(
      pixels.subarray((row * stride + left) * 4, (row * stride + right) * 4),
      ((row - y) * width + left - x) * 4,
    );
  }
  return part;
}

expose({ ImageData });
module.exports = { ImageData, crop, imageDataOf, normalized };
