// The ways of reading that object stores and indexes have in common.
const { domError, partial, slot } = require('../core/idl.js');
const { toRange } = require('./key-range.js');
const { toValue } = require('./keys.js');
const { assign, rowsIn, span, valueOf } = require('./tables.js');

/**
 * What an IDBObjectStore or IDBIndex stands for. For a store, `table` is `store`.
 * @typedef {object} Source
 * @property {InstanceType<typeof import('./transaction.js').Transaction>} transaction
 * @property {import('./tables.js').Store} store
 * @property {any} table
 * @property {any} keyPath This object's own copy.
 */

/** @type {Slot<Source>} */
const sourceOf = slot('IDBSource');

/**
 * The one object that stands for a table in a transaction.
 * @param {{ prototype: object }} Interface
 * @param {Omit<Source, 'keyPath'>} source
 */
function handleFor(Interface, source) {
  const { transaction, table } = source;
  if (!transaction.handles.has(table)) {
    const handle = Object.create(Interface.prototype);
    sourceOf.set(handle, { ...source, keyPath: Array.isArray(table.keyPath) ? [...table.keyPath] : table.keyPath });
    transaction.handles.set(table, handle);
  }
  return transaction.handles.get(table);
}

/**
 * The source, if a request may be made of it now.
 * @param {any} handle
 */
function usable(handle, writing = false) {
  const source = sourceOf(handle);
  if (source.table.deleted || source.store.deleted)
    throw domError('InvalidStateError', 'The object store or index has been deleted.');
  source.transaction.check(writing);
  return source;
}

/**
 * The source, if its schema may be changed now.
 * @param {any} handle
 */
function upgrading(handle) {
  if (sourceOf(handle).transaction.mode !== 'versionchange') {
    throw domError('InvalidStateError', 'The database is not running a version change transaction.');
  }
  return usable(handle);
}

/** @param {import('./tables.js').Row} row */
const primaryKeyOf = (row) => toValue(row.primaryKey);

/** @type {(handle: any, query: any, convert: (row: import('./tables.js').Row) => any) => any} */
function first(handle, query, convert) {
  const { transaction, table } = usable(handle);
  const range = toRange(query, true);
  return transaction.request(handle, () => rowsIn(table, range, 1).map(convert)[0]);
}

/** @type {(handle: any, query: any, count: number | undefined, convert: (row: import('./tables.js').Row) => any) => any} */
function all(handle, query, count, convert) {
  const { transaction, table } = usable(handle);
  const range = toRange(query);
  return transaction.request(handle, () => Array.from(rowsIn(table, range, count >>> 0 || Infinity), convert));
}

partial(['IDBObjectStore', 'IDBIndex'], {
  get name() {
    return sourceOf(this).table.name;
  },

  set name(name) {
    const { transaction, store, table } = upgrading(this);
    const siblings = table === store ? transaction.database.stores : store.indexes;
    if (siblings.some((other) => other !== table && other.name === `${name}`))
      throw domError('ConstraintError', 'The name is in use.');
    assign(table, 'name', `${name}`, transaction.log);
  },

  get keyPath() {
    return sourceOf(this).keyPath;
  },

  /** @param {any} query */
  get(query) {
    return first(this, query, valueOf);
  },

  /** @param {any} query */
  getKey(query) {
    return first(this, query, primaryKeyOf);
  },

  /**
   * @param {any} [query]
   * @param {any} [count]
   */
  getAll(query = undefined, count = undefined) {
    return all(this, query, count, valueOf);
  },

  /**
   * @param {any} [query]
   * @param {any} [count]
   */
  getAllKeys(query = undefined, count = undefined) {
    return all(this, query, count, primaryKeyOf);
  },

  /** @param {any} [query] */
  count(query = undefined) {
    const { transaction, table } = usable(this);
    const range = toRange(query);
    return transaction.request(this, () => span(table, range).reduce((start, end) => end - start));
  },

  /** @param {any} [query] */
  openCursor(query = undefined, direction = 'next') {
    return require('./cursor.js').openCursor(this, query, `${direction}`, true);
  },

  /** @param {any} [query] */
  openKeyCursor(query = undefined, direction = 'next') {
    return require('./cursor.js').openCursor(this, query, `${direction}`, false);
  },
});

module.exports = { handleFor, sourceOf, upgrading, usable };
