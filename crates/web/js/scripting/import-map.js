// https://html.spec.whatwg.org/multipage/webappapis.html#import-maps
const { reportException } = require('../core/loop.js');
const { resolve } = require('../url/parse.js');

/** @type {Map<string, Map<string, string | null>>} By scope. The top-level imports are the scope ''. */
const scopes = new Map();

/**
 * @param {string} specifier
 * @param {string} [base]
 */
const asUrl = (specifier, base) =>
  /^\.{0,2}\//.test(specifier) ? resolve(specifier, base) : native.urlResolve(specifier);

/**
 * Adds a map. An earlier one wins where both have a rule.
 * @param {string} json
 */
function register(json) {
  try {
    const { imports = {}, scopes: scoped = {} } = JSON.parse(json);
    for (const [scope, rules] of [
      ['', imports],
      ...Object.entries(scoped).map(([prefix, rules]) => [resolve(prefix), rules]),
    ]) {
      if (scope === null) continue;
      const map = scopes.get(scope) ?? scopes.set(scope, new Map()).get(scope);
      for (const [specifier, address] of Object.entries(rules)) {
        const key = asUrl(specifier) ?? specifier;
        if (key && !map.has(key)) map.set(key, typeof address === 'string' ? asUrl(address) : null);
      }
    }
  } catch (error) {
    reportException(error);
  }
}

/**
 * The keys that apply to `text`, most specific first.
 * @param {Map<string, any>} map
 * @param {string} text
 */
function applying(map, text) {
  const applies = (/** @type {string} */ key) =>
    key === '' || key === text || (key.endsWith('/') && text.startsWith(key));
  return [...map.keys()].filter(applies).sort((a, b) => b.length - a.length);
}

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#resolve-a-module-specifier
 * @param {string} specifier
 * @param {string} base
 * @returns {string}
 */
function resolveSpecifier(specifier, base) {
  const url = asUrl(specifier, base);
  const name = url ?? specifier;
  for (const scope of applying(scopes, base)) {
    const [key] = applying(scopes.get(scope), name);
    if (key === undefined) continue;
    const address = scopes.get(scope).get(key);
    const mapped = address && (key === name ? address : native.urlResolve(`./${name.slice(key.length)}`, address));
    if (mapped?.startsWith(address)) return mapped;
    throw new TypeError(`Failed to resolve module specifier "${specifier}". The import map blocks it.`);
  }
  if (url) return url;
  throw new TypeError(
    `Failed to resolve module specifier "${specifier}". Relative references must start with either "/", "./", or "../".`,
  );
}

module.exports = { register, resolveSpecifier };
