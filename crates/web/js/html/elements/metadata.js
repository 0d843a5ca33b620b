// https://html.spec.whatwg.org/multipage/semantics.html#document-metadata
const { expose } = require('../../core/idl.js');
const { HTMLElement } = require('../html-element.js');
const { converted, named, reflect, string } = require('../reflect.js');

class HTMLTitleElement extends HTMLElement {
  /** @type {string} */
  get text() {
    return this.textContent;
  }

  set text(value) {
    this.textContent = `${value}`;
  }
}

class HTMLBaseElement extends HTMLElement {}
reflect(HTMLBaseElement, {
  // Against the document's address, since the base URL is what this element decides.
  href: converted(
    (text, base) => require('../../url/parse.js').resolve(text ?? '', base.ownerDocument.URL) ?? text ?? '',
  ),
  target: string,
});

class HTMLMetaElement extends HTMLElement {}
reflect(HTMLMetaElement, {
  name: string,
  httpEquiv: named('http-equiv', string),
  content: string,
  media: string,
  scheme: string,
});

expose({ HTMLTitleElement, HTMLBaseElement, HTMLMetaElement });
