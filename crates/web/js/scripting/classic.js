// https://html.spec.whatwg.org/multipage/webappapis.html#run-a-classic-script

/**
 * Runs a script in this realm and reports what it throws.
 * @param {string} source
 * @param {string} url
 */
const run = (source, url) => native.runScript(source, url);

/**
 * Runs a script for a step, and gives its result as JSON.
 * @param {string} source
 */
function evaluateToJson(source) {
  return JSON.stringify(native.evaluate(source, realm.document.URL)) ?? 'null';
}

module.exports = { evaluateToJson, run };
