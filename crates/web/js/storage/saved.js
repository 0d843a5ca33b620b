// Runs in the agent realm: every origin's storage as text, for a checkpoint that other runs start from.
const areas = require('./area.js');
const { pack, unpack } = require('./packing.js');

/** @typedef {Map<string, import('./area.js').Area>} Areas */

/** @param {Areas | undefined} byOrigin */
const itemsOf = (byOrigin) => [...(byOrigin ?? [])].map(([origin, { items }]) => [origin, [...items]]);

/**
 * Areas are refilled, not replaced, because a document may be holding one.
 * @param {Areas | undefined} byOrigin
 * @param {[string, [string, string][]][]} saved
 * @param {(origin: string) => import('./area.js').Area} areaOf
 */
function refill(byOrigin, saved, areaOf) {
  byOrigin?.forEach(areas.clear);
  for (const [origin, items] of saved) for (const [key, value] of items) areas.store(areaOf(origin), key, value);
}

/**
 * @param {Profile} profile
 * @param {any} tab Whose session storage to save.
 */
function save(profile, tab) {
  const databases = [...(profile.databases ?? [])].flatMap(([origin, named]) =>
    [...named.values()].map(({ name, version, stores }) => ({ origin, name, version, stores })),
  );
  return JSON.stringify({
    local: itemsOf(profile.localStorage),
    session: itemsOf(tab?.sessionStorage),
    databases: pack(databases),
  });
}

/**
 * @param {Profile} profile
 * @param {any} tab
 * @param {string} text What `save` gave, or nothing for empty storage.
 */
function restore(profile, tab, text) {
  const { local = [], session = [], databases } = JSON.parse(text || '{}');
  refill(profile.localStorage, local, (origin) => areas.localArea(profile, origin));
  if (tab) refill(tab.sessionStorage, session, (origin) => areas.sessionArea(tab, origin));
  profile.databases = new Map();
  for (const { origin, ...database } of databases ? unpack(databases) : []) {
    if (!profile.databases.has(origin)) profile.databases.set(origin, new Map());
    /** @type {Partial<import('../indexeddb/database.js').Database>} */
    const idle = { connections: new Set(), transactions: new Set(), requests: [], onIdle: null };
    profile.databases.get(origin).set(database.name, { ...database, ...idle });
  }
}

module.exports = { save, restore };
