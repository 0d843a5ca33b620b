// What the painter needs and the tree does not hold.
const { isHtml } = require('../html/tree.js');

/**
 * An image's file; or a canvas's pixels, its width and the texts on it; or nothing.
 * @param {DomNode} element
 */
function contentOf(element) {
  if (!isHtml(element, 'canvas')) {
    const { file } = require('../html/images/request.js').currentImage(element);
    return file ? [file.bytes] : [];
  }
  const bitmap = require('../canvas/canvas.js').bitmapOf(element);
  if (!bitmap.base && bitmap.drawings.length === 0) return [];
  return [bitmap.snapshot().pixels(), bitmap.width, [...bitmap.texts]];
}

/** @param {string} url */
function loadStyleImage(url) {
  require('../html/images/fetch.js').fetchImage(url, null, (file) => file && native.keepStyleImage(url, file.bytes));
}

module.exports = { contentOf, loadStyleImage };
