// `document.formName` and its like: https://html.spec.whatwg.org/multipage/dom.html#dom-document-nameditem
// Each name is an accessor, added when it appears, so that the document's other properties stay quick to read.
const { behavior } = require('../core/behavior.js');

const NAMED = ['embed', 'form', 'iframe', 'img', 'object'];

/** @param {DomNode} element */
function publishName(element) {
  const name = element.getAttribute('name');
  const document = element.ownerDocument;
  if (!name || name in document || element.getRootNode() !== document) return;
  const members = () => native.elementsByName(document, name).filter((other) => NAMED.includes(other.localName));
  Object.defineProperty(document, name, {
    get() {
      const found = members();
      if (found.length > 1) return require('./collections.js').htmlCollection(members);
      return found[0]?.localName === 'iframe' ? found[0].contentWindow : found[0];
    },
    set(value) {
      Object.defineProperty(document, name, { value, writable: true });
    },
    configurable: true,
    enumerable: true,
  });
}

behavior(['embed', 'form', 'iframe', 'img', 'object'], {
  connected: publishName,
  attributeChanged(/** @type {DomNode} */ element, /** @type {string} */ name) {
    if (name === 'name') publishName(element);
  },
});
