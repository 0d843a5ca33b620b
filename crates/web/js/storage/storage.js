// https://html.spec.whatwg.org/multipage/webstorage.html#the-storage-interface
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const areas = require('./area.js');

/**
 * @typedef {'localStorage' | 'sessionStorage'} Kind
 * @typedef {{ area: import('./area.js').Area, kind: Kind }} StorageState
 */

/** @type {Slot<StorageState>} */
const state = slot('Storage');
/** @type {Partial<Record<Kind, Storage>>} */
const holders = {};

class Storage {
  constructor() {
    illegal();
  }

  get length() {
    return state(this).area.items.size;
  }

  /** @param {number} index */
  key(index) {
    requireArguments('key', 1, arguments.length);
    return areas.keysOf(state(this).area)[index >>> 0] ?? null;
  }

  /** @param {string} key */
  getItem(key) {
    requireArguments('getItem', 1, arguments.length);
    return state(this).area.items.get(`${key}`) ?? null;
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  setItem(key, value) {
    requireArguments('setItem', 2, arguments.length);
    change(state(this), `${key}`, `${value}`);
  }

  /** @param {string} key */
  removeItem(key) {
    requireArguments('removeItem', 1, arguments.length);
    change(state(this), `${key}`, null);
  }

  clear() {
    const { area, kind } = state(this);
    if (area.items.size === 0) return;
    areas.clear(area);
    broadcast(kind, { key: null, oldValue: null, newValue: null });
  }
}

/**
 * @param {string} method
 * @param {number} required
 * @param {number} given
 */
function requireArguments(method, required, given) {
  if (given >= required) return;
  const count = required === 1 ? '1 argument' : `${required} arguments`;
  throw new TypeError(`Failed to execute '${method}' on 'Storage': ${count} required, but only ${given} present.`);
}

/**
 * @param {StorageState} storage
 * @param {string} key
 * @param {string | null} newValue
 */
function change({ area, kind }, key, newValue) {
  const oldValue = area.items.get(key) ?? null;
  if (oldValue === newValue) return true;
  if (!areas.store(area, key, newValue)) {
    const reason = `Setting the value of '${key}' exceeded the quota.`;
    throw domError('QuotaExceededError', `Failed to execute 'setItem' on 'Storage': ${reason}`);
  }
  broadcast(kind, { key, oldValue, newValue });
  return true;
}

/**
 * https://html.spec.whatwg.org/multipage/webstorage.html#concept-storage-broadcast
 * @param {Kind} kind
 * @param {object} details
 */
function broadcast(kind, details) {
  for (const other of agent.realms) {
    if (other === realm || other.origin !== realm.origin || !other.document) continue;
    if (other.profile !== realm.profile) continue;
    if (kind === 'sessionStorage' && other.navigable.tab !== realm.navigable.tab) continue;
    other.require('storage/storage.js').notify(kind, { ...details, url: realm.document.URL });
  }
}

/**
 * @param {Kind} kind
 * @param {object} details
 */
function notify(kind, details) {
  const { fire } = require('../events/event-target.js');
  queueTask(() => fire(realm.global, 'storage', { ...details, storageArea: storageOf(kind) }, 'StorageEvent'));
}

/**
 * https://webidl.spec.whatwg.org/#js-legacy-platform-objects
 * @param {StorageState} storage
 * @returns {ProxyHandler<any>}
 */
function namedProperties(storage) {
  const { area } = storage;
  /** @type {(target: any, key: any) => boolean} */
  const isItem = (target, key) => area.items.has(key) && !(key in target);
  return {
    get: (target, key, receiver) =>
      isItem(target, key) ? area.items.get(String(key)) : Reflect.get(target, key, receiver),
    set: (target, key, value) =>
      typeof key === 'string' ? change(storage, key, `${value}`) : Reflect.set(target, key, value),
    has: (target, key) => key in target || isItem(target, key),
    deleteProperty: (target, key) =>
      isItem(target, key) ? change(storage, String(key), null) : Reflect.deleteProperty(target, key),
    defineProperty: (target, key, descriptor) =>
      typeof key === 'string'
        ? 'value' in descriptor && change(storage, key, `${descriptor.value}`)
        : Reflect.defineProperty(target, key, descriptor),
    getOwnPropertyDescriptor: (target, key) =>
      isItem(target, key)
        ? { value: area.items.get(String(key)), writable: true, enumerable: true, configurable: true }
        : Reflect.getOwnPropertyDescriptor(target, key),
    ownKeys: (target) => [...areas.keysOf(area), ...Reflect.ownKeys(target)],
    preventExtensions: () => false,
  };
}

/**
 * This window's `localStorage` or `sessionStorage`.
 * @param {Kind} kind
 */
function storageOf(kind) {
  if (holders[kind]) return holders[kind];
  const { origin } = realm;
  if (origin === 'null') {
    const reason = 'Access is denied for this document.';
    throw domError('SecurityError', `Failed to read the '${kind}' property from 'Window': ${reason}`);
  }
  const area =
    kind === 'localStorage' ? areas.localArea(realm.profile, origin) : areas.sessionArea(realm.navigable.tab, origin);
  const target = Object.create(Storage.prototype);
  const holder = new Proxy(target, namedProperties(state.set(target, { area, kind })));
  return (holders[kind] = holder);
}

expose({ Storage });
module.exports = { Storage, notify, storageOf };
