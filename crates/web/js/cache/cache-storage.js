// https://w3c.github.io/ServiceWorker/#cachestorage-interface
const { expose, globals, illegal } = require('../core/idl.js');

const cache = () => require('./cache.js');

/** @type {Map<string, Map<string, Set<import('./cache.js').Entry>>>} */
const byOrigin = (realm.profile.caches ??= new Map());
if (!byOrigin.has(realm.origin)) byOrigin.set(realm.origin, new Map());
const named = byOrigin.get(realm.origin);

class CacheStorage {
  constructor() {
    illegal();
  }

  /** @param {string} name */
  async open(name) {
    if (!named.has(`${name}`)) named.set(`${name}`, new Set());
    return cache().makeCache(named.get(`${name}`));
  }

  /** @param {string} name */
  async has(name) {
    return named.has(`${name}`);
  }

  /** @param {string} name */
  async delete(name) {
    return named.delete(`${name}`);
  }

  async keys() {
    return [...named.keys()];
  }

  /** @type {(request: any, options?: any) => Promise<any>} */
  async match(request, options = undefined) {
    const searched = [...named].filter(([name]) => name === `${options?.cacheName ?? name}`);
    const [entry] = searched.flatMap(([, entries]) => cache().query(entries, request, options));
    return entry && cache().responseOf(entry);
  }
}

const caches = Object.create(CacheStorage.prototype);

expose({ CacheStorage });
globals({ caches });
