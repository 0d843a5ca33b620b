// Makes a new realm's global object a Window: https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object
const { expose, illegal, installGlobals } = require('../core/idl.js');
const { installLanguage } = require('../core/language.js');
const { noteMissingGlobal } = require('../core/unsupported.js');
const { EventTarget, realmOfGlobal } = require('../events/event-target.js');

const { global } = realm;

class Window extends EventTarget {
  constructor() {
    super();
    illegal();
  }
}

/**
 * https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object
 * @param {object} _holder
 * @param {string} name
 */
function namedObject(_holder, name) {
  const { document, navigable } = realm;
  if (!document || realm.discarded) return undefined;
  const frame = navigable.children.find(
    (/** @type {any} */ child, /** @type {number} */ index) => child.name === name || `${index}` === name,
  );
  if (frame && name) return require('./proxy.js').windowOf(frame);
  return native.namedElement(document, name) ?? noteMissingGlobal(name);
}

/**
 * A tab shows the source of XML that it has no way to render.
 * @param {import('../browsing/navigable.js').Content} content
 */
const isXml = ({ type, text }) =>
  /[/+]xml$/.test(type) && (realm.navigable.parent !== null || /www\.w3\.org\/(1999\/xhtml|2000\/svg)/.test(text));

/** @param {import('../browsing/navigable.js').Content} content */
function install(content) {
  installLanguage();
  installGlobals((_, path) => !path.startsWith('workers/scope'));
  realmOfGlobal.set(global, realm);
  const named = native.lookupObject(EventTarget.prototype);
  Object.setPrototypeOf(Window.prototype, named);
  Object.setPrototypeOf(global, Window.prototype);
  delete global[Symbol.toStringTag];

  realm.content = { ...content, text: undefined };
  const document = (realm.document = native.createDocument(isXml(content) ? content.type : 'text/html', content.url));
  native.activateDocument(document, realm.navigable.container, content.baseUrl ?? null);
  if (realm.setup.mobile && !realm.navigable.parent) require('../view/meta-viewport.js').fitViewport('');
  if (content.policy) require('../security/csp.js').enforce(content.policy);
  const { tab } = realm.navigable;
  Object.defineProperties(global, {
    window: { value: global, enumerable: true },
    document: { value: document, enumerable: true },
    top: { get: () => (realm.discarded ? null : require('./proxy.js').windowOf(tab.top)), enumerable: true },
    location: {
      get: () => require('./location.js').location,
      set(href) {
        require('./location.js').location.href = href;
      },
      enumerable: true,
    },
  });
  native.namedGetter(named, namedObject);
}

expose({ Window });

module.exports = { install };
