// Runs in the agent realm. https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate
const { contentTypeOf, header, loadWhole, succeeded, withoutFragment } = require('../core/loader.js');
const { decodeDocument } = require('./charset.js');
const { isDownload, saveDownload } = require('./download.js');
const history = require('./session-history.js');

/**
 * @typedef {InstanceType<typeof import('./navigable.js').Navigable>} Navigable
 * @typedef {object} Navigation
 * @property {string} url
 * @property {Realm} [source] Who asked; nobody when a step did.
 * @property {string} [method]
 * @property {Uint8Array} [body]
 * @property {string} [contentType]
 * @property {string} [srcdoc]
 * @property {boolean} [replace]
 * @property {import('./navigable.js').Entry} [entry] An existing entry to load again.
 * @property {string} [how]
 */

const LOADABLE = /^(https?|about|data|blob):/;

/**
 * @param {Navigable} navigable
 * @param {Navigation} navigation
 */
function navigate(navigable, navigation) {
  const { url, entry, method = 'GET' } = navigation;
  if (navigable.destroyed || navigable.realm.unloading) return;
  if (url.startsWith('javascript:')) return runJavaScriptUrl(navigable, navigation);
  // `mailto:` and its like go to another program, and leave the page as it is.
  if (!LOADABLE.test(url)) return;
  const replace = navigation.replace || navigable.initial || (url === navigable.url && method === 'GET');
  if (!entry && method === 'GET' && url.includes('#') && withoutFragment(url) === withoutFragment(navigable.url)) {
    return history.goToFragment(navigable, url, replace);
  }
  if (!mayLeave(navigable)) return;
  navigable.cancelNavigation();
  navigable.delayParent();
  const request = { ...navigation, method, replace };
  navigable.pending = url.startsWith('about:') ? loadBlank(navigable, request) : fetchDocument(navigable, request);
}

/**
 * https://html.spec.whatwg.org/multipage/browsing-the-web.html#preventing-navigation
 * @param {Navigable} navigable
 */
function mayLeave(navigable) {
  const objections = navigable
    .family()
    .filter((frame) => frame.realm.require('browsing/lifecycle.js').objectsToUnload());
  return objections.length === 0 || native.dialog('beforeunload', '', '').accepted;
}

/**
 * @param {Navigable} navigable
 * @param {Navigation} navigation
 */
function runJavaScriptUrl(navigable, { url, source }) {
  const { realm: target } = navigable;
  if (source && source.origin !== target.origin) return;
  native.schedule(() => {
    if (target.discarded) return;
    const code = require('../url/parse.js').percentDecode(url.slice('javascript:'.length));
    const result = target.require('scripting/classic.js').run(code, target.document.URL);
    if (typeof result === 'string')
      navigate(navigable, { url: 'about:blank', srcdoc: result, source: target, replace: true });
    else if (navigable.initial) navigable.loaded();
  });
}

/**
 * @param {Navigable} navigable
 * @param {Navigation} navigation
 */
function loadBlank(navigable, navigation) {
  const { url, source = navigable.parent?.realm, srcdoc = '' } = navigation;
  const content = {
    url,
    origin: source?.origin ?? 'null',
    type: 'text/html',
    text: srcdoc,
    baseUrl: source?.document.baseURI,
  };
  const task = native.schedule(() => commit(navigable, navigation, content));
  return { abort: () => native.unschedule(task) };
}

/**
 * @param {Navigable} navigable
 * @param {Navigation} navigation
 */
function fetchDocument(navigable, navigation) {
  const { url, method, body, contentType, source, how } = navigation;
  const request = {
    url,
    method,
    body,
    headers: contentType ? [['content-type', contentType]] : [],
    destination: navigable.parent ? 'iframe' : 'document',
    mode: 'navigate',
    cache: how === 'reload' ? 'no-cache' : 'default',
    origin: source?.origin,
    referrer: source?.document.URL,
    person: navigable.tab.profile.id,
    topUrl: navigable.parent ? navigable.tab.top.url : source?.navigable.tab.top.url,
  };
  return loadWhole(request, (response) => {
    const { container, parent } = navigable;
    if (container?.matches('object, embed') && (!succeeded(response) || isDownload(response))) {
      parent.realm.require('browsing/object.js').abandon(container, succeeded(response));
    } else if (response && (response.status === 204 || response.status === 205 || isDownload(response))) {
      if (isDownload(response)) saveDownload(response, '');
      navigable.pending = null;
      navigable.stopDelayingParent();
      if (navigable.initial && !navigable.parent && navigable.tab.id > 0) navigable.tab.close();
    } else if (!response || refusesFraming(navigable, response)) {
      commit(navigable, navigation, { url, origin: 'null', type: 'text/html', text: '' });
    } else {
      commit(navigable, navigation, contentOf(navigation, response, navigable.parent?.realm));
    }
  });
}

/**
 * @param {Navigation} navigation
 * @param {import('../core/loader.js').WholeResponse} response
 * @param {typeof realm} [parent]
 */
function contentOf({ url: asked, source, method, body, contentType }, response, parent) {
  // A redirect keeps the fragment unless it names another.
  const url = response.url.includes('#') ? response.url : response.url + asked.slice(withoutFragment(asked).length);
  const { essence, charset } = contentTypeOf(response);
  const { origin } = native.urlParts(url);
  const from = source?.document.URL.startsWith('http') ? source : undefined;
  const referrer = from && (from.origin === origin ? withoutFragment(from.document.URL) : `${from.origin}/`);
  const type = essence || 'text/html';
  const form = method === 'POST' && !response.redirected ? { method, body, contentType } : undefined;
  return {
    url,
    form,
    origin,
    type,
    ...decodeDocument(response.body, charset, type, parent?.origin === origin ? parent.content.encoding : undefined),
    referrer,
    refresh: header(response, 'refresh'),
    policy: header(response, 'content-security-policy'),
  };
}

/**
 * https://html.spec.whatwg.org/multipage/speculative-loading.html#the-x-frame-options-header
 * @param {Navigable} navigable
 * @param {import('../core/loader.js').Head} response
 */
function refusesFraming({ parent }, response) {
  if (!parent) return false;
  const { origin } = native.urlParts(response.url);
  const embedders = parent.lineage().map((ancestor) => ancestor.realm.origin);
  const { parsePolicies, urlMatches } = require('../security/csp.js');
  const policies = parsePolicies(header(response, 'content-security-policy') ?? '');
  const lists = policies.map((policy) => policy.get('frame-ancestors')).filter(Boolean);
  const admits = (/** @type {string[]} */ sources) =>
    embedders.every((embedder) => sources.some((source) => urlMatches(embedder, source, origin)));
  if (lists.length > 0) return !lists.every(admits);
  const option = header(response, 'x-frame-options')?.trim().toLowerCase();
  return option === 'deny' || (option === 'sameorigin' && embedders.some((embedder) => embedder !== origin));
}

/**
 * @param {Navigable} navigable
 * @param {Navigation} navigation
 * @param {import('./navigable.js').Content} content
 */
function commit(navigable, { entry, replace, how = 'navigate' }, content) {
  navigable.pending = null;
  if (!navigable.initial) {
    const persisted = navigable.realm.require('browsing/persisted-state.js');
    persisted.saveScroll();
    persisted.saveControls();
  }
  navigable.unload();
  if (navigable.destroyed) return;
  if (entry) navigable.entry = Object.assign(entry, { url: content.url });
  else history.add(navigable, { url: content.url, page: { form: content.form }, state: undefined }, replace);
  navigable.initial = false;
  const origin = navigable.sandboxes('allow-same-origin') ? 'null' : content.origin;
  const shown = navigable.show({ ...content, origin, how });
  history.announce(navigable, false);
  shown.require('browsing/document-loader.js').loadDocument(content);
}

/** @param {Navigable} navigable */
function reload(navigable) {
  const srcdoc = navigable.url === 'about:srcdoc' ? navigable.container?.getAttribute('srcdoc') : undefined;
  navigate(navigable, {
    url: navigable.url,
    entry: navigable.entry,
    how: 'reload',
    srcdoc,
    ...navigable.entry.page.form,
  });
}

module.exports = { mayLeave, navigate, reload };
