// The first file of every realm. It makes `require`, and in the first realm, the agent that all realms share.

/** @type {Map<string, { exports: any }>} */
const modules = new Map();
/** @type {string[]} */
const deferred = [];
let depth = 0;

const shared = agent ?? createAgent();
const { paths } = shared;

function createAgent() {
  const key = native.privateSymbol('realm');
  return {
    realm,
    realms: new Set(),
    realmKey: key,
    realmOf: (/** @type {any} */ target) => (target.ownerDocument ?? target)[key],
    manifest: native.manifest(),
    slots: new Map(),
    paths: new Map(),
  };
}

/** @param {string} path */
function requireFromRoot(path) {
  const known = modules.get(path);
  if (known) return known.exports;
  const module = { exports: {} };
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const require = (/** @type {string} */ relative) => requireFromRoot(normalize(folder + relative));
  modules.set(path, module);
  depth++;
  try {
    native.builtinFile(path)(require, module, native, realm, shared, Promise);
  } catch (error) {
    modules.delete(path);
    throw error;
  } finally {
    depth--;
  }
  while (depth === 0 && deferred.length > 0) requireFromRoot(deferred.shift());
  return module.exports;
}

/** @param {string} path */
function normalize(path) {
  let normal = paths.get(path);
  if (normal === undefined) {
    const parts = [];
    for (const part of path.split('/')) {
      if (part === '..') parts.pop();
      else if (part !== '.') parts.push(part);
    }
    paths.set(path, (normal = parts.join('/')));
  }
  return normal;
}

realm.global = globalThis;
realm.require = requireFromRoot;
/** Loads a file once the files now loading have finished, so that it sees their exports whole. */
realm.requireSoon = (/** @type {string} */ path) => (depth === 0 ? requireFromRoot(path) : deferred.push(path));
// Every object that was made here inherits this, and reflection does not show it.
/** @type {any} */ (Object.prototype)[shared.realmKey] = realm;
