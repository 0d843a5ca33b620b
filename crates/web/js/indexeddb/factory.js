// https://w3c.github.io/IndexedDB/#factory-interface
const { domError, expose, globals, illegal } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');

/** @typedef {import('./database.js').Database} Database */

class IDBFactory {
  constructor() {
    illegal();
  }

  /**
   * @param {string} name
   * @param {number} [version]
   */
  open(name, version = undefined) {
    const wanted = version === undefined ? undefined : Math.trunc(Number(version));
    if (version !== undefined && !(wanted >= 1 && wanted <= Number.MAX_SAFE_INTEGER)) {
      throw new TypeError("Failed to execute 'open' on 'IDBFactory': The version must be a positive integer.");
    }
    return require('./opening.js').open(databaseNamed(`${name}`), wanted);
  }

  /** @param {string} name */
  deleteDatabase(name) {
    return require('./opening.js').remove(databaseNamed(`${name}`));
  }

  databases() {
    return new Promise((resolve) => {
      const databases = databasesOfOrigin();
      const existing = () => [...databases.values()].filter(({ version }) => version > 0);
      queueTask(() => resolve(existing().map(({ name, version }) => ({ name, version }))));
    });
  }

  /**
   * @param {any} first
   * @param {any} second
   */
  cmp(first, second) {
    const { compare, validKey } = require('./keys.js');
    return compare(validKey(first), validKey(second));
  }
}

/** @returns {Map<string, Database>} */
function databasesOfOrigin() {
  if (realm.origin === 'null')
    throw domError('SecurityError', 'Access to the Indexed Database API is denied in this context.');
  const origins = (realm.profile.databases ??= new Map());
  if (!origins.has(realm.origin)) origins.set(realm.origin, new Map());
  return origins.get(realm.origin);
}

/** @param {string} name */
function databaseNamed(name) {
  const databases = databasesOfOrigin();
  if (!databases.has(name)) {
    databases.set(name, {
      name,
      version: 0,
      stores: [],
      connections: new Set(),
      transactions: new Set(),
      requests: [],
      onIdle: null,
    });
  }
  return databases.get(name);
}

const indexedDB = Object.create(IDBFactory.prototype);

expose({ IDBFactory });
globals({ indexedDB });
