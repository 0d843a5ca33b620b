// https://html.spec.whatwg.org/multipage/dom.html#dom-document-cookie
const { domError, partial } = require('../core/idl.js');

/**
 * The addresses of the document and of its tab; null if it is cookie-averse.
 * @param {DomNode} document
 * @returns {[string, string] | null}
 */
function addressesOf(document) {
  const owner = agent.realmOf(document);
  if (owner?.document !== document || !owner.navigable) return null;
  if (owner.origin === 'null') throw domError('SecurityError', 'A document with an opaque origin has no cookies.');
  // A blank frame shares the cookies of the origin that it inherited.
  const url = document.URL.startsWith('http') ? document.URL : `${owner.origin}/`;
  return [url, owner.navigable.tab.top.url];
}

partial('Document', {
  get cookie() {
    const addresses = addressesOf(this);
    if (!addresses) return '';
    native.speakFor(realm.profile.id);
    return native.readCookies(...addresses);
  },

  set cookie(value) {
    const addresses = addressesOf(this);
    if (!addresses) return;
    const cookie = `${value}`;
    const write = () => {
      native.speakFor(realm.profile.id);
      native.writeCookie(...addresses, cookie);
    };
    if (realm.watchCookies) realm.watchCookies(write);
    else write();
  },
});
