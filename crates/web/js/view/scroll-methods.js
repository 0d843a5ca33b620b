// `scroll`, `scrollTo` and `scrollBy`, which elements and windows share: https://drafts.csswg.org/cssom-view/#dom-element-scroll

/**
 * The left and top that a call asks for. An axis that it leaves out is undefined.
 * @param {any[]} values
 */
function coordinates(values) {
  const [options] = values;
  if (values.length === 1 && options != null && typeof options !== 'object') {
    throw new TypeError("The provided value is not of type 'ScrollToOptions'.");
  }
  if (values.length > 1) return [+values[0] || 0, +values[1] || 0];
  return [options?.left, options?.top].map((value) => (value === undefined ? value : +value || 0));
}

/** @param {(receiver: any) => DomNode} scrollerOf */
const scrollMethods = (scrollerOf) => ({
  /** @param {any[]} values */
  scroll(...values) {
    const [left, top] = coordinates(values);
    native.scrollTo(scrollerOf(this), left, top);
  },

  /** @param {any[]} values */
  scrollTo(...values) {
    const [left, top] = coordinates(values);
    native.scrollTo(scrollerOf(this), left, top);
  },

  /** @param {any[]} values */
  scrollBy(...values) {
    const [left = 0, top = 0] = coordinates(values);
    const [x, y] = native.scrollOffset(scrollerOf(this));
    native.scrollTo(scrollerOf(this), x + left, y + top);
  },
});

module.exports = { scrollMethods };
