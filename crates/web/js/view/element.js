// https://drafts.csswg.org/cssom-view/#extension-to-the-element-interface
const { partial } = require('../core/idl.js');
const { scrollMethods } = require('./scroll-methods.js');

const POSITIONS = ['start', 'center', 'end', 'nearest'];

/** @param {any} value */
function toPosition(value) {
  if (POSITIONS.includes(`${value}`)) return `${value}`;
  throw new TypeError(`The provided value '${value}' is not a valid enum value of type ScrollLogicalPosition.`);
}

/** @type {typeof import('./dom-rect.js') | undefined} */
let rects;

partial('Element', {
  ...scrollMethods((element) => element),

  getBoundingClientRect() {
    rects ??= require('./dom-rect.js');
    return new rects.DOMRect(...native.boundingRect(this));
  },

  getClientRects() {
    rects ??= require('./dom-rect.js');
    return rects.rectList(native.clientRects(this));
  },

  /** @param {any} [options] */
  checkVisibility(options) {
    const byOpacity = options?.checkOpacity || options?.opacityProperty;
    return native.checkVisibility(this, byOpacity, options?.checkVisibilityCSS || options?.visibilityProperty);
  },

  /** @param {any} options */
  scrollIntoView(options = true) {
    const isDictionary = typeof options === 'object';
    const { block = isDictionary || options ? 'start' : 'end', inline = 'nearest' } = (isDictionary && options) || {};
    native.scrollIntoView(this, toPosition(block), toPosition(inline));
  },

  scrollIntoViewIfNeeded(center = true) {
    const alignment = center ? 'center-if-needed' : 'nearest';
    native.scrollIntoView(this, alignment, alignment);
  },
});
