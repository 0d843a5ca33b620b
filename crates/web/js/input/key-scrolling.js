// Scrolling by keyboard, in Chromium's steps.

const LINE = 40;
const PAGE_SHARE = 0.875;

/** @type {Record<string, ((box: DomNode) => { left?: number, top?: number }) | undefined>} */
const STEPS = {
  ArrowLeft: () => ({ left: -LINE }),
  ArrowRight: () => ({ left: LINE }),
  ArrowUp: () => ({ top: -LINE }),
  ArrowDown: () => ({ top: LINE }),
  PageUp: (box) => ({ top: -Math.round(box.clientHeight * PAGE_SHARE) }),
  PageDown: (box) => ({ top: Math.round(box.clientHeight * PAGE_SHARE) }),
  Home: (box) => ({ top: -box.scrollHeight }),
  End: (box) => ({ top: box.scrollHeight }),
};

/**
 * Scrolls the innermost of the elements that can move that way. Returns whether one did.
 * @param {DomNode[]} lineage
 * @param {string} key
 */
function scrollByKey(lineage, key) {
  const step = STEPS[key];
  if (!step) return false;
  return lineage.some((box) => {
    const delta = step(box);
    const overflow = native.computedValue(box, delta.left ? 'overflow-x' : 'overflow-y');
    const isViewport = box === realm.document.scrollingElement;
    if (overflow !== 'auto' && overflow !== 'scroll' && !(isViewport && overflow === 'visible')) return false;
    const { scrollLeft, scrollTop } = box;
    box.scrollBy({ ...delta, behavior: 'instant' });
    return box.scrollLeft !== scrollLeft || box.scrollTop !== scrollTop;
  });
}

module.exports = { scrollByKey };
