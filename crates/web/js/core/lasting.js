// An object keeps the realm that made it, and so a whole document, in memory. Before a collection, this hands the data
// that outlasts its realm to the agent's: history, storage and the like.
const { getOwnPropertyDescriptor, getPrototypeOf, keys, setPrototypeOf } = Object;

/** @type {Record<string, { prototype: object } | undefined>} */
const PLAIN = { Object, Array, Map, Set, Date, ArrayBuffer, Uint8Array };

/** @param {any} value @param {string} kind @returns {Iterable<any>} */
function partsOf(value, kind) {
  if (kind === 'Object') return keys(value).map((key) => getOwnPropertyDescriptor(value, key).value);
  if (kind === 'Array') return Array.prototype.values.call(value);
  if (kind === 'Set') return Set.prototype.values.call(value);
  if (kind === 'Map') return [...Map.prototype.keys.call(value), ...Map.prototype.values.call(value)];
  return kind === 'Uint8Array' ? [value.buffer] : [];
}

/** It stops at functions, realms and instances of classes, beyond which lie a page's own objects. @param {any[]} roots */
function adopt(roots) {
  const found = new Set(roots.filter(Boolean));
  for (const value of found) {
    const [kind, home] = [native.className(value), value[agent.realmKey]];
    if (!PLAIN[kind] || !home || home === value) continue;
    if (kind === 'Object' && getPrototypeOf(getPrototypeOf(value)) !== null) continue;
    if (home.discarded) setPrototypeOf(value, PLAIN[kind].prototype);
    for (const part of partsOf(value, kind)) if (typeof part === 'object' && part !== null) found.add(part);
  }
}

function releaseDiscarded() {
  const profiles = new Set([...agent.realms].map(({ profile }) => profile));
  /** @type {any[]} */
  const tabs = [...profiles].flatMap((profile) => profile?.tabs ?? []);
  const entries = tabs.flatMap(({ top }) => top.family()).map((navigable) => navigable.entries);
  const sessions = tabs.map(({ sessionStorage }) => sessionStorage);
  adopt([...profiles, ...entries, ...sessions, agent.objectUrls, agent.clipboard, agent.refusedPermissions]);
}

module.exports = { releaseDiscarded };
