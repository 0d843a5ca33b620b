// How a document starts a navigation.

/** @type {typeof import('./navigation.js')} */
const navigation = agent.realm.require('browsing/navigation.js');
/** @type {typeof import('./navigable.js')} */
const { choose } = agent.realm.require('browsing/navigable.js');

/**
 * https://html.spec.whatwg.org/multipage/links.html#following-hyperlinks
 * @param {DomNode} element
 * @param {{ url: string, target?: string, noopener?: boolean, download?: string, method?: string, body?: Uint8Array, contentType?: string }} link
 */
function followLink(element, { url, target = '', noopener = false, download, method, body, contentType }) {
  const source = agent.realmOf(element);
  if (source.discarded || source.document !== element.ownerDocument) return;
  if (
    download != null &&
    (!url.startsWith('http') || native.urlParts(url).origin === source.origin) &&
    !url.startsWith('javascript:')
  ) {
    return agent.realm.require('browsing/download.js').download(source, url, download);
  }
  const chosen = choose(source.navigable, target, noopener);
  if (chosen) navigation.navigate(chosen, { url, source, method: method?.toUpperCase(), body, contentType });
}

/**
 * https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps
 * @param {string} content
 */
function scheduleRefresh(content) {
  const [, seconds, , address] = /^\s*(\d+)[\d.]*\s*(?:[;,]\s*(?:url\s*=\s*)?(['"]?)(.*?)\2\s*)?$/i.exec(content) ?? [];
  if (seconds === undefined) return;
  const url = address && require('../url/parse.js').resolveIn(address);
  native.schedule(
    () => {
      if (url) navigation.navigate(realm.navigable, { url, source: realm, replace: Number(seconds) <= 1 });
      else navigation.reload(realm.navigable);
    },
    Number(seconds) * 1000,
  );
}

module.exports = { choose, followLink, navigation, scheduleRefresh };
