// Embedded content other than images, frames and media.
// https://html.spec.whatwg.org/multipage/iframe-embed-object.html
const { expose } = require('../../core/idl.js');
const { include, FORM_OWNER, VALIDATION } = require('../../forms/mixins.js');
const { sameCollection } = require('../collections.js');
const { HTMLElement } = require('../html-element.js');
const { boolean, legacyString, reflect, string, unsigned, url } = require('../reflect.js');
const { queryAll } = require('../tree.js');

const container = () => require('../../browsing/container.js');

class HTMLEmbedElement extends HTMLElement {
  getSVGDocument() {
    return container().svgDocument(this);
  }
}
reflect(HTMLEmbedElement, { src: url, type: string, width: string, height: string, align: string, name: string });

class HTMLObjectElement extends HTMLElement {
  get contentWindow() {
    return container().contentWindow(this);
  }

  get contentDocument() {
    return container().contentDocument(this);
  }

  getSVGDocument() {
    return container().svgDocument(this);
  }
}
include(HTMLObjectElement, FORM_OWNER, VALIDATION);
reflect(HTMLObjectElement, {
  data: url,
  type: string,
  name: string,
  useMap: string,
  width: string,
  height: string,
  align: string,
  archive: string,
  code: string,
  declare: boolean,
  hspace: unsigned(),
  standby: string,
  vspace: unsigned(),
  codeBase: url,
  codeType: string,
  border: legacyString,
});

class HTMLMapElement extends HTMLElement {
  get areas() {
    return sameCollection(this, 'areas', () => queryAll(this, 'area'));
  }
}
reflect(HTMLMapElement, { name: string });

class HTMLPictureElement extends HTMLElement {}

class HTMLSourceElement extends HTMLElement {}
reflect(HTMLSourceElement, {
  src: url,
  type: string,
  srcset: string,
  sizes: string,
  media: string,
  width: unsigned(),
  height: unsigned(),
});

expose({ HTMLEmbedElement, HTMLObjectElement, HTMLMapElement, HTMLPictureElement, HTMLSourceElement });
