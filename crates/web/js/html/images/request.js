// https://html.spec.whatwg.org/multipage/images.html#updating-the-image-data
const { domError, slot } = require('../../core/idl.js');
const { microtask, queueTask } = require('../../core/loop.js');
const { fire } = require('../../events/event-target.js');
const { resolveAgainst } = require('../reflect.js');
const { availableImage, fetchImage } = require('./fetch.js');
const { selectSource } = require('./source.js');

/**
 * @typedef {import('./fetch.js').ImageFile} ImageFile
 * @typedef {object} ImageState
 * @property {string} url
 * @property {ImageFile | null} file
 * @property {number} width
 * @property {number} height
 * @property {boolean} requested Whether it was ever updated in a document that loads images.
 * @property {boolean} loading
 * @property {number} update Counts updates, so that a superseded one can tell.
 * @property {(() => void)[]} onSettled
 */

/** @type {Slot<ImageState>} */
const state = slot('HTMLImageElement');

/** @param {DomNode} image */
const currentImage = (image) =>
  state.peek(image) ??
  state.set(image, {
    url: '',
    file: null,
    width: 0,
    height: 0,
    requested: false,
    loading: false,
    update: 0,
    onSettled: [],
  });

/** @param {DomNode} image */
const isComplete = (image) => !currentImage(image).loading;

/**
 * @param {DomNode} image
 * @param {string} url
 * @param {ImageFile | null} file
 */
function present(image, url, file, density = 1) {
  const current = currentImage(image);
  const width = Math.floor((file?.width ?? 0) / density);
  const height = Math.floor((file?.height ?? 0) / density);
  if (file || current.file) native.setNaturalSize(image, width, height);
  Object.assign(current, { url, file, width, height, loading: false });
  for (const settled of current.onSettled.splice(0)) settled();
}

/** @param {DomNode} image */
function updateImage(image) {
  const document = image.ownerDocument;
  if (!document.defaultView) return;
  const current = currentImage(image);
  const update = ++current.update;
  current.requested = true;
  /** @param {string} type */
  const announce = (type) => current.update === update && fire(image, type);

  const source = selectSource(image);
  const url = source && resolveAgainst(image, source.url);
  if (!source || !url) {
    present(image, '', null);
    if (image.hasAttribute('src')) queueTask(() => announce('error'));
    return;
  }
  const known = availableImage(url);
  if (known) {
    present(image, url, known, source.density);
    queueTask(() => announce('load'));
    return;
  }

  current.loading = true;
  const release = image.loading === 'lazy' ? null : require('../../browsing/lifecycle.js').delayLoad(document);
  const start = () => {
    if (current.update !== update) return release?.();
    fetchImage(url, image.crossOrigin, (file) => {
      if (current.update === update) present(image, url, file, source.density);
      announce(file ? 'load' : 'error');
      release?.();
    });
  };
  // Script sets the other attributes in the meantime.
  microtask(() => (image.loading === 'lazy' ? require('./lazy.js').whenNear(image, start) : start()));
}

/**
 * https://html.spec.whatwg.org/multipage/embedded-content.html#dom-img-decode
 * @param {DomNode} image
 * @returns {Promise<void>}
 */
function whenDecoded(image) {
  return new Promise((resolve, reject) => {
    const current = currentImage(image);
    const settle = () =>
      queueTask(() =>
        current.file ? resolve() : reject(domError('EncodingError', 'The source image cannot be decoded.')),
      );
    microtask(() => (current.loading ? current.onSettled.push(settle) : settle()));
  });
}

module.exports = { currentImage, isComplete, updateImage, whenDecoded };
