// https://w3c.github.io/IndexedDB/#cursor-interface
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { deserialize, serialize } = require('../messaging/clone.js');
const { only, toRange } = require('./key-range.js');
const { compare, toValue, validKey, valueAt } = require('./keys.js');
const { sourceOf, usable } = require('./source.js');
const { compareRows, putRow, removeRange, search, span, valueOf } = require('./tables.js');

/**
 * @typedef {import('./tables.js').Row} Row
 * @typedef {object} Cursor
 * @property {any} source
 * @property {import('./key-range.js').Range} range
 * @property {string} direction
 * @property {boolean} withValue
 * @property {any} [request]
 * @property {Row} [row]
 * @property {boolean} [resting] Whether it is at a row, rather than moving or past the end.
 * @property {{ key?: any, primaryKey?: any, value?: any }} shown
 */

/** @type {Slot<Cursor>} */
const state = slot('IDBCursor');
const DIRECTIONS = ['next', 'nextunique', 'prev', 'prevunique'];

/** @param {Cursor} cursor */
const signOf = ({ direction }) => (direction.startsWith('next') ? 1 : -1);

class IDBCursor {
  constructor() {
    illegal();
  }

  get source() {
    return state(this).source;
  }

  get direction() {
    return state(this).direction;
  }

  get key() {
    return state(this).shown.key;
  }

  get primaryKey() {
    return state(this).shown.primaryKey;
  }

  get request() {
    return state(this).request;
  }

  /** @param {number} count */
  advance(count) {
    if (!(count >= 1 && count < 2 ** 32)) throw new TypeError('The count must be a positive integer.');
    resting(this);
    move(this, null, Math.trunc(count));
  }

  /** @param {any} [value] */
  continue(value = undefined) {
    const cursor = resting(this);
    if (value === undefined) return move(this, null);
    const key = validKey(value);
    moveAhead(this, cursor, (row) => compare(row.key, key));
  }

  /**
   * @param {any} key
   * @param {any} primaryKey
   */
  continuePrimaryKey(key, primaryKey) {
    const cursor = resting(this);
    const { table, store } = sourceOf(cursor.source);
    if (table === store || cursor.direction.endsWith('unique')) {
      throw domError('InvalidAccessError', "The cursor's source is not an index, or its direction is unique.");
    }
    const target = { key: validKey(key), primaryKey: validKey(primaryKey) };
    moveAhead(this, cursor, (row) => compareRows(row, target));
  }

  /** @param {any} original */
  update(original) {
    const { source, row } = resting(this, true);
    const { transaction, store } = sourceOf(source);
    const key = row.primaryKey;
    const record = serialize(original);
    const { value } = deserialize(record);
    if (store.keyPath !== null && compare(validKey(valueAt(value, store.keyPath)), key) !== 0) {
      throw domError('DataError', "The value's key differs from the cursor's.");
    }
    return transaction.request(this, () => {
      putRow(store, { key, record, value, overwrite: true }, transaction.log);
      return toValue(key);
    });
  }

  delete() {
    const { source, row } = resting(this, true);
    const { transaction, store } = sourceOf(source);
    return transaction.request(this, () => removeRange(store, only(row.primaryKey), transaction.log));
  }
}

class IDBCursorWithValue extends IDBCursor {
  get value() {
    return state(this).shown.value;
  }
}

/**
 * The cursor's state, if it is at a row and may be used.
 * @param {IDBCursor} object
 */
function resting(object, writing = false) {
  const cursor = state(object);
  usable(cursor.source, writing);
  if (!cursor.resting)
    throw domError('InvalidStateError', 'The cursor is being iterated or has iterated past its end.');
  if (writing && !cursor.withValue) throw domError('InvalidStateError', 'The cursor is a key cursor.');
  return cursor;
}

/**
 * @param {IDBCursor} object
 * @param {Cursor} cursor
 * @param {(row: Row) => number} toTarget
 */
function moveAhead(object, cursor, toTarget) {
  if (toTarget(cursor.row) * signOf(cursor) >= 0)
    throw domError('DataError', "The key is not beyond the cursor's position.");
  move(object, toTarget);
}

/**
 * https://w3c.github.io/IndexedDB/#iterate-a-cursor
 * @param {Cursor} cursor
 * @param {((row: Row) => number) | null} toTarget Compares a row with the place to go to, if not simply the next.
 */
function nextRow(cursor, toTarget) {
  const { range, direction, row: current } = cursor;
  const { table } = sourceOf(cursor.source);
  const [start, end] = span(table, range);
  const [sign, unique] = [signOf(cursor), direction.endsWith('unique')];
  const isPassed = (/** @type {Row} */ row) => {
    if (toTarget) return toTarget(row) * sign < 0;
    return current !== undefined && (unique ? compare(row.key, current.key) : compareRows(row, current)) * sign <= 0;
  };
  const position =
    sign > 0
      ? Math.max(start, search(table.rows, isPassed))
      : Math.min(
          end,
          search(table.rows, (row) => !isPassed(row)),
        ) - 1;
  if (position < start || position >= end) return undefined;
  return table.rows[unique ? span(table, only(table.rows[position].key))[0] : position];
}

/**
 * @param {IDBCursor} object
 * @param {((row: Row) => number) | null} toTarget
 */
function move(object, toTarget, count = 1) {
  const cursor = state(object);
  const iterate = () => {
    do cursor.row = nextRow(cursor, toTarget);
    while (cursor.row && --count > 0);
    const { row } = cursor;
    cursor.resting = row !== undefined;
    cursor.shown = row
      ? { key: toValue(row.key), primaryKey: toValue(row.primaryKey), value: cursor.withValue && valueOf(row) }
      : {};
    return row ? object : null;
  };
  cursor.resting = false;
  cursor.request = sourceOf(cursor.source).transaction.request(cursor.source, iterate, cursor.request);
}

/**
 * @param {any} source
 * @param {any} query
 * @param {string} direction
 * @param {boolean} withValue
 */
function openCursor(source, query, direction, withValue) {
  if (!DIRECTIONS.includes(direction))
    throw new TypeError(`The provided value '${direction}' is not a valid IDBCursorDirection.`);
  usable(source);
  const object = Object.create((withValue ? IDBCursorWithValue : IDBCursor).prototype);
  const cursor = state.set(object, { source, range: toRange(query), direction, withValue, shown: {} });
  move(object, null);
  return cursor.request;
}

expose({ IDBCursor, IDBCursorWithValue });
module.exports = { openCursor };
