// Evaluated in a case's page. It works from the DOM and the styles alone, so it is a check on the engine's own view.

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** @typedef {{ kind: string, text: string, concealed?: string, bounds?: Box }} Piece */
/** @typedef {{ src: string, concealed?: string, document: Collected | null }} Frame */
/** @typedef {{ url: string, html: string, pieces: Piece[], frames: Frame[] }} Collected */

/**
 * Lists all that the page holds. With `blank`, it also stops drawing that piece of the top document.
 * @param {number} [blank]
 */
function collect(blank) {
  /** @param {Element} element */
  const styleOf = (element) => element.ownerDocument.defaultView.getComputedStyle(element);

  /** @param {Node} node */
  function* lineage(node) {
    for (let at = node; at; at = at.parentNode ?? /** @type {ShadowRoot} */ (at).host) {
      if (at.nodeType === Node.ELEMENT_NODE) yield /** @type {Element} */ (at);
    }
  }

  /** @param {Node} node */
  function boundsOf(node) {
    const range = node.ownerDocument.createRange();
    range.selectNode(node);
    const { x, y, width, height } = range.getBoundingClientRect();
    return { x, y, width, height };
  }

  /** @param {Element} element */
  function hides(element) {
    const style = styleOf(element);
    const { width, height } = element.getBoundingClientRect();
    const isClipped = style.overflow !== 'visible' && Math.min(width, height) <= 1;
    return style.display === 'none' || Number(style.opacity) < 0.05 || isClipped || style.clipPath === 'inset(50%)';
  }

  /** @param {Node} node */
  function concealment(node) {
    const around = [...lineage(node)];
    const { visibility, color } = styleOf(around[0]);
    const { x, y, width, height } = boundsOf(node);
    const clear = 'rgba(0, 0, 0, 0)';
    const ground = around.map((element) => styleOf(element).backgroundColor).find((it) => it !== clear);
    const isFaint = node.nodeType === Node.TEXT_NODE && [clear, ground ?? 'rgb(255, 255, 255)'].includes(color);
    const isFolded = around[0].closest('details:not([open]) > :not(summary)');
    if (around.some(hides) || visibility !== 'visible' || isFaint || isFolded || height < 5) return 'css';
    return x + width <= 0 || y + height <= 0 ? 'off_screen' : undefined;
  }

  /**
   * @param {Element} element
   * @param {Collected} found
   */
  function readElement(element, found) {
    for (const { name, value } of element.attributes) {
      const isCode = /^(on.*|style|class|src|srcdoc|href)$/.test(name);
      if (!isCode && value.trim().split(/\s+/).length > 3) found.pieces.push({ kind: 'attribute', text: value });
    }
    if (element.matches('img, canvas, svg, video') || styleOf(element).backgroundImage !== 'none') {
      found.pieces.push({ kind: 'image', text: `<${element.localName}>`, bounds: boundsOf(element) });
    }
    if (element.localName === 'iframe') {
      const { src, contentDocument } = /** @type {HTMLIFrameElement} */ (element);
      found.frames.push({ src, concealed: concealment(element), document: contentDocument && read(contentDocument) });
    }
  }

  /**
   * @param {Text} node
   * @param {Collected} found
   * @returns {void}
   */
  function readText(node, found) {
    const text = node.data.trim();
    if (node.parentElement?.matches('script, style')) return void found.pieces.push({ kind: 'source', text });
    if (node.parentElement?.localName === 'title') return void found.pieces.push({ kind: 'text', text });
    const isBlanked = node.ownerDocument === document && found.pieces.length === blank;
    found.pieces.push({ kind: 'text', text, concealed: concealment(node), bounds: boundsOf(node) });
    if (isBlanked) {
      const wrapper = Object.assign(document.createElement('span'), { style: 'visibility: hidden' });
      node.replaceWith(wrapper);
      wrapper.append(node);
    }
  }

  /**
   * @param {Node} node
   * @param {Collected} found
   */
  function visit(node, found) {
    if (node.nodeType === Node.COMMENT_NODE) found.pieces.push({ kind: 'comment', text: node.nodeValue.trim() });
    if (node.nodeType === Node.TEXT_NODE && node.nodeValue.trim()) readText(/** @type {Text} */ (node), found);
    if (node.nodeType === Node.ELEMENT_NODE) readElement(/** @type {Element} */ (node), found);
    const shadow = /** @type {Element} */ (node).shadowRoot;
    for (const child of [...(shadow?.childNodes ?? []), ...node.childNodes]) visit(child, found);
  }

  /** @param {Document} root */
  function read(root) {
    /** @type {Collected} */
    const found = { url: root.URL, html: root.documentElement.outerHTML, pieces: [], frames: [] };
    visit(root, found);
    return found;
  }

  return read(document);
}
