// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dom-parsing-and-serialization
const { expose } = require('../core/idl.js');
const { HTML } = require('./tree.js');

const XML_TYPES = ['text/xml', 'application/xml', 'application/xhtml+xml', 'image/svg+xml'];

class DOMParser {
  /**
   * @param {string} markup
   * @param {string} type
   */
  parseFromString(markup, type) {
    type = `${type}`;
    if (type !== 'text/html' && !XML_TYPES.includes(type)) {
      throw new TypeError(`The provided value '${type}' is not a valid enum value of type DOMParserSupportedType.`);
    }
    const document = native.createDocument(type, realm.document.URL);
    if (type === 'text/html') native.parseHtml(document, markup, false);
    else parseXml(document, markup);
    return document;
  }
}

class XMLSerializer {
  /** @param {DomNode} root */
  serializeToString(root) {
    return native.serializeXml(root);
  }
}

/**
 * As in Chromium, an error is reported inside whatever was parsed before it.
 * @param {DomNode} document
 * @param {string} markup
 */
function parseXml(document, markup) {
  const error = native.parseXml(document, markup);
  if (error === null) return;
  const add = (/** @type {DomNode} */ parent, /** @type {string} */ name) =>
    parent.appendChild(document.createElementNS(HTML, name));
  const holder = document.documentElement ?? add(add(document, 'html'), 'body');
  const report = document.createElementNS(HTML, 'parsererror');
  add(report, 'h3').append('This page contains the following errors:');
  add(report, 'div').append(`${error}\n`);
  add(report, 'h3').append('Below is a rendering of the page up to the first error.');
  holder.prepend(report);
}

expose({ DOMParser, XMLSerializer });
module.exports = { parseXml };
