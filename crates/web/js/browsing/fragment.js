// https://html.spec.whatwg.org/multipage/browsing-the-web.html#scroll-to-fragid
const { queueTask } = require('../core/loop.js');
const { fire } = require('../events/event-target.js');
const { percentDecode } = require('../url/parse.js');

/** @type {DomNode | null} */
let target = null;

/** @param {string} url */
const hashOf = (url) => native.urlParts(url).hash;

/** Updates `:target`, and optionally scrolls to it. */
function indicateFragment(scroll = true) {
  const { document } = realm;
  const fragment = hashOf(document.URL).slice(1);
  const find = (/** @type {string} */ name) =>
    document.getElementById(name) ?? [...document.getElementsByName(name)].find((element) => element.localName === 'a');
  if (target) native.setState(target, 'target', false);
  target = (fragment && (find(fragment) ?? find(percentDecode(fragment)))) || null;
  if (target) native.setState(target, 'target', true);
  if (!scroll) return;
  if (target) target.scrollIntoView();
  else if (document.URL.endsWith('#') || fragment.toLowerCase() === 'top') document.scrollingElement?.scrollTo(0, 0);
}

/** The target takes the focus, or else is where Tab goes on from. @param {DomNode} element */
function moveFocusTo(element) {
  const { blur, focus, focusedDocument, isFocusable } = require('../focus/focus.js');
  if (focusedDocument(realm.document) !== realm.document) return;
  if (isFocusable(element)) focus(element, { preventScroll: true });
  else blur(realm.document, element);
}

/**
 * The document has moved to another of its own entries.
 * @param {string} oldURL
 * @param {boolean} scroll
 */
function arrive(oldURL, scroll) {
  const newURL = realm.document.URL;
  const moved = hashOf(oldURL) !== hashOf(newURL);
  indicateFragment(scroll);
  if (target && scroll) moveFocusTo(target);
  fire(realm.global, 'popstate', { state: require('../window/history.js').currentState() }, 'PopStateEvent');
  if (moved) queueTask(() => fire(realm.global, 'hashchange', { oldURL, newURL }, 'HashChangeEvent'));
}

module.exports = { arrive, indicateFragment };
