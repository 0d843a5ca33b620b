// While a script blocks the parser, fetches the later scripts and sheets that its own origin serves.
// https://html.spec.whatwg.org/multipage/parsing.html#speculative-html-parsing
const { loadWhole } = require('../core/loader.js');
const { queueTask } = require('../core/loop.js');

const MAX_AHEAD = 200;

/**
 * @typedef {import('../core/loader.js').LoadRequest} LoadRequest
 * @typedef {(response: import('../core/loader.js').WholeResponse | null) => void} Done
 */

/** @type {Set<string>} */
const asked = new Set();
/** @type {Map<string, (done: Done) => { abort(): void }>} What is fetched, and no element has taken yet. */
const ahead = new Map();

/** @param {LoadRequest} request */
const keyOf = ({ url, destination, mode, credentials }) => `${destination} ${mode} ${credentials} ${url}`;

/** @param {string | null | undefined} crossOrigin The attribute. */
function corsOf(crossOrigin) {
  if (crossOrigin == null) return { mode: 'no-cors', credentials: 'include' };
  return { mode: 'cors', credentials: crossOrigin === 'use-credentials' ? 'include' : 'same-origin' };
}

/**
 * As `loadWhole`, for what may have been fetched ahead.
 * @param {LoadRequest} request
 * @param {Done} done
 */
function loadResource(request, done) {
  const key = keyOf(request);
  const take = ahead.get(key);
  asked.add(key);
  return ahead.delete(key) ? take(done) : loadWhole(request, done);
}

/** @param {LoadRequest} request */
function fetchAhead(request) {
  /** @type {Parameters<Done> | undefined} */
  let outcome;
  /** @type {Done | undefined} */
  let taker;
  const loading = loadWhole(request, (response) => (taker ? taker(response) : (outcome = [response])));
  ahead.set(keyOf(request), (done) => {
    taker = done;
    if (outcome) queueTask(() => taker?.(...outcome));
    return {
      abort() {
        taker = undefined;
        loading.abort();
      },
    };
  });
}

/**
 * An `async` script is left alone, as it would then run earlier in the document than it does in a browser.
 * @param {string} name
 * @param {Record<string, string | undefined>} attributes
 */
function wantedBy(name, { src, href, type = '', rel = '', async, nomodule, language, disabled }) {
  if (name === 'link') {
    const isSheet = /(^|\s)stylesheet(\s|$)/i.test(rel) && /^(text\/css)?$/i.test(type) && disabled === undefined;
    return isSheet ? [href, 'style'] : [];
  }
  const isClassic = type === '' || require('../scripting/mime.js').isJavaScriptType(type.toLowerCase());
  return isClassic && (async ?? nomodule ?? language) === undefined ? [src, 'script'] : [];
}

/** @param {string} markup The whole document's. */
function lookAhead(markup) {
  for (const [name, attributes] of native.fetchingTags(markup)) {
    if (name === 'base' && !realm.document.querySelector('base')) return;
    const [address, destination] = wantedBy(name, attributes);
    const url = address?.trim() && require('../url/parse.js').resolveIn(address);
    if (!url || !url.startsWith(`${realm.origin}/`) || ahead.size === MAX_AHEAD) continue;
    const request = { url, destination, ...corsOf(attributes.crossorigin) };
    if (!asked.has(keyOf(request)) && !ahead.has(keyOf(request))) fetchAhead(request);
  }
}

module.exports = { corsOf, loadResource, lookAhead };
