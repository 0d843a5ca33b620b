// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#lazy-loading-attributes
const { onFrame, requestFrame } = require('../../core/loop.js');

/** How far outside the viewport Chromium starts to load, on a fast connection. */
const MARGIN = 1250;

/** @type {Map<DomNode, () => void>} */
const waiting = new Map();

/** @param {DomNode} image */
function isNear(image) {
  if (!native.isRendered(image)) return false;
  const { top, right, bottom, left } = image.getBoundingClientRect();
  return Math.max(top - realm.global.innerHeight, left - realm.global.innerWidth, -bottom, -right) <= MARGIN;
}

onFrame('intersection', () => {
  for (const [image, start] of waiting) {
    // One that is out of the tree is not waited for, or this list would keep it alive.
    if (image.isConnected && image.loading === 'lazy' && !isNear(image)) continue;
    waiting.delete(image);
    start();
  }
});

/**
 * @param {DomNode} image
 * @param {() => void} start
 */
function whenNear(image, start) {
  waiting.set(image, start);
  requestFrame();
}

module.exports = { whenNear };
