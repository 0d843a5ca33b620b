// How this realm sees other windows: https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-windowproxy-exotic-object
const { domError } = require('../core/idl.js');

/** @typedef {InstanceType<typeof import('../browsing/navigable.js').Navigable>} Navigable */

/** @type {WeakMap<Navigable, any>} */
const proxies = new WeakMap();
/** What a window of another origin answers with `undefined` rather than an error. */
const HARMLESS = ['then', Symbol.toStringTag, Symbol.hasInstance, Symbol.isConcatSpreadable];

/** @param {Navigable} navigable */
const isSameOrigin = ({ realm: other }) =>
  other === realm || (other.origin === realm.origin && realm.origin !== 'null');

/**
 * An ancestor cannot navigate without ending this realm, so its global can stand for itself. Any other window is
 * seen through a proxy, which follows it from document to document and checks its origin each time.
 * @param {Navigable} navigable
 */
function windowOf(navigable) {
  if (isSameOrigin(navigable) && realm.navigable.lineage().includes(navigable)) return navigable.realm.global;
  if (!proxies.has(navigable)) proxies.set(navigable, createProxy(navigable));
  return proxies.get(navigable);
}

/**
 * @param {string | symbol} key
 * @returns {never}
 */
function deny(key) {
  const reason = `Blocked a frame with origin "${realm.origin}" from accessing a cross-origin frame.`;
  throw domError('SecurityError', `Failed to read a named property '${String(key)}' from 'Window': ${reason}`);
}

/** @param {Navigable & { openedByScript?: boolean, closing?: boolean }} navigable */
function closeWindow(navigable) {
  if (navigable.parent || (!navigable.openedByScript && navigable.entries.length > 1)) return;
  navigable.closing = true;
  agent.realm.require('core/loop.js').queueTask(() => navigable.tab.close());
}

/**
 * The members that any origin may read.
 * @param {Navigable & { closing?: boolean }} navigable
 * @returns {Record<string | symbol, () => any>}
 */
function openMembers(navigable) {
  const self = () => windowOf(navigable);
  const go = (/** @type {string} */ address, replace = false) => {
    const url = require('../url/parse.js').resolveIn(`${address}`);
    if (url) require('../browsing/navigate.js').navigation.navigate(navigable, { url, source: realm, replace });
  };
  const foreignLocation = new Proxy(Object.create(null), {
    get: (_, key) =>
      key === 'replace'
        ? (/** @type {string} */ url) => go(url, true)
        : typeof key === 'symbol' || key === 'then'
          ? undefined
          : deny(key),
    set: (_, key, value) => (key === 'href' ? (go(value), true) : deny(key)),
  });
  /** @type {(message: any, options?: any, transfer?: any[]) => void} */
  const postMessage = (message, options, transfer) =>
    require('./post-message.js').post(realm, navigable, message, options, transfer);
  return Object.assign(Object.create(null), {
    window: self,
    self,
    frames: self,
    top: () => (navigable.destroyed ? null : windowOf(navigable.tab.top)),
    parent: () => (navigable.destroyed ? null : windowOf(navigable.parent ?? navigable)),
    opener: () => navigable.opener && windowOf(navigable.opener),
    length: () => navigable.children.length,
    closed: () => navigable.destroyed || navigable.closing === true,
    location: () => (isSameOrigin(navigable) ? navigable.realm.global.location : foreignLocation),
    postMessage: () => postMessage,
    close: () => () => closeWindow(navigable),
    focus: () => realm.global.focus,
    blur: () => realm.global.blur,
  });
}

/** @param {Navigable} navigable */
function createProxy(navigable) {
  const open = openMembers(navigable);
  const global = (/** @type {string | symbol} */ key) => (isSameOrigin(navigable) ? navigable.realm.global : deny(key));
  const frame = (/** @type {string | symbol} */ key) =>
    navigable.children.find((child, index) => `${index}` === key || (key && child.name === key));
  const proxy = new Proxy(Object.create(null), {
    get(_, key) {
      if (key in open) return open[key]();
      if (frame(key)) return windowOf(frame(key));
      if (!isSameOrigin(navigable) && (typeof key === 'symbol' || HARMLESS.includes(key))) return undefined;
      return global(key)[key];
    },
    set(_, key, value) {
      if (key === 'location') open.location().href = value;
      else global(key)[key] = value;
      return true;
    },
    has: (_, key) => key in open || key in global(key),
    deleteProperty: (_, key) => Reflect.deleteProperty(global(key), key),
    defineProperty: (_, key, descriptor) => Reflect.defineProperty(global(key), key, descriptor),
    ownKeys: () => (isSameOrigin(navigable) ? Reflect.ownKeys(navigable.realm.global) : Object.keys(open)),
    getOwnPropertyDescriptor(_, key) {
      const descriptor =
        key in open ? { value: open[key](), enumerable: true } : Reflect.getOwnPropertyDescriptor(global(key), key);
      return descriptor && { ...descriptor, configurable: true };
    },
    getPrototypeOf: () => (isSameOrigin(navigable) ? Object.getPrototypeOf(navigable.realm.global) : null),
  });
  return proxy;
}

module.exports = { closeWindow, isSameOrigin, windowOf };
