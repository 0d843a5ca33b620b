// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-location-interface
const { domError, expose, illegal } = require('../core/idl.js');

class Location {
  constructor() {
    illegal();
  }
}

const parts = () => native.urlParts(realm.document.URL);

/**
 * @param {any} address
 * @param {boolean} [replace]
 */
function go(address, replace = false) {
  const caller = native.entryObject()?.[agent.realmKey];
  const source = caller?.document ? caller : realm;
  const url = require('../url/parse.js').resolveIn(`${address}`, source.document);
  if (url === null)
    throw domError('SyntaxError', `Failed to set the 'href' property on 'Location': '${address}' is not a valid URL.`);
  if (realm.discarded) return;
  // A page that leaves before it has loaded is a redirect, and gets no entry of its own.
  replace ||= !require('../browsing/lifecycle.js').lifecycle.loaded;
  require('../browsing/navigate.js').navigation.navigate(realm.navigable, { url, source, replace });
}

/** @type {Record<string, any>} Its members are its own, so that a page cannot forge them. */
const location = {
  get href() {
    return realm.document.URL;
  },
  set href(address) {
    go(address);
  },
  get origin() {
    return parts().origin;
  },
  get hash() {
    return parts().hash;
  },
  set hash(value) {
    const url = native.urlWith(realm.document.URL, 'hash', `#${`${value}`.replace(/^#/, '')}`);
    if (native.urlParts(url).hash !== parts().hash) go(url);
  },
  get ancestorOrigins() {
    return realm.navigable
      .lineage()
      .slice(1)
      .map((/** @type {any} */ ancestor) => ancestor.realm.origin);
  },
  assign: (/** @type {string} */ address) => go(address),
  replace: (/** @type {string} */ address) => go(address, true),
  reload() {
    if (!realm.discarded) require('../browsing/navigate.js').navigation.reload(realm.navigable);
  },
  toString: () => realm.document.URL,
};

for (const part of ['protocol', 'host', 'hostname', 'port', 'pathname', 'search']) {
  const set = (/** @type {string} */ value) => go(native.urlWith(realm.document.URL, part, `${value}`));
  Object.defineProperty(location, part, { get: () => parts()[part], set, enumerable: true });
}
Object.setPrototypeOf(location, Location.prototype);

expose({ Location });

module.exports = { location };
