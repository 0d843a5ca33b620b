// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-iframe-element
const { behavior } = require('../core/behavior.js');
const { builtin, expose, slot } = require('../core/idl.js');
const { withoutFragment } = require('../core/loader.js');
const { resolve } = require('../url/parse.js');
const { boolean, enumerated, referrerPolicy, reflect, string, tokens, url } = require('../html/reflect.js');
const { navigation } = require('./navigate.js');

/** @type {Slot<import('./navigable.js').Navigable | null>} */
const frameOf = slot('ContentNavigable');

class HTMLIFrameElement extends builtin('HTMLElement') {
  get contentWindow() {
    const frame = frameOf.peek(this);
    return frame && !frame.destroyed ? require('../window/proxy.js').windowOf(frame) : null;
  }

  get contentDocument() {
    const frame = frameOf.peek(this);
    return frame && !frame.destroyed && require('../window/proxy.js').isSameOrigin(frame) ? frame.realm.document : null;
  }
}

/**
 * https://html.spec.whatwg.org/multipage/iframe-embed-object.html#process-the-iframe-attributes
 * @param {DomNode} element
 * @param {boolean} inserted
 */
function process(element, inserted) {
  const frame = frameOf.peek(element);
  if (!frame) return;
  const srcdoc = element.getAttribute('srcdoc') ?? undefined;
  const src = element.getAttribute('src')?.trim();
  const url = srcdoc === undefined ? (src && resolve(src)) || 'about:blank' : 'about:srcdoc';
  if (inserted && url.startsWith('about:blank')) return frame.loaded();
  // Chromium lets a page frame itself, but only once.
  if (url.startsWith('http') && frame.parent.lineage().filter((above) => withoutFragment(above.url) === withoutFragment(url)).length > 1) return;
  const replace = !frame.realm.require('browsing/lifecycle.js').lifecycle.loaded;
  navigation.navigate(frame, { url, srcdoc, source: realm, replace });
}

behavior('iframe', {
  connected(element) {
    if (element.ownerDocument !== realm.document || realm.discarded || !element.isConnected || frameOf.peek(element)) return;
    frameOf.set(element, realm.navigable.addFrame(element));
    process(element, true);
  },
  disconnected(element) {
    const frame = frameOf.peek(element);
    frameOf.set(element, null);
    frame?.destroy();
  },
  attributeChanged(element, name) {
    if (name === 'srcdoc' || (name === 'src' && !element.hasAttribute('srcdoc'))) process(element, false);
  },
});

reflect(HTMLIFrameElement, {
  src: url,
  srcdoc: string,
  name: string,
  sandbox: tokens(),
  allow: string,
  allowFullscreen: boolean,
  width: string,
  height: string,
  referrerPolicy,
  loading: enumerated(['lazy', 'eager'], 'auto'),
  align: string,
  scrolling: string,
  frameBorder: string,
  marginHeight: string,
  marginWidth: string,
});
expose({ HTMLIFrameElement });

module.exports = { HTMLIFrameElement };
