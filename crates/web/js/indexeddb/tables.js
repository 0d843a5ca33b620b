// The stored data, which realms of one origin share. Every change leaves a step that undoes it.
const { domError } = require('../core/idl.js');
const { deserialize } = require('../messaging/clone.js');
const { isAbove, isBelow, only } = require('./key-range.js');
const { compare, indexKeys } = require('./keys.js');

/**
 * Rows are sorted by key, then by primary key. In a store the two are the same, and `listings` are the row's rows in
 * the indexes.
 * @typedef {{ key: any, primaryKey: any, record: any, listings?: [Index, Row][] }} Row
 * @typedef {{ name: string, keyPath: any, rows: Row[], deleted: boolean }} Table
 * @typedef {Table & { unique: boolean, multiEntry: boolean }} Index
 * @typedef {Table & { autoIncrement: boolean, nextKey: number, indexes: Index[], filled: Index[] }} Store `filled` are
 *   the indexes that writes keep up to date, which lag behind `indexes` until earlier requests have run.
 * @typedef {(() => void)[]} UndoLog
 */

/**
 * The position of the first row that is not `before`.
 * @param {Row[]} rows
 * @param {(row: Row) => boolean} before
 */
function search(rows, before) {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (before(rows[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Where the rows in a range start and end.
 * @param {Table} table
 * @param {import('./key-range.js').Range} range
 */
const span = ({ rows }, range) => [
  search(rows, ({ key }) => isBelow(key, range)),
  search(rows, ({ key }) => !isAbove(key, range)),
];

/**
 * @param {Table} table
 * @param {import('./key-range.js').Range} range
 */
function rowsIn(table, range, limit = Infinity) {
  const [start, end] = span(table, range);
  return table.rows.slice(start, Math.min(end, start + limit));
}

/** @type {(left: Omit<Row, 'record'>, right: Omit<Row, 'record'>) => number} */
const compareRows = (left, right) => compare(left.key, right.key) || compare(left.primaryKey, right.primaryKey);

/** @type {(table: Table, row: Row, log: UndoLog) => void} */
function insertRow({ rows }, row, log) {
  const position = search(rows, (other) => compareRows(other, row) < 0);
  rows.splice(position, 0, row);
  log.push(() => rows.splice(position, 1));
}

/** @type {(table: Table, row: Row, log: UndoLog) => void} */
function removeRow({ rows }, row, log) {
  const position = search(rows, (other) => compareRows(other, row) < 0);
  rows.splice(position, 1);
  log.push(() => rows.splice(position, 0, row));
}

/** @type {(owner: any, name: string, value: any, log: UndoLog) => void} */
function assign(owner, name, value, log) {
  const old = owner[name];
  owner[name] = value;
  log.push(() => (owner[name] = old));
}

/** @type {(store: Store, range: import('./key-range.js').Range, log: UndoLog) => void} */
function removeRange(store, range, log) {
  for (const row of rowsIn(store, range).reverse()) {
    removeRow(store, row, log);
    for (const [index, listing] of row.listings) removeRow(index, listing, log);
  }
}

/** @type {(index: Index, row: Row, value: any, log: UndoLog) => void} */
function list(index, row, value, log) {
  const listings = [...row.listings];
  for (const key of indexKeys(value, index)) {
    if (index.unique && rowsIn(index, only(key), 1).length > 0) {
      const reason = 'at least one key does not satisfy the uniqueness requirements.';
      throw domError('ConstraintError', `Unable to add key to index '${index.name}': ${reason}`);
    }
    const listing = { key, primaryKey: row.key, record: row.record };
    insertRow(index, listing, log);
    listings.push([index, listing]);
  }
  assign(row, 'listings', listings, log);
}

/**
 * https://w3c.github.io/IndexedDB/#store-a-record-into-an-object-store
 * @param {Store} store
 * @param {{ key: any, record: any, value: any, overwrite: boolean }} write
 * @param {UndoLog} log
 */
function putRow(store, { key, record, value, overwrite }, log) {
  if (store.autoIncrement && typeof key === 'number' && key >= store.nextKey)
    assign(store, 'nextKey', Math.floor(key) + 1, log);
  if (overwrite) removeRange(store, only(key), log);
  else if (rowsIn(store, only(key)).length > 0)
    throw domError('ConstraintError', 'Key already exists in the object store.');
  /** @type {Row} */
  const row = { key, primaryKey: key, record, listings: [] };
  insertRow(store, row, log);
  for (const index of store.filled) list(index, row, value, log);
}

/** @type {(store: Store, index: Index, log: UndoLog) => void} */
function fillIndex(store, index, log) {
  assign(store, 'filled', [...store.filled, index], log);
  for (const row of store.rows) list(index, row, valueOf(row), log);
}

/** @param {Row} row */
const valueOf = (row) => deserialize(row.record).value;

/** @type {(log: UndoLog, length?: number) => void} */
function undo(log, length = 0) {
  while (log.length > length) log.pop()();
}

module.exports = { assign, compareRows, fillIndex, putRow, removeRange, rowsIn, search, span, undo, valueOf };
