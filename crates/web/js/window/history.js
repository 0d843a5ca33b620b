// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-history-interface
const { domError, expose, illegal } = require('../core/idl.js');
const { withoutFragment } = require('../core/loader.js');
const { deserialize, serialize } = require('../messaging/clone.js');
const { resolve } = require('../url/parse.js');

/** @type {typeof import('../browsing/session-history.js')} */
const session = agent.realm.require('browsing/session-history.js');
const { navigable } = realm;

/** @type {{ entry?: object, value?: any }} So that `history.state` is the same object each time. */
let cached = {};

function currentState() {
  const { entry } = navigable;
  if (cached.entry !== entry)
    cached = { entry, value: entry.state === undefined ? null : deserialize(entry.state).value };
  return cached.value;
}

/**
 * @param {any} state
 * @param {any} address
 * @param {boolean} replace
 */
function update(state, address, replace) {
  const here = realm.document.URL;
  const record = serialize(state, []);
  const url = address == null || address === '' ? here : resolve(`${address}`);
  const allowed =
    url !== null &&
    (here.startsWith('http')
      ? native.urlParts(url).origin === native.urlParts(here).origin
      : withoutFragment(url) === withoutFragment(here));
  if (!allowed) {
    const reason = `A history state object with URL '${url ?? address}' cannot be created in a document with origin '${realm.origin}' and URL '${here}'.`;
    throw domError('SecurityError', `Failed to execute '${replace ? 'replace' : 'push'}State' on 'History': ${reason}`);
  }
  if (!realm.discarded) session.update(navigable, url, record, replace);
}

/** @param {number} delta */
function go(delta) {
  if (delta === 0) require('./location.js').location.reload();
  else agent.realm.require('core/loop.js').setTimer(() => session.traverse(navigable.tab, delta), 1);
}

class History {
  constructor() {
    illegal();
  }

  get length() {
    return session.stepsOf(navigable.tab).length;
  }

  get state() {
    return currentState();
  }

  get scrollRestoration() {
    return navigable.entry.scrollRestoration ?? 'auto';
  }

  set scrollRestoration(mode) {
    if (mode === 'auto' || mode === 'manual') navigable.entry.scrollRestoration = mode;
  }

  go(delta = 0) {
    go(delta | 0);
  }

  back() {
    go(-1);
  }

  forward() {
    go(1);
  }

  /** @type {(state: any, unused: string, url?: string) => void} */
  pushState(state, _unused, url = undefined) {
    update(state, url, false);
  }

  /** @type {(state: any, unused: string, url?: string) => void} */
  replaceState(state, _unused, url = undefined) {
    update(state, url, true);
  }
}

expose({ History });

module.exports = { currentState, history: Object.create(History.prototype) };
