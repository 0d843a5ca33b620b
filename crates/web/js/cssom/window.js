// What styles add to a window, and to each of its frames.
const { partial } = require('../core/idl.js');
const { onFrame } = require('../core/loop.js');

partial('Window', {
  /**
   * https://drafts.csswg.org/cssom/#dom-window-getcomputedstyle
   * @param {DomNode} element
   * @param {string | null} [pseudoElement]
   */
  getComputedStyle(element, pseudoElement = null) {
    if (!native.isNode(element) || element.nodeType !== 1) {
      throw new TypeError("Failed to execute 'getComputedStyle' on 'Window': parameter 1 is not of type 'Element'.");
    }
    const pseudo = pseudoElement ? `${pseudoElement}` : undefined;
    return require('./declaration.js').makeDeclaration({ holder: element, computed: { pseudo } });
  },

  /** @param {string} query */
  matchMedia(query) {
    return require('./media-query-list.js').matchMedia(`${query}`);
  },
});

let hasAnimated = false;

// Transitions start when styles are computed, so every frame computes them.
onFrame('animations', () => {
  if (!realm.document) return;
  hasAnimated = native.beginAnimationFrame(realm.document) || hasAnimated;
  if (hasAnimated) require('../animations/frame.js').updateAnimations();
});

// What the frame's own callbacks changed is seen in this frame too.
onFrame('focus', () => realm.document && native.updateStyle(realm.document));
