// https://html.spec.whatwg.org/multipage/obsolete.html
const { expose } = require('../../core/idl.js');
const { HTMLElement } = require('../html-element.js');
const { boolean, integer, legacyString, reflect, string, unsigned, url } = require('../reflect.js');

const container = () => require('../../browsing/container.js');

class HTMLDirectoryElement extends HTMLElement {}
reflect(HTMLDirectoryElement, { compact: boolean });

class HTMLFontElement extends HTMLElement {}
reflect(HTMLFontElement, { color: legacyString, face: string, size: string });

class HTMLParamElement extends HTMLElement {}
reflect(HTMLParamElement, { name: string, value: string, type: string, valueType: string });

class HTMLFrameSetElement extends HTMLElement {}
reflect(HTMLFrameSetElement, { cols: string, rows: string });

class HTMLFrameElement extends HTMLElement {
  get contentWindow() {
    return container().contentWindow(this);
  }

  get contentDocument() {
    return container().contentDocument(this);
  }
}
reflect(HTMLFrameElement, {
  name: string,
  scrolling: string,
  src: url,
  frameBorder: string,
  longDesc: url,
  noResize: boolean,
  marginHeight: legacyString,
  marginWidth: legacyString,
});

class HTMLMarqueeElement extends HTMLElement {}
reflect(HTMLMarqueeElement, {
  behavior: string,
  bgColor: string,
  direction: string,
  height: string,
  hspace: unsigned(),
  loop: integer(-1),
  scrollAmount: unsigned(6),
  scrollDelay: unsigned(85),
  trueSpeed: boolean,
  vspace: unsigned(),
  width: string,
});

expose({
  HTMLDirectoryElement,
  HTMLFontElement,
  HTMLParamElement,
  HTMLFrameSetElement,
  HTMLFrameElement,
  HTMLMarqueeElement,
});
