// https://html.spec.whatwg.org/multipage/webstorage.html#concept-storage-map
// An area is plain data, because realms of one origin share it and it outlives them.

/** @typedef {{ items: Map<string, string>, size: number, keys: string[] | null }} Area */

/** In characters of keys and values, as Chromium counts. */
const QUOTA = 5 * 1024 * 1024;

/**
 * @param {Map<string, Area>} areas
 * @param {string} origin
 */
function areaIn(areas, origin) {
  if (!areas.has(origin)) areas.set(origin, { items: new Map(), size: 0, keys: null });
  return /** @type {Area} */ (areas.get(origin));
}

/** @type {(profile: Profile, origin: string) => Area} */
const localArea = (profile, origin) => areaIn((profile.localStorage ??= new Map()), origin);

/**
 * @param {any} tab
 * @param {string} origin
 */
function sessionArea(tab, origin) {
  if (!tab.sessionStorage) inheritSession(tab);
  return areaIn(tab.sessionStorage, origin);
}

/**
 * Gives a new tab a copy of its opener's session storage.
 * @param {any} tab
 */
function inheritSession(tab) {
  tab.sessionStorage = new Map();
  for (const [origin, { items, size }] of tab.opener?.sessionStorage ?? []) {
    tab.sessionStorage.set(origin, { items: new Map(items), size, keys: null });
  }
}

/**
 * Sets an item, or removes it if `value` is null. False if there is no room.
 * @param {Area} area
 * @param {string} key
 * @param {string | null} value
 */
function store(area, key, value) {
  const old = area.items.get(key);
  const size =
    area.size - (old === undefined ? 0 : key.length + old.length) + (value === null ? 0 : key.length + value.length);
  if (size > QUOTA) return false;
  area.size = size;
  if (value === null || old === undefined) area.keys = null;
  if (value === null) area.items.delete(key);
  else area.items.set(key, value);
  return true;
}

/** @param {Area} area */
function clear(area) {
  area.items.clear();
  area.size = 0;
  area.keys = null;
}

/** @param {Area} area */
const keysOf = (area) => (area.keys ??= [...area.items.keys()]);

module.exports = { localArea, sessionArea, store, clear, keysOf };
