// https://html.spec.whatwg.org/multipage/images.html#the-list-of-available-images
const { loadWhole } = require('../../core/loader.js');

/** @typedef {{ width: number, height: number, bytes: Uint8Array }} ImageFile */

/** How many loaded images a document keeps for other elements to share. */
const MAX_AVAILABLE = 512;

/** @type {Map<string, ImageFile>} */
const available = new Map();
/** @type {Map<string, ((file: ImageFile | null) => void)[]>} */
const waiting = new Map();

/** @param {string} url */
const availableImage = (url) => available.get(url);

/**
 * Elements that want the same address at once share one request.
 * @param {string} url
 * @param {string | null} crossOrigin
 * @param {(file: ImageFile | null) => void} done
 */
function fetchImage(url, crossOrigin, done) {
  const callbacks = waiting.get(url);
  if (callbacks) {
    callbacks.push(done);
    return;
  }
  waiting.set(url, [done]);
  const mode = crossOrigin === null ? 'no-cors' : 'cors';
  const credentials = crossOrigin === 'anonymous' ? 'same-origin' : 'include';
  loadWhole({ url, destination: 'image', mode, credentials }, (/** @type {any} */ response) => {
    const size = response && native.imageSize(response.body);
    const file = size ? { width: size[0], height: size[1], bytes: response.body } : null;
    if (file) remember(url, file);
    const waiters = waiting.get(url) ?? [];
    waiting.delete(url);
    for (const waiter of waiters) waiter(file);
  });
}

/**
 * @param {string} url
 * @param {ImageFile} file
 */
function remember(url, file) {
  if (available.size >= MAX_AVAILABLE) available.delete(/** @type {string} */ (available.keys().next().value));
  available.set(url, file);
}

module.exports = { availableImage, fetchImage };
