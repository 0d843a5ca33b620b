// Runs in both browsers, so it may use nothing from outside itself.

/**
 * @param {boolean} judgesSight Otherwise nothing is said to be visible.
 * @returns {{ url: string, elements: [string, Probed][] }}
 */
export function probe(judgesSight) {
  /** @type {[string, Probed][]} */
  const elements = [];

  /** @param {Element} element @returns {Element | null} */
  const parentOf = (element) =>
    element.assignedSlot ?? element.parentElement ?? /** @type {ShadowRoot} */ (element.parentNode).host ?? null;

  /** @param {CSSStyleDeclaration} style @param {DOMRect} box */
  const hidesItself = (style, box) =>
    (/absolute|fixed/.test(style.position) && /^rect\(([01]px,? ?){4}\)/.test(style.clip)) ||
    /^inset\((50|100)%|^circle\(0/.test(style.clipPath) ||
    (style.overflowX !== 'visible' && style.display !== 'inline' && Math.min(box.width, box.height) <= 1);

  /**
   * Whether scrolling could bring some of `box`, which is in `element`, into view.
   * @param {Element} element @param {DOMRect} box
   */
  function isInReach(element, box) {
    const page = element.ownerDocument;
    const spans = [
      [box.left, box.right],
      [box.top, box.bottom],
    ];
    /** @param {number} axis @param {number} start @param {number} end @param {Element | null} scroller */
    const clip = (axis, start, end, scroller) => {
      const scrolled = (axis ? scroller?.scrollTop : scroller?.scrollLeft) ?? 0;
      const size = (axis ? scroller?.scrollHeight : scroller?.scrollWidth) ?? 0;
      const ahead = Math.max(0, size - scrolled - (end - start));
      spans[axis] = [Math.max(start, spans[axis][0] - ahead), Math.min(end, spans[axis][1] + scrolled)];
      return spans[axis][1] - spans[axis][0] > 0.05;
    };
    let position = 'static';
    for (let outer = element; outer && outer !== page.documentElement; outer = parentOf(outer)) {
      const style = getComputedStyle(outer);
      const holdsFixed = style.transform !== 'none' || /paint|layout|strict|content/.test(style.contain);
      const escapes = position === 'fixed' || (position === 'absolute' && style.position === 'static');
      if (style.display === 'contents' || (escapes && !holdsFixed)) continue;
      const port = outer.getBoundingClientRect();
      if (hidesItself(style, port) && outer !== page.body) return false;
      if (outer !== element && outer !== page.body && style.display !== 'inline' && style.overflow !== 'visible') {
        const [across, down] = [style.overflowX, style.overflowY].map((o) => (/auto|scroll/.test(o) ? outer : null));
        if (!clip(0, port.left, port.right, across) || !clip(1, port.top, port.bottom, down)) return false;
      }
      position = style.position;
      if (outer.matches(':modal, :popover-open')) break;
    }
    const scroller = position === 'fixed' ? null : page.scrollingElement;
    const { innerWidth, innerHeight } = page.defaultView;
    return clip(0, 0, innerWidth, scroller) && clip(1, 0, innerHeight, scroller);
  }

  /** @param {Element} element @param {DOMRect} box */
  const showsItself = (element, box) =>
    box.width > 0 &&
    box.height > 0 &&
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    isInReach(element, box);

  /** @param {ParentNode} parent @param {string} path @param {boolean} framed Whether its frame is visible. */
  function visitChildren(parent, path, framed) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    let anyVisible = false;
    for (const child of parent.children) {
      const position = (counts.get(child.localName) ?? 0) + 1;
      counts.set(child.localName, position);
      anyVisible =
        visit(child, `${path}/${child.localName}${position > 1 ? `[${position}]` : ''}`, framed) || anyVisible;
    }
    return anyVisible;
  }

  /** @param {Element} element @param {string} path @param {boolean} framed @returns {boolean} */
  function visit(element, path, framed) {
    if (/^(head|script|style|link|template|noscript)$/.test(element.localName)) return false;
    const box = element.getBoundingClientRect();
    const classes = (element.getAttribute('class') ?? '').trim().split(/\s+/).filter(Boolean);
    const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    const names = element.getAttributeNames().filter((name) => /^(aria-|role$|hidden$|disabled$|open$)/.test(name));
    const probed = {
      box: element.getClientRects().length ? [box.x, box.y, box.width, box.height] : null,
      visible: framed && showsItself(element, box),
      label: `<${[element.localName, ...classes.slice(0, 2)].join('.')}>`,
      attributes: [...classes, ...names.map((name) => `${name}=${element.getAttribute(name)}`)].sort().join(' '),
      text: texts
        .map((node) => node.nodeValue)
        .join('')
        .replace(/\s+/g, ' ')
        .trim(),
    };
    elements.push([path, probed]);
    const frame = element.localName === 'iframe' && /** @type {HTMLIFrameElement} */ (element).contentDocument;
    if (frame) visitChildren(frame, path, probed.visible);
    const inShadow = element.shadowRoot ? visitChildren(element.shadowRoot, `${path}/#shadow`, framed) : false;
    const inside = visitChildren(element, path, framed) || inShadow;
    // What has no size itself shows through what overflows it.
    if (inside && box.width * box.height === 0) probed.visible = true;
    return inside || probed.visible;
  }

  visitChildren(document, '', judgesSight);
  return { url: location.href, elements };
}
