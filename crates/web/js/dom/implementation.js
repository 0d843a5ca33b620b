// https://dom.spec.whatwg.org/#interface-domimplementation
const { expose, illegal, slot } = require('../core/idl.js');
const { HTML, SVG } = require('./tree.js');

/** @type {Slot<DomNode>} */
const documentOf = slot('DOMImplementation');

class DOMImplementation {
  constructor() {
    illegal();
  }

  /**
   * @param {string} name
   * @param {string} publicId
   * @param {string} systemId
   */
  createDocumentType(name, publicId, systemId) {
    return native.createDoctype(documentOf(this), name, publicId, systemId);
  }

  /**
   * @param {string | null} namespace
   * @param {string | null} name
   * @param {DomNode | null} doctype
   */
  createDocument(namespace, name, doctype = null) {
    const flavor = (namespace === HTML && 'application/xhtml+xml') || (namespace === SVG && 'image/svg+xml');
    const document = native.createDocument(flavor || 'application/xml', null);
    const root = name === null || name === '' ? null : document.createElementNS(namespace, name);
    if (doctype) document.appendChild(doctype);
    if (root) document.appendChild(root);
    return document;
  }

  /** @param {string} [title] */
  createHTMLDocument(title = undefined) {
    const document = native.createDocument('text/html', null);
    native.parseHtml(document, '<!doctype html>', false);
    if (title !== undefined) document.head.appendChild(document.createElement('title')).append(`${title}`);
    return document;
  }

  hasFeature() {
    return true;
  }
}

/** @param {DomNode} document */
function create(document) {
  const implementation = Object.create(DOMImplementation.prototype);
  documentOf.set(implementation, document);
  return implementation;
}

expose({ DOMImplementation });
module.exports = { create };
