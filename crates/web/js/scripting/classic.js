// https://html.spec.whatwg.org/multipage/webappapis.html#run-a-classic-script
const { noteSource } = require('./sources.js');

/**
 * Runs a script in this realm and reports what it throws.
 * @param {string} source
 * @param {string} url
 */
function run(source, url) {
  noteSource(source, url);
  return native.runScript(source, url);
}

/**
 * Runs a script in this realm and lets what it throws through.
 * @param {string} source
 * @param {string} url
 */
function evaluate(source, url) {
  noteSource(source, url);
  return native.evaluate(source, url);
}

/**
 * Runs a script for a step, and gives its result as JSON.
 * @param {string} source
 */
function evaluateToJson(source) {
  return JSON.stringify(evaluate(source, realm.document.URL)) ?? 'null';
}

module.exports = { evaluate, evaluateToJson, run };
