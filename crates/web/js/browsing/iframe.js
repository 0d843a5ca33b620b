// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-iframe-element
const { behavior } = require('../core/behavior.js');
const { builtin, expose } = require('../core/idl.js');
const { resolveIn } = require('../url/parse.js');
const { boolean, enumerated, referrerPolicy, reflect, string, tokens, url } = require('../html/reflect.js');
const { closeFrame, contentDocument, contentWindow, navigateFrame, openFrame, svgDocument } = require('./container.js');

class HTMLIFrameElement extends builtin('HTMLElement') {
  get contentWindow() {
    return contentWindow(this);
  }

  get contentDocument() {
    return contentDocument(this);
  }

  getSVGDocument() {
    return svgDocument(this);
  }
}

/**
 * https://html.spec.whatwg.org/multipage/iframe-embed-object.html#process-the-iframe-attributes
 * @param {DomNode} element
 */
function addressOf(element) {
  const srcdoc = element.localName === 'iframe' ? element.getAttribute('srcdoc') : null;
  if (srcdoc !== null) return { url: 'about:srcdoc', srcdoc };
  const src = element.getAttribute('src')?.trim();
  return { url: (src && resolveIn(src)) || 'about:blank' };
}

behavior(['iframe', 'frame'], {
  connected(element) {
    if (openFrame(element)) navigateFrame(element, addressOf(element), true);
  },
  disconnected: closeFrame,
  moved() {},
  attributeChanged(element, name) {
    if (name === 'srcdoc' || (name === 'src' && !element.hasAttribute('srcdoc')))
      navigateFrame(element, addressOf(element), false);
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
