// https://w3c.github.io/IndexedDB/#object-store-interface and https://w3c.github.io/IndexedDB/#index-interface
const { domError, expose, illegal } = require('../core/idl.js');
const { deserialize, serialize } = require('../messaging/clone.js');
const { UNBOUNDED, toRange } = require('./key-range.js');
const { inject, toKeyPath, toValue, validKey, valueAt } = require('./keys.js');
const { handleFor, sourceOf, upgrading, usable } = require('./source.js');
const { makeStringList } = require('./string-list.js');
const { assign, fillIndex, putRow, removeRange } = require('./tables.js');

class IDBObjectStore {
  constructor() {
    illegal();
  }

  get indexNames() {
    return makeStringList(sourceOf(this).store.indexes.map(({ name }) => name));
  }

  get transaction() {
    return sourceOf(this).transaction.object;
  }

  get autoIncrement() {
    return sourceOf(this).store.autoIncrement;
  }

  /**
   * @param {any} value
   * @param {any} [key]
   */
  put(value, key = undefined) {
    return write(this, value, key, true);
  }

  /**
   * @param {any} value
   * @param {any} [key]
   */
  add(value, key = undefined) {
    return write(this, value, key, false);
  }

  /** @param {any} query */
  delete(query) {
    const { transaction, store } = usable(this, true);
    const range = toRange(query, true);
    return transaction.request(this, () => removeRange(store, range, transaction.log));
  }

  clear() {
    const { transaction, store } = usable(this, true);
    return transaction.request(this, () => removeRange(store, UNBOUNDED, transaction.log));
  }

  /** @param {string} name */
  index(name) {
    const { transaction, store } = sourceOf(this);
    if (store.deleted || transaction.state === 'finished')
      throw domError('InvalidStateError', 'The transaction has finished.');
    return handleFor(IDBIndex, { transaction, store, table: indexNamed(store, `${name}`) });
  }

  /**
   * @param {string} name
   * @param {any} path
   * @param {{ unique?: boolean, multiEntry?: boolean } | null} [options]
   */
  createIndex(name, path, options = undefined) {
    const { transaction, store } = upgrading(this);
    if (store.indexes.some((index) => index.name === `${name}`)) {
      throw domError('ConstraintError', 'An index with the specified name already exists.');
    }
    const [keyPath, unique, multiEntry] = [toKeyPath(path), Boolean(options?.unique), Boolean(options?.multiEntry)];
    if (multiEntry && Array.isArray(keyPath))
      throw domError('InvalidAccessError', 'A multiEntry index cannot have an array keyPath.');
    /** @type {import('./tables.js').Index} */
    const index = { name: `${name}`, keyPath, unique, multiEntry, rows: [], deleted: true };
    assign(index, 'deleted', false, transaction.log);
    assign(store, 'indexes', [...store.indexes, index], transaction.log);
    transaction.steps.push({ request: null, operation: () => fillIndex(store, index, transaction.log) });
    return handleFor(IDBIndex, { transaction, store, table: index });
  }

  /** @param {string} name */
  deleteIndex(name) {
    const { transaction, store } = upgrading(this);
    const index = indexNamed(store, `${name}`);
    const dropFrom = (/** @type {'indexes' | 'filled'} */ list) =>
      assign(
        store,
        list,
        store[list].filter((other) => other !== index),
        transaction.log,
      );
    assign(index, 'deleted', true, transaction.log);
    dropFrom('indexes');
    transaction.steps.push({ request: null, operation: () => dropFrom('filled') });
  }
}

class IDBIndex {
  constructor() {
    illegal();
  }

  get objectStore() {
    return storeHandle(sourceOf(this).transaction, sourceOf(this).store);
  }

  get multiEntry() {
    return sourceOf(this).table.multiEntry;
  }

  get unique() {
    return sourceOf(this).table.unique;
  }
}

/**
 * @param {import('./tables.js').Store} store
 * @param {string} name
 */
function indexNamed(store, name) {
  const index = store.indexes.find((index) => index.name === name);
  if (!index) throw domError('NotFoundError', 'The specified index was not found.');
  return index;
}

/**
 * https://w3c.github.io/IndexedDB/#add-or-put
 * @param {IDBObjectStore} handle
 * @param {any} original
 * @param {any} givenKey
 * @param {boolean} overwrite
 */
function write(handle, original, givenKey, overwrite) {
  const { transaction, store } = usable(handle, true);
  const { keyPath, autoIncrement } = store;
  if (keyPath !== null && givenKey !== undefined) {
    throw domError('DataError', 'The object store uses in-line keys and the key parameter was provided.');
  }
  let record = serialize(original);
  const { value } = deserialize(record);
  const found = keyPath === null ? givenKey : valueAt(value, keyPath);
  if (found === undefined && !(autoIncrement && (keyPath === null || inject(value, keyPath, undefined)))) {
    throw domError('DataError', 'The value has no key, and the object store cannot generate one for it.');
  }
  const known = found === undefined ? undefined : validKey(found);
  return transaction.request(handle, () => {
    const key = known ?? store.nextKey;
    if (known === undefined) {
      if (key > Number.MAX_SAFE_INTEGER) throw domError('ConstraintError', 'Maximum key generator value reached.');
      if (keyPath !== null && inject(value, keyPath, key)) record = serialize(value);
    }
    putRow(store, { key, record, value, overwrite }, transaction.log);
    return toValue(key);
  });
}

/**
 * @param {InstanceType<typeof import('./transaction.js').Transaction>} transaction
 * @param {import('./tables.js').Store} store
 */
const storeHandle = (transaction, store) => handleFor(IDBObjectStore, { transaction, store, table: store });

expose({ IDBIndex, IDBObjectStore });
module.exports = { storeHandle };
