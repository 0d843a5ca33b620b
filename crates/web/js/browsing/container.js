// What the elements that hold a frame share: https://html.spec.whatwg.org/multipage/document-sequences.html#child-navigables
const { slot } = require('../core/idl.js');
const { withoutFragment } = require('../core/loader.js');
const { navigation } = require('./navigate.js');

/** @type {Slot<InstanceType<typeof import('./navigable.js').Navigable> | null>} */
const frameOf = slot('ContentNavigable');

/** @param {DomNode} element */
function contentWindow(element) {
  const frame = frameOf.peek(element);
  return frame && !frame.destroyed ? require('../window/proxy.js').windowOf(frame) : null;
}

/** @param {DomNode} element */
function contentDocument(element) {
  const frame = frameOf.peek(element);
  return frame && !frame.destroyed && require('../window/proxy.js').isSameOrigin(frame) ? frame.realm.document : null;
}

/** @param {DomNode} element */
function svgDocument(element) {
  const document = contentDocument(element);
  return document?.contentType === 'image/svg+xml' ? document : null;
}

/**
 * Returns whether the element has gained a frame.
 * @param {DomNode} element
 */
function openFrame(element) {
  const isShown = element.ownerDocument === realm.document && !realm.discarded && element.isConnected;
  return isShown && !frameOf.peek(element) && frameOf.set(element, realm.navigable.addFrame(element)) !== null;
}

/** @param {DomNode} element */
function closeFrame(element) {
  const frame = frameOf.peek(element);
  frameOf.set(element, null);
  frame?.destroy();
}

/**
 * https://html.spec.whatwg.org/multipage/iframe-embed-object.html#navigate-an-iframe-or-frame
 * @param {DomNode} element
 * @param {{ url: string, srcdoc?: string }} address
 * @param {boolean} inserted
 */
function navigateFrame(element, { url, srcdoc }, inserted) {
  const frame = frameOf.peek(element);
  if (!frame) return;
  if (inserted && url.startsWith('about:blank')) return frame.loaded();
  // Chromium lets a page frame itself, but only once.
  const copies = frame.parent.lineage().filter((above) => withoutFragment(above.url) === withoutFragment(url));
  if (url.startsWith('http') && copies.length > 1) return;
  const replace = !frame.realm.require('browsing/lifecycle.js').lifecycle.loaded;
  navigation.navigate(frame, { url, srcdoc, source: realm, replace });
}

module.exports = { closeFrame, contentDocument, contentWindow, navigateFrame, openFrame, svgDocument };
