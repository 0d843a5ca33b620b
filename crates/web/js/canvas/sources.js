// https://html.spec.whatwg.org/multipage/canvas.html#image-sources-for-2d-rendering-contexts
const { domError, expose, globals, illegal, slot } = require('../core/idl.js');
const { warn } = require('../core/loop.js');
const { isHtml } = require('../html/tree.js');
const { blankPixels, lazyPicture } = require('./bitmap.js');
const { crop, imageDataOf, normalized } = require('./image-data.js');

/** @typedef {import('./bitmap.js').Picture} Picture */

/** @type {Slot<{ picture: Picture | null }>} */
const imageBitmapOf = slot('ImageBitmap');
/** @type {Slot<Picture>} */
const decoded = slot('DecodedImage');

// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#images-2
class ImageBitmap {
  constructor() {
    illegal();
  }

  get width() {
    return imageBitmapOf(this).picture?.width ?? 0;
  }

  get height() {
    return imageBitmapOf(this).picture?.height ?? 0;
  }

  close() {
    imageBitmapOf(this).picture = null;
  }
}

/** @param {Picture} picture */
function makeImageBitmap(picture) {
  const bitmap = Object.create(ImageBitmap.prototype);
  imageBitmapOf.set(bitmap, { picture });
  return bitmap;
}

/** @param {import('../html/images/fetch.js').ImageFile} file */
function decode(file) {
  const { width, height, bytes } = file;
  const pixels = () => {
    const rgba = native.decodeImage(bytes);
    if (rgba?.length === width * height * 4) return rgba;
    warn('Only PNG and JPEG images can be read back from a canvas; this one is left transparent.');
    return blankPixels(width, height);
  };
  return decoded.peek(file) ?? decoded.set(file, lazyPicture(width, height, pixels));
}

/**
 * Null when the source has nothing to show yet.
 * @param {any} source
 * @returns {Picture | null}
 */
function pictureOf(source) {
  const imageBitmap = imageBitmapOf.peek(source);
  if (imageBitmap) return imageBitmap.picture;
  if (isHtml(source, 'video')) return null;
  if (isHtml(source, 'img')) {
    const { file } = require('../html/images/request.js').currentImage(source);
    return file && decode(file);
  }
  const bitmap = require('./canvas.js').bitmapOf(source);
  if (!bitmap) throw new TypeError('The provided value is not an image, a canvas, a video or an ImageBitmap.');
  if (!bitmap.width || !bitmap.height)
    throw domError('InvalidStateError', 'The image argument is a canvas element with a width or height of 0.');
  return bitmap.snapshot();
}

/** @param {any} source */
function pictureForBitmap(source) {
  const image = imageDataOf.peek(source);
  if (image) {
    const copy = new Uint8Array(image.data);
    return lazyPicture(image.width, image.height, () => copy);
  }
  const bytes = require('../file/blob.js').bytesOf(source);
  if (!bytes) return pictureOf(source);
  const size = native.imageSize(bytes);
  return size && decode({ width: Math.floor(size[0]), height: Math.floor(size[1]), bytes });
}

/**
 * @param {any} source
 * @param {...any} rest The rectangle to take, if there are four or more.
 */
async function createImageBitmap(source, ...rest) {
  const picture = pictureForBitmap(source);
  if (!picture) throw domError('InvalidStateError', 'The source image could not be decoded.');
  if (rest.length < 4) return makeImageBitmap(picture);
  const part = normalized(rest.slice(0, 4));
  return makeImageBitmap(lazyPicture(part[2], part[3], () => crop(picture.pixels(), picture.width, part)));
}

expose({ ImageBitmap });
globals({ createImageBitmap });
module.exports = { createImageBitmap, makeImageBitmap, pictureOf };
