// https://w3c.github.io/IndexedDB/#database-interface
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { EventTarget, fire } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');
const { toKeyPath } = require('./keys.js');
const { storeHandle } = require('./object-store.js');
const { makeStringList } = require('./string-list.js');
const { assign } = require('./tables.js');
const { Transaction } = require('./transaction.js');

/**
 * @typedef {object} Database
 * @property {string} name
 * @property {number} version Zero while it does not exist.
 * @property {import('./tables.js').Store[]} stores
 * @property {Set<Connection>} connections The open ones.
 * @property {Set<InstanceType<typeof Transaction>>} transactions
 * @property {{ owner: typeof realm, begin(): void }[]} requests To open or delete it. The first is in progress.
 * @property {(() => void) | null} onIdle Called when a connection closes or a transaction ends.
 */

/** @type {Slot<Connection>} */
const state = slot('IDBDatabase');

/** @type {Set<Connection>} */
const connected = new Set();
(realm.endings ??= []).push(() => connected.forEach((connection) => connection.close()));

class Connection {
  /** @type {InstanceType<typeof Transaction> | null} */
  upgrade = null;

  /** @param {Database} database */
  constructor(database) {
    this.database = database;
    this.version = database.version;
    this.object = Object.create(IDBDatabase.prototype);
    state.set(this.object, this);
    database.connections.add(this);
    connected.add(this);
  }

  get closed() {
    return !this.database.connections.has(this);
  }

  close() {
    this.database.connections.delete(this);
    connected.delete(this);
    this.database.onIdle?.();
  }

  /** @param {{ oldVersion: number, newVersion: number | null }} versions */
  announce(versions) {
    if (!this.closed) fire(this.object, 'versionchange', versions, 'IDBVersionChangeEvent');
  }

  activeUpgrade() {
    if (!this.upgrade) throw domError('InvalidStateError', 'The database is not running a version change transaction.');
    this.upgrade.check();
    return this.upgrade;
  }
}

class IDBDatabase extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  get name() {
    return state(this).database.name;
  }

  get version() {
    return state(this).version;
  }

  get objectStoreNames() {
    return makeStringList(state(this).database.stores.map(({ name }) => name));
  }

  /**
   * @param {any} storeNames
   * @param {{ durability?: string }} [options]
   */
  transaction(storeNames, mode = 'readonly', options = undefined) {
    const connection = state(this);
    const failure = "Failed to execute 'transaction' on 'IDBDatabase':";
    if (connection.upgrade) throw domError('InvalidStateError', `${failure} A version change transaction is running.`);
    if (connection.closed) throw domError('InvalidStateError', `${failure} The database connection is closing.`);
    const names = typeof storeNames === 'object' ? [...new Set(Array.from(storeNames, String))] : [`${storeNames}`];
    if (!names.every((name) => connection.database.stores.some((store) => store.name === name))) {
      throw domError('NotFoundError', `${failure} One of the specified object stores was not found.`);
    }
    if (names.length === 0) throw domError('InvalidAccessError', `${failure} The storeNames parameter was empty.`);
    if (mode !== 'readonly' && mode !== 'readwrite')
      throw new TypeError(`${failure} The mode provided ('${mode}') is not valid.`);
    return new Transaction(connection, mode, names, options?.durability).object;
  }

  close() {
    state(this).close();
  }

  /**
   * @param {string} name
   * @param {{ keyPath?: any, autoIncrement?: boolean } | null} [options]
   */
  createObjectStore(name, options = undefined) {
    const transaction = state(this).activeUpgrade();
    const { database, log } = transaction;
    const keyPath = (options?.keyPath ?? null) === null ? null : toKeyPath(options.keyPath);
    const autoIncrement = Boolean(options?.autoIncrement);
    if (database.stores.some((store) => store.name === `${name}`)) {
      throw domError('ConstraintError', 'An object store with the specified name already exists.');
    }
    if (autoIncrement && (keyPath === '' || Array.isArray(keyPath))) {
      throw domError(
        'InvalidAccessError',
        'The autoIncrement option was set but the keyPath option was empty or an array.',
      );
    }
    /** @type {import('./tables.js').Store} */
    const store = {
      name: `${name}`,
      keyPath,
      autoIncrement,
      nextKey: 1,
      rows: [],
      indexes: [],
      filled: [],
      deleted: true,
    };
    assign(store, 'deleted', false, log);
    assign(database, 'stores', [...database.stores, store], log);
    return storeHandle(transaction, store);
  }

  /** @param {string} name */
  deleteObjectStore(name) {
    const { database, log } = state(this).activeUpgrade();
    const store = database.stores.find((store) => store.name === `${name}`);
    if (!store) throw domError('NotFoundError', 'The specified object store was not found.');
    assign(store, 'deleted', true, log);
    assign(
      database,
      'stores',
      database.stores.filter((other) => other !== store),
      log,
    );
  }
}

eventHandlers(IDBDatabase, ['abort', 'close', 'error', 'versionchange']);

expose({ IDBDatabase });
module.exports = { Connection };
