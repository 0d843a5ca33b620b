// https://html.spec.whatwg.org/multipage/document-lifecycle.html#read-xml
const { parseXml } = require('../dom/parsing.js');
const { HTML, SVG } = require('../dom/tree.js');

/**
 * Builds the whole tree first, so a script also sees the elements that follow it.
 * @param {string} text
 * @returns {import('./document-loader.js').Source}
 */
function xmlSource(text) {
  parseXml(realm.document, text);
  const scripts = [HTML, SVG].flatMap((namespace) => native.elementsByTagNameNS(realm.document, namespace, 'script'));
  return {
    nextScript() {
      const script = scripts.shift();
      if (script) native.setScriptFlags(script, { parserInserted: true, alreadyStarted: false });
      return script;
    },
  };
}

module.exports = { xmlSource };
